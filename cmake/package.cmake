# `cpack` makes a tarball, and a .deb where there is dpkg.

set(CPACK_GENERATOR TGZ)
find_program(KOWAZA_DPKG_SHLIBDEPS dpkg-shlibdeps)
if(WIN32)
    set(CPACK_GENERATOR ZIP)
elseif(KOWAZA_DPKG_SHLIBDEPS AND NOT CMAKE_CROSSCOMPILING)
    list(APPEND CPACK_GENERATOR DEB)
endif()

string(TOLOWER "kowaza-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}"
       CPACK_PACKAGE_FILE_NAME)
set(CPACK_PACKAGE_VENDOR "The Kowaza authors")
set(CPACK_PACKAGE_CONTACT "The Kowaza authors")
set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_PACKAGE_DESCRIPTION
    "Kowaza is a C library for 2D action and bullet-hell games, with replays,
rewind and rollback built in. This package has its libraries, headers,
programs and manual.")

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION libdevel)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "cmake (>= 3.21), gcc | c-compiler, make | ninja-build")
if(TARGET kowaza)
    string(APPEND CPACK_DEBIAN_PACKAGE_RECOMMENDS ", libfontconfig1, fonts-motoya-l-cedar") # text
endif()
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ${BUILD_SHARED_LIBS})

# Sets `result` to the Debian packages that hold the pkg-config files of a library's packages.
function(kowaza_get_debian_packages result target)
    get_property(packages TARGET ${target} PROPERTY KOWAZA_PACKAGES)
    set(patterns "")
    foreach(package IN LISTS packages)
        list(APPEND patterns "*/pkgconfig/${package}.pc")
    endforeach()
    execute_process(COMMAND dpkg-query --search ${patterns} OUTPUT_VARIABLE owners ERROR_QUIET)
    string(REGEX REPLACE ":[^\n]*\n" ";" owners "${owners}") # each line is "package: path"
    set(${result} ${owners} PARENT_SCOPE)
endfunction()

# dpkg-shlibdeps finds what the programs and shared libraries need. It cannot see into static
# libraries, whose users link the development packages.
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(depends libc6-dev)
foreach(library IN ITEMS kowaza_data kowaza)
    if("DEB" IN_LIST CPACK_GENERATOR AND TARGET ${library} AND NOT BUILD_SHARED_LIBS)
        kowaza_get_debian_packages(owners ${library})
        list(APPEND depends pkg-config ${owners})
    endif()
endforeach()
list(REMOVE_DUPLICATES depends)
list(JOIN depends ", " CPACK_DEBIAN_PACKAGE_DEPENDS)

# A source package is the repository itself.
set(CPACK_SOURCE_GENERATOR TGZ)
set(CPACK_SOURCE_IGNORE_FILES "^${PROJECT_SOURCE_DIR}/(\\.git|\\.cache|build|build-[^/]*)/")

include(CPack)
