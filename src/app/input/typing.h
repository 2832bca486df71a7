// Editing one line of text from SDL's events.
#ifndef KOWAZA_APP_INPUT_TYPING_H
#define KOWAZA_APP_INPUT_TYPING_H

#include <kowaza/text_entry.h>

#include <SDL.h>

enum { KWI_LINE_SIZE = 4 * KW_TEXT_ENTRY_MAX_LENGTH + 1 }; // UTF-8 takes up to 4 bytes a code point

typedef struct kwi_line {
    char text[KWI_LINE_SIZE];
    size_t cursor; // in bytes
} kwi_line;

typedef struct kwi_typing {
    kw_text_entry_status status;
    kwi_line line, composing;
    int32_t max_length;
    kw_rect area;
} kwi_typing;

void kwi_typing_begin(kwi_typing *typing, const kw_text_entry_desc *desc);

// Returns whether the event was typing, and so is nobody else's.
bool kwi_typing_handle(kwi_typing *typing, const SDL_Event *event);

#endif
