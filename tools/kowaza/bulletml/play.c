// kowaza bulletml play. A pattern is a definition, so each save of the file makes a new world, and
// the app only supplies the window and the controls.
#include "files.h"
#include "stage.h"

#include <kowaza/kowaza.h>

enum { FRAMES_BETWEEN_LOOKS = 6, MARGIN = 8, PROBLEM_TOP = 28, MOST_APP_WORDS = 8 };

typedef struct viewer {
    const char *path;
    double rank;
    kw_world *world;
    kw_path_info loaded, seen; // the file as it was when last read, and at the last look
    kw_error problem;          // what is shown; its code is KW_OK when all is well
} viewer;

static kw_path_info look_at(const char *path) {
    kw_path_info info = {0};
    return kw_path_get_info(path, &info, NULL) ? info : (kw_path_info){0};
}

static bool is_same_file(kw_path_info a, kw_path_info b) {
    return a.type == b.type && a.size == b.size && a.modified == b.modified;
}

// An editor may save in several steps, so a file is read once it is the same at two looks.
static void reload_if_saved(viewer *view) {
    const kw_path_info now = look_at(view->path);
    const bool is_steady = is_same_file(now, view->seen);
    view->seen = now;
    if (!is_steady || is_same_file(now, view->loaded)) {
        return;
    }
    view->loaded = now;
    kw_world *fresh =
        stage_create(view->path, &view->rank, stage_ship_pos(view->world), &view->problem);
    if (!fresh) {
        cli_warn("%s; the last good pattern goes on", view->problem.message);
        return;
    }
    kw_world_destroy(view->world);
    view->world = fresh;
    view->problem = (kw_error){0};
    fputs("kowaza: reloaded ", stderr);
    cli_print_name(stderr, view->path);
    fputc('\n', stderr);
}

static void draw_view(const viewer *view, kw_draw *draw) {
    const stage_globals *globals = kw_globals_const(view->world);
    kw_draw_world(draw, view->world, NULL);
    kw_draw_flush(draw);
    kw_draw_printf(draw, &(kw_text_desc){.pos = {MARGIN, MARGIN}, .outline = 1},
                   "RANK %g   BULLETS %d   HITS %d", view->rank,
                   (int)stage_bullet_count(view->world), (int)globals->hits);
    if (view->problem.code != KW_OK) {
        kw_draw_text(draw, view->problem.message,
                     &(kw_text_desc){.pos = {MARGIN, PROBLEM_TOP},
                                     .color = kw_rgb(0xFFE060),
                                     .wrap = STAGE_WIDTH - 2 * MARGIN,
                                     .outline = 1});
    }
}

static void run_frames(viewer *view, kw_app *app) {
    while (kw_app_frame(app)) {
        if (kw_app_get_info(app).frames % FRAMES_BETWEEN_LOOKS == 0) {
            reload_if_saved(view);
        }
        const kw_input input = kw_controls_input(kw_app_controls(app), 0);
        kw_world_step(view->world, &input);
        if (view->problem.code == KW_OK && !stage_check(view->world, &view->problem)) {
            cli_warn("%s", view->problem.message);
        }
        kw_draw *draw = kw_app_begin_draw(app);
        if (draw) {
            draw_view(view, draw);
        }
    }
}

// Makes the app's command line out of those of this command's options that are the app's own.
static int list_app_words(const cli_args *args, const char *words[MOST_APP_WORDS]) {
    static const char *const with_values[] = {"--frames", "--screenshot"};
    int count = 0;
    words[count++] = "kowaza";
    words[count++] = "--mute";
    for (size_t i = 0; i < KW_COUNT(with_values); i++) {
        if (cli_value(args, with_values[i])) {
            words[count++] = with_values[i];
            words[count++] = cli_value(args, with_values[i]);
        }
    }
    if (cli_value(args, "--headless")) {
        words[count++] = "--headless";
    }
    return count;
}

static bool check_usage(const cli_args *args, viewer *view, kw_error *error) {
    int32_t frames = 0;
    if (cli_is_standard_input(view->path)) {
        return kw_error_set(error, KW_ERROR_INVALID,
                            "it needs a file to watch; write ./- for one named -");
    }
    return bulletml_rank(args, &view->rank, error) &&
           cli_integer(args, "--frames", 1, INT32_MAX, &frames, error);
}

cli_status bulletml_play(const cli_args *args, kw_error *error) {
    viewer view = {.path = args->operands[0]};
    if (!check_usage(args, &view, error)) {
        return CLI_BAD_USAGE;
    }
    view.loaded = view.seen = look_at(view.path);
    view.world = stage_create(view.path, &view.rank, kw_vec(SHIP_X, SHIP_Y), error);
    if (!view.world) {
        return CLI_FAILED;
    }
    const kw_app_desc desc = {.title = kw_path_name(view.path),
                              .width = STAGE_WIDTH,
                              .height = STAGE_HEIGHT,
                              .background = kw_rgb(0x141428),
                              .no_overlay = true};
    const char *words[MOST_APP_WORDS] = {0};
    const int count = list_app_words(args, words);
    int status = 0;
    kw_app *app = kw_app_create(&desc, count, (char **)words, &status);
    if (app) {
        run_frames(&view, app);
        status = kw_app_destroy(app);
    }
    kw_world_destroy(view.world);
    if (status != 0) {
        kw_error_set(error, KW_ERROR_DEVICE, "the viewer failed, as the message above says");
    }
    return status == 0 ? CLI_OK : CLI_FAILED;
}
