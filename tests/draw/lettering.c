#include "lettering.h"

#include <stdio.h>
#include <string.h>

kw_font load_font(stage *s, kw_font_desc desc) {
    kw_error error;
    const kw_font font = kw_font_load(s->draw, &desc, &error);
    assert_ok(font.bits, &error);
    return font;
}

kw_font load_sample(stage *s, const char *name, kw_font_desc desc) {
    char path[KW_PATH_SIZE];
    snprintf(path, sizeof path, "tests/draw/samples/%s", name);
    desc.path = test_source_path(path);
    return load_font(s, desc);
}

void show(stage *s, const char *text, kw_text_desc desc) {
    kw_draw_begin(s->draw, kw_rgb(BLACK));
    kw_draw_text(s->draw, text, &desc);
    stage_shoot(s);
}

bool look_alike(stage *s, const char *one, kw_text_desc one_desc, const char *other) {
    static kw_color reference[STAGE_WIDTH * STAGE_HEIGHT];
    show(s, one, one_desc);
    memcpy(reference, s->shot.data, sizeof reference);
    show(s, other, (kw_text_desc){.font = one_desc.font});
    return memcmp(reference, s->shot.data, sizeof reference) == 0;
}

float width_of(stage *s, const char *text, kw_font font) {
    return kw_text_measure(s->draw, text, &(kw_text_desc){.font = font}).w;
}
