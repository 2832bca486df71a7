# Importers turn the bytes of another tool's files into plain data. Each is a folder with a
# CMakeLists.txt, which is picked up here by itself. The option KOWAZA_IMPORT_<FOLDER> leaves it
# out, together with the libraries that only it needs.

# These folders hold what importers share, and have no option.
set(shared_folders model builder)

file(GLOB lists CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */CMakeLists.txt)
list(TRANSFORM lists REPLACE "/.*" "" OUTPUT_VARIABLE importers)
list(REMOVE_ITEM importers ${shared_folders})
foreach(importer IN LISTS importers)
    string(TOUPPER ${importer} name)
    option(KOWAZA_IMPORT_${name} "Build the ${importer} importer" ON)
    if(KOWAZA_IMPORT_${name})
        add_subdirectory(${importer})
    endif()
endforeach()

# Each importer is called from one source file. This defines KWI_HAS_<FOLDER> as 1 or 0 in that
# file, which then says what is missing when the importer was left out:
#     kowaza_reach_importers(kowaza image_decode.c aseprite)
function(kowaza_reach_importers target source)
    foreach(importer IN LISTS ARGN)
        string(TOUPPER ${importer} name)
        set_property(SOURCE ${source} TARGET_DIRECTORY ${target} APPEND PROPERTY
                     COMPILE_DEFINITIONS KWI_HAS_${name}=$<BOOL:${KOWAZA_IMPORT_${name}}>)
    endforeach()
endfunction()

if(KOWAZA_IMPORT_TILED OR KOWAZA_IMPORT_LDTK)
    add_subdirectory(builder)
endif()
kowaza_add_sources(kowaza_data read_map.c)
kowaza_reach_importers(kowaza_data read_map.c tiled ldtk)
