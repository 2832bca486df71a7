// The memory in which contacts are found. Much of it is reserved for the worst case, and an
// ordinary step never touches it.
#include "world/contact/contacts.h"

enum { LEAST_PAIR_CAPACITY = 1024, PAIRS_PER_TASK = 10 };

static bool any_kind_resolves(const kw_world *world) {
    for (int32_t i = 0; i < world->kind_count; i++) {
        if (kwi_motion_resolves(world->kinds[i].desc.motion)) {
            return true;
        }
    }
    return false;
}

static bool any_kind_listens(const kw_world *world, bool by_sensor) {
    for (int32_t i = 0; i < world->kind_count; i++) {
        const kw_kind_desc *desc = &world->kinds[i].desc;
        if (desc->hit && (!by_sensor || desc->sensor.type != KW_SHAPE_NONE)) {
            return true;
        }
    }
    return false;
}

static bool create_proxies(kw_world *world, uint32_t capacity) {
    const kw_allocator *allocator = world->desc.allocator;
    kwi_contacts *contacts = world->contacts;
    contacts->proxies = KW_RESIZE(allocator, NULL, kwi_proxy, capacity);
    contacts->proxy_bounds = KW_RESIZE(allocator, NULL, kw_rect, capacity);
    contacts->proxy_groups = KW_RESIZE(allocator, NULL, uint32_t, capacity);
    contacts->irregular = KW_RESIZE(allocator, NULL, uint32_t, capacity);
    contacts->turns = KW_NEW(allocator, uint64_t, kwi_bitset_words(capacity));
    contacts->summaries = KW_NEW(allocator, kwi_kind_summary, (size_t)world->kind_count);
    contacts->present_kinds = KW_NEW(allocator, uint16_t, (size_t)world->kind_count);
    if (contacts->summaries) {
        kwi_summaries_define(world);
    }
    return contacts->proxies && contacts->proxy_bounds && contacts->proxy_groups &&
           contacts->irregular && contacts->turns && contacts->summaries && contacts->present_kinds;
}

static bool create_bodies(kw_world *world, uint32_t capacity) {
    const kw_allocator *allocator = world->desc.allocator;
    kwi_contacts *contacts = world->contacts;
    const uint32_t if_sliding = any_kind_resolves(world) ? capacity : 0;
    contacts->bodies = KW_RESIZE(allocator, NULL, kwi_body, capacity);
    contacts->bounds = KW_RESIZE(allocator, NULL, kw_rect, if_sliding);
    contacts->groups = KW_RESIZE(allocator, NULL, uint32_t, if_sliding);
    contacts->routes = KW_RESIZE(allocator, NULL, kwi_route, if_sliding);
    return contacts->bodies && contacts->bounds && contacts->groups && contacts->routes;
}

static bool create_search(kw_world *world, uint32_t capacity) {
    const kw_allocator *allocator = world->desc.allocator;
    kwi_contacts *contacts = world->contacts;
    const uint32_t if_listening = any_kind_listens(world, false) ? capacity : 0;
    // With a sensor, each other body can be found twice.
    const size_t most_found = (any_kind_listens(world, true) ? 2 : 1) * (size_t)capacity;
    contacts->pair_capacity = LEAST_PAIR_CAPACITY + capacity + (PAIRS_PER_TASK - 1) * if_listening;
    contacts->candidates = KW_RESIZE(allocator, NULL, uint32_t, capacity);
    contacts->found = KW_RESIZE(allocator, NULL, kwi_pending_contact, most_found);
    contacts->found_order = KW_RESIZE(allocator, NULL, uint32_t, most_found);
    contacts->pairs = KW_RESIZE(allocator, NULL, kw_pair, contacts->pair_capacity);
    contacts->spare_pairs =
        KW_RESIZE(allocator, NULL, kw_pair, if_listening > 0 ? contacts->pair_capacity : 0);
    contacts->neighbour_ends = KW_RESIZE(allocator, NULL, uint32_t, if_listening);
    contacts->index = kw_broad_create(&(kw_broad_desc){capacity, allocator}, NULL);
    return contacts->candidates && contacts->found && contacts->found_order && contacts->pairs &&
           contacts->spare_pairs && contacts->neighbour_ends && contacts->index;
}

// A world in which no task has a shape to hit with still needs the room: a task can be given a
// shape and a group at any time.
bool kwi_contacts_create(kw_world *world) {
    const uint32_t capacity = (uint32_t)world->desc.task_capacity;
    return create_proxies(world, capacity) && create_bodies(world, capacity) &&
           create_search(world, capacity);
}

void kwi_contacts_destroy(kw_world *world) {
    kwi_contacts *contacts = world->contacts;
    void *const blocks[] = {
        contacts->proxies,       contacts->proxy_bounds,  contacts->proxy_groups,
        contacts->irregular,     contacts->turns,         contacts->summaries,
        contacts->present_kinds, contacts->bodies,        contacts->bounds,
        contacts->groups,        contacts->routes,        contacts->candidates,
        contacts->found,         contacts->found_order,   contacts->pairs,
        contacts->spare_pairs,   contacts->neighbour_ends};
    for (size_t i = 0; i < KW_COUNT(blocks); i++) {
        kw_free(world->desc.allocator, blocks[i]);
    }
    kw_broad_destroy(contacts->index);
    *contacts = (kwi_contacts){0};
}
