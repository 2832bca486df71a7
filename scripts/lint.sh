#!/usr/bin/env bash
# Checks every C file with clang-format and clang-tidy, JavaScript with ESLint, and shell scripts
# with ShellCheck. With --format it formats the C files instead.
# clang-tidy reads build/compile_commands.json: `make lint` prepares that.
set -euo pipefail
cd "$(dirname "$0")/.."

files() {
    find include src tools games examples tests bench fuzz site -type f \( "$@" \) | sort
}

if [[ ${1:-} == --format ]]; then
    files -name '*.[ch]' -o -name '*.cpp' | xargs clang-format -i
    exit
fi
files -name '*.[ch]' -o -name '*.cpp' | xargs clang-format --dry-run --Werror
NODE_PATH=/usr/share/nodejs eslint --format unix ship tests # Debian's ESLint needs Debian's modules
find .ci/run scripts ship site games examples tests -type f \( -name '*.sh' -o -name run \) -print0 |
    xargs -0 shellcheck --external-sources --shell bash --severity warning

jobs=$(getconf _NPROCESSORS_ONLN)

# Runs clang-tidy on the files on standard input, and drops its counts of what it did not show.
tidy() {
    xargs -r -P "$jobs" -I {} clang-tidy --quiet {} "$@" 2>&1 |
        { grep -v ' warnings\? generated\.$' || true; }
}

is_built() {
    grep -qF "\"file\": \"$PWD/$1\"" build/compile_commands.json
}

built=() neon=() wasm=() windows=() others=()
for file in $(files -name '*.c'); do
    if is_built "$file"; then
        built+=("$file")
    elif [[ $file == *_neon.c ]]; then
        neon+=("$file")
    elif [[ $file == *_wasm.c ]]; then
        wasm+=("$file")
    elif [[ $file == site/* ]]; then
        continue # it includes a table that only its own build makes
    elif [[ $file == *_windows.c ]]; then
        windows+=("$file")
    else
        others+=("$file") # the fuzzers, and what tests and `kowaza new` build elsewhere
    fi
done

flags=(-std=c11 -D_GNU_SOURCE -Iinclude -Isrc -Itests -Itools/kowaza -Wall -Wextra -Wpedantic)
read -ra sdl_flags < <(pkg-config --cflags sdl2)
printf '%s\n' "${others[@]}" | tidy -- "${flags[@]}" "${sdl_flags[@]}"
printf '%s\n' "${neon[@]}" | tidy -- "${flags[@]}" --target=aarch64-linux-gnu
printf '%s\n' "${wasm[@]}" | tidy -- "${flags[@]}" --target=wasm32-unknown-emscripten -msimd128 \
    --sysroot="$(em-config CACHE)/sysroot"
printf '%s\n' "${windows[@]}" | tidy -- "${flags[@]}" --target=x86_64-w64-mingw32
printf '%s\n' "${built[@]}" | tidy -p build
echo "clang-format, clang-tidy, ESLint and ShellCheck found nothing."
