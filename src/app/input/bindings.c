// Which sources each action has: the standard ones, the game's, and the player's changes.
#include "app/input/controls.h"

#include <stdio.h>
#include <string.h>

static const kw_action_desc standard_actions[] = {
    {.button = KW_LEFT, .name = "left", .bindings = {"Left, A, Pad Left, Stick Left"}},
    {.button = KW_RIGHT, .name = "right", .bindings = {"Right, D, Pad Right, Stick Right"}},
    {.button = KW_UP, .name = "up", .bindings = {"Up, W, Pad Up, Stick Up"}},
    {.button = KW_DOWN, .name = "down", .bindings = {"Down, S, Pad Down, Stick Down"}},
    {.button = KW_A, .name = "a", .bindings = {"Z, Space, Mouse Left, Pad A"}},
    {.button = KW_B, .name = "b", .bindings = {"X, Mouse Right, Pad B"}},
    {.button = KW_X, .name = "x", .bindings = {"C, Pad X"}},
    {.button = KW_Y, .name = "y", .bindings = {"Left Shift, V, Pad Y"}},
    {.button = KW_START, .name = "start", .bindings = {"Enter, Pad Start"}},
    {.button = KW_SELECT, .name = "select", .bindings = {"Backspace, Pad Select"}},
};

static int action_of(uint32_t button) {
    KW_ASSERT(button != 0 && (button & (button - 1)) == 0, "an action is exactly one button bit");
    int action = 0;
    while (button >> action != 1) {
        action++;
    }
    return action;
}

static bool has_source(const kwi_bindings *bindings, kwi_input_source source) {
    for (int32_t i = 0; i < bindings->count; i++) {
        if (bindings->sources[i] == source) {
            return true;
        }
    }
    return false;
}

// Returns whether it was there.
static bool remove_source(kwi_bindings *bindings, kwi_input_source source) {
    const kwi_bindings old = *bindings;
    bindings->count = 0;
    for (int32_t i = 0; i < old.count; i++) {
        if (old.sources[i] != source) {
            bindings->sources[bindings->count++] = old.sources[i];
        }
    }
    return bindings->count != old.count;
}

static kwi_bindings on_device(const kwi_bindings *bindings, bool pad) {
    kwi_bindings kept = {.count = 0};
    for (int32_t i = 0; i < bindings->count; i++) {
        if (kwi_source_is_pad(bindings->sources[i]) == pad) {
            kept.sources[kept.count++] = bindings->sources[i];
        }
    }
    return kept;
}

// Keys go first and pads last, so that a menu can show the first binding. A full list loses one.
static void add_source(kwi_bindings *bindings, kwi_input_source source) {
    bindings->count -= bindings->count == KW_MAX_BINDINGS;
    const int32_t place = kwi_source_is_pad(source) ? bindings->count : 0;
    memmove(&bindings->sources[place + 1], &bindings->sources[place],
            (size_t)(bindings->count - place) * sizeof source);
    bindings->sources[place] = source;
    bindings->count++;
}

static bool parse_name(kwi_bindings *out, const char *name, const char *end, kw_error *error) {
    while (name < end && (*name == ' ' || *name == '\t')) {
        name++;
    }
    if (name == end) {
        return true;
    }
    const kwi_input_source source = kwi_source_find(name, (size_t)(end - name));
    if (source == KWI_NO_SOURCE) {
        return kw_error_set(error, KW_ERROR_INVALID,
                            "'%.*s' is not a key or button; write names such as Z, Left Shift, "
                            "Mouse Left or Pad A, between commas",
                            (int)(end - name), name);
    }
    if (has_source(out, source)) {
        return true;
    }
    if (out->count == KW_MAX_BINDINGS) {
        return kw_error_set(error, KW_ERROR_LIMIT, "an action takes at most %d bindings",
                            KW_MAX_BINDINGS);
    }
    out->sources[out->count++] = source;
    return true;
}

