// The calls that take a task and a bullet alike.
#include "world/swarm/transfer.h"
#include "world/task/pool.h"

void kw_kill(kw_world *world, kw_id id) {
    if (kwi_id_is_bullet(id)) {
        kwi_bullet bullet;
        if (kwi_bullet_find(world, id, &bullet)) {
            kwi_bullets_cancel(world, bullet.swarm, bullet.row, bullet.row + 1, NULL);
        }
        return;
    }
    if (kwi_tasks_find(world->tasks, id)) {
        kwi_tasks_kill_slot(world, kwi_task_slot(id), KW_DEATH_KILLED);
    }
}

bool kw_locate(const kw_world *world, kw_id id, kw_vec2 *pos) {
    const kw_task *task = kw_task_get_const(world, id);
    kwi_bullet bullet = {0};
    if (!task && !kwi_bullet_find(world, id, &bullet)) {
        return false;
    }
    if (pos) {
        *pos = task ? task->pos : kwi_swarm_pos(bullet.swarm, bullet.row);
    }
    return true;
}

kw_kind_stats kw_kind_get_stats(const kw_world *world, int32_t kind) {
    const kwi_kind *found = kwi_kind_at(world, kind);
    kw_kind_stats stats = found->stats;
    if (found->desc.swarm) {
        stats.alive = found->swarm ? (int32_t)found->swarm->alive_count : 0;
        stats.capacity = found->desc.capacity;
    } else {
        stats.capacity = found->desc.looks ? world->desc.looks_capacity : world->desc.task_capacity;
    }
    return stats;
}
