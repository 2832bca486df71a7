# The system packages that the libraries link, and the oldest version of each that will do.

# By pkg-config name. A package that is not listed may be of any version.
set(KOWAZA_MINIMUM_sdl2 2.0.20)       # SDL_RenderGeometryRaw takes SDL_Color
set(KOWAZA_MINIMUM_freetype2 23.0.17) # release 2.10, for the layers of colour glyphs
set(KOWAZA_MINIMUM_libpng 1.6.32)     # the eXIf chunk
set(KOWAZA_MINIMUM_libmpg123 1.28.0)  # mpg123_ssize_t, and no need for mpg123_init
set(KOWAZA_MINIMUM_libsodium 1.0.12)  # XChaCha20-Poly1305
set(KOWAZA_MINIMUM_libzip 1.7.0)      # zip_compression_method_supported
set(KOWAZA_MINIMUM_libzstd 1.4.0)     # ZSTD_compress2
set(KOWAZA_MINIMUM_jansson 2.11)      # json_error_code
set(KOWAZA_MINIMUM_expat 2.4.0)       # limits how far entities can expand a file
# XXH3 gave other hashes before this version, so packs and replays could not be shared.
set(KOWAZA_MINIMUM_libxxhash 0.8.0)

# Sets `result` to what pkg-config is asked for: the package's name, with its minimum if it has one.
function(kowaza_get_requirement result package)
    set(${result} ${package} PARENT_SCOPE)
    if(DEFINED KOWAZA_MINIMUM_${package})
        set(${result} "${package}>=${KOWAZA_MINIMUM_${package}}" PARENT_SCOPE)
    endif()
endfunction()

function(_kowaza_check_version package version)
    set(minimum "${KOWAZA_MINIMUM_${package}}")
    if(minimum AND version VERSION_LESS minimum)
        message(FATAL_ERROR "Kowaza needs ${package} ${minimum} or later, but found ${version}")
    endif()
endfunction()

# Links a library to system packages, given by their pkg-config names.
function(kowaza_use_packages target)
    find_package(PkgConfig REQUIRED)
    foreach(package IN LISTS ARGN)
        string(MAKE_C_IDENTIFIER kowaza_${package} prefix)
        pkg_check_modules(${prefix} REQUIRED QUIET IMPORTED_TARGET GLOBAL ${package})
        _kowaza_check_version(${package} "${${prefix}_VERSION}")
        target_link_libraries(${target} PRIVATE PkgConfig::${prefix})
    endforeach()
    set_property(TARGET ${target} APPEND PROPERTY KOWAZA_PACKAGES ${ARGN})
endfunction()

# Lets a library inline xxHash from its header, which suits every processor and needs no pkg-config.
# A private copy lets a cross build see the header without the rest of the host's include folder.
function(kowaza_use_xxhash target)
    find_file(KOWAZA_XXHASH_HEADER xxhash.h PATHS /usr/include REQUIRED CMAKE_FIND_ROOT_PATH_BOTH)
    file(STRINGS ${KOWAZA_XXHASH_HEADER} lines REGEX "define XXH_VERSION_(MAJOR|MINOR|RELEASE) ")
    list(TRANSFORM lines REPLACE "^[^0-9]*([0-9]+).*" "\\1")
    list(JOIN lines . version)
    _kowaza_check_version(libxxhash "${version}")
    configure_file(${KOWAZA_XXHASH_HEADER} ${PROJECT_BINARY_DIR}/xxhash/xxhash.h COPYONLY)
    target_include_directories(${target} SYSTEM PRIVATE ${PROJECT_BINARY_DIR}/xxhash)
endfunction()
