// Reads an object's values into the packed layout. The template counts them: separators mean
// nothing.
#include "base/bits.h"
#include "base/os.h"
#include "xfile/reader.h"

#include <math.h>

enum {
    VALUE_ALIGNMENT = 8,
    SMALLEST_BLOCK = 256,
    HUGE_BLOCK = 4 << 20,
};

static size_t input_left(const kwi_x_reader *reader) {
    return (size_t)(reader->scanner.end - reader->scanner.at);
}

// Values take about as many bytes as their binary form, and fewer than their text. So the first
// block usually holds them all, and its unused end is never touched.
static bool grow_store(kwi_x_reader *reader, uint64_t extra) {
    kwi_x_store *store = &reader->store;
    const size_t used = store->start ? (size_t)(store->at - store->start) : 0;
    const uint64_t wanted = used + extra + (used > input_left(reader) ? used : input_left(reader));
    const uint64_t size = wanted + SMALLEST_BLOCK;
    uint8_t *block =
        size < SIZE_MAX ? kw_arena_alloc(&reader->document->arena, (size_t)size) : NULL;
    if (!block) {
        return kwi_x_out_of_memory(reader->error);
    }
    if (size >= HUGE_BLOCK) {
        kwi_memory_prefer_huge_pages(block, (size_t)size);
    }
    if (used > 0) {
        memcpy(block, store->start, used);
    }
    *store = (kwi_x_store){.start = block, .at = block + used, .end = block + size};
    return true;
}

static bool reserve(kwi_x_reader *reader, uint64_t extra) {
    const kwi_x_store *store = &reader->store;
    return (store->at && extra <= (uint64_t)(store->end - store->at)) || grow_store(reader, extra);
}

// In text, two backslashes are one, and a lone one is itself.
static const char *keep_string(kwi_x_reader *reader, kwi_x_span text) {
    char *string = kw_arena_copy(&reader->document->arena, text.bytes, text.size);
    if (!string) {
        kwi_x_out_of_memory(reader->error);
        return NULL;
    }
    if (!reader->scanner.is_binary) {
        char *out = string;
        for (const char *at = string; *at; at += at[0] == '\\' && at[1] == '\\' ? 2 : 1) {
            *out++ = *at;
        }
        *out = '\0';
    }
    return string;
}

static bool read_string(kwi_x_reader *reader) {
    const kwi_x_token token = kwi_x_next_item(reader);
    if (token.kind != KWI_X_QUOTED) {
        return kwi_x_unexpected(reader, "a STRING", &token);
    }
    const char *string = keep_string(reader, token.text);
    if (!string || !reserve(reader, sizeof string)) {
        return false;
    }
    memcpy(reader->store.at, &string, sizeof string);
    reader->store.at += sizeof string;
    return true;
}

// Whether the token is a negative whole number for an unsigned type, which then wraps as in C.
static bool find_negative(const kwi_x_reader *reader, kw_x_type type, const kwi_x_token *token,
                          int64_t *negative) {
    const bool is_unsigned = type == KW_X_UCHAR || type == KW_X_WORD || type == KW_X_DWORD;
    const double least_exact = -0x1p53;
    double number = token->number;
    if (reader->scanner.is_binary && token->number_type == KW_X_DWORD) {
        number = (int32_t)(uint32_t)number; // a list of integers keeps only their bits
    }
    if (!is_unsigned || token->kind != KWI_X_NUMBER || number >= 0 || number < least_exact ||
        number != floor(number)) {
        return false;
    }
    *negative = (int64_t)number;
    return true;
}

// Takes the token that a run of numbers stopped at, which is nearly always an error.
static bool read_odd_number(kwi_x_reader *reader, kw_x_type type) {
    static const char *const expectations[] = {
        [KW_X_CHAR] = "a CHAR (-128 to 127)",
        [KW_X_UCHAR] = "a UCHAR (0 to 255)",
        [KW_X_SWORD] = "an SWORD (-32768 to 32767)",
        [KW_X_WORD] = "a WORD (0 to 65535)",
        [KW_X_SDWORD] = "an SDWORD (-2147483648 to 2147483647)",
        [KW_X_DWORD] = "a DWORD (0 to 4294967295)",
        [KW_X_FLOAT] = "a FLOAT",
        [KW_X_DOUBLE] = "a DOUBLE",
    };
    const kwi_x_token token = kwi_x_next_item(reader);
    const bool is_bit_pattern = reader->has_bit_patterns && type == KW_X_DWORD;
    int64_t negative = 0;
    if (!find_negative(reader, type, &token, &negative) || (reader->is_strict && !is_bit_pattern)) {
        return kwi_x_unexpected(reader, expectations[type], &token);
    }
    if (!is_bit_pattern && !kwi_x_warn(reader, "%.0f is negative, so it wraps around to fit %s",
                                       (double)negative, expectations[type])) {
        return false;
    }
    const size_t size = kwi_x_type_size(type);
    if (!reserve(reader, size)) {
        return false;
    }
    memcpy(reader->store.at, &negative, size); // the low bytes come first
    reader->store.at += size;
    return true;
}

