// Where there is no fontconfig to ask, well-known files are looked for in the folders of fonts.
#include "draw/text/system_font.h"

#include "base/os.h"

#include <SDL.h>
#include <stdio.h>
#include <string.h>

enum { MAX_FOLDER_DEPTH = 3 };

// Best first. The pixel fonts come before the rest, and are skipped unless they are asked for.
static const char *const known_files[] = {
    "misaki_gothic_2nd.ttf",
    "misaki_gothic.ttf",
    // Linux
    "MTLc3m.ttf",
    "NotoSansCJK-Regular.ttc",
    "NotoSansCJK-VF.ttc",
    "NotoSansJP-Regular.otf",
    "ipaexg.ttf",
    "ipag.ttf",
    "VL-Gothic-Regular.ttf",
    "TakaoGothic.ttf",
    // Windows
    "meiryo.ttc",
    "YuGothM.ttc",
    "msgothic.ttc",
    // macOS, which may store the voiced mark of the first name as a character of its own
    "ヒラギノ角ゴシック W3.ttc",
    "ヒラキ\u3099ノ角コ\u3099シック W3.ttc",
    "Arial Unicode.ttf",
    // Last resorts
    "DroidSansFallbackFull.ttf",
    "misaki_gothic.ttf",
};

enum { PIXEL_FONT_COUNT = 2 };

typedef struct search {
    size_t first, best; // indices into known_files; `best` is its length until one is found
    char *found;
} search;

typedef struct level {
    search *search;
    const char *folder;
    int32_t depth;
} level;

static bool visit(void *context, const char *name) {
    const level *here = context;
    search *s = here->search;
    char path[KW_PATH_SIZE];
    kw_path_info info;
    if (!kw_path_join(here->folder, name, path, NULL) || !kw_path_get_info(path, &info, NULL)) {
        return true;
    }
    if (info.type == KW_PATH_FOLDER && here->depth < MAX_FOLDER_DEPTH) {
        kw_folder_list(path, visit, &(level){s, path, here->depth + 1}, NULL);
    }
    for (size_t i = s->first; info.type == KW_PATH_FILE && i < s->best; i++) {
        if (SDL_strcasecmp(name, known_files[i]) == 0) {
            s->best = i;
            memcpy(s->found, path, strlen(path) + 1);
        }
    }
    return true;
}

// A NULL `base` is a variable that is not set.
static void search_under(search *s, const char *base, const char *path) {
    char folder[KW_PATH_SIZE];
    if (base && base[0] && kw_path_join(base, path, folder, NULL)) {
        kw_folder_list(folder, visit, &(level){s, folder, 0}, NULL);
    }
}

#if defined(_WIN32)

static void search_under_variable(search *s, const char *variable, const char *path) {
    char base[KW_PATH_SIZE];
    if (kwi_process_variable(variable, base)) {
        search_under(s, base, path);
    }
}

static void search_system(search *s) {
    search_under_variable(s, "WINDIR", "Fonts");
    search_under_variable(s, "LOCALAPPDATA", "Microsoft/Windows/Fonts");
}

#elif defined(__APPLE__)

static void search_system(search *s) {
    search_under(s, "/System", "Library/Fonts");
    search_under(s, "/", "Library/Fonts");
    search_under(s, SDL_getenv("HOME"), "Library/Fonts");
}

#else

// The XDG base directories, by which systems with no /usr/share say where their data is.
static void search_system(search *s) {
    const char *chosen = SDL_getenv("XDG_DATA_DIRS");
    const char *rest = chosen && chosen[0] ? chosen : "/usr/local/share:/usr/share";
    char base[KW_PATH_SIZE];
    while (rest[0]) {
        const size_t length = strcspn(rest, ":");
        snprintf(base, sizeof base, "%.*s", (int)length, rest);
        search_under(s, base, "fonts");
        rest += length + (rest[length] == ':');
    }
    if (kwi_folder_of_user_data(base, NULL)) {
        search_under(s, base, "fonts");
    }
    search_under(s, SDL_getenv("HOME"), ".fonts");
}

#endif

bool kwi_system_font_find(kw_system_font which, kwi_font_file *found, kw_error *error) {
    *found = (kwi_font_file){0};
    if (!kwi_fontconfig_find(which, found)) {
        search s = {which == KW_SYSTEM_FONT_JAPANESE_PIXEL ? 0 : PIXEL_FONT_COUNT,
                    KW_COUNT(known_files), found->path};
        search_system(&s);
    }
    return found->path[0] || kw_error_set(error, KW_ERROR_NOT_FOUND,
                                          "no Japanese font is installed (Debian and Ubuntu have "
                                          "fonts-motoya-l-cedar and fonts-misaki)");
}
