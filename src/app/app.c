// Making an app, and taking it apart.
#include "app/app.h"
#include "draw/sprites/sheet_pixels.h"

#include <kowaza/audio.h>
#include <kowaza/draw.h>
#include <kowaza/utf8.h>
#include <kowaza/vfs.h>

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum { DEFAULT_WIDTH = 640, DEFAULT_HEIGHT = 480 };

void kwi_app_report(void *app, const kw_error *problem) {
    kw_error shown = *problem; // a game's `setup` may have filled it in by hand
    fprintf(stderr, "%s: %s\n", ((const kw_app *)app)->program,
            kw_utf8_make_printable(shown.message));
}

void kwi_app_fail(kw_app *app, const kw_error *problem) {
    kwi_app_report(app, problem);
    // After a double click on Windows there is no standard error, and the game would just vanish.
    const bool was_heard = fflush(stderr) == 0 && !ferror(stderr);
    if (!was_heard && !app->options.headless) {
        SDL_ShowSimpleMessageBox(SDL_MESSAGEBOX_ERROR, app->desc.title, problem->message,
                                 app->window);
    }
    kw_app_quit(app, KWI_EXIT_FAILURE);
}

static kw_app_desc with_defaults(const kw_app_desc *given, const char *program) {
    kw_app_desc desc = *given;
    // Not the program's name: renaming the file must not lock its replays out.
    desc.name = desc.name ? desc.name : desc.title;
    desc.title = desc.title ? desc.title : program;
    desc.width = desc.width ? desc.width : DEFAULT_WIDTH;
    desc.height = desc.height ? desc.height : DEFAULT_HEIGHT;
    if (desc.view.w == 0 || desc.view.h == 0) {
        desc.view = (kw_recti){0, 0, desc.width, desc.height};
    }
    KW_ASSERT(desc.define || !desc.start, "a game with `start` needs `define` too");
    KW_ASSERT(desc.define || desc.map_count == 0, "a game with `maps` needs `define` too");
    return desc;
}

static bool open_assets(kw_app *app, kw_error *error) {
    app->vfs = kw_vfs_create(&(kw_vfs_desc){.allocator = app->allocator}, error);
    if (!app->vfs || !kwi_app_mount_assets(app, error)) {
        return false;
    }
    const kw_assets_desc desc = {.vfs = app->vfs,
                                 .report = kwi_app_report,
                                 .report_context = app,
                                 .allocator = app->allocator};
    app->assets = kw_assets_create(&desc, error);
    return app->assets != NULL;
}

static bool open_audio(kw_app *app, kw_error *error) {
    const kw_audio_desc desc = {.assets = app->assets,
                                .rate = KWI_APP_AUDIO_RATE,
                                .offline = app->options.headless || app->options.mute,
                                .report = kwi_app_report,
                                .report_context = app,
                                .allocator = app->allocator};
    app->audio = kw_audio_create(&desc, error);
    return app->audio != NULL;
}

static bool open_controls(kw_app *app, kw_error *error) {
    const kwi_controls_desc desc = {.players = app->desc.players,
                                    .dead_zone = app->desc.dead_zone,
                                    .actions = app->desc.actions,
                                    .action_count = app->desc.action_count};
    return kwi_controls_init(&app->controls, &desc, error);
}

static bool load_mask_sprite(void *context, const char *sprite, kw_pixels *pixels,
                             kw_error *error) {
    kw_app *app = context;
    const kw_image image = kw_image_load(app->assets, sprite, NULL, error);
    kw_asset_release(app->assets, app->mask_image.asset);
    app->mask_image = image;
    *pixels = kw_image_pixels(app->assets, image);
    return pixels->data != NULL;
}

static bool find_sheet_frame(void *context, const char *sprite, int32_t frame, kw_pixels *pixels) {
    return kwi_sheet_pixels(kw_app_draw(context), sprite, frame, pixels);
}

static bool find_clips(void *context, const char *sprite, kw_sheet_info *sheet, kw_error *error) {
    kw_app *app = context;
    if (kwi_sheet_get_info(kw_app_draw(app), sprite, sheet)) {
        return true;
    }
    kw_pixels pixels;
    const bool loaded = load_mask_sprite(app, sprite, &pixels, error);
    *sheet = kw_image_sheet_info(app->assets, app->mask_image);
    return loaded;
}

static bool open_world(kw_app *app, kw_error *error) {
    const kw_app_desc *game = &app->desc;
    if (!game->define) {
        return true;
    }
    const kw_world_desc desc = {.name = game->name,
                                .version = game->version,
                                .rules = game->rules,
                                .bulletml_capacity = game->bulletml_capacity,
                                .script_capacity = game->script_capacity,
                                .width = game->view.w,
                                .height = game->view.h,
                                .players = game->players,
                                .globals_size = game->globals_size,
                                .start_size = game->start_size,
                                .start = game->start,
                                .task_capacity = game->task_capacity,
                                .looks_capacity = game->looks_capacity,
                                .field_capacity = game->field_capacity,
                                .cue_capacity = game->cue_capacity,
                                .touch_capacity = game->touch_capacity,
                                .sprite_source = load_mask_sprite,
                                .sheet_source = find_sheet_frame,
                                .clip_source = find_clips,
                                .sprite_context = app,
                                .user = game->user,
                                .allocator = app->allocator};
    app->world = kw_world_create(&desc, error);
    return app->world != NULL;
}

