// The processor's time to hand a frame of turned bullets to SDL's OpenGL renderer, beside one
// SDL_RenderCopyExF for each. Both sides stop when SDL has queued the frame; it is rendered
// afterwards, off the clock, and the two pictures are compared.
#include "bench.h"

#include <kowaza/app.h>
#include <kowaza/draw_world.h>
#include <kowaza/world.h>

#define SDL_MAIN_HANDLED
#include <SDL.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    FIELD = 1024,
    SPRITE_WIDTH = 8,
    SPRITE_HEIGHT = 4,
    FULL_COUNT = 100000,
    QUICK_COUNT = 2000,
    VOLLEY = 100,
    ROUNDS = 21,
    COLOR_TOLERANCE = 8,
};

typedef struct sprite {
    kw_vec2 pos;
    float radians, degrees; // so that neither side has to convert
} sprite;

typedef struct scene {
    kw_color art[SPRITE_HEIGHT][SPRITE_WIDTH];
    sprite *sprites;
    int32_t count;
    kw_app *app;
    kw_world *world;
    kw_pixels our_picture;
    SDL_Window *window;
    SDL_Renderer *renderer;
    SDL_Texture *texture, *target;
    kw_color *peer_picture;
} scene;

static void make_art(scene *s) {
    for (int y = 0; y < SPRITE_HEIGHT; y++) {
        for (int x = 0; x < SPRITE_WIDTH; x++) {
            s->art[y][x] = (kw_color){(uint8_t)(32 * x), (uint8_t)(64 * y), UINT8_MAX, 200};
        }
    }
}

static bool make_bullets(scene *s, kw_error *error) {
    s->world = kw_world_create(&(kw_world_desc){.width = FIELD, .height = FIELD}, error);
    if (!s->world) {
        return false;
    }
    const kw_kind_desc needle = {
        .swarm = true, .capacity = s->count, .sprite = "needle", .faces_heading = true};
    kw_define(s->world, 0, &needle);
    if (!kw_world_start(s->world, 1, NULL, error)) {
        return false;
    }
    const kw_vec2 middle = {FIELD / 2.0f, FIELD / 2.0f};
    const kw_emit_desc scatter = {
        .pos = middle, .pos_jitter = middle, .count = VOLLEY, .angle_jitter = KW_PI, .speed = 2};
    for (int32_t i = 0; i < s->count / VOLLEY; i++) {
        kw_emit(s->world, 0, &scatter);
    }
    sprite *next = s->sprites;
    kw_selection all = kw_everything();
    for (kw_bullets_const run; kw_next_bullets_const(s->world, &all, &run);) {
        for (int32_t i = 0; i < run.count; i++) {
            const float angle = kw_atan2(run.vy[i], run.vx[i]);
            *next++ = (sprite){{run.x[i], run.y[i]}, angle, angle / kw_radians(1)};
        }
    }
    return next == s->sprites + s->count ||
           kw_error_set(error, KW_ERROR_MISMATCH, "the world did not take every bullet");
}

static bool open_ours(scene *s, kw_error *error) {
    SDL_setenv("SDL_VIDEODRIVER", "offscreen", 1);
    SDL_setenv("SDL_AUDIODRIVER", "dummy", 1);
    SDL_SetHint(SDL_HINT_RENDER_DRIVER, "opengl");
    SDL_SetHint(SDL_HINT_RENDER_BATCHING, "1");
    char name[] = "kowaza-bench";
    char *argv[] = {name, NULL};
    int status = 0;
    s->app = kw_app_create(&(kw_app_desc){.width = FIELD, .height = FIELD, .scale = 1}, 1, argv,
                           &status);
    if (!s->app || SDL_strcmp(kw_draw_get_stats(kw_app_draw(s->app)).renderer, "opengl") != 0) {
        return kw_error_set(error, KW_ERROR_DEVICE, "no OpenGL on SDL's offscreen driver");
    }
    const kw_sheet_desc art = {
        .pixels = {(const kw_color *)s->art, SPRITE_WIDTH, SPRITE_HEIGHT, 0}};
    return kw_sheet_define(kw_app_draw(s->app), "needle", &art, error);
}

static bool open_peer(scene *s, kw_error *error) {
    s->window = SDL_CreateWindow("peer", 0, 0, FIELD, FIELD, 0);
    s->renderer = SDL_CreateRenderer(s->window, -1, SDL_RENDERER_ACCELERATED);
    s->texture = SDL_CreateTexture(s->renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC,
                                   SPRITE_WIDTH, SPRITE_HEIGHT);
    s->target = SDL_CreateTexture(s->renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_TARGET,
                                  FIELD, FIELD);
    return (SDL_UpdateTexture(s->texture, NULL, s->art, sizeof s->art[0]) == 0 &&
            SDL_SetTextureBlendMode(s->texture, SDL_BLENDMODE_BLEND) == 0 && s->target &&
            SDL_SetRenderTarget(s->renderer, s->target) == 0) ||
           kw_error_set(error, KW_ERROR_DEVICE, "SDL: %s", SDL_GetError());
}

