// A struct with every kind of field. samples/profile_*.x hold `sample_profile`, as release 1.0
// wrote it.
#ifndef KOWAZA_TESTS_XFILE_PROFILE_H
#define KOWAZA_TESTS_XFILE_PROFILE_H

#include <kowaza/xbind.h>

typedef enum rank { EASY, HARD = 2 } rank;

typedef struct record {
    char name[12];
    uint64_t score;
    rank level;
    bool cleared;
} record;

typedef struct profile {
    int64_t balance;
    double hours;
    float volume;
    kw_vec2 window;
    rank last_level;
    int8_t tilt;
    uint16_t keys[3];
    uint8_t stars[2][3];
    char slots[2][6];
    record best;
    int32_t record_count;
    record records[4];
    uint8_t lap_count;
    float laps[3];
    bool fouls[3];
} profile;

static const char *const rank_names[] = {[EASY] = "easy", [HARD] = "hard"};

static const kw_x_field record_fields[] = {
    KW_X_FIELD(record, name),
    KW_X_FIELD(record, score),
    KW_X_ENUM(record, level, rank_names),
    KW_X_FIELD(record, cleared),
};
static const kw_x_struct record_type = KW_X_STRUCT("Record", record, record_fields, NULL);

static const kw_x_field profile_fields[] = {
    KW_X_FIELD(profile, balance),
    KW_X_FIELD(profile, hours),
    KW_X_FIELD(profile, volume),
    KW_X_FIELD(profile, window),
    KW_X_FIELD(profile, last_level),
    KW_X_FIELD(profile, tilt),
    KW_X_ARRAY(profile, keys),
    KW_X_GRID(profile, stars),
    KW_X_ARRAY(profile, slots),
    KW_X_NESTED(profile, best, &record_type),
    KW_X_NESTED_LIST(profile, records, record_count, &record_type),
    KW_X_FIELD(profile, lap_count), // not needed, but harmless
    KW_X_LIST(profile, laps, lap_count),
    KW_X_LIST(profile, fouls, lap_count),
};
static const kw_x_struct profile_type = KW_X_STRUCT("Profile", profile, profile_fields, NULL);

static const profile sample_profile = {
    .balance = INT64_MIN,
    .hours = 0.1,
    .volume = 0.7F,
    .window = {-3.5F, 480},
    .last_level = HARD,
    .tilt = -128,
    .keys = {1, 65535, 3},
    .stars = {{1, 2, 3}, {4, 5, 255}},
    .slots = {"one", "\xE8\xA1\xA8"},
    .best = {"\"A\"\\\r\n&#34;", UINT64_MAX, HARD, true},
    .record_count = 2,
    .records = {{"AKI", 9007199254740993U, EASY, false}, {"R&D", 0, HARD, true}},
    .lap_count = 1,
    .laps = {61.25F},
    .fouls = {true},
};

#endif
