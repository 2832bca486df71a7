#include "app/input/source.h"

#include <kowaza/utf8.h>

#include <SDL_scancode.h>
#include <string.h>

// These names are in players' files, so they are ours and not SDL's, and they never change.
static const char *const names[KWI_SOURCE_COUNT] = {
    [SDL_SCANCODE_A] = "A",
    [SDL_SCANCODE_B] = "B",
    [SDL_SCANCODE_C] = "C",
    [SDL_SCANCODE_D] = "D",
    [SDL_SCANCODE_E] = "E",
    [SDL_SCANCODE_F] = "F",
    [SDL_SCANCODE_G] = "G",
    [SDL_SCANCODE_H] = "H",
    [SDL_SCANCODE_I] = "I",
    [SDL_SCANCODE_J] = "J",
    [SDL_SCANCODE_K] = "K",
    [SDL_SCANCODE_L] = "L",
    [SDL_SCANCODE_M] = "M",
    [SDL_SCANCODE_N] = "N",
    [SDL_SCANCODE_O] = "O",
    [SDL_SCANCODE_P] = "P",
    [SDL_SCANCODE_Q] = "Q",
    [SDL_SCANCODE_R] = "R",
    [SDL_SCANCODE_S] = "S",
    [SDL_SCANCODE_T] = "T",
    [SDL_SCANCODE_U] = "U",
    [SDL_SCANCODE_V] = "V",
    [SDL_SCANCODE_W] = "W",
    [SDL_SCANCODE_X] = "X",
    [SDL_SCANCODE_Y] = "Y",
    [SDL_SCANCODE_Z] = "Z",
    [SDL_SCANCODE_1] = "1",
    [SDL_SCANCODE_2] = "2",
    [SDL_SCANCODE_3] = "3",
    [SDL_SCANCODE_4] = "4",
    [SDL_SCANCODE_5] = "5",
    [SDL_SCANCODE_6] = "6",
    [SDL_SCANCODE_7] = "7",
    [SDL_SCANCODE_8] = "8",
    [SDL_SCANCODE_9] = "9",
    [SDL_SCANCODE_0] = "0",
    [SDL_SCANCODE_F1] = "F1",
    [SDL_SCANCODE_F2] = "F2",
    [SDL_SCANCODE_F3] = "F3",
    [SDL_SCANCODE_F4] = "F4",
    [SDL_SCANCODE_F5] = "F5",
    [SDL_SCANCODE_F6] = "F6",
    [SDL_SCANCODE_F7] = "F7",
    [SDL_SCANCODE_F8] = "F8",
    [SDL_SCANCODE_F9] = "F9",
    [SDL_SCANCODE_F10] = "F10",
    [SDL_SCANCODE_F11] = "F11",
    [SDL_SCANCODE_F12] = "F12",
    [SDL_SCANCODE_RETURN] = "Enter",
    [SDL_SCANCODE_ESCAPE] = "Escape",
    [SDL_SCANCODE_BACKSPACE] = "Backspace",
    [SDL_SCANCODE_TAB] = "Tab",
    [SDL_SCANCODE_SPACE] = "Space",
    [SDL_SCANCODE_MINUS] = "Minus",
    [SDL_SCANCODE_EQUALS] = "Equals",
    [SDL_SCANCODE_LEFTBRACKET] = "Left Bracket",
    [SDL_SCANCODE_RIGHTBRACKET] = "Right Bracket",
    [SDL_SCANCODE_BACKSLASH] = "Backslash",
    [SDL_SCANCODE_NONUSHASH] = "Hash",
    [SDL_SCANCODE_SEMICOLON] = "Semicolon",
    [SDL_SCANCODE_APOSTROPHE] = "Apostrophe",
    [SDL_SCANCODE_GRAVE] = "Grave",
    [SDL_SCANCODE_COMMA] = "Comma",
    [SDL_SCANCODE_PERIOD] = "Period",
    [SDL_SCANCODE_SLASH] = "Slash",
    [SDL_SCANCODE_NONUSBACKSLASH] = "Less Than",
    [SDL_SCANCODE_CAPSLOCK] = "Caps Lock",
    [SDL_SCANCODE_PRINTSCREEN] = "Print Screen",
    [SDL_SCANCODE_SCROLLLOCK] = "Scroll Lock",
    [SDL_SCANCODE_PAUSE] = "Pause",
    [SDL_SCANCODE_INSERT] = "Insert",
    [SDL_SCANCODE_DELETE] = "Delete",
    [SDL_SCANCODE_HOME] = "Home",
    [SDL_SCANCODE_END] = "End",
    [SDL_SCANCODE_PAGEUP] = "Page Up",
    [SDL_SCANCODE_PAGEDOWN] = "Page Down",
    [SDL_SCANCODE_LEFT] = "Left",
    [SDL_SCANCODE_RIGHT] = "Right",
    [SDL_SCANCODE_UP] = "Up",
    [SDL_SCANCODE_DOWN] = "Down",
    [SDL_SCANCODE_NUMLOCKCLEAR] = "Num Lock",
    [SDL_SCANCODE_KP_DIVIDE] = "Keypad Divide",
    [SDL_SCANCODE_KP_MULTIPLY] = "Keypad Multiply",
    [SDL_SCANCODE_KP_MINUS] = "Keypad Minus",
    [SDL_SCANCODE_KP_PLUS] = "Keypad Plus",
    [SDL_SCANCODE_KP_ENTER] = "Keypad Enter",
    [SDL_SCANCODE_KP_PERIOD] = "Keypad Period",
    [SDL_SCANCODE_KP_0] = "Keypad 0",
    [SDL_SCANCODE_KP_1] = "Keypad 1",
    [SDL_SCANCODE_KP_2] = "Keypad 2",
    [SDL_SCANCODE_KP_3] = "Keypad 3",
    [SDL_SCANCODE_KP_4] = "Keypad 4",
    [SDL_SCANCODE_KP_5] = "Keypad 5",
    [SDL_SCANCODE_KP_6] = "Keypad 6",
    [SDL_SCANCODE_KP_7] = "Keypad 7",
    [SDL_SCANCODE_KP_8] = "Keypad 8",
    [SDL_SCANCODE_KP_9] = "Keypad 9",
    [SDL_SCANCODE_APPLICATION] = "Menu",
    [SDL_SCANCODE_INTERNATIONAL1] = "Ro",
    [SDL_SCANCODE_INTERNATIONAL2] = "Kana",
    [SDL_SCANCODE_INTERNATIONAL3] = "Yen",
    [SDL_SCANCODE_INTERNATIONAL4] = "Henkan",
    [SDL_SCANCODE_INTERNATIONAL5] = "Muhenkan",
    [SDL_SCANCODE_LCTRL] = "Left Ctrl",
    [SDL_SCANCODE_LSHIFT] = "Left Shift",
    [SDL_SCANCODE_LALT] = "Left Alt",
    [SDL_SCANCODE_LGUI] = "Left Super",
    [SDL_SCANCODE_RCTRL] = "Right Ctrl",
    [SDL_SCANCODE_RSHIFT] = "Right Shift",
    [SDL_SCANCODE_RALT] = "Right Alt",
    [SDL_SCANCODE_RGUI] = "Right Super",
    [KWI_MOUSE_LEFT] = "Mouse Left",
    [KWI_MOUSE_MIDDLE] = "Mouse Middle",
    [KWI_MOUSE_RIGHT] = "Mouse Right",
    [KWI_MOUSE_BACK] = "Mouse Back",
    [KWI_MOUSE_FORWARD] = "Mouse Forward",
    [KWI_WHEEL_UP] = "Wheel Up",
    [KWI_WHEEL_DOWN] = "Wheel Down",
    [KWI_PAD_A] = "Pad A",
    [KWI_PAD_B] = "Pad B",
    [KWI_PAD_X] = "Pad X",
    [KWI_PAD_Y] = "Pad Y",
    [KWI_PAD_SELECT] = "Pad Select",
    [KWI_PAD_HOME] = "Pad Home",
    [KWI_PAD_START] = "Pad Start",
    [KWI_PAD_L1] = "Pad L1",
    [KWI_PAD_L2] = "Pad L2",
    [KWI_PAD_L3] = "Pad L3",
    [KWI_PAD_R1] = "Pad R1",
    [KWI_PAD_R2] = "Pad R2",
    [KWI_PAD_R3] = "Pad R3",
    [KWI_PAD_UP] = "Pad Up",
    [KWI_PAD_DOWN] = "Pad Down",
    [KWI_PAD_LEFT] = "Pad Left",
    [KWI_PAD_RIGHT] = "Pad Right",
    [KWI_PAD_EXTRA_FIRST] = "Pad Extra 1",
    "Pad Extra 2",
    "Pad Extra 3",
    "Pad Extra 4",
    "Pad Extra 5",
    "Pad Extra 6",
    "Pad Extra 7",
    "Pad Extra 8",
    [KWI_STICK_FIRST] = "Stick Left",
    "Stick Right",
    "Stick Up",
    "Stick Down",
    "Right Stick Left",
    "Right Stick Right",
    "Right Stick Up",
    "Right Stick Down",
};

