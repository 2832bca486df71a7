// A pack's index: files in the order of their keys, in pages that are read when first needed.
#ifndef KOWAZA_PACK_KWP_INDEX_H
#define KOWAZA_PACK_KWP_INDEX_H

#include "pack/kwp/frame.h"

// Its pointers lead into its page, which lives as long as the index.
typedef struct kwi_pack_entry {
    const char *key;
    const char *name;
    const uint8_t *chunks; // references
    uint64_t size;
    uint64_t stored_size;
    uint64_t checksum;
    kw_vfs_method method;
} kwi_pack_entry;

typedef struct kwi_page {
    const char *first_key;
    const uint8_t *reference;
    uint32_t count;
    kwi_pack_entry *entries; // NULL until it is read; the page's bytes follow them
} kwi_page;

// Threads may share it.
typedef struct kwi_index {
    const kw_allocator *allocator;
    const kwi_byte_source *source;
    const kwi_sealer *sealer;
    kwi_mutex *lock; // guards each page's `entries`
    uint8_t *root;
    kwi_page *pages;
    size_t page_count;
} kwi_index;

// Set the first four members, and zero the rest. Free it even after a failure.
bool kwi_index_read(kwi_index *index, const kwi_block *root, kw_error *error);
void kwi_index_free(kwi_index *index);

// The only page that could hold `key`. The index must have a page.
size_t kwi_index_page_of(const kwi_index *index, const char *key);

// A page's entries, or NULL on failure.
kwi_pack_entry *kwi_index_entries(kwi_index *index, size_t page, kw_error *error);

// Collects an index in memory while the chunks are written.
typedef struct kwi_index_builder {
    const kwi_sealer *sealer;
    kw_buffer pages; // sealed, up to `page_start`
    kw_buffer root;  // with offsets that count from the first page, until it is finished
    size_t page_start;
    size_t entry_start;
    uint32_t page_count;
    uint32_t entries_in_page;
    uint64_t file_count;
    const char *first_key;
} kwi_index_builder;

void kwi_index_begin(kwi_index_builder *builder, const kwi_sealer *sealer,
                     const kw_allocator *allocator);

// Files come in the order of their keys. `file` must outlive the builder.
void kwi_index_begin_file(kwi_index_builder *builder, const kwi_item *file);
void kwi_index_add_chunk(kwi_index_builder *builder, const kwi_block *chunk);
void kwi_index_end_file(kwi_index_builder *builder, kw_vfs_method method, uint64_t checksum);

// Leaves in `pages` all of the pack from `offset` on: the pages, the root and the trailer.
bool kwi_index_finish(kwi_index_builder *builder, uint64_t offset, kw_error *error);

void kwi_index_builder_free(kwi_index_builder *builder);

#endif
