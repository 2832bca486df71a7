#include "pack/kwp/pack_mount.h"

#include "pack/kwp/index.h"
#include "pack/mount/name.h"

#include <stdlib.h>
#include <zstd.h>

// Stored chunks that are read in one call: few enough to be checked while they are in the cache.
enum { MOST_CHUNKS_IN_RUN = 8 };

// What it takes to decompress a chunk. It is costly to make, so readers borrow one for each chunk.
typedef struct decoder {
    struct decoder *next;
    ZSTD_DCtx *context;
    uint8_t stored[KWI_CHUNK_SIZE];
} decoder;

typedef struct pack_mount {
    kwi_mount base;
    kwi_byte_source source;
    kwi_sealer sealer;
    kwi_index index;
    kwi_mutex lock;
    decoder *idle_decoders;
} pack_mount;

typedef struct pack_stream {
    kw_stream base;
    const kwi_pack_entry *entry;
    uint8_t *cache; // the last chunk that was read in part
    uint64_t cached_chunk;
} pack_stream;

static const uint64_t no_chunk = UINT64_MAX;

static decoder *borrow_decoder(pack_mount *mount) {
    kwi_mutex_lock(&mount->lock);
    decoder *borrowed = mount->idle_decoders;
    if (borrowed) {
        mount->idle_decoders = borrowed->next;
    }
    kwi_mutex_unlock(&mount->lock);
    if (borrowed) {
        return borrowed;
    }
    borrowed = KW_ALLOC(mount->base.allocator, sizeof *borrowed);
    if (!borrowed) {
        return NULL;
    }
    borrowed->context = ZSTD_createDCtx();
    if (!borrowed->context) {
        kw_free(mount->base.allocator, borrowed);
        return NULL;
    }
    return borrowed;
}

static void return_decoder(pack_mount *mount, decoder *borrowed) {
    kwi_mutex_lock(&mount->lock);
    borrowed->next = mount->idle_decoders;
    mount->idle_decoders = borrowed;
    kwi_mutex_unlock(&mount->lock);
}

static bool damaged_chunk(uint64_t chunk, const char *cause, kw_error *error) {
    return kw_error_set(error, KW_ERROR_DAMAGED, "damaged: the chunk at byte %llu %s",
                        (unsigned long long)chunk * KWI_CHUNK_SIZE, cause);
}

static kwi_block block_of(const pack_mount *mount, const kwi_pack_entry *entry, uint64_t chunk) {
    const size_t check_size = kwi_chunk_check_size(&mount->sealer);
    return kwi_block_load(entry->chunks + chunk * (KWI_BLOCK_PLACE_SIZE + check_size), check_size);
}

static bool unseal(const pack_mount *mount, kwi_seal_binding binding, const kwi_block *block,
                   uint8_t *bytes, kw_error *error) {
    return kwi_unseal(&mount->sealer, binding, bytes, block) ||
           damaged_chunk(binding.number, "fails its checksum", error);
}

static bool read_block(const pack_mount *mount, kwi_seal_binding binding, const kwi_block *block,
                       uint8_t *bytes, kw_error *error) {
    return kwi_byte_source_read(&mount->source, block->offset, bytes, block->size, error) &&
           unseal(mount, binding, block, bytes, error);
}

// The bytes in the chunks from `first` on that are stored, lie end to end, and fit in `room`.
static size_t measure_run(const pack_mount *mount, const kwi_pack_entry *entry, uint64_t first,
                          size_t room) {
    const uint64_t start = block_of(mount, entry, first).offset;
    size_t size = 0;
    for (uint64_t chunk = first; size < room && chunk < first + MOST_CHUNKS_IN_RUN; chunk++) {
        const kwi_block block = block_of(mount, entry, chunk);
        if (block.size != kwi_chunk_length(entry->size, chunk) || block.offset != start + size ||
            block.size > room - size) {
            break;
        }
        size += block.size;
    }
    return size;
}

static bool read_run(const pack_mount *mount, const kwi_pack_entry *entry, uint64_t first,
                     uint8_t *bytes, size_t size, kw_error *error) {
    bool ok = kwi_byte_source_read(&mount->source, block_of(mount, entry, first).offset, bytes,
                                   size, error);
    for (size_t done = 0; ok && done < size; done += KWI_CHUNK_SIZE) {
        const kwi_seal_binding binding = {entry->key, first + done / KWI_CHUNK_SIZE};
        const kwi_block block = block_of(mount, entry, binding.number);
        ok = unseal(mount, binding, &block, bytes + done, error);
    }
    return ok;
}

