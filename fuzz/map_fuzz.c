// Opens any bytes as a map. What opens must be drawn, entered, and repeat itself from a snapshot.
// A NUL byte ends the map, and what follows it stands for every file that the map refers to.
// Seed it with tests/map/samples.
#include <kowaza/kowaza.h>

#include <string.h>

enum { SOLID, THING, AREA };
enum { SIDE = 32, TASKS = 64, GROUND = 1 };

typedef struct input {
    const uint8_t *bytes;
    size_t size;
} input;

static bool read_file(void *context, const char *name, kw_buffer *out, kw_error *error) {
    (void)error;
    const input *in = context;
    const uint8_t *nul = memchr(in->bytes, '\0', in->size);
    const size_t first_size = nul ? (size_t)(nul - in->bytes) : in->size;
    if (nul && strcmp(name, "fuzz.tmx") != 0) {
        kw_buffer_append(out, nul + 1, in->size - first_size - 1);
    } else {
        kw_buffer_append(out, in->bytes, first_size);
    }
    return true;
}

static void ignore_problem(void *context, const kw_error *problem) {
    (void)context;
    (void)problem;
}

static void fall(kw_world *world, kw_task *thing) {
    thing->vel = kw_vec(1, 2);
    kw_camera_follow(world, thing->pos, NULL);
}

static void play_levels(kw_world *world) {
    const kw_draw_desc desc = {.width = SIDE, .height = SIDE, .report = ignore_problem};
    kw_draw *draw = kw_draw_create(&desc, NULL);
    for (int32_t i = 0; i < kw_level_count(world); i++) {
        kw_error error;
        kw_level_enter(world, i);
        kw_world_step(world, NULL);
        KW_ASSERT(kw_world_step_checked(world, NULL, &error), error.message);
        kw_draw_begin(draw, (kw_color){0});
        kw_draw_world(draw, world, NULL);
    }
    kw_draw_destroy(draw);
}

static void play(const kw_map *map) {
    const kw_world_desc desc = {
        .width = SIDE, .height = SIDE, .task_capacity = TASKS, .looks_capacity = TASKS};
    kw_world *world = kw_world_create(&desc, NULL);
    kw_define(world, SOLID, &(kw_kind_desc){.classes = "solid, dirt", .group = GROUND});
    kw_define(world, THING,
              &(kw_kind_desc){.classes = "thing, door",
                              .shape = kw_circle(2),
                              .motion = KW_MOTION_SLIDING,
                              .solids = GROUND,
                              .update = fall,
                              .y_sort = true});
    kw_define(world, AREA, &(kw_kind_desc){.classes = "area, spikes", .group = GROUND});
    kw_define_levels(world, map);
    kw_error error;
    if (kw_world_start(world, 1, NULL, &error)) {
        play_levels(world);
    } else {
        KW_ASSERT(error.code == KW_ERROR_LIMIT, error.message);
    }
    kw_world_destroy(world);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    input in = {size > 0 ? bytes : (const uint8_t *)"", size};
    kw_error error;
    kw_map *map =
        kw_map_read(&(kw_map_desc){.name = "fuzz.tmx", .read = read_file, .context = &in}, &error);
    if (map) {
        play(map);
    } else {
        KW_ASSERT(strstr(error.message, "fuzz.tmx") && !strchr(error.message, '\n') &&
                      kw_utf8_is_valid(error.message, strlen(error.message)),
                  "an error must be one line of UTF-8 that names the file");
    }
    kw_map_destroy(map);
    return 0;
}
