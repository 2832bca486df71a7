// Steps a world, with kowaza::core alone.
#include <kowaza/world.h>

#include <stdio.h>

enum { DOT, STEPS = 10 };

int main(void) {
    kw_world *world = kw_world_create(&(kw_world_desc){0}, NULL);
    if (!world) {
        return 1;
    }
    kw_define(world, DOT, &(kw_kind_desc){.name = "dot"});
    if (kw_world_start(world, 1, NULL, NULL)) {
        const kw_id dot = kw_spawn(world, DOT, &(kw_spawn_desc){.vel = {3, 0}});
        for (int step = 0; step < STEPS; step++) {
            kw_world_step(world, NULL);
        }
        printf("x = %g\n", kw_task_get(world, dot)->pos.x);
    }
    kw_world_destroy(world);
    return 0;
}
