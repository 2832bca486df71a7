#include "profile.h"

#include <string.h>

const profile new_profile = {.music_volume = 7, .effects_volume = 7, .name = "AAA"};

static const char *const language_names[] = {[ENGLISH] = "english", [JAPANESE] = "japanese"};

static const kw_x_field score_fields[] = {KW_X_ARRAY(kw_score, groups)};
static const kw_x_struct score_type = KW_X_STRUCT("Score", kw_score, score_fields, NULL);

static const kw_x_field record_fields[] = {
    KW_X_FIELD(record, name),  KW_X_NESTED(record, score, &score_type),
    KW_X_FIELD(record, stage), KW_X_FIELD(record, cleared),
    KW_X_FIELD(record, seed),
};
static const kw_x_struct record_type = KW_X_STRUCT("Record", record, record_fields, NULL);

static const kw_x_field profile_fields[] = {
    KW_X_ENUM(profile, language, language_names),
    KW_X_FIELD(profile, music_volume),
    KW_X_FIELD(profile, effects_volume),
    KW_X_FIELD(profile, fullscreen),
    KW_X_FIELD(profile, controls),
    KW_X_FIELD(profile, name),
    KW_X_NESTED_LIST(profile, records, record_count, &record_type),
};
static const kw_x_struct profile_type =
    KW_X_STRUCT("Profile", profile, profile_fields, &new_profile);

bool profile_load(profile *loaded, const kw_save_desc *save, kw_error *error) {
    *loaded = new_profile;
    kw_buffer file = {0};
    const bool ok = kw_save_read(save, &file, NULL, error)
                        ? kw_x_decode(&profile_type, file.data, file.size, loaded, 1, NULL, error)
                        : error->code == KW_ERROR_NOT_FOUND;
    kw_buffer_free(&file);
    return ok;
}

bool profile_store(const profile *stored, const kw_save_desc *save, kw_error *error) {
    kw_buffer file = {0};
    const bool ok = kw_x_encode(&profile_type, stored, 1, KW_X_TXT, &file, error) &&
                    kw_save_write(save, file.data, file.size, error);
    kw_buffer_free(&file);
    return ok;
}

int32_t profile_rank(const profile *p, kw_score score) {
    int32_t rank = 0;
    while (rank < p->record_count && kw_score_compare(p->records[rank].score, score) >= 0) {
        rank++;
    }
    return kw_score_to_u64(score) > 0 ? rank : MAX_RECORDS;
}

void profile_insert(profile *p, const record *entry) {
    const int32_t rank = profile_rank(p, entry->score);
    p->record_count += p->record_count < MAX_RECORDS;
    memmove(&p->records[rank + 1], &p->records[rank],
            (p->record_count - 1 - rank) * sizeof(record));
    p->records[rank] = *entry;
}
