// A growable run of bytes. Append freely, and look at `failed` once at the end.
#ifndef KOWAZA_BUFFER_H
#define KOWAZA_BUFFER_H

#include <kowaza/allocator.h>

KW_BEGIN_DECLS

// The zero value is an empty buffer. Set `allocator` before the first use, or leave it NULL.
typedef struct kw_buffer {
    const kw_allocator *allocator;
    uint8_t *data; // moves when the buffer grows; followed by a NUL that `size` does not count
    size_t size;
    size_t capacity;
    bool failed; // memory ran out: later appends do nothing, and earlier bytes are kept
} kw_buffer;

// Makes room for `extra` more bytes. False once the buffer has failed.
KW_API bool kw_buffer_reserve(kw_buffer *buffer, size_t extra);

// Adds `size` bytes for the caller to fill, and returns them. NULL once the buffer has failed.
KW_API void *kw_buffer_extend(kw_buffer *buffer, size_t size);

// Appends a block, which may be part of this buffer.
KW_API void kw_buffer_append(kw_buffer *buffer, const void *bytes, size_t size);

// Append one value, little-endian and without padding.
KW_API void kw_buffer_u8(kw_buffer *buffer, uint8_t value);
KW_API void kw_buffer_u16(kw_buffer *buffer, uint16_t value);
KW_API void kw_buffer_u32(kw_buffer *buffer, uint32_t value);
KW_API void kw_buffer_u64(kw_buffer *buffer, uint64_t value);
KW_API void kw_buffer_i8(kw_buffer *buffer, int8_t value);
KW_API void kw_buffer_i16(kw_buffer *buffer, int16_t value);
KW_API void kw_buffer_i32(kw_buffer *buffer, int32_t value);
KW_API void kw_buffer_i64(kw_buffer *buffer, int64_t value);
KW_API void kw_buffer_f32(kw_buffer *buffer, float value);
KW_API void kw_buffer_f64(kw_buffer *buffer, double value);

// Appends the pointer itself, not what it points at.
KW_API void kw_buffer_pointer(kw_buffer *buffer, const void *pointer);

// Append characters, without their NUL. The values for `format` must not lie in this buffer.
KW_API void kw_buffer_text(kw_buffer *buffer, const char *text);
KW_API void kw_buffer_printf(kw_buffer *buffer, const char *format, ...) KW_PRINTF(2, 3);

// Keeps the first `size` bytes, or all if there are fewer. `failed` stays as it is.
KW_API void kw_buffer_truncate(kw_buffer *buffer, size_t size);

// Empties the buffer and forgets a failure, but keeps its memory.
KW_API void kw_buffer_clear(kw_buffer *buffer);

// Frees the memory. The buffer is then empty, and can be used again.
KW_API void kw_buffer_free(kw_buffer *buffer);

KW_END_DECLS

#endif
