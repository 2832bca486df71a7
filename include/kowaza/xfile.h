// DirectX .x files: templates (record types) and a tree of objects, in all four encodings.
// To save and load C structs, start with <kowaza/xbind.h>.
//
// A document owns every template, object and string that it hands out. They are read-only, and
// stay put until it is destroyed. Several threads may read a document that none is changing.
#ifndef KOWAZA_XFILE_H
#define KOWAZA_XFILE_H

#include <kowaza/buffer.h>
#include <kowaza/error.h>

KW_BEGIN_DECLS

enum {
    KW_X_MAX_OBJECT_DEPTH = 512,  // objects inside objects
    KW_X_MAX_TEMPLATE_DEPTH = 32, // templates as members of templates
    KW_X_MAX_MEMBERS = 256,       // in one template; also the names in a restricted list
    KW_X_MAX_DIMENSIONS = 8,      // of one array
    KW_X_MAX_NAME = 1024,         // bytes
    KW_X_GUID_TEXT_SIZE = 37,     // bytes, with the NUL
};

typedef enum kw_x_encoding { KW_X_TXT, KW_X_BIN, KW_X_TZIP, KW_X_BZIP } kw_x_encoding;

// Each comment gives the C type that a packed buffer holds.
typedef enum kw_x_type {
    KW_X_NONE,    // no such value
    KW_X_CHAR,    // int8_t
    KW_X_UCHAR,   // uint8_t; also spelt BYTE
    KW_X_SWORD,   // int16_t
    KW_X_WORD,    // uint16_t
    KW_X_SDWORD,  // int32_t
    KW_X_DWORD,   // uint32_t
    KW_X_FLOAT,   // float
    KW_X_DOUBLE,  // double
    KW_X_STRING,  // const char *, in no set character set; also spelt CSTRING and UNICODE
    KW_X_RECORD,  // the members of another template, inline
    KW_X_UNTYPED, // the values of an object without a template; each element has its own type
} kw_x_type;

// Which children the objects of a template may have: none, any, or those of listed types.
typedef enum kw_x_policy { KW_X_CLOSED, KW_X_OPEN, KW_X_RESTRICTED } kw_x_policy;

typedef struct kw_x_guid {
    uint8_t bytes[16]; // in the order of the text form
} kw_x_guid;

typedef struct kw_x_document kw_x_document;
typedef struct kw_x_template kw_x_template;

typedef struct kw_x_dimension {
    int32_t member;  // the index of the earlier member that holds the length, or -1
    uint32_t length; // when `member` is -1
} kw_x_dimension;

typedef struct kw_x_member {
    const char *name; // "" when it has none
    const char *key;  // the name; with "_INDEX" added when that is empty or repeated
    kw_x_type type;
    const char *type_name;       // "FLOAT", "Vector"
    const kw_x_template *record; // for KW_X_RECORD
    const kw_x_dimension *dimensions;
    size_t dimension_count; // 0 unless it is an array
} kw_x_member;

typedef struct kw_x_allowed {
    const char *name;
    const kw_x_guid *guid; // may be NULL
} kw_x_allowed;

struct kw_x_template {
    const char *name;
    kw_x_guid guid;
    const kw_x_member *const *members;
    size_t member_count;
    kw_x_policy policy;
    const kw_x_allowed *allowed; // for KW_X_RESTRICTED
    size_t allowed_count;
};

// An object, or a reference to one, which has only a name, a GUID and a place in the tree.
typedef struct kw_x_object {
    const char *type_name;     // "" for a reference
    const kw_x_template *type; // NULL for a reference, and when the type was never declared
    const char *name;          // "" when it has none
    const kw_x_guid *guid;     // NULL when it has none
    bool is_reference;
    const void *data; // the packed members, as kw_x_add takes them; NULL without a `type`
    size_t size;      // bytes
    const struct kw_x_object *parent; // NULL at the top level
    const struct kw_x_object *first_child;
    const struct kw_x_object *next; // the next child of the same parent
} kw_x_object;

typedef struct kw_x_info {
    kw_x_encoding encoding; // of the file that was opened; text for a new document
    int32_t float_bits;     // 32 or 64, likewise
    const kw_x_object *first_object;
    // What was declared or registered, in order. The array moves when the document changes.
    const kw_x_template *const *templates;
    size_t template_count;
    const char *warning; // the first fault that reading passed over, or NULL
} kw_x_info;

// Documents

typedef struct kw_x_open_desc {
    const char *path;  // the file to read; with `bytes`, only what errors call it
    const void *bytes; // the file's contents, which are not needed afterwards
    size_t size;
    const void *templates;  // registered before reading, as by kw_x_register; may be NULL
    size_t templates_size;  // bytes; 0 means up to a NUL
    bool require_templates; // an undeclared type is an error, rather than untyped values
    // The most bytes in the file and in what it inflates to. The document may take 7 times as much.
    // 0 means 1 GiB, and then both inflating and memory are also limited by the file's own size.
    uint64_t size_limit;
    const kw_allocator *allocator;
} kw_x_open_desc;

