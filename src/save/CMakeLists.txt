# The pack module links libsodium.
kowaza_add_sources(kowaza_data disk.c format.c readable.c save.c sealed.c slot.c)