static const struct {
    const char *name;
    kwi_input_source source;
} aliases[] = {
    {"Return", SDL_SCANCODE_RETURN}, {"Esc", SDL_SCANCODE_ESCAPE}, {"Shift", SDL_SCANCODE_LSHIFT},
    {"Ctrl", SDL_SCANCODE_LCTRL},    {"Alt", SDL_SCANCODE_LALT},
};

const char *kwi_source_name(kwi_input_source source) {
    return source < KWI_SOURCE_COUNT ? names[source] : NULL;
}

static const char *skip_filler(const char *text, const char *end) {
    enum { NO_BREAK_SPACE = 0xA0, IDEOGRAPHIC_SPACE = 0x3000 };
    while (text < end) {
        const char *next = text;
        const uint32_t c = kw_utf8_next(&next, end);
        if (c != ' ' && c != '\t' && c != '_' && c != NO_BREAK_SPACE && c != IDEOGRAPHIC_SPACE) {
            break;
        }
        text = next;
    }
    return text;
}

// Not tolower, which follows the locale.
static int lower(char c) {
    return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c;
}

bool kwi_names_match(const char *name, const char *text, size_t size) {
    const char *end = text + size;
    const char *name_end = name + strlen(name);
    for (;; name++, text++) {
        name = skip_filler(name, name_end);
        text = skip_filler(text, end);
        if (*name == '\0' || text == end) {
            return *name == '\0' && text == end;
        }
        if (lower(*name) != lower(*text)) {
            return false;
        }
    }
}

kwi_input_source kwi_source_find(const char *name, size_t size) {
    for (int source = 0; source < KWI_SOURCE_COUNT; source++) {
        if (names[source] && kwi_names_match(names[source], name, size)) {
            return (kwi_input_source)source;
        }
    }
    for (size_t i = 0; i < KW_COUNT(aliases); i++) {
        if (kwi_names_match(aliases[i].name, name, size)) {
            return aliases[i].source;
        }
    }
    return KWI_NO_SOURCE;
}
