// Tasks play clips in every direction, and hit with the mask of the frame that they show.
#include "scenes.h"

enum { DANCER, BLINKER, RAIN };
enum { TURN_FRAMES = 31, RESTART_FRAME = 9, PAUSE_FRAME = 50, DANCERS_CLOCK = 1 };

static const int32_t uneven_times[] = {40, 125, 17, 70};

static const kw_clip dances[] = {
    {.name = "walk", .count = 4, .hold = 3},
    {.name = "back", .first = 2, .count = 3, .hold = 2, .direction = KW_CLIP_REVERSE, .passes = 2},
    {.name = "sway", .first = 1, .count = 4, .direction = KW_CLIP_PING_PONG, .passes = 3},
    {.name = "bow",
     .count = 4,
     .direction = KW_CLIP_PING_PONG_REVERSE,
     .milliseconds = uneven_times},
};

// A dancer keeps the number of its first dance in `hp`.
static void dance(kw_world *world, kw_task *dancer) {
    const int32_t turn = dancer->age / TURN_FRAMES;
    const char *name = dances[(uint32_t)(dancer->hp + turn) % KW_COUNT(dances)].name;
    if (turn % 3 == 2) {
        kw_clip_play_once(world, dancer, name);
    } else {
        kw_clip_play(world, dancer, name);
    }
    if (dancer->age == RESTART_FRAME) {
        kw_clip_restart(world, dancer);
    }
    if (kw_frame(world) == PAUSE_FRAME) {
        kw_clock_pause(world, DANCERS_CLOCK, 4);
    }
    note_number(world, (float)dancer->frame);
    note_number(world, kw_clip_has_ended(world, dancer));
}

static void call_rain(kw_world *world, kw_task *blinker) {
    kw_emit(world, RAIN,
            &(kw_emit_desc){
                .pos = blinker->pos, .pos_jitter = {8, 8}, .count = 2, .speed = 1, .lifetime = 8});
}

static void define_clips(kw_world *world) {
    static const kw_clip blink = {.name = "blink", .count = 2, .hold = 5};
    kw_define(world, DANCER,
              &(kw_kind_desc){.clips = dances,
                              .clip_count = KW_COUNT(dances),
                              .clock = DANCERS_CLOCK,
                              .update = dance});
    kw_define(world, BLINKER,
              &(kw_kind_desc){.sprite = "two frames",
                              .frame_width = 12,
                              .frame_height = 12,
                              .mask_from_sprite = true,
                              .clips = &blink,
                              .clip_count = 1,
                              .hits = SHOTS,
                              .update = call_rain,
                              .hit = note_contact});
    kw_define(
        world, RAIN,
        &(kw_kind_desc){.swarm = true, .capacity = 64, .shape = kw_circle(1), .group = SHOTS});
}

static void start_clips(kw_world *world) {
    for (int32_t first = 0; first < (int32_t)KW_COUNT(dances); first++) {
        kw_spawn(world, DANCER, &(kw_spawn_desc){.hp = first});
    }
    kw_spawn(world, BLINKER, &(kw_spawn_desc){.pos = {160, 120}});
}

const sample_scene clips_scene = {"clips", 140, 52, define_clips, start_clips};
