# What kowaza_ship_game adds when `kowaza ship` configures a project: a manifest that tells ship.sh
# about the game, and the way of linking that the target KOWAZA_SHIP_FOR needs.

function(_kowaza_write_manifest target key_file icon parts files)
    get_property(assets TARGET ${target} PROPERTY KOWAZA_ASSETS)
    get_property(folder TARGET ${target} PROPERTY SOURCE_DIR)
    list(JOIN parts " " parts)
    set(lines "target=${target}\nname=$<TARGET_FILE_BASE_NAME:${target}>\n"
              "program=$<TARGET_FILE:${target}>\nfolder=${folder}\nassets=${assets}\n"
              "parts=${parts}\n")
    _kowaza_add_path_lines(lines key "${key_file}")
    _kowaza_add_path_lines(lines icon "${icon}")
    foreach(file IN LISTS files)
        _kowaza_add_path_lines(lines file "${file}")
    endforeach()
    string(CONCAT text ${lines})
    file(GENERATE OUTPUT "${CMAKE_BINARY_DIR}/manifests/${target}" CONTENT "${text}")
endfunction()

function(_kowaza_add_path_lines list key path)
    if(NOT path STREQUAL "")
        get_filename_component(path "${path}" ABSOLUTE)
    endif()
    set(${list} ${${list}} "${key}=${path}\n" PARENT_SCOPE)
endfunction()

# Windows shows a program's first icon, and SDL gives it to the window too.
function(_kowaza_add_icon target)
    set(folder "${KOWAZA_SHIP_ICONS}/${target}")
    file(CONFIGURE OUTPUT "${folder}/icon.rc" CONTENT "1 ICON \"${folder}/icon.ico\"\n")
    set_property(SOURCE "${folder}/icon.rc" TARGET_DIRECTORY ${target}
                 PROPERTY OBJECT_DEPENDS "${folder}/icon.ico")
    target_sources(${target} PRIVATE "${folder}/icon.rc")
endfunction()

function(_kowaza_link_for_page target)
    set(page "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/page")
    target_link_options(${target} PRIVATE
        # A game waits for its next frame within its own loop, which Asyncify suspends and resumes.
        -sASYNCIFY -sASYNCIFY_IMPORTS=kwi_page_wait_for_frame -sASYNCIFY_STACK_SIZE=262144
        # The page makes an instance for each run, and calls main once the files are in place.
        -sMODULARIZE -sEXPORT_NAME=createGame -sINVOKE_RUN=0 -sENVIRONMENT=web
        -sFORCE_FILESYSTEM -sEXPORTED_RUNTIME_METHODS=FS,ENV
        # The stack is as large as on Linux.
        -sTOTAL_STACK=8MB -sINITIAL_MEMORY=64MB -sALLOW_MEMORY_GROWTH
        -sMAX_WEBGL_VERSION=2
        "SHELL:--js-library \"${page}/bridge.js\"")
    set_property(TARGET ${target} APPEND PROPERTY LINK_DEPENDS "${page}/bridge.js")
endfunction()

function(_kowaza_prepare_to_ship target key_file icon parts files)
    _kowaza_write_manifest(${target} "${key_file}" "${icon}" "${parts}" "${files}")
    if(KOWAZA_SHIP_FOR MATCHES "linux|windows")
        target_link_options(${target} PRIVATE -s LINKER:--gc-sections LINKER:--as-needed)
    endif()
    if(KOWAZA_SHIP_FOR STREQUAL "windows")
        _kowaza_add_icon(${target})
    elseif(KOWAZA_SHIP_FOR STREQUAL "web")
        _kowaza_link_for_page(${target})
    endif()
endfunction()
