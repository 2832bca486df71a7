// Finding a Japanese font among those that are installed.
#ifndef KOWAZA_DRAW_SYSTEM_FONT_H
#define KOWAZA_DRAW_SYSTEM_FONT_H

#include <kowaza/file.h>
#include <kowaza/text.h>

typedef struct kwi_font_file {
    char path[KW_PATH_SIZE]; // empty when no font was found
    int32_t index;           // among the fonts of a collection
} kwi_font_file;

// The message for none says what to install.
KW_API bool kwi_system_font_find(kw_system_font which, kwi_font_file *found, kw_error *error);

// False when this system has no fontconfig. Otherwise `found` is its answer, which may be none.
KW_API bool kwi_fontconfig_find(kw_system_font which, kwi_font_file *found);

#endif
