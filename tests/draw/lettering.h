// Loading fonts on a stage, and comparing the pictures of texts.
#ifndef KOWAZA_TESTS_DRAW_LETTERING_H
#define KOWAZA_TESTS_DRAW_LETTERING_H

#include "stage.h"

// Both assert that the font loads. A sample is a file of tests/draw/samples.
kw_font load_font(stage *s, kw_font_desc desc);
kw_font load_sample(stage *s, const char *name, kw_font_desc desc);

// Shoots a black frame with only this text on it.
void show(stage *s, const char *text, kw_text_desc desc);

// Whether `one` has the pixels of `other`, which is drawn plainly in the same font.
bool look_alike(stage *s, const char *one, kw_text_desc one_desc, const char *other);

float width_of(stage *s, const char *text, kw_font font);

#define assert_measures(s, text, desc, width, height)                                              \
    do {                                                                                           \
        const kw_text_desc measured_desc = (desc);                                                 \
        const kw_rect measured = kw_text_measure((s)->draw, text, &measured_desc);                 \
        assert_near(measured.w, width, 0);                                                         \
        assert_near(measured.h, height, 0);                                                        \
    } while (0)

#endif
