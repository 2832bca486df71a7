// Playheads move before any update. So a clip that is started at any point in a step shows its
// first frame in that step, and for all of that frame's time.
#include "world/task/playhead.h"

#include "world/kind/clips.h"

static const kwi_kind *kind_with_clips(const kw_world *world, const kw_task *task) {
    const kwi_kind *kind = &world->kinds[task->kind];
    KWI_REQUIRE(kind->desc.clip_count > 0, "'%s' has no clips: set its `clip` or its `clips`",
                kind->desc.name);
    return kind;
}

static kwi_playhead *playhead_of(const kw_world *world, const kw_task *task) {
    return kwi_task_playhead(kind_with_clips(world, task), kwi_record_of(task));
}

static uint32_t index_of(const kw_world *world, const kw_task *task, const char *name) {
    const kw_kind_desc *desc = &kind_with_clips(world, task)->desc;
    const int32_t index = kwi_find_clip(desc->clips, desc->clip_count, name);
    if (index < 0) {
        char list[KWI_CLIP_LIST_SIZE];
        kwi_list_clips(desc->clips, desc->clip_count, list);
        KWI_REQUIRE(false, "'%s' has no clip '%s', only %s", desc->name, name, list);
    }
    return (uint32_t)index;
}

static kw_clip clip_of(const kw_world *world, const kw_task *task) {
    const kw_kind_desc *desc = &world->kinds[task->kind].desc;
    const uint32_t playing = playhead_of(world, task)->clip_and_once;
    kw_clip clip = desc->clips[playing / 2 % (uint32_t)desc->clip_count];
    if (playing % 2 == 1 && clip.passes == 0) {
        const bool goes_back = clip.direction >= KW_CLIP_PING_PONG && clip.count > 1;
        clip.passes = goes_back ? 2 : 1;
    }
    return clip;
}

static void play(kw_world *world, kw_task *task, const char *name, bool once) {
    kwi_playhead *playhead = playhead_of(world, task);
    const uint32_t index = index_of(world, task, name);
    if (playhead->clip_and_once / 2 != index) {
        playhead->steps = 0;
    }
    playhead->clip_and_once = 2 * index + once;
}

void kw_clip_play(kw_world *world, kw_task *task, const char *name) {
    play(world, task, name, false);
}

void kw_clip_play_once(kw_world *world, kw_task *task, const char *name) {
    play(world, task, name, true);
}

void kw_clip_restart(kw_world *world, kw_task *task) {
    playhead_of(world, task)->steps = 0;
}

bool kw_clip_is_playing(const kw_world *world, const kw_task *task, const char *name) {
    return playhead_of(world, task)->clip_and_once / 2 == index_of(world, task, name);
}

bool kw_clip_has_ended(const kw_world *world, const kw_task *task) {
    const kw_clip clip = clip_of(world, task);
    return playhead_of(world, task)->steps >= kw_clip_length(&clip);
}

bool kw_task_slice(const kw_world *world, const kw_task *task, const char *name, kw_rect *box) {
    const kwi_kind *kind = kind_with_clips(world, task);
    const kw_slice *slice = kwi_find_slice(&kind->sheet, name);
    KWI_REQUIRE(slice, "kw_task_slice: the sprite of '%s' has no slice '%s'", kind->desc.name,
                name);
    const int32_t frame = kw_task_frame(world, task);
    const kw_slice_key *key = kw_slice_at(slice, frame);
    if (!key) {
        return false;
    }
    *box = kwi_kind_slice_box(kind, key, frame);
    box->x = task->pos.x + (task->flip & KW_FLIP_X ? -box->x - box->w : box->x);
    box->y = task->pos.y + (task->flip & KW_FLIP_Y ? -box->y - box->h : box->y);
    return true;
}

int32_t kwi_playhead_frame(const kw_world *world, const kw_task *task) {
    const kw_clip clip = clip_of(world, task);
    return kw_clip_frame(&clip, playhead_of(world, task)->steps);
}

void kwi_playheads_advance(kw_world *world) {
    const kwi_task_pool *tasks = world->tasks;
    for (uint32_t i = 0; i < tasks->order_count; i++) {
        const uint32_t slot = tasks->order[i];
        const kwi_kind *kind = &world->kinds[tasks->kinds[slot]];
        if (kind->desc.clip_count > 0 && !kwi_kind_is_paused(world, kind)) {
            kwi_playhead *playhead = kwi_task_playhead(kind, kwi_record_at(tasks, slot));
            playhead->steps += playhead->steps < INT32_MAX;
        }
    }
}
