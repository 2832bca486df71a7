// libbulletml behind a C interface: the reference of the tests, and the peer of the benchmark.
#ifndef KOWAZA_TESTS_BULLETML_REFERENCE_H
#define KOWAZA_TESTS_BULLETML_REFERENCE_H

#include <kowaza/maths.h>

KW_BEGIN_DECLS

typedef struct reference_pattern reference_pattern;

typedef struct reference_shot {
    int32_t frame;
    double x, y, direction, speed;
} reference_shot;

typedef struct reference_desc {
    double rank, rand;
    int32_t frames;
    kw_vec2 emitter;
    const kw_vec2 *targets; // where the target is in each frame
    float reach;            // a bullet that comes this near the target ends; 0 for never
    kw_rect kept;           // a bullet that leaves this area ends; zeros for never
    reference_shot *shots;  // gets each shot, and the run ends when it is full; may be NULL
    size_t shot_capacity;
} reference_desc;

typedef struct reference_result {
    size_t shots, hits, survivors;
} reference_result;

reference_pattern *reference_load(const char *path);
void reference_free(reference_pattern *pattern);

// Runs the patterns on one stage, each on an emitter of its own.
reference_result reference_run(reference_pattern *const *patterns, size_t count,
                               const reference_desc *desc);

KW_END_DECLS

#endif
