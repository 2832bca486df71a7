// Random templates with random data come back from every encoding, and damage is never fatal.
#include "documents.h"

#include <kowaza/arena.h>
#include <kowaza/random.h>

#include <stdio.h>

enum { DOCUMENTS = 100, TEMPLATES = 5, MOST_MEMBERS = 5, LONGEST_ARRAY = 3, NAME_SIZE = 16 };

typedef struct maker {
    kw_random random;
    kw_x_document *document;
    kw_arena strings;
} maker;

static int32_t pick(maker *make, int32_t count) {
    return kw_random_int(&make->random, 0, count - 1);
}

// Members called c0, c1 and so on hold small counts.
static void declare_member(maker *make, int32_t template_index, int32_t index, int32_t *counts,
                           kw_buffer *text) {
    static const char *const primitives[] = {"CHAR", "UCHAR", "SWORD",  "WORD",   "SDWORD", "DWORD",
                                             "BYTE", "FLOAT", "DOUBLE", "STRING", "CSTRING"};
    enum { INTEGER_TYPES = 7 };
    if (pick(make, 4) == 0) {
        kw_buffer_printf(text, "%s c%d;", primitives[pick(make, INTEGER_TYPES)], (*counts)++);
        return;
    }
    // The first member is one value, so that every template has some.
    const int32_t dimensions = index > 0 ? pick(make, 3) : 0;
    kw_buffer_text(text, dimensions > 0 ? "array " : "");
    if (template_index > 0 && pick(make, 3) == 0) {
        kw_buffer_printf(text, "T%d m%d", pick(make, template_index), index);
    } else {
        kw_buffer_printf(text, "%s m%d", primitives[pick(make, KW_COUNT(primitives))], index);
    }
    for (int32_t i = 0; i < dimensions; i++) {
        if (*counts > 0 && pick(make, 2) == 0) {
            kw_buffer_printf(text, "[c%d]", pick(make, *counts));
        } else {
            kw_buffer_printf(text, "[%d]", pick(make, LONGEST_ARRAY + 1));
        }
    }
    kw_buffer_text(text, ";");
}

static void declare_templates(maker *make) {
    kw_buffer text = {0};
    for (int32_t i = 0; i < TEMPLATES; i++) {
        kw_buffer_printf(&text, "template T%d {", i);
        int32_t counts = 0;
        const int32_t members = 1 + pick(make, MOST_MEMBERS);
        for (int32_t member = 0; member < members; member++) {
            declare_member(make, i, member, &counts, &text);
        }
        kw_buffer_text(&text, pick(make, 2) ? "[...] }" : "[T0, T1, T2, T3, T4] }");
    }
    kw_error error;
    assert_ok(kw_x_register(make->document, text.data, text.size, &error), &error);
    kw_buffer_free(&text);
}

static const char *random_string(maker *make) {
    static const char awkward[] = "\\\\\\{};,#/ \n\r\x95\x83\xE3"
                                  "a";
    char text[NAME_SIZE];
    const int32_t size = pick(make, NAME_SIZE);
    for (int32_t i = 0; i < size; i++) {
        text[i] = awkward[pick(make, sizeof awkward - 1)];
    }
    return kw_arena_copy(&make->strings, text, (size_t)size);
}

static void pack_record(maker *make, const kw_x_template *type, kw_buffer *data) {
    static const uint8_t sizes[] = {
        [KW_X_CHAR] = 1,   [KW_X_UCHAR] = 1, [KW_X_SWORD] = 2, [KW_X_WORD] = 2,
        [KW_X_SDWORD] = 4, [KW_X_DWORD] = 4, [KW_X_FLOAT] = 4, [KW_X_DOUBLE] = 8};
    uint64_t values[MOST_MEMBERS] = {0};
    for (size_t i = 0; i < type->member_count; i++) {
        const kw_x_member *member = type->members[i];
        uint64_t count = 1;
        for (size_t d = 0; d < member->dimension_count; d++) {
            const kw_x_dimension dimension = member->dimensions[d];
            count *= dimension.member < 0 ? dimension.length : values[dimension.member];
        }
        for (; count > 0; count--) {
            values[i] = member->name[0] == 'c' ? (uint64_t)pick(make, LONGEST_ARRAY + 1)
                                               : kw_random_bits(&make->random);
            if (member->record) {
                pack_record(make, member->record, data);
            } else if (member->type == KW_X_STRING) {
                kw_buffer_pointer(data, random_string(make));
            } else {
                kw_buffer_append(data, &values[i], sizes[member->type]);
            }
        }
    }
}

