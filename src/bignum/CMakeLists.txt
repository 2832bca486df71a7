kowaza_add_sources(kowaza_core score.c score_text.c)
