// Every kernel, written once. The file that includes this defines LANES, the operations on them,
// and KWI_KERNELS, the name of its table.
#include "kernels_prepare.h"
#include "kernels_scan.h"
#include "kernels_sieve.h"

// This builds on the parts above.
#include "kernels_pair.h"

const kwi_kernels KWI_KERNELS = {
    .copy_circles = copy_circles,
    .copy_rects = copy_rects,
    .largest_size = largest_size,
    .mark_oversize = mark_oversize,
    .make_keys = make_keys,
    .accumulate = accumulate,
    .find_neighbours = find_neighbours,
    .scan_crowded = scan_crowded,
    .scan = scan,
    .scan_circles = scan_circles,
    .scan_rects = scan_rects,
    .scan_probes = scan_probes,
    .scan_points = scan_points,
    .fill_sieve = fill_sieve,
    .sift = sift,
};
