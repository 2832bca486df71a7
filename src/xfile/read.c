// From a file's bytes to a body that can be scanned: what editors add, the header, compression.
#include "base/utf16.h"
#include "xfile/format.h"
#include "xfile/reader.h"

#include <kowaza/file.h>

#include <string.h>

static const char magic[] = "xof ";

typedef struct source {
    const uint8_t *bytes;
    size_t size;
    bool needs_header;
    kw_buffer converted; // from UTF-16
    kw_buffer inflated;  // with the header before it, so that offsets count from the file's start
} source;

static bool starts_with(const uint8_t *at, const uint8_t *end, const char *bytes, size_t size) {
    return (size_t)(end - at) >= size && memcmp(at, bytes, size) == 0;
}

// Leaves `input` as bytes in which ASCII is itself, without a byte-order mark.
static bool undo_editor(source *input, kw_error *error) {
    const uint8_t *at = input->bytes;
    const uint8_t *end = at + input->size;
    const bool is_little = starts_with(at, end, "\xFF\xFE", 2) || starts_with(at, end, "x\0o\0", 4);
    const bool is_big = starts_with(at, end, "\xFE\xFF", 2) || starts_with(at, end, "\0x\0o", 4);
    if (is_little || is_big) {
        kwi_utf8_from_utf16(&input->converted, at, input->size, is_big);
        if (input->converted.failed) {
            return kwi_x_out_of_memory(error);
        }
        input->bytes = input->converted.data;
        input->size = input->converted.size;
    }
    static const char mark[] = "\xEF\xBB\xBF";
    if (starts_with(input->bytes, input->bytes + input->size, mark, strlen(mark))) {
        input->bytes += strlen(mark);
        input->size -= strlen(mark);
    }
    return true;
}

static bool field_is(const uint8_t *field, const char *text) {
    return memcmp(field, text, KWI_X_HEADER_FIELD) == 0;
}

static bool bad_field(const uint8_t *header, const uint8_t *field, const char *expected,
                      kw_error *error) {
    return kw_error_set(error, KW_ERROR_UNSUPPORTED, "byte %d: expected %s, found '%s'",
                        (int)(field - header), expected,
                        kwi_x_show((kwi_x_span){(const char *)field, KWI_X_HEADER_FIELD}).text);
}

static bool read_header(kwi_x_reader *reader, kw_x_encoding *encoding) {
    const uint8_t *header = reader->scanner.at;
    if (reader->scanner.end - header < KWI_X_HEADER_SIZE) {
        return kw_error_set(reader->error, KW_ERROR_TRUNCATED,
                            "byte %d: the file ends inside its header",
                            (int)(reader->scanner.end - header));
    }
    const uint8_t *version = header + KWI_X_HEADER_FIELD;
    const uint8_t *kind = version + KWI_X_HEADER_FIELD;
    const uint8_t *bits = kind + KWI_X_HEADER_FIELD;
    if (!field_is(version, "0302") && !field_is(version, "0303")) {
        return bad_field(header, version, "the version 0302 or 0303", reader->error);
    }
    for (*encoding = KW_X_TXT; !field_is(kind, kwi_x_encoding_word(*encoding)); (*encoding)++) {
        if (*encoding == KW_X_BZIP) {
            return bad_field(header, kind, "the encoding txt, bin, tzip or bzip", reader->error);
        }
    }
    if (!field_is(bits, "0032") && !field_is(bits, "0064")) {
        return bad_field(header, bits, "the float size 0032 or 0064", reader->error);
    }
    reader->scanner.at += KWI_X_HEADER_SIZE;
    reader->scanner.is_binary = kwi_x_is_binary(*encoding);
    reader->scanner.float_size = field_is(bits, "0032") ? sizeof(float) : sizeof(double);
    if (!reader->drops_objects) {
        reader->document->is_version_0302 = field_is(version, "0302");
        reader->document->info.encoding = *encoding;
        reader->document->info.float_bits = (int32_t)(8 * reader->scanner.float_size);
    }
    return true;
}

static bool inflate_body(kwi_x_reader *reader, source *input) {
    kwi_x_scanner *scanner = &reader->scanner;
    kw_buffer *inflated = &input->inflated;
    kw_buffer_append(inflated, scanner->at - KWI_X_HEADER_SIZE, KWI_X_HEADER_SIZE);
    if (inflated->failed) {
        return kwi_x_out_of_memory(reader->error);
    }
    const size_t size = (size_t)(scanner->end - scanner->at);
    if (!kwi_x_inflate(scanner->at, size, &reader->budget, inflated, reader->error)) {
        return false;
    }
    reader->origin = inflated->data;
    reader->was_compressed = true;
    scanner->at = inflated->data + KWI_X_HEADER_SIZE;
    scanner->end = inflated->data + inflated->size;
    return true;
}

