# Configuring refuses libraries that are too old, and takes the processor from the compiler.
source "$KOWAZA_SOURCE_DIR/tests/install/outside.sh"

configure() {
    cmake -S "$KOWAZA_SOURCE_DIR" -B "$1" -G Ninja -DCMAKE_EXPORT_COMPILE_COMMANDS=ON "${@:2}"
}

printf '#define XXH_VERSION_%s\n' 'MAJOR 0' 'MINOR 7' 'RELEASE 3' >xxhash.h
expect_failure 1 "needs libxxhash 0.8.0 or later, but found 0.7.3" \
    configure old-xxhash -DKOWAZA_PARTS=core -DKOWAZA_XXHASH_HEADER="$outside/xxhash.h"

printf 'Name: zstd\nDescription: old\nVersion: 1.3.8\n' >libzstd.pc
PKG_CONFIG_PATH=$outside expect_failure 1 "needs libzstd 1.4.0 or later, but found 1.3.8" \
    configure old-zstd -DKOWAZA_PARTS=data

kernels_of() {
    grep -oE '[a-z0-9_]+_(avx2|avx512|neon)\.c' "$1/compile_commands.json" | sort -u
}

echo 'set(CMAKE_SYSTEM_NAME Linux)' >no-processor.cmake
quietly configure native -DKOWAZA_PARTS=core
quietly configure unnamed -DKOWAZA_PARTS=core --toolchain "$outside/no-processor.cmake"
if [[ $(uname -m) =~ x86_64|aarch64 ]]; then
    [[ -n $(kernels_of native) ]] || fail "a native build has no vector kernels"
fi
[[ $(kernels_of native) == "$(kernels_of unnamed)" ]] ||
    fail "a toolchain file that names no processor gets other kernels"