// Each side renders its last frame, and starts the next, just before it is timed.

static void turn_our_page(void *context) {
    scene *s = context;
    kw_draw_read_pixels(kw_app_draw(s->app), &s->our_picture, NULL);
    kw_draw_begin(kw_app_draw(s->app), kw_rgb(0));
}

static void turn_peer_page(void *context) {
    scene *s = context;
    SDL_RenderReadPixels(s->renderer, NULL, SDL_PIXELFORMAT_RGBA32, s->peer_picture,
                         FIELD * sizeof(kw_color));
    SDL_SetRenderDrawColor(s->renderer, 0, 0, 0, UINT8_MAX);
    SDL_RenderClear(s->renderer);
}

static void draw_swarm(void *context) {
    scene *s = context;
    kw_draw_world(kw_app_draw(s->app), s->world, NULL);
    kw_draw_flush(kw_app_draw(s->app));
}

static void draw_one_by_one(void *context) {
    scene *s = context;
    kw_draw *draw = kw_app_draw(s->app);
    for (int32_t i = 0; i < s->count; i++) {
        const sprite *one = &s->sprites[i];
        kw_draw_sprite(draw, "needle", &(kw_sprite_desc){.pos = one->pos, .angle = one->radians});
    }
    kw_draw_flush(draw);
}

static void draw_peer(void *context) {
    scene *s = context;
    for (int32_t i = 0; i < s->count; i++) {
        const sprite *one = &s->sprites[i];
        const SDL_FRect place = {one->pos.x - SPRITE_WIDTH / 2.0f,
                                 one->pos.y - SPRITE_HEIGHT / 2.0f, SPRITE_WIDTH, SPRITE_HEIGHT};
        SDL_RenderCopyExF(s->renderer, s->texture, NULL, &place, one->degrees, NULL, SDL_FLIP_NONE);
    }
}

// Corners that differ in their last bit move a few pixels, so one in a hundred may differ.
static bool check_pictures(scene *s, kw_error *error) {
    turn_our_page(s);
    turn_peer_page(s);
    int32_t inked = 0;
    int32_t different = 0;
    for (int32_t i = 0; s->our_picture.data && i < FIELD * FIELD; i++) {
        const kw_color ours = s->our_picture.data[i];
        const kw_color theirs = s->peer_picture[i];
        inked += theirs.b > 0;
        different += abs(ours.r - theirs.r) + abs(ours.g - theirs.g) + abs(ours.b - theirs.b) >
                     COLOR_TOLERANCE;
    }
    return (inked > s->count && different < inked / 100) ||
           kw_error_set(error, KW_ERROR_MISMATCH, "%d of %d drawn pixels differ", different, inked);
}

static bool measure(scene *s, bool one_by_one, bool quick, bench_result *result, kw_error *error) {
    const bench_side sides[] = {{one_by_one ? draw_one_by_one : draw_swarm, turn_our_page, s},
                                {draw_peer, turn_peer_page, s}};
    double medians[KW_COUNT(sides)];
    bench_measure(sides, KW_COUNT(sides), quick ? 1 : ROUNDS, medians);
    if (!check_pictures(s, error)) {
        return false;
    }
    result->peer = "SDL_RenderCopyExF";
    result->ours_seconds = medians[0];
    result->peer_seconds = medians[1];
    const kw_draw_stats stats = kw_draw_get_stats(kw_app_draw(s->app));
    snprintf(result->note, sizeof result->note, "%d sprites, %d draw call", stats.sprites,
             stats.draw_calls);
    return true;
}

static bool run(const void *one_by_one, bool quick, bench_result *result, kw_error *error) {
    scene s = {.count = quick ? QUICK_COUNT : FULL_COUNT};
    s.sprites = KW_NEW(NULL, sprite, (size_t)s.count);
    s.peer_picture = KW_NEW(NULL, kw_color, (size_t)FIELD * FIELD);
    make_art(&s);
    const bool ok = s.sprites && s.peer_picture
                        ? make_bullets(&s, error) && open_ours(&s, error) && open_peer(&s, error) &&
                              measure(&s, *(const bool *)one_by_one, quick, result, error)
                        : kw_error_set(error, KW_ERROR_MEMORY, "out of memory");
    SDL_DestroyRenderer(s.renderer);
    SDL_DestroyWindow(s.window);
    kw_app_destroy(s.app);
    kw_world_destroy(s.world);
    kw_free(NULL, s.peer_picture);
    kw_free(NULL, s.sprites);
    return ok;
}

static const bool as_swarm = false;
static const bool as_calls = true;

const bench_case draw_cases[] = {
    {.name = "draw/100k", .target = 1.5, .run = run, .parameters = &as_swarm},
    {.name = "draw/100k-calls", .run = run, .parameters = &as_calls},
    {0},
};