static void add_object(maker *make, const kw_x_object *parent, int32_t depth) {
    char type[NAME_SIZE];
    char name[NAME_SIZE];
    snprintf(type, sizeof type, "T%d", pick(make, TEMPLATES));
    snprintf(name, sizeof name, "n%d", pick(make, 8));
    kw_x_guid guid;
    for (size_t i = 0; i < sizeof guid.bytes; i++) {
        guid.bytes[i] = (uint8_t)kw_random_bits(&make->random);
    }
    kw_x_object_desc desc = {.type = type, .parent = parent};
    desc.name = pick(make, 2) ? name : NULL;
    desc.guid = !desc.name || pick(make, 2) ? &guid : NULL;
    kw_error error;
    if (parent && pick(make, 3) == 0) {
        assert_ok(kw_x_add_reference(make->document, parent, desc.name, desc.guid, &error), &error);
        return;
    }
    kw_buffer data = {0};
    pack_record(make, kw_x_find_template(make->document, type), &data);
    desc.data = data.data;
    desc.size = data.size;
    const kw_x_object *object = kw_x_add(make->document, &desc, &error);
    assert_ok(object, &error);
    kw_buffer_free(&data);
    for (int32_t children = pick(make, depth); children > 0; children--) {
        add_object(make, object, depth - 1);
    }
}

static kw_x_document *random_document(uint64_t seed) {
    maker make = {.random = {seed}, .document = kw_x_create(NULL, NULL)};
    declare_templates(&make);
    for (int32_t i = 0; i < 3; i++) {
        add_object(&make, NULL, 3);
    }
    kw_arena_free(&make.strings);
    return make.document;
}

static void random_documents_round_trip(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < DOCUMENTS; seed++) {
        kw_x_document *document = random_document(seed);
        assert_survives_conversion(document);
        kw_x_destroy(document);
    }
}

// Faces have a quick way of their own, which must hand over cleanly at any length.
static void faces_of_any_length_round_trip(void **state) {
    (void)state;
    enum { FACES = 3000, HUGE_FACE = 5000 };
    kw_random random = {4};
    kw_buffer data = {0};
    kw_buffer_u32(&data, 0);
    kw_buffer_u32(&data, FACES);
    int32_t corners = 3;
    for (int32_t face = 0; face < FACES; face++) {
        if (corners == HUGE_FACE || kw_random_chance(&random, 0.2F)) {
            corners = kw_random_int(&random, 0, 5);
        }
        corners = face % 1000 == 500 ? HUGE_FACE : corners;
        kw_buffer_i32(&data, corners);
        for (int32_t i = 0; i < corners; i++) {
            // Mostly one digit, so that the values outgrow the room that the text suggests.
            const bool is_small = kw_random_chance(&random, 0.9F);
            kw_buffer_u32(&data, (uint32_t)kw_random_bits(&random) >> (is_small ? 29 : 0));
        }
    }
    kw_x_document *document = kw_x_create(NULL, NULL);
    const kw_x_object_desc mesh = {.type = "Mesh", .data = data.data, .size = data.size};
    assert_non_null(kw_x_add(document, &mesh, NULL));
    assert_survives_conversion(document);
    kw_x_destroy(document);
    kw_buffer_free(&data);
}

// The copy has no byte to spare, so that a sanitizer sees any read past its end.
static void open_damaged(const kw_buffer *file, kw_random *random) {
    const size_t size = (size_t)kw_random_int(random, (int32_t)file->size / 2, (int32_t)file->size);
    uint8_t *copy = KW_ALLOC(NULL, size);
    memcpy(copy, file->data, size);
    const int32_t place = kw_random_int(random, 0, (int32_t)size - 1);
    copy[place] = (uint8_t)kw_random_bits(random);
    kw_error error = {0};
    kw_x_document *document = kw_x_open(&(kw_x_open_desc){.bytes = copy, .size = size}, &error);
    if (document) {
        kw_x_destroy(reopen(document, KW_X_BIN, 0));
    } else {
        assert_true(strstr(error.message, "byte ") || strstr(error.message, "line "));
    }
    kw_x_destroy(document);
    kw_free(NULL, copy);
}

static void damaged_files_open_or_say_where(void **state) {
    (void)state;
    kw_random random = {3};
    for (uint64_t seed = 0; seed < DOCUMENTS; seed++) {
        kw_x_document *document = random_document(seed);
        kw_buffer file = {0};
        assert_true(kw_x_write(document, &(kw_x_write_desc){.encoding = seed % 4}, &file, NULL));
        for (int32_t i = 0; i < 10; i++) {
            open_damaged(&file, &random);
        }
        kw_buffer_free(&file);
        kw_x_destroy(document);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_documents_round_trip),
        cmocka_unit_test(faces_of_any_length_round_trip),
        cmocka_unit_test(damaged_files_open_or_say_where),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
