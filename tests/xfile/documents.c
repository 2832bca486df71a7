#include "documents.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

static kw_x_document *open_desc(kw_x_open_desc desc) {
    kw_error error;
    kw_x_document *document = kw_x_open(&desc, &error);
    assert_ok(document, &error);
    return document;
}

kw_x_document *open_bytes(const void *bytes, size_t size) {
    return open_desc((kw_x_open_desc){.bytes = bytes, .size = size});
}

kw_x_document *open_text(const char *text) {
    return open_bytes(text, strlen(text));
}

kw_x_document *open_path(const char *path) {
    return open_desc((kw_x_open_desc){.path = path});
}

kw_error refusal(const void *bytes, size_t size) {
    kw_error error = {0};
    assert_null(kw_x_open(&(kw_x_open_desc){.bytes = bytes, .size = size}, &error));
    return error;
}

kw_x_document *reopen(const kw_x_document *document, kw_x_encoding encoding, int32_t float_bits) {
    kw_buffer file = {0};
    kw_error error;
    assert_ok(kw_x_write(document, &(kw_x_write_desc){encoding, float_bits}, &file, &error),
              &error);
    kw_x_document *again = open_bytes(file.data, file.size);
    assert_int_equal(kw_x_get_info(again)->encoding, encoding);
    kw_buffer_free(&file);
    return again;
}

const kw_x_object *first_object(const kw_x_document *document) {
    return kw_x_get_info(document)->first_object;
}

static void assert_same_values(kw_x_value a, kw_x_value b);

static void assert_same_members(kw_x_value a, kw_x_value b) {
    kw_x_value left[KW_X_MAX_MEMBERS];
    kw_x_value right[KW_X_MAX_MEMBERS];
    const size_t count = kw_x_members(a, left, KW_COUNT(left));
    assert_int_equal(kw_x_members(b, right, KW_COUNT(right)), count);
    for (size_t i = 0; i < count; i++) {
        assert_string_equal(a.record->members[i]->name, b.record->members[i]->name);
        assert_same_values(left[i], right[i]);
    }
}

static void assert_same_values(kw_x_value a, kw_x_value b) {
    assert_true(a.type == b.type && a.is_array == b.is_array && a.count == b.count);
    if (a.is_array) {
        for (kw_x_value left, right; kw_x_take(&a, &left) && kw_x_take(&b, &right);) {
            assert_same_values(left, right);
        }
    } else if (a.record) {
        assert_same_members(a, b);
    } else if (a.type == KW_X_STRING) {
        assert_string_equal(kw_x_string(a), kw_x_string(b));
    } else {
        const double left = kw_x_number(a);
        const double right = kw_x_number(b);
        assert_true(isnan(left) ? isnan(right) : left == right);
        assert_true(!signbit(left) == !signbit(right));
    }
}

static void assert_same_guids(const kw_x_guid *a, const kw_x_guid *b) {
    assert_true(a && b ? memcmp(a, b, sizeof *a) == 0 : a == b);
}

static void assert_same_objects(const kw_x_object *a, const kw_x_object *b) {
    for (; a && b; a = a->next, b = b->next) {
        assert_string_equal(a->type_name, b->type_name);
        assert_string_equal(a->name, b->name);
        assert_same_guids(a->guid, b->guid);
        assert_int_equal(a->is_reference, b->is_reference);
        assert_same_values(kw_x_get(a, ""), kw_x_get(b, ""));
        assert_same_objects(a->first_child, b->first_child);
    }
    assert_true(!a && !b);
}

static void assert_same_templates(const kw_x_template *a, const kw_x_template *b) {
    assert_string_equal(a->name, b->name);
    assert_same_guids(&a->guid, &b->guid);
    assert_int_equal(a->policy, b->policy);
    assert_int_equal(a->member_count, b->member_count);
    for (size_t i = 0; i < a->member_count; i++) {
        assert_string_equal(a->members[i]->name, b->members[i]->name);
        assert_string_equal(a->members[i]->type_name, b->members[i]->type_name);
        assert_int_equal(a->members[i]->dimension_count, b->members[i]->dimension_count);
        assert_memory_equal(a->members[i]->dimensions, b->members[i]->dimensions,
                            a->members[i]->dimension_count * sizeof(kw_x_dimension));
    }
    assert_int_equal(a->allowed_count, b->allowed_count);
    for (size_t i = 0; i < a->allowed_count; i++) {
        assert_string_equal(a->allowed[i].name, b->allowed[i].name);
        assert_same_guids(a->allowed[i].guid, b->allowed[i].guid);
    }
}