// Reads as many of `count` numbers as it can, and adds them to `done`. False when out of memory.
static bool read_numbers(kwi_x_reader *reader, kw_x_type type, uint64_t count, uint64_t *done) {
    kwi_x_scanner *scanner = &reader->scanner;
    const size_t size = kwi_x_type_size(type);
    // The count is believed only as far as the rest of the input could hold it.
    const size_t possible = input_left(reader) / (scanner->is_binary ? sizeof(uint32_t) : 2) + 1;
    const size_t wanted = count < possible ? (size_t)count : possible;
    if (!reserve(reader, (uint64_t)wanted * size)) {
        return false;
    }
    const size_t found = scanner->is_binary
                             ? kwi_x_binary_numbers(scanner, type, wanted, reader->store.at)
                             : kwi_x_text_numbers(scanner, type, wanted, reader->store.at);
    reader->store.at += found * size;
    *done += found;
    return true;
}

// Reads `count` primitives of one type. On failure `done` is the index of the one at fault.
static bool read_run(kwi_x_reader *reader, kw_x_type type, uint64_t count, uint64_t *done) {
    for (*done = 0; *done < count; (*done)++) {
        if (type == KW_X_STRING) {
            if (!read_string(reader)) {
                return false;
            }
        } else if (!read_numbers(reader, type, count - *done, done) ||
                   (*done < count && !read_odd_number(reader, type))) {
            return false;
        }
    }
    return true;
}

// How many primitives one element of a member is, when they are all of one type.
static uint64_t run_length(const kw_x_member *member) {
    const kwi_x_template *record = kwi_x_inside(member->record);
    return record && record->has_values ? record->size / kwi_x_type_size(record->run_type)
                                        : !record;
}

// Finds the path to the primitive at `index` in a member that was read as one run.
static bool fail_in_run(kwi_x_phrase *path, const kw_x_member *member, uint64_t index) {
    const uint64_t length = run_length(member);
    if (length == 0) {
        return false;
    }
    uint64_t rest = index % length;
    for (size_t i = 0; member->record && i < member->record->member_count; i++) {
        const kw_x_member *inner = member->record->members[i];
        uint64_t inner_length = run_length(inner);
        for (size_t d = 0; d < inner->dimension_count; d++) {
            inner_length = kwi_x_times(inner_length, inner->dimensions[d].length);
        }
        if (rest < inner_length) {
            fail_in_run(path, inner, rest);
            kwi_x_in_member(path, inner->key);
            break;
        }
        rest -= inner_length;
    }
    return member->dimension_count > 0 && kwi_x_in_element(path, index / length);
}

// Faces are half of a mesh, so they have a quick way. What it stops at takes the general one.
static size_t read_index_lists(kwi_x_reader *reader, uint64_t count) {
    kwi_x_store *store = &reader->store;
    return reader->scanner.is_binary
               ? kwi_x_binary_index_lists(&reader->scanner, count, &store->at, store->end)
               : kwi_x_text_index_lists(&reader->scanner, count, &store->at, store->end);
}

static bool read_record(kwi_x_reader *reader, const kw_x_template *type);

static bool read_member(kwi_x_reader *reader, const kw_x_member *member, uint64_t count) {
    const kw_x_type run_type =
        member->record ? kwi_x_inside(member->record)->run_type : member->type;
    if (run_type != KW_X_NONE) {
        uint64_t done = 0;
        return read_run(reader, run_type, kwi_x_times(count, run_length(member)), &done) ||
               fail_in_run(&reader->path, member, done);
    }
    const bool is_index_list = kwi_x_inside(member->record)->is_index_list;
    for (uint64_t done = 0; done < count;) {
        const size_t quick = is_index_list ? read_index_lists(reader, count - done) : 0;
        if (quick == 0 && !read_record(reader, member->record)) {
            return member->dimension_count > 0 && kwi_x_in_element(&reader->path, done);
        }
        done += quick > 0 ? quick : 1;
    }
    return true;
}

