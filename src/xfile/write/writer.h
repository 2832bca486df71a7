// The state of the writer, and what each of the two syntaxes provides.
#ifndef KOWAZA_XFILE_WRITER_H
#define KOWAZA_XFILE_WRITER_H

#include "xfile/document.h"

typedef struct kwi_x_writer {
    kw_buffer *out;
    size_t float_size;  // bytes, in binary lists
    bool may_round;     // a DOUBLE, to fit a 32-bit list
    bool needs_64_bits; // writing stopped at one that may not
    uint16_t list_code; // of the binary list that is open, or 0
    size_t list_start;  // the offset of its count in `out`
    int32_t depth;      // of the object being written, from 0
    kwi_x_phrase path;  // of the member where it failed
    kw_error *error;
} kwi_x_writer;

// Running out of memory is left to `out->failed`.
typedef struct kwi_x_syntax {
    bool (*write_template)(kwi_x_writer *writer, const kw_x_template *type);
    bool (*write_reference)(kwi_x_writer *writer, const kw_x_object *reference);
    bool (*open_object)(kwi_x_writer *writer, const kw_x_object *object); // up to its children
    void (*close_object)(kwi_x_writer *writer);
} kwi_x_syntax;

extern const kwi_x_syntax kwi_x_text_syntax;
extern const kwi_x_syntax kwi_x_binary_syntax;

#endif
