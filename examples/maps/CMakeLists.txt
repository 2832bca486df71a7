if(KOWAZA_IMPORT_TILED)
    kowaza_add_game(maps SOURCES maps.c ASSETS ../assets)
endif()