void assert_same_documents(const kw_x_document *a, const kw_x_document *b) {
    const kw_x_info *left = kw_x_get_info(a);
    const kw_x_info *right = kw_x_get_info(b);
    assert_int_equal(left->template_count, right->template_count);
    for (size_t i = 0; i < left->template_count; i++) {
        assert_same_templates(left->templates[i], right->templates[i]);
    }
    assert_same_objects(left->first_object, right->first_object);
}

void assert_survives_conversion(const kw_x_document *document) {
    static const kw_x_write_desc targets[] = {
        {KW_X_TXT, 0}, {KW_X_BIN, 0}, {KW_X_BIN, 64}, {KW_X_TZIP, 0}, {KW_X_BZIP, 0}};
    for (size_t i = 0; i < KW_COUNT(targets); i++) {
        kw_x_document *converted = reopen(document, targets[i].encoding, targets[i].float_bits);
        assert_same_documents(document, converted);
        kw_x_document *back = reopen(converted, kw_x_get_info(document)->encoding, 0);
        assert_same_documents(document, back);
        kw_x_destroy(back);
        kw_x_destroy(converted);
    }
}

typedef struct totals {
    int64_t meshes, vertices, faces, frames;
} totals;

static void add_totals(const kw_x_object *object, totals *sum) {
    for (; object; object = object->next) {
        if (strcmp(object->type_name, "Mesh") == 0) {
            sum->meshes++;
            sum->vertices += (int64_t)kw_x_get(object, "vertices").count;
            sum->faces += kw_x_integer(kw_x_get(object, "nFaces"));
        }
        sum->frames += strcmp(object->type_name, "Frame") == 0;
        add_totals(object->first_child, sum);
    }
}

// `columns` is the rest of the file's row: its encoding, and then the totals.
static void check_row(const char *path, const char *columns) {
    static const char *const encodings[] = {"txt", "bin", "tzip", "bzip"};
    if (strstr(columns, "error")) {
        assert_null(kw_x_open(&(kw_x_open_desc){.path = path}, NULL));
        return;
    }
    kw_x_document *document = open_path(path);
    const kw_x_info *info = kw_x_get_info(document);
    totals sum = {0};
    add_totals(info->first_object, &sum);
    kw_buffer found = {0};
    kw_buffer_printf(&found, "%s%d\t%" PRId64 "\t%" PRId64 "\t%" PRId64 "\t%" PRId64 "\t",
                     encodings[info->encoding], info->float_bits, sum.meshes, sum.vertices,
                     sum.faces, sum.frames);
    if (strncmp(columns, (char *)found.data, found.size) != 0) {
        fail_msg("%s: expected %s, found %s", path, columns, (char *)found.data);
    }
    assert_survives_conversion(document);
    kw_buffer_free(&found);
    kw_x_destroy(document);
}

size_t check_expected_counts(const char *folder) {
    char path[KW_PATH_SIZE];
    kw_buffer table = {0};
    kw_error error;
    assert_ok(kw_path_join(folder, "expected.tsv", path, &error), &error);
    assert_ok(kw_file_read(path, 0, &table, &error), &error);
    size_t count = 0;
    strtok((char *)table.data, "\n"); // the heading
    for (char *name = strtok(NULL, "\t"); name; name = strtok(NULL, "\t"), count++) {
        assert_ok(kw_path_join(folder, name, path, &error), &error);
        check_row(path, strtok(NULL, "\n"));
    }
    kw_buffer_free(&table);
    return count;
}

void put_token(kw_buffer *file, uint16_t code) {
    kw_buffer_u16(file, code);
}

void put_name(kw_buffer *file, const char *name) {
    put_token(file, 1);
    kw_buffer_u32(file, (uint32_t)strlen(name));
    kw_buffer_text(file, name);
}

void put_integers(kw_buffer *file, const uint32_t *values, uint32_t count) {
    put_token(file, 6);
    kw_buffer_u32(file, count);
    kw_buffer_append(file, values, count * sizeof *values);
}

void put_floats(kw_buffer *file, const float *values, uint32_t count) {
    put_token(file, 7);
    kw_buffer_u32(file, count);
    kw_buffer_append(file, values, count * sizeof *values);
}