static bool read_chunk(pack_mount *mount, const kwi_pack_entry *entry, uint64_t chunk,
                       uint8_t *bytes, kw_error *error) {
    const kwi_block block = block_of(mount, entry, chunk);
    const kwi_seal_binding binding = {entry->key, chunk};
    const size_t length = kwi_chunk_length(entry->size, chunk);
    if (block.size == length) {
        return read_block(mount, binding, &block, bytes, error);
    }
    decoder *with = borrow_decoder(mount);
    if (!with) {
        return kwi_out_of_memory(error);
    }
    const bool ok =
        read_block(mount, binding, &block, with->stored, error) &&
        (ZSTD_decompressDCtx(with->context, bytes, length, with->stored, block.size) == length ||
         damaged_chunk(chunk, "does not decompress", error));
    return_decoder(mount, with);
    return ok;
}

static bool cache_chunk(pack_stream *stream, uint64_t chunk, kw_error *error) {
    pack_mount *mount = (pack_mount *)stream->base.mount;
    if (stream->cached_chunk == chunk) {
        return true;
    }
    if (!stream->cache) {
        stream->cache = KW_ALLOC(mount->base.allocator, kwi_chunk_length(stream->entry->size, 0));
        if (!stream->cache) {
            return kwi_out_of_memory(error);
        }
    }
    const bool ok = read_chunk(mount, stream->entry, chunk, stream->cache, error);
    stream->cached_chunk = ok ? chunk : no_chunk;
    return ok;
}

// Reads as many of `size` bytes as suit one step, and says how many in `count`.
static bool read_some(pack_stream *stream, uint64_t offset, uint8_t *bytes, size_t size,
                      size_t *count, kw_error *error) {
    pack_mount *mount = (pack_mount *)stream->base.mount;
    const uint64_t chunk = offset / KWI_CHUNK_SIZE;
    const size_t skipped = offset % KWI_CHUNK_SIZE;
    const size_t length = kwi_chunk_length(stream->base.size, chunk);
    *count = size < length - skipped ? size : length - skipped;
    if (*count < length) {
        if (!cache_chunk(stream, chunk, error)) {
            return false;
        }
        memcpy(bytes, stream->cache + skipped, *count);
        return true;
    }
    const size_t run = measure_run(mount, stream->entry, chunk, size);
    if (run == 0) {
        return read_chunk(mount, stream->entry, chunk, bytes, error);
    }
    *count = run;
    return read_run(mount, stream->entry, chunk, bytes, run, error);
}

static bool read_stream(kw_stream *base, uint64_t offset, uint8_t *bytes, size_t size,
                        kw_error *error) {
    for (size_t done = 0, count = 0; done < size; done += count) {
        if (!read_some((pack_stream *)base, offset + done, bytes + done, size - done, &count,
                       error)) {
            return false;
        }
    }
    return true;
}

static kw_stream *open_stream(kwi_mount *base, const kwi_found_file *found, kw_error *error) {
    pack_stream *stream = KW_NEW(base->allocator, pack_stream, 1);
    if (!stream) {
        kwi_out_of_memory(error);
        return NULL;
    }
    stream->entry = found->entry;
    stream->base.size = stream->entry->size;
    stream->cached_chunk = no_chunk;
    return &stream->base;
}

static void close_stream(kw_stream *base) {
    kw_free(base->mount->allocator, ((pack_stream *)base)->cache);
    kw_free(base->mount->allocator, base);
}

static kw_vfs_info describe(const kwi_pack_entry *entry) {
    return (kw_vfs_info){.size = entry->size,
                         .stored_size = entry->stored_size,
                         .checksum = entry->checksum,
                         .source = KW_VFS_PACK,
                         .method = entry->method};
}

static int compare_key(const void *key, const void *entry) {
    return strcmp(key, ((const kwi_pack_entry *)entry)->key);
}

