target_sources(kowaza_tool PRIVATE ship.c)
set_property(SOURCE ship.c TARGET_DIRECTORY kowaza_tool PROPERTY COMPILE_DEFINITIONS
             ${KOWAZA_POSIX_DEFINITIONS} DATA_FOLDER="${CMAKE_INSTALL_DATADIR}/kowaza")

# The command builds Kowaza again for each target, so an installation has Kowaza's source. The build
# folder has a note of where the source is instead.
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/${CMAKE_INSTALL_DATADIR}/kowaza/source-path
     CONTENT "${PROJECT_SOURCE_DIR}")
if(KOWAZA_INSTALL AND NOT WIN32)
    set(destination ${CMAKE_INSTALL_DATADIR}/kowaza/source)
    foreach(folder IN ITEMS cmake include ship src)
        install(DIRECTORY ${PROJECT_SOURCE_DIR}/${folder} DESTINATION ${destination}
                USE_SOURCE_PERMISSIONS)
    endforeach()
    install(FILES ${PROJECT_SOURCE_DIR}/CMakeLists.txt ${PROJECT_SOURCE_DIR}/LICENSE
            DESTINATION ${destination})
endif()
