// Opens any bytes as a .x file. What opens must survive being written and read again, and is
// offered to a struct as well.
#include <kowaza/utf8.h>
#include <kowaza/xbind.h>

#include <string.h>

enum { SIZE_LIMIT = 1 << 20 };

typedef struct stop {
    int8_t id;
    kw_vec2 at;
} stop;

typedef struct route {
    char label[8];
    uint64_t score;
    float speeds[2][2];
    int32_t kind;
    uint8_t n;
    stop stops[3];
} route;

static const char *const kinds[] = {"ferry", NULL, "tram"};
static const kw_x_field stop_fields[] = {KW_X_FIELD(stop, id), KW_X_FIELD(stop, at)};
static const kw_x_struct stop_type = KW_X_STRUCT("Stop", stop, stop_fields, NULL);
static const kw_x_field route_fields[] = {
    KW_X_FIELD(route, label),
    KW_X_FIELD(route, score),
    KW_X_GRID(route, speeds),
    KW_X_ENUM(route, kind, kinds),
    KW_X_NESTED_LIST(route, stops, n, &stop_type),
};
static const kw_x_struct route_type = KW_X_STRUCT("Route", route, route_fields, NULL);

static void check_error(const kw_error *error) {
    KW_ASSERT(error->code != KW_OK && !strchr(error->message, '\n') &&
                  kw_utf8_is_valid(error->message, strlen(error->message)),
              "an error must be one line of UTF-8");
}

// Writing what we wrote must give the same bytes.
static void check_rewriting(const kw_x_document *document, kw_x_encoding encoding) {
    const kw_x_write_desc target = {.encoding = encoding};
    kw_buffer first = {0};
    kw_error error = {0};
    if (!kw_x_write(document, &target, &first, &error)) {
        check_error(&error);
        kw_buffer_free(&first);
        return;
    }
    kw_x_document *again =
        kw_x_open(&(kw_x_open_desc){.bytes = first.data, .size = first.size}, &error);
    KW_ASSERT(again, error.message);
    kw_buffer second = {0};
    KW_ASSERT(kw_x_write(again, &target, &second, &error), error.message);
    KW_ASSERT(first.size == second.size && memcmp(first.data, second.data, first.size) == 0,
              "a second writing differs");
    kw_buffer_free(&first);
    kw_buffer_free(&second);
    kw_x_destroy(again);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    kw_error error = {0};
    const kw_x_open_desc desc = {.bytes = bytes, .size = size, .size_limit = SIZE_LIMIT};
    kw_x_document *document = kw_x_open(&desc, &error);
    if (!document) {
        check_error(&error);
        return 0;
    }
    check_rewriting(document, KW_X_TXT);
    check_rewriting(document, KW_X_BIN);
    for (const kw_x_object *at = kw_x_get_info(document)->first_object; at; at = at->next) {
        route loaded;
        if (!kw_x_get_struct(document, at, &route_type, &loaded, &error)) {
            check_error(&error);
        }
    }
    kw_x_destroy(document);
    return 0;
}
