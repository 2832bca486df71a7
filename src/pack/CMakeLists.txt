kowaza_add_sources(kowaza_data
    arcfour.c catalog.c checksum.c codec.c disk.c extract.c folder_mount.c frame.c index_read.c
    index_write.c key.c mount.c name.c pack_mount.c pipeline.c seal.c source.c suggest.c vfs.c
    write.c zip_archive.c zip_encoding.c zip_find.c zip_mount.c zip_names.c)
kowaza_use_packages(kowaza_data libsodium libzstd libutf8proc libzip)
kowaza_use_xxhash(kowaza_data)
