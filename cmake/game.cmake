# The functions that build a game. They are the same in Kowaza's own build, after FetchContent and
# after find_package.

# kowaza_add_game(target SOURCES file... [ASSETS folder] [INSTALL])
#
# Builds a game. In the build tree it reads its assets from their source folder, wherever it is
# started, and reloads them as they change. INSTALL puts the program in bin and the assets in
# share/<program>/assets, where it finds them too.
function(kowaza_add_game target)
    cmake_parse_arguments(PARSE_ARGV 1 arg "INSTALL" "ASSETS" "SOURCES")
    if(arg_UNPARSED_ARGUMENTS OR arg_KEYWORDS_MISSING_VALUES OR NOT arg_SOURCES)
        message(FATAL_ERROR "usage: kowaza_add_game(target SOURCES file... [ASSETS folder] [INSTALL])")
    endif()
    if(NOT TARGET kowaza::kowaza)
        message(FATAL_ERROR "kowaza_add_game(${target}) needs all of Kowaza: the component kowaza "
                            "of find_package, or KOWAZA_PARTS=all")
    endif()
    add_executable(${target} ${arg_SOURCES})
    target_link_libraries(${target} PRIVATE kowaza::kowaza)
    if(WIN32)
        # No console window opens, and the entry point is still main.
        set_property(TARGET ${target} PROPERTY WIN32_EXECUTABLE ON)
        if(MSVC)
            target_link_options(${target} PRIVATE /ENTRY:mainCRTStartup)
        endif()
    endif()
    _kowaza_list_game(${target})
    if(arg_INSTALL)
        include(GNUInstallDirs)
        install(TARGETS ${target} RUNTIME DESTINATION bin)
        _kowaza_find_libraries_in(${target} "/../${CMAKE_INSTALL_LIBDIR}")
        set_property(TARGET ${target} PROPERTY INSTALL_RPATH_USE_LINK_PATH ON)
    endif()
    if(NOT DEFINED arg_ASSETS)
        return()
    endif()

    get_filename_component(assets "${arg_ASSETS}" ABSOLUTE)
    if(NOT IS_DIRECTORY "${assets}")
        message(FATAL_ERROR "kowaza_add_game(${target}): there is no folder ${assets}")
    endif()
    set_property(TARGET ${target} PROPERTY KOWAZA_ASSETS "${assets}")
    set(program "$<TARGET_FILE_BASE_NAME:${target}>")
    # A note beside the program rather than a path within it, so that none is ever shipped.
    file(GENERATE OUTPUT "$<TARGET_FILE_DIR:${target}>/${program}.assets-path"
         CONTENT "${assets}\n")
    if(arg_INSTALL)
        install(DIRECTORY "${assets}/" DESTINATION "share/${program}/assets"
                PATTERN ".kowaza-*.tmp" EXCLUDE) # what a killed command left
    endif()
endfunction()

# kowaza_ship_game(target [NAME ship] [KEY_FILE file] [ICON file.png] [FILES file...]
#                  [PARTS part...])
#
# Names a game for `kowaza ship`, which alone reads ICON and PARTS.
#
# It also adds the target NAME, which makes the folder NAME/<program> afresh in the build folder,
# for machines like this one: the program, assets.kwp, the shared libraries of Kowaza that it needs,
# and FILES. KEY_FILE encrypts the pack, which the game then opens with its descriptor's `key`.
function(kowaza_ship_game target)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "NAME;KEY_FILE;ICON" "FILES;PARTS")
    if(arg_UNPARSED_ARGUMENTS OR arg_KEYWORDS_MISSING_VALUES OR NOT TARGET ${target})
        message(FATAL_ERROR "usage, after kowaza_add_game: kowaza_ship_game(target [NAME ship] "
                            "[KEY_FILE file] [ICON file.png] [FILES file...] [PARTS part...])")
    endif()
    if(KOWAZA_SHIP_SCRIPT) # `kowaza ship` is configuring the project
        include("${KOWAZA_SHIP_SCRIPT}")
        _kowaza_prepare_to_ship(${target} "${arg_KEY_FILE}" "${arg_ICON}" "${arg_PARTS}"
                                "${arg_FILES}")
    endif()
    if(NOT DEFINED arg_NAME)
        set(arg_NAME ship)
    endif()
    set(folder "${CMAKE_CURRENT_BINARY_DIR}/${arg_NAME}/$<TARGET_FILE_BASE_NAME:${target}>")

    # Install rules do the copying, since they also strip the program and set where it looks for
    # libraries. A plain `cmake --install` passes over them.
    set(rule DESTINATION . COMPONENT ${arg_NAME} EXCLUDE_FROM_ALL)
    install(TARGETS ${target} RUNTIME ${rule})
    install(FILES ${arg_FILES} ${rule})
    _kowaza_ship_libraries(${target} ${rule})

    add_custom_target(${arg_NAME}
        COMMAND "${CMAKE_COMMAND}" -E rm -rf "${folder}"
        COMMAND "${CMAKE_COMMAND}" -E env --unset=DESTDIR --unset=CMAKE_INSTALL_MODE
                "${CMAKE_COMMAND}" --install "${CMAKE_CURRENT_BINARY_DIR}"
                --config "$<IF:$<BOOL:$<CONFIG>>,$<CONFIG>,None>"
                --component ${arg_NAME} --prefix "${folder}" --strip
        VERBATIM)
    add_dependencies(${arg_NAME} ${target})
    _kowaza_ship_assets(${target} ${arg_NAME} "${folder}" "${arg_KEY_FILE}")
