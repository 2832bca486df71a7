// The filters that come with the library: bloom, a shock wave and a CRT look.
#include "draw/material/material.h"

#define BRIGHT "Kowaza's bloom (bright parts)"
#define BLUR "Kowaza's bloom (blur)"
#define GLOW "Kowaza's bloom (glow)"
#define SHOCK_WAVE "Kowaza's shock wave"
#define CRT "Kowaza's CRT"

enum { MAX_BLOOM_RADIUS = 64 };

// clang-format off

// Each of its pixels stands for 4 by 4, which four filtered samples cover.
static const char bright_source[] =
"uniform float threshold;\n"
"vec3 bright(vec2 uv) {\n"
"    vec3 color = kw_sample(uv).rgb;\n"
"    float peak = max(color.r, max(color.g, color.b));\n"
"    return color * clamp((peak - threshold) / max(1.0 - threshold, 0.001), 0.0, 1.0);\n"
"}\n"
"vec4 material(vec2 uv) {\n"
"    vec2 a = 0.25 / kw_target_size, b = vec2(a.x, -a.y);\n"
"    vec3 sum = bright(uv - a) + bright(uv + a) + bright(uv - b) + bright(uv + b);\n"
"    return vec4(sum / 4.0, 1.0);\n"
"}\n";

// A bell curve along one axis, which has fallen to 2% at `reach`.
static const char blur_source[] =
"uniform vec2 reach;\n"
"vec4 material(vec2 uv) {\n"
"    vec4 sum = vec4(0.0);\n"
"    for (int i = -8; i <= 8; i++) {\n"
"        float along = float(i) / 8.0;\n"
"        sum += vec4(kw_sample(uv + reach * along).rgb, 1.0) * exp(-4.0 * along * along);\n"
"    }\n"
"    return sum / sum.a;\n"
"}\n";

static const char glow_source[] =
"uniform float strength;\n"
"vec4 material(vec2 uv) {\n"
"    return kw_sample(uv) * strength;\n"
"}\n";

static const char shock_wave_source[] =
"uniform vec2 center;\n"
"uniform vec3 ring; // radius, half its width, strength\n"
"vec4 material(vec2 uv) {\n"
"    vec2 away = uv * kw_size() - center;\n"
"    float across = clamp((length(away) - ring.x) / ring.y, -1.0, 1.0);\n"
"    float shift = ring.z * sin(across * 3.14159265);\n"
"    return kw_sample(uv - away / max(length(away), ring.y) * shift / kw_size());\n"
"}\n";

static const char crt_source[] =
"uniform float curvature, scanlines, vignette, fringe;\n"
"vec4 material(vec2 uv) {\n"
"    vec2 centered = 2.0 * uv - 1.0;\n"
"    centered *= 1.0 + 2.0 * curvature * centered.yx * centered.yx;\n"
"    vec2 bent = 0.5 * centered + 0.5, miss = vec2(fringe / kw_size().x, 0.0);\n"
"    vec4 color = kw_sample(bent);\n"
"    color.r = kw_sample(bent + miss).r;\n"
"    color.b = kw_sample(bent - miss).b;\n"
"    // The rows are not bent, since they would beat against the pixels.\n"
"    color.rgb *= 1.0 - scanlines * mod(floor(uv.y * kw_size().y), 2.0);\n"
"    color.rgb *= 1.0 - vignette * dot(centered, centered) / 2.0;\n"
"    vec2 inside = clamp(min(bent, 1.0 - bent) * kw_size() + 0.5, 0.0, 1.0);\n"
"    return color * inside.x * inside.y;\n"
"}\n";

// clang-format on

static float or_default(float value, float usual) {
    return value == 0 ? usual : kw_max(value, 0);
}

static bool is_ready(const kwi_material *material) {
    return material && material->binding.shader;
}

void kw_draw_bloom(kw_draw *draw, const kw_bloom_desc *desc) {
    const kw_bloom_desc given = desc ? *desc : (kw_bloom_desc){0};
    const kw_recti area = draw->surface->state.clip;
    kwi_material *bright = kwi_material_get_builtin(draw, BRIGHT, bright_source);
    kwi_material *blur = kwi_material_get_builtin(draw, BLUR, blur_source);
    kwi_material *glow = kwi_material_get_builtin(draw, GLOW, glow_source);
    if (!is_ready(bright) || !is_ready(blur) || !is_ready(glow) || area.w == 0) {
        return;
    }
    kwi_texture *target = draw->surface->queue.target;
    kwi_texture *one = kwi_filter_scratch(draw, KWI_SCRATCH_SMALL);
    kwi_texture *other = kwi_filter_scratch(draw, KWI_SCRATCH_OTHER_SMALL);
    if (!one || !other) {
        return;
    }
    const kw_recti all = {0, 0, one->width, one->height};
    const float radius = kw_min(or_default(given.radius, 16), MAX_BLOOM_RADIUS);
    kw_material_set(draw, BRIGHT, "threshold", or_default(given.threshold, 0.7f));
    kwi_filter_queue(draw, &(kwi_filter_step){bright, target, area, one, all, false});
    kw_material_set_vec(draw, BLUR, "reach", kw_vec(radius / area.w, 0));
    kwi_filter_queue(draw, &(kwi_filter_step){blur, one, all, other, all, false});
    kw_material_set_vec(draw, BLUR, "reach", kw_vec(0, radius / area.h));
    kwi_filter_queue(draw, &(kwi_filter_step){blur, other, all, one, all, false});
    kw_material_set(draw, GLOW, "strength", or_default(given.strength, 1));
    kwi_filter_queue(draw, &(kwi_filter_step){glow, one, all, target, area, true});
}

void kw_draw_shock_wave(kw_draw *draw, const kw_shock_wave_desc *desc) {
    const kw_shock_wave_desc given = desc ? *desc : (kw_shock_wave_desc){0};
    kwi_material *wave = kwi_material_get_builtin(draw, SHOCK_WAVE, shock_wave_source);
    if (!wave || given.fade >= 1 || given.width < 0) {
        return;
    }
    const kwi_state *state = &draw->surface->state;
    const kw_vec2 center = kwi_transform_point(&state->transform, given.center);
    const float zoom = kwi_draw_zoom(draw);
    const float strength = (given.strength == 0 ? 8 : given.strength) * (1 - kw_max(given.fade, 0));
    const float ring[] = {given.radius * zoom, or_default(given.width, 48) * zoom / 2,
                          strength * zoom};
    kw_material_set_vec(draw, SHOCK_WAVE, "center",
                        kw_vec_sub(center, kw_vec(state->clip.x, state->clip.y)));
    kw_material_set_floats(draw, SHOCK_WAVE, "ring", ring, KW_COUNT(ring));
    kwi_filter_run(draw, wave);
}

void kw_draw_crt(kw_draw *draw, const kw_crt_desc *desc) {
    const kw_crt_desc given = desc ? *desc : (kw_crt_desc){0};
    kwi_material *crt = kwi_material_get_builtin(draw, CRT, crt_source);
    if (!crt) {
        return;
    }
    kw_material_set(draw, CRT, "curvature", or_default(given.curvature, 0.04f));
    kw_material_set(draw, CRT, "scanlines", or_default(given.scanlines, 0.25f));
    kw_material_set(draw, CRT, "vignette", or_default(given.vignette, 0.35f));
    kw_material_set(draw, CRT, "fringe", or_default(given.fringe, 0.5f));
    kwi_filter_run(draw, crt);
}
