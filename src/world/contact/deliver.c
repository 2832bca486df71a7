// Putting the contacts that were found in order, and calling `hit`.
#include "world/contact/contacts.h"
#include "world/core/sort.h"
#include "world/task/roster.h"

static bool comes_before(const void *context, uint32_t a, uint32_t b) {
    const kwi_pending_contact *found = context;
    return found[a].hit.time != found[b].hit.time ? found[a].hit.time < found[b].hit.time : a < b;
}

void kwi_pending_sort(kwi_contacts *contacts) {
    enum { SHORT_LIST = 16 };
    uint32_t *order = contacts->found_order;
    const bool is_short = contacts->found_count <= SHORT_LIST;
    bool sorted = true;
    for (uint32_t i = 0; i < contacts->found_count; i++) {
        uint32_t place = i;
        while (is_short && place > 0 && comes_before(contacts->found, i, order[place - 1])) {
            order[place] = order[place - 1];
            place--;
        }
        order[place] = i;
        sorted = sorted && (is_short || i == 0 || comes_before(contacts->found, i - 1, i));
    }
    if (!sorted) {
        kwi_sort(order, contacts->found_count, comes_before, contacts->found);
    }
}

void kwi_contact_deliver(kw_world *world, uint32_t member, kw_contact *contact, const kw_hit *hit) {
    kwi_record *record = kwi_member_record(world, member);
    if (kwi_record_is_dead(record) ||
        (kwi_task_listens(world, record, contact->sensor) & contact->group) == 0) {
        return;
    }
    contact->point = hit->point;
    contact->normal = hit->normal;
    contact->depth = hit->depth;
    contact->time = hit->time;
    // A sensor is told of each bullet only once, so such a contact is always new.
    const bool grazes = contact->sensor && kwi_id_is_bullet(contact->other);
    const kw_id id = kwi_id_from_bits(kwi_member_id(world, member));
    contact->began = grazes || !kwi_contact_cache_had(world, id, contact->other, contact->sensor);
    if (!grazes) {
        kwi_contact_cache_add(world, id, contact->other, contact->sensor);
    }
    kwi_task_call_begin(world, kwi_kind_of(world, record), record, kwi_task_slot(id));
    world->running->hit(world, &record->task, contact);
    kwi_task_call_end(world, record, kwi_task_slot(id));
}