// A member may hold no value, and so take no input. A small file could repeat those for hours.
static bool spend_steps(kwi_x_reader *reader, size_t members) {
    if (members > reader->budget.steps_left) {
        reader->place = reader->scanner.at;
        return kw_error_set(reader->error, KW_ERROR_LIMIT,
                            "it has more empty members than the limit for a file of its size");
    }
    reader->budget.steps_left -= members;
    return true;
}

static bool read_record(kwi_x_reader *reader, const kw_x_template *type) {
    if (!spend_steps(reader, type->member_count)) {
        return false;
    }
    int64_t integers[KW_X_MAX_MEMBERS];
    for (size_t i = 0; i < type->member_count; i++) {
        const kw_x_member *member = type->members[i];
        const int64_t count = kwi_x_element_count(member, integers);
        if (count < 0) {
            reader->place = reader->scanner.at;
            kw_error_set(reader->error, KW_ERROR_DAMAGED, "expected a length that is not negative");
        }
        if (count < 0 || !read_member(reader, member, (uint64_t)count)) {
            return kwi_x_in_member(&reader->path, member->key);
        }
        const bool is_count = kwi_x_is_integer(member->type) && member->dimension_count == 0;
        const uint8_t *last = reader->store.at - (is_count ? kwi_x_type_size(member->type) : 0);
        integers[i] = is_count ? kwi_x_load_integer(member->type, last) : 0;
    }
    return true;
}

// "inf" or "nan", unless it begins a child of that type.
static bool is_spelt_out_number(const kwi_x_reader *reader, const kwi_x_token *token) {
    if (token->number_type == KW_X_NONE) {
        return false;
    }
    kwi_x_scanner ahead = reader->scanner;
    const kwi_x_token next = kwi_x_text_token(&ahead);
    return next.kind == KWI_X_MARK && !kwi_x_is_mark(&next, '{');
}

// A value never begins with a name or a brace, which is how their end is known.
static bool read_cells(kwi_x_reader *reader) {
    for (;;) {
        const kwi_x_scanner before = reader->scanner;
        const kwi_x_token token = kwi_x_next_item(reader);
        kwi_x_cell cell = {.type = KW_X_STRING};
        if (token.kind == KWI_X_NUMBER || is_spelt_out_number(reader, &token)) {
            cell.type = token.number_type;
            kwi_x_store_number(cell.type, token.number, &cell.packed);
        } else if (token.kind == KWI_X_QUOTED) {
            cell.packed.string = keep_string(reader, token.text);
            if (!cell.packed.string) {
                return false;
            }
        } else {
            reader->scanner = before;
            return true;
        }
        if (!reserve(reader, sizeof cell)) {
            return false;
        }
        memcpy(reader->store.at, &cell, sizeof cell);
        reader->store.at += sizeof cell;
    }
}

static bool holds_bit_patterns(const kw_x_template *type) {
    const kwi_x_span name = kwi_x_span_of(type->name);
    return kwi_x_same_word(name, "DeclData") || kwi_x_same_word(name, "FVFData") ||
           kwi_x_same_word(name, "EffectDWord") || kwi_x_same_word(name, "EffectParamDWord");
}

bool kwi_x_read_values(kwi_x_reader *reader, kwi_x_object *object) {
    kwi_x_store *store = &reader->store;
    store->start = store->at;
    if (!reserve(reader, VALUE_ALIGNMENT)) {
        return false;
    }
    store->start = store->at = kwi_align_pointer(store->at, VALUE_ALIGNMENT);
    const kw_x_template *type = object->shown.type;
    reader->has_bit_patterns = type && holds_bit_patterns(type);
    if (!(type ? read_record(reader, type) : read_cells(reader))) {
        return false;
    }
    const size_t size = (size_t)(store->at - store->start);
    if (type) {
        object->shown.data = store->start;
        object->shown.size = size;
    } else {
        object->cells = (const kwi_x_cell *)(const void *)store->start;
        object->cell_count = size / sizeof(kwi_x_cell);
    }
    return true;
}
