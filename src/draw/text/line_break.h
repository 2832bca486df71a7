// Where a line of text may end: at spaces, and in Japanese almost anywhere, by the kinsoku rules.
#ifndef KOWAZA_DRAW_LINE_BREAK_H
#define KOWAZA_DRAW_LINE_BREAK_H

#include <kowaza/api.h>

typedef enum kwi_break {
    KWI_BREAK_NEVER,      // before closing punctuation or a small kana, or after an opening bracket
    KWI_BREAK_FORCED,     // inside a word: only when the word is wider than a line
    KWI_BREAK_HYPHENATED, // inside a word, where the line then ends in a hyphen
    KWI_BREAK_FREE,
} kwi_break;

// What the invisible characters between two visible ones ask for. Of two hints, the later in this
// list wins.
typedef enum kwi_break_hint {
    KWI_HINT_NONE,
    KWI_HINT_HYPHENATE, // a soft hyphen
    KWI_HINT_JOIN,      // a word joiner or a zero-width joiner
    KWI_HINT_BREAK,     // a zero-width space
} kwi_break_hint;

kwi_break_hint kwi_break_hint_of(uint32_t invisible);

kwi_break kwi_break_between(uint32_t before, kwi_break_hint hint, uint32_t after);

// The spaces at which a line may be wrapped. They then belong to neither line.
bool kwi_is_breaking_space(uint32_t character);

#endif
