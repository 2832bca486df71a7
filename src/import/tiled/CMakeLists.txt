kowaza_add_sources(kowaza_data
    decode.c layer.c map.c object.c outline.c properties.c tile_layer.c tileset.c xml.c)
# libsodium, which packs use already, decodes base64.
kowaza_use_packages(kowaza_data expat libsodium libzstd zlib)
