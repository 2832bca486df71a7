#include "audio/decode/span.h"

#include <stdio.h>
#include <string.h>

kwi_span kwi_span_part(const kwi_span *span, uint64_t offset, uint64_t size) {
    KW_ASSERT(offset <= span->size && size <= span->size - offset, "a part must lie in its span");
    return (kwi_span){.stream = span->stream, .start = span->start + offset, .size = size};
}

static size_t size_available(const kwi_span *span, uint64_t offset, size_t wanted) {
    const uint64_t left = offset < span->size ? span->size - offset : 0;
    return left < wanted ? (size_t)left : wanted;
}

bool kwi_span_read_at(const kwi_span *span, uint64_t offset, void *bytes, size_t size,
                      kw_error *error) {
    size_t got = 0;
    kw_stream_seek(span->stream, span->start + offset);
    if (!kw_stream_read(span->stream, bytes, size_available(span, offset, size), &got, error)) {
        return false;
    }
    return got == size || kw_error_set(error, KW_ERROR_TRUNCATED, "the file ends too early");
}

bool kwi_span_peek(const kwi_span *span, uint64_t offset, void *bytes, size_t size,
                   kw_error *error) {
    memset(bytes, 0, size);
    return kwi_span_read_at(span, offset, bytes, size_available(span, offset, size), error);
}

int64_t kwi_span_read(kwi_span *span, void *bytes, size_t size) {
    size = size_available(span, span->position, size);
    if (!kwi_span_read_at(span, span->position, bytes, size, &span->failure)) {
        return -1;
    }
    span->position += size;
    return (int64_t)size;
}

int64_t kwi_span_seek(kwi_span *span, int64_t offset, int origin) {
    uint64_t position = (uint64_t)offset;
    if (origin == SEEK_CUR) {
        position += span->position;
    } else if (origin == SEEK_END) {
        position += span->size;
    }
    if (position > INT64_MAX) { // it has wrapped round, from before the start
        return -1;
    }
    span->position = position;
    return (int64_t)position;
}

bool kwi_span_fail(const kwi_span *span, const char *format_name, kw_error *error) {
    if (span->failure.code != KW_OK) {
        return kw_error_set(error, span->failure.code, "%s", span->failure.message);
    }
    return kw_error_set(error, KW_ERROR_DAMAGED, "the %s data is damaged", format_name);
}
