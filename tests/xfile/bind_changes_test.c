// Loading data that an earlier version of a struct wrote.
#include "documents.h"

typedef struct gun {
    int16_t power;
    int16_t spread;
} gun;

typedef struct ship {
    int64_t score;
    double speed;
    float armour;
    uint8_t lives;
    int8_t tilt;
    bool shielded;
    int32_t mode;
    char name[4];
    int32_t keys[3];
    int32_t map[2][3];
    gun main_gun;
    gun tail_gun;
    uint32_t pod_count;
    gun pods[2];
    int32_t unbound;
} ship;

static const gun gun_defaults = {.power = 1, .spread = 5};
static const kw_x_field gun_fields[] = {KW_X_FIELD(gun, power), KW_X_FIELD(gun, spread)};
static const kw_x_struct gun_type = KW_X_STRUCT("Gun", gun, gun_fields, &gun_defaults);

static const char *const modes[] = {"calm", "wild"};
static const ship ship_defaults = {
    .lives = 3, .name = "new", .keys = {7, 8, 9}, .tail_gun = {2, 2}, .unbound = 42};
static const kw_x_field ship_fields[] = {
    KW_X_FIELD(ship, score),
    KW_X_FIELD(ship, speed),
    KW_X_FIELD(ship, armour),
    KW_X_FIELD(ship, lives),
    KW_X_FIELD(ship, tilt),
    KW_X_FIELD(ship, shielded),
    KW_X_ENUM(ship, mode, modes),
    KW_X_FIELD(ship, name),
    KW_X_ARRAY(ship, keys),
    KW_X_GRID(ship, map),
    KW_X_NESTED(ship, main_gun, &gun_type),
    KW_X_NESTED(ship, tail_gun, &gun_type),
    KW_X_FIELD(ship, pod_count),
    KW_X_NESTED_LIST(ship, pods, pod_count, &gun_type),
};
static const kw_x_struct ship_type = KW_X_STRUCT("Ship", ship, ship_fields, &ship_defaults);

// Loads a Ship that had those members, at a time when a Gun had only its power.
static bool load_old(const char *members, const char *values, ship *loaded, kw_error *error) {
    kw_buffer text = {0};
    kw_buffer_printf(&text, HEADER "template Gun { UCHAR power; } template Ship { %s } Ship { %s }",
                     members, values);
    const bool ok = kw_x_decode(&ship_type, text.data, text.size, loaded, 1, NULL, error);
    kw_buffer_free(&text);
    return ok;
}

static ship old_ship(const char *members, const char *values) {
    ship loaded;
    kw_error error;
    assert_ok(load_old(members, values, &loaded, &error), &error);
    return loaded;
}

static void added_fields_take_their_defaults(void **state) {
    (void)state;
    const ship loaded = old_ship("DWORD n; array Gun pods[n];", "1; 9;;");
    assert_true(loaded.lives == 3 && loaded.score == 0 && loaded.unbound == 42);
    assert_string_equal(loaded.name, "new");
    assert_true(loaded.main_gun.spread == 5 && loaded.tail_gun.spread == 2);
    assert_true(loaded.pod_count == 1 && loaded.pods[0].power == 9 && loaded.pods[0].spread == 5);
}

static void fields_may_be_removed_moved_and_widened(void **state) {
    (void)state;
    const ship loaded =
        old_ship("STRING name; Mesh gone; FLOAT speed; SDWORD score; WORD armour; DWORD mode;",
                 "\"a\"; 0;1;2;0,0;;; 0.1; -5; 300; 1;");
    assert_string_equal(loaded.name, "a");
    assert_true(loaded.speed == 0.1F && loaded.score == -5 && loaded.armour == 300);
    assert_int_equal(loaded.mode, 1);
}

static void fields_may_narrow_while_their_values_fit(void **state) {
    (void)state;
    const ship loaded =
        old_ship("STRING lives; FLOAT tilt; DOUBLE armour;", "\"255\"; -128.0; 0.1;");
    assert_true(loaded.lives == 255 && loaded.tilt == -128 && loaded.armour == 0.1F);
}

