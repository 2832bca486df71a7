// The enemy table and the stage timeline, read from .x files by struct binding.
#include "game.h"

enum { MAX_COUNT = 200, MAX_NUMBER = 1000000, MAX_SPEED = 20 };

const char *const kind_names[NAMED_KINDS] = {
    [DRONE] = "drone",     [JET] = "jet",       [COPTER] = "copter", [TANK] = "tank",
    [BAT] = "bat",         [JELLY] = "jelly",   [MINE] = "mine",     [GUNSHIP] = "gunship",
    [TURRET] = "turret",   [CLAW] = "claw",     [POD] = "pod",       [AIRSHIP] = "airship",
    [CRAB] = "crab",       [WARDEN] = "warden", [COW] = "cow",       [GOLDEN_COW] = "golden_cow",
    [CRYSTAL] = "crystal", [TAXI] = "taxi",
};

static const kw_x_field enemy_fields[] = {
    KW_X_ENUM(enemy_spec, name, kind_names), KW_X_FIELD(enemy_spec, hp),
    KW_X_FIELD(enemy_spec, points),          KW_X_FIELD(enemy_spec, coins),
    KW_X_FIELD(enemy_spec, speed),           KW_X_FIELD(enemy_spec, reload),
    KW_X_FIELD(enemy_spec, bullets),         KW_X_FIELD(enemy_spec, bullet_speed),
};
static const kw_x_struct enemy_type = KW_X_STRUCT("Enemy", enemy_spec, enemy_fields, NULL);

static const kw_x_field wave_fields[] = {
    KW_X_FIELD(wave_spec, stage),
    KW_X_FIELD(wave_spec, frame),
    KW_X_ENUM(wave_spec, name, kind_names),
    KW_X_FIELD(wave_spec, count),
    KW_X_FIELD(wave_spec, gap),
    KW_X_FIELD(wave_spec, y),
    KW_X_FIELD(wave_spec, y_step),
};
static const kw_x_struct wave_type = KW_X_STRUCT("Wave", wave_spec, wave_fields, NULL);

static bool check_range(const char *member, double value, double low, double high,
                        kw_error *error) {
    return (value >= low && value <= high) ||
           kw_error_set(error, KW_ERROR_INVALID, "%s is %.8g; it must be from %.8g to %.8g", member,
                        value, low, high);
}

static bool check_enemy(const enemy_spec *row, kw_error *error) {
    return check_range("hp", row->hp, 1, MAX_NUMBER, error) &&
           check_range("points", row->points, 0, MAX_NUMBER, error) &&
           check_range("coins", row->coins, 0, MAX_COUNT, error) &&
           check_range("speed", row->speed, 0, MAX_SPEED, error) &&
           check_range("reload", row->reload, 1, MAX_NUMBER, error) &&
           check_range("bullets", row->bullets, 1, MAX_COUNT, error) &&
           check_range("bullet_speed", row->bullet_speed, 0.5, MAX_SPEED, error);
}

static bool check_wave(const wave_spec *row, int32_t stage, int32_t earliest, kw_error *error) {
    if (row->name >= TURRET && row->name <= POD) {
        return kw_error_set(error, KW_ERROR_INVALID, "a limb comes only with its boss");
    }
    if (row->stage != stage) {
        return kw_error_set(error, KW_ERROR_INVALID,
                            "stage is %d, not %d; stages go in order, and each ends with a boss",
                            row->stage, stage);
    }
    return check_range("stage", row->stage, 1, STAGE_COUNT, error) &&
           check_range("frame", row->frame, earliest, MAX_NUMBER, error) &&
           check_range("count", row->count, 1, MAX_COUNT, error) &&
           check_range("gap", row->gap, 0, MAX_NUMBER, error) &&
           check_range("y", row->y, 0, FIELD_HEIGHT, error) &&
           check_range("the last y", row->y + row->y_step * (row->count - 1), 0, FIELD_HEIGHT,
                       error);
}

static bool decode_enemies(game_data *data, const kw_buffer *file, kw_error *error) {
    enemy_spec rows[2 * ENEMY_KINDS];
    size_t count = 0;
    if (!kw_x_decode(&enemy_type, file->data, file->size, rows, KW_COUNT(rows), &count, error)) {
        return false;
    }
    for (const enemy_spec *row = rows; row < rows + count; row++) {
        const char *name = kind_names[row->name];
        if (row->name >= COW) {
            return kw_error_set(error, KW_ERROR_INVALID, "%s is not an enemy", name);
        }
        if (data->enemies[row->name].hp > 0) {
            return kw_error_set(error, KW_ERROR_INVALID, "%s has two rows", name);
        }
        if (!check_enemy(row, error)) {
            return kw_error_prefix(error, "%s", name);
        }
        data->enemies[row->name] = *row;
    }
    for (int32_t k = 0; k < ENEMY_KINDS; k++) {
        if (data->enemies[k].hp == 0) {
            return kw_error_set(error, KW_ERROR_INVALID, "%s has no row", kind_names[k]);
        }
    }
    return true;
}

static bool decode_waves(game_data *data, const kw_buffer *file, kw_error *error) {
    if (!kw_x_decode(&wave_type, file->data, file->size, data->waves, MAX_WAVES, &data->wave_count,
                     error)) {
        return false;
    }
    int32_t stage = 1;
    int32_t earliest = 0;
    for (size_t i = 0; i < data->wave_count; i++) {
        const wave_spec *row = &data->waves[i];
        if (!check_wave(row, stage, earliest, error)) {
            return kw_error_prefix(error, "wave %d (%s)", (int)i + 1, kind_names[row->name]);
        }
        stage += is_boss(row->name);
        earliest = is_boss(row->name) ? 0 : row->frame;
    }
    return stage > STAGE_COUNT ||
           kw_error_set(error, KW_ERROR_INVALID, "stage %d has no boss", stage);
}

static bool load_file(game_data *data, kw_vfs *vfs, const char *name,
                      bool (*decode)(game_data *, const kw_buffer *, kw_error *), kw_error *error) {
    kw_buffer file = {0};
    const bool loaded = kw_vfs_read(vfs, name, &file, error) &&
                        (decode(data, &file, error) || kw_error_prefix(error, "%s", name));
    kw_buffer_free(&file);
    return loaded;
}

bool data_load(game_data *data, kw_vfs *vfs, kw_error *error) {
    *data = (game_data){0};
    return load_file(data, vfs, "enemies.x", decode_enemies, error) &&
           load_file(data, vfs, "stages.x", decode_waves, error);
}

const enemy_spec *spec_of(const kw_world *world, int32_t enemy_kind) {
    const enemy_spec *table = kw_table(world, ENEMY_TABLE, NULL);
    return &table[enemy_kind];
}
