// The small game that these tests play. The directions move a ship, and A fires, sounds and
// signals.
#ifndef KOWAZA_TESTS_APP_SCENE_H
#define KOWAZA_TESTS_APP_SCENE_H

#include <kowaza/kowaza.h>

enum { SCENE_WIDTH = 160, SCENE_HEIGHT = 120, SCENE_SECOND_TUNE_AT = 120, SCENE_FIRED = 7 };

KW_STATE(scene_start, { int32_t shots; });
KW_STATE(scene_globals, {
    kw_vec2 ship;
    int32_t shots;
    int32_t clicks;
    int32_t pointer_x, pointer_y;
});

typedef struct scene {
    bool noisy;       // plays shot.wav, first.wav and second.wav
    bool cheats;      // keeps state outside the world
    const char *mask; // a sprite to take the ship's shape from
    int32_t rain_capacity;
    int32_t signals;
    int32_t cheat_count;
    int32_t draws;
} scene;

// Its demo fires on every tenth frame.
kw_app_desc scene_desc(scene *game);

#endif