static bool find_body(kwi_x_reader *reader, source *input) {
    if (input->size > reader->budget.file_size) {
        return kw_error_set(reader->error, KW_ERROR_LIMIT,
                            "it is larger than the limit, %.0f bytes",
                            (double)reader->budget.file_size);
    }
    if (!undo_editor(input, reader->error)) {
        return false;
    }
    kwi_x_scanner *scanner = &reader->scanner;
    reader->origin = input->bytes;
    scanner->end = input->bytes + input->size;
    scanner->at = kwi_x_skip_space(input->bytes, scanner->end);
    if (!starts_with(scanner->at, scanner->end, magic, strlen(magic))) {
        return !input->needs_header ||
               kw_error_set(reader->error, KW_ERROR_FORMAT, "not a .x file: %s",
                            input->size > 0 ? "expected 'xof ' at byte 0" : "it is empty");
    }
    kw_x_encoding encoding = KW_X_TXT;
    return read_header(reader, &encoding) &&
           (!kwi_x_is_compressed(encoding) || inflate_body(reader, input));
}

static bool read_within_budget(kwi_x_reader *reader) {
    kwi_x_budget *budget = &reader->budget;
    kwi_x_start_metering(budget, reader->document,
                         (uint64_t)(reader->scanner.end - reader->scanner.at));
    const bool ok = kwi_x_read_body(reader);
    kwi_x_stop_metering(budget, reader->document);
    if (!ok && budget->is_memory_spent) {
        kw_error_set(reader->error, KW_ERROR_LIMIT,
                     "its contents take more than %.0f bytes of memory, which is the limit for "
                     "this file; a higher size limit allows more",
                     (double)budget->memory);
    }
    return ok;
}

static bool read_source(kwi_x_reader *reader, source *input) {
    input->converted.allocator = reader->document->arena.allocator;
    input->inflated.allocator = reader->document->arena.allocator;
    bool ok = find_body(reader, input);
    if (ok && !read_within_budget(reader)) {
        ok = kw_error_prefix(reader->error, "%s", kwi_x_show_place(reader).text);
    }
    kw_buffer_free(&input->converted);
    kw_buffer_free(&input->inflated);
    return ok;
}

bool kw_x_register(kw_x_document *document, const void *text, size_t size, kw_error *error) {
    source input = {.bytes = text, .size = size > 0 ? size : strlen(text)};
    kwi_x_reader reader = {.document = document,
                           .drops_objects = true,
                           .budget = kwi_x_plan_budget(input.size, 0),
                           .error = error};
    return read_source(&reader, &input);
}

bool kwi_x_read_structs(kw_x_document *document, kwi_x_span file, size_t capacity,
                        size_t struct_size, kw_error *error) {
    // Passing over an undeclared type would lose a record whose name was mistyped.
    kwi_x_reader reader = {.document = document,
                           .require_templates = true,
                           .is_strict = true,
                           .budget = kwi_x_plan_budget(file.size, 0),
                           .error = error};
    kwi_x_extend_budget(&reader.budget, capacity, struct_size);
    source input = {.bytes = (const uint8_t *)file.bytes, .size = file.size, .needs_header = true};
    return read_source(&reader, &input);
}

static bool read_file(kw_x_document *document, const kw_x_open_desc *desc, kw_error *error) {
    kwi_x_reader reader = {.document = document,
                           .require_templates = desc->require_templates,
                           .budget = kwi_x_plan_budget(desc->size, desc->size_limit),
                           .error = error};
    source input = {
        .bytes = desc->bytes ? desc->bytes : "", .size = desc->size, .needs_header = true};
    if (!read_source(&reader, &input)) {
        return desc->path && kw_error_prefix(error, "%s", desc->path);
    }
    return true;
}

static bool fill_document(kw_x_document *document, const kw_x_open_desc *desc, kw_error *error) {
    if (desc->templates && !kw_x_register(document, desc->templates, desc->templates_size, error)) {
        return kw_error_prefix(error, "templates");
    }
    if (desc->bytes || !desc->path) {
        return read_file(document, desc, error);
    }
    kw_buffer file = {.allocator = desc->allocator};
    const uint64_t limit = kwi_x_plan_budget(0, desc->size_limit).file_size;
    bool ok = kw_file_read(desc->path, limit, &file, error);
    if (ok) {
        kw_x_open_desc loaded = *desc;
        loaded.bytes = file.data;
        loaded.size = file.size;
        ok = read_file(document, &loaded, error);
    }
    kw_buffer_free(&file);
    return ok;
}

kw_x_document *kw_x_open(const kw_x_open_desc *desc, kw_error *error) {
    KW_ASSERT(desc->bytes || desc->size == 0, "kw_x_open was given a size without bytes");
    kw_x_document *document = kw_x_create(desc->allocator, error);
    if (document && !fill_document(document, desc, error)) {
        kw_x_destroy(document);
        return NULL;
    }
    return document;
}
