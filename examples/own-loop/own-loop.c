// A game that owns its loop, and uses drawing, sound and controls with no world at all.
// Left and Right steer the snake to the coin.
#include <kowaza/kowaza.h>

enum { WIDTH = 320, HEIGHT = 240, MAX_LENGTH = 512 };

int main(int argc, char **argv) {
    const kw_app_desc desc = {
        .title = "Own loop", .width = WIDTH, .height = HEIGHT, .background = kw_rgb(0x183828)};
    int status = 0;
    kw_app *app = kw_app_create(&desc, argc, argv, &status);
    if (!app) {
        return status;
    }
    kw_random random = {kw_app_next_seed(app)};
    kw_vec2 body[MAX_LENGTH] = {{0, 0}}; // where the head has been, newest first
    kw_vec2 coin = {200, 60};
    float heading = 1;
    int32_t length = 90;

    while (kw_app_frame(app)) { // sixty turns a second
        float turn = kw_controls_direction(kw_app_controls(app), 0).x;
        if (kw_app_get_info(app).headless) {
            turn = kw_vec_cross(kw_polar(1, heading), kw_vec_sub(coin, body[0])) > 0 ? 1 : -1;
        }
        heading += 0.08f * turn;
        for (int32_t i = MAX_LENGTH - 1; i > 0; i--) {
            body[i] = body[i - 1];
        }
        const kw_vec2 head = kw_vec_add(body[0], kw_polar(1.5f, heading));
        body[0] = kw_rect_clamp((kw_rect){0, 0, WIDTH, HEIGHT}, head);
        if (kw_vec_distance(body[0], coin) < 14) {
            kw_audio_play(kw_app_audio(app), "coin.wav", NULL);
            coin = kw_random_in_rect(&random, (kw_rect){30, 30, WIDTH - 60, HEIGHT - 60});
            length += length + 20 < MAX_LENGTH ? 20 : 0;
        }

        kw_draw *draw = kw_app_begin_draw(app); // NULL when this frame is not to be drawn
        if (draw) {
            kw_draw_circle(draw, coin, 5, kw_rgb(0xFFD030));
            for (int32_t i = length; i >= 0; i -= 2) {
                kw_draw_circle(draw, body[i], kw_lerp(7, 2, (float)i / length),
                               kw_rgb(i / 10 % 2 ? 0x40A858 : 0x90E870));
            }
            kw_draw_printf(draw, &(kw_text_desc){.pos = {8, 6}}, "LENGTH %d", length);
        }
    }
    return kw_app_destroy(app);
}
