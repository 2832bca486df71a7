// A checksum stops accidents, not forgers, so every field is checked again once it has passed.
#include "pack/kwp/index.h"
#include "pack/mount/name.h"

// Two numbers, a method, a key of one letter and an empty name.
enum { SMALLEST_ENTRY = 20 };

// Reading past the end gives zeros, and marks the cursor.
typedef struct cursor {
    const uint8_t *at;
    size_t left;
    bool overran;
} cursor;

static const uint8_t *take(cursor *from, uint64_t size) {
    if (size > from->left) {
        from->overran = true;
        return NULL;
    }
    const uint8_t *bytes = from->at;
    from->at += size;
    from->left -= (size_t)size;
    return bytes;
}

static uint64_t take_number(cursor *from, size_t size) {
    uint64_t value = 0;
    const uint8_t *bytes = take(from, size);
    if (bytes) {
        memcpy(&value, bytes, size);
    }
    return value;
}

static const char *take_text(cursor *from) {
    const uint8_t *end = memchr(from->at, 0, from->left < KW_NAME_SIZE ? from->left : KW_NAME_SIZE);
    if (!end) {
        from->overran = true;
        return "";
    }
    return (const char *)take(from, (size_t)(end - from->at) + 1);
}

static bool malformed(kw_error *error) {
    return kw_error_set(error, KW_ERROR_DAMAGED, "the pack is damaged: its index makes no sense");
}

static bool is_in_pack(const kwi_index *index, const kwi_block *block) {
    const uint64_t size = index->source->size;
    return block->offset <= size && block->size <= size - block->offset;
}

static bool read_block(const kwi_index *index, kwi_seal_binding binding, const kwi_block *block,
                       uint8_t *bytes, kw_error *error) {
    return kwi_byte_source_read(index->source, block->offset, bytes, block->size, error) &&
           (kwi_unseal(index->sealer, binding, bytes, block) ||
            kw_error_set(error, KW_ERROR_DAMAGED,
                         "the pack is damaged: its index fails its checksum"));
}

// The root

static bool parse_page_list(kwi_index *index, cursor *from, uint64_t file_count) {
    const size_t check_size = kwi_index_check_size(index->sealer);
    uint64_t listed_files = 0;
    uint64_t listed_bytes = 0;
    for (size_t i = 0; i < index->page_count; i++) {
        kwi_page *page = &index->pages[i];
        page->reference = take(from, KWI_BLOCK_PLACE_SIZE + check_size);
        page->count = (uint32_t)take_number(from, sizeof page->count);
        page->first_key = take_text(from);
        if (from->overran || (i > 0 && strcmp(page[-1].first_key, page->first_key) >= 0)) {
            return false;
        }
        const kwi_block block = kwi_block_load(page->reference, 0);
        if (!is_in_pack(index, &block) || block.size > KWI_MAX_INDEX_BLOCK || page->count == 0 ||
            page->count > block.size / SMALLEST_ENTRY) {
            return false;
        }
        listed_files += page->count;
        listed_bytes += block.size;
    }
    // Pages that overlapped could take far more memory than the pack has bytes.
    return from->left == 0 && listed_files == file_count && listed_bytes <= index->source->size;
}

static bool parse_root(kwi_index *index, size_t size, kw_error *error) {
    cursor from = {.at = index->root, .left = size};
    const uint64_t file_count = take_number(&from, sizeof(uint64_t));
    const uint64_t page_count = take_number(&from, sizeof(uint32_t));
    if (file_count > KWI_MAX_FILES) {
        return kw_error_set(error, KW_ERROR_LIMIT, "the pack claims %llu files; the limit is %d",
                            (unsigned long long)file_count, KWI_MAX_FILES);
    }
    if (from.overran || page_count > from.left / (KWI_BLOCK_PLACE_SIZE + KWI_HASH_CHECK_SIZE)) {
        return malformed(error);
    }
    index->pages = KW_NEW(index->allocator, kwi_page, (size_t)page_count);
    if (!index->pages) {
        return kwi_out_of_memory(error);
    }
    index->page_count = (size_t)page_count;
    return parse_page_list(index, &from, file_count) || malformed(error);
}

bool kwi_index_read(kwi_index *index, const kwi_block *root, kw_error *error) {
    // Without a cipher, the end of the trailer's room for a check is padding.
    static const uint8_t zeros[KWI_CIPHER_CHECK_SIZE] = {0};
    const size_t used = kwi_index_check_size(index->sealer);
    if (root->size > KWI_MAX_INDEX_BLOCK ||
        memcmp(root->check + used, zeros, sizeof zeros - used) != 0) {
        return malformed(error);
    }
    index->root = KW_ALLOC(index->allocator, root->size);
    if (!index->root) {
        return kwi_out_of_memory(error);
    }
    return read_block(index, kwi_bind_root(index->sealer), root, index->root, error) &&
           parse_root(index, root->size, error);
}