// Reads any encoding. NULL on failure: the error gives the line and column (or the byte offset),
// the object, the member and what was expected.
KW_API kw_x_document *kw_x_open(const kw_x_open_desc *desc, kw_error *error);

// An empty document that knows the standard templates. NULL when out of memory.
KW_API kw_x_document *kw_x_create(const kw_allocator *allocator, kw_error *error);

// NULL is ignored.
KW_API void kw_x_destroy(kw_x_document *document);

// Lives as long as the document, and follows its changes.
KW_API const kw_x_info *kw_x_get_info(const kw_x_document *document);

// Registers the templates in plain text, or in a whole .x file, whose objects are left out. A
// `size` of 0 means up to a NUL. A name that is declared again has its new meaning from then on. On
// failure the templates before the fault stay registered.
KW_API bool kw_x_register(kw_x_document *document, const void *text, size_t size, kw_error *error);

// The template of that name, in any case. NULL when there is none, or no memory to load a
// standard one.
KW_API const kw_x_template *kw_x_find_template(const kw_x_document *document, const char *name);

// The earliest object of that name, at any depth. NULL when there is none.
KW_API const kw_x_object *kw_x_find(const kw_x_document *document, const char *name);

// What a reference names, by GUID or else by name; NULL when it dangles. An object gives itself.
KW_API const kw_x_object *kw_x_resolve(const kw_x_document *document, const kw_x_object *object);

// The first object of a type (in any case) among `first` and those after it, or NULL. `first` may
// be NULL. References are passed over.
KW_API const kw_x_object *kw_x_find_type(const kw_x_object *first, const char *type_name);

// Values

// A view of one value, or of an array. Asking for what is not there gives the type KW_X_NONE, which
// is safe to pass on.
typedef struct kw_x_value {
    kw_x_type type;              // for an array, of its elements
    const kw_x_template *record; // for KW_X_RECORD
    bool is_array;               // several dimensions are one run, with the last index fastest
    size_t count;                // the elements of an array; otherwise 1, or 0 for KW_X_NONE
    const void *data;            // packed and unaligned: copy it out with memcpy
} kw_x_value;

// The value at a path such as "power", "faceColor.red" or "vertices[2].x". The path "" gives the
// whole record; without a template, that is an array of KW_X_UNTYPED. `object` may be NULL.
KW_API kw_x_value kw_x_get(const kw_x_object *object, const char *path);

// The same, starting from a value. An index costs time in proportion to itself where the elements
// vary in size, as faces do: go through those with kw_x_take.
KW_API kw_x_value kw_x_at(kw_x_value value, const char *path);

// Moves the first element of `array` to `element`. False when none is left.
KW_API bool kw_x_take(kw_x_value *array, kw_x_value *element);

// Writes up to `capacity` members of a record, in order, and returns how many it has.
KW_API size_t kw_x_members(kw_x_value record, kw_x_value *members, size_t capacity);

// A value of an integer type; 0 for anything else.
KW_API int64_t kw_x_integer(kw_x_value value);

// A value of an integer or floating type; 0 for anything else.
KW_API double kw_x_number(kw_x_value value);

// A string's bytes; NULL for anything else.
KW_API const char *kw_x_string(kw_x_value value);

// Writing

typedef struct kw_x_object_desc {
    const char *type;          // the name of a template
    const char *name;          // optional; one word, without { } , ; "
    const kw_x_guid *guid;     // optional
    const kw_x_object *parent; // an object of this document, or NULL for the top level
    // The members in order, without padding, as the functions of <kowaza/buffer.h> append them.
    // A string is a pointer, and NULL is "". The bytes and the strings are copied.
    const void *data;
    size_t size;
} kw_x_object_desc;

// Adds an object after its parent's other children. NULL, with nothing added, when the data does
// not fit the template (the error names the member), or the parent's template forbids such a child.
KW_API const kw_x_object *kw_x_add(kw_x_document *document, const kw_x_object_desc *desc,
                                   kw_error *error);

// Adds a reference by name, GUID or both to `parent`. It may dangle. NULL on failure.
KW_API const kw_x_object *kw_x_add_reference(kw_x_document *document, const kw_x_object *parent,
                                             const char *name, const kw_x_guid *guid,
                                             kw_error *error);

typedef struct kw_x_write_desc {
    kw_x_encoding encoding;
    // 32 or 64. In a binary file 32 rounds each DOUBLE. 0 keeps the document's, or takes 64 where
    // that would change a value.
    int32_t float_bits;
} kw_x_write_desc;

// Appends the whole file to `out`. A NULL `desc` means text. Text cannot hold a string with a `"`,
// nor some names from binary files: that is KW_ERROR_INVALID. On failure nothing is appended.
KW_API bool kw_x_write(const kw_x_document *document, const kw_x_write_desc *desc, kw_buffer *out,
                       kw_error *error);

// Reads "3D82AB44-62DA-11CF-AB39-0020AF71E433", with or without < >. False for anything else.
KW_API bool kw_x_guid_parse(const char *text, kw_x_guid *guid);

// Writes that form, without the brackets.
KW_API void kw_x_guid_format(const kw_x_guid *guid, char text[KW_X_GUID_TEXT_SIZE]);

KW_END_DECLS

#endif
