// The two ways in which `kowaza x` prints a document, and what they share.
#ifndef KOWAZA_TOOL_X_SHOW_H
#define KOWAZA_TOOL_X_SHOW_H

#include <kowaza/xfile.h>

#include <stdio.h>

// Both return false when out of memory.
bool x_print_info(const kw_x_document *document, FILE *out);
bool x_print_json(const kw_x_document *document, FILE *out);

// The columns by which a line at that depth is indented. Very deep lines stop moving right.
int x_indent(int depth);

// "txt", "bin", "tzip" or "bzip".
const char *x_encoding_name(kw_x_encoding encoding);

// Prints bytes as UTF-8 with JSON's escapes, and no quotes. They are taken as UTF-8, or else
// Shift-JIS, or else Latin-1. `scratch` is working memory, which fails as any buffer does.
void x_print_text(const char *bytes, kw_buffer *scratch, FILE *out);

// Prints few digits that read back as the same value, or "null" for what is not finite.
void x_print_number(kw_x_value value, FILE *out);

#endif
