#include "audio/track.h"

#include "audio/mixer.h"

#include <math.h>
#include <string.h>

enum { PIECE_SAMPLES = 512 };

static const double latest_start = 1e9; // seconds; keeps a count of samples within 64 bits

// All that the asset holds of a music file is where to find it again.
typedef struct music_file {
    kw_vfs *vfs;
    const kw_allocator *allocator;
} music_file;

static void *load_music(const kw_asset_source *source, kw_error *error) {
    kwi_decoder *decoder = kwi_decoder_open(source->vfs, source->name, source->allocator, error);
    if (!decoder) {
        return NULL;
    }
    kwi_decoder_close(decoder);
    music_file *file = KW_NEW(source->allocator, music_file, 1);
    if (!file) {
        kw_error_set(error, KW_ERROR_MEMORY, "out of memory");
        return NULL;
    }
    *file = (music_file){source->vfs, source->allocator};
    return file;
}

static void free_music(void *data, const kw_allocator *allocator) {
    kw_free(allocator, data);
}

static const kw_asset_type music_type = {
    .name = "music", .load = load_music, .free = free_music, .streamed = true};

static bool use_given_loop(kwi_track *track, kw_error *error) {
    const int64_t start = track->desc.loop_start;
    const int64_t length = track->desc.loop_length;
    if (start < 0 || length < 0 || start >= track->end || length > track->end - start) {
        return kw_error_set(error, KW_ERROR_INVALID,
                            "a loop of %lld samples from %lld does not fit in its %lld samples",
                            (long long)length, (long long)start, (long long)track->end);
    }
    track->loop_start = start;
    track->end = length > 0 ? start + length : track->end;
    return true;
}

// Tags often run a sample or two past the end, which is forgiven.
static bool use_tagged_loop(kwi_track *track, kw_error *error) {
    const kwi_decoder *decoder = track->decoder;
    if (decoder->bad_tag[0]) {
        return kw_error_set(error, KW_ERROR_INVALID, "the tag %s is not a whole number of samples",
                            decoder->bad_tag);
    }
    track->loop_start = decoder->loop_start;
    if (decoder->loop_end > 0 && decoder->loop_end < track->end) {
        track->end = decoder->loop_end;
    }
    if (track->loop_start >= track->end) {
        return kw_error_set(error, KW_ERROR_INVALID,
                            "its loop starts at sample %lld, but ends at %lld",
                            (long long)track->loop_start, (long long)track->end);
    }
    return true;
}

static bool choose_loop(kwi_track *track, kw_error *error) {
    track->end = track->decoder->length;
    if (track->end == 0) {
        return kw_error_set(error, KW_ERROR_INVALID, "it holds no samples");
    }
    if (track->desc.once) {
        return true;
    }
    const bool is_given = track->desc.loop_start != 0 || track->desc.loop_length != 0;
    return is_given ? use_given_loop(track, error) : use_tagged_loop(track, error);
}

// Where in the file the music is after `samples` have played.
static int64_t place_in_file(const kwi_track *track, int64_t samples) {
    if (samples < track->end) {
        return samples;
    }
    if (track->desc.once) {
        return track->end;
    }
    return track->loop_start + (samples - track->end) % (track->end - track->loop_start);
}

// Decodes up to `count` samples, and returns how many: 0 at the end or after a failure.
static size_t decode_piece(kwi_track *track, kwi_stereo *out, size_t count) {
    if (track->failure.code != KW_OK || (track->next == track->end && track->desc.once)) {
        return 0;
    }
    if (track->next == track->end) {
        track->next = track->loop_start;
        if (!kwi_decoder_seek(track->decoder, track->next, &track->failure)) {
            return 0;
        }
    }
    count = count < PIECE_SAMPLES ? count : PIECE_SAMPLES;
    if ((int64_t)count > track->end - track->next) {
        count = (size_t)(track->end - track->next);
    }
    float values[PIECE_SAMPLES * KWI_STEREO];
    if (!kwi_decoder_read(track->decoder, values, count, &track->failure)) {
        return 0;
    }
    const size_t channels = (size_t)track->decoder->channels;
    for (size_t i = 0; i < count; i++) {
        out[i] = (kwi_stereo){values[i * channels], values[i * channels + channels - 1]};
    }
    track->next += (int64_t)count;
    return count;
}

