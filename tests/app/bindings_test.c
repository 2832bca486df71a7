#include "devices.h"

#include <kowaza/random.h>

#include <string.h>

static kw_controls controls;

static void init_game(void) {
    static const kw_action_desc actions[] = {
        {.button = KW_A, .name = "shoot"},
        {.button = KW_BUTTON_USER, .name = "beam", .bindings = {"C, Pad R1"}},
    };
    init_controls(&controls,
                  &(kwi_controls_desc){.players = 2, .actions = actions, .action_count = 2});
}

static void assert_bindings(int32_t player, uint32_t button, const char *expected) {
    kw_buffer text = {0};
    kw_buffer_printf(&text, "[");
    const char *name = NULL;
    for (int32_t i = 0; (name = kw_controls_binding(&controls, player, button, i)); i++) {
        kw_buffer_printf(&text, "%s%s", i ? ", " : "", name);
    }
    assert_string_equal((const char *)text.data + 1, expected);
    kw_buffer_free(&text);
}

static bool load(const char *text, kw_error *error) {
    return kw_controls_load(&controls, text, strlen(text), error);
}

static void a_game_renames_and_adds_actions(void **state) {
    (void)state;
    init_game();
    assert_string_equal(kw_controls_action_name(&controls, KW_A), "shoot");
    assert_null(kw_controls_action_name(&controls, KW_BUTTON_USER << 1));
    assert_bindings(0, KW_A, "Z, Space, Mouse Left, Pad A");
    assert_bindings(0, KW_X, "Pad X");
    assert_bindings(1, KW_BUTTON_USER, "Pad R1");
}

static void every_name_leads_back_to_its_source(void **state) {
    (void)state;
    int named = 0;
    for (int source = 0; source < KWI_SOURCE_COUNT; source++) {
        const char *name = kwi_source_name((kwi_input_source)source);
        if (name) {
            assert_int_equal(kwi_source_find(name, strlen(name)), source);
            named++;
        }
        assert_true(name || source < KWI_KEY_COUNT);
    }
    assert_true(named > 140);
}

static void rebinding_takes_the_next_key_without_acting_on_it(void **state) {
    (void)state;
    init_game();
    press_key(&controls, SDL_SCANCODE_RETURN, true);
    kw_controls_rebind(&controls, 0, KW_A);
    assert_int_equal(next_buttons(&controls, 0), 0);
    assert_true(kw_controls_is_rebinding(&controls));
    press_key(&controls, SDL_SCANCODE_J, true);
    assert_false(kw_controls_is_rebinding(&controls));
    assert_int_equal(next_buttons(&controls, 0), 0);
    assert_bindings(0, KW_A, "J, Pad A");
    press_key(&controls, SDL_SCANCODE_J, false);
    tap_key(&controls, SDL_SCANCODE_J);
    assert_int_equal(next_buttons(&controls, 0), KW_A);
    kw_controls_reset(&controls);
    assert_bindings(0, KW_A, "Z, Space, Mouse Left, Pad A");
}

static void rebinding_swaps_and_can_be_cancelled(void **state) {
    (void)state;
    init_game();
    kw_controls_rebind(&controls, 0, KW_A);
    tap_key(&controls, SDL_SCANCODE_C);
    assert_bindings(0, KW_A, "C, Pad A");
    assert_bindings(0, KW_BUTTON_USER, "Z, Pad R1");
    kw_controls_rebind(&controls, 0, KW_A);
    tap_key(&controls, SDL_SCANCODE_ESCAPE);
    assert_false(kw_controls_is_rebinding(&controls));
    assert_bindings(0, KW_A, "C, Pad A");
}

static void bad_bindings_change_nothing(void **state) {
    (void)state;
    kw_error error;
    init_game();
    assert_false(kw_controls_bind(&controls, 0, KW_B, "Q, Spce", &error));
    assert_error(&error, KW_ERROR_INVALID, "'Spce' is not a key");
    assert_false(kw_controls_bind(&controls, 0, KW_B, "1,2,3,4,5,6,7,8,9", &error));
    assert_error(&error, KW_ERROR_LIMIT, "at most 8");
    assert_bindings(0, KW_B, "X, Mouse Right, Pad B");
    assert_ok(kw_controls_bind(&controls, 0, KW_B, "", &error), &error);
    assert_bindings(0, KW_B, "");
}

