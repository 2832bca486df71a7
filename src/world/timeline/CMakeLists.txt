kowaza_add_sources(kowaza_core actions.c course.c edges.c run.c)
