// Asking fontconfig for a font. It is loaded when it is needed, as SDL loads X11, so that a game
// links no part of it and still starts on a system that has none.
#include "draw/text/system_font.h"

#if defined(_WIN32) || defined(__APPLE__) || defined(__EMSCRIPTEN__)

bool kwi_fontconfig_find(kw_system_font which, kwi_font_file *found) {
    (void)which;
    (void)found;
    return false;
}

#else

#include <SDL.h>
#include <string.h>

// Families, best first. Any font that has these characters (a kana and a kanji) beats them all.
#define PLAIN_PATTERN                                                                              \
    "MotoyaLCedar,Noto Sans CJK JP,Noto Sans JP,IPAexGothic,IPAGothic,VL Gothic,TakaoGothic,"      \
    "sans\\-serif:lang=ja:charset=3042 65e5"
#define PIXEL_PATTERN "MisakiGothic2nd,MisakiGothic," PLAIN_PATTERN

enum {
    SAMPLE_KANA = 0x3042,
    MATCH_PATTERN = 0,   // FcMatchPattern
    RESULT_MATCH = 0,    // FcResultMatch
    INDEX_MASK = 0xFFFF, // the bits above give an instance of a variable font
};

// The calls that are used, under fontconfig's names less their prefix. Its objects are opaque.
typedef struct fontconfig {
    void *(*InitLoadConfigAndFonts)(void);
    void (*ConfigDestroy)(void *config);
    void *(*NameParse)(const char *name);
    int (*ConfigSubstitute)(void *config, void *pattern, int kind);
    void (*DefaultSubstitute)(void *pattern);
    void *(*FontMatch)(void *config, void *pattern, int *result);
    int (*PatternGetString)(const void *pattern, const char *field, int n, const char **value);
    int (*PatternGetInteger)(const void *pattern, const char *field, int n, int *value);
    int (*PatternGetCharSet)(const void *pattern, const char *field, int n, void **value);
    int (*CharSetHasChar)(const void *set, uint32_t character);
    void (*PatternDestroy)(void *pattern);
} fontconfig;

// ISO C has no cast from an object's pointer to a function's, so the bytes are copied.
static bool load_function(void *library, const char *name, void *function) {
    const void *address = SDL_LoadFunction(library, name);
    memcpy(function, (const void *)&address, sizeof address);
    return address != NULL;
}

// The library stays loaded, since it keeps tables that other users in this process may share.
static bool load(fontconfig *fc) {
    void *library = SDL_LoadObject("libfontconfig.so.1");
#define LOAD(name) load_function(library, "Fc" #name, (void *)&fc->name)
    return library && LOAD(InitLoadConfigAndFonts) && LOAD(ConfigDestroy) && LOAD(NameParse) &&
           LOAD(ConfigSubstitute) && LOAD(DefaultSubstitute) && LOAD(FontMatch) &&
           LOAD(PatternGetString) && LOAD(PatternGetInteger) && LOAD(PatternGetCharSet) &&
           LOAD(CharSetHasChar) && LOAD(PatternDestroy);
#undef LOAD
}

// fontconfig gives its nearest font even when no font is Japanese, so the match is checked.
static void accept_match(const fontconfig *fc, const void *match, kwi_font_file *found) {
    const char *path = NULL;
    void *characters = NULL;
    if (fc->PatternGetString(match, "file", 0, &path) != RESULT_MATCH ||
        fc->PatternGetCharSet(match, "charset", 0, &characters) != RESULT_MATCH ||
        !fc->CharSetHasChar(characters, SAMPLE_KANA) || strlen(path) >= sizeof found->path) {
        return;
    }
    int index = 0;
    fc->PatternGetInteger(match, "index", 0, &index);
    found->index = index & INDEX_MASK;
    memcpy(found->path, path, strlen(path) + 1);
}

bool kwi_fontconfig_find(kw_system_font which, kwi_font_file *found) {
    fontconfig fc;
    void *config = load(&fc) ? fc.InitLoadConfigAndFonts() : NULL;
    if (!config) {
        return false;
    }
    void *pattern =
        fc.NameParse(which == KW_SYSTEM_FONT_JAPANESE_PIXEL ? PIXEL_PATTERN : PLAIN_PATTERN);
    if (pattern) {
        fc.ConfigSubstitute(config, pattern, MATCH_PATTERN);
        fc.DefaultSubstitute(pattern);
        int result = 0;
        void *match = fc.FontMatch(config, pattern, &result);
        if (match) {
            accept_match(&fc, match, found);
            fc.PatternDestroy(match);
        }
        fc.PatternDestroy(pattern);
    }
    fc.ConfigDestroy(config);
    return true;
}

#endif
