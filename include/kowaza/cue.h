// What comes out of a world. Sounds, shakes and the game's own requests leave as cues, which the
// app acts on only when play is live, and not when frames are simulated again. Music is state.
#ifndef KOWAZA_CUE_H
#define KOWAZA_CUE_H

#include <kowaza/id.h>

KW_BEGIN_DECLS

enum { KW_CUE_NAME_SIZE = 96 }; // bytes in the name of a sound or of music, with its NUL

typedef enum kw_cue_type { KW_CUE_SOUND, KW_CUE_SHAKE, KW_CUE_GAME, KW_CUE_RUMBLE } kw_cue_type;

typedef struct kw_sound_cue {
    float attenuation; // 1 - volume, so that zero plays as recorded and 1 is silent
    float pan;         // from -1 (left) to 1 (right)
    float pitch;       // 2 is an octave up; 0 means 1
} kw_sound_cue;

typedef struct kw_cue {
    kw_cue_type type;
    uint32_t frame;              // kw_frame() when it was made
    char name[KW_CUE_NAME_SIZE]; // a sound's asset name
    kw_sound_cue sound;          // a sound's settings, with defaults filled in
    float strength;              // a shake's, in pixels; a rumble's, from 0 to 1
    int32_t duration;            // a shake's or a rumble's, in frames
    int32_t code;                // the game's own; a rumble's player
    int64_t value;               // the game's own
} kw_cue;

// Asks for a sound. `desc` may be NULL. One that is asked for again in a step is cued once, as the
// loudest of them.
KW_API void kw_play(kw_world *world, const char *sound, const kw_sound_cue *desc);

// Asks for the screen to shake. The strongest and longest of a step win.
KW_API void kw_shake(kw_world *world, float pixels, int32_t frames);

// Asks for a player's pad to rumble, with a strength from 0 to 1. The strongest and longest of a
// step win. The app leaves pads still during a replay or the demo.
KW_API void kw_rumble(kw_world *world, int32_t player, float strength, int32_t frames);

// Asks the game's code outside the world for something, such as "save now".
KW_API void kw_signal(kw_world *world, int32_t code, int64_t value);

// The cues of the last step, or of the start. A restore, seek or rollback leaves none of its own.
// The world owns them, until the next step.
KW_API const kw_cue *kw_world_cues(const kw_world *world, int32_t *count);

// Chooses the music by its asset name; NULL is silence. The same name again changes nothing.
KW_API void kw_set_music(kw_world *world, const char *music);

// The music's name, or "". The frame on which it was chosen goes to `since`, which may be NULL.
KW_API const char *kw_world_music(const kw_world *world, uint32_t *since);

KW_END_DECLS

#endif
