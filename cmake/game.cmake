# kowaza_add_game(target SOURCES file... [ASSETS folder] [INSTALL])
#
# Builds a game. In the build tree it reads its assets from their source folder, wherever it is
# started, and reloads them as they change. INSTALL puts the program in bin and the assets in
# share/<target>/assets, where it finds them too.
function(kowaza_add_game target)
    cmake_parse_arguments(PARSE_ARGV 1 arg "INSTALL" "ASSETS" "SOURCES")
    if(arg_UNPARSED_ARGUMENTS OR NOT arg_SOURCES)
        message(FATAL_ERROR "usage: kowaza_add_game(target SOURCES file... [ASSETS folder] [INSTALL])")
    endif()
    add_executable(${target} ${arg_SOURCES})
    target_link_libraries(${target} PRIVATE kowaza::kowaza)
    if(arg_INSTALL)
        install(TARGETS ${target} RUNTIME DESTINATION bin)
    endif()
    if(NOT arg_ASSETS)
        return()
    endif()

    get_filename_component(assets "${arg_ASSETS}" ABSOLUTE)
    if(NOT IS_DIRECTORY "${assets}")
        message(FATAL_ERROR "kowaza_add_game(${target}): there is no folder ${assets}")
    endif()
    set_property(TARGET ${target} PROPERTY KOWAZA_ASSETS "${assets}")
    # A note beside the program rather than a path within it, so that none is ever shipped.
    file(GENERATE OUTPUT "$<TARGET_FILE_DIR:${target}>/$<TARGET_FILE_BASE_NAME:${target}>.assets-path"
         CONTENT "${assets}\n")
    if(arg_INSTALL)
        install(DIRECTORY "${assets}/" DESTINATION share/${target}/assets)
    endif()
endfunction()
