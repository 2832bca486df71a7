// Makes the pictures and sounds that the examples share.
#ifndef GENERATOR_H
#define GENERATOR_H

#include <kowaza/kowaza.h>

// The colour of pixel (x, y) of one frame of a sheet.
typedef kw_color painter(const void *context, int32_t frame, int32_t x, int32_t y);

typedef struct sheet {
    const char *name;
    int32_t width, height; // of one frame
    int32_t frames;        // side by side
    painter *paint;
    const void *context;
} sheet;

bool write_sheet(const char *folder, const sheet *picture, kw_error *error);

bool write_drawn_art(const char *folder, kw_error *error);
bool write_computed_art(const char *folder, kw_error *error);
bool write_sounds(const char *folder, kw_error *error);

// The sample of tune.wav at which its intro ends.
int32_t tune_loop_start(void);

#endif
