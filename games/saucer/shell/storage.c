// The player's files: the save, and beside it the replays of the last game and of each hi-score.
#include "shell.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

static void report(void *context, const kw_error *problem) {
    complain(context, problem);
}

static kw_save_desc save_desc(const shell *s) {
    return (kw_save_desc){.game = "saucer",
                          .slot = "profile",
                          .key = &s->key,
                          .readable = true,
                          .report = report,
                          .report_context = (void *)s};
}

// The ear hears a square as even steps.
void apply_volumes(const shell *s) {
    const float music = (float)s->profile.music_volume / MAX_VOLUME;
    const float effects = (float)s->profile.effects_volume / MAX_VOLUME;
    kw_audio_set_volume(kw_app_audio(s->app), KW_BUS_MUSIC, music * music);
    kw_audio_set_volume(kw_app_audio(s->app), KW_BUS_EFFECTS, effects * effects);
}

void load_profile(shell *s) {
    const kw_save_desc save = save_desc(s);
    const char *controls = s->profile.controls;
    kw_error error;
    s->profile = new_profile;
    s->may_save = !kw_app_get_info(s->app).unattended;
    if (s->may_save && !profile_load(&s->profile, &save, &error)) {
        complain(s, &error);
        // The library moves a damaged save aside before it writes. Any other may be sound.
        s->may_save = error.code == KW_ERROR_DAMAGED;
    }
    if (*controls &&
        !kw_controls_load(kw_app_controls(s->app), controls, strlen(controls), &error)) {
        complain(s, &error);
    }
    kw_app_set_fullscreen(s->app, s->profile.fullscreen);
    apply_volumes(s);
}

void save_profile(shell *s) {
    const kw_save_desc save = save_desc(s);
    kw_error error;
    if (s->may_save && !profile_store(&s->profile, &save, &error)) {
        complain(s, &error);
    }
}

bool replay_path(const shell *s, const record *entry, char path[KW_PATH_SIZE], kw_error *error) {
    const kw_save_desc save = save_desc(s);
    char name[KW_SCORE_TEXT_SIZE] = "last.kwr";
    if (entry) {
        snprintf(name, sizeof name, "%016" PRIx64 "-%" PRIu64 ".kwr", entry->seed,
                 kw_score_to_u64(entry->score));
    }
    if (!kw_save_path(&save, path, error)) {
        return false;
    }
    kw_path_parent(path, path);
    return kw_folder_create(path, error) && kw_path_join(path, name, path, error);
}

static bool copy_last_replay(const shell *s, const record *entry, kw_error *error) {
    char path[KW_PATH_SIZE];
    kw_buffer file = {0};
    const bool copied = replay_path(s, NULL, path, error) && kw_file_read(path, 0, &file, error) &&
                        replay_path(s, entry, path, error) &&
                        kw_file_write(path, file.data, file.size, error);
    kw_buffer_free(&file);
    return copied;
}

void keep_record(shell *s, const record *entry) {
    char dropped[KW_PATH_SIZE];
    kw_error error;
    memcpy(s->profile.name, entry->name, sizeof entry->name);
    if (s->may_save && s->profile.record_count == MAX_RECORDS &&
        replay_path(s, &s->profile.records[MAX_RECORDS - 1], dropped, NULL)) {
        kw_path_remove(dropped, NULL);
    }
    if (s->may_save && !copy_last_replay(s, entry, &error)) {
        complain(s, &error);
    }

    profile_insert(&s->profile, entry);
    save_profile(s);
}
