#include <kowaza/buffer.h>

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { FIRST_CAPACITY = 63 };

static bool fail(kw_buffer *buffer) {
    buffer->failed = true;
    return false;
}

bool kw_buffer_reserve(kw_buffer *buffer, size_t extra) {
    if (buffer->failed || extra >= PTRDIFF_MAX - buffer->size) {
        return fail(buffer);
    }
    const size_t needed = buffer->size + extra;
    if (buffer->data && needed <= buffer->capacity) {
        return true;
    }
    size_t capacity = buffer->data ? buffer->capacity * 2 : FIRST_CAPACITY;
    if (capacity < needed) {
        capacity = needed;
    }
    uint8_t *data = KW_RESIZE(buffer->allocator, buffer->data, uint8_t, capacity + 1);
    if (!data) {
        return fail(buffer);
    }
    data[buffer->size] = '\0';
    buffer->data = data;
    buffer->capacity = capacity;
    return true;
}

void *kw_buffer_extend(kw_buffer *buffer, size_t size) {
    if (!kw_buffer_reserve(buffer, size)) {
        return NULL;
    }
    uint8_t *added = buffer->data + buffer->size;
    buffer->size += size;
    added[size] = '\0';
    return added;
}

void kw_buffer_append(kw_buffer *buffer, const void *bytes, size_t size) {
    // Growing moves the data, so a source inside it is found again by its offset.
    const uintptr_t offset = (uintptr_t)bytes - (uintptr_t)buffer->data;
    const bool is_own = offset < buffer->size;
    void *added = kw_buffer_extend(buffer, size);
    if (added && size > 0) {
        memcpy(added, is_own ? buffer->data + offset : bytes, size);
    }
}

void kw_buffer_u8(kw_buffer *buffer, uint8_t value) {
    kw_buffer_append(buffer, &value, sizeof value);
}

void kw_buffer_u16(kw_buffer *buffer, uint16_t value) {
    kw_buffer_append(buffer, &value, sizeof value);
}

void kw_buffer_u32(kw_buffer *buffer, uint32_t value) {
    kw_buffer_append(buffer, &value, sizeof value);
}

void kw_buffer_u64(kw_buffer *buffer, uint64_t value) {
    kw_buffer_append(buffer, &value, sizeof value);
}

void kw_buffer_i8(kw_buffer *buffer, int8_t value) {
    kw_buffer_append(buffer, &value, sizeof value);
}

void kw_buffer_i16(kw_buffer *buffer, int16_t value) {
    kw_buffer_append(buffer, &value, sizeof value);
}

void kw_buffer_i32(kw_buffer *buffer, int32_t value) {
    kw_buffer_append(buffer, &value, sizeof value);
}

void kw_buffer_i64(kw_buffer *buffer, int64_t value) {
    kw_buffer_append(buffer, &value, sizeof value);
}

void kw_buffer_f32(kw_buffer *buffer, float value) {
    kw_buffer_append(buffer, &value, sizeof value);
}

void kw_buffer_f64(kw_buffer *buffer, double value) {
    kw_buffer_append(buffer, &value, sizeof value);
}

void kw_buffer_pointer(kw_buffer *buffer, const void *pointer) {
    kw_buffer_append(buffer, &pointer, sizeof pointer);
}

void kw_buffer_text(kw_buffer *buffer, const char *text) {
    kw_buffer_append(buffer, text, strlen(text));
}

void kw_buffer_printf(kw_buffer *buffer, const char *format, ...) {
    va_list values;
    va_start(values, format);
    const int length = vsnprintf(NULL, 0, format, values);
    va_end(values);
    if (length < 0) {
        fail(buffer);
        return;
    }
    char *added = kw_buffer_extend(buffer, (size_t)length);
    if (added) {
        va_start(values, format);
        vsnprintf(added, (size_t)length + 1, format, values);
        va_end(values);
    }
}

void kw_buffer_truncate(kw_buffer *buffer, size_t size) {
    if (size < buffer->size) {
        buffer->size = size;
        buffer->data[size] = '\0';
    }
}

void kw_buffer_clear(kw_buffer *buffer) {
    kw_buffer_truncate(buffer, 0);
    buffer->failed = false;
}

void kw_buffer_free(kw_buffer *buffer) {
    kw_free(buffer->allocator, buffer->data);
    *buffer = (kw_buffer){.allocator = buffer->allocator};
}
