// Which tasks a swarm can touch: those that listen for it, and its solids. The answers come from
// the kinds' summaries, so a world with many swarms does not go through its tasks for each.
#include "world/contact/swarm_grids.h"

kwi_box kwi_swarm_interest(const kw_world *world, const kwi_kind *kind) {
    const kwi_contacts *contacts = world->contacts;
    kwi_box box = kwi_box_nowhere();
    if (!kwi_swarm_can_touch(kind)) {
        return box;
    }
    for (uint32_t i = 0; i < contacts->present_kind_count; i++) {
        const kwi_kind_summary *summary = kwi_concerned_kind(contacts, i, kind);
        if (summary) {
            box = kwi_box_union(box, kwi_contacts_may_have_grids(world)
                                         ? kwi_box_without_grids(world, summary, kind)
                                         : summary->box);
        }
    }
    if (box.left > box.right) {
        return box;
    }
    return kind->desc.motion == KW_MOTION_SWEPT ? kwi_box_everywhere()
                                                : kwi_box_grow(box, kind->reach);
}

static bool has_only_grids(const kw_world *world, const kwi_kind_summary *summary,
                           const kwi_kind *swarm) {
    const kwi_box others = kwi_box_without_grids(world, summary, swarm);
    return others.left > others.right;
}

uint32_t kwi_swarm_index_groups(const kw_world *world, const kwi_kind *kind, bool with_grids) {
    uint32_t groups = 0;
    for (uint32_t i = 0; i < world->contacts->present_kind_count; i++) {
        const kwi_kind_summary *summary = kwi_concerned_kind(world->contacts, i, kind);
        if (summary && (with_grids || !has_only_grids(world, summary, kind))) {
            groups |= summary->index_groups;
        }
    }
    return groups;
}
