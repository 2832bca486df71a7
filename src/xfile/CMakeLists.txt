kowaza_add_sources(kowaza_data
    bind/load.c bind/save.c bind/template.c budget.c build.c document.c guid.c map.c message.c
    mszip.c number.c read.c read_object.c read_template.c read_token.c read_values.c scan_binary.c
    scan_numbers.c scan_text.c standard.c template.c value.c write/write.c write/binary.c write/text.c)
kowaza_use_packages(kowaza_data zlib)
