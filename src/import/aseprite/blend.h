// Puts one pixel over another, in each of Aseprite's blend modes.
#ifndef KOWAZA_IMPORT_ASEPRITE_BLEND_H
#define KOWAZA_IMPORT_ASEPRITE_BLEND_H

#include <kowaza/picture.h>

// As the file numbers them.
typedef enum ase_blend_mode {
    ASE_BLEND_NORMAL,
    ASE_BLEND_MULTIPLY,
    ASE_BLEND_SCREEN,
    ASE_BLEND_OVERLAY,
    ASE_BLEND_DARKEN,
    ASE_BLEND_LIGHTEN,
    ASE_BLEND_COLOR_DODGE,
    ASE_BLEND_COLOR_BURN,
    ASE_BLEND_HARD_LIGHT,
    ASE_BLEND_SOFT_LIGHT,
    ASE_BLEND_DIFFERENCE,
    ASE_BLEND_EXCLUSION,
    ASE_BLEND_HUE,
    ASE_BLEND_SATURATION,
    ASE_BLEND_COLOR,
    ASE_BLEND_LUMINOSITY,
    ASE_BLEND_ADDITION,
    ASE_BLEND_SUBTRACT,
    ASE_BLEND_DIVIDE,
    ASE_BLEND_MODE_COUNT,
} ase_blend_mode;

// The product of two shares of 255, rounded.
static inline uint8_t ase_multiply(int32_t a, int32_t b) {
    return (uint8_t)((a * b + UINT8_MAX / 2) / UINT8_MAX);
}

kw_color kwi_ase_blend(kw_color backdrop, kw_color source, uint8_t opacity, ase_blend_mode mode);

// The mode that the editor really uses in a grey picture.
ase_blend_mode kwi_ase_grey_mode(ase_blend_mode mode);

#endif
