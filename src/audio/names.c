// Playing by name: the sounds that the mixer has loaded, and the files that it has given up on.
#include "audio/mixer.h"

#include "asset/assets.h"

#include <string.h>

enum { FRAMES_BETWEEN_LOOKS = 30 };

static size_t name_count(const kw_audio *audio) {
    return audio->names.size / sizeof(kwi_name);
}

static kwi_name *name_at(const kw_audio *audio, size_t index) {
    return (kwi_name *)audio->names.data + index;
}

static kwi_name *insert_name(kw_audio *audio, size_t index, const char *text) {
    const size_t later = name_count(audio) - index;
    const size_t size = strlen(text) + 1;
    char *copy = KW_ALLOC(audio->desc.allocator, size);
    if (!copy || !kw_buffer_extend(&audio->names, sizeof(kwi_name))) {
        audio->names.failed = false; // the next request may have more luck
        kw_free(audio->desc.allocator, copy);
        return NULL;
    }
    kwi_name *name = name_at(audio, index);
    memmove(name + 1, name, later * sizeof *name);
    *name = (kwi_name){.text = memcpy(copy, text, size)};
    return name;
}

kwi_name *kwi_name_get(kw_audio *audio, const char *text) {
    size_t low = 0;
    size_t high = name_count(audio);
    while (low < high) {
        const size_t middle = (low + high) / 2;
        const int order = strcmp(text, name_at(audio, middle)->text);
        if (order == 0) {
            return name_at(audio, middle);
        }
        if (order < 0) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    return insert_name(audio, low, text);
}

static uint64_t current_frame(kw_audio *audio) {
    kwi_mutex_lock(&audio->lock);
    const uint64_t frame = audio->frame;
    kwi_mutex_unlock(&audio->lock);
    return frame;
}

bool kwi_name_is_worth_trying(kw_audio *audio, kwi_name *name) {
    if (name->has_failed && current_frame(audio) >= name->next_look) {
        name->next_look = current_frame(audio) + FRAMES_BETWEEN_LOOKS;
        name->has_failed = kwi_asset_stamp(audio->desc.assets, name->text) == name->failed_stamp;
    }
    return !name->has_failed;
}

void kwi_name_failed(kw_audio *audio, kwi_name *name, const kw_error *problem) {
    name->has_failed = true;
    name->failed_stamp = kwi_asset_stamp(audio->desc.assets, name->text);
    name->next_look = current_frame(audio) + FRAMES_BETWEEN_LOOKS;
    kwi_mixer_report(audio, problem);
}

void kwi_names_free(kw_audio *audio) {
    for (size_t i = 0; i < name_count(audio); i++) {
        kw_asset_release(audio->desc.assets, name_at(audio, i)->sound.asset);
        kw_free(audio->desc.allocator, name_at(audio, i)->text);
    }
    kw_buffer_free(&audio->names);
}

kw_voice kw_audio_play(kw_audio *audio, const char *name, const kw_voice_desc *desc) {
    kwi_name *known = name && name[0] ? kwi_name_get(audio, name) : NULL;
    if (!known) {
        return (kw_voice){0};
    }
    if (!known->sound.asset.bits && kwi_name_is_worth_trying(audio, known)) {
        kw_error problem;
        known->sound = kw_sound_load(audio->desc.assets, name, NULL, &problem);
        if (!known->sound.asset.bits) {
            kwi_name_failed(audio, known, &problem);
            return (kw_voice){0};
        }
    }
    return kw_sound_play(audio, known->sound, desc);
}
