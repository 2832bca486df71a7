// What the game remembers of its player: settings and hi-scores, as a readable .x save.
#ifndef SAUCER_PROFILE_H
#define SAUCER_PROFILE_H

#include <kowaza/kowaza.h>

enum { MAX_RECORDS = 8, NAME_LENGTH = 3, MAX_VOLUME = 10 };

typedef enum language { ENGLISH, JAPANESE, LANGUAGE_COUNT } language;

typedef struct record {
    char name[NAME_LENGTH + 1];
    kw_score score;
    int32_t stage; // the last one reached, from 1
    bool cleared;
    uint64_t seed; // names its replay
} record;

typedef struct profile {
    language language;
    int32_t music_volume, effects_volume; // up to MAX_VOLUME
    bool fullscreen;
    char controls[4096]; // from kw_controls_save; empty for the usual ones
    char name[NAME_LENGTH + 1];
    int32_t record_count;
    record records[MAX_RECORDS]; // the best first
} profile;

extern const profile new_profile;

// Having no save is no failure. After a failure `loaded` is the new profile.
bool profile_load(profile *loaded, const kw_save_desc *save, kw_error *error);
bool profile_store(const profile *stored, const kw_save_desc *save, kw_error *error);

// The place that a score would take, from 0. MAX_RECORDS when it takes none.
int32_t profile_rank(const profile *p, kw_score score);

// `entry` must have a rank. When the table is full, the last record drops out.
void profile_insert(profile *p, const record *entry);

#endif
