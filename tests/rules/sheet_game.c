#include "sheet_game.h"

enum { GROUNDS = 1, SHOTS = 2, MARGIN = 1, SPACING = 2, MAGENTA = 0xFF00FF };

bool sheet_game_write_image(const char *folder, kw_error *error) {
    kw_color picture[SHEET_HEIGHT][SHEET_WIDTH];
    for (int32_t y = 0; y < SHEET_HEIGHT; y++) {
        for (int32_t x = 0; x < SHEET_WIDTH; x++) {
            const int32_t frame = x / (SHEET_SIDE + SPACING);
            picture[y][x] = kw_rgb(y < MARGIN + 2 * (frame + 1) ? 0xFFFFFF : MAGENTA);
        }
    }
    char path[KW_PATH_SIZE];
    const kw_pixels pixels = {&picture[0][0], SHEET_WIDTH, SHEET_HEIGHT, SHEET_WIDTH};
    return kw_path_join(folder, "bars.png", path, error) &&
           kw_pixels_write_png(&pixels, path, error);
}

static bool setup(kw_app *app, kw_error *error) {
    const char *const *name = kw_app_user(app);
    const kw_sheet_desc sheet = {.file = "bars.png",
                                 .grid = {.frame_width = SHEET_SIDE,
                                          .frame_height = SHEET_SIDE,
                                          .margin = MARGIN,
                                          .spacing = SPACING},
                                 .color_key = kw_rgb(MAGENTA)};
    return kw_sheet_define(kw_app_draw(app), *name, &sheet, error);
}

static void draw_fire(kw_world *world, kw_task *target) {
    kw_emit(world, SHEET_SHOT,
            &(kw_emit_desc){
                .pos = {target->pos.x - 30, target->pos.y}, .speed = 3, .angle_jitter = 0.4F});
}

static void count_hit(kw_world *world, kw_task *target, const kw_contact *contact) {
    target->hp++;
    kw_kill(world, contact->other);
}

static void define(kw_app *app, kw_world *world) {
    const char *const *name = kw_app_user(app);
    kw_define(world, SHEET_TARGET,
              &(kw_kind_desc){.sprite = *name,
                              .mask_from_sprite = true,
                              .hits = SHOTS,
                              .update = draw_fire,
                              .hit = count_hit});
    kw_define(world, SHEET_GROUND,
              &(kw_kind_desc){
                  .sprite = *name, .mask_from_sprite = true, .terrain = true, .group = GROUNDS});
    kw_define(
        world, SHEET_SHOT,
        &(kw_kind_desc){.swarm = true, .shape = kw_circle(1), .group = SHOTS, .solids = GROUNDS});
}

static void start(kw_world *world) {
    kw_spawn(world, SHEET_TARGET, &(kw_spawn_desc){.pos = {100, 100}});
    kw_spawn(world, SHEET_GROUND, &(kw_spawn_desc){.pos = {95, 106}});
}

kw_app_desc sheet_game_desc(const char **sheet_name) {
    return (kw_app_desc){.title = "sheet",
                         .user = (void *)sheet_name,
                         .setup = setup,
                         .define = define,
                         .start = start};
}
