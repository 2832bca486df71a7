// Tile terrain in front of backdrops that scroll at different speeds. Left and Right steer the
// camera, which otherwise drifts from end to end.
#include <kowaza/kowaza.h>

enum { LAND };              // kinds
enum { AIR, GRASS, EARTH }; // tiles
enum { WIDTH = 320, HEIGHT = 240, TILE = 16, COLUMNS = 200, ROWS = 15 };

KW_STATE(tour, { float speed; });

static void pan(kw_world *world, kw_task *land) {
    tour *self = kw_task_state(land);
    const float wanted = kw_camera(world).x + self->speed + 4 * kw_direction(world, 0).x;
    const float left = kw_clamp(wanted, 0, COLUMNS * TILE - WIDTH);
    if (left != wanted) {
        self->speed = left == 0 ? 1 : -1;
    }
    kw_set_camera(world, kw_vec(left, 0));
}

static void define(kw_app *app, kw_world *world) {
    (void)app;
    uint8_t cells[ROWS * COLUMNS] = {AIR};
    for (int32_t column = 0; column < COLUMNS; column++) {
        const int32_t top =
            kw_round(12.4f + kw_sin(column * 0.35f) + 0.8f * kw_sin(column * 0.13f));
        for (int32_t row = top; row < ROWS; row++) {
            cells[row * COLUMNS + column] = row == top ? GRASS : EARTH;
        }
    }
    const kw_tiles tiles = {
        .cells = cells, .columns = COLUMNS, .rows = ROWS, .tile_size = {TILE, TILE}};
    kw_define(world, LAND,
              &(kw_kind_desc){.name = "land",
                              .terrain = true,
                              .shape = kw_tiles_shape(&tiles),
                              .sprite = "tiles.png",
                              .frame_width = TILE,
                              .state_size = sizeof(tour),
                              .update = pan});
}

static void start(kw_world *world) {
    kw_spawn(world, LAND, &(kw_spawn_desc){.tint = kw_rgb(0xB090C0), .state = &(tour){1}});
}

static void draw_distance(kw_app *app, kw_draw *draw) {
    static const struct {
        const char *image;
        float share; // of the camera's movement
        float top;
        uint32_t tint;
    } layers[] = {
        {"clouds.png", 0.05f, 24, 0xFFB0A8},
        {"hills.png", 0.15f, 84, 0xD87890},
        {"hills.png", 0.3f, 110, 0x985088},
        {"hills.png", 0.55f, 136, 0x583870},
    };
    const float left = kw_camera(kw_app_world(app)).x;
    kw_draw_gradient(draw, (kw_rect){0, 0, WIDTH, 160}, kw_rgb(0x403888), kw_rgb(0xFFB070));
    kw_draw_circle(draw, kw_vec(220, 104), 30, kw_rgb(0xFFF0B8));
    for (size_t i = 0; i < KW_COUNT(layers); i++) {
        const kw_vec2 scroll = {left * layers[i].share, -layers[i].top};
        kw_draw_backdrop(
            draw, layers[i].image,
            &(kw_backdrop_desc){.scroll = scroll, .one_row = true, .tint = kw_rgb(layers[i].tint)});
    }
}

int main(int argc, char **argv) {
    const kw_app_desc game = {.title = "Parallax",
                              .width = WIDTH,
                              .height = HEIGHT,
                              .define = define,
                              .start = start,
                              .draw_under = draw_distance};
    return kw_run(&game, argc, argv);
}
