// Moving tasks, and the fields that pull tasks and bullets.
#ifndef KOWAZA_WORLD_MOTION_MOTION_H
#define KOWAZA_WORLD_MOTION_MOTION_H

#include "world/contact/contacts.h"

// Moves every task, culls, and leaves those that may make contact in `world->contacts`.
void kwi_tasks_move(kw_world *world);

// Moves a bouncing or sliding task among the indexed bodies, and records its route.
void kwi_slide_task(kw_world *world, kwi_record *record);

void kwi_fields_pull(kw_world *world);
void kwi_fields_settle(kw_world *world);

#endif
