// Describe a C struct once, and get its .x template, saving and loading.
//
//     typedef struct enemy { char name[16]; int32_t hp; float speed; } enemy;
//
//     static const enemy enemy_defaults = {.hp = 10, .speed = 1};
//     static const kw_x_field enemy_fields[] = {
//         KW_X_FIELD(enemy, name), KW_X_FIELD(enemy, hp), KW_X_FIELD(enemy, speed)};
//     static const kw_x_struct enemy_type =
//         KW_X_STRUCT("Enemy", enemy, enemy_fields, &enemy_defaults);
//
//     kw_x_encode(&enemy_type, table, count, KW_X_TXT, &file, &error);
//     kw_x_decode(&enemy_type, file.data, file.size, table, KW_COUNT(table), &count, &error);
//
// Members match by name, so data still loads after a field is added, removed, moved or widened.
// A value that does not fit is an error. A description that makes no sense asserts.
#ifndef KOWAZA_XBIND_H
#define KOWAZA_XBIND_H

#include <kowaza/maths.h>
#include <kowaza/xfile.h>

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments name members

// The fields of the struct `type`. Each makes one kw_x_field.
//
// A plain value is an integer of up to 64 bits, a bool, an enum (stored as its number), a float, a
// double, a kw_vec2, or a char array that holds a NUL-terminated string.

// One plain value.
#define KW_X_FIELD(type, member) KW_X_PLAIN_(type, member, member, 0, 0, KW_X_UNCOUNTED_)

// An array of plain values, all of which are stored.
#define KW_X_ARRAY(type, member)                                                                   \
    KW_X_PLAIN_(type, member, member[0], KW_X_LENGTH_(type, member), 0, KW_X_UNCOUNTED_)

// The same, with two dimensions.
#define KW_X_GRID(type, member)                                                                    \
    KW_X_PLAIN_(type, member, member[0][0], KW_X_LENGTH_(type, member),                            \
                KW_X_LENGTH_(type, member[0]), KW_X_UNCOUNTED_)

// An array of plain values, of which the integer member `count` says how many are in use.
// `count` is stored with it, and needs no field of its own.
#define KW_X_LIST(type, member, count)                                                             \
    KW_X_PLAIN_(type, member, member[0], KW_X_LENGTH_(type, member), 0, KW_X_COUNTED_(type, count))

// An enum that is stored by name, so that it reads well and may be reordered. `names` is an array
// of strings, indexed by value, in which gaps may be NULL.
#define KW_X_ENUM(type, member, names)                                                             \
    KW_X_MAKE_(type, member, member, KW_X_FIELD_ENUM, 0, 0, KW_X_UNCOUNTED_, NULL, names,          \
               KW_COUNT(names))

// A struct, an array of structs and a counted array of structs. `nested` points to a kw_x_struct.
#define KW_X_NESTED(type, member, nested)                                                          \
    KW_X_MAKE_(type, member, member, KW_X_FIELD_NESTED, 0, 0, KW_X_UNCOUNTED_, nested, NULL, 0)
#define KW_X_NESTED_ARRAY(type, member, nested)                                                    \
    KW_X_MAKE_(type, member, member[0], KW_X_FIELD_NESTED, KW_X_LENGTH_(type, member), 0,          \
               KW_X_UNCOUNTED_, nested, NULL, 0)
#define KW_X_NESTED_LIST(type, member, count, nested)                                              \
    KW_X_MAKE_(type, member, member[0], KW_X_FIELD_NESTED, KW_X_LENGTH_(type, member), 0,          \
               KW_X_COUNTED_(type, count), nested, NULL, 0)

// NOLINTEND(bugprone-macro-parentheses)

// Makes a kw_x_struct from the template's name, the C type, an array of fields, and a pointer to
// the defaults or NULL.
#define KW_X_STRUCT(name, type, fields, defaults)                                                  \
    { name, sizeof(type), fields, KW_COUNT(fields), defaults, NULL }

KW_BEGIN_DECLS

typedef enum kw_x_field_kind {
    KW_X_FIELD_SIGNED,
    KW_X_FIELD_UNSIGNED,
    KW_X_FIELD_REAL,
    KW_X_FIELD_BOOL,
    KW_X_FIELD_TEXT,
    KW_X_FIELD_VEC2,
    KW_X_FIELD_ENUM,
    KW_X_FIELD_NESTED,
} kw_x_field_kind;

// Make these with the macros above.
typedef struct kw_x_field {
    const char *name;
    kw_x_field_kind kind;
    size_t offset;  // bytes into the struct
    size_t size;    // bytes of one element
    size_t length;  // elements (or rows) of an array; 0 for one value
    size_t columns; // of a grid; otherwise 0
    struct {
        const char *name; // NULL unless the array is counted
        size_t offset;
        size_t size;
    } count;
    const struct kw_x_struct *nested;
    const char *const *names;
    size_t name_count;
} kw_x_field;

typedef struct kw_x_struct {
    const char *name; // of the template: letters, digits and _
    size_t size;      // bytes of the struct
    const kw_x_field *fields;
    size_t field_count;
    // A struct with the values for whatever the data lacks, members without a field included.
    // NULL means zeros. A nested struct that is all zero here takes its own defaults.
    const void *defaults;
    const char *guid; // as text; NULL derives one from the name
} kw_x_struct;

