// Which music plays: starting, cross-fading, stopping, and following a changed file.
#include "audio/mixer.h"

#include <stdio.h>
#include <string.h>

// Closing a track waits for any read of its file. So a track that leaves the mix is kept in a list
// until that read has ended, and the game's frame does not wait.
static void close_retired_tracks(kw_audio *audio) {
    for (kwi_music_track **link = &audio->retired; *link;) {
        kwi_music_track *track = *link;
        if (kwi_track_stop_reading(track)) {
            *link = track->next_retired;
            kwi_track_close(track);
        } else {
            link = &track->next_retired;
        }
    }
}

// NULL is ignored.
static void retire_track(kw_audio *audio, kwi_music_track *track) {
    if (track) {
        track->next_retired = audio->retired;
        audio->retired = track;
        close_retired_tracks(audio);
    }
}

void kwi_music_free(kw_audio *audio) {
    for (size_t i = 0; i < KWI_TRACK_COUNT; i++) {
        kwi_track_close(audio->tracks[i]);
    }
    while (audio->retired) {
        kwi_music_track *track = audio->retired;
        audio->retired = track->next_retired;
        kwi_track_close(track);
    }
}

// Fades out all that plays, and makes `track` (or NULL) the current one.
static void change_track(kw_audio *audio, kwi_music_track *track, float seconds) {
    kwi_music_track **tracks = audio->tracks;
    kwi_music_track *dropped = NULL;
    kwi_mutex_lock(&audio->lock);
    if (tracks[0]) {
        dropped = tracks[KWI_TRACK_COUNT - 1];
        for (size_t i = KWI_TRACK_COUNT - 1; i > 0; i--) {
            tracks[i] = tracks[i - 1];
        }
    }
    tracks[0] = track;
    for (size_t i = 1; i < KWI_TRACK_COUNT; i++) {
        if (tracks[i]) {
            kwi_ramp_fade_out(&tracks[i]->fade, kwi_mixer_fade_out(audio, KW_BUS_MUSIC, seconds));
        }
    }
    kwi_mutex_unlock(&audio->lock);
    retire_track(audio, dropped);
}

static void remember_name(kw_audio *audio, const char *name, bool has_failed) {
    snprintf(audio->music_name, sizeof audio->music_name, "%s", name);
    audio->music_has_failed = has_failed;
}

void kwi_music_stop(kw_audio *audio, float seconds) {
    change_track(audio, NULL, seconds);
    remember_name(audio, "", false);
}

bool kw_music_play(kw_audio *audio, const char *name, const kw_music_desc *desc, kw_error *error) {
    const kw_music_desc asked = desc ? *desc : (kw_music_desc){0};
    kwi_music_track *track = kwi_track_open(&audio->desc, name, &asked, error);
    if (!track) {
        return false;
    }
    track->fade.target = 0;
    kwi_ramp_to(&track->fade, 1, kwi_mixer_samples(audio, asked.fade));
    change_track(audio, track, asked.fade);
    remember_name(audio, name, false);
    return true;
}

void kw_music_set(kw_audio *audio, const char *name, const kw_music_desc *desc) {
    name = name ? name : "";
    const bool is_new = strcmp(name, audio->music_name) != 0;
    if (!is_new && !audio->music_has_failed) {
        return;
    }
    kwi_name *known = name[0] ? kwi_name_get(audio, name) : NULL;
    if (known && kwi_name_is_worth_trying(audio, known)) {
        kw_error problem;
        if (kw_music_play(audio, name, desc, &problem)) {
            return;
        }
        kwi_name_failed(audio, known, &problem);
    }
    if (is_new) {
        change_track(audio, NULL, desc ? desc->fade : 0);
        remember_name(audio, name, name[0] != '\0');
    }
}

bool kw_music_is_playing(kw_audio *audio) {
    kwi_mutex_lock(&audio->lock);
    const bool playing = audio->tracks[0] && kwi_track_is_playing(audio->tracks[0]);
    kwi_mutex_unlock(&audio->lock);
    return playing;
}

double kw_music_position(kw_audio *audio) {
    kwi_mutex_lock(&audio->lock);
    const kwi_music_track *track = audio->tracks[0];
    const double seconds = track && kwi_track_is_playing(track) ? kwi_track_position(track) : 0;
    kwi_mutex_unlock(&audio->lock);
    return seconds;
}

// A current track whose decoder failed stays, in case its file is mended.
static void close_if_over(kw_audio *audio, size_t index) {
    kwi_mutex_lock(&audio->lock);
    kwi_music_track *track = audio->tracks[index];
    const bool over =
        track && (index == 0 ? kwi_track_is_over(track) : !kwi_track_is_playing(track));
    if (over) {
        audio->tracks[index] = NULL;
    }
    kwi_mutex_unlock(&audio->lock);
    retire_track(audio, over ? track : NULL);
}

static void reopen_current(kw_audio *audio) {
    kw_assets *assets = audio->desc.assets;
    kwi_music_track *old = audio->tracks[0];
    old->version = kw_asset_version(assets, old->asset);
    kw_music_desc desc = old->desc;
    kwi_mutex_lock(&audio->lock);
    desc.start = kwi_track_position(old);
    kwi_mutex_unlock(&audio->lock);

    kw_error problem;
    const char *name = kw_asset_name(assets, old->asset);
    kwi_music_track *track = kwi_track_open(&audio->desc, name, &desc, &problem);
    if (!track) {
        kwi_mixer_report(audio, &problem);
        return;
    }
    kwi_mutex_lock(&audio->lock);
    track->fade = old->fade;
    audio->tracks[0] = track;
    kwi_mutex_unlock(&audio->lock);
    retire_track(audio, old);
}

static void report_failure(kw_audio *audio, kwi_music_track *track) {
    kwi_mutex_lock(&audio->lock);
    const bool has_failed = track->has_failed;
    kwi_mutex_unlock(&audio->lock);
    if (has_failed && !track->failure_is_reported) {
        track->failure_is_reported = true;
        kw_error problem = track->reader.failure; // the reading thread is done with it
        kw_error_prefix(&problem, "%s: the music has stopped",
                        kw_asset_name(audio->desc.assets, track->asset));
        kwi_mixer_report(audio, &problem);
    }
}

void kwi_music_end_frame(kw_audio *audio) {
    close_retired_tracks(audio);
    for (size_t i = 0; i < KWI_TRACK_COUNT; i++) {
        close_if_over(audio, i);
    }
    kwi_music_track *current = audio->tracks[0];
    if (current && current->version != kw_asset_version(audio->desc.assets, current->asset)) {
        reopen_current(audio);
    } else if (current) {
        report_failure(audio, current);
    }
}
