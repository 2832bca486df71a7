// What a document holds behind its public structs.
#ifndef KOWAZA_XFILE_DOCUMENT_H
#define KOWAZA_XFILE_DOCUMENT_H

#include "base/os.h"
#include "xfile/message.h"

#include <kowaza/arena.h>

// Counts and sizes stop growing here: more than any file holds, and far from overflowing.
#define KWI_X_COUNTLESS ((uint64_t)1 << 48)

typedef struct kwi_x_template {
    kw_x_template shown;
    int32_t depth;          // 1 when no member is a template
    bool has_values;        // every instance holds at least one
    bool varies;            // in size, from one instance to the next
    uint64_t size;          // packed bytes, unless it varies
    kw_x_type run_type;     // when it is a fixed number of values of this one type, else KW_X_NONE
    bool is_index_list;     // a DWORD, and then that many DWORDs, as in a face
    bool is_standard;       // by its name, whoever declared it
    bool is_used;           // by an object
    bool is_declared;       // it is in the list that is written
    size_t position;        // how many top-level objects are written before it
    const char *bound_from; // the text that struct binding last registered it from, or NULL
} kwi_x_template;

// One value of an object that has no template.
typedef struct kwi_x_cell {
    kw_x_type type;
    union {
        double real;
        const char *string;
    } packed; // any primitive, as in a packed buffer
} kwi_x_cell;

typedef struct kwi_x_object {
    kw_x_object shown;
    struct kwi_x_object *last_child;
    const kwi_x_cell *cells;
    size_t cell_count;
    int32_t depth;     // 1 at the top level
    size_t root_index; // of the top-level object that holds it
} kwi_x_object;

struct kw_x_document {
    kw_x_info info;
    kw_arena arena;
    bool is_version_0302;
    kwi_x_map templates;  // those in force, by name; a standard one once it is looked up
    kwi_x_map undeclared; // the type names of untyped objects
    kwi_x_map objects_by_name;
    kwi_x_map objects_by_guid;
    kw_buffer declared; // what `info.templates` points to
    kwi_x_object *last_object;
    size_t root_count;
    size_t next_position; // of the next declaration: as early as leaves every object's meaning
    // Holds the standard templates that were asked for so far. NULL in that document itself.
    kw_x_document *standard;
    kwi_mutex lock; // guards a document of standard templates, which readers may add to
};

// The private structs begin with the public ones.
static inline const kwi_x_template *kwi_x_inside(const kw_x_template *type) {
    return (const kwi_x_template *)type;
}

static inline bool kwi_x_is_integer(kw_x_type type) {
    return type >= KW_X_CHAR && type <= KW_X_DWORD;
}

static inline bool kwi_x_is_real(kw_x_type type) {
    return type == KW_X_FLOAT || type == KW_X_DOUBLE;
}

// The packed bytes of a primitive.
static inline size_t kwi_x_type_size(kw_x_type type) {
    static const uint8_t sizes[KW_X_UNTYPED + 1] = {[KW_X_CHAR] = 1,
                                                    [KW_X_UCHAR] = 1,
                                                    [KW_X_SWORD] = 2,
                                                    [KW_X_WORD] = 2,
                                                    [KW_X_SDWORD] = 4,
                                                    [KW_X_DWORD] = 4,
                                                    [KW_X_FLOAT] = 4,
                                                    [KW_X_DOUBLE] = 8,
                                                    [KW_X_STRING] = sizeof(const char *),
                                                    [KW_X_UNTYPED] = sizeof(kwi_x_cell)};
    return sizes[type];
}

// The product, or KWI_X_COUNTLESS when it would be more.
static inline uint64_t kwi_x_times(uint64_t a, uint64_t b) {
    const bool may_overflow = (a | b) > UINT32_MAX && b != 0 && a > KWI_X_COUNTLESS / b;
    return may_overflow || a * b > KWI_X_COUNTLESS ? KWI_X_COUNTLESS : a * b;
}

// How many elements a member has, given the values of the earlier integer members by index.
// A negative dimension gives -1.
static inline int64_t kwi_x_element_count(const kw_x_member *member, const int64_t *integers) {
    uint64_t count = 1;
    for (size_t i = 0; i < member->dimension_count; i++) {
        const kw_x_dimension *dimension = &member->dimensions[i];
        const int64_t length =
            dimension->member < 0 ? dimension->length : integers[dimension->member];
        if (length < 0) {
            return -1;
        }
        count = kwi_x_times(count, (uint64_t)length);
    }
    return (int64_t)count;
}

// document.c

// A copy in the document. NULL when out of memory, as for the next two.
const char *kwi_x_keep_text(kw_x_document *document, kwi_x_span text);
void *kwi_x_keep(kw_x_document *document, const void *bytes, size_t size);

// An object that is not yet in the tree. `guid` may be NULL.
kwi_x_object *kwi_x_new_object(kw_x_document *document, kwi_x_span name, const kw_x_guid *guid);

// Puts it after the other children of `parent`, which is NULL for the top level.
bool kwi_x_attach(kw_x_document *document, kwi_x_object *parent, kwi_x_object *object,
                  kw_error *error);

// template.c

// A primitive's type and its spelling in files that we write; KW_X_NONE for any other word.
kw_x_type kwi_x_find_primitive(kwi_x_span word, const char **spelling);
const char *kwi_x_primitive_name(kw_x_type type);

// Puts a template in force. The document takes a copy of `draft` unless it has an equal one.
bool kwi_x_declare(kw_x_document *document, const kw_x_template *draft, kw_error *error);

// Has a standard template written out too, for readers that do not know it.
bool kwi_x_declare_standard(kw_x_document *document, kwi_x_template *type, kw_error *error);

// standard.c

// Gives the template in force under that name, or NULL. False when out of memory.
bool kwi_x_look_up(kw_x_document *document, kwi_x_span name, kwi_x_template **type,
                   kw_error *error);

// Likewise for the standard template of that name. Threads may share `standard`.
bool kwi_x_find_standard(kw_x_document *standard, kwi_x_span name, kwi_x_template **type,
                         kw_error *error);

// guid.c

// Reads 8-4-4-4-12 hex digits, with blanks anywhere.
bool kwi_x_parse_guid(kwi_x_span text, kw_x_guid *guid);

// The same GUID for the same name, for templates that are given none.
kw_x_guid kwi_x_derive_guid(kwi_x_span name);

// Turns the order of the text form into that of binary files, or back.
kw_x_guid kwi_x_swap_guid(kw_x_guid guid);

// value.c

// Goes through the members of a record.
typedef struct kwi_x_walk {
    const kw_x_template *record;
    const uint8_t *at;
    size_t index; // of the next member
    int64_t integers[KW_X_MAX_MEMBERS];
} kwi_x_walk;

void kwi_x_walk_start(kwi_x_walk *walk, kw_x_value record);
bool kwi_x_walk_next(kwi_x_walk *walk, kw_x_value *member);

// The member with exactly that key.
kw_x_value kwi_x_find_member(kw_x_value record, kwi_x_span key);

// Packed primitives.
int64_t kwi_x_load_integer(kw_x_type type, const void *packed);
// False, with nothing stored, when the number is not whole or is out of the type's range.
bool kwi_x_store_number(kw_x_type type, double number, void *packed);

#endif
