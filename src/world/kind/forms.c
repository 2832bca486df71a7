// A kind whose masks differ between sets of rules keeps both forms, because any snapshot or replay
// may bring the other rules. The form in use lies in the kind itself, where a step reads it.
#include "world/kind/kind.h"
#include "world/kind/sprite.h"

static kwi_kind_form form_of(const kwi_kind *kind) {
    return (kwi_kind_form){kind->desc.shape, kind->reach, kind->masks, kind->terrain};
}

static void free_form(const kw_world *world, const kwi_kind_form *form) {
    kwi_masks_free(world, &form->masks);
    kw_mask_destroy(form->terrain.mask);
}

static void swap_forms(kwi_kind *kind) {
    const kwi_kind_form next = *kind->other_form;
    *kind->other_form = form_of(kind);
    kind->desc.shape = next.shape;
    kind->reach = next.reach;
    kind->masks = next.masks;
    kind->terrain = next.terrain;
    kind->terrain.revision = kind->other_form->terrain.revision + 1;
}

// `old` is a copy of the kind from before its shapes were taken.
static bool build_old_form(kw_world *world, kwi_kind *kind, kwi_kind *old, kw_error *error) {
    kw_error problem = {KW_ERROR_MEMORY, "out of memory"};
    kwi_kind_form *form = kw_arena_alloc(&world->definitions, sizeof *form);
    if (form && kwi_kind_take_shapes(world, old, false, &problem)) {
        *form = form_of(old);
        kind->other_form = form;
        return true;
    }
    kwi_kind_free_shapes(world, old);
    // A sheet need not be named after an image file. Release 1 could not start such a game, so no
    // old replay needs another form.
    return problem.code != KW_ERROR_MEMORY ||
           kw_error_set(error, problem.code, "%s", problem.message);
}

bool kwi_kind_build_forms(kw_world *world, kwi_kind *kind, kw_error *error) {
    if (!kwi_kind_has_sheet(world, &kind->desc)) {
        return kwi_kind_take_shapes(world, kind, false, error);
    }
    kwi_kind old = *kind;
    if (!kwi_kind_take_shapes(world, kind, true, error) ||
        !build_old_form(world, kind, &old, error)) {
        return false;
    }
    if (kind->other_form && !kwi_masks_follow_sheets(world)) {
        swap_forms(kind);
    }
    return true;
}

void kwi_kind_free_shapes(const kw_world *world, kwi_kind *kind) {
    const kwi_kind_form form = form_of(kind);
    free_form(world, &form);
    kw_compound_destroy(kind->compound);
    if (kind->other_form) {
        free_form(world, kind->other_form);
    }
}

void kwi_world_follow_rules(kw_world *world, int32_t rules) {
    const bool followed_sheets = kwi_masks_follow_sheets(world);
    world->rules = rules;
    if (kwi_masks_follow_sheets(world) == followed_sheets) {
        return;
    }
    for (int32_t i = 0; i < world->kind_count; i++) {
        if (world->kinds[i].other_form) {
            swap_forms(&world->kinds[i]);
        }
    }
}
