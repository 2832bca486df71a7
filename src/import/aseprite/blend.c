// The formulas are those of the W3C's Compositing and Blending, with addition, subtraction and
// division besides. Like the editor, this rounds to 8 bits after each layer.
#include "import/aseprite/blend.h"

#include <math.h>
#include <stdlib.h>

enum { FULL = UINT8_MAX, HALF = 128, CHANNELS = 3 };

static int32_t smaller(int32_t a, int32_t b) {
    return a < b ? a : b;
}

static int32_t larger(int32_t a, int32_t b) {
    return a > b ? a : b;
}

// --- Modes that treat each channel alone. `under` is the backdrop's value. ---

static int32_t screen(int32_t under, int32_t over) {
    return under + over - ase_multiply(under, over);
}

static int32_t hard_light(int32_t lit, int32_t light) {
    return light < HALF ? ase_multiply(lit, 2 * light) : screen(lit, 2 * light - FULL);
}

static int32_t divide(int32_t dividend, int32_t divisor) {
    if (dividend == 0) {
        return 0;
    }
    return dividend >= divisor ? FULL : (dividend * FULL + divisor / 2) / divisor;
}

static int32_t soft_light(int32_t under, int32_t over) {
    const double b = (double)under / FULL;
    const double strength = 2 * (double)over / FULL - 1;
    const double lightest = b <= 0.25 ? ((16 * b - 12) * b + 4) * b : sqrt(b);
    const double reach = strength <= 0 ? b * (1 - b) : lightest - b;
    return (int32_t)lround((b + strength * reach) * FULL);
}

static int32_t blend_channel(int32_t under, int32_t over, ase_blend_mode mode) {
    switch (mode) {
    case ASE_BLEND_MULTIPLY:
        return ase_multiply(under, over);
    case ASE_BLEND_SCREEN:
        return screen(under, over);
    case ASE_BLEND_OVERLAY:
        return hard_light(over, under);
    case ASE_BLEND_DARKEN:
        return smaller(under, over);
    case ASE_BLEND_LIGHTEN:
        return larger(under, over);
    case ASE_BLEND_COLOR_DODGE:
        return divide(under, FULL - over);
    case ASE_BLEND_COLOR_BURN:
        return FULL - divide(FULL - under, over);
    case ASE_BLEND_HARD_LIGHT:
        return hard_light(under, over);
    case ASE_BLEND_SOFT_LIGHT:
        return soft_light(under, over);
    case ASE_BLEND_DIFFERENCE:
        return abs(under - over);
    case ASE_BLEND_EXCLUSION:
        return under + over - 2 * ase_multiply(under, over);
    case ASE_BLEND_ADDITION:
        return smaller(under + over, FULL);
    case ASE_BLEND_SUBTRACT:
        return larger(under - over, 0);
    default:
        return divide(under, over);
    }
}

// --- Modes that take the hue, the saturation and the luminosity each from one of the colours ---

typedef struct rgb {
    double values[CHANNELS]; // from 0 to 1
} rgb;

static rgb rgb_of(kw_color color) {
    return (rgb){{(double)color.r / FULL, (double)color.g / FULL, (double)color.b / FULL}};
}

static double lowest(rgb color) {
    return fmin(color.values[0], fmin(color.values[1], color.values[2]));
}

static double highest(rgb color) {
    return fmax(color.values[0], fmax(color.values[1], color.values[2]));
}

static double luminosity(rgb color) {
    return 0.3 * color.values[0] + 0.59 * color.values[1] + 0.11 * color.values[2];
}

static rgb with_saturation_of(rgb color, rgb model) {
    const double low = lowest(color);
    const double range = highest(color) - low;
    const double wanted = highest(model) - lowest(model);
    for (int i = 0; i < CHANNELS; i++) {
        color.values[i] = range > 0 ? (color.values[i] - low) * wanted / range : 0;
    }
    return color;
}

