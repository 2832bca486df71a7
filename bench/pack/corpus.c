#include "corpus.h"

#include <kowaza/random.h>

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MOST_FILES = 100000, QUICK_FILES = 40, SEED = 5, COMMAND_SIZE = 3 * KW_PATH_SIZE };
enum { SMALLEST_FILE = 100, LARGEST_FILE = 2000, FILES_PER_FOLDER = 1000 };

static char workspace[KW_PATH_SIZE];
static corpus corpora[CORPUS_KINDS];

static void clean_up(void) {
    for (size_t kind = 0; kind < CORPUS_KINDS; kind++) {
        for (size_t i = 0; i < corpora[kind].count; i++) {
            free(corpora[kind].names[i]);
        }
        free(corpora[kind].names);
    }
    char command[COMMAND_SIZE];
    snprintf(command, sizeof command, "rm -rf '%s'", workspace);
    if (system(command) != 0) {
        fprintf(stderr, "kowaza-bench: %s is left behind\n", workspace);
    }
}

static bool make_workspace(kw_error *error) {
    const char *chosen = getenv("TMPDIR");
    const bool is_usable = chosen && chosen[0] == '/' && !strchr(chosen, '\'');
    char path[KW_PATH_SIZE];
    if (!kw_path_join(is_usable ? chosen : "/tmp", "kowaza-bench-XXXXXX", path, error)) {
        return false;
    }
    if (!mkdtemp(path)) {
        return kw_error_set(error, KW_ERROR_IO, "%s: cannot be created", path);
    }
    memcpy(workspace, path, sizeof workspace);
    atexit(clean_up);
    return true;
}

static bool add_file(corpus *files, const char *name, const void *bytes, size_t size,
                     kw_error *error) {
    char path[KW_PATH_SIZE];
    char folder[KW_PATH_SIZE];
    if (!kw_path_join(files->folder, name, path, error)) {
        return false;
    }
    kw_path_parent(path, folder);
    if (!kw_folder_create(folder, error) || !kw_file_write(path, bytes, size, error)) {
        return false;
    }
    char *copy = strdup(name);
    KW_ASSERT(copy, "out of memory");
    files->names[files->count++] = copy;
    if (size > files->largest_size) {
        files->largest = copy;
        files->largest_size = size;
    }
    return true;
}

static bool copy_game_file(corpus *files, const char *path, kw_error *error) {
    static const char games[] = "/usr/share/games/";
    kw_path_info info;
    if (strncmp(path, games, strlen(games)) != 0 || !kw_path_get_info(path, &info, NULL) ||
        info.type != KW_PATH_FILE || info.is_link) {
        return true;
    }
    kw_buffer bytes = {0};
    const bool ok = kw_file_read(path, 0, &bytes, error) &&
                    add_file(files, path + strlen(games), bytes.data, bytes.size, error);
    kw_buffer_free(&bytes);
    return ok;
}

static bool copy_games(corpus *files, size_t limit, kw_error *error) {
    FILE *list = popen("dpkg-query -L neverball-data pingus-data", "r");
    char line[KW_PATH_SIZE];
    bool ok = true;
    while (list && fgets(line, sizeof line, list)) {
        line[strcspn(line, "\n")] = '\0';
        ok = ok && (files->count == limit || copy_game_file(files, line, error));
    }
    if (!list || pclose(list) != 0) {
        return kw_error_set(error, KW_ERROR_NOT_FOUND, "needs neverball-data and pingus-data");
    }
    return ok;
}

static bool generate_small_files(corpus *files, size_t count, kw_random *random, kw_error *error) {
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        char name[KW_PATH_SIZE];
        char text[LARGEST_FILE];
        const size_t size = (size_t)kw_random_int(random, SMALLEST_FILE, LARGEST_FILE);
        for (size_t at = 0; at < size; at++) {
            text[at] = (char)kw_random_int(random, 'a', 'p');
        }
        snprintf(name, sizeof name, "set%03zu/file%06zu.txt", i / FILES_PER_FOLDER, i);
        ok = add_file(files, name, text, size, error);
    }
    return ok;
}

static void shuffle(corpus *files, kw_random *random) {
    for (size_t left = files->count; left > 1; left--) {
        const size_t chosen = kw_random_bits(random) % left;
        char *name = files->names[chosen];
        files->names[chosen] = files->names[left - 1];
        files->names[left - 1] = name;
    }
}

const corpus *corpus_get(corpus_kind kind, bool quick, kw_error *error) {
    static kw_error failures[CORPUS_KINDS];
    corpus *files = &corpora[kind];
    kw_error *failure = &failures[kind];
    if (!files->names) {
        const size_t limit = quick ? QUICK_FILES : MOST_FILES;
        const bool is_games = kind == CORPUS_GAMES;
        kw_random random = {SEED};
        files->names = calloc(limit, sizeof *files->names);
        KW_ASSERT(files->names, "out of memory");
        if ((workspace[0] != '\0' || make_workspace(failure)) &&
            kw_path_join(workspace, is_games ? "games" : "small", files->folder, failure) &&
            (is_games ? copy_games(files, limit, failure)
                      : generate_small_files(files, limit, &random, failure))) {
            shuffle(files, &random);
        }
    }
    if (failure->code != KW_OK) {
        *error = *failure;
        return NULL;
    }
    return files;
}

void corpus_archive_path(const corpus *files, const char *extension, char out[KW_PATH_SIZE]) {
    const int length = snprintf(out, KW_PATH_SIZE, "%s.%s", files->folder, extension);
    KW_ASSERT(length < KW_PATH_SIZE, "the temporary folder's path is too long");
}

bool corpus_zip(const corpus *files, int level, const char *path, kw_error *error) {
    char command[COMMAND_SIZE];
    // Without extra attributes (-X) or entries for folders (-D), the ZIP is at its smallest.
    snprintf(command, sizeof command, "cd '%s' && zip -qrXD -%d '%s' .", files->folder, level,
             path);
    kw_path_remove(path, NULL);
    return system(command) == 0 || kw_error_set(error, KW_ERROR_IO, "failed: %s", command);
}

void corpus_warm(const char *path) {
    static char piece[1 << 16];
    const int file = open(path, O_RDONLY);
    if (file < 0) {
        return; // the mount reports it
    }
    fsync(file);
    posix_fadvise(file, 0, 0, POSIX_FADV_DONTNEED);
    while (read(file, piece, sizeof piece) > 0) {
    }
    close(file);
}
