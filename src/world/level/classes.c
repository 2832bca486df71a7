// Which kind a thing in a map belongs to.
#include "world/level/planner.h"

#define SOLID "solid"

// Whether `name` is one of the names between the commas of `list`.
static bool is_listed(const char *list, const char *name) {
    while (*list) {
        list += strspn(list, ", ");
        const size_t span = strcspn(list, ",");
        size_t length = span;
        while (length > 0 && list[length - 1] == ' ') {
            length--;
        }
        if (kwi_map_name_is(name, list, length)) {
            return true;
        }
        list += span;
    }
    return false;
}

int32_t kwi_kind_of_class(const kw_world *world, const char *name) {
    for (int32_t i = 0; name[0] && i < world->kind_count; i++) {
        const kw_kind_desc *desc = &world->kinds[i].desc;
        if (world->kinds[i].defined && !desc->swarm &&
            (desc->classes ? is_listed(desc->classes, name)
                           : kwi_map_names_match(desc->name, name))) {
            return i;
        }
    }
    return KWI_NO_KIND;
}

bool kwi_kind_takes_shape(const kw_world *world, int32_t kind) {
    const kw_kind_desc *desc = &world->kinds[kind].desc;
    return desc->shape.type == KW_SHAPE_NONE && !desc->looks;
}

bool kwi_kind_is_scenery(const kw_world *world, int32_t kind) {
    return kind != KWI_NO_KIND && kwi_kind_takes_shape(world, kind) &&
           !world->kinds[kind].desc.sprite;
}

// Old maps have no types, and store a truth value as text.
static bool is_set_to(const kw_property *property, bool value) {
    if (property && property->type == KW_PROPERTY_TEXT) {
        return kwi_map_names_match(property->text, value ? "true" : "false");
    }
    return property && property->type == KW_PROPERTY_BOOL && (property->number != 0) == value;
}

kwi_claim kwi_claim_of(const kwi_planner *planner, const char *class_name, const char *name,
                       kw_properties properties) {
    const kw_world *world = planner->world;
    kwi_claim claim = {.kind = kwi_kind_of_class(world, class_name)};
    claim.one_way = is_set_to(kw_property_find(properties, "one_way"), true) ||
                    kwi_map_names_match(class_name, "one_way") ||
                    kwi_map_names_match(name, "one_way");
    claim.opts_out = is_set_to(kw_property_find(properties, SOLID), false);
    if (claim.kind == KWI_NO_KIND) {
        claim.kind = kwi_kind_of_class(world, name);
    }
    claim.is_marked = claim.kind == KWI_NO_KIND || claim.kind == planner->solid_kind;
    for (int32_t i = 0; claim.kind == KWI_NO_KIND && i < properties.count; i++) {
        const kw_property *property = &properties.items[i];
        const int32_t kind =
            is_set_to(property, true) ? kwi_kind_of_class(world, property->name) : KWI_NO_KIND;
        claim.kind = kwi_kind_is_scenery(world, kind) ? kind : KWI_NO_KIND;
    }
    return claim;
}

kwi_claim kwi_claim_within(const kwi_planner *planner, kwi_claim own, kwi_claim outer) {
    own.one_way |= outer.one_way;
    if (own.kind == KWI_NO_KIND && !own.opts_out) {
        own.kind = kwi_kind_is_scenery(planner->world, outer.kind) ? outer.kind : KWI_NO_KIND;
        own.opts_out = outer.opts_out;
    }
    return own;
}

int32_t kwi_claimed_kind(const kwi_planner *planner, kwi_claim claim, bool has_shapes) {
    if (claim.kind != KWI_NO_KIND) {
        return claim.kind;
    }
    return (has_shapes || claim.one_way) && !claim.opts_out ? planner->solid_kind : KWI_NO_KIND;
}
