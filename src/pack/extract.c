// Verifying and extracting: one pass over every file, with or without somewhere to put it.
#include <kowaza/pack.h>

#include "pack/folder/destination.h"
#include "pack/kwp/checksum.h"
#include "pack/vfs.h"

#include <inttypes.h>
#include <string.h>

enum { PIECE_SIZE = 1 << 18, LARGEST_KEY_FILE = 4096 };
enum { ROOM_FOR_COUNTS = 80 }; // at the end of the message that names the failures

typedef struct pass {
    kw_vfs *vfs;
    const char *root; // NULL to verify
    const kw_pack_progress *progress;
    kwi_catalog files;
    uint64_t total_size;
    kw_pack_totals done;
    kwi_checksum *checksum;
    uint8_t *piece;
    bool was_stopped; // by the progress function, which owns the error then
    bool is_hopeless; // there is no point in trying the other files
    kw_error cause;   // why the latest file failed
    uint64_t failures;
    uint64_t named_failures;
    kw_error summary; // of the failures
} pass;

static bool copy_stream(pass *self, kw_stream *stream, kw_output *output) {
    do {
        size_t got = 0;
        if (!kw_stream_read(stream, self->piece, PIECE_SIZE, &got, &self->cause) ||
            (output && !kw_output_write(output, self->piece, got, &self->cause))) {
            return false;
        }
        kwi_checksum_add(self->checksum, self->piece, got);
        self->done.size += got;
        const kw_pack_progress *progress = self->progress;
        if (progress && progress->update &&
            !progress->update(progress->context, self->done.size, self->total_size)) {
            self->was_stopped = true;
            return false;
        }
    } while (kw_stream_position(stream) < kw_stream_size(stream));
    return true;
}

// A ZIP's stream checks its own CRC.
static bool copy_checked(pass *self, kw_stream *stream, const kw_vfs_info *info,
                         kw_output *output) {
    if (!copy_stream(self, stream, output)) {
        return false;
    }
    const uint64_t checksum = kwi_checksum_take(self->checksum);
    return info->source != KW_VFS_PACK || checksum == info->checksum ||
           kw_error_set(&self->cause, KW_ERROR_DAMAGED, "%s: %s: damaged: it fails its checksum",
                        stream->mount->label, stream->name);
}

// Whether writing the file would change nothing, as when an archive that holds a key is unpacked
// a second time.
static bool is_there_already(const pass *self, const kwi_item *file, const char *path) {
    uint8_t fresh[LARGEST_KEY_FILE];
    size_t size = 0;
    kw_buffer old = {0};
    const bool is_same =
        kw_vfs_read_into(self->vfs, file->name, fresh, sizeof fresh, &size, NULL) &&
        kw_file_read(path, sizeof fresh, &old, NULL) && old.size == size &&
        memcmp(old.data, fresh, size) == 0;
    kw_buffer_free(&old);
    return is_same;
}

// An archive that was made in its own folder may hold an older copy of itself.
static bool check_replaceable(pass *self, const char *path) {
    bool ok = true;
    for (const kwi_mount *mount = kwi_vfs_top(self->vfs); ok && mount; mount = mount->below) {
        const char *archive = mount->is_file ? mount->label : NULL;
        const kw_output_check_desc check = {
            .path = path, .inputs = &archive, .input_count = 1, .input_role = "being unpacked"};
        ok = kw_output_check(&check, &self->cause);
    }
    return ok;
}

static bool extract_file(pass *self, const kwi_item *file, kw_stream *stream) {
    // Some tools store a folder as an empty file, and the files in that folder will make it.
    if (kwi_catalog_has_folder(&self->files, file->key)) {
        return file->info.size == 0 ||
               kw_error_set(&self->cause, KW_ERROR_EXISTS, "%s: %s: a folder has the same name",
                            stream->mount->label, file->name);
    }
    char path[KW_PATH_SIZE];
    if (!kwi_destination_prepare(self->root, file->name, path, &self->cause)) {
        return false;
    }
    if (!check_replaceable(self, path)) {
        return is_there_already(self, file, path) && copy_checked(self, stream, &file->info, NULL);
    }
    const kw_output_desc desc = {.path = path, .allocator = self->files.allocator};
    kw_output *output = kw_output_open(&desc, &self->cause);
    if (output && copy_checked(self, stream, &file->info, output)) {
        return kw_output_commit(output, &self->cause);
    }
    // A ZIP may well hold one file that we cannot read. A full disk or a damaged pack is no
    // fault of one file, so the work ends there.
    self->is_hopeless =
        output && (self->cause.code == KW_ERROR_IO || file->info.source == KW_VFS_PACK);
    kw_output_discard(output);
    return false;
}

