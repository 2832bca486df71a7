// Contacts between tasks.
//
// Bodies take their turns in running order, and each is told of what it met. A body that sweeps
// also tells the free or slower ones that it met, in order of time, so that a fast shot which dies
// on the first of two enemies never reaches the second, whichever of them runs first.
#include "world/contact/contacts.h"
#include "world/core/sort.h"

void kwi_contacts_prepare(kw_world *world) {
    kwi_contacts *contacts = world->contacts;
    uint32_t wanted = 0;
    for (uint32_t i = 0; i < contacts->member_count; i++) {
        const kwi_record *record = kwi_record_at(world->tasks, contacts->members[i]);
        wanted |= kwi_task_listens(world, record, false) | kwi_task_listens(world, record, true);
    }
    for (int32_t i = 0; i < world->swarm_count; i++) {
        wanted |= world->kinds[world->swarms[i]->kind].desc.solids;
    }
    kwi_bodies_collect(world, wanted, true);
}

static bool found_before(const void *context, uint32_t a, uint32_t b) {
    const kwi_pending_contact *found = context;
    return found[a].hit.time != found[b].hit.time ? found[a].hit.time < found[b].hit.time : a < b;
}

void kwi_pending_sort(kwi_contacts *contacts) {
    bool sorted = true;
    for (uint32_t i = 0; i < contacts->found_count; i++) {
        contacts->found_order[i] = i;
        sorted = sorted && (i == 0 || found_before(contacts->found, i - 1, i));
    }
    if (!sorted) {
        kwi_sort(contacts->found_order, contacts->found_count, found_before, contacts->found);
    }
}

void kwi_contact_deliver(kw_world *world, kwi_record *record, kw_contact contact, kw_hit hit) {
    if (kwi_record_is_dead(record) ||
        (kwi_task_listens(world, record, contact.sensor) & contact.group) == 0) {
        return;
    }
    contact.point = hit.point;
    contact.normal = hit.normal;
    contact.depth = hit.depth;
    contact.time = hit.time;
    const bool grazes = contact.sensor && kwi_id_is_bullet(contact.other); // once, so always new
    contact.began =
        grazes || kwi_contact_cache_add(world, record->task.id, contact.other, contact.sensor);
    world->running = &kwi_kind_of(world, record)->desc;
    world->running->hit(world, &record->task, &contact);
}

static float pace(const kwi_body *body) {
    const kw_vec2 move = kwi_body_move(body);
    return kw_vec_dot(move, move);
}

// Whether both are told of their contact in `leader`'s turn.
static bool leads(const kwi_body *leader, const kwi_body *follower) {
    return leader->sweeps && (!follower->sweeps || pace(leader) > pace(follower));
}

static bool tells_itself(const kwi_body *body, const kwi_body *met) {
    return (body->hears & met->group) != 0 && !leads(met, body);
}

static bool tells_other(const kwi_body *body, const kwi_body *met) {
    return (met->hears & body->group) != 0 && leads(body, met);
}

static void gather(kw_world *world, uint32_t index, uint32_t groups) {
    kwi_contacts *contacts = world->contacts;
    const kwi_body *body = &contacts->bodies[index];
    const uint32_t count = kw_broad_query_rect(contacts->index, contacts->bounds[index], groups,
                                               contacts->candidates, contacts->body_count);
    contacts->found_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t other_index = contacts->candidates[i];
        const kwi_body *other = &contacts->bodies[other_index];
        if (other == body || kwi_record_is_dead(other->record)) {
            continue;
        }
        kw_hit hit;
        if ((body->senses & other->group) != 0 && kwi_body_senses(world, body, other, &hit)) {
            contacts->found[contacts->found_count++] =
                (kwi_pending_contact){hit, other_index, true};
        }
        if ((tells_itself(body, other) || tells_other(body, other)) &&
            kwi_bodies_meet(world, body, other, &hit)) {
            contacts->found[contacts->found_count++] =
                (kwi_pending_contact){hit, other_index, false};
        }
    }
}

static void tell(kw_world *world, kwi_record *listener, const kwi_record *about, kw_hit hit,
                 bool sensor) {
    const kw_task *other = &about->task;
    if (!kwi_record_is_dead(about)) {
        const kw_contact contact = {
            .other = other->id, .kind = other->kind, .group = other->group, .sensor = sensor};
        kwi_contact_deliver(world, listener, contact, hit);
    }
}

static void deliver_found(kw_world *world, const kwi_body *body) {
    kwi_contacts *contacts = world->contacts;
    kwi_pending_sort(contacts);
    for (uint32_t i = 0; i < contacts->found_count; i++) {
        const kwi_pending_contact *found = &contacts->found[contacts->found_order[i]];
        const kwi_body *other = &contacts->bodies[found->other];
        // What is struck hears first: a shot that ends itself would otherwise go unnoticed.
        if (!found->sensor && tells_other(body, other)) {
            tell(world, other->record, body->record, kwi_hit_reversed(found->hit), false);
        }
        if (found->sensor || tells_itself(body, other)) {
            tell(world, body->record, other->record, found->hit, found->sensor);
        }
    }
}

// Indexes the bodies, unless no task listens for any of them.
static bool index_bodies(kwi_contacts *contacts) {
    uint32_t present = 0;
    uint32_t wanted = 0;
    for (uint32_t i = 0; i < contacts->body_count; i++) {
        const kwi_body *body = &contacts->bodies[i];
        // A sweeping body must find a listener that is in no group.
        const uint32_t groups = body->group != 0 ? body->group : KW_ALL_GROUPS;
        contacts->groups[i] = body->paused ? 0 : groups;
        present |= body->group;
        wanted |= body->hears | body->senses;
    }
    if ((present & wanted) == 0) {
        return false;
    }
    kwi_bodies_index(contacts);
    return true;
}

void kwi_contacts_deliver_tasks(kw_world *world) {
    kwi_contacts *contacts = world->contacts;
    if (!index_bodies(contacts)) {
        return;
    }
    for (uint32_t i = 0; i < contacts->body_count; i++) {
        const kwi_body *body = &contacts->bodies[i];
        const uint32_t groups =
            body->sweeps && body->group != 0 ? KW_ALL_GROUPS : body->hears | body->senses;
        if (groups != 0 && !kwi_record_is_dead(body->record)) {
            gather(world, i, groups);
            deliver_found(world, body);
        }
    }
}
