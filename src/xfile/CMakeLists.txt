kowaza_add_sources(kowaza_data
    bind_load.c bind_save.c bind_template.c budget.c build.c document.c guid.c map.c message.c
    mszip.c number.c read.c read_object.c read_template.c read_token.c read_values.c scan_binary.c
    scan_numbers.c scan_text.c standard.c template.c value.c write.c write_binary.c write_text.c)
kowaza_use_packages(kowaza_data zlib)