void kwi_index_free(kwi_index *index) {
    for (size_t i = 0; i < index->page_count; i++) {
        kw_free(index->allocator, index->pages[i].entries);
    }
    kw_free(index->allocator, index->pages);
    kw_free(index->allocator, index->root);
}

size_t kwi_index_page_of(const kwi_index *index, const char *key) {
    size_t low = 0;
    size_t high = index->page_count;
    while (high - low > 1) {
        const size_t middle = low + (high - low) / 2;
        if (strcmp(index->pages[middle].first_key, key) <= 0) {
            low = middle;
        } else {
            high = middle;
        }
    }
    return low;
}

// Pages

static bool parse_chunks(const kwi_index *index, cursor *from, kwi_pack_entry *entry) {
    const size_t stride = KWI_BLOCK_PLACE_SIZE + kwi_chunk_check_size(index->sealer);
    const uint64_t count = kwi_chunk_count(entry->size);
    entry->chunks = take(from, count * stride);
    entry->stored_size = 0;
    for (uint64_t i = 0; !from->overran && i < count; i++) {
        const kwi_block chunk = kwi_block_load(entry->chunks + i * stride, 0);
        if (chunk.size > kwi_chunk_length(entry->size, i) || !is_in_pack(index, &chunk)) {
            return false;
        }
        entry->stored_size += chunk.size;
    }
    return !from->overran;
}

static bool parse_entry(const kwi_index *index, cursor *from, kwi_pack_entry *entry) {
    entry->checksum = take_number(from, sizeof entry->checksum);
    const uint64_t method = take_number(from, sizeof(uint8_t));
    entry->size = take_number(from, sizeof entry->size);
    entry->key = take_text(from);
    const char *name = take_text(from);
    entry->name = name[0] != '\0' ? name : entry->key;
    if (entry->size > KWI_MAX_FILE_SIZE || !parse_chunks(index, from, entry)) {
        return false;
    }
    entry->method = entry->stored_size < entry->size ? KW_VFS_ZSTD : KW_VFS_STORED;
    return method == entry->method && kwi_name_is_clean(entry->key) &&
           (name[0] == '\0' || kwi_name_is_clean(name));
}

static bool parse_page(const kwi_index *index, const kwi_page *page, cursor *from,
                       kwi_pack_entry *entries) {
    for (size_t i = 0; i < page->count; i++) {
        if (!parse_entry(index, from, &entries[i])) {
            return false;
        }
        const bool is_in_order = i == 0 ? strcmp(page->first_key, entries[i].key) == 0
                                        : strcmp(entries[i - 1].key, entries[i].key) < 0;
        const bool is_last_page = page + 1 == index->pages + index->page_count;
        if (!is_in_order || (!is_last_page && strcmp(entries[i].key, page[1].first_key) >= 0)) {
            return false;
        }
    }
    return from->left == 0;
}

static kwi_pack_entry *read_page(const kwi_index *index, size_t number, kw_error *error) {
    const kwi_page *page = &index->pages[number];
    const kwi_block block = kwi_block_load(page->reference, kwi_index_check_size(index->sealer));
    // Room for the bytes is counted in entries, so that the allocator checks for overflow.
    const size_t room = page->count + block.size / sizeof(kwi_pack_entry) + 1;
    kwi_pack_entry *entries = KW_RESIZE(index->allocator, NULL, kwi_pack_entry, room);
    if (!entries) {
        kwi_out_of_memory(error);
        return NULL;
    }
    uint8_t *bytes = (uint8_t *)(entries + page->count);
    cursor from = {.at = bytes, .left = block.size};
    if (read_block(index, kwi_bind_page(number), &block, bytes, error) &&
        (parse_page(index, page, &from, entries) || malformed(error))) {
        return entries;
    }
    kw_free(index->allocator, entries);
    return NULL;
}

kwi_pack_entry *kwi_index_entries(kwi_index *index, size_t page, kw_error *error) {
    kwi_mutex_lock(index->lock);
    if (!index->pages[page].entries) {
        index->pages[page].entries = read_page(index, page, error);
    }
    kwi_pack_entry *entries = index->pages[page].entries;
    kwi_mutex_unlock(index->lock);
    return entries;
}