static uint64_t first_seed(const kwi_options *options) {
    if (options->has_seed) {
        return options->seed;
    }
    kw_random scramble = {SDL_GetPerformanceCounter() ^ kwi_process_id()};
    return options->headless ? 1 : kw_random_bits(&scramble);
}

static bool start_game(kw_app *app, kw_error *error) {
    kwi_reload_open(app);
    app->options.seed = first_seed(&app->options);
    app->play = (kwi_play){.demo = app->options.headless || app->options.demo,
                           .skipping = app->options.skip_to > 0,
                           .assisted = kwi_has_head_start(&app->options),
                           .speed = 1,
                           .seeds = {app->options.seed},
                           .scratch = {.allocator = app->allocator}};
    app->cues.signals.allocator = app->allocator;
    app->overlay.open = app->options.debug;
    kw_error_set(error, KW_ERROR_INVALID, "the game's setup failed"); // unless it says why
    if (app->desc.setup && !app->desc.setup(app, error)) {
        return false;
    }
    app->was_set_up = true;
    if (!app->world) {
        return true;
    }
    if (!kwi_app_define_levels(app, error)) {
        return false;
    }
    app->desc.define(app, app->world);
    return kwi_play_start(app, error);
}

static bool open_app(kw_app *app, kw_error *error) {
    app->tracker = kw_tracker_create(app->desc.allocator);
    if (!app->tracker) {
        return kw_error_set(error, KW_ERROR_MEMORY, "out of memory");
    }
    app->allocator = kw_tracker_allocator(app->tracker);
    app->scope.allocator = app->allocator;
    return open_controls(app, error) && open_assets(app, error) &&
           kwi_app_check_outputs(app, error) && kwi_app_open_window(app, error) &&
           kwi_app_dress_window(app, error) && open_audio(app, error) && open_world(app, error) &&
           start_game(app, error);
}

// False when the program has nothing more to do.
static bool read_flags(kwi_options *options, const kw_app_desc *desc, const char *program, int argc,
                       char **argv, int *status) {
    kw_error error;
    if (!kwi_options_parse(options, desc, argc, argv, &error)) {
        fprintf(stderr, "%s: %s\nTry '%s --help'.\n", program, error.message, program);
        *status = KWI_EXIT_USAGE;
        return false;
    }
    if (options->help) {
        kwi_options_print_help(desc, program);
    } else if (options->version) {
        printf("%s, version %" PRIu32 " (Kowaza " KW_VERSION ")\n",
               desc->title ? desc->title : program, desc->version);
    }
    return !options->help && !options->version;
}

kw_app *kw_app_create(const kw_app_desc *desc, int argc, char **argv, int *status) {
    KW_ASSERT(desc && status, "kw_app_create needs a descriptor and a place for the status");
    if (argc > 0) {
        kw_process_use_utf8(&argc, &argv);
    }
    char program[KWI_PROGRAM_NAME_SIZE];
    snprintf(program, sizeof program, "%s", argc > 0 ? kw_path_name(argv[0]) : "game");
    kw_utf8_make_printable(program);
    kwi_options options;
    *status = 0;
    if (!read_flags(&options, desc, program, argc, argv, status)) {
        return NULL;
    }
    kw_app *app = KW_NEW(desc->allocator, kw_app, 1);
    if (!app) {
        fprintf(stderr, "%s: out of memory\n", program);
        *status = KWI_EXIT_FAILURE;
        return NULL;
    }
    memcpy(app->program, program, sizeof program);
    app->desc = with_defaults(desc, app->program);
    app->options = options;
    app->quitting = options.frames == 0;
    kw_error error;
    if (!open_app(app, &error)) {
        kwi_app_fail(app, &error);
        app->over = true;
        *status = kw_app_destroy(app);
        return NULL;
    }
    return app;
}

int kw_app_destroy(kw_app *app) {
    if (!app) {
        return 0;
    }
    kwi_app_conclude(app);
    if (app->was_set_up && app->desc.shutdown) {
        app->desc.shutdown(app);
    }
    if (app->play.started) {
        kwi_app_report_full_pools(app);
    }
    kwi_play_close(app);
    kwi_reload_close(app);
    kw_scope_close(&app->scope);
    kw_buffer_free(&app->cues.signals);
    kw_world_destroy(app->world);
    kw_audio_destroy(app->audio);
    kwi_app_close_window(app);
    kw_assets_destroy(app->assets);
    kw_vfs_destroy(app->vfs);
    if (app->tracker) {
        kw_tracker_report(app->tracker, NULL, NULL);
        kw_tracker_destroy(app->tracker);
    }
    const int status = app->status;
    kw_free(app->desc.allocator, app);
    return status;
}

int kw_run(const kw_app_desc *desc, int argc, char **argv) {
    int status = 0;
    kw_app *app = kw_app_create(desc, argc, argv, &status);
    if (!app) {
        return status;
    }
    while (kw_app_frame(app)) {
    }
    return kw_app_destroy(app);
}

void kw_app_quit(kw_app *app, int status) {
    app->quitting = true;
    if (app->status == 0) {
        app->status = status;
    }
}
