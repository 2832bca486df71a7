# What other projects see of Kowaza: the CMake package, the pkg-config files and the installed files.
# The build folder is laid out like an installation, so find_package can use it as it is.

include(CMakePackageConfigHelpers)

set(package_folder ${PROJECT_BINARY_DIR}/lib/cmake/kowaza)
set(package_destination ${CMAKE_INSTALL_LIBDIR}/cmake/kowaza)

# Each component has a file of its own, so that one can be loaded without those above it.
function(kowaza_export_component target component)
    export(TARGETS ${target} NAMESPACE kowaza:: FILE ${package_folder}/${component}-targets.cmake)
    if(KOWAZA_INSTALL)
        install(TARGETS ${target} EXPORT kowaza_${component})
        install(EXPORT kowaza_${component} NAMESPACE kowaza:: FILE ${component}-targets.cmake
                DESTINATION ${package_destination})
    endif()
endfunction()

# The system packages that a program has to link beside a library, each with its minimum version.
# A shared library brings its own.
function(kowaza_get_packages result target)
    get_property(packages TARGET ${target} PROPERTY KOWAZA_PACKAGES)
    if(BUILD_SHARED_LIBS)
        set(packages "")
    endif()
    list(REMOVE_DUPLICATES packages)
    set(requirements "")
    foreach(package IN LISTS packages)
        kowaza_get_requirement(requirement ${package})
        list(APPEND requirements ${requirement})
    endforeach()
    set(${result} "${requirements}" PARENT_SCOPE)
endfunction()

# kowaza_install_pkg_config(target description [REQUIRES package...] [LIBS flag...])
function(kowaza_install_pkg_config target description)
    cmake_parse_arguments(PARSE_ARGV 2 arg "" "" "REQUIRES;LIBS")
    string(REPLACE "_" "-" name ${target})
    list(TRANSFORM arg_REQUIRES REPLACE ">=" " >= ")
    list(JOIN arg_REQUIRES ", " requires)
    list(JOIN arg_LIBS " " libs)
    # Paths count from the file's own folder, so that an installation can be moved.
    file(RELATIVE_PATH to_include ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig
         ${CMAKE_INSTALL_FULL_INCLUDEDIR})
    configure_file(cmake/kowaza.pc.in pkgconfig/${name}.pc @ONLY)
    if(KOWAZA_INSTALL)
        install(FILES ${PROJECT_BINARY_DIR}/pkgconfig/${name}.pc
                DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
    endif()
endfunction()

if(WIN32)
    set(system_libraries -lshell32)
elseif(APPLE)
    set(system_libraries -lm -lpthread -liconv)
else()
    set(system_libraries -lm -lpthread)
endif()

set(components core)
kowaza_export_component(kowaza_core core)
kowaza_install_pkg_config(kowaza_core "Worlds, collision and big numbers for 2D action games"
                          LIBS ${system_libraries})
if(TARGET kowaza_data)
    list(APPEND components data)
    kowaza_get_packages(data_packages kowaza_data)
    kowaza_export_component(kowaza_data data)
    kowaza_install_pkg_config(kowaza_data "Packs, saves and .x files for 2D action games"
                              REQUIRES "kowaza-core = ${PROJECT_VERSION}" ${data_packages})
endif()
if(TARGET kowaza)
    list(APPEND components kowaza)
    kowaza_get_packages(kowaza_packages kowaza)
    kowaza_export_component(kowaza kowaza)
    kowaza_install_pkg_config(kowaza "${PROJECT_DESCRIPTION}"
                              REQUIRES "kowaza-data = ${PROJECT_VERSION}" ${kowaza_packages})
endif()
if(TARGET kowaza_tool)
    list(APPEND components tool)
    kowaza_export_component(kowaza_tool tool)
endif()

configure_file(cmake/kowaza-config.cmake.in ${package_folder}/kowaza-config.cmake @ONLY)
write_basic_package_version_file(${package_folder}/kowaza-config-version.cmake
                                 COMPATIBILITY SameMajorVersion)
configure_file(cmake/game.cmake ${package_folder}/game.cmake COPYONLY)

if(KOWAZA_INSTALL)
    install(FILES ${package_folder}/kowaza-config.cmake
                  ${package_folder}/kowaza-config-version.cmake cmake/game.cmake
            DESTINATION ${package_destination})
    install(DIRECTORY include/kowaza TYPE INCLUDE)
    install(DIRECTORY docs TYPE DOC)
    install(FILES LICENSE README.md TYPE DOC OPTIONAL)
endif()
