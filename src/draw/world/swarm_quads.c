// Bullets as quads that the processor places, for the software renderer.
#include "draw/world/swarm.h"

#include <math.h>

// How far a new bullet has appeared, from 0 to 1.
static float appeared(const kw_kind_desc *kind, float moment) {
    return moment < (float)kind->appear ? moment / (float)kind->appear : 1;
}

static float moment_of(const kw_volley *volley, float lag) {
    return kw_max((float)volley->age - lag, 0);
}

static float appearing_scale(const kw_kind_desc *kind, float moment) {
    return kind->appear > 0 ? kw_lerp(kind->appear_scale, 1, appeared(kind, moment)) : 1;
}

kw_sprite_desc kwi_volley_look(const kw_kind_desc *kind, const kw_volley *volley, float lag) {
    const float moment = moment_of(volley, lag);
    const int32_t animated = kind->clips ? kw_clip_frame(kind->clips, volley->age)
                                         : kw_animation_frame(&kind->animation, volley->age);
    const int64_t frame = (int64_t)animated + volley->frame;
    const float scale = volley->scale * appearing_scale(kind, moment);
    const float fade = 1 - appeared(kind, moment);
    return (kw_sprite_desc){.frame = (int32_t)frame,
                            .angle = volley->spin * moment,
                            .scale = {scale, scale},
                            .tint = volley->tint,
                            .fade = kwi_kind_fade(kind, volley->age, volley->lifetime, fade),
                            .effects = volley->effects};
}

static kw_vec2 heading_of(const kw_bullets_const *run, int32_t i) {
    const float bias = 0x1p-62F; // so that a bullet with no velocity at all points right
    const kw_vec2 vel = kw_vec(run->vx[i] + bias, run->vy[i]);
    return kw_vec_scale(vel, (run->reversed ? -1.0f : 1.0f) / sqrtf(kw_vec_dot(vel, vel)));
}

static kw_vec2 turn_by(kw_vec2 v, kw_vec2 heading) {
    return kw_vec(v.x * heading.x - v.y * heading.y, v.x * heading.y + v.y * heading.x);
}

// What the bullets of a run share.
typedef struct run_look {
    const kwi_cell *cell; // NULL for plain colour
    kw_color ink;
    kw_vec2 half; // of its size
    kw_vec2 spun; // a unit vector
    bool snaps;
} run_look;

static void place_quads(kw_draw *draw, const kw_bullets_const *run,
                        const kwi_bullet_picture *picture, const run_look *look, float lag) {
    const kwi_state *state = &draw->surface->state;
    kwi_transform t = state->transform;
    t.origin = kwi_transform_point(&t, picture->offset);
    const float zoom =
        kw_max(fabsf(t.across.x) + fabsf(t.down.x), fabsf(t.across.y) + fabsf(t.down.y));
    const float reach = (fabsf(look->half.x) + fabsf(look->half.y)) * zoom;
    const kw_recti clip = state->clip;
    for (int32_t i = 0; i < run->count && isfinite(reach); i++) {
        const kw_vec2 center = kwi_transform_point(&t, kwi_bullet_position(run, i, lag));
        if (!(center.x > clip.x - reach && center.x < clip.x + clip.w + reach &&
              center.y > clip.y - reach && center.y < clip.y + clip.h + reach)) {
            continue;
        }
        const kw_vec2 heading =
            picture->turns ? turn_by(heading_of(run, i), look->spun) : look->spun;
        const kw_vec2 across = kw_vec_scale(heading, look->half.x);
        const kw_vec2 down = kw_vec(heading.y * -look->half.y, heading.x * look->half.y);
        kwi_quad quad = kwi_quad_around(center, kwi_transform_vector(&t, across),
                                        kwi_transform_vector(&t, down));
        if (look->snaps) {
            kwi_quad_snap(&quad);
        }
        if (isfinite(heading.x + heading.y)) {
            kwi_draw_placed_quad(draw, &quad, look->cell, look->ink);
        }
    }
}

void kwi_draw_bullet_quads(kw_draw *draw, const kw_bullets_const *run,
                           const kwi_bullet_picture *picture, float lag) {
    const kw_kind_desc *kind = picture->kind;
    kw_sprite_desc sprite = kwi_volley_look(kind, run->volley, lag);
    if (picture->is_shape) {
        if (!kwi_kind_color(kind, sprite.tint, sprite.fade, &sprite.tint)) {
            return;
        }
        sprite.fade = 0;
        sprite.angle = 0;
        sprite.scale.x = appearing_scale(kind, moment_of(run->volley, lag));
        sprite.effects = (kw_effects){.flash = sprite.effects.flash};
    }
    const bool spins = !picture->is_shape && run->volley->spin != 0;
    run_look look = {.ink = kwi_draw_ink(draw, sprite.tint, sprite.fade),
                     .spun = spins ? kw_polar(1, sprite.angle) : kw_vec(1, 0),
                     .snaps = kwi_bullets_snap(draw, picture) && !spins};
    int32_t margin = 0;
    if (picture->sheet) {
        look.cell = kwi_variant_cell(draw, picture->sheet, sprite.frame, &sprite.effects, &margin);
    }
    look.half = kw_vec_scale(kw_vec(picture->size.x + 2 * margin, picture->size.y + 2 * margin),
                             sprite.scale.x / 2);
    if (look.cell || !picture->sheet) {
        place_quads(draw, run, picture, &look, lag);
    }
}
