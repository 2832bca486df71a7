#include "world/core/state.h"

// NULL when there is no room.
static kw_cue *add_cue(kw_world *world, kw_cue_type type) {
    if (world->cue_count == world->desc.cue_capacity) {
        world->stats.cues_refused++;
        return NULL;
    }
    kw_cue *cue = &world->cues[world->cue_count++];
    *cue = (kw_cue){.type = type, .frame = world->core.frame};
    return cue;
}

// The cue of this step with that type and name, which is added if need be.
static kw_cue *shared_cue(kw_world *world, kw_cue_type type, const char *name) {
    KW_ASSERT(strlen(name) < KW_CUE_NAME_SIZE, "the name of a sound is too long");
    for (int32_t i = 0; i < world->cue_count; i++) {
        if (world->cues[i].type == type && strcmp(world->cues[i].name, name) == 0) {
            return &world->cues[i];
        }
    }
    kw_cue *cue = add_cue(world, type);
    if (cue) {
        memcpy(cue->name, name, strlen(name) + 1);
    }
    return cue;
}

void kw_play(kw_world *world, const char *sound, const kw_sound_cue *desc) {
    kw_sound_cue settings = desc ? *desc : (kw_sound_cue){0};
    settings.pitch = settings.pitch != 0 ? settings.pitch : 1;
    kw_cue *cue = settings.attenuation < 1 ? shared_cue(world, KW_CUE_SOUND, sound) : NULL;
    const bool is_new = cue && cue->sound.pitch == 0;
    if (cue && (is_new || settings.attenuation < cue->sound.attenuation)) {
        cue->sound = settings;
    }
}

void kw_shake(kw_world *world, float pixels, int32_t frames) {
    kw_cue *cue = shared_cue(world, KW_CUE_SHAKE, "");
    if (cue) {
        cue->strength = kw_max(pixels, cue->strength);
        cue->duration = frames > cue->duration ? frames : cue->duration;
    }
}

static kw_cue *rumble_cue(kw_world *world, int32_t player) {
    for (int32_t i = 0; i < world->cue_count; i++) {
        if (world->cues[i].type == KW_CUE_RUMBLE && world->cues[i].code == player) {
            return &world->cues[i];
        }
    }
    return add_cue(world, KW_CUE_RUMBLE);
}

void kw_rumble(kw_world *world, int32_t player, float strength, int32_t frames) {
    kw_cue *cue = player >= 0 && player < world->desc.players ? rumble_cue(world, player) : NULL;
    if (cue) {
        cue->code = player;
        cue->strength = kw_max(kw_clamp(strength, 0, 1), cue->strength);
        cue->duration = frames > cue->duration ? frames : cue->duration;
    }
}

void kw_signal(kw_world *world, int32_t code, int64_t value) {
    kw_cue *cue = add_cue(world, KW_CUE_GAME);
    if (cue) {
        cue->code = code;
        cue->value = value;
    }
}

const kw_cue *kw_world_cues(const kw_world *world, int32_t *count) {
    *count = world->cue_count;
    return world->cues;
}

void kw_set_music(kw_world *world, const char *music) {
    kwi_core *core = &world->core;
    const char *name = music ? music : "";
    KW_ASSERT(strlen(name) < KW_CUE_NAME_SIZE, "the name of the music is too long");
    if (strcmp(core->music, name) != 0) {
        strncpy(core->music, name, KW_CUE_NAME_SIZE - 1); // fills the rest with zeros
        core->music_since = core->frame;
    }
}

const char *kw_world_music(const kw_world *world, uint32_t *since) {
    if (since) {
        *since = world->core.music_since;
    }
    return world->core.music;
}
