// Named actions for keys, the mouse and gamepads, and a menu that rebinds them. An action lights up
// while it is held. Up and Down choose one, Enter rebinds it, and Backspace resets them all.
// Pads may come and go. With --file, the bindings are kept from one run to the next.
#include <kowaza/kowaza.h>

#include <stdio.h>

enum { DASH = KW_BUTTON_USER };

static const kw_action_desc actions[] = {
    {.button = KW_A, .name = "shoot"},
    {.button = KW_B, .name = "bomb"},
    {.button = KW_Y, .name = "focus"},
    {.button = DASH, .name = "dash", .bindings = {"Tab, Pad R1"}},
};

static const char *path;
static size_t chosen;

static bool load(kw_app *app, kw_error *error) {
    kw_buffer text = {0};
    kw_path_info file = {0};
    const bool ok =
        (!path || kw_path_get_info(path, &file, error)) &&
        (file.type == KW_PATH_MISSING ||
         (kw_file_read(path, 0, &text, error) &&
          kw_controls_load(kw_app_controls(app), (const char *)text.data, text.size, error)));
    kw_buffer_free(&text);
    return ok;
}

static void save(kw_app *app) {
    kw_buffer text = {0};
    kw_error error;
    kw_controls_save(kw_app_controls(app), &text);
    if (path && !text.failed && !kw_file_write(path, text.data, text.size, &error)) {
        fprintf(stderr, "controls: %s\n", error.message);
        kw_app_quit(app, 1);
    }
    kw_buffer_free(&text);
}

static void update(kw_app *app) {
    kw_controls *controls = kw_app_controls(app);
    chosen += KW_COUNT(actions) + kw_controls_repeated(controls, 0, KW_DOWN) -
              kw_controls_repeated(controls, 0, KW_UP);
    chosen %= KW_COUNT(actions);
    if (kw_controls_pressed(controls, 0, KW_START)) {
        kw_controls_rebind(controls, 0, actions[chosen].button);
    } else if (kw_controls_pressed(controls, 0, KW_SELECT)) {
        kw_controls_reset(controls);
    }
}

static void draw_action(kw_draw *draw, kw_controls *controls, size_t index) {
    const uint32_t button = actions[index].button;
    const kw_rect row = {10, 30 + 26.0f * index, 300, 22};
    kw_draw_rect(draw, row, kw_rgb(kw_controls_held(controls, 0, button) ? 0x30A070 : 0x384070));
    kw_text_desc text = {.pos = {18, row.y + 6}, .color = kw_rgb(0xFFD860)};
    kw_draw_text(draw, actions[index].name, &text);
    text = (kw_text_desc){.pos = {70, text.pos.y}};
    if (index == chosen) {
        kw_draw_rect_outline(draw, row, 1, kw_rgb(0xFFD860));
    }
    if (index == chosen && kw_controls_is_rebinding(controls)) {
        kw_draw_text(draw, "Press a key or a button", &text);
        return;
    }
    const char *binding;
    for (int32_t i = 0; (binding = kw_controls_binding(controls, 0, button, i)); i++) {
        const char *label = kw_controls_label(controls, binding);
        kw_draw_text(draw, label, &text);
        text.pos.x += kw_text_measure(draw, label, &text).w + 14;
    }
}

static void draw_all(kw_app *app, kw_draw *draw) {
    kw_controls *controls = kw_app_controls(app);
    kw_draw_text(draw, "Enter rebinds, and Backspace resets.", &(kw_text_desc){.pos = {10, 10}});
    for (size_t i = 0; i < KW_COUNT(actions); i++) {
        draw_action(draw, controls, i);
    }
    const kw_input input = kw_controls_input(controls, 0);
    for (int32_t axis = 0; axis < KW_AXIS_COUNT; axis += 2) {
        const kw_vec2 center = {120 + 40.0f * axis, 176};
        const kw_vec2 tilt = {input.axes[axis], input.axes[axis + 1]};
        kw_draw_circle(draw, center, 28, kw_rgb(0x384070));
        kw_draw_circle(draw, kw_vec_add(center, kw_vec_scale(tilt, 18.0f / KW_AXIS_MAX)), 10,
                       kw_rgb(0x90E0FF));
    }
    const char *pad = kw_controls_pad_name(controls, 0);
    kw_draw_text(draw, pad ? pad : "Plug in a pad",
                 &(kw_text_desc){.pos = {160, 216}, .align = KW_ALIGN_CENTER});
}

int main(int argc, char **argv) {
    const kw_flag_desc flag = {
        .name = "--file", .value = "FILE", .help = "keep the bindings there", .text = &path};
    const kw_app_desc app = {.title = "Controls",
                             .width = 320,
                             .height = 240,
                             .background = kw_rgb(0x1C2038),
                             .actions = actions,
                             .action_count = KW_COUNT(actions),
                             .flags = &flag,
                             .flag_count = 1,
                             .setup = load,
                             .update = update,
                             .draw = draw_all,
                             .shutdown = save};
    return kw_run(&app, argc, argv);
}