static bool visit_file(pass *self, const kwi_item *file) {
    kw_stream *stream = kw_vfs_open(self->vfs, file->name, &self->cause);
    const bool ok = stream && (self->root ? extract_file(self, file, stream)
                                          : copy_checked(self, stream, &file->info, NULL));
    kw_stream_close(stream);
    self->done.files += ok;
    self->done.stored_size += file->info.stored_size;
    return ok;
}

// Names as many failures as fit in one message.
static void note_failure(pass *self) {
    const kw_error *cause = &self->cause;
    kw_error *summary = &self->summary;
    const size_t length = strlen(summary->message) + strlen(cause->message);
    if (self->failures++ == 0) {
        *summary = *cause;
        self->named_failures++;
    } else if (length + ROOM_FOR_COUNTS < sizeof summary->message) {
        kw_error_set(summary, summary->code, "%s; %s", summary->message, cause->message);
        self->named_failures++;
    }
}

static bool report_failures(const pass *self, kw_error *error) {
    kw_error summary = self->summary;
    if (self->failures > self->named_failures) {
        kw_error_set(&summary, summary.code, "%s; and %" PRIu64 " more", summary.message,
                     self->failures - self->named_failures);
    }
    return kw_error_set(error, summary.code, "%s; %" PRIu64 " of %" PRIu64 " files were written",
                        summary.message, self->done.files, (uint64_t)self->files.count);
}

static bool visit_files(pass *self, kw_error *error) {
    for (size_t i = 0; i < self->files.count; i++) {
        if (visit_file(self, &self->files.items[i])) {
            continue;
        }
        if (self->was_stopped) {
            return false;
        }
        if (!self->root || self->is_hopeless || self->cause.code == KW_ERROR_MEMORY) {
            return kw_error_set(error, self->cause.code, "%s", self->cause.message);
        }
        note_failure(self);
        kwi_checksum_take(self->checksum); // forgets the part that was read
    }
    return self->failures == 0 || report_failures(self, error);
}

// `folder` is NULL to verify.
static bool run_pass(kw_vfs *vfs, const char *folder, const kw_pack_progress *progress,
                     kw_pack_totals *totals, kw_error *error) {
    const kw_allocator *allocator = kwi_vfs_allocator(vfs);
    char root[KW_PATH_SIZE];
    pass self = {.vfs = vfs,
                 .root = folder ? root : NULL,
                 .progress = progress,
                 .files = {.allocator = allocator},
                 .checksum = kwi_checksum_create(allocator),
                 .piece = KW_ALLOC(allocator, PIECE_SIZE)};
    bool ok = ((self.checksum && self.piece) || kwi_out_of_memory(error)) &&
              kwi_vfs_collect(vfs, NULL, &self.files, error);
    for (size_t i = 0; i < self.files.count; i++) {
        self.total_size += self.files.items[i].info.size;
    }
    ok =
        ok && (!folder || kwi_destination_create(folder, root, error)) && visit_files(&self, error);
    kwi_catalog_free(&self.files);
    kw_free(allocator, self.checksum);
    kw_free(allocator, self.piece);
    if (ok && totals) {
        *totals = self.done;
    }
    return ok;
}

bool kw_pack_verify(kw_vfs *vfs, const kw_pack_progress *progress, kw_pack_totals *totals,
                    kw_error *error) {
    return run_pass(vfs, NULL, progress, totals, error);
}

bool kw_pack_extract(kw_vfs *vfs, const char *folder, const kw_pack_progress *progress,
                     kw_pack_totals *totals, kw_error *error) {
    KW_ASSERT(folder, "kw_pack_extract needs a folder");
    return run_pass(vfs, folder, progress, totals, error);
}
