#include "pack/kwp/index.h"

// A page closes once it has this many bytes: little to check for one look-up, and a short root.
enum { PAGE_TARGET = 1 << 13 };
enum { ROOT_HEAD_SIZE = sizeof(uint64_t) + sizeof(uint32_t) };

void kwi_index_begin(kwi_index_builder *builder, const kwi_sealer *sealer,
                     const kw_allocator *allocator) {
    *builder = (kwi_index_builder){
        .sealer = sealer, .pages = {.allocator = allocator}, .root = {.allocator = allocator}};
    kw_buffer_extend(&builder->root, ROOT_HEAD_SIZE);
}

static void append_text(kw_buffer *out, const char *text) {
    kw_buffer_append(out, text, strlen(text) + 1);
}

void kwi_index_begin_file(kwi_index_builder *builder, const kwi_item *file) {
    if (builder->entries_in_page == 0) {
        builder->first_key = file->key;
    }
    builder->entry_start = builder->pages.size;
    kw_buffer_u64(&builder->pages, 0); // the checksum and the method come at the end
    kw_buffer_u8(&builder->pages, 0);
    kw_buffer_u64(&builder->pages, file->info.size);
    append_text(&builder->pages, file->key);
    append_text(&builder->pages, strcmp(file->name, file->key) == 0 ? "" : file->name);
}

void kwi_index_add_chunk(kwi_index_builder *builder, const kwi_block *chunk) {
    kwi_block_append(&builder->pages, chunk, kwi_chunk_check_size(builder->sealer));
}

static void close_page(kwi_index_builder *builder) {
    kwi_block page = {.offset = builder->page_start,
                      .size = (uint32_t)(builder->pages.size - builder->page_start)};
    kwi_seal(builder->sealer, kwi_bind_page(builder->page_count),
             builder->pages.data + builder->page_start, &page);
    kwi_block_append(&builder->root, &page, kwi_index_check_size(builder->sealer));
    kw_buffer_u32(&builder->root, builder->entries_in_page);
    append_text(&builder->root, builder->first_key);
    builder->page_count++;
    builder->page_start = builder->pages.size;
    builder->entries_in_page = 0;
}

void kwi_index_end_file(kwi_index_builder *builder, kw_vfs_method method, uint64_t checksum) {
    if (builder->pages.failed) {
        return;
    }
    uint8_t *entry = builder->pages.data + builder->entry_start;
    kwi_store_u64(entry, checksum);
    entry[sizeof checksum] = (uint8_t)method;
    builder->entries_in_page++;
    builder->file_count++;
    if (builder->pages.size - builder->page_start >= PAGE_TARGET) {
        close_page(builder);
    }
}

static void complete_root(kwi_index_builder *builder, uint64_t first_page_offset) {
    uint8_t *at = builder->root.data;
    kwi_store_u64(at, builder->file_count);
    kwi_store_u32(at + sizeof builder->file_count, builder->page_count);
    at += ROOT_HEAD_SIZE;
    for (uint32_t page = 0; page < builder->page_count; page++) {
        kwi_store_u64(at, kwi_load_u64(at) + first_page_offset);
        at += KWI_BLOCK_PLACE_SIZE + kwi_index_check_size(builder->sealer) + sizeof(uint32_t);
        at += strlen((const char *)at) + 1;
    }
}

bool kwi_index_finish(kwi_index_builder *builder, uint64_t offset, kw_error *error) {
    if (builder->entries_in_page > 0) {
        close_page(builder);
    }
    if (builder->pages.failed || builder->root.failed) {
        return kwi_out_of_memory(error);
    }
    if (builder->root.size > KWI_MAX_INDEX_BLOCK) {
        return kw_error_set(error, KW_ERROR_LIMIT, "too many long names for one pack");
    }
    complete_root(builder, offset);
    kwi_block root = {.offset = offset + builder->pages.size, .size = (uint32_t)builder->root.size};
    kwi_seal(builder->sealer, kwi_bind_root(builder->sealer), builder->root.data, &root);
    uint8_t trailer[KWI_TRAILER_SIZE];
    kwi_trailer_write(&root, trailer);
    kw_buffer_append(&builder->pages, builder->root.data, root.size);
    kw_buffer_append(&builder->pages, trailer, sizeof trailer);
    return !builder->pages.failed || kwi_out_of_memory(error);
}

void kwi_index_builder_free(kwi_index_builder *builder) {
    kw_buffer_free(&builder->pages);
    kw_buffer_free(&builder->root);
}
