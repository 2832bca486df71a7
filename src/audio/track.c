#include "audio/track.h"

#include "audio/mixer.h"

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
    kwi_report_warning(source, decoder);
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

static bool start_reading(kwi_music_track *track, const music_file *file, const char *name,
                          bool offline, kw_error *error) {
    kwi_decoder *decoder = kwi_decoder_open(file->vfs, name, file->allocator, error);
    if (!decoder ||
        !kwi_track_reader_open(&track->reader, decoder, &track->desc, track->rate, error)) {
        return false;
    }
    track->read_ahead = offline ? NULL : kwi_read_ahead_create(&track->reader, track->rate, error);
    return offline || track->read_ahead;
}

kwi_music_track *kwi_track_open(const kw_audio_desc *mixer, const char *name,
                                const kw_music_desc *desc, kw_error *error) {
    kw_assets *assets = mixer->assets;
    const kw_asset asset = kw_asset_load(assets, &music_type, name, NULL, error);
    const music_file *file = kw_asset_data(assets, asset, &music_type);
    if (!file) {
        return NULL;
    }
    kwi_music_track *track = KW_NEW(file->allocator, kwi_music_track, 1);
    if (!track) {
        kw_error_set(error, KW_ERROR_MEMORY, "%s: out of memory", name);
        kw_asset_release(assets, asset);
        return NULL;
    }
    track->assets = assets;
    track->asset = asset;
    track->version = kw_asset_version(assets, asset);
    track->desc = *desc;
    track->rate = mixer->rate;
    track->volume = kwi_volume(1 - desc->attenuation);
    track->fade.target = 1;
    if (!start_reading(track, file, name, mixer->offline, error)) {
        kw_error_prefix(error, "%s", name);
        kwi_track_close(track);
        return NULL;
    }
    return track;
}

bool kwi_track_stop_reading(kwi_music_track *track) {
    return !track->read_ahead || kwi_read_ahead_stop(track->read_ahead);
}

void kwi_track_close(kwi_music_track *track) {
    if (!track) {
        return;
    }
    const music_file *file = kw_asset_data(track->assets, track->asset, &music_type);
    KW_ASSERT(file, "destroy a kw_audio before its kw_assets");
    const kw_allocator *allocator = file->allocator;
    kw_asset_release(track->assets, track->asset);
    kwi_read_ahead_destroy(track->read_ahead);
    kwi_track_reader_close(&track->reader);
    kw_free(allocator, track);
}

// In samples of the file, counted from its beginning with the loop unrolled.
static int64_t samples_played(const kwi_music_track *track) {
    const kwi_track_route *route = &track->reader.route;
    return route->start + track->played * route->file_rate / track->rate;
}

bool kwi_track_is_over(const kwi_music_track *track) {
    return kwi_ramp_has_faded(&track->fade) ||
           (track->desc.once && samples_played(track) >= track->reader.route.loop.end);
}

bool kwi_track_is_playing(const kwi_music_track *track) {
    return !track->has_failed && !kwi_track_is_over(track);
}

static size_t take_samples(kwi_music_track *track, kwi_stereo *out, size_t count) {
    if (track->read_ahead) {
        return kwi_read_ahead_take(track->read_ahead, out, count, &track->has_failed);
    }
    const size_t got = kwi_track_reader_read(&track->reader, out, count);
    track->has_failed = track->reader.failure.code != KW_OK;
    return got;
}

void kwi_track_mix(kwi_music_track *track, kwi_stereo *out, size_t count) {
    if (!kwi_track_is_playing(track)) {
        return;
    }
    kwi_stereo samples[KWI_BLOCK_SAMPLES];
    const size_t got = take_samples(track, samples, count);
    // The fade goes on even without samples, so that music whose file has stalled can be stopped.
    for (size_t i = 0; i < count && !kwi_track_is_over(track); i++) {
        const float gain = track->volume * kwi_ramp_next(&track->fade);
        if (i < got) {
            out[i].left += samples[i].left * gain;
            out[i].right += samples[i].right * gain;
            track->played++;
        }
    }
}

double kwi_track_position(const kwi_music_track *track) {
    const kwi_track_route *route = &track->reader.route;
    return (double)kwi_track_route_place(route, samples_played(track)) / (double)route->file_rate;
}
