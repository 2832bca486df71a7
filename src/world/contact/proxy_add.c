// Making the proxies of tasks that have just moved.
#include "world/contact/contacts.h"

#include <math.h>

// Bounds a regular proxy's whole move. False if a number is too large for that, or not finite.
KWI_INLINE bool bound_move(kw_vec2 previous, kw_vec2 pos, kw_vec2 size, float sensor_radius,
                           kwi_box *box) {
    const float largest_magnitude = 0x1p60F;
    const kw_vec2 half = kw_vec(kw_max(size.x, sensor_radius), kw_max(size.y, sensor_radius));
    const float magnitude =
        (fabsf(pos.x) + fabsf(previous.x) + half.x) + (fabsf(pos.y) + fabsf(previous.y) + half.y);
    const float rounding = magnitude * (8 * FLT_EPSILON);
    const kw_vec2 margin = kw_vec(half.x + rounding, half.y + rounding);
    *box = (kwi_box){kw_min(pos.x, previous.x) - margin.x, kw_min(pos.y, previous.y) - margin.y,
                     kw_max(pos.x, previous.x) + margin.x, kw_max(pos.y, previous.y) + margin.y};
    return magnitude < largest_magnitude;
}

// A task's form and half size, if it has a shape of its own or has yet to move.
static kwi_proxy_form unusual_form(const kw_world *world, const kwi_record *record, uint32_t slot,
                                   kw_vec2 *half) {
    if (!world->contacts->summaries[record->task.kind].may_be_regular ||
        (record->flags & KWI_TASK_DEFERRED)) {
        return KWI_PROXY_IRREGULAR;
    }
    return kwi_form_of_shape(&world->tasks->own_shapes[slot],
                             kwi_kind_of(world, record)->desc.shape_turns, half);
}

KWI_INLINE void add_to_summary(kwi_contacts *contacts, kwi_kind_summary *summary, uint32_t member,
                               uint32_t index_groups, uint32_t listened_groups) {
    if (summary->count++ == 0) {
        contacts->present_kinds[contacts->present_kind_count++] = contacts->proxies[member].kind;
    }
    contacts->proxies[member].earlier = summary->latest;
    summary->latest = member + 1;
    summary->index_groups |= index_groups;
    summary->listened_groups |= listened_groups;
}

KWI_INLINE void add_proxy(const kw_world *world, const kwi_record *record, uint32_t slot,
                          uint32_t member) {
    kwi_contacts *contacts = world->contacts;
    const kwi_kind *kind = kwi_kind_of(world, record);
    kwi_kind_summary *summary = &contacts->summaries[record->task.kind];
    kwi_proxy *proxy = &contacts->proxies[member];
    const uint32_t group = record->task.group;
    const bool paused = kwi_kind_is_paused(world, kind);
    const uint32_t hit_groups = paused ? 0 : kwi_task_listens(world, record, false);
    const uint32_t sensor_groups = paused ? 0 : kwi_task_listens(world, record, true);
    const bool sweeps = !paused && kind->desc.motion != KW_MOTION_FREE;
    kwi_proxy_form form = summary->form;
    proxy->half = summary->half;
    if (record->flags & (KWI_TASK_OWN_SHAPE | KWI_TASK_DEFERRED)) {
        form = unusual_form(world, record, slot, &proxy->half);
    }
    kwi_box box;
    if (form != KWI_PROXY_IRREGULAR &&
        bound_move(record->previous, record->settled, proxy->half, summary->sensor_radius, &box)) {
        contacts->proxy_bounds[member] =
            (kw_rect){box.left, box.top, box.right - box.left, box.bottom - box.top};
        summary->box = kwi_box_union(summary->box, box);
    } else {
        form = KWI_PROXY_IRREGULAR;
        contacts->irregular[contacts->irregular_count++] = member;
    }
    contacts->members[member] = slot;
    contacts->proxy_groups[member] = kwi_index_groups(group);
    proxy->pos = record->settled;
    proxy->previous = record->previous;
    proxy->group = group;
    proxy->hit_groups = hit_groups;
    proxy->sensor_groups = sensor_groups;
    proxy->kind = (uint16_t)record->task.kind;
    add_to_summary(contacts, summary, member, kwi_index_groups(group), hit_groups | sensor_groups);
    proxy->form = (uint8_t)form;
    proxy->sweeps = sweeps;
    proxy->paused = paused;
    proxy->has_body = false;
    proxy->is_plain = form == KWI_PROXY_CIRCLE && !sweeps && sensor_groups == 0;
}

void kwi_proxies_add(kw_world *world, const uint32_t *slots, uint32_t count) {
    const uint32_t first = world->contacts->member_count;
    world->contacts->member_count += count;
    for (uint32_t i = 0; i < count; i++) {
        add_proxy(world, kwi_record_at(world->tasks, slots[i]), slots[i], first + i);
    }
}
