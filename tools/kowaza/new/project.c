#include "project.h"

#include <kowaza/system.h>
#include <kowaza/utf8.h>

#include <ctype.h>
#include <stdio.h>
#include <string.h>

// CMake and make cannot build in a folder with some of these, and Windows has no file with the
// rest.
static const char FORBIDDEN[] = "\"#$%*:;<>?[]\\|";

// Targets and files that CMake, make, Ninja or the template put at the top of the build folder.
static const char *const RESERVED[] = {"all",
                                       "build.ninja",
                                       "clean",
                                       "cmake_check_build_system",
                                       "cmake_force",
                                       "cmake_install.cmake",
                                       "CMakeCache.txt",
                                       "CMakeFiles",
                                       "compile_commands.json",
                                       "CTestTestfile.cmake",
                                       "default_target",
                                       "depend",
                                       "edit_cache",
                                       "GNUmakefile",
                                       "help",
                                       "install",
                                       "list_install_components",
                                       "Makefile",
                                       "preinstall",
                                       "rebuild_cache",
                                       "record",
                                       "ship",
                                       "test",
                                       "Testing"};

// Some file systems do not tell the cases apart.
static bool equal_in_any_case(const char *a, const char *b) {
    while (*a && tolower((unsigned char)*a) == tolower((unsigned char)*b)) {
        a++;
        b++;
    }
    return *a == *b;
}

static bool is_reserved(const char *name) {
    for (size_t i = 0; i < KW_COUNT(RESERVED); i++) {
        if (equal_in_any_case(name, RESERVED[i])) {
            return true;
        }
    }
    return name[0] == '-'; // the linker would read it as an option
}

static bool is_separator(char character) {
#ifdef _WIN32
    return character == '/' || character == '\\';
#else
    return character == '/';
#endif
}

// Takes "/" and "/." off the end.
static void trim_folder(char *path) {
    size_t length = strlen(path);
    while (length > 1 && (is_separator(path[length - 1]) ||
                          (path[length - 1] == '.' && is_separator(path[length - 2])))) {
        path[--length] = '\0';
    }
}

static bool find_name(project *game, kw_error *error) {
    char resolved[KW_PATH_SIZE];
    const char *name = kw_path_name(game->folder);
    if (strcmp(name, ".") == 0 || strcmp(name, "..") == 0) {
        if (!kw_path_resolve(game->folder, resolved, error)) {
            return false;
        }
        name = kw_path_name(resolved);
    }
    snprintf(game->name, sizeof game->name, "%s", name);
    return true;
}

static bool is_printable(const char *name) {
    char shown[KW_PATH_SIZE];
    snprintf(shown, sizeof shown, "%s", name);
    return strcmp(kw_utf8_make_printable(shown), name) == 0;
}

static bool check_name(const char *name, kw_error *error) {
    const size_t length = strlen(name);
    if (length == 0) {
        return kw_error_set(error, KW_ERROR_INVALID,
                            "the folder needs a name, to give to the game");
    }
    if (!kw_utf8_is_valid(name, length)) {
        return kw_error_set(error, KW_ERROR_INVALID, "the folder's name is not UTF-8");
    }
    if (!is_printable(name)) {
        return kw_error_set(error, KW_ERROR_INVALID, "the folder's name has a control character");
    }
    const char *forbidden = strpbrk(name, FORBIDDEN);
    if (forbidden) {
        return kw_error_set(error, KW_ERROR_INVALID,
                            "%s: a game with '%c' in its name cannot be built on every system",
                            name, *forbidden);
    }
    if (name[0] == ' ' || name[length - 1] == ' ') {
        return kw_error_set(error, KW_ERROR_INVALID, "'%s' starts or ends with a space", name);
    }
    if (kw_path_is_reserved(name)) {
        return kw_error_set(error, KW_ERROR_INVALID,
                            "%s: Windows reserves this name, so the game could not be built there",
                            name);
    }
    if (equal_in_any_case(name, "assets.kwp")) {
        return kw_error_set(error, KW_ERROR_INVALID, "%s is the name of the game's pack", name);
    }
    return true;
}

// The tool is PREFIX/bin/kowaza, whether it was installed or not.
static bool find_prefix(char prefix[KW_PATH_SIZE], kw_error *error) {
    if (!kw_process_path(prefix, error)) {
        return false;
    }
    kw_path_parent(prefix, prefix);
    kw_path_parent(prefix, prefix);
    return true;
}

bool project_describe(project *game, const char *folder, kw_error *error) {
    if (strlen(folder) >= sizeof game->folder) {
        return kw_error_set(error, KW_ERROR_LIMIT, "%s: the path is too long", folder);
    }
    snprintf(game->folder, sizeof game->folder, "%s", folder);
    trim_folder(game->folder);
    if (!find_name(game, error) || !check_name(game->name, error)) {
        return false;
    }
    game->name_is_reserved = is_reserved(game->name);
    return kw_path_join(game->name_is_reserved ? "build/bin" : "build", game->name, game->program,
                        error) &&
           find_prefix(game->prefix, error);
}

void append_shell_word(kw_buffer *out, const char *word) {
    if (!strpbrk(word, " \t\n!\"#$&'()*;<>?[]^`{|}~")) {
        kw_buffer_text(out, word);
        return;
    }
#ifdef _WIN32
    kw_buffer_printf(out, "\"%s\"", word); // no path there holds a double quote
#else
    kw_buffer_u8(out, '\'');
    for (; *word; word++) {
        if (*word == '\'') {
            kw_buffer_text(out, "'\\''");
        } else {
            kw_buffer_u8(out, (uint8_t)*word);
        }
    }
    kw_buffer_u8(out, '\'');
#endif
}

static void append_cmake_path(kw_buffer *out, const char *path) {
    for (; *path; path++) {
        if (strchr("\"$\\", *path) && !is_separator(*path)) {
            kw_buffer_u8(out, '\\');
        }
        kw_buffer_u8(out, is_separator(*path) ? '/' : (uint8_t)*path);
    }
}

// Moves past `word` if the text starts with it.
static bool take(const char **text, const char *word) {
    const size_t length = strlen(word);
    const bool found = strncmp(*text, word, length) == 0;
    *text += found ? length : 0;
    return found;
}

void project_fill_in(const project *game, const char *text, kw_buffer *out) {
    while (*text) {
        if (take(&text, "@NAME@")) {
            kw_buffer_text(out, game->name);
        } else if (take(&text, "@PROGRAM@")) {
            append_shell_word(out, game->program);
        } else if (take(&text, "@PREFIX@")) {
            append_cmake_path(out, game->prefix);
        } else if (take(&text, "@VERSION@")) {
            kw_buffer_text(out, KW_VERSION);
        } else if (take(&text, "@PLACE@")) {
            kw_buffer_text(out, game->name_is_reserved ? " RUNTIME_OUTPUT_DIRECTORY bin" : "");
        } else {
            kw_buffer_u8(out, (uint8_t)*text++);
        }
    }
}
