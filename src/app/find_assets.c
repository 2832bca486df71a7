// Finds a game's assets from where its program is, so that the working folder does not matter.
#include "app/app.h"

#include <kowaza/vfs.h>

#include <stdio.h>
#include <string.h>

// What kowaza_add_game writes beside a program in the build tree.
#define NOTE_SUFFIX ".assets-path"

typedef struct program_place {
    char folder[KW_PATH_SIZE];
    char name[KW_PATH_SIZE]; // without ".exe"
} program_place;

static bool find_program(program_place *place, kw_error *error) {
    if (!kw_process_path(place->folder, error)) {
        return false;
    }
    snprintf(place->name, sizeof place->name, "%s", kw_path_name(place->folder));
    char *extension = strrchr(place->name, '.');
    if (extension && SDL_strcasecmp(extension, ".exe") == 0) {
        *extension = '\0';
    }
    kw_path_parent(place->folder, place->folder);
    return true;
}

static bool exists(const char *path) {
    kw_path_info info;
    return kw_path_get_info(path, &info, NULL) && info.type != KW_PATH_MISSING;
}

static bool find_in_folder(char out[KW_PATH_SIZE], const char *folder) {
    // Only a folder will do: a file of this name may be the program itself.
    kw_path_info info;
    if (kw_path_join(folder, "assets", out, NULL) && kw_path_get_info(out, &info, NULL) &&
        info.type == KW_PATH_FOLDER) {
        return true;
    }
    static const char *const names[] = {"assets.kwp", "assets.zip"};
    for (size_t i = 0; i < KW_COUNT(names); i++) {
        if (kw_path_join(folder, names[i], out, NULL) && exists(out)) {
            return true;
        }
    }
    return false;
}

static bool find_by_note(char out[KW_PATH_SIZE], const program_place *place,
                         const kw_allocator *allocator) {
    kw_buffer path = {.allocator = allocator};
    kw_buffer note = {.allocator = allocator};
    kw_buffer_printf(&path, "%s/%s" NOTE_SUFFIX, place->folder, place->name);
    const bool was_read = !path.failed &&
                          kw_file_read((const char *)path.data, KW_PATH_SIZE - 1, &note, NULL) &&
                          note.size > 0;
    if (was_read) {
        const char *text = (const char *)note.data;
        snprintf(out, KW_PATH_SIZE, "%.*s", (int)strcspn(text, "\r\n"), text);
    }
    kw_buffer_free(&path);
    kw_buffer_free(&note);
    return was_read && exists(out);
}

static bool find_installed(char out[KW_PATH_SIZE], const program_place *place) {
    char share[KW_PATH_SIZE];
    return kw_path_join(place->folder, "../share", share, NULL) &&
           kw_path_join(share, place->name, share, NULL) && find_in_folder(out, share);
}

static bool is_absolute(const char *path) {
    return path[0] == '/' || path[0] == '\\' || (path[0] != '\0' && path[1] == ':');
}

static bool mount(kw_app *app, const char *path, kw_error *error) {
    snprintf(app->assets_path, sizeof app->assets_path, "%s", path);
    return kw_vfs_mount(app->vfs, &(kw_mount_desc){.path = path, .key = app->desc.key}, error);
}

bool kwi_app_mount_assets(kw_app *app, kw_error *error) {
    const char *chosen = app->desc.assets;
    if (app->options.assets || (chosen && is_absolute(chosen))) {
        return mount(app, app->options.assets ? app->options.assets : chosen, error);
    }
    program_place place;
    char path[KW_PATH_SIZE];
    if (!find_program(&place, error)) {
        return false;
    }
    if (chosen && !kw_path_join(place.folder, chosen, path, error)) {
        return false;
    }
    if (chosen && exists(path)) {
        return mount(app, path, error);
    }

    kw_error problem;
    const kw_mount_desc appended = {.executable = true, .key = app->desc.key};
    if (kw_vfs_mount(app->vfs, &appended, &problem)) {
        return true;
    }
    if (problem.code != KW_ERROR_NOT_FOUND) {
        return kw_error_set(error, problem.code, "%s", problem.message);
    }
    if (chosen) { // it is missing, and this is not a shipped game, which holds it
        return mount(app, path, error);
    }
    if (find_by_note(path, &place, app->allocator) || find_in_folder(path, place.folder) ||
        find_installed(path, &place) || find_in_folder(path, ".")) {
        return mount(app, path, error);
    }
    return true; // a game may have none, and whatever it then asks for is reported by name
}
