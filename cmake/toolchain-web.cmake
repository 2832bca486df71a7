# Cross-builds for WebAssembly with Emscripten. ctest runs the programs under Node.js.

# Older Emscripten takes the `fetch` of Node.js 18 and later for a browser's.
set(CMAKE_CROSSCOMPILING_EMULATOR node --no-experimental-fetch CACHE STRING "")

if(NOT KOWAZA_EMSCRIPTEN_ROOT)
    execute_process(COMMAND em-config EMSCRIPTEN_ROOT OUTPUT_VARIABLE KOWAZA_EMSCRIPTEN_ROOT
                    OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
endif()
list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES KOWAZA_EMSCRIPTEN_ROOT)
include("${KOWAZA_EMSCRIPTEN_ROOT}/cmake/Modules/Platform/Emscripten.cmake")

# Emscripten's own imitation of SDL 1 would hide the real SDL.
set(CMAKE_C_FLAGS_INIT -sUSE_SDL=0)

include("${CMAKE_CURRENT_LIST_DIR}/toolchain-libraries.cmake")