static void fill(void *context, kwi_stereo *out, size_t count) {
    size_t got = 0;
    while (count > 0 && (got = decode_piece(context, out, count)) > 0) {
        out += got;
        count -= got;
    }
    memset(out, 0, count * sizeof *out);
}

static bool start_decoding(kwi_track *track, const char *name, int32_t rate, kw_error *error) {
    const music_file *file = kw_asset_data(track->assets, track->asset, &music_type);
    track->decoder = kwi_decoder_open(file->vfs, name, file->allocator, error);
    if (!track->decoder || !choose_loop(track, error)) {
        return false;
    }
    const double seconds = track->desc.start > 0 ? fmin(track->desc.start, latest_start) : 0;
    track->start = place_in_file(track, llround(seconds * (double)track->decoder->rate));
    track->next = track->start;
    const bool must_seek = track->start > 0 && track->start < track->end;
    if (must_seek && !kwi_decoder_seek(track->decoder, track->start, error)) {
        return false;
    }
    track->resampler = kwi_resampler_create(&(kwi_resampler_desc){.from_rate = track->decoder->rate,
                                                                  .to_rate = rate,
                                                                  .fill = fill,
                                                                  .context = track,
                                                                  .allocator = file->allocator});
    return track->resampler || kw_error_set(error, KW_ERROR_MEMORY, "out of memory");
}

kwi_track *kwi_track_open(kw_assets *assets, const char *name, const kw_music_desc *desc,
                          int32_t rate, kw_error *error) {
    const kw_asset asset = kw_asset_load(assets, &music_type, name, NULL, error);
    const music_file *file = kw_asset_data(assets, asset, &music_type);
    if (!file) {
        return NULL;
    }
    kwi_track *track = KW_NEW(file->allocator, kwi_track, 1);
    if (!track) {
        kw_error_set(error, KW_ERROR_MEMORY, "%s: out of memory", name);
        kw_asset_release(assets, asset);
        return NULL;
    }
    track->assets = assets;
    track->asset = asset;
    track->version = kw_asset_version(assets, asset);
    track->desc = *desc;
    track->volume = kwi_volume(1 - desc->attenuation);
    track->fade.target = 1;
    if (!start_decoding(track, name, rate, error)) {
        kw_error_prefix(error, "%s", name);
        kwi_track_close(track);
        return NULL;
    }
    return track;
}

void kwi_track_close(kwi_track *track) {
    if (!track) {
        return;
    }
    const music_file *file = kw_asset_data(track->assets, track->asset, &music_type);
    KW_ASSERT(file, "destroy a kw_audio before its kw_assets");
    const kw_allocator *allocator = file->allocator;
    kw_asset_release(track->assets, track->asset);
    kwi_decoder_close(track->decoder);
    kw_free(allocator, track->resampler);
    kw_free(allocator, track);
}

static int64_t samples_played(const kwi_track *track) {
    return track->start + kwi_resampler_position(track->resampler);
}

bool kwi_track_is_over(const kwi_track *track) {
    return kwi_ramp_has_faded(&track->fade) ||
           (track->desc.once && samples_played(track) >= track->end);
}

bool kwi_track_is_playing(const kwi_track *track) {
    return track->failure.code == KW_OK && !kwi_track_is_over(track);
}

void kwi_track_mix(kwi_track *track, kwi_stereo *out, size_t count) {
    for (size_t i = 0; i < count && kwi_track_is_playing(track); i++) {
        const kwi_stereo sample = kwi_resampler_next(track->resampler);
        const float gain = track->volume * kwi_ramp_next(&track->fade);
        out[i].left += sample.left * gain;
        out[i].right += sample.right * gain;
    }
}

double kwi_track_position(const kwi_track *track) {
    return (double)place_in_file(track, samples_played(track)) / (double)track->decoder->rate;
}
