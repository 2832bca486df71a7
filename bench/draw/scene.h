// Turned bullets in volleys of 1 to 5, and the ways to draw them.
#ifndef KOWAZA_BENCH_DRAW_SCENE_H
#define KOWAZA_BENCH_DRAW_SCENE_H

#include "bench.h"

#include <kowaza/app.h>
#include <kowaza/draw.h>

typedef struct draw_scene {
    struct sprite *sprites;
    int32_t count;
    kw_app *app;
    kw_world *world;
    struct SDL_Window *window;
    struct SDL_Renderer *renderer;
    struct SDL_Texture *texture, *target;
    kw_color *peer_picture;
    void (*finish)(void); // glFinish
} draw_scene;

// Close it even after a failure.
bool draw_scene_open(draw_scene *scene, int32_t count, kw_error *error);
void draw_scene_close(draw_scene *scene);

// Each clears its side's picture.
void draw_scene_begin_ours(void *scene);
void draw_scene_begin_peer(void *scene);

// Each draws all the bullets, and returns when the driver has taken them.
void draw_scene_as_swarm(void *scene);
void draw_scene_as_sprites(void *scene);
void draw_scene_with_peer(void *scene);

// Reads both sides' pictures.
bool draw_scene_read(draw_scene *scene, kw_pixels *ours, kw_error *error);

#endif
