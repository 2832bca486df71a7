#include "audio/track_reader.h"

#include <math.h>
#include <string.h>

// A seek can cost as much as decoding thousands of samples. A loop of up to this many is kept in
// memory, or one of a few samples would take all of a processor.
enum { SHORT_LOOP_SAMPLES = 16384 };

static const double latest_start = 1e9; // seconds; keeps a count of samples within 64 bits

int64_t kwi_track_route_place(const kwi_track_route *route, int64_t samples) {
    const kwi_loop loop = route->loop;
    KW_ASSERT(loop.end - loop.start > 0, "a loop always holds a sample");
    if (samples < loop.end) {
        return samples;
    }
    return route->once ? loop.end : loop.start + (samples - loop.end) % (loop.end - loop.start);
}

static bool choose_loop(const kwi_decoder *decoder, const kw_music_desc *desc, kwi_loop *loop,
                        kw_error *error) {
    const int64_t start = desc->loop_start;
    const int64_t length = desc->loop_length;
    *loop = (kwi_loop){0, decoder->length};
    if (decoder->length == 0) {
        return kw_error_set(error, KW_ERROR_INVALID, "it holds no samples");
    }
    if (desc->once) {
        return true;
    }
    if (start == 0 && length == 0) {
        return kwi_decoder_get_loop(decoder, loop, error);
    }
    if (start < 0 || length < 0 || start >= decoder->length || length > decoder->length - start) {
        return kw_error_set(error, KW_ERROR_INVALID,
                            "a loop of %lld samples from %lld does not fit in its %lld samples",
                            (long long)length, (long long)start, (long long)decoder->length);
    }
    *loop = (kwi_loop){start, length > 0 ? start + length : decoder->length};
    return true;
}

static bool move_decoder(kwi_decoder *decoder, int64_t sample, kw_error *error) {
    return decoder->position == sample || kwi_decoder_seek(decoder, sample, error);
}

static bool keep_short_loop(kwi_track_reader *reader, kw_error *error) {
    const kwi_loop loop = reader->route.loop;
    if (reader->route.once || loop.end - loop.start > SHORT_LOOP_SAMPLES) {
        return true;
    }
    const size_t count = (size_t)(loop.end - loop.start);
    reader->short_loop = KW_NEW(reader->decoder->allocator, kwi_stereo, count);
    if (!reader->short_loop) {
        return kw_error_set(error, KW_ERROR_MEMORY, "out of memory");
    }
    return move_decoder(reader->decoder, loop.start, error) &&
           kwi_decoder_read_stereo(reader->decoder, reader->short_loop, count, error);
}

// Gives up to `count` samples, and returns how many: 0 at the end or after a failure.
static size_t read_piece(kwi_track_reader *reader, kwi_stereo *out, size_t count) {
    const kwi_loop loop = reader->route.loop;
    if (reader->failure.code != KW_OK || (reader->next == loop.end && reader->route.once)) {
        return 0;
    }
    if (reader->next == loop.end) {
        reader->next = loop.start;
    }
    const bool is_before_short_loop = reader->short_loop && reader->next < loop.start;
    const int64_t left = (is_before_short_loop ? loop.start : loop.end) - reader->next;
    count = (int64_t)count < left ? count : (size_t)left;
    if (reader->short_loop && !is_before_short_loop) {
        memcpy(out, reader->short_loop + (reader->next - loop.start), count * sizeof *out);
    } else if (!move_decoder(reader->decoder, reader->next, &reader->failure) ||
               !kwi_decoder_read_stereo(reader->decoder, out, count, &reader->failure)) {
        return 0;
    }
    reader->next += (int64_t)count;
    return count;
}

static void feed_resampler(void *context, kwi_stereo *out, size_t count) {
    size_t got = 0;
    while (count > 0 && (got = read_piece(context, out, count)) > 0) {
        out += got;
        count -= got;
    }
    memset(out, 0, count * sizeof *out);
}

bool kwi_track_reader_open(kwi_track_reader *reader, kwi_decoder *decoder,
                           const kw_music_desc *desc, int32_t rate, kw_error *error) {
    kwi_track_route *route = &reader->route;
    reader->decoder = decoder;
    route->file_rate = decoder->rate;
    route->once = desc->once;
    if (!choose_loop(decoder, desc, &route->loop, error) || !keep_short_loop(reader, error)) {
        return false;
    }
    const double seconds = desc->start > 0 ? fmin(desc->start, latest_start) : 0;
    route->start = kwi_track_route_place(route, llround(seconds * (double)decoder->rate));
    reader->next = route->start;
    if (route->start < route->loop.end && !move_decoder(decoder, route->start, error)) {
        return false;
    }
    reader->resampler =
        kwi_resampler_create(&(kwi_resampler_desc){.from_rate = decoder->rate,
                                                   .to_rate = rate,
                                                   .fill = feed_resampler,
                                                   .context = reader,
                                                   .allocator = decoder->allocator});
    return reader->resampler || kw_error_set(error, KW_ERROR_MEMORY, "out of memory");
}

void kwi_track_reader_close(kwi_track_reader *reader) {
    if (reader->decoder) {
        kw_free(reader->decoder->allocator, reader->resampler);
        kw_free(reader->decoder->allocator, reader->short_loop);
        kwi_decoder_close(reader->decoder);
    }
}

size_t kwi_track_reader_read(kwi_track_reader *reader, kwi_stereo *out, size_t count) {
    size_t got = 0;
    while (got < count && reader->failure.code == KW_OK) {
        out[got++] = kwi_resampler_next(reader->resampler);
    }
    return got;
}
