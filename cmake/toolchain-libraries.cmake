# Part of each toolchain file: makes a build see the static libraries of ship/libraries/build.sh,
# whose prefix is KOWAZA_LIBRARIES in the environment, and none of this machine's.
list(PREPEND CMAKE_FIND_ROOT_PATH $ENV{KOWAZA_LIBRARIES})
set(ENV{PKG_CONFIG_LIBDIR} $ENV{KOWAZA_LIBRARIES}/lib/pkgconfig)
set(ENV{PKG_CONFIG_PATH} "")
set(PKG_CONFIG_ARGN --static)