// Appends a whole .x file to `out`: the templates, and an object for each of `count` structs.
// On failure, such as a count past its array, nothing is appended.
KW_API bool kw_x_encode(const kw_x_struct *type, const void *structs, size_t count,
                        kw_x_encoding encoding, kw_buffer *out, kw_error *error);

// Loads each top-level object of that type, in order, from a file in any encoding, and sets
// `count`. More than `capacity` is KW_ERROR_LIMIT. With a NULL `count`, fewer is
// KW_ERROR_NOT_FOUND. A file that does not declare the template is read with the struct's own.
// Objects of other types are passed over, but must be declared. On failure `structs` is left as it
// was. Working memory comes from the C library; to choose the allocator, use kw_x_get_struct.
KW_API bool kw_x_decode(const kw_x_struct *type, const void *bytes, size_t size, void *structs,
                        size_t capacity, size_t *count, kw_error *error);

// Appends the text of the struct's template, after those that it uses.
KW_API void kw_x_struct_templates(const kw_x_struct *type, kw_buffer *out);

// Registers the struct's templates, and adds one object as kw_x_add does. `parent` and `name` may
// be NULL. NULL on failure.
KW_API const kw_x_object *kw_x_add_struct(kw_x_document *document, const kw_x_object *parent,
                                          const char *name, const kw_x_struct *type,
                                          const void *value, kw_error *error);

// Loads one struct from an object of any template, or from what a reference names. A NULL `object`
// is KW_ERROR_NOT_FOUND. On failure `value` is left as it was.
KW_API bool kw_x_get_struct(const kw_x_document *document, const kw_x_object *object,
                            const kw_x_struct *type, void *value, kw_error *error);

KW_END_DECLS

// The rest is what the macros above are made of.

// clang-format off
// NOLINTBEGIN(bugprone-macro-parentheses, bugprone-sizeof-expression): the arguments name members
#define KW_X_OF_(type, member) (((type *)0)->member)
#define KW_X_LENGTH_(type, member) (sizeof KW_X_OF_(type, member) / sizeof KW_X_OF_(type, member[0]))
#define KW_X_UNCOUNTED_ (NULL, 0, 0)
#define KW_X_COUNTED_(type, count) (#count, offsetof(type, count), sizeof KW_X_OF_(type, count))
#define KW_X_BRACED_(name, offset, size) {name, offset, size}
#define KW_X_MAKE_(type, member, element, kind, length, columns, count, nested, names, name_count) \
    {#member, kind, offsetof(type, member), sizeof KW_X_OF_(type, element), length, columns,       \
     KW_X_BRACED_ count, nested, names, name_count}
#define KW_X_PLAIN_(type, member, element, length, columns, count)                                 \
    KW_X_MAKE_(type, member, element, KW_X_KIND_(KW_X_OF_(type, element)), length, columns, count, \
               NULL, NULL, 0)

#ifdef __cplusplus
#include <type_traits>
template <typename T, bool = std::is_enum<T>::value>
struct kw_x_is_unsigned_ : std::is_unsigned<T> {};
template <typename T>
struct kw_x_is_unsigned_<T, true> : std::is_unsigned<typename std::underlying_type<T>::type> {};
template <typename T> constexpr kw_x_field_kind kw_x_kind_of_() {
    static_assert(std::is_arithmetic<T>::value || std::is_enum<T>::value ||
                      std::is_same<T, kw_vec2>::value ||
                      std::is_same<typename std::remove_extent<T>::type, char>::value,
                  "not a plain value");
    return std::is_same<T, bool>::value       ? KW_X_FIELD_BOOL
           : std::is_same<T, kw_vec2>::value  ? KW_X_FIELD_VEC2
           : std::is_array<T>::value          ? KW_X_FIELD_TEXT
           : std::is_floating_point<T>::value ? KW_X_FIELD_REAL
           : std::is_same<T, char>::value     ? KW_X_FIELD_SIGNED
           : kw_x_is_unsigned_<T>::value      ? KW_X_FIELD_UNSIGNED
                                              : KW_X_FIELD_SIGNED;
}
#define KW_X_KIND_(value) kw_x_kind_of_<std::remove_reference<decltype(value)>::type>()
#else
#define KW_X_KIND_(value)                                                                          \
    _Generic(&value,                                                                               \
        bool *: KW_X_FIELD_BOOL, kw_vec2 *: KW_X_FIELD_VEC2,                                       \
        char (*)[sizeof value]: KW_X_FIELD_TEXT, char *: KW_X_FIELD_SIGNED,                        \
        float *: KW_X_FIELD_REAL, double *: KW_X_FIELD_REAL,                                       \
        signed char *: KW_X_FIELD_SIGNED, unsigned char *: KW_X_FIELD_UNSIGNED,                    \
        short *: KW_X_FIELD_SIGNED, unsigned short *: KW_X_FIELD_UNSIGNED,                         \
        int *: KW_X_FIELD_SIGNED, unsigned *: KW_X_FIELD_UNSIGNED,                                 \
        long *: KW_X_FIELD_SIGNED, unsigned long *: KW_X_FIELD_UNSIGNED,                           \
        long long *: KW_X_FIELD_SIGNED, unsigned long long *: KW_X_FIELD_UNSIGNED)
#endif
// NOLINTEND(bugprone-macro-parentheses, bugprone-sizeof-expression)
// clang-format on

#endif
