// Sound effects. Each ball plays one sample when it lands, at its own pitch and pan.
// Z asks for an explosion 200 times in one frame, which plays once. Up and Down set the volume.
#include <kowaza/kowaza.h>

enum { BALLS = 8, FLOOR = 190 };

static const int32_t major_scale[BALLS] = {0, 2, 4, 5, 7, 9, 11, 12}; // semitones
static const uint32_t colors[BALLS] = {0xFF5070, 0xFF9040, 0xFFE850, 0x90E850,
                                       0x50E8B8, 0x58B8FF, 0x9880FF, 0xF078E8};

// Frames from one landing to the next.
static int32_t period(int32_t ball) {
    return 160 - 12 * ball;
}

static void update(kw_app *app) {
    kw_audio *audio = kw_app_audio(app);
    for (int32_t ball = 0; ball < BALLS; ball++) {
        if (kw_app_get_info(app).frames % period(ball) == 0) {
            kw_audio_play(audio, "blip.wav",
                          &(kw_voice_desc){.pitch = kw_pow(2, major_scale[ball] / 12.0f),
                                           .pan = kw_lerp(-1, 1, ball / (BALLS - 1.0f)),
                                           .attenuation = 0.4f,
                                           .overlap = true}); // two may land together
        }
    }
    const kw_controls *controls = kw_app_controls(app);
    for (int32_t i = 0; i < 200 && kw_controls_pressed(controls, 0, KW_A); i++) {
        kw_audio_play(audio, "boom.wav", NULL);
    }
    const float change = -kw_controls_direction(controls, 0).y;
    const float volume = kw_audio_volume(audio, KW_BUS_EFFECTS) + change / 100;
    kw_audio_set_volume(audio, KW_BUS_EFFECTS, kw_clamp(volume, 0, 1));
}

static void draw_all(kw_app *app, kw_draw *draw) {
    for (int32_t ball = 0; ball < BALLS; ball++) {
        const float flight = (float)(kw_app_get_info(app).frames % period(ball)) / period(ball);
        const float height = 4 * flight * (1 - flight) * period(ball);
        const float x = 34 + 36.0f * ball;
        const kw_color color = kw_rgb(colors[ball]);
        kw_draw_circle(draw, kw_vec(x, FLOOR - 8 - height), 8, color);
        kw_draw_rect(draw, (kw_rect){x - 15, FLOOR, 30, 10},
                     flight < 0.1f ? kw_rgb(0xFFFFFF) : color);
    }
    kw_audio *audio = kw_app_audio(app);
    const kw_audio_stats stats = kw_audio_get_stats(audio);
    kw_draw_printf(draw, &(kw_text_desc){.pos = {160, 216}, .align = KW_ALIGN_CENTER},
                   "volume %.2f, %d voices, %d requests merged",
                   kw_audio_volume(audio, KW_BUS_EFFECTS), stats.voices, (int)stats.merged);
}

int main(int argc, char **argv) {
    const kw_app_desc app = {.title = "Sounds",
                             .width = 320,
                             .height = 240,
                             .background = kw_rgb(0x242848),
                             .update = update,
                             .draw = draw_all};
    return kw_run(&app, argc, argv);
}
