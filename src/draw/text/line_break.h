// Where a line of text may end: at spaces, and in Japanese almost anywhere, by the kinsoku rules.
#ifndef KOWAZA_DRAW_LINE_BREAK_H
#define KOWAZA_DRAW_LINE_BREAK_H

#include <kowaza/api.h>

typedef enum kwi_break {
    KWI_BREAK_NEVER,  // before closing punctuation or a small kana, or after an opening bracket
    KWI_BREAK_FORCED, // inside a word: only when the word is wider than a line
    KWI_BREAK_FREE,
} kwi_break;

KW_API kwi_break kwi_break_between(uint32_t before, uint32_t after);

// Spaces at which a line is wrapped belong to neither line.
bool kwi_is_space(uint32_t character);

#endif
