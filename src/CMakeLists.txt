# Three libraries, each on top of the one before. A module adds its files to one of them.

function(kowaza_limit_exports target)
    if(WIN32 OR APPLE OR KOWAZA_BUILD_TESTS OR KOWAZA_BUILD_BENCH OR KOWAZA_BUILD_FUZZERS)
        return()
    endif()
    set(map ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
    target_link_options(${target} PRIVATE "-Wl,--version-script=${map}")
    set_property(TARGET ${target} APPEND PROPERTY LINK_DEPENDS ${map})
endfunction()

function(kowaza_add_library target exported_name)
    add_library(${target} ${PROJECT_SOURCE_DIR}/include/kowaza/api.h)
    add_library(kowaza::${exported_name} ALIAS ${target})
    set_target_properties(${target} PROPERTIES
        EXPORT_NAME ${exported_name}
        LINKER_LANGUAGE C
        C_VISIBILITY_PRESET hidden
        POSITION_INDEPENDENT_CODE ON
        VERSION ${PROJECT_VERSION}
        # Descriptors grow by appending, which keeps programs compiling but changes their size.
        SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
    target_include_directories(${target}
        PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
               $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>
        PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
    if(BUILD_SHARED_LIBS)
        target_compile_definitions(${target} PRIVATE KW_BUILDING_SHARED)
        # Each finds the others beside it, in the build folder, an installation or a shipped game.
        _kowaza_find_libraries_in(${target} "")
        set_target_properties(${target} PROPERTIES
            BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH_USE_LINK_PATH ON)
        kowaza_limit_exports(${target})
    endif()
endfunction()

kowaza_add_library(kowaza_core core)
# A fused multiply-add rounds differently, so a game's own code must do without it too.
set(gcc_like GNU,Clang,AppleClang,IntelLLVM)
target_compile_options(kowaza_core PUBLIC
    $<$<OR:$<COMPILE_LANG_AND_ID:C,${gcc_like}>,$<COMPILE_LANG_AND_ID:CXX,${gcc_like}>>:-ffp-contract=off>)
target_compile_features(kowaza_core PUBLIC c_std_11)
add_subdirectory(base)
add_subdirectory(collide)
add_subdirectory(bignum)
add_subdirectory(import/model)
add_subdirectory(world)
if(KOWAZA_PARTS STREQUAL "core")
    return()
endif()

kowaza_add_library(kowaza_data data)
target_link_libraries(kowaza_data PUBLIC kowaza_core)
add_subdirectory(pack)
add_subdirectory(xfile)
add_subdirectory(import)
add_subdirectory(save)
add_subdirectory(bulletml)
if(KOWAZA_PARTS STREQUAL "data")
    return()
endif()

kowaza_add_library(kowaza kowaza)
target_link_libraries(kowaza PUBLIC kowaza_data)
add_subdirectory(asset)
add_subdirectory(draw)
add_subdirectory(audio)
add_subdirectory(net)
add_subdirectory(app)
