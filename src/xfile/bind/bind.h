// What the three parts of struct binding share: templates, saving and loading.
#ifndef KOWAZA_XFILE_BIND_H
#define KOWAZA_XFILE_BIND_H

#include "xfile/document.h"

#include <kowaza/xbind.h>

// The struct that a field's elements are, or NULL.
const kw_x_struct *kwi_x_field_struct(const kw_x_field *field);

// The type that a field's elements are stored as.
kw_x_type kwi_x_field_type(const kw_x_field *field);

// How many elements a field has room for.
size_t kwi_x_field_capacity(const kw_x_field *field);

// Whether the field at `index` is the first to use its count, which is stored before it.
bool kwi_x_field_stores_count(const kw_x_struct *type, size_t index);

// Whether a field is the count of some list, and so is stored with that list instead.
bool kwi_x_field_is_count(const kw_x_struct *type, const kw_x_field *field);

// Asserts that a description, and those inside it, make sense.
void kwi_x_check_struct(const kw_x_struct *type);

// Puts the struct's templates in force.
bool kwi_x_bind(kw_x_document *document, const kw_x_struct *type, kw_error *error);

// Text cannot hold a quote, and editors change line ends. So a struct's strings are stored with
// such bytes as "&#34;".
enum { KWI_X_ESCAPE_SIZE = 5 };

static inline bool kwi_x_starts_escape(const char *at) {
    return at[0] == '&' && at[1] == '#' && at[2] >= '0' && at[2] <= '9' && at[3] >= '0' &&
           at[3] <= '9' && at[4] == ';' && (at[2] != '0' || at[3] != '0');
}

#endif
