// The sound asset type: a file decoded whole, at its own rate.
#include "audio/mixer.h"

#include "asset/assets.h"

enum { LONGEST_SOUND = 1 << 25 }; // samples: 11 minutes at 48 kHz

// A value is one channel of one sample. A file of any size may hold this many, which take 64 MiB.
// More need a file in proportion, which only digital silence can fail to be.
enum { VALUES_ALWAYS_ALLOWED = 1 << 24, MOST_VALUES_A_BYTE = 1024 };

static bool check_limits(const kwi_decoder *decoder, kw_error *error) {
    if (decoder->length > LONGEST_SOUND) {
        return kw_error_set(error, KW_ERROR_LIMIT,
                            "%lld samples is over a sound's limit of %d; play it as music",
                            (long long)decoder->length, LONGEST_SOUND);
    }
    const uint64_t values = (uint64_t)(decoder->length * decoder->layout.channels);
    if (values > VALUES_ALWAYS_ALLOWED && values / MOST_VALUES_A_BYTE > decoder->span.size) {
        return kw_error_set(error, KW_ERROR_LIMIT,
                            "%llu values in %llu bytes is over a sound's limit of %d a byte; "
                            "play it as music",
                            (unsigned long long)values, (unsigned long long)decoder->span.size,
                            MOST_VALUES_A_BYTE);
    }
    return true;
}

static kwi_clip *decode_clip(kwi_decoder *decoder, kw_error *error) {
    if (!check_limits(decoder, error)) {
        return NULL;
    }
    const size_t values = (size_t)decoder->length * (size_t)decoder->channels;
    kwi_clip *clip = KW_ALLOC(decoder->allocator, sizeof *clip + values * sizeof(float));
    if (!clip) {
        kw_error_set(error, KW_ERROR_MEMORY, "out of memory");
        return NULL;
    }
    *clip = (kwi_clip){.allocator = decoder->allocator,
                       .owners = 1,
                       .channels = decoder->channels,
                       .rate = decoder->rate,
                       .length = decoder->length};
    // Most effects are never looped, so a loop that makes no sense must not stop one from loading.
    if (!kwi_decoder_get_loop(decoder, &clip->loop, NULL)) {
        clip->loop = (kwi_loop){0, clip->length};
    }
    if (!kwi_decoder_read(decoder, clip->values, (size_t)clip->length, error)) {
        kwi_clip_release(clip);
        return NULL;
    }
    return clip;
}

void kwi_report_warning(const kw_asset_source *source, const kwi_decoder *decoder) {
    if (decoder->warning.code != KW_OK) {
        kw_error problem = decoder->warning;
        kw_error_prefix(&problem, "%s", source->name);
        kwi_assets_report(source->assets, &problem);
    }
}

static void *load_sound(const kw_asset_source *source, kw_error *error) {
    kwi_decoder *decoder = kwi_decoder_open(source->vfs, source->name, source->allocator, error);
    kwi_clip *clip = decoder ? decode_clip(decoder, error) : NULL;
    if (clip) {
        kwi_report_warning(source, decoder);
    }
    kwi_decoder_close(decoder);
    return clip;
}

static void free_sound(void *data, const kw_allocator *allocator) {
    (void)allocator;
    kwi_clip_release(data);
}

static const kw_asset_type sound_type = {
    .name = "sound", .load = load_sound, .free = free_sound, .streamed = true};

kwi_clip *kwi_clip_of(const kw_assets *assets, kw_sound sound) {
    return kw_asset_data(assets, sound.asset, &sound_type);
}

void kwi_clip_release(kwi_clip *clip) {
    if (clip && --clip->owners == 0) {
        kw_free(clip->allocator, clip);
    }
}

kw_sound kw_sound_load(kw_assets *assets, const char *name, kw_scope *scope, kw_error *error) {
    const kw_asset_desc desc = {.scope = scope};
    return (kw_sound){kw_asset_load(assets, &sound_type, name, &desc, error)};
}

double kw_sound_duration(const kw_assets *assets, kw_sound sound) {
    const kwi_clip *clip = kwi_clip_of(assets, sound);
    return clip ? (double)clip->length / (double)clip->rate : 0;
}
