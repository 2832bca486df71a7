// A stretch of a file that is read as if it were the whole file. It lets a codec's library see only
// its own data: what follows a tag, one of several joined files, or the inside of a WAV file.
#ifndef KOWAZA_AUDIO_DECODE_SPAN_H
#define KOWAZA_AUDIO_DECODE_SPAN_H

#include <kowaza/vfs.h>

typedef struct kwi_span {
    kw_stream *stream; // not owned; several spans may share it
    uint64_t start, size;
    uint64_t position; // of the next kwi_span_read, counted from `start`
    kw_error failure;  // why a kwi_span_read failed, which the libraries cannot pass on
} kwi_span;

// The part must lie within `span`.
kwi_span kwi_span_part(const kwi_span *span, uint64_t offset, uint64_t size);

// Reads exactly `size` bytes from `offset`.
bool kwi_span_read_at(const kwi_span *span, uint64_t offset, void *bytes, size_t size,
                      kw_error *error);

// Reads as many of `size` bytes from `offset` as there are, and fills the rest with zeros.
bool kwi_span_peek(const kwi_span *span, uint64_t offset, void *bytes, size_t size,
                   kw_error *error);

// These two are for the libraries' callbacks, and work like read and lseek: both give -1 on
// failure. `origin` is SEEK_SET, SEEK_CUR or SEEK_END.
int64_t kwi_span_read(kwi_span *span, void *bytes, size_t size);
int64_t kwi_span_seek(kwi_span *span, int64_t offset, int origin);

// Says why a library gave up: a read that failed, or else damaged data. Always returns false.
bool kwi_span_fail(const kwi_span *span, const char *format_name, kw_error *error);

#endif
