// Part of kernels_template.h: one body or box against runs of bodies.

typedef struct lane_boxes {
    lanes left, top, right, bottom;
} lane_boxes;

KWI_INLINE lane_boxes boxes_all(kwi_edges box) {
    return (lane_boxes){lanes_all(box.left), lanes_all(box.top), lanes_all(box.right),
                        lanes_all(box.bottom)};
}

KWI_INLINE lane_boxes boxes_of_circles(const float *x, const float *y, const float *radius) {
    const lanes xs = lanes_load(x);
    const lanes ys = lanes_load(y);
    const lanes radii = lanes_load(radius);
    return (lane_boxes){lanes_sub(xs, radii), lanes_sub(ys, radii), lanes_add(xs, radii),
                        lanes_add(ys, radii)};
}

KWI_INLINE lane_boxes boxes_at(const kwi_columns *bodies, size_t i, bool circles) {
    if (circles) {
        return boxes_of_circles(bodies->x + i, bodies->y + i, bodies->radius + i);
    }
    return (lane_boxes){lanes_load(bodies->x + i), lanes_load(bodies->y + i),
                        lanes_load(bodies->right + i), lanes_load(bodies->bottom + i)};
}

KWI_INLINE uint32_t boxes_touch(lane_boxes a, lane_boxes b) {
    const lane_flags x = flags_and(lanes_at_most(a.left, b.right), lanes_at_most(b.left, a.right));
    const lane_flags y = flags_and(lanes_at_most(a.top, b.bottom), lanes_at_most(b.top, a.bottom));
    return flags_bits(flags_and(x, y));
}

// Clears the lanes from `count` on.
KWI_INLINE uint32_t first_lanes(uint32_t bits, uint32_t count) {
    return bits & ((1U << (count < LANES ? count : LANES)) - 1);
}

KWI_INLINE uint32_t list_lanes(uint32_t *list, uint32_t bits, uint32_t first) {
    uint32_t count = 0;
    for (uint32_t lane = 0; lane < LANES; lane += 4) {
        count += list_four(list + count, (bits >> lane) & 0xFU, first + lane);
    }
    return count;
}

static uint32_t scan(const kwi_columns *bodies, const kwi_run *runs, uint32_t run_count,
                     const kwi_edges *box, uint32_t *found) {
    const kwi_columns in = *bodies;
    const lane_boxes probe = boxes_all(*box);
    uint32_t count = 0;
    for (uint32_t run = 0; run < run_count; run++) {
        const uint32_t end = runs[run].end;
        uint32_t i = runs[run].begin;
        do { // an empty run is cheaper to test than to guess
            const uint32_t bits = boxes_touch(probe, boxes_at(&in, i, in.radius != NULL));
            count += list_lanes(found + count, first_lanes(bits, end - i), i);
            i += LANES;
        } while (i < end);
    }
    return count;
}

static uint32_t scan_circles(const float *x, const float *y, const float *radius, uint32_t count,
                             const kwi_edges *box, uint32_t *found) {
    const lane_boxes probe = boxes_all(*box);
    uint32_t listed = 0;
    uint32_t i = 0;
    for (; i + LANES <= count; i += LANES) {
        const uint32_t bits = boxes_touch(probe, boxes_of_circles(x + i, y + i, radius + i));
        listed += list_lanes(found + listed, bits, i);
    }
    for (; i < count; i++) {
        found[listed] = i;
        listed += kwi_edges_touch(*box, kwi_edges_around(x[i], y[i], radius[i]));
    }
    return listed;
}

static uint32_t scan_rects(const kw_rect *rects, uint32_t count, const kwi_edges *box,
                           uint32_t *found) {
    const lane_boxes probe = boxes_all(*box);
    uint32_t listed = 0;
    uint32_t i = 0;
    for (; i + LANES <= count; i += LANES) {
        lanes x, y, w, h;
        lanes_load_rects(rects + i, &x, &y, &w, &h);
        const lane_boxes boxes = {x, y, lanes_add(x, w), lanes_add(y, h)};
        listed += list_lanes(found + listed, boxes_touch(probe, boxes), i);
    }
    for (; i < count; i++) {
        found[listed] = i;
        listed += kwi_edges_touch(*box, kwi_edges_of_rect(rects[i]));
    }
    return listed;
}

static uint32_t scan_probes(const kwi_columns *bodies, const kw_swarm_query *query,
                            const kwi_probe *probes, uint32_t probe_count, uint32_t *slots,
                            uint32_t *circles) {
    const kwi_columns in = *bodies;
    const lanes radius = lanes_all(query->radius);
    uint32_t count = 0;
    for (const kwi_probe *next = probes; next < probes + probe_count; next++) {
        const kwi_probe probe = *next;
        const lanes x = lanes_all(query->x[probe.circle]);
        const lanes y = lanes_all(query->y[probe.circle]);
        const lane_boxes box = {lanes_sub(x, radius), lanes_sub(y, radius), lanes_add(x, radius),
                                lanes_add(y, radius)};
        for (uint32_t i = probe.run.begin; i < probe.run.end; i += LANES) {
            const uint32_t bits = boxes_touch(box, boxes_at(&in, i, in.radius != NULL));
            uint32_t *beside = circles + count;
            for (size_t lane = 0; lane < LANES; lane++) {
                beside[lane] = probe.circle;
            }
            count += list_lanes(slots + count, first_lanes(bits, probe.run.end - i), i);
        }
    }
    return count;
}

static uint32_t scan_points(const float *x, const float *y, uint32_t count, const kwi_edges *boxes,
                            uint32_t box_count, uint32_t *found) {
    lane_boxes targets[KWI_MAX_TARGETS];
    for (uint32_t box = 0; box < box_count; box++) {
        targets[box] = boxes_all(boxes[box]);
    }
    uint32_t listed = 0;
    uint32_t i = 0;
    for (; i + LANES <= count; i += LANES) {
        const lanes xs = lanes_load(x + i);
        const lanes ys = lanes_load(y + i);
        uint32_t bits = 0;
        for (uint32_t box = 0; box < box_count; box++) {
            bits |= boxes_touch(targets[box], (lane_boxes){xs, ys, xs, ys});
        }
        if (bits) {
            listed += list_lanes(found + listed, bits, i);
        }
    }
    for (; i < count; i++) {
        bool touches = false;
        for (uint32_t box = 0; box < box_count; box++) {
            touches |= kwi_edges_touch(boxes[box], kwi_edges_around(x[i], y[i], 0));
        }
        found[listed] = i;
        listed += touches;
    }
    return listed;
}
