// What the tests of the image formats share. Colours are written as 0xRRGGBBAA.
#ifndef KOWAZA_TESTS_ASSET_IMAGE_CHECKS_H
#define KOWAZA_TESTS_ASSET_IMAGE_CHECKS_H

#include "fixture.h"
#include "image_files.h"

#include <kowaza/image.h>

uint32_t rgba_at(kw_pixels pixels, int32_t x, int32_t y);

kw_image load_image(fixture *f, const char *name, kw_image_desc desc);

void expect_refusal(fixture *f, const char *name, kw_error_code code, const char *text);

// A file of tests/asset/samples.
kw_buffer read_sample(const char *name);

// Each of the following frees `file`.

// Checks a picture's size, and all its pixels, top row first.
void check_pixels(fixture *f, kw_buffer file, int32_t width, int32_t height,
                  const uint32_t *expected);

// Checks a picture of two pixels, side by side or one above the other.
void check_pair(fixture *f, kw_buffer file, uint32_t first, uint32_t second);

// Checks for squares of 16 pixels: red, green and blue, above yellow, black and white.
void check_squares(fixture *f, kw_buffer file);

// Checks that a file is refused before its pixels are allocated.
void expect_cheap_refusal(fixture *f, kw_buffer file, kw_error_code code, const char *text);

// Checks that a file is reported as cut short wherever it is cut, up to its last `spare` bytes.
void check_every_cut(kw_buffer file, size_t spare);

#endif
