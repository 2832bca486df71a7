// Acting on what leaves the world: sounds, shakes, the game's signals, and the music.
#include "app/app.h"

#include <kowaza/audio.h>
#include <kowaza/draw_world.h>

#include <stdio.h>
#include <string.h>

#define MUSIC_FADE 0.25f // seconds

static void play_sound(kw_app *app, const kw_cue *cue) {
    const kw_voice_desc desc = {
        .attenuation = cue->sound.attenuation, .pan = cue->sound.pan, .pitch = cue->sound.pitch};
    kw_audio_play(app->audio, cue->name, &desc);
}

// A shake starts with the next picture, and a headless run's may be an hour of play away.
static void shake(kw_app *app, const kw_cue *cue) {
    if (app->window) {
        kw_draw_shake(app->draw, cue->strength, cue->duration);
    }
}

// Nobody is playing during a replay or the demo, and a pad would rattle on the table.
static void rumble(kw_app *app, const kw_cue *cue) {
    if (!app->play.replay && !app->play.demo && !app->play.taken_over && !app->play.skipping) {
        kw_controls_rumble(&app->controls, cue->code, cue->strength, cue->strength, cue->duration);
    }
}

void kwi_cues_play(kw_app *app, const kw_cue *cue) {
    if (cue->type == KW_CUE_SOUND) {
        play_sound(app, cue);
    } else if (cue->type == KW_CUE_SHAKE) {
        shake(app, cue);
    } else if (cue->type == KW_CUE_RUMBLE) {
        rumble(app, cue);
    }
}

void kwi_cues_keep_signals(kw_app *app) {
    const bool is_live = !app->play.replay && !app->play.taken_over;
    int32_t count = 0;
    const kw_cue *cues = kw_world_cues(app->world, &count);
    for (int32_t i = 0; i < count; i++) {
        if (cues[i].type == KW_CUE_GAME && app->desc.signal && is_live) {
            kw_buffer_append(&app->cues.signals, &cues[i], sizeof *cues);
        }
    }
}

void kwi_cues_act(kw_app *app) {
    const bool is_heard = !(app->window && app->play.skipping);
    int32_t count = 0;
    const kw_cue *cues = kw_world_cues(app->world, &count);
    for (int32_t i = 0; i < count && is_heard; i++) {
        kwi_cues_play(app, &cues[i]);
    }
    kwi_cues_keep_signals(app);
}

// They are sent from a copy, since the game may answer one by starting the world over.
void kwi_cues_send_signals(kw_app *app) {
    kw_buffer *signals = &app->cues.signals;
    if (signals->failed) {
        kw_error error;
        kw_error_set(&error, KW_ERROR_MEMORY, "out of memory: a signal of the game's was lost");
        kwi_app_report(app, &error);
    }
    for (size_t offset = 0; offset < signals->size; offset += sizeof(kw_cue)) {
        kw_cue cue;
        memcpy(&cue, signals->data + offset, sizeof cue);
        app->desc.signal(app, &cue);
    }
    kw_buffer_clear(signals);
}

static void set_music(kw_app *app) {
    // The step that chose it has finished, but none of the music has been heard yet.
    const uint32_t age = kw_frame(app->world) - app->cues.music_since;
    const double start = age > 1 ? (double)(age - 1) / KWI_STEP_RATE : 0;
    kw_music_set(app->audio, app->cues.music,
                 &(kw_music_desc){.start = start, .fade = start > 0 ? MUSIC_FADE : 0});
}

// The mixer is told only of changes, so a menu can play music of its own while the world is held.
// After a jump the track is put right at once, and its position when play goes on.
void kwi_cues_follow_music(kw_app *app) {
    kwi_cues *cues = &app->cues;
    if (app->window && app->play.skipping) {
        return;
    }
    uint32_t since = 0;
    const char *music = kw_world_music(app->world, &since);
    const bool has_changed = strcmp(music, cues->music) != 0 || since != cues->music_since;
    const bool must_move = cues->music_is_off_beat && app->play.stepped;
    const bool has_resumed = cues->menu_had_music && app->play.stepped;
    if (app->play.stepped) {
        cues->music_is_off_beat = false;
        cues->menu_had_music = app->play.held;
    }
    if (!music[0] && !cues->music[0]) {
        return;
    }
    if (has_changed || must_move) {
        snprintf(cues->music, sizeof cues->music, "%s", music);
        cues->music_since = since;
        kw_music_set(app->audio, NULL, &(kw_music_desc){.fade = MUSIC_FADE});
    }
    if (has_changed || must_move || has_resumed) {
        set_music(app);
    }
}
