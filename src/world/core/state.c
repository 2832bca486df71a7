// What a game reads of its world, and the guard around its callbacks.
#include "world/core/state.h"

#include <stdarg.h>
#include <stdio.h>

void kwi_misuse(const char *file, int line, const char *format, ...) {
    char message[KW_ERROR_MESSAGE_SIZE];
    va_list values;
    va_start(values, format);
    vsnprintf(message, sizeof message, format, values);
    va_end(values);
    kw_assert_failed(file, line, message);
}

kwi_float_mode kwi_callbacks_begin(kw_world *world) {
    KW_ASSERT(world->started, "the world has not started: call kw_world_start first");
    KW_ASSERT(!world->busy, "a world cannot be stepped, saved or restored from its own callbacks");
    world->busy = true;
    return kwi_float_mode_enter();
}

void kwi_callbacks_end(kw_world *world, kwi_float_mode mode) {
    world->busy = false;
    world->running = NULL;
    kwi_float_mode_leave(mode);
}

const kw_world_desc *kw_world_get_desc(const kw_world *world) {
    return &world->desc;
}

int32_t kw_world_rules(const kw_world *world) {
    return world->rules;
}

kw_world_stats kw_world_get_stats(const kw_world *world) {
    return world->stats;
}

void *kw_world_user(const kw_world *world) {
    return world->desc.user;
}

uint32_t kw_frame(const kw_world *world) {
    return world->core.frame;
}

uint64_t kw_seed(const kw_world *world) {
    return world->core.seed;
}

const void *kw_start_data(const kw_world *world) {
    KW_ASSERT(world->desc.start_size > 0, "there is no start data: set `start_size`");
    return world->start_data;
}

const void *kw_globals_const(const kw_world *world) {
    KW_ASSERT(world->desc.globals_size > 0, "there are no globals: set `globals_size`");
    return world->globals;
}

void *kw_globals(kw_world *world) {
    return (void *)kw_globals_const(world);
}

kw_random *kw_rng(kw_world *world) {
    const bool is_decoration = world->running && world->running->looks;
    return is_decoration ? &world->looks_random : &world->core.random;
}

kw_random *kw_looks_rng(kw_world *world) {
    return &world->looks_random;
}

kw_rect kw_camera(const kw_world *world) {
    const kw_vec2 corner = world->core.camera;
    const float zoom = kwi_camera_zoom(world);
    return (kw_rect){corner.x, corner.y, (float)world->desc.width / zoom,
                     (float)world->desc.height / zoom};
}

void kw_set_camera(kw_world *world, kw_vec2 top_left) {
    world->core.camera = top_left;
}
