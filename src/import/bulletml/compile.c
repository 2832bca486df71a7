// The compiler's stages in order: parse, resolve labels, generate commands, and link them.
#include "import/bulletml/routines.h"

#include <string.h>

static const void *keep(kw_arena *arena, const kw_buffer *buffer) {
    return kw_arena_copy(arena, buffer->size > 0 ? (const void *)buffer->data : "", buffer->size);
}

static bool keep_program(const kwi_bulletml_routines *all, kwi_bulletml_program *program) {
    const kwi_bulletml_tree *tree = all->tree;
    kwi_bulletml_top *tops = kw_arena_alloc(tree->kept, all->top_count * sizeof *tops);
    for (uint32_t i = 0; tops && i < all->top_count; i++) {
        const kwi_bulletml_routine *top = kwi_bulletml_routine_at(all, i);
        tops[i] = (kwi_bulletml_top){top->begin, (uint16_t)top->first_slot,
                                     (uint16_t)top->parameter_count};
    }
    program->name = kw_arena_copy(tree->kept, tree->name, strlen(tree->name));
    program->commands = keep(tree->kept, &all->commands);
    program->terms = keep(tree->kept, &tree->terms);
    program->tops = tops;
    program->command_count = (uint32_t)(all->commands.size / sizeof(kwi_bulletml_command));
    program->term_count = (uint32_t)(tree->terms.size / sizeof(kwi_bulletml_term));
    program->top_count = all->top_count;
    program->horizontal = tree->horizontal;
    return (tops && program->name && program->commands && program->terms) ||
           kwi_bulletml_out_of_memory(tree);
}

bool kwi_bulletml_check_size(const char *name, uint64_t size, kw_error *error) {
    return size <= KWI_BULLETML_MAX_FILE_SIZE ||
           kw_error_set(error, KW_ERROR_LIMIT, "%s: a BulletML file may be at most 4 MiB", name);
}

bool kwi_bulletml_compile(const char *name, const void *bytes, size_t size, kw_arena *arena,
                          kwi_bulletml_program *program, kw_error *error) {
    if (!kwi_bulletml_check_size(name, size, error)) {
        return false;
    }
    const kw_buffer empty = {.allocator = arena->allocator};
    kwi_bulletml_tree tree = {.name = name,
                              .error = error,
                              .nodes = {.allocator = arena->allocator},
                              .kept = arena,
                              .terms = empty,
                              .labelled = empty};
    kwi_bulletml_routines all = {.tree = &tree, .routines = empty, .commands = empty};
    *program = (kwi_bulletml_program){0};
    const bool ok = kwi_bulletml_parse(&tree, bytes, size) && kwi_bulletml_resolve_labels(&tree) &&
                    kwi_bulletml_generate(&all) && kwi_bulletml_link(&all, &program->slot_count) &&
                    keep_program(&all, program);
    kw_buffer_free(&all.routines);
    kw_buffer_free(&all.commands);
    kw_buffer_free(&tree.terms);
    kw_buffer_free(&tree.labelled);
    kw_arena_free(&tree.nodes);
    return ok;
}