static kwi_lookup find(kwi_mount *base, const char *key, kwi_found_file *found, kw_error *error) {
    kwi_index *index = &((pack_mount *)base)->index;
    if (index->page_count == 0) {
        return KWI_MISSING;
    }
    const size_t page = kwi_index_page_of(index, key);
    kwi_pack_entry *entries = kwi_index_entries(index, page, error);
    if (!entries) {
        return KWI_FAILED;
    }
    found->entry = bsearch(key, entries, index->pages[page].count, sizeof *entries, compare_key);
    if (!found->entry) {
        return KWI_MISSING;
    }
    found->info = describe(found->entry);
    return KWI_FOUND;
}

static bool list_page(kwi_index *index, size_t page, const char *folder, kwi_catalog *out,
                      kw_error *error) {
    const kwi_pack_entry *entries = kwi_index_entries(index, page, error);
    for (size_t i = 0; entries && i < index->pages[page].count; i++) {
        if (kwi_name_is_below(entries[i].key, folder)) {
            kwi_item *item = kwi_catalog_add(out, entries[i].key, entries[i].name, "", error);
            if (!item) {
                return false;
            }
            item->info = describe(&entries[i]);
        }
    }
    return entries != NULL;
}

static bool list(kwi_mount *base, const char *folder, kwi_catalog *out, kw_error *error) {
    kwi_index *index = &((pack_mount *)base)->index;
    bool ok = true;
    for (size_t page = kwi_index_page_of(index, folder); ok && page < index->page_count; page++) {
        if (strncmp(index->pages[page].first_key, folder, strlen(folder)) > 0) {
            break;
        }
        ok = list_page(index, page, folder, out, error);
    }
    return ok;
}

static void destroy(kwi_mount *base) {
    pack_mount *mount = (pack_mount *)base;
    while (mount->idle_decoders) {
        decoder *idle = mount->idle_decoders;
        mount->idle_decoders = idle->next;
        ZSTD_freeDCtx(idle->context);
        kw_free(base->allocator, idle);
    }
    kwi_index_free(&mount->index);
    kwi_sealer_wipe(&mount->sealer);
    kwi_byte_source_close(&mount->source);
    kwi_mutex_destroy(&mount->lock);
    kw_free(base->allocator, mount);
}

static bool unlock(kwi_sealer *sealer, const kwi_pack_frame *frame, const kw_key *key,
                   kw_error *error) {
    if (frame->protection != KWI_UNPROTECTED && !key) {
        return kw_error_set(error, KW_ERROR_KEY, "the pack is %s, and its key is missing",
                            frame->protection == KWI_ENCRYPTED ? "encrypted" : "disguised");
    }
    if (!kwi_sealer_init(sealer, frame->protection, key, error)) {
        return false;
    }
    if (memcmp(sealer->key_check, frame->key_check, KWI_KEY_CHECK_SIZE) == 0) {
        return true;
    }
    return frame->protection == KWI_UNPROTECTED
               ? kw_error_set(error, KW_ERROR_DAMAGED,
                              "the pack is damaged: its header makes no sense")
               : kw_error_set(error, KW_ERROR_KEY, "wrong key: the pack was made with another");
}

kwi_mount *kwi_pack_mount(const kwi_byte_source *source, const kwi_pack_frame *frame,
                          const kw_key *key, const kw_allocator *allocator, kw_error *error) {
    static const kwi_mount_type type = {.find = find,
                                        .open = open_stream,
                                        .read = read_stream,
                                        .close = close_stream,
                                        .list = list,
                                        .destroy = destroy};
    pack_mount *mount = KW_NEW(allocator, pack_mount, 1);
    if (!mount) {
        kwi_out_of_memory(error);
        return NULL;
    }
    mount->base.type = &type;
    mount->base.allocator = allocator;
    mount->source = *source;
    mount->source.start = frame->start;
    mount->source.size = frame->size;
    mount->index = (kwi_index){.allocator = allocator,
                               .source = &mount->source,
                               .sealer = &mount->sealer,
                               .lock = &mount->lock};
    kwi_mutex_init(&mount->lock);
    if (unlock(&mount->sealer, frame, key, error) &&
        kwi_index_read(&mount->index, &frame->root, error)) {
        return &mount->base;
    }
    mount->source = (kwi_byte_source){0}; // it is still the caller's
    destroy(&mount->base);
    return NULL;
}
