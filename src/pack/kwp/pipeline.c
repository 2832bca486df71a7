// Chunk n goes in slot n of a ring. Workers claim chunks in order, as far ahead as the ring
// allows. The caller works too whenever its next chunk is not ready, so no thread is essential.
#include "pack/kwp/pipeline.h"

#include "base/os.h"
#include "pack/kwp/codec.h"

// Enough to pass many small files while one thread has a slow chunk.
enum { SLOTS_PER_THREAD = 32 };

typedef struct slot {
    bool is_done;
    kw_error failure;
    kwi_chunk chunk;
} slot;

typedef struct worker {
    kwi_pipeline *pipeline;
    kwi_compressor *compressor; // NULL to store
    kwi_thread thread;
    bool is_running;
} worker;

struct kwi_pipeline {
    const kwi_catalog *files;
    const kwi_sealer *sealer;
    worker *workers; // the first is the caller
    size_t worker_count;
    slot *slots;
    size_t slot_count;

    kwi_mutex lock; // guards what follows, and each slot's `is_done`
    kwi_condition changed;
    size_t next_file;
    uint64_t next_chunk;
    uint64_t claimed;
    uint64_t handed_over;
    uint64_t released;
    bool is_stopping;
};

static bool read_plain(kwi_chunk *chunk, kw_error *error) {
    const char *path = chunk->file->path;
    kwi_file file;
    if (!kwi_file_open(path, KWI_OPEN_READ, &file, error)) {
        return false;
    }
    size_t got = 0;
    const bool ok = kwi_file_read_at(file, chunk->number * KWI_CHUNK_SIZE, chunk->plain,
                                     chunk->length, &got, error) &&
                    (got == chunk->length ||
                     kw_error_set(error, KW_ERROR_IO, "changed while it was being packed"));
    kwi_file_close(file, NULL);
    return ok || kw_error_prefix(error, "%s", path);
}

static bool compress(worker *self, kwi_chunk *chunk, kw_error *error) {
    kwi_chunk_bytes best = {chunk->plain, chunk->length};
    if (self->compressor && !kwi_compress(self->compressor, &best, error)) {
        return false;
    }
    memcpy(chunk->stored, best.data, best.size);
    chunk->block.size = (uint32_t)best.size;
    return true;
}

static void fill(worker *self, slot *claimed) {
    kwi_chunk *chunk = &claimed->chunk;
    claimed->failure.code = KW_OK;
    if (read_plain(chunk, &claimed->failure) && compress(self, chunk, &claimed->failure)) {
        const kwi_seal_binding binding = {chunk->file->key, chunk->number};
        kwi_seal(self->pipeline->sealer, binding, chunk->stored, &chunk->block);
    }
}

// NULL when the ring is full, or every chunk has been claimed.
static slot *claim(kwi_pipeline *pipeline) {
    const kwi_catalog *files = pipeline->files;
    while (pipeline->next_file < files->count &&
           pipeline->next_chunk == kwi_chunk_count(files->items[pipeline->next_file].info.size)) {
        pipeline->next_file++;
        pipeline->next_chunk = 0;
    }
    if (pipeline->next_file == files->count ||
        pipeline->claimed - pipeline->released == pipeline->slot_count) {
        return NULL;
    }
    slot *claimed = &pipeline->slots[pipeline->claimed++ % pipeline->slot_count];
    kwi_chunk *chunk = &claimed->chunk;
    claimed->is_done = false;
    chunk->file = &files->items[pipeline->next_file];
    chunk->number = pipeline->next_chunk++;
    chunk->length = kwi_chunk_length(chunk->file->info.size, chunk->number);
    return claimed;
}

// Call with the lock held.
static void work_or_wait(worker *self) {
    kwi_pipeline *pipeline = self->pipeline;
    slot *claimed = claim(pipeline);
    if (!claimed) {
        kwi_condition_wait(&pipeline->changed, &pipeline->lock);
        return;
    }
    kwi_mutex_unlock(&pipeline->lock);
    fill(self, claimed);
    kwi_mutex_lock(&pipeline->lock);
    claimed->is_done = true;
    kwi_condition_wake_all(&pipeline->changed);
}