// A colour that would leave the range from 0 to 1 is drawn towards grey until it fits.
static rgb with_luminosity_of(rgb color, rgb model) {
    const double own = luminosity(color);
    const double wanted = luminosity(model);
    const double below = own - lowest(color);
    const double above = highest(color) - own;
    double scale = 1;
    if (below > wanted) {
        scale = wanted / below;
    } else if (above > 1 - wanted) {
        scale = (1 - wanted) / above;
    }
    for (int i = 0; i < CHANNELS; i++) {
        color.values[i] = wanted + (color.values[i] - own) * scale;
    }
    return color;
}

static uint8_t byte_of(double value) {
    return (uint8_t)(fmin(fmax(value, 0), 1) * FULL);
}

static bool takes_whole_colors(ase_blend_mode mode) {
    return mode >= ASE_BLEND_HUE && mode <= ASE_BLEND_LUMINOSITY;
}

static kw_color blend_whole_colors(kw_color backdrop, kw_color source, ase_blend_mode mode) {
    const rgb under = rgb_of(backdrop);
    const rgb over = rgb_of(source);
    rgb color = mode == ASE_BLEND_HUE || mode == ASE_BLEND_COLOR ? over : under;
    if (mode == ASE_BLEND_HUE || mode == ASE_BLEND_SATURATION) {
        color = with_saturation_of(color, mode == ASE_BLEND_HUE ? under : over);
    }
    color = with_luminosity_of(color, mode == ASE_BLEND_LUMINOSITY ? over : under);
    return (kw_color){byte_of(color.values[0]), byte_of(color.values[1]), byte_of(color.values[2]),
                      source.a};
}

// --- Alpha ---

static kw_color blend_colors(kw_color backdrop, kw_color source, ase_blend_mode mode) {
    if (takes_whole_colors(mode)) {
        return blend_whole_colors(backdrop, source, mode);
    }
    return (kw_color){(uint8_t)blend_channel(backdrop.r, source.r, mode),
                      (uint8_t)blend_channel(backdrop.g, source.g, mode),
                      (uint8_t)blend_channel(backdrop.b, source.b, mode), source.a};
}

static kw_color put_over(kw_color backdrop, kw_color source) {
    const int32_t alpha = screen(backdrop.a, source.a);
    return (kw_color){(uint8_t)(backdrop.r + (source.r - backdrop.r) * source.a / alpha),
                      (uint8_t)(backdrop.g + (source.g - backdrop.g) * source.a / alpha),
                      (uint8_t)(backdrop.b + (source.b - backdrop.b) * source.a / alpha),
                      (uint8_t)alpha};
}

static uint8_t mix_channel(int32_t from, int32_t to, int32_t share) {
    return (uint8_t)((from * (FULL - share) + to * share + FULL / 2) / FULL);
}

// Both colours have the same alpha.
static kw_color mix(kw_color from, kw_color to, uint8_t share) {
    return (kw_color){mix_channel(from.r, to.r, share), mix_channel(from.g, to.g, share),
                      mix_channel(from.b, to.b, share), from.a};
}

// Where the backdrop is translucent, the editor goes only part of the way from the normal result to
// the blended one: first by the backdrop's alpha, and then again by both alphas.
kw_color kwi_ase_blend(kw_color backdrop, kw_color source, uint8_t opacity, ase_blend_mode mode) {
    source.a = ase_multiply(source.a, opacity);
    if (source.a == 0) {
        return backdrop;
    }
    if (backdrop.a == 0) {
        return source;
    }
    const kw_color normal = put_over(backdrop, source);
    if (mode == ASE_BLEND_NORMAL) {
        return normal;
    }
    const kw_color blended = put_over(backdrop, blend_colors(backdrop, source, mode));
    return mix(mix(normal, blended, backdrop.a), blended, ase_multiply(backdrop.a, source.a));
}

ase_blend_mode kwi_ase_grey_mode(ase_blend_mode mode) {
    if (mode == ASE_BLEND_ADDITION) {
        return ASE_BLEND_EXCLUSION;
    }
    return takes_whole_colors(mode) ? ASE_BLEND_NORMAL : mode;
}
