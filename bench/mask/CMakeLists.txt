# The peer is the C code in pygame's mask module. It is loaded at run time, after the Python library
# whose symbols it refers to.
file(GLOB pygame_masks /usr/lib/python3/dist-packages/pygame/mask.cpython-*.so
     /usr/lib*/python3*/site-packages/pygame/mask.cpython-*.so)
set(pygame_mask "")
set(python_library "")
if(pygame_masks)
    list(GET pygame_masks 0 pygame_mask)
    string(REGEX REPLACE ".*cpython-3([0-9]+).*" "libpython3.\\1.so.1.0" python_library
           ${pygame_mask})
endif()

target_sources(kowaza-bench PRIVATE mask.c)
set_property(SOURCE mask.c TARGET_DIRECTORY kowaza-bench PROPERTY COMPILE_DEFINITIONS
             PYGAME_MASK="${pygame_mask}" PYTHON_LIBRARY="${python_library}")
target_link_libraries(kowaza-bench PRIVATE ${CMAKE_DL_LIBS})