static void run_worker(void *context) {
    worker *self = context;
    kwi_mutex_lock(&self->pipeline->lock);
    while (!self->pipeline->is_stopping) {
        work_or_wait(self);
    }
    kwi_mutex_unlock(&self->pipeline->lock);
}

const kwi_chunk *kwi_pipeline_next(kwi_pipeline *pipeline, kw_error *error) {
    kwi_mutex_lock(&pipeline->lock);
    pipeline->released = pipeline->handed_over;
    kwi_condition_wake_all(&pipeline->changed);
    const slot *next = &pipeline->slots[pipeline->handed_over % pipeline->slot_count];
    while (pipeline->claimed == pipeline->handed_over || !next->is_done) {
        work_or_wait(&pipeline->workers[0]);
    }
    pipeline->handed_over++;
    kwi_mutex_unlock(&pipeline->lock);
    if (next->failure.code != KW_OK) {
        kw_error_set(error, next->failure.code, "%s", next->failure.message);
        return NULL;
    }
    return &next->chunk;
}

static bool equip(kwi_pipeline *pipeline, int32_t level, size_t threads) {
    const kw_allocator *allocator = pipeline->files->allocator;
    pipeline->slot_count = threads * SLOTS_PER_THREAD;
    pipeline->slots = KW_RESIZE(allocator, NULL, slot, pipeline->slot_count);
    pipeline->workers = KW_NEW(allocator, worker, threads);
    if (!pipeline->slots || !pipeline->workers) {
        return false;
    }
    pipeline->worker_count = threads;
    for (size_t i = 0; i < threads; i++) {
        worker *each = &pipeline->workers[i];
        each->pipeline = pipeline;
        each->compressor = level > 0 ? kwi_compressor_create(allocator, level) : NULL;
        if (level > 0 && !each->compressor) {
            return false;
        }
    }
    return true;
}

kwi_pipeline *kwi_pipeline_start(const kwi_catalog *files, const kwi_sealer *sealer, int32_t level,
                                 int32_t threads, kw_error *error) {
    kwi_pipeline *pipeline = KW_NEW(files->allocator, kwi_pipeline, 1);
    if (!pipeline) {
        kwi_out_of_memory(error);
        return NULL;
    }
    pipeline->files = files;
    pipeline->sealer = sealer;
    kwi_mutex_init(&pipeline->lock);
    kwi_condition_init(&pipeline->changed);
    if (!equip(pipeline, level, (size_t)threads)) {
        kwi_pipeline_stop(pipeline);
        kwi_out_of_memory(error);
        return NULL;
    }
    for (size_t i = 1; i < pipeline->worker_count; i++) {
        worker *each = &pipeline->workers[i];
        each->is_running = kwi_thread_start(&each->thread, run_worker, each);
    }
    return pipeline;
}

void kwi_pipeline_stop(kwi_pipeline *pipeline) {
    if (!pipeline) {
        return;
    }
    kwi_mutex_lock(&pipeline->lock);
    pipeline->is_stopping = true;
    kwi_condition_wake_all(&pipeline->changed);
    kwi_mutex_unlock(&pipeline->lock);
    for (size_t i = 0; i < pipeline->worker_count; i++) {
        if (pipeline->workers[i].is_running) {
            kwi_thread_join(&pipeline->workers[i].thread);
        }
        kwi_compressor_destroy(pipeline->workers[i].compressor);
    }
    kwi_condition_destroy(&pipeline->changed);
    kwi_mutex_destroy(&pipeline->lock);
    const kw_allocator *allocator = pipeline->files->allocator;
    kw_free(allocator, pipeline->slots);
    kw_free(allocator, pipeline->workers);
    kw_free(allocator, pipeline);
}
