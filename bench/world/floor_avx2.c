#include "cases.h"

#include <immintrin.h>

void floor_add_avx2(float *x, float *y, const float *vx, const float *vy, size_t count) {
    for (size_t i = 0; i < count; i += sizeof(__m256) / sizeof(float)) {
        _mm256_storeu_ps(x + i, _mm256_add_ps(_mm256_loadu_ps(x + i), _mm256_loadu_ps(vx + i)));
        _mm256_storeu_ps(y + i, _mm256_add_ps(_mm256_loadu_ps(y + i), _mm256_loadu_ps(vy + i)));
    }
}
