// Making a task's proxy. It is inline so that it joins the loop that moves tasks.
#ifndef KOWAZA_WORLD_CONTACT_PROXY_ADD_H
#define KOWAZA_WORLD_CONTACT_PROXY_ADD_H

#include "world/contact/contacts.h"

#include <math.h>

// Bounds a regular proxy's whole move. False if a number is too large for that, or not finite.
KWI_INLINE bool kwi_proxy_bound(const kwi_proxy *proxy, float sensor_radius, kwi_box *box) {
    const float largest_magnitude = 0x1p60F;
    const kw_vec2 pos = proxy->pos;
    const kw_vec2 previous = proxy->previous;
    const kw_vec2 half =
        kw_vec(kw_max(proxy->half.x, sensor_radius), kw_max(proxy->half.y, sensor_radius));
    const float magnitude =
        (fabsf(pos.x) + fabsf(previous.x) + half.x) + (fabsf(pos.y) + fabsf(previous.y) + half.y);
    const float rounding = magnitude * (8 * FLT_EPSILON);
    const kw_vec2 margin = kw_vec(half.x + rounding, half.y + rounding);
    *box = (kwi_box){kw_min(pos.x, previous.x) - margin.x, kw_min(pos.y, previous.y) - margin.y,
                     kw_max(pos.x, previous.x) + margin.x, kw_max(pos.y, previous.y) + margin.y};
    return magnitude < largest_magnitude;
}

KWI_INLINE kwi_proxy kwi_proxy_of(const kw_world *world, const kwi_kind_summary *summary,
                                  const kwi_record *record, uint32_t slot) {
    const kwi_kind *kind = kwi_kind_of(world, record);
    kwi_proxy proxy = {.pos = record->settled,
                       .previous = record->previous,
                       .half = summary->half,
                       .group = record->task.group,
                       .earlier = summary->latest,
                       .kind = (uint16_t)record->task.kind,
                       .form = (uint8_t)summary->form,
                       .paused = kwi_kind_is_paused(world, kind)};
    if (!proxy.paused) {
        proxy.hit_groups = kwi_task_listens(world, record, false);
        proxy.sensor_groups = kwi_task_listens(world, record, true);
        proxy.sweeps = kind->desc.motion != KW_MOTION_FREE;
    }
    if (record->flags & (KWI_TASK_OWN_SHAPE | KWI_TASK_DEFERRED)) {
        proxy.form = KWI_PROXY_IRREGULAR;
        if (summary->may_be_regular && !(record->flags & KWI_TASK_DEFERRED)) {
            kw_vec2 half = {0, 0};
            proxy.form = (uint8_t)kwi_form_of_shape(&world->tasks->own_shapes[slot],
                                                    kind->desc.shape_turns, &half);
            proxy.half = half;
        }
    }
    return proxy;
}

// Makes a task the next member. It has moved, unless it is deferred.
KWI_INLINE void kwi_proxy_add(kw_world *world, const kwi_record *record, uint32_t slot) {
    kwi_contacts *contacts = world->contacts;
    kwi_kind_summary *summary = &contacts->summaries[record->task.kind];
    const uint32_t member = contacts->member_count++;
    kwi_proxy proxy = kwi_proxy_of(world, summary, record, slot);
    kwi_box box;
    if (proxy.form != KWI_PROXY_IRREGULAR &&
        kwi_proxy_bound(&proxy, summary->sensor_radius, &box)) {
        contacts->proxy_bounds[member] =
            (kw_rect){box.left, box.top, box.right - box.left, box.bottom - box.top};
        summary->box = kwi_box_union(summary->box, box);
    } else {
        proxy.form = KWI_PROXY_IRREGULAR;
        contacts->irregular[contacts->irregular_count++] = member;
    }
    if (summary->count++ == 0) {
        contacts->present_kinds[contacts->present_kind_count++] = proxy.kind;
    }
    summary->latest = member + 1;
    summary->index_groups |= kwi_index_groups(proxy.group);
    summary->listened_groups |= kwi_proxy_listens(&proxy);
    contacts->members[member] = slot;
    contacts->proxy_groups[member] = kwi_index_groups(proxy.group);
    contacts->proxies[member] = proxy;
}

#endif
