// Finishing a step's proxies, indexing them, and making bodies from them.
#include "world/contact/contacts.h"

// This follows kwi_task_listens.
static void define_blank(const kw_kind_desc *desc, int32_t kind, kwi_kind_summary *summary) {
    const bool senses = desc->hit && desc->sensor.type != KW_SHAPE_NONE;
    const bool sweeps = desc->motion != KW_MOTION_FREE;
    summary->hit_mask = desc->hit ? UINT32_MAX : 0;
    summary->sensor_mask = senses && desc->senses == 0 ? UINT32_MAX : 0;
    summary->blank =
        (kwi_proxy){.half = summary->half,
                    .sensor_groups = senses ? desc->senses : 0,
                    .kind = (uint16_t)kind,
                    .form = (uint8_t)summary->form,
                    .sweeps = sweeps,
                    .is_plain = summary->form == KWI_PROXY_CIRCLE && !sweeps && !senses};
}

static void define_summary(const kwi_kind *kind, kwi_kind_summary *summary) {
    const kw_kind_desc *desc = &kind->desc;
    kw_vec2 sensor = {0, 0};
    const bool has_round_sensor =
        kwi_form_of_shape(&desc->sensor, desc->shape_turns, &sensor) == KWI_PROXY_CIRCLE;
    summary->box = kwi_box_nowhere();
    summary->sensor_radius = sensor.x;
    summary->clock_bit = kind->clock_bit;
    summary->may_be_regular = (has_round_sensor || desc->sensor.type == KW_SHAPE_NONE) &&
                              desc->trail == 0 && !kind->shape_slice &&
                              !kwi_motion_resolves(desc->motion);
    summary->form = summary->may_be_regular
                        ? kwi_form_of_shape(&desc->shape, desc->shape_turns, &summary->half)
                        : KWI_PROXY_IRREGULAR;
}

void kwi_summaries_define(kw_world *world) {
    world->contacts->expected_groups = 0;
    for (int32_t i = 0; i < world->kind_count; i++) {
        const kw_kind_desc *desc = &world->kinds[i].desc;
        world->contacts->expected_groups |= desc->solids | desc->hits | desc->senses;
        define_summary(&world->kinds[i], &world->contacts->summaries[i]);
        define_blank(&world->kinds[i].desc, i, &world->contacts->summaries[i]);
    }
}

void kwi_proxies_begin(kwi_contacts *contacts) {
    for (uint32_t i = 0; i < contacts->present_kind_count; i++) {
        kwi_kind_summary *summary = &contacts->summaries[contacts->present_kinds[i]];
        summary->box = kwi_box_nowhere();
        summary->count = 0;
        summary->latest = 0;
        summary->index_groups = 0;
        summary->listened_groups = 0;
    }
    contacts->present_kind_count = 0;
    contacts->member_count = 0;
    contacts->irregular_count = 0;
    contacts->is_indexed = false;
}

uint32_t kwi_wanted_groups(const kw_world *world) {
    const kwi_contacts *contacts = world->contacts;
    uint32_t wanted = 0;
    for (uint32_t i = 0; i < contacts->present_kind_count; i++) {
        wanted |= contacts->summaries[contacts->present_kinds[i]].listened_groups;
    }
    for (int32_t i = 0; i < world->swarm_count; i++) {
        wanted |= world->kinds[world->swarms[i]->kind].desc.solids;
    }
    return wanted;
}

// Takes a member out of every contact of this step.
static void leave_out(kwi_contacts *contacts, uint32_t member) {
    kwi_proxy *proxy = &contacts->proxies[member];
    proxy->group = 0;
    proxy->hit_groups = 0;
    proxy->sensor_groups = 0;
    contacts->proxy_groups[member] = 0;
    contacts->proxy_bounds[member] = (kw_rect){0, 0, 1, 1};
}

static void finish_irregular(kw_world *world, uint32_t member, uint32_t wanted) {
    kwi_contacts *contacts = world->contacts;
    kwi_proxy *proxy = &contacts->proxies[member];
    kwi_body *body = &contacts->bodies[member];
    kw_rect *bounds = &contacts->proxy_bounds[member];
    const bool matters = (proxy->group & wanted) != 0 || kwi_proxy_listens(proxy) != 0;
    if (!matters || !kwi_body_make(world, kwi_member_record(world, member), true, body, bounds)) {
        leave_out(contacts, member);
        return;
    }
    proxy->pos = body->pos;
    proxy->previous = body->previous;
    proxy->has_body = true;
    kwi_kind_summary *summary = &contacts->summaries[proxy->kind];
    summary->box = kwi_box_union(summary->box, kwi_box_of_rect(*bounds));
}

void kwi_contacts_prepare(kw_world *world) {
    const kwi_contacts *contacts = world->contacts;
    const uint32_t wanted = contacts->irregular_count > 0 ? kwi_wanted_groups(world) : 0;
    for (uint32_t i = 0; i < contacts->irregular_count; i++) {
        finish_irregular(world, contacts->irregular[i], wanted);
    }
}

kw_broad *kwi_proxies_index(kwi_contacts *contacts) {
    if (!contacts->is_indexed) {
        const kw_bodies_desc bodies = {.count = contacts->member_count,
                                       .bounds = contacts->proxy_bounds,
                                       .groups = contacts->proxy_groups};
        kw_broad_build(contacts->index, &bodies, NULL); // cannot fail: they fit, and are finite
        contacts->is_indexed = true;
    }
    return contacts->index;
}

const kwi_body *kwi_body_at(const kw_world *world, uint32_t member) {
    kwi_proxy *proxy = &world->contacts->proxies[member];
    kwi_body *body = &world->contacts->bodies[member];
    if (proxy->has_body) {
        return body;
    }
    proxy->has_body = true;
    if (proxy->form == KWI_PROXY_CIRCLE) {
        body->shape.type = KW_SHAPE_CIRCLE;
        body->shape.as.circle.radius = proxy->half.x;
    } else {
        body->shape.type = KW_SHAPE_RECT;
        body->shape.as.rect.half = proxy->half;
    }
    body->shape.offset = kw_vec(0, 0);
    body->pos = proxy->pos;
    body->previous = proxy->previous;
    body->record = kwi_member_record(world, member);
    body->id = body->record->task.id;
    body->route = NULL;
    body->group = proxy->group;
    body->solids = 0;
    body->hit_groups = proxy->hit_groups;
    body->sensor_groups = proxy->sensor_groups;
    body->sweeps = proxy->sweeps;
    body->deferred = false;
    body->slides = false;
    body->paused = proxy->paused;
    return body;
}
