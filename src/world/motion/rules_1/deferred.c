// Frozen: this is how rules 1 play. Old replays depend on every bit of it, faults included.
//
// Moves the tasks that had to wait for their solids: those that bounce or slide, and whatever is
// attached to them.
#include "world/motion/rules_1/slide.h"

static void move_after_solids(kw_world *world, kwi_record *record) {
    if (kwi_record_is_dead(record)) {
        return;
    }
    if (record->flags & KWI_TASK_ATTACHED) {
        record->task.pos = kwi_attached_pos(world->tasks, &record->task);
    } else {
        kwi_rules_1_slide_task(world, record);
    }
    kwi_task_finish_move(world, kwi_kind_of(world, record), record);
}

// The first body from `index` on that slides, or the count of bodies.
static uint32_t find_slider(const kwi_contacts *contacts, uint32_t index) {
    while (index < contacts->body_count && !contacts->bodies[index].slides) {
        index++;
    }
    return index;
}

// A solid that slides takes up its new place at once, or two would both step into the gap between
// them. One that bounces does not, so that the other bounces off it too.
void kwi_rules_1_move_deferred(kw_world *world, uint32_t count) {
    const kwi_task_pool *tasks = world->tasks;
    kwi_contacts *contacts = world->contacts;
    kwi_bodies_collect(world, world->solid_groups, false);
    kwi_bodies_index(contacts);
    uint32_t slider = find_slider(contacts, 0); // the bodies are in running order too
    for (uint32_t i = 0; i < count; i++) {
        kwi_record *record = kwi_record_at(tasks, tasks->deferred[i]);
        move_after_solids(world, record);
        if (slider < contacts->body_count && contacts->bodies[slider].record == record) {
            kwi_body_follow_task(world, &contacts->bodies[slider]);
            slider = find_slider(contacts, slider + 1);
        }
    }
}
