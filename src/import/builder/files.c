// The files that a map refers to: their names, their JSON, and the sizes of images.
#include "import/builder/builder.h"

#include <stdio.h>
#include <string.h>

#define UTF8_BOM "\xEF\xBB\xBF"

static bool is_separator(char character) {
    return character == '/' || character == '\\';
}

// Adds the parts of `path` to the name in `out`, each followed by '/'. Gives the new length.
static size_t append_parts(char *out, size_t length, const char *path) {
    while (*path) {
        const size_t size = strcspn(path, "/\\");
        const bool is_here = size == 0 || (size == 1 && path[0] == '.');
        const bool is_up = size == 2 && path[0] == '.' && path[1] == '.';
        size_t last = length > 0 ? length - 1 : 0;
        while (last > 0 && out[last - 1] != '/') {
            last--;
        }
        const bool can_go_up = length > last + 1 && strncmp(out + last, "../", length - last) != 0;
        if (is_up && can_go_up) {
            length = last;
        } else if (!is_here) {
            memcpy(out + length, path, size);
            length += size;
            out[length++] = '/';
        }
        path += path[size] ? size + 1 : size;
    }
    return length;
}

const char *kwi_map_resolve(kwi_map_builder *builder, const char *path) {
    if (!path[0] || is_separator(path[0]) || path[1] == ':') {
        return kwi_map_keep(builder, path);
    }
    char *name = kwi_map_new(builder, strlen(builder->file) + strlen(path) + sizeof "/../", 1);
    if (!name) {
        return "";
    }
    size_t length = 0;
    if (is_separator(builder->file[0])) {
        name[length++] = '/';
    }
    length = append_parts(name, length, builder->file);
    length = append_parts(name, length, "..");
    length = append_parts(name, length, path);
    name[length > 0 ? length - 1 : 0] = '\0';
    return name;
}

bool kwi_map_read_file(kwi_map_builder *builder, const char *name, kw_buffer *bytes) {
    const kw_map_desc *desc = builder->desc;
    *bytes = (kw_buffer){.allocator = desc->allocator};
    kw_error cause = {KW_ERROR_IO, "a file cannot be read"};
    if (builder->failed || !desc->read(desc->context, name, bytes, &cause)) {
        return kwi_map_fail(builder, NULL, cause.code, "%s", cause.message);
    }
    if (bytes->size > KW_MAP_MAX_FILE_SIZE) {
        return kwi_map_fail(builder, NULL, KW_ERROR_LIMIT, "%s: larger than 128 MiB", name);
    }
    if (kwi_map_check_memory(builder, !bytes->failed) && bytes->size == 0) {
        kwi_map_fail(builder, NULL, KW_ERROR_TRUNCATED, "%s: the file is empty", name);
    }
    return !builder->failed;
}

static size_t bom_size(const kw_buffer *bytes) {
    const size_t size = strlen(UTF8_BOM);
    return bytes->size >= size && memcmp(bytes->data, UTF8_BOM, size) == 0 ? size : 0;
}

// Looks past what UTF-16 would add too, so that such a file gets a message about its encoding.
bool kwi_map_is_json(const kw_buffer *bytes) {
    size_t at = bom_size(bytes);
    while (at < bytes->size && strchr(" \t\r\n\xFF\xFE", bytes->data[at])) {
        at++;
    }
    return at < bytes->size && bytes->data[at] == '{';
}

json_t *kwi_map_own_tree(kwi_map_builder *builder, json_t *tree) {
    const bool is_kept = json_array_append_new(builder->trees, tree) == 0;
    return kwi_map_check_memory(builder, is_kept) ? tree : NULL;
}

json_t *kwi_map_parse_json(kwi_map_builder *builder, const char *name, const kw_buffer *bytes) {
    if (bytes->size >= 4 && memchr(bytes->data, '\0', 4)) {
        kwi_map_fail(builder, NULL, KW_ERROR_FORMAT, "%s: JSON must be saved as UTF-8, not UTF-16",
                     name);
        return NULL;
    }
    const size_t start = bom_size(bytes);
    json_error_t problem;
    json_t *tree = json_loadb((const char *)bytes->data + start, bytes->size - start, 0, &problem);
    if (tree) {
        return kwi_map_own_tree(builder, tree);
    }
    const enum json_error_code code = json_error_code(&problem);
    const bool is_cut = code == json_error_premature_end_of_input;
    kwi_map_fail(builder, NULL, is_cut ? KW_ERROR_TRUNCATED : KW_ERROR_DAMAGED,
                 "%s: line %d, column %d: %s%s", name, problem.line, problem.column, problem.text,
                 code == json_error_invalid_utf8 ? "; JSON must be saved as UTF-8" : "");
    return NULL;
}

static bool measure(kwi_map_builder *builder, kwi_map_image *image) {
    const kw_map_desc *desc = builder->desc;
    kw_error cause = {KW_ERROR_IO, "an image cannot be read"};
    if (desc->measure && !desc->measure(desc->context, image->name, image->key, &image->width,
                                        &image->height, &cause)) {
        return kwi_map_fail(builder, NULL, cause.code, "%s", cause.message);
    }
    return (image->width > 0 && image->height > 0) ||
           kwi_map_fail(builder, NULL, KW_ERROR_DAMAGED, "the size of %s is not stated",
                        image->name);
}

int32_t kwi_map_add_image(kwi_map_builder *builder, kwi_map_image *image) {
    const size_t size = strlen(image->name) + sizeof "AARRGGBB";
    char *label = kwi_map_new_scratch(builder, size, 1);
    if (!label) {
        return KWI_NO_IMAGE;
    }
    const kw_color key = image->key;
    snprintf(label, size, "%02X%02X%02X%02X%s", key.a, key.r, key.g, key.b, image->name);
    const json_t *known = json_object_get(builder->image_number, label);
    if (known) {
        *image = ((const kwi_map_image *)builder->images.data)[json_integer_value(known)];
        return (int32_t)json_integer_value(known);
    }
    const int32_t index = (int32_t)(builder->images.size / sizeof *image);
    if (measure(builder, image)) {
        kwi_map_push(builder, &builder->images, image, sizeof *image);
        const int status =
            json_object_set_new_nocheck(builder->image_number, label, json_integer(index));
        kwi_map_check_memory(builder, status == 0);
    }
    return index;
}
