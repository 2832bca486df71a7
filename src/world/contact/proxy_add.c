// Making the proxies of tasks that have just moved.
#include "world/contact/contacts.h"

#include <math.h>

// Bounds a regular proxy's whole move. False if a number is too large for that, or not finite.
KWI_INLINE bool bound_move(kw_vec2 previous, kw_vec2 pos, kw_vec2 half, kw_rect *bounds) {
    const float largest_magnitude = 0x1p60F;
    const kw_vec2 middle = kw_vec_scale(kw_vec_add(previous, pos), 0.5F);
    const kw_vec2 move = kw_vec_sub(pos, previous);
    const kw_vec2 reach = {fabsf(move.x) * 0.5F + half.x, fabsf(move.y) * 0.5F + half.y};
    const kw_vec2 farthest = {fabsf(middle.x) + reach.x, fabsf(middle.y) + reach.y};
    const float magnitude = farthest.x + farthest.y;
    const float rounding = magnitude * (20 * FLT_EPSILON);
    const kw_vec2 margin = {reach.x + rounding, reach.y + rounding};
    *bounds = (kw_rect){middle.x - margin.x, middle.y - margin.y, 2 * margin.x, 2 * margin.y};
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

// Corrects the proxy of a task that is paused, has a shape of its own or has yet to move.
static void correct_proxy(const kw_world *world, const kwi_record *record, uint32_t slot,
                          kwi_proxy *proxy) {
    if (kwi_kind_is_paused(world, kwi_kind_of(world, record))) {
        proxy->paused = true;
        proxy->sweeps = false;
        proxy->hit_groups = 0;
        proxy->sensor_groups = 0;
    }
    if (record->flags & (KWI_TASK_OWN_SHAPE | KWI_TASK_DEFERRED)) {
        proxy->form = (uint8_t)unusual_form(world, record, slot, &proxy->half);
    }
    proxy->is_plain =
        proxy->form == KWI_PROXY_CIRCLE && !proxy->sweeps && proxy->sensor_groups == 0;
}

KWI_INLINE void fill_proxy(const kw_world *world, const kwi_record *record, uint32_t slot,
                           const kwi_kind_summary *summary, kwi_proxy *proxy) {
    *proxy = summary->blank;
    proxy->previous = record->previous;
    proxy->pos = record->settled;
    // The record's own id lies in a cache line that this pass does not otherwise read.
    proxy->id = kwi_id_from_bits(world->tasks->living_ids[slot] | slot);
    proxy->group = record->task.group;
    proxy->hit_groups = record->task.hits & summary->hit_mask;
    proxy->sensor_groups =
        summary->blank.sensor_groups | (record->task.hits & summary->sensor_mask);
    if ((record->flags & (KWI_TASK_OWN_SHAPE | KWI_TASK_DEFERRED)) ||
        (summary->clock_bit & world->core.paused_clocks)) {
        correct_proxy(world, record, slot, proxy);
    }
}

KWI_INLINE void add_to_summary(kwi_contacts *contacts, kwi_kind_summary *summary, uint32_t member,
                               kwi_proxy *proxy) {
    if (summary->count++ == 0) {
        contacts->present_kinds[contacts->present_kind_count++] = proxy->kind;
    }
    proxy->earlier = summary->latest;
    summary->latest = member + 1;
    summary->index_groups |= kwi_index_groups(proxy->group);
    summary->listened_groups |= kwi_proxy_listens(proxy);
}

KWI_INLINE void add_proxy(const kw_world *world, kwi_contacts *contacts, uint32_t slot,
                          uint32_t member) {
    const kwi_record *record = kwi_record_at(world->tasks, slot);
    kwi_kind_summary *summary = &contacts->summaries[record->task.kind];
    kwi_proxy *proxy = &contacts->proxies[member];
    fill_proxy(world, record, slot, summary, proxy);
    const kw_vec2 half = {kw_max(proxy->half.x, summary->sensor_radius),
                          kw_max(proxy->half.y, summary->sensor_radius)};
    kw_rect bounds;
    if (proxy->form != KWI_PROXY_IRREGULAR &&
        bound_move(record->previous, record->settled, half, &bounds)) {
        contacts->proxy_bounds[member] = bounds;
        summary->box = kwi_box_union(summary->box, kwi_box_of_rect(bounds));
    } else {
        proxy->form = KWI_PROXY_IRREGULAR;
        proxy->is_plain = false;
        contacts->irregular[contacts->irregular_count++] = member;
    }
    contacts->proxy_groups[member] = kwi_index_groups(proxy->group);
    add_to_summary(contacts, summary, member, proxy);
}

void kwi_proxies_add(kw_world *world, const uint32_t *slots, uint32_t count) {
    kwi_contacts *contacts = world->contacts;
    const uint32_t first = contacts->member_count;
    contacts->member_count += count;
    for (uint32_t i = 0; i < count; i++) {
        add_proxy(world, contacts, slots[i], first + i);
    }
}