bool kwi_bindings_parse(kwi_bindings *out, const char *text, size_t size, kw_error *error) {
    kwi_bindings parsed = {.count = 0};
    for (size_t start = 0; start < size;) {
        const char *comma = memchr(text + start, ',', size - start);
        const size_t end = comma ? (size_t)(comma - text) : size;
        if (!parse_name(&parsed, text + start, text + end, error)) {
            return false;
        }
        start = end + 1;
    }
    *out = parsed;
    return true;
}

static void name_action(kw_controls *controls, int action, const char *name) {
    static const char allowed[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-";
    const size_t size = strlen(name);
    KW_ASSERT(size > 0 && size < KWI_ACTION_NAME_SIZE && strspn(name, allowed) == size,
              "an action's name is 1 to 31 letters, digits, '_' and '-'");
    memcpy(controls->action_names[action], name, size + 1);
}

static bool add_action(kw_controls *controls, const kw_action_desc *desc, kw_error *error) {
    const int action = action_of(desc->button);
    if (desc->name) {
        name_action(controls, action, desc->name);
    }
    KW_ASSERT(controls->action_names[action][0], "an action of the game's own needs a name");
    controls->outside |= desc->outside ? desc->button : 0;
    for (int player = 0; player < KW_MAX_PLAYERS; player++) {
        kwi_bindings *bindings = &controls->keymap.of[player][action];
        const char *text = desc->bindings[player];
        if (text && !kwi_bindings_parse(bindings, text, strlen(text), error)) {
            return kw_error_prefix(error, "action '%s'", controls->action_names[action]);
        }
        if (!text && player > 0) {
            *bindings = on_device(&controls->keymap.of[0][action], true);
        }
    }
    return true;
}

// Takes a source from the actions in `standard`. A key is shared by all players, and a pad is not.
static void take_from_standard(kwi_keymap *keymap, const uint32_t standard[KW_MAX_PLAYERS],
                               int owner, kwi_input_source source) {
    for (int player = 0; player < KW_MAX_PLAYERS; player++) {
        for (int action = 0; action < KWI_ACTION_COUNT; action++) {
            if ((standard[player] >> action & 1) &&
                (player == owner || !kwi_source_is_pad(source))) {
                remove_source(&keymap->of[player][action], source);
            }
        }
    }
}

// A key that the game chose for one action must not also do what it does by default.
static void settle_conflicts(kw_controls *controls, const kwi_controls_desc *desc) {
    uint32_t standard[KW_MAX_PLAYERS];
    for (int player = 0; player < KW_MAX_PLAYERS; player++) {
        standard[player] = UINT32_MAX;
        for (size_t i = 0; i < desc->action_count; i++) {
            const kw_action_desc *action = &desc->actions[i];
            standard[player] &=
                action->bindings[0] || action->bindings[player] ? ~action->button : UINT32_MAX;
        }
    }
    for (int player = 0; player < controls->player_count; player++) {
        for (int action = 0; action < KWI_ACTION_COUNT; action++) {
            const kwi_bindings chosen = controls->keymap.of[player][action];
            for (int32_t i = 0; i < chosen.count && !(standard[player] >> action & 1); i++) {
                take_from_standard(&controls->keymap, standard, player, chosen.sources[i]);
            }
        }
    }
}

static void check_names_differ(const kw_controls *controls) {
    for (int action = 0; action < KWI_ACTION_COUNT; action++) {
        const char *name = controls->action_names[action];
        for (int other = 0; other < action && name[0]; other++) {
            KW_ASSERT(!kwi_names_match(controls->action_names[other], name, strlen(name)),
                      "two actions have the same name");
        }
    }
}

bool kwi_bindings_init(kw_controls *controls, const kwi_controls_desc *desc, kw_error *error) {
    for (size_t i = 0; i < KW_COUNT(standard_actions); i++) {
        add_action(controls, &standard_actions[i], NULL);
    }
    for (size_t i = 0; i < desc->action_count; i++) {
        if (!add_action(controls, &desc->actions[i], error)) {
            return false;
        }
    }
    check_names_differ(controls);
    settle_conflicts(controls, desc);
    controls->initial_keymap = controls->keymap;
    return true;
}

bool kwi_bindings_use(const kw_controls *controls, kwi_input_source source) {
    for (int32_t player = 0; player < controls->player_count; player++) {
        for (int action = 0; action < KWI_ACTION_COUNT; action++) {
            if (has_source(&controls->keymap.of[player][action], source)) {
                return true;
            }
        }
    }
    return false;
}

void kwi_bindings_capture(kw_controls *controls, kwi_input_source source) {
    const int32_t owner = controls->rebind_player;
    kwi_bindings *target = &controls->keymap.of[owner][action_of(controls->rebind_button)];
    controls->rebind_button = 0;
    if (source == SDL_SCANCODE_ESCAPE) {
        return;
    }
    const bool pad = kwi_source_is_pad(source);
    const kwi_bindings old = on_device(target, pad);
    *target = on_device(target, !pad);
    for (int32_t player = 0; player < controls->player_count; player++) {
        for (int action = 0; action < KWI_ACTION_COUNT && (player == owner || !pad); action++) {
            kwi_bindings *other = &controls->keymap.of[player][action];
            if (remove_source(other, source) && on_device(other, pad).count == 0 && old.count > 0) {
                add_source(other, old.sources[0]);
            }
        }
    }
    add_source(target, source);
}

static int named_action_of(const kw_controls *controls, uint32_t button) {
    const int action = action_of(button);
    KW_ASSERT(controls->action_names[action][0], "no such action: see kw_app_desc.actions");
    return action;
}

const char *kw_controls_action_name(const kw_controls *controls, uint32_t button) {
    const char *name = controls->action_names[action_of(button)];
    return name[0] ? name : NULL;
}

const char *kw_controls_binding(const kw_controls *controls, int32_t player, uint32_t button,
                                int32_t index) {
    kwi_controls_check_player(controls, player);
    const kwi_bindings *bindings = &controls->keymap.of[player][action_of(button)];
    return index >= 0 && index < bindings->count ? kwi_source_name(bindings->sources[index]) : NULL;
}

const char *kw_controls_label(kw_controls *controls, const char *binding) {
    const kwi_input_source source =
        binding ? kwi_source_find(binding, strlen(binding)) : KWI_NO_SOURCE;
    if (source == KWI_NO_SOURCE || source >= KWI_KEY_COUNT) {
        return binding;
    }
    const SDL_Keycode key = SDL_GetKeyFromScancode((SDL_Scancode)source);
    // Few fonts have every script, and a keyboard with another script shows the US letters too.
    const bool is_visible_ascii = key > ' ' && key < SDLK_DELETE;
    if (!is_visible_ascii) {
        return binding;
    }
    snprintf(controls->label, sizeof controls->label, "%s", SDL_GetKeyName(key));
    return controls->label;
}

bool kw_controls_bind(kw_controls *controls, int32_t player, uint32_t button, const char *bindings,
                      kw_error *error) {
    kwi_controls_check_player(controls, player);
    kwi_bindings *target = &controls->keymap.of[player][named_action_of(controls, button)];
    if (!kwi_bindings_parse(target, bindings, strlen(bindings), error)) {
        return false;
    }
    kwi_controls_mute(controls);
    return true;
}

void kw_controls_rebind(kw_controls *controls, int32_t player, uint32_t button) {
    kwi_controls_check_player(controls, player);
    if (button) {
        named_action_of(controls, button);
        kwi_controls_mute(controls);
    }
    controls->rebind_player = player;
    controls->rebind_button = button;
}

bool kw_controls_is_rebinding(const kw_controls *controls) {
    return controls->rebind_button != 0;
}

void kw_controls_reset(kw_controls *controls) {
    controls->keymap = controls->initial_keymap;
    kwi_controls_mute(controls);
}
