// Checks the paths of --screenshot and --record before the run, rather than after it.
#include "app/app.h"

#include <kowaza/pack.h>

#include <string.h>

#define PNG_SIGNATURE "\x89PNG"
#define REPLAY_SIGNATURE "KWRP"

static bool is_device(const char *path) {
    kw_path_info info;
    return kw_path_get_info(path, &info, NULL) && info.type == KW_PATH_OTHER;
}

static bool check_writable(const char *path, kw_error *error) {
    kw_output *output = kw_output_open(&(kw_output_desc){.path = path}, error);
    kw_output_discard(output);
    return output != NULL;
}

// Any of the game's own flags may name a file that it reads.
static bool check_game_flags(const kw_app *app, kw_output_check_desc check, kw_error *error) {
    for (size_t i = 0; i < app->desc.flag_count; i++) {
        check.inputs = app->desc.flags[i].text;
        check.input_count = check.inputs ? 1 : 0;
        if (!kw_output_check(&check, error)) {
            return false;
        }
    }
    return true;
}

static bool check_output(const kw_app *app, const char *path, const char *signature,
                         kw_error *error) {
    if (!path || is_device(path)) {
        return true;
    }
    char program[KW_PATH_SIZE];
    const char *const inputs[] = {app->options.replay, app->options.take_over, app->assets_path,
                                  kw_process_path(program, NULL) ? program : NULL};
    const kw_output_check_desc check = {
        .path = path, .inputs = inputs, .input_count = KW_COUNT(inputs), .signature = signature};
    return kw_output_check(&check, error) && check_game_flags(app, check, error) &&
           check_writable(path, error);
}

// The file need not exist yet, but its folder must.
static bool resolve_output(const char *path, char out[KW_PATH_SIZE]) {
    if (kw_path_resolve(path, out, NULL)) {
        return true;
    }
    kw_path_parent(path, out);
    return kw_path_resolve(out, out, NULL) && kw_path_join(out, kw_path_name(path), out, NULL);
}

static bool check_distinct(const kwi_options *options, kw_error *error) {
    char screenshot[KW_PATH_SIZE];
    char record[KW_PATH_SIZE];
    const bool are_one = options->screenshot && options->record && !is_device(options->record) &&
                         resolve_output(options->screenshot, screenshot) &&
                         resolve_output(options->record, record) && strcmp(screenshot, record) == 0;
    return !are_one ||
           kw_error_set(error, KW_ERROR_INVALID, "%s: is given to both --screenshot and --record",
                        options->record);
}

bool kwi_app_check_outputs(const kw_app *app, kw_error *error) {
    return check_output(app, app->options.screenshot, PNG_SIGNATURE, error) &&
           check_output(app, app->options.record, REPLAY_SIGNATURE, error) &&
           check_distinct(&app->options, error);
}
