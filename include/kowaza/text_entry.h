// Typing one line of text, such as a name, with the player's own layout and input method (IME).
//
// It is for menus: a world never sees it, so pass the result on as start data or in a save. While
// it lasts the keyboard presses no actions, and pads and the mouse still do. The game draws it.
#ifndef KOWAZA_TEXT_ENTRY_H
#define KOWAZA_TEXT_ENTRY_H

#include <kowaza/maths.h>

KW_BEGIN_DECLS

typedef struct kw_app kw_app;

enum { KW_TEXT_ENTRY_MAX_LENGTH = 256 }; // Unicode code points

typedef struct kw_text_entry_desc {
    const char *text;   // to start with; NULL means none
    int32_t max_length; // in code points; 0 means KW_TEXT_ENTRY_MAX_LENGTH
    kw_rect area;       // where the game draws it, so that the IME's candidates show beside it
} kw_text_entry_desc;

typedef enum kw_text_entry_status {
    KW_TEXT_ENTRY_CLOSED, // never begun, or ended by kw_text_entry_end
    KW_TEXT_ENTRY_TYPING,
    KW_TEXT_ENTRY_ACCEPTED,  // by Enter
    KW_TEXT_ENTRY_CANCELLED, // by Escape
} kw_text_entry_status;

// The texts are UTF-8 without control characters, never NULL, and valid until the next frame.
typedef struct kw_text_entry {
    kw_text_entry_status status;
    const char *text;
    int32_t cursor;        // in bytes from the start of `text`
    const char *composing; // what the IME has not settled yet: show it underlined at the cursor
} kw_text_entry;

// `desc` may be NULL. With nobody to type, in a headless run, the text is accepted as it is.
KW_API void kw_text_entry_begin(kw_app *app, const kw_text_entry_desc *desc);

// The status and the text stay as Enter or Escape left them, until the next begin or end.
KW_API kw_text_entry kw_text_entry_get(const kw_app *app);

// Stops the typing, if it is still under way, and keeps the text.
KW_API void kw_text_entry_end(kw_app *app);

KW_END_DECLS

#endif
