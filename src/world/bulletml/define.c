// Checking and keeping a pattern's definition.
#include "world/bulletml/bulletml.h"

static bool check_kind(const kw_world *world, const kw_bulletml_desc *desc, int32_t kind,
                       kw_error *error) {
    const kw_kind_desc *found = kw_kind_get(world, kind);
    if (!found) {
        return kw_error_set(error, KW_ERROR_INVALID,
                            "%s: kind %d is not defined; define a pattern's kinds before it",
                            desc->file, (int)kind);
    }
    return (found->swarm && !found->looks) ||
           kw_error_set(error, KW_ERROR_INVALID,
                        "%s: a pattern can only fire a swarm that is not `looks`, unlike '%s'",
                        desc->file, found->name);
}

static bool check_desc(const kw_world *world, const kw_bulletml_desc *desc, kw_error *error) {
    if (!(desc->scale >= 0 && kwi_bulletml_is_in_range(desc->scale)) ||
        (desc->fixed_rand && !kwi_bulletml_is_in_range(*desc->fixed_rand))) {
        return kw_error_set(error, KW_ERROR_INVALID, "%s: `scale` or `fixed_rand` is out of range",
                            desc->file);
    }
    bool ok = check_kind(world, desc, desc->kind, error);
    for (size_t i = 0; ok && i < desc->label_count; i++) {
        KW_ASSERT(desc->labels && desc->labels[i].label, "kw_define_bulletml: a label is NULL");
        ok = check_kind(world, desc, desc->labels[i].kind, error);
    }
    return ok;
}

static int32_t kind_of_label(const kw_bulletml_desc *desc, const char *label) {
    for (size_t i = 0; label && i < desc->label_count; i++) {
        if (strcmp(desc->labels[i].label, label) == 0) {
            return desc->labels[i].kind;
        }
    }
    return desc->kind;
}

// NULL when out of memory.
static const uint16_t *choose_kinds(kw_world *world, const kwi_bulletml_program *program,
                                    const kw_bulletml_desc *desc) {
    uint16_t *kinds = kw_arena_alloc(&world->definitions, program->command_count * sizeof *kinds);
    for (uint32_t i = 0; kinds && i < program->command_count; i++) {
        const kwi_bulletml_command *command = &program->commands[i];
        kinds[i] = 0;
        if (command->op == KWI_BULLETML_FIRE) {
            kinds[i] = (uint16_t)kind_of_label(desc, command->label);
            world->bulletml->kind_places[kinds[i]] = 1; // kwi_bulletml_create numbers them
        }
    }
    return kinds;
}

// Names and lines are left out, so that tidying a file keeps its replays. So are labels, unless the
// game hears of them.
static bool hash_pattern(const kw_world *world, kwi_bulletml_pattern *pattern) {
    const kwi_bulletml_program *program = &pattern->program;
    kw_buffer out = {.allocator = world->desc.allocator};
    const uint32_t numbers[] = {program->top_count, program->horizontal, pattern->target,
                                pattern->fired != NULL, pattern->has_fixed_rand};
    kw_buffer_append(&out, numbers, sizeof numbers);
    kw_buffer_f32(&out, pattern->scale);
    kw_buffer_f64(&out, pattern->fixed_rand);
    for (uint32_t i = 0; i < program->command_count; i++) {
        const kwi_bulletml_command *command = &program->commands[i];
        const kwi_bulletml_formula *formula = &command->formula;
        const uint32_t fields[] = {command->op,       command->mode,      command->count,
                                   command->slot,     command->target,    command->parameters,
                                   pattern->kinds[i], formula->term_count};
        kw_buffer_append(&out, fields, sizeof fields);
        if (pattern->fired && command->label) {
            kw_buffer_append(&out, command->label, strlen(command->label) + 1);
        }
        kw_buffer_f64(&out, formula->constant);
        kw_buffer_u64(&out, world->hash(program->terms + formula->first_term,
                                        formula->term_count * sizeof *program->terms, 0));
    }
    const bool ok = !out.failed;
    pattern->hash = ok ? world->hash(out.data, out.size, 0) : 0;
    kw_buffer_free(&out);
    return ok;
}

static bool add_pattern(kw_world *world, kwi_bulletml_pattern *pattern,
                        const kw_bulletml_desc *desc, kwi_bulletml_compiler *compile) {
    kw_error *error = &world->first_error;
    if (!check_desc(world, desc, error) ||
        !compile(desc, &world->definitions, &pattern->program, error)) {
        return false;
    }
    pattern->kinds = choose_kinds(world, &pattern->program, desc);
    pattern->target = desc->target;
    pattern->scale = desc->scale != 0 ? desc->scale : 1;
    pattern->fired = desc->fired;
    pattern->has_fixed_rand = desc->fixed_rand != NULL;
    pattern->fixed_rand = desc->fixed_rand ? *desc->fixed_rand : 0;
    world->bulletml->has_callbacks |= desc->fired != NULL;
    return (pattern->kinds && hash_pattern(world, pattern)) ||
           kw_error_set(error, KW_ERROR_MEMORY, "%s: out of memory", desc->file);
}

void kwi_bulletml_define(kw_world *world, int32_t pattern, const kw_bulletml_desc *desc,
                         kwi_bulletml_compiler *compile) {
    KW_ASSERT(!world->sealed, "kw_define_bulletml: the world has already started");
    KW_ASSERT(pattern >= 0 && pattern < KW_MAX_BULLETML_PATTERNS,
              "kw_define_bulletml: no such pattern");
    if (world->first_error.code != KW_OK) {
        return;
    }
    if (!world->bulletml) {
        world->bulletml = kw_arena_alloc(&world->definitions, sizeof *world->bulletml);
        if (!world->bulletml) {
            kw_error_set(&world->first_error, KW_ERROR_MEMORY, "%s: out of memory", desc->file);
            return;
        }
        memset(world->bulletml, 0, sizeof *world->bulletml);
    }
    kwi_bulletml_pattern *added = &world->bulletml->patterns[pattern];
    KW_ASSERT(!added->program.commands, "kw_define_bulletml: this pattern is already defined");
    const kwi_float_mode mode = kwi_float_mode_enter();
    if (add_pattern(world, added, desc, compile)) {
        // A sum does not depend on the order of the definitions.
        world->bulletml_hash += world->hash(&added->hash, sizeof added->hash, (uint64_t)pattern);
    }
    kwi_float_mode_leave(mode);
}
