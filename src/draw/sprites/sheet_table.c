// Finding sheets by name.
#include "draw/sprites/sheet.h"

#include "base/hash.h"
#include "draw/sprites/variant.h"

#include <string.h>

static size_t bucket_of(const char *name) {
    return kwi_hash(name, strlen(name), 0) % KWI_SHEET_BUCKETS;
}

static bool matches(const kwi_sheet *sheet, const char *name, const kw_grid *grid) {
    return (sheet->is_defined || memcmp(&sheet->asked, grid, sizeof *grid) == 0) &&
           strcmp(sheet->name, name) == 0;
}

kwi_sheet *kwi_sheet_find(const kwi_sheets *sheets, const char *name, const kw_grid *grid) {
    if (sheets->recent && matches(sheets->recent, name, grid)) {
        return sheets->recent;
    }
    kwi_sheet *sheet = sheets->buckets[bucket_of(name)];
    while (sheet && !matches(sheet, name, grid)) {
        sheet = sheet->next;
    }
    return sheet;
}

kwi_sheet *kwi_sheet_create(kw_draw *draw, const char *name, kw_error *error) {
    const size_t name_size = strlen(name) + 1;
    kwi_sheet *sheet = KW_ALLOC(draw->desc.allocator, sizeof *sheet + name_size);
    if (!sheet) {
        kw_error_set(error, KW_ERROR_MEMORY, "%s: out of memory", name);
        return NULL;
    }
    *sheet = (kwi_sheet){.name = memcpy(sheet + 1, name, name_size)};
    return sheet;
}

void kwi_sheet_destroy(kw_draw *draw, kwi_sheet *sheet) {
    if (sheet->image.asset.bits) {
        kw_asset_release(draw->desc.assets, sheet->image.asset);
    }
    if (sheet->canvas) {
        sheet->canvas->next = draw->retired;
        draw->retired = sheet->canvas;
    }
    kwi_variants_free(draw, sheet);
    draw->sheet_changes++;
    kw_free(draw->desc.allocator, sheet->own_pixels);
    kw_free(draw->desc.allocator, sheet->frames);
    kw_free(draw->desc.allocator, sheet->animations);
    kw_free(draw->desc.allocator, sheet);
}

void kw_draw_forget(kw_draw *draw, const char *name) {
    draw->sheets->recent = NULL;
    kwi_sheet **link = &draw->sheets->buckets[bucket_of(name)];
    while (*link) {
        kwi_sheet *sheet = *link;
        if (strcmp(sheet->name, name) == 0) {
            *link = sheet->next;
            kwi_sheet_destroy(draw, sheet);
        } else {
            link = &sheet->next;
        }
    }
}

void kwi_sheet_insert(kw_draw *draw, kwi_sheet *sheet) {
    if (sheet->is_defined) {
        kw_draw_forget(draw, sheet->name);
    }
    kwi_sheet **bucket = &draw->sheets->buckets[bucket_of(sheet->name)];
    sheet->next = *bucket;
    *bucket = sheet;
}

void kwi_sheets_visit(kw_draw *draw, void (*visit)(kw_draw *draw, kwi_sheet *sheet)) {
    for (size_t i = 0; i < KWI_SHEET_BUCKETS; i++) {
        for (kwi_sheet *sheet = draw->sheets->buckets[i]; sheet;) {
            kwi_sheet *next = sheet->next;
            visit(draw, sheet);
            sheet = next;
        }
    }
}
