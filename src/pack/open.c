// Finds out what kind of thing is being mounted.
#include "pack/folder/folder_mount.h"
#include "pack/kwp/pack_mount.h"
#include "pack/vfs.h"
#include "pack/zip/archive.h"
#include "pack/zip/find.h"
#include "pack/zip/zip_mount.h"

#include <stdio.h>

enum { ZIP_MAGIC_SIZE = 4 };

typedef struct request {
    const kw_mount_desc *desc;
    const kw_allocator *allocator;
    const char *label;
} request;

static bool allows_no_key(const kw_mount_desc *desc, kw_error *error) {
    return !desc->require_key ||
           kw_error_set(error, KW_ERROR_KEY, "not a pack that is protected by the key");
}

static bool check_for_zip(const kwi_byte_source *source, bool *starts_as_zip, kw_error *error) {
    uint8_t magic[ZIP_MAGIC_SIZE] = {0};
    const bool ok =
        source->size < sizeof magic || kwi_byte_source_read(source, 0, magic, sizeof magic, error);
    *starts_as_zip = memcmp(magic, "PK\3\4", sizeof magic) == 0;
    return ok;
}

static kwi_mount *mount_zip(const request *asked, const kwi_byte_source *source, bool starts_as_zip,
                            kw_error *error) {
    kwi_mount *mount = kwi_zip_mount(source, asked->desc->name_encoding, asked->allocator, error);
    if (!mount && starts_as_zip && error && error->code == KW_ERROR_FORMAT) {
        kwi_zip_truncated(error);
    }
    return mount;
}

// A pack that is stored in a self-extracting ZIP looks like an appended one, with bytes after it.
static kwi_lookup find_pack(const kwi_byte_source *source, kwi_pack_frame *frame, kw_error *error) {
    const kwi_lookup pack = kwi_frame_find(source, frame, error);
    if (pack != KWI_FOUND || frame->start + frame->size == source->size) {
        return pack;
    }
    kwi_zip_place place;
    const kwi_lookup zip = kwi_zip_find(source, &place, error);
    if (zip == KWI_FAILED) {
        return KWI_FAILED;
    }
    return zip == KWI_FOUND && place.first_entry < frame->start ? KWI_MISSING : KWI_FOUND;
}

static kwi_mount *mount_source(const request *asked, const kwi_byte_source *source,
                               kw_error *error) {
    bool starts_as_zip = false;
    if (!check_for_zip(source, &starts_as_zip, error)) {
        return NULL;
    }
    // A ZIP is not searched, as a pack that it holds would look like an appended one.
    kwi_pack_frame frame;
    const kwi_lookup pack = starts_as_zip ? KWI_MISSING : find_pack(source, &frame, error);
    if (pack == KWI_FAILED) {
        return NULL;
    }
    if (pack == KWI_MISSING && asked->desc->executable) {
        kw_error_set(error, KW_ERROR_NOT_FOUND, "no pack is appended to it");
        return NULL;
    }
    const bool has_key = pack == KWI_FOUND && frame.protection != KWI_UNPROTECTED;
    if (!has_key && !allows_no_key(asked->desc, error)) {
        return NULL;
    }
    return pack == KWI_FOUND
               ? kwi_pack_mount(source, &frame, asked->desc->key, asked->allocator, error)
               : mount_zip(asked, source, starts_as_zip, error);
}

static kwi_mount *mount_or_close(const request *asked, kwi_byte_source *source, kw_error *error) {
    kwi_mount *mount = mount_source(asked, source, error);
    if (!mount) {
        kwi_byte_source_close(source);
        kw_error_prefix(error, "%s", asked->label);
        return NULL;
    }
    mount->is_file = source->is_file;
    return mount;
}

static kwi_mount *mount_path(const request *asked, const char *path, kw_error *error) {
    kw_path_info info;
    if (!kw_path_get_info(path, &info, error)) {
        return NULL;
    }
    if (info.type == KW_PATH_OTHER) {
        kw_error_set(error, KW_ERROR_UNSUPPORTED, "%s: a pipe or a device cannot be mounted", path);
        return NULL;
    }
    if (info.type != KW_PATH_FOLDER) {
        kwi_byte_source source;
        return kwi_byte_source_open(&source, path, error) ? mount_or_close(asked, &source, error)
                                                          : NULL;
    }
    if (!allows_no_key(asked->desc, error)) {
        kw_error_prefix(error, "%s", path);
        return NULL;
    }
    return kwi_folder_mount(path, asked->allocator, error);
}

kwi_mount *kwi_mount_open(const kw_mount_desc *desc, const kw_allocator *allocator,
                          kw_error *error) {
    const int sources = !!desc->path + !!desc->data + !!desc->reader.read + desc->executable;
    if (sources != 1) {
        kw_error_set(error, KW_ERROR_INVALID,
                     "a mount needs exactly one of path, data, reader and executable");
        return NULL;
    }
    char program[KW_PATH_SIZE];
    if (desc->executable && !kw_process_path(program, error)) {
        return NULL;
    }
    const char *path = desc->executable ? program : desc->path;
    const request asked = {desc, allocator, path ? path : desc->data ? "(memory)" : "(reader)"};
    kwi_byte_source given = {.data = desc->data, .reader = desc->reader, .size = desc->size};
    kwi_mount *mount =
        path ? mount_path(&asked, path, error) : mount_or_close(&asked, &given, error);
    if (mount) {
        snprintf(mount->label, sizeof mount->label, "%s", asked.label);
    }
    return mount;
}