static void arrays_may_grow(void **state) {
    (void)state;
    ship loaded = old_ship("array WORD keys[2]; array WORD map[2][2];", "1,2; 1,2,3,4;");
    assert_memory_equal(loaded.keys, ((int32_t[]){1, 2, 9}), sizeof loaded.keys);
    assert_memory_equal(loaded.map, ((int32_t[]){1, 2, 0, 3, 4, 0}), sizeof loaded.map);
    loaded = old_ship("WORD keys; Gun pods;", "4; 6;;");
    assert_true(loaded.keys[0] == 4 && loaded.keys[1] == 8 && loaded.pod_count == 1);
}

static void a_count_comes_only_from_its_list(void **state) {
    (void)state;
    assert_int_equal(old_ship("DWORD pod_count;", "1000;").pod_count, 0);
}

static void an_array_and_its_count_may_become_a_list(void **state) {
    (void)state;
    const ship loaded = old_ship("DWORD pod_count; array Gun pods[2];", "1; 7;,8;;");
    assert_true(loaded.pod_count == 1 && loaded.pods[0].power == 7);
    assert_int_equal(loaded.pods[1].power, gun_defaults.power);
    assert_int_equal(old_ship("array Gun pods[3]; STRING pod_count;", "7;,8;,9;; \"2\";").pod_count,
                     2);
    assert_int_equal(old_ship("Gun pods; SDWORD pod_count;", "7;; 0;").pod_count, 0);
    assert_int_equal(old_ship("array Gun pods[2];", "7;,8;;").pod_count, 2);
}

static void a_value_that_does_not_fit_is_an_error(void **state) {
    (void)state;
    static const char *const cases[][3] = {
        {"WORD lives;", "256;",
         "Ship, member lives: expected a whole number from 0 to 255, found 256"},
        {"CHAR lives;", "-1;", "found -1"},
        {"SWORD tilt;", "-129;", "from -128 to 127"},
        {"FLOAT tilt;", "1.5;", "found 1.5"},
        {"FLOAT score;", "1.#QNAN0;", "expected a whole number"},
        {"STRING score;", "\"9223372036854775808\";", "to 9223372036854775807"},
        {"STRING score;", "\"18446744073709551617\";", "expected a whole number"},
        {"STRING score;", "\"\";", "expected a whole number"},
        {"STRING score;", "\"1x\";", "found \"1x\""},
        {"DWORD shielded;", "2;", "from 0 to 1"},
        {"DWORD armour;", "16777217;", "a number that a float can hold"},
        {"DOUBLE armour;", "1e100;", "a number that a float can hold"},
        {"DWORD mode;", "2;", "one of \"calm\", \"wild\""},
        {"STRING name;", "\"four\";", "\"four\" is longer than 3 bytes"},
        {"DWORD name;", "1;", "expected a string"},
        {"Vector speed;", "1;2;3;;", "found a Vector"},
        {"DWORD main_gun;", "1;", "member main_gun: expected a template's members"},
        {"array WORD keys[4];", "1,2,3,4;", "member keys: its 4 elements do not fit in 3"},
        {"array WORD map[1][4];", "1,2,3,4;", "do not fit in a grid"},
        {"array WORD map[3][1];", "1,2,3;", "do not fit in a grid"},
        {"array Gun pods[3];", "1;,2;,3;;", "member pods: its 3 elements do not fit in 2"},
        {"DWORD pod_count; Gun pods;", "2; 1;;", "member pod_count: expected a count from 0 to 1"},
        {"SDWORD pod_count; Gun pods;", "-1; 1;;", "found -1"},
        {"array DWORD keys[2];", "1,4000000000;", "member keys[1]: expected"},
    };
    for (size_t i = 0; i < KW_COUNT(cases); i++) {
        ship loaded = {.lives = 77};
        kw_error error = {0};
        assert_false(load_old(cases[i][0], cases[i][1], &loaded, &error));
        assert_error(&error, strstr(cases[i][2], "not fit") ? KW_ERROR_LIMIT : KW_ERROR_INVALID,
                     cases[i][2]);
        assert_int_equal(loaded.lives, 77);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(added_fields_take_their_defaults),
        cmocka_unit_test(fields_may_be_removed_moved_and_widened),
        cmocka_unit_test(fields_may_narrow_while_their_values_fit),
        cmocka_unit_test(arrays_may_grow),
        cmocka_unit_test(a_count_comes_only_from_its_list),
        cmocka_unit_test(an_array_and_its_count_may_become_a_list),
        cmocka_unit_test(a_value_that_does_not_fit_is_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
