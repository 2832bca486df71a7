// The parts of an error message: a file's own words, and the path to a member.
#ifndef KOWAZA_XFILE_MESSAGE_H
#define KOWAZA_XFILE_MESSAGE_H

#include "xfile/map.h"

#include <kowaza/xfile.h>

enum { KWI_X_PHRASE_SIZE = 200 };

// Returned by value, so that it can be an argument of a printf-style call.
typedef struct kwi_x_phrase {
    char text[KWI_X_PHRASE_SIZE];
} kwi_x_phrase;

// The start of any bytes, as one line of UTF-8.
kwi_x_phrase kwi_x_show(kwi_x_span bytes);
kwi_x_phrase kwi_x_show_text(const char *text);

// "Mesh" or "Mesh 'deck'".
kwi_x_phrase kwi_x_show_object(const char *type_name, const char *name);

// A path such as "faces[2].count" is built from its end, as a failure returns through the
// callers. These put one more step before `path`, and return false.
bool kwi_x_in_member(kwi_x_phrase *path, const char *name);
bool kwi_x_in_element(kwi_x_phrase *path, uint64_t index);

// Puts the object, and the path unless it is empty, before the message. Returns false.
bool kwi_x_in_object(kw_error *error, const char *type_name, const char *name,
                     const kwi_x_phrase *path);

bool kwi_x_out_of_memory(kw_error *error);

#endif
