// Writes the template into a folder, and takes it all away again if any part fails.
#include "project.h"
#include "template.h"

#include <string.h>

// The paths of the files and folders made so far, each with its NUL.
typedef kw_buffer journal;

// Called before a path is made, so that noting it afterwards cannot fail.
static bool make_room(journal *made, kw_error *error) {
    return kw_buffer_reserve(made, KW_PATH_SIZE) ||
           kw_error_set(error, KW_ERROR_MEMORY, "out of memory");
}

static void note(journal *made, const char *path) {
    kw_buffer_append(made, path, strlen(path) + 1);
}

static void undo(const journal *made) {
    const char *paths = (const char *)made->data;
    for (size_t start = made->size; start-- > 0;) {
        if (start == 0 || paths[start - 1] == '\0') {
            kw_path_remove(paths + start, NULL);
        }
    }
}

static bool is_taken(const kw_path_info *info) {
    return info->type != KW_PATH_MISSING || info->is_link;
}

static bool make_parent(const char *path, journal *made, kw_error *error) {
    char folder[KW_PATH_SIZE];
    kw_path_info info;
    kw_path_parent(path, folder);
    if (!kw_path_get_info(folder, &info, error)) {
        return false;
    }
    if (is_taken(&info) || strcmp(folder, path) == 0) {
        return info.type == KW_PATH_FOLDER ||
               kw_error_set(error, KW_ERROR_EXISTS, "%s is not a folder", folder);
    }
    if (!make_parent(folder, made, error) || !kw_path_get_info(folder, &info, error)) {
        return false;
    }
    if (info.type == KW_PATH_FOLDER) {
        return true; // it is reached through one that was just made, as in "new/../old"
    }
    if (!make_room(made, error) || !kw_folder_create(folder, error)) {
        return false;
    }
    note(made, folder);
    return true;
}

static bool check_free(const char *path, kw_error *error) {
    kw_path_info info;
    return kw_path_get_info(path, &info, error) &&
           (!is_taken(&info) || kw_error_set(error, KW_ERROR_EXISTS,
                                             "%s already exists, so nothing was written", path));
}

static bool write_new_file(const char *path, const kw_buffer *contents, kw_error *error) {
    kw_output *output =
        kw_output_open(&(kw_output_desc){.path = path, .keep_existing = true}, error);
    if (!output) {
        return false;
    }
    if (!kw_output_write(output, contents->data, contents->size, error)) {
        kw_output_discard(output);
        return false;
    }
    return kw_output_commit(output, error);
}

static bool write_file(const project *game, const template_file *file, journal *made,
                       kw_error *error) {
    char path[KW_PATH_SIZE];
    if (!kw_path_join(game->folder, file->name, path, error) || !make_parent(path, made, error) ||
        !make_room(made, error)) {
        return false;
    }
    kw_buffer contents = {0};
    if (file->is_text) {
        project_fill_in(game, (const char *)file->bytes, &contents);
    } else {
        kw_buffer_append(&contents, file->bytes, file->size);
    }
    const bool written = contents.failed ? kw_error_set(error, KW_ERROR_MEMORY, "out of memory")
                                         : write_new_file(path, &contents, error);
    kw_buffer_free(&contents);
    if (written) {
        note(made, path);
    }
    return written;
}

bool project_write(const project *game, kw_error *error) {
    for (size_t i = 0; i < template_file_count; i++) {
        char path[KW_PATH_SIZE];
        if (!kw_path_join(game->folder, template_files[i].name, path, error) ||
            !check_free(path, error)) {
            return false;
        }
    }
    journal made = {0};
    bool written = true;
    for (size_t i = 0; written && i < template_file_count; i++) {
        written = write_file(game, &template_files[i], &made, error);
    }
    if (!written) {
        undo(&made);
    }
    kw_buffer_free(&made);
    return written;
}