static void the_stored_sample_loads_and_saves_to_the_same_text(void **state) {
    (void)state;
    kw_error error;
    kw_buffer sample = {0};
    kw_buffer saved = {0};
    init_game();
    assert_ok(
        kw_file_read(test_source_path("tests/app/samples/controls-1.txt"), 0, &sample, &error),
        &error);
    assert_ok(load((const char *)sample.data, &error), &error);
    assert_bindings(0, KW_A, "Keypad 0, Comma, Pad Extra 2");
    assert_bindings(1, KW_UP, "I, Right Stick Up");
    kw_controls_save(&controls, &saved);
    assert_string_equal((const char *)saved.data, (const char *)sample.data);
    kw_buffer_free(&sample);
    kw_buffer_free(&saved);
}

static void text_loads_as_people_type_it(void **state) {
    (void)state;
    kw_error error;
    init_game();
    assert_ok(load("\xEF\xBB\xBF# mine\r\n\r\n  SHOOT=left_shift ,pad  b, # why\r[ Player2 ]\n"
                   "\tbeam\xC2\xA0=\xE3\x80\x80return",
                   &error),
              &error);
    assert_bindings(0, KW_A, "Left Shift, Pad B");
    assert_bindings(1, KW_BUTTON_USER, "Enter");
    assert_bindings(0, KW_B, "X, Mouse Right, Pad B");
}

static void bad_text_names_its_line_and_changes_nothing(void **state) {
    (void)state;
    static const struct {
        const char *text;
        kw_error_code code;
        const char *message;
    } cases[] = {
        {"b = Q\r\n\r\njump = J", KW_ERROR_NOT_FOUND, "line 3: this game has no action 'jump'"},
        {"b = Q\nup = Q; W", KW_ERROR_INVALID, "line 2: 'Q; W' is not a key"},
        {"b = Q\nb = W", KW_ERROR_INVALID, "line 2: 'b' is given twice"},
        {"b = Q\n[player 5]", KW_ERROR_INVALID, "line 2: '[player 5]'"},
        {"b = Q\nup: W", KW_ERROR_FORMAT, "line 2: expected 'action = key, key'"},
        {"kowaza controls 2\nb = Q", KW_ERROR_VERSION, "version 2"},
        {"\xFF\xFE"
         "b",
         KW_ERROR_FORMAT, "save it as UTF-8"},
    };
    init_game();
    for (size_t i = 0; i < KW_COUNT(cases); i++) {
        kw_error error;
        assert_false(load(cases[i].text, &error));
        assert_error(&error, cases[i].code, cases[i].message);
        assert_bindings(0, KW_B, "X, Mouse Right, Pad B");
    }
}

static void damaged_text_is_loaded_or_leaves_the_bindings_alone(void **state) {
    (void)state;
    kw_random random = {5};
    kw_buffer text = {0};
    init_game();
    for (int round = 0; round < 1000; round++) {
        kw_controls_reset(&controls);
        kw_buffer_clear(&text);
        kw_controls_save(&controls, &text);
        const int32_t size = kw_random_int(&random, 1, (int32_t)text.size);
        const int32_t place = kw_random_int(&random, 0, size - 1);
        text.data[place] = (uint8_t)kw_random_bits(&random);
        if (!kw_controls_load(&controls, (const char *)text.data, (size_t)size, NULL)) {
            assert_memory_equal(&controls.keymap, &controls.initial_keymap, sizeof(kwi_keymap));
        }
    }
    kw_buffer_free(&text);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_game_renames_and_adds_actions),
        cmocka_unit_test(every_name_leads_back_to_its_source),
        cmocka_unit_test(rebinding_takes_the_next_key_without_acting_on_it),
        cmocka_unit_test(rebinding_swaps_and_can_be_cancelled),
        cmocka_unit_test(bad_bindings_change_nothing),
        cmocka_unit_test(the_stored_sample_loads_and_saves_to_the_same_text),
        cmocka_unit_test(text_loads_as_people_type_it),
        cmocka_unit_test(bad_text_names_its_line_and_changes_nothing),
        cmocka_unit_test(damaged_text_is_loaded_or_leaves_the_bindings_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
