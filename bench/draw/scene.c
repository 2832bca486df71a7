#include "scene.h"

#include <kowaza/draw_world.h>
#include <kowaza/world.h>

#define SDL_MAIN_HANDLED
#include <SDL.h>
#include <string.h>

enum { FIELD = 1024, SPRITE_WIDTH = 8, SPRITE_HEIGHT = 4, LARGEST_VOLLEY = 5 };

typedef struct sprite {
    kw_vec2 pos;
    float radians, degrees; // so that neither side has to convert
} sprite;

static bool make_bullets(draw_scene *s, kw_error *error) {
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
    kw_emit_desc scatter = {.pos = middle, .pos_jitter = middle, .angle_jitter = KW_PI, .speed = 2};
    kw_random random = {1};
    for (int32_t left = s->count; left > 0; left -= scatter.count) {
        scatter.count = kw_random_int(&random, 1, SDL_min(left, LARGEST_VOLLEY));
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

static bool open_ours(draw_scene *s, const kw_color *art, kw_error *error) {
    SDL_setenv("SDL_VIDEODRIVER", "offscreen", 1);
    SDL_setenv("SDL_AUDIODRIVER", "dummy", 1);
    char name[] = "kowaza-bench";
    char *argv[] = {name, NULL};
    int status = 0;
    s->app = kw_app_create(&(kw_app_desc){.width = FIELD, .height = FIELD, .scale = 1}, 1, argv,
                           &status);
    if (!s->app || strcmp(kw_draw_get_stats(kw_app_draw(s->app)).renderer, "opengl") != 0) {
        return kw_error_set(error, KW_ERROR_DEVICE, "no OpenGL on SDL's offscreen driver");
    }
    void *address = SDL_GL_GetProcAddress("glFinish");
    memcpy(&s->finish, &address, sizeof address);
    const kw_sheet_desc sheet = {.pixels = {art, SPRITE_WIDTH, SPRITE_HEIGHT, 0}};
    return kw_sheet_define(kw_app_draw(s->app), "needle", &sheet, error);
}

static bool open_peer(draw_scene *s, const kw_color *art, kw_error *error) {
    SDL_SetHint(SDL_HINT_RENDER_DRIVER, "opengl");
    SDL_SetHint(SDL_HINT_RENDER_BATCHING, "1");
    s->window = SDL_CreateWindow("peer", 0, 0, FIELD, FIELD, 0);
    s->renderer = SDL_CreateRenderer(s->window, -1, SDL_RENDERER_ACCELERATED);
    s->texture = SDL_CreateTexture(s->renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC,
                                   SPRITE_WIDTH, SPRITE_HEIGHT);
    s->target = SDL_CreateTexture(s->renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_TARGET,
                                  FIELD, FIELD);
    return (SDL_UpdateTexture(s->texture, NULL, art, SPRITE_WIDTH * sizeof *art) == 0 &&
            SDL_SetTextureBlendMode(s->texture, SDL_BLENDMODE_BLEND) == 0 && s->target &&
            SDL_SetRenderTarget(s->renderer, s->target) == 0) ||
           kw_error_set(error, KW_ERROR_DEVICE, "SDL: %s", SDL_GetError());
}

bool draw_scene_open(draw_scene *scene, int32_t count, kw_error *error) {
    kw_color art[SPRITE_HEIGHT * SPRITE_WIDTH];
    for (int i = 0; i < SPRITE_HEIGHT * SPRITE_WIDTH; i++) {
        art[i] = (kw_color){(uint8_t)(i % SPRITE_WIDTH * 32), (uint8_t)(i / SPRITE_WIDTH * 64),
                            UINT8_MAX, 200};
    }
    *scene = (draw_scene){.count = count,
                          .sprites = KW_NEW(NULL, sprite, (size_t)count),
                          .peer_picture = KW_NEW(NULL, kw_color, (size_t)FIELD * FIELD)};
    if (!scene->sprites || !scene->peer_picture) {
        return kw_error_set(error, KW_ERROR_MEMORY, "out of memory");
    }
    return make_bullets(scene, error) && open_ours(scene, art, error) &&
           open_peer(scene, art, error);
}

void draw_scene_close(draw_scene *scene) {
    SDL_DestroyRenderer(scene->renderer);
    SDL_DestroyWindow(scene->window);
    kw_app_destroy(scene->app);
    kw_world_destroy(scene->world);
    kw_free(NULL, scene->peer_picture);
    kw_free(NULL, scene->sprites);
}

void draw_scene_begin_ours(void *scene) {
    const draw_scene *s = scene;
    kw_draw_begin(kw_app_draw(s->app), kw_rgb(0));
    s->finish();
}

void draw_scene_begin_peer(void *scene) {
    const draw_scene *s = scene;
    SDL_SetRenderDrawColor(s->renderer, 0, 0, 0, UINT8_MAX);
    SDL_RenderClear(s->renderer);
    SDL_RenderFlush(s->renderer);
    s->finish();
}

void draw_scene_as_swarm(void *scene) {
    const draw_scene *s = scene;
    kw_draw_world(kw_app_draw(s->app), s->world, NULL);
    kw_draw_flush(kw_app_draw(s->app));
    s->finish();
}

void draw_scene_as_sprites(void *scene) {
    const draw_scene *s = scene;
    kw_draw *draw = kw_app_draw(s->app);
    for (int32_t i = 0; i < s->count; i++) {
        const sprite *one = &s->sprites[i];
        kw_draw_sprite(draw, "needle", &(kw_sprite_desc){.pos = one->pos, .angle = one->radians});
    }
    kw_draw_flush(draw);
    s->finish();
}

void draw_scene_with_peer(void *scene) {
    const draw_scene *s = scene;
    for (int32_t i = 0; i < s->count; i++) {
        const sprite *one = &s->sprites[i];
        const SDL_FRect place = {one->pos.x - SPRITE_WIDTH / 2.0f,
                                 one->pos.y - SPRITE_HEIGHT / 2.0f, SPRITE_WIDTH, SPRITE_HEIGHT};
        SDL_RenderCopyExF(s->renderer, s->texture, NULL, &place, one->degrees, NULL, SDL_FLIP_NONE);
    }
    SDL_RenderFlush(s->renderer);
    s->finish();
}

bool draw_scene_read(draw_scene *scene, kw_pixels *ours, kw_error *error) {
    if (SDL_RenderReadPixels(scene->renderer, NULL, SDL_PIXELFORMAT_RGBA32, scene->peer_picture,
                             FIELD * sizeof(kw_color)) != 0) {
        return kw_error_set(error, KW_ERROR_DEVICE, "SDL: %s", SDL_GetError());
    }
    return kw_draw_read_pixels(kw_app_draw(scene->app), ours, error);
}