endfunction()

# Tells `kowaza watch` of a game: kowaza-games/<target> in the build folder holds its program's path.
function(_kowaza_list_game target)
    set(folder "${CMAKE_BINARY_DIR}/kowaza-games")
    get_property(has_listed GLOBAL PROPERTY KOWAZA_HAS_LISTED_GAMES)
    if(NOT has_listed)
        file(REMOVE_RECURSE "${folder}") # it may name games that are gone
        set_property(GLOBAL PROPERTY KOWAZA_HAS_LISTED_GAMES ON)
    endif()
    set(is_default 1)
    if(CMAKE_CONFIGURATION_TYPES)
        list(GET CMAKE_CONFIGURATION_TYPES 0 default)
        set(is_default "$<CONFIG:${default}>")
    endif()
    file(GENERATE OUTPUT "${folder}/${target}" CONTENT "$<TARGET_FILE:${target}>"
         CONDITION ${is_default})
endfunction()

# Lets an installed program find shared libraries at `suffix`, counted from its own folder.
function(_kowaza_find_libraries_in target suffix)
    get_target_property(type kowaza::core TYPE)
    if(type STREQUAL "SHARED_LIBRARY")
        set(origin "$ORIGIN")
        if(APPLE)
            set(origin "@loader_path")
        endif()
        set_property(TARGET ${target} APPEND PROPERTY INSTALL_RPATH "${origin}${suffix}")
    endif()
endfunction()

function(_kowaza_ship_libraries target)
    get_target_property(type kowaza::core TYPE)
    if(NOT type STREQUAL "SHARED_LIBRARY")
        return()
    endif()
    _kowaza_find_libraries_in(${target} "")
    foreach(library IN ITEMS kowaza::core kowaza::data kowaza::kowaza)
        set(name "$<TARGET_SONAME_FILE_NAME:${library}>")
        if(WIN32)
            set(name "$<TARGET_FILE_NAME:${library}>")
        endif()
        install(PROGRAMS "$<TARGET_FILE:${library}>" RENAME "${name}" ${ARGN})
    endforeach()
endfunction()

function(_kowaza_ship_assets target name folder key_file)
    get_property(assets TARGET ${target} PROPERTY KOWAZA_ASSETS)
    if(NOT assets)
        return()
    endif()
    if(TARGET kowaza::tool AND NOT CMAKE_CROSSCOMPILING)
        set(tool "$<TARGET_FILE:kowaza::tool>")
        add_dependencies(${name} kowaza::tool)
    else()
        # One that runs on this machine.
        find_program(KOWAZA_TOOL kowaza NO_CMAKE_FIND_ROOT_PATH)
        set(tool "${KOWAZA_TOOL}")
    endif()
    if(NOT tool)
        add_custom_command(TARGET ${name} POST_BUILD
            COMMAND "${CMAKE_COMMAND}" -E echo
                    "Packing needs the kowaza command: configure with -DKOWAZA_TOOL=its path"
            COMMAND "${CMAKE_COMMAND}" -E false
            VERBATIM)
        return()
    endif()
    set(key "")
    if(NOT key_file STREQUAL "")
        get_filename_component(key_file "${key_file}" ABSOLUTE)
        set(key --key-file "${key_file}")
    endif()
    add_custom_command(TARGET ${name} POST_BUILD
        COMMAND "${tool}" pack "${assets}" -o "${folder}/assets.kwp" ${key}
        VERBATIM)
endfunction()
