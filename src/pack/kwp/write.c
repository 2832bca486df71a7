// Writes a pack from front to back, in one pass over the files.
#include <kowaza/pack.h>

#include "pack/folder/disk.h"
#include "pack/kwp/checksum.h"
#include "pack/kwp/frame.h"
#include "pack/kwp/index.h"
#include "pack/kwp/pipeline.h"

enum { WRITE_SIZE = 1 << 18, MAX_THREADS = 256 };

typedef struct writer {
    const kw_pack_desc *desc;
    kwi_catalog files;
    uint64_t total_size;
    kwi_sealer sealer;
    kwi_pipeline *pipeline;
    kwi_checksum *checksum;
    kwi_index_builder index;
    kw_output *output;
    kw_buffer pending; // gathers small chunks into larger writes
    kw_pack_totals done;
} writer;

static bool check_desc(const kw_pack_desc *desc, kw_error *error) {
    if (!desc->folder) {
        return kw_error_set(error, KW_ERROR_INVALID, "a pack needs a folder");
    }
    if (desc->disguise && !desc->key) {
        return kw_error_set(error, KW_ERROR_KEY, "a disguise needs a key");
    }
    if (desc->level < 0 || desc->level > KW_PACK_MAX_LEVEL) {
        return kw_error_set(error, KW_ERROR_INVALID, "the level %d is not from 0 to %d",
                            (int)desc->level, KW_PACK_MAX_LEVEL);
    }
    return desc->threads >= 0 ||
           kw_error_set(error, KW_ERROR_INVALID, "the number of threads is negative");
}

// A slip in the output's name must not destroy one of the files that were to be packed.
static bool check_output(const kw_pack_desc *desc, kw_error *error) {
    const kw_output_check_desc check = {.path = desc->output,
                                        .inputs = &desc->folder,
                                        .input_count = 1,
                                        .signature = KWI_PACK_MAGIC,
                                        .input_role = "one of the files to be packed"};
    return kw_output_check(&check, error);
}

// Packing into the folder itself must not take in the last pack.
static void leave_out_output(kwi_catalog *files, const char *output) {
    char resolved[KW_PATH_SIZE];
    if (!output || !kw_path_resolve(output, resolved, NULL)) {
        return;
    }
    size_t kept = 0;
    for (size_t i = 0; i < files->count; i++) {
        if (strcmp(files->items[i].path, resolved) == 0) {
            kw_free(files->allocator, files->items[i].key);
        } else {
            files->items[kept++] = files->items[i];
        }
    }
    files->count = kept;
}

static bool find_files(writer *self, kw_error *error) {
    char root[KW_PATH_SIZE];
    if (!kwi_disk_root(self->desc->folder, root, error) || !check_output(self->desc, error)) {
        return false;
    }
    if (!kwi_disk_walk(root, "", true, &self->files, error)) {
        return kw_error_prefix(error, "%s", self->desc->folder);
    }
    leave_out_output(&self->files, self->desc->output);
    kwi_catalog_sort(&self->files);
    for (size_t i = 0; i < self->files.count; i++) {
        const kwi_item *file = &self->files.items[i];
        if (file->info.size > KWI_MAX_FILE_SIZE) {
            return kw_error_set(error, KW_ERROR_LIMIT, "%s: over the limit of 1 TiB", file->path);
        }
        self->total_size += file->info.size;
    }
    return self->files.count <= KWI_MAX_FILES ||
           kw_error_set(error, KW_ERROR_LIMIT, "%s: over the limit of %d files", self->desc->folder,
                        KWI_MAX_FILES);
}

