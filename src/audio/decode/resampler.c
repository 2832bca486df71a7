#include "audio/decode/resampler.h"

#include <math.h>
#include <string.h>

enum {
    LOBES = 16, // of the sinc, on each side
    POINTS_A_LOBE = 256,
    KERNEL_POINTS = LOBES * POINTS_A_LOBE,
    READ_AHEAD = 512,
};

static const double pi = 3.14159265358979323846;

// When the rate goes down, the filter must have closed by the new Nyquist frequency.
static const double downward_cutoff = 0.9;

struct kwi_resampler {
    kwi_resampler_desc desc;
    float kernel[KERNEL_POINTS + 1]; // its right half
    float cutoff;                    // as a share of the input's Nyquist frequency
    int64_t reach;                   // input samples that count, on each side of an output
    int64_t position;                // the next output is at position + remainder / to_rate
    int64_t remainder;
    int64_t first, count, capacity; // the input that `window` holds
    kwi_stereo window[];
};

static double blackman(double from_centre) {
    const double terms[] = {0.42, 0.5, 0.08};
    return terms[0] + terms[1] * cos(pi * from_centre) + terms[2] * cos(2 * pi * from_centre);
}

static void make_kernel(float *kernel) {
    kernel[0] = 1;
    for (int i = 1; i <= KERNEL_POINTS; i++) {
        const double x = pi * i / POINTS_A_LOBE;
        kernel[i] = (float)(sin(x) / x * blackman((double)i / KERNEL_POINTS));
    }
}

kwi_resampler *kwi_resampler_create(const kwi_resampler_desc *desc) {
    const double ratio = (double)desc->to_rate / (double)desc->from_rate;
    const double cutoff = ratio < 1 ? ratio * downward_cutoff : 1;
    const int64_t reach = (int64_t)ceil(LOBES / cutoff);
    const int64_t capacity = 2 * reach + 1 + READ_AHEAD;
    const size_t size = sizeof(kwi_resampler) + (size_t)capacity * sizeof(kwi_stereo);
    kwi_resampler *resampler = (kwi_resampler *)KW_NEW(desc->allocator, uint8_t, size);
    if (!resampler) {
        return NULL;
    }
    resampler->desc = *desc;
    resampler->cutoff = (float)cutoff;
    resampler->reach = reach;
    resampler->capacity = capacity;
    resampler->first = -reach; // silence comes before the start
    resampler->count = reach;
    if (desc->from_rate != desc->to_rate) {
        make_kernel(resampler->kernel);
    }
    return resampler;
}

static void refill(kwi_resampler *resampler) {
    const int64_t spent = resampler->position - resampler->reach - resampler->first;
    const int64_t kept = resampler->count - spent;
    memmove(resampler->window, resampler->window + spent, (size_t)kept * sizeof(kwi_stereo));
    resampler->desc.fill(resampler->desc.context, resampler->window + kept,
                         (size_t)(resampler->capacity - kept));
    resampler->first += spent;
    resampler->count = resampler->capacity;
}

static kwi_stereo filter(const kwi_resampler *resampler, const kwi_stereo *centre) {
    const float fraction = (float)resampler->remainder / (float)resampler->desc.to_rate;
    const float points_a_sample = resampler->cutoff * POINTS_A_LOBE;
    const float *kernel = resampler->kernel;
    kwi_stereo sum = {0, 0};
    for (int64_t i = 1 - resampler->reach; i <= resampler->reach; i++) {
        const float place = fabsf((float)i - fraction) * points_a_sample;
        const int32_t point = (int32_t)place;
        if (point < KERNEL_POINTS) {
            const float slope = kernel[point + 1] - kernel[point];
            const float weight = kernel[point] + slope * (place - (float)point);
            sum.left += centre[i].left * weight;
            sum.right += centre[i].right * weight;
        }
    }
    return (kwi_stereo){sum.left * resampler->cutoff, sum.right * resampler->cutoff};
}

kwi_stereo kwi_resampler_next(kwi_resampler *resampler) {
    const kwi_resampler_desc *desc = &resampler->desc;
    if (resampler->position + resampler->reach >= resampler->first + resampler->count) {
        refill(resampler);
    }
    const kwi_stereo *centre = resampler->window + (resampler->position - resampler->first);
    const kwi_stereo out = desc->from_rate == desc->to_rate ? *centre : filter(resampler, centre);
    resampler->remainder += desc->from_rate;
    resampler->position += resampler->remainder / desc->to_rate;
    resampler->remainder %= desc->to_rate;
    return out;
}
