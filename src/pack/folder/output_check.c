// The one check that an output replaces nothing which the user could not make again.
#include <kowaza/pack.h>

#include "base/os.h"
#include "pack/folder/disk.h"

#include <string.h>

enum { LONGEST_SIGNATURE = 16 };

static bool starts_with(const char *path, const char *signature) {
    const size_t size = strlen(signature);
    KW_ASSERT(size <= LONGEST_SIGNATURE, "a signature has at most 16 bytes");
    kwi_file file;
    if (!kwi_file_open(path, KWI_OPEN_READ, &file, NULL)) {
        return false;
    }
    char start[LONGEST_SIGNATURE];
    size_t got = 0;
    const bool was_read = kwi_file_read(file, start, size, &got, NULL);
    kwi_file_close(file, NULL);
    return was_read && got == size && memcmp(start, signature, size) == 0;
}

// Paths are resolved first, so that neither a link nor another spelling hides an input.
static bool is_input(const kw_output_check_desc *desc) {
    char output[KW_PATH_SIZE];
    char input[KW_PATH_SIZE];
    if (!kw_path_resolve(desc->path, output, NULL)) {
        return false;
    }
    for (size_t i = 0; i < desc->input_count; i++) {
        if (desc->inputs[i] && kw_path_resolve(desc->inputs[i], input, NULL) &&
            kwi_disk_is_inside(output, input)) {
            return true;
        }
    }
    return false;
}

bool kw_output_check(const kw_output_check_desc *desc, kw_error *error) {
    kw_path_info info;
    const bool has_contents = desc->path && kw_path_get_info(desc->path, &info, NULL) &&
                              info.type == KW_PATH_FILE && info.size > 0;
    if (!has_contents) {
        return true;
    }
    kw_key key;
    if (kw_key_load(desc->path, &key, NULL)) {
        return kw_error_set(error, KW_ERROR_EXISTS, "%s: holds a key, so it is not replaced",
                            desc->path);
    }
    if (!is_input(desc) || (desc->signature && starts_with(desc->path, desc->signature))) {
        return true;
    }
    return kw_error_set(error, KW_ERROR_EXISTS, "%s: is %s, so it is not replaced", desc->path,
                        desc->input_role ? desc->input_role : "an input");
}
