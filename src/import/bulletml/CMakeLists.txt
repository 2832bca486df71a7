kowaza_add_sources(kowaza_data compile.c formula.c generate.c grammar.c link.c parse.c tree.c)
kowaza_use_packages(kowaza_data expat)
