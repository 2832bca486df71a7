#include "audio/read_ahead.h"

#include "base/os.h"

#include <string.h>

// A read may take nearly this long before anything is heard of it.
enum { SECONDS_AHEAD = 2 };

enum { PIECE_SAMPLES = 2048 };

struct kwi_read_ahead {
    kwi_track_reader *reader;
    const kw_allocator *allocator;
    kwi_thread thread;
    bool has_thread;
    size_t capacity; // a whole number of pieces, so that a piece never wraps round

    kwi_mutex lock; // guards the fields that follow, and is never held during a read
    kwi_condition has_work;
    uint64_t written, taken; // samples so far
    bool is_reading;
    bool has_failed;
    bool must_stop;
    kwi_stereo ring[]; // from `taken` to `written` it is the mixer's, and the rest the thread's
};

static bool has_room(const kwi_read_ahead *ahead) {
    return ahead->written - ahead->taken + PIECE_SAMPLES <= ahead->capacity;
}

// Call this with the lock held. It lets go of the lock while it reads.
static void read_piece(kwi_read_ahead *ahead) {
    kwi_stereo *piece = ahead->ring + ahead->written % ahead->capacity;
    ahead->is_reading = true;
    kwi_mutex_unlock(&ahead->lock);
    const size_t got = kwi_track_reader_read(ahead->reader, piece, PIECE_SAMPLES);
    kwi_mutex_lock(&ahead->lock);
    ahead->is_reading = false;
    ahead->written += got;
    ahead->has_failed = ahead->reader->failure.code != KW_OK;
}

static void keep_ring_full(void *context) {
    kwi_read_ahead *ahead = context;
    kwi_mutex_lock(&ahead->lock);
    while (!ahead->must_stop && !ahead->has_failed) {
        if (has_room(ahead)) {
            read_piece(ahead);
        } else {
            kwi_condition_wait(&ahead->has_work, &ahead->lock);
        }
    }
    kwi_mutex_unlock(&ahead->lock);
}

kwi_read_ahead *kwi_read_ahead_create(kwi_track_reader *reader, int32_t rate, kw_error *error) {
    const kw_allocator *allocator = reader->decoder->allocator;
    const size_t capacity = ((size_t)rate * SECONDS_AHEAD / PIECE_SAMPLES + 1) * PIECE_SAMPLES;
    kwi_read_ahead *ahead = KW_ALLOC(allocator, sizeof *ahead + capacity * sizeof(kwi_stereo));
    if (!ahead) {
        kw_error_set(error, KW_ERROR_MEMORY, "out of memory");
        return NULL;
    }
    *ahead = (kwi_read_ahead){.reader = reader, .allocator = allocator, .capacity = capacity};
    kwi_mutex_init(&ahead->lock);
    kwi_condition_init(&ahead->has_work);
    // The first piece is read here, so that the music starts in the device's very next block.
    kwi_mutex_lock(&ahead->lock);
    read_piece(ahead);
    kwi_mutex_unlock(&ahead->lock);
    ahead->has_thread = kwi_thread_start(&ahead->thread, keep_ring_full, ahead);
    return ahead;
}

size_t kwi_read_ahead_take(kwi_read_ahead *ahead, kwi_stereo *out, size_t count, bool *has_failed) {
    kwi_mutex_lock(&ahead->lock);
    while (!ahead->has_thread && !ahead->has_failed && ahead->written - ahead->taken < count) {
        read_piece(ahead);
    }
    const size_t ready = (size_t)(ahead->written - ahead->taken);
    count = count < ready ? count : ready;
    const size_t first = (size_t)(ahead->taken % ahead->capacity);
    const size_t before_wrap = count < ahead->capacity - first ? count : ahead->capacity - first;
    memcpy(out, ahead->ring + first, before_wrap * sizeof *out);
    memcpy(out + before_wrap, ahead->ring, (count - before_wrap) * sizeof *out);
    ahead->taken += count;
    *has_failed = ahead->has_failed && count == ready;
    if (has_room(ahead)) {
        kwi_condition_wake_all(&ahead->has_work);
    }
    kwi_mutex_unlock(&ahead->lock);
    return count;
}

bool kwi_read_ahead_stop(kwi_read_ahead *ahead) {
    kwi_mutex_lock(&ahead->lock);
    ahead->must_stop = true;
    const bool is_idle = !ahead->is_reading;
    kwi_condition_wake_all(&ahead->has_work);
    kwi_mutex_unlock(&ahead->lock);
    return is_idle;
}

void kwi_read_ahead_destroy(kwi_read_ahead *ahead) {
    if (!ahead) {
        return;
    }
    kwi_read_ahead_stop(ahead);
    if (ahead->has_thread) {
        kwi_thread_join(&ahead->thread);
    }
    kwi_condition_destroy(&ahead->has_work);
    kwi_mutex_destroy(&ahead->lock);
    kw_free(ahead->allocator, ahead);
}
