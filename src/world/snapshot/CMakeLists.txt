kowaza_add_sources(kowaza_core
    read.c restore.c serializer.c write.c)
