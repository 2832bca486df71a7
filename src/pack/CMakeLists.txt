kowaza_add_sources(kowaza_data catalog.c disk.c folder_mount.c key.c mount.c name.c suggest.c vfs.c)
kowaza_use_packages(kowaza_data libsodium libzstd libutf8proc libzip)
