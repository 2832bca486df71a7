# The parts, from the lowest up. Each uses only those before it.
kowaza_add_sources(kowaza_data
    # Keys and ciphers.
    crypto/arcfour.c crypto/key.c
    # What every kind of mount shares: the rules for names, lists of files, and sources of bytes.
    mount/catalog.c mount/name.c mount/source.c
    # Folders on the disk.
    folder/destination.c folder/disk.c folder/folder_mount.c folder/output_check.c
    # Kowaza's own pack format.
    kwp/checksum.c kwp/codec.c kwp/frame.c kwp/index_read.c kwp/index_write.c kwp/pack_mount.c
    kwp/pipeline.c kwp/seal.c kwp/write.c
    # ZIP archives.
    zip/archive.c zip/code_page.c zip/encoding.c zip/entry.c zip/find.c zip/names.c zip/repair.c
    zip/zip_mount.c
    # The file system over all of them.
    extract.c open.c suggest.c vfs.c)
kowaza_use_packages(kowaza_data libsodium libzstd libutf8proc libzip)
kowaza_use_xxhash(kowaza_data)
