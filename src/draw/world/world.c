// Drawing a whole world through its camera.
#include "draw/world/world.h"

typedef struct scene {
    kw_draw *draw;
    const kw_world *world;
    kwi_state base; // with the view's top left as its origin
    kw_vec2 camera, shake;
    float lag;
} scene;

// Sets the layer, the blend mode and the coordinates in which a kind's positions are given.
static void enter_kind(const scene *s, const kw_kind_desc *kind) {
    kwi_state *state = &s->draw->surface->state;
    *state = s->base;
    state->layer = kind->layer;
    state->blend = kind->blend;
    if (kind->screen) {
        return;
    }
    const kw_vec2 offset = kw_vec_sub(s->shake, kw_vec_scale(s->camera, 1 - kind->parallax));
    kw_draw_translate(s->draw, offset);
    // Things that stand still side by side must cross into the next pixel together.
    if (!s->draw->device.smooth) {
        const kw_vec2 origin = state->transform.origin;
        state->transform.origin = kw_vec(kwi_snap(origin.x), kwi_snap(origin.y));
    }
}

static void draw_tasks(const scene *s) {
    kw_selection all = kw_everything();
    for (const kw_task *task; (task = kw_next_task_const(s->world, &all));) {
        if (task->hidden) {
            continue;
        }
        const kw_kind_desc *kind = kw_kind_get(s->world, task->kind);
        enter_kind(s, kind);
        if (s->lag > 0) {
            const kw_vec2 back = kw_vec_sub(kw_task_previous_pos(task), task->pos);
            kw_draw_translate(s->draw, kw_vec_scale(back, s->lag));
        }
        if (kind->draw) {
            const int32_t depth = s->draw->surface->depth;
            kind->draw(s->world, task, s->draw);
            KW_ASSERT(s->draw->surface->depth == depth, "a draw callback must pop what it pushes");
        } else {
            kw_draw_task(s->draw, s->world, task);
        }
    }
}

static void draw_swarms(const scene *s) {
    const int32_t count = kw_kind_count(s->world);
    for (int32_t number = 0; number < count; number++) {
        const kw_kind_desc *kind = kw_kind_get(s->world, number);
        if (kind && kind->swarm) {
            enter_kind(s, kind);
            kwi_draw_swarm(s->draw, s->world, number, s->lag);
        }
    }
}

void kw_draw_world(kw_draw *draw, const kw_world *world, const kw_view_desc *view) {
    const kw_view_desc given = view ? *view : (kw_view_desc){0};
    kwi_draw_push(draw);
    if (!kwi_rect_is_zero(given.area)) {
        kw_draw_clip(draw, given.area);
        kw_draw_translate(draw, kw_vec(given.area.x, given.area.y));
    }
    kwi_view *seen = kwi_view_of(draw, world);
    kwi_view_follow(seen, world, kw_frame(world), kw_camera(world));
    const float lag = kw_clamp(given.lag, 0, 1);
    const scene s = {.draw = draw,
                     .world = world,
                     .base = draw->surface->state,
                     .camera = kw_vec_lerp(seen->camera, seen->camera_before, lag),
                     .shake = kwi_view_shake(seen),
                     .lag = lag};
    draw_tasks(&s);
    draw_swarms(&s);
    kw_draw_pop(draw);
}
