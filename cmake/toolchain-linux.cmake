# Builds for this machine's Linux, with no shared library but the C library.
set(CMAKE_EXE_LINKER_FLAGS_INIT "-static-libgcc -static-libstdc++")

include("${CMAKE_CURRENT_LIST_DIR}/toolchain-libraries.cmake")
