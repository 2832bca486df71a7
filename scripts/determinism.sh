#!/usr/bin/env bash
# Checks that the golden scene gives the committed hash of each set of rules, and that old files still
# play, with each compiler, optimisation level, set of kernels and platform. It also checks that the
# other vector kernels agree with plain C everywhere.
#
# usage: scripts/determinism.sh [--quick]     (--quick gives gcc and clang one level each)
set -euo pipefail
cd "$(dirname "$0")/.."
# shellcheck source=scripts/wine.sh
source scripts/wine.sh

scripts/setup.sh cross
out=$PWD/build/determinism
export KOWAZA_SOURCE_DIR=$PWD
unset KOWAZA_SIMD
reference=""
failures=0

# build NAME OPTIMISATION CMAKE_OPTION...
build() {
    local folder=$out/$1$2 flags=$2
    shift 2
    if ! { cmake -G Ninja -S tests/determinism -B "$folder" -DCMAKE_BUILD_TYPE=Release \
        -DCMAKE_C_FLAGS_RELEASE="$flags" -DKOWAZA_WERROR=ON "$@" &&
        cmake --build "$folder"; } >"$folder.log" 2>&1; then
        cat "$folder.log" >&2
        return 1
    fi
}

# run SIMD COMMAND...: prints its output with Unix line ends. "best" leaves KOWAZA_SIMD unset.
run() (
    [[ $1 == best ]] || export KOWAZA_SIMD=$1
    "${@:2}" 2>&1 </dev/null | tr -d '\r'
)

# check NAME 'SIMD...' [EMULATOR [SUFFIX]]. The first run of all, in plain C, is the reference for
# the kernels and the sample scenes.
check() {
    local name=$1 settings=$2 emulator=${3:-env} suffix=${4:-} simd scene kernels verdict
    for simd in $settings; do
        verdict=ok
        scene=$(run "$simd" "$emulator" "$out/$name/golden$suffix") || verdict=FAILED
        run "$simd" "$emulator" "$out/$name/old_files$suffix" || verdict=FAILED
        run "$simd" "$emulator" "$out/$name/samples$suffix" || verdict=FAILED
        kernels=$(run "$simd" "$emulator" "$out/$name/kernels$suffix") || verdict=FAILED
        kernels+=$'\n'$(run "$simd" "$emulator" "$out/$name/scene_hashes$suffix") || verdict=FAILED
        reference=${reference:-$kernels}
        [[ $scene == "rules 1: "* && $kernels == "$reference" ]] || verdict=FAILED
        printf '%-12s kernels: %-5s %-7s %s\n' "$name" "$simd" "$verdict" "${scene//$'\n'/  }"
        if [[ $verdict != ok ]]; then
            diff <(echo "$reference") <(echo "$kernels") || true
            failures=$((failures + 1))
        fi
    done
}

# Older Emscripten takes the `fetch` of Node.js 18 and later for a browser's.
run_in_node() {
    node --no-experimental-fetch "$@"
}

mkdir -p "$out"
unset DISPLAY WAYLAND_DISPLAY
trap stop_wine EXIT
start_wine "$PWD/build/wine"

native_builds=(gcc:-O0 clang:-O3)
if [[ ${1:-} != --quick ]]; then
    native_builds+=(gcc:-O3 clang:-O0)
fi
for pair in "${native_builds[@]}"; do
    compiler=${pair%:*} level=${pair#*:}
    build "$compiler" "$level" -DCMAKE_C_COMPILER="$compiler"
    check "$compiler$level" 'off avx2 best'
done
build arm64 -O3 --toolchain "$PWD/cmake/toolchain-arm64.cmake"
check arm64-O3 'off best' qemu-aarch64
build windows -O3 --toolchain "$PWD/cmake/toolchain-windows.cmake"
check windows-O3 'off avx2 best' wine .exe
export EMSDK_PYTHON=/usr/bin/python3 # the one that Debian's Emscripten belongs with
build wasm -O3 --toolchain "$PWD/cmake/toolchain-web.cmake"
check wasm-O3 'off best' run_in_node .js

if ((failures > 0)); then
    echo "$failures runs disagree." >&2
    exit 1
fi
echo "Every run agrees."
