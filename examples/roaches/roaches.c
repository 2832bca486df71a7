// Two kinds of wandering insect. What all of one kind have in common (the sprite, and the hit
// rectangles of the body and the feelers) is stored once, in the kind. The panel shows the memory
// that this saves. Z lets in more insects, and F1 shows their rectangles.
#include <kowaza/kowaza.h>

enum { ROACH, BEETLE, KINDS, NEST = KINDS }; // kinds
enum { INSECTS = 1 };                        // groups
enum { WIDTH = 320, HEIGHT = 240, FLOOR_HEIGHT = 180, BROOD = 30, MOST = 600 };

KW_STATE(insect, { float speed, turn; });

static const kw_rect room = {0, 0, WIDTH, FLOOR_HEIGHT};
static size_t sprite_bytes[KINDS];

static void wander(kw_world *world, kw_task *task) {
    insect *self = kw_task_state(task);
    task->angle = kw_angle_wrap(task->angle + self->turn);
    if (!kw_rect_contains(room, task->pos)) {
        task->angle = kw_vec_angle(kw_vec_sub(kw_vec(room.w / 2, room.h / 2), task->pos));
    }
    task->vel = kw_polar(self->speed, task->angle);
    KW_BEGIN(task);
    for (;;) {
        self->speed = kw_random_float(kw_rng(world), 0.1f, task->kind == ROACH ? 1.5f : 0.5f);
        self->turn = kw_random_float(kw_rng(world), -0.04f, 0.04f);
        KW_WAIT(task, kw_random_int(kw_rng(world), 20, 60));
    }
    KW_END(task);
}

// It turns away from what its feelers touch, and is pushed off what its body does.
static void meet(kw_world *world, kw_task *task, const kw_contact *contact) {
    (void)world;
    if (contact->sensor) {
        task->angle += kw_vec_cross(task->vel, contact->normal) > 0 ? 0.1f : -0.1f;
    } else {
        task->pos = kw_vec_add(task->pos, kw_vec_scale(contact->normal, 0.5f));
    }
}

static void hatch(kw_world *world, kw_task *nest) {
    if ((nest->age > 0 && !kw_pressed(world, 0, KW_A)) ||
        kw_count(world, kw_in_groups(INSECTS)) >= MOST) {
        return;
    }
    for (int32_t i = 0; i < KINDS * BROOD; i++) {
        const kw_vec2 pos = kw_random_in_rect(kw_rng(world), room);
        const float angle = kw_random_float(kw_rng(world), -KW_PI, KW_PI);
        kw_spawn(world, i % KINDS, &(kw_spawn_desc){.pos = pos, .angle = angle});
    }
}

static void define_insect(kw_app *app, int32_t kind, const char *name, const char *sprite,
                          int32_t length) {
    kw_define(
        kw_app_world(app), kind,
        &(kw_kind_desc){.name = name,
                        .sprite = sprite,
                        .frame_width = length,
                        .animation = {.count = 2, .hold = 5},
                        .shape = kw_rectangle(length - 4, 6),
                        .sensor = kw_shape_offset(kw_rectangle(6, 10), kw_vec(length / 2.0f, 0)),
                        .shape_turns = true,
                        .group = INSECTS,
                        .hits = INSECTS,
                        .state_size = sizeof(insect),
                        .update = wander,
                        .hit = meet});
    kw_assets *assets = kw_app_assets(app);
    const kw_image image =
        kw_image_load(assets, sprite, &(kw_image_desc){.scope = kw_app_scope(app)}, NULL);
    const kw_pixels pixels = kw_image_pixels(assets, image);
    sprite_bytes[kind] = sizeof(kw_color) * pixels.width * pixels.height;
}

static void define(kw_app *app, kw_world *world) {
    define_insect(app, ROACH, "roach", "roach.png", 16);
    define_insect(app, BEETLE, "beetle", "beetle.png", 12);
    kw_define(world, NEST, &(kw_kind_desc){.name = "nest", .update = hatch});
}

static void start(kw_world *world) {
    kw_spawn(world, NEST, NULL);
}

static void draw_memory(kw_app *app, kw_draw *draw) {
    const kw_world *world = kw_app_world(app);
    kw_draw_rect(draw, (kw_rect){0, FLOOR_HEIGHT, WIDTH, HEIGHT - FLOOR_HEIGHT}, kw_rgb(0x281C18));
    kw_text_desc line = {.pos = {8, FLOOR_HEIGHT + 6}};
    int32_t shared_total = 0;
    int32_t copied_total = 0;
    for (int32_t number = 0; number < KINDS; number++) {
        const kw_kind_desc *kind = kw_kind_get(world, number);
        const int32_t count = kw_count(world, kw_of_kind(number));
        const int32_t own = (int32_t)(sizeof(kw_task) + kind->state_size);
        const int32_t common =
            (int32_t)(sprite_bytes[number] + sizeof kind->shape + sizeof kind->sensor);
        kw_draw_printf(draw, &line, "%3d x %-6s  %d bytes each, and %4d in the kind", count,
                       kind->name, own, common);
        line.pos.y += 12;
        shared_total += count * own + common;
        copied_total += count * (own + common);
    }
    line.color = kw_rgb(0xFFD860);
    kw_draw_printf(draw, &line, "Shared: %d bytes. With a copy each: %d.\nSaved: %d bytes.",
                   shared_total, copied_total, copied_total - shared_total);
}

int main(int argc, char **argv) {
    const kw_app_desc game = {.title = "Roaches",
                              .width = WIDTH,
                              .height = HEIGHT,
                              .background = kw_rgb(0xE8D8B0),
                              .define = define,
                              .start = start,
                              .draw = draw_memory};
    return kw_run(&game, argc, argv);
}