static bool start_work(writer *self, kw_error *error) {
    const kw_pack_desc *desc = self->desc;
    const kwi_protection with_key = desc->disguise ? KWI_DISGUISED : KWI_ENCRYPTED;
    if (!kwi_sealer_init(&self->sealer, desc->key ? with_key : KWI_UNPROTECTED, desc->key, error)) {
        return false;
    }
    self->checksum = kwi_checksum_create(desc->allocator);
    if (!self->checksum || !kw_buffer_reserve(&self->pending, WRITE_SIZE + KWI_CHUNK_SIZE)) {
        return kwi_out_of_memory(error);
    }
    const kw_output_desc output = {.path = desc->output, .allocator = desc->allocator};
    self->output = kw_output_open(&output, error);
    if (!self->output) {
        return false;
    }
    kwi_header_write(&self->sealer, kw_buffer_extend(&self->pending, KWI_HEADER_SIZE));
    kwi_index_begin(&self->index, &self->sealer, desc->allocator);
    const int32_t level = desc->level > 0 ? desc->level : KW_PACK_DEFAULT_LEVEL;
    const int32_t threads = desc->threads > 0 ? desc->threads : kw_cpu_count();
    self->pipeline = kwi_pipeline_start(&self->files, &self->sealer, desc->store ? 0 : level,
                                        threads < MAX_THREADS ? threads : MAX_THREADS, error);
    return self->pipeline != NULL;
}

static bool flush(writer *self, kw_buffer *bytes, kw_error *error) {
    const bool ok = kw_output_write(self->output, bytes->data, bytes->size, error);
    kw_buffer_clear(bytes);
    return ok;
}

static uint64_t next_offset(const writer *self) {
    return KWI_HEADER_SIZE + self->done.stored_size;
}

static bool write_chunk(writer *self, kw_error *error) {
    const kwi_chunk *chunk = kwi_pipeline_next(self->pipeline, error);
    if (!chunk) {
        return false;
    }
    kwi_block block = chunk->block;
    block.offset = next_offset(self);
    kwi_index_add_chunk(&self->index, &block);
    kwi_checksum_add(self->checksum, chunk->plain, chunk->length);
    kw_buffer_append(&self->pending, chunk->stored, block.size);
    self->done.size += chunk->length;
    self->done.stored_size += block.size;
    const kw_pack_progress *progress = &self->desc->progress;
    if (progress->update &&
        !progress->update(progress->context, self->done.size, self->total_size)) {
        return false;
    }
    return self->pending.size < WRITE_SIZE || flush(self, &self->pending, error);
}

// Chunks are read apart, so a file that was saved meanwhile could be half old and half new.
static bool check_unchanged(const kwi_item *file, kw_error *error) {
    kw_path_info info;
    return kw_path_get_info(file->path, &info, error) &&
           (kwi_disk_describe(file->path, &info).stamp == file->info.stamp ||
            kw_error_set(error, KW_ERROR_IO, "%s: changed while it was being packed", file->path));
}

static bool write_file(writer *self, const kwi_item *file, kw_error *error) {
    const uint64_t start = next_offset(self);
    kwi_index_begin_file(&self->index, file);
    for (uint64_t chunk = 0; chunk < kwi_chunk_count(file->info.size); chunk++) {
        if (!write_chunk(self, error)) {
            return false;
        }
    }
    const bool shrank = next_offset(self) - start < file->info.size;
    kwi_index_end_file(&self->index, shrank ? KW_VFS_ZSTD : KW_VFS_STORED,
                       kwi_checksum_take(self->checksum));
    self->done.files++;
    return check_unchanged(file, error);
}

static bool write_all(writer *self, kw_error *error) {
    for (size_t i = 0; i < self->files.count; i++) {
        if (!write_file(self, &self->files.items[i], error)) {
            return false;
        }
    }
    return kwi_index_finish(&self->index, next_offset(self), error) &&
           flush(self, &self->pending, error) && flush(self, &self->index.pages, error);
}

bool kw_pack_write(const kw_pack_desc *desc, kw_pack_totals *totals, kw_error *error) {
    writer self = {.desc = desc,
                   .files = {.allocator = desc->allocator},
                   .pending = {.allocator = desc->allocator}};
    bool ok = check_desc(desc, error) && find_files(&self, error) && start_work(&self, error) &&
              write_all(&self, error);
    kwi_pipeline_stop(self.pipeline);
    if (ok) {
        ok = kw_output_commit(self.output, error);
    } else {
        kw_output_discard(self.output);
    }
    kwi_index_builder_free(&self.index);
    kw_buffer_free(&self.pending);
    kw_free(desc->allocator, self.checksum);
    kwi_sealer_wipe(&self.sealer);
    kwi_catalog_free(&self.files);
    if (ok && totals) {
        *totals = self.done;
    }
    return ok;
}
