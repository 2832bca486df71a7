#include "app/input/typing.h"

#include <kowaza/utf8.h>

#include <string.h>

static bool is_control(uint32_t character) {
    enum { DELETE_CHARACTER = 0x7F, NO_BREAK_SPACE = 0xA0 };
    return character < ' ' || (character >= DELETE_CHARACTER && character < NO_BREAK_SPACE);
}

// Inserts at the cursor as much as there is room for.
static void insert(kwi_line *line, const char *text, int32_t max_length) {
    const char *end = text + strlen(text);
    while (text < end && SDL_utf8strlen(line->text) < (size_t)max_length) {
        const char *start = text;
        const uint32_t character = kw_utf8_next(&text, end);
        if (!is_control(character) && character != KW_UTF8_REPLACEMENT) {
            const size_t size = (size_t)(text - start);
            char *place = line->text + line->cursor;
            memmove(place + size, place, strlen(place) + 1);
            memcpy(place, start, size);
            line->cursor += size;
        }
    }
}

static size_t before_cursor(const kwi_line *line) {
    enum { TAG_BITS = 0xC0, CONTINUATION = 0x80 };
    size_t place = line->cursor > 0 ? line->cursor - 1 : 0;
    while (place > 0 && ((uint8_t)line->text[place] & TAG_BITS) == CONTINUATION) {
        place--;
    }
    return place;
}

static size_t after_cursor(const kwi_line *line) {
    const char *next = line->text + line->cursor;
    if (*next) {
        kw_utf8_next(&next, next + strlen(next));
    }
    return (size_t)(next - line->text);
}

static void erase(kwi_line *line, size_t from, size_t to) {
    memmove(line->text + from, line->text + to, strlen(line->text + to) + 1);
    line->cursor = from;
}

static void compose(kwi_typing *typing, const char *text) {
    typing->composing = (kwi_line){.cursor = 0};
    insert(&typing->composing, text, KW_TEXT_ENTRY_MAX_LENGTH);
}

void kwi_typing_begin(kwi_typing *typing, const kw_text_entry_desc *desc) {
    // The text may be the last entry's own, so it is read before that is overwritten.
    kwi_typing fresh = {.status = KW_TEXT_ENTRY_TYPING,
                        .max_length =
                            desc->max_length ? desc->max_length : KW_TEXT_ENTRY_MAX_LENGTH,
                        .area = desc->area};
    insert(&fresh.line, desc->text ? desc->text : "", fresh.max_length);
    *typing = fresh;
}

static void paste(kwi_typing *typing) {
    char *text = SDL_GetClipboardText();
    insert(&typing->line, text ? text : "", typing->max_length);
    SDL_free(text);
}

static void press_key(kwi_typing *typing, const SDL_KeyboardEvent *event) {
    kwi_line *line = &typing->line;
    const SDL_Keycode key = event->keysym.sym;
    const uint16_t held = event->keysym.mod;
    if (key == SDLK_BACKSPACE) {
        erase(line, before_cursor(line), line->cursor);
    } else if (key == SDLK_DELETE) {
        erase(line, line->cursor, after_cursor(line));
    } else if (key == SDLK_LEFT || key == SDLK_RIGHT) {
        line->cursor = key == SDLK_LEFT ? before_cursor(line) : after_cursor(line);
    } else if (key == SDLK_HOME || key == SDLK_END) {
        line->cursor = key == SDLK_HOME ? 0 : strlen(line->text);
    } else if (key == SDLK_v && (held & (KMOD_CTRL | KMOD_GUI)) && !(held & KMOD_ALT)) {
        paste(typing); // with Alt it would be AltGr, which types a character
    } else if ((key == SDLK_RETURN || key == SDLK_KP_ENTER) && !event->repeat) {
        typing->status = KW_TEXT_ENTRY_ACCEPTED;
    } else if (key == SDLK_ESCAPE && !event->repeat) {
        typing->status = KW_TEXT_ENTRY_CANCELLED;
    }
}

// The function keys and Alt+Enter go on working the window and the overlay.
static bool is_for_the_app(const SDL_Keysym *key) {
    return (key->sym >= SDLK_F1 && key->sym <= SDLK_F12) ||
           (key->sym == SDLK_RETURN && (key->mod & KMOD_ALT));
}

bool kwi_typing_handle(kwi_typing *typing, const SDL_Event *event) {
    if (typing->status != KW_TEXT_ENTRY_TYPING) {
        return false;
    }
    switch (event->type) {
    case SDL_TEXTINPUT:
        compose(typing, "");
        insert(&typing->line, event->text.text, typing->max_length);
        return true;
    case SDL_TEXTEDITING:
        compose(typing, event->edit.text);
        return true;
#if SDL_VERSION_ATLEAST(2, 0, 22) // before it, SDL cuts a composition short at 31 bytes
    case SDL_TEXTEDITING_EXT:
        compose(typing, event->editExt.text);
        SDL_free(event->editExt.text);
        return true;
#endif
    case SDL_KEYDOWN:
        // While the IME is composing, every key is its own.
        if (typing->composing.text[0]) {
            return true;
        }
        if (is_for_the_app(&event->key.keysym)) {
            return false;
        }
        press_key(typing, &event->key);
        return true;
    default:
        return false;
    }
}
