kowaza_add_sources(kowaza_data key.c)
kowaza_use_packages(kowaza_data libsodium libzstd libutf8proc libzip)
