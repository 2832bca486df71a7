# kowaza_add_sample_scenes(LIBRARY a.c b.c ...) takes sources that define sample_scene_at. It adds
# the test FOLDER.samples, which plays their recordings, and the program FOLDER_record, with which
# scripts/record-samples.sh makes those.
function(kowaza_add_sample_scenes library)
    get_filename_component(folder ${CMAKE_CURRENT_SOURCE_DIR} NAME)
    set(shared ${CMAKE_CURRENT_FUNCTION_LIST_DIR})
    add_library(${folder}_scenes STATIC ${shared}/scenes.c ${ARGN})
    target_link_libraries(${folder}_scenes PUBLIC test_support ${library})
    add_executable(${folder}_samples_test ${shared}/samples_test.c)
    add_executable(${folder}_record ${shared}/record.c ${shared}/../time/scene.c)
    foreach(target ${folder}_samples_test ${folder}_record)
        target_link_libraries(${target} PRIVATE ${folder}_scenes)
        set_target_properties(${target} PROPERTIES
            RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test-bin)
    endforeach()
    kowaza_register_test(${folder}.samples ${folder}_samples_test)
endfunction()
