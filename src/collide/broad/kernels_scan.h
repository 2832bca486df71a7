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

static uint32_t scan(const kwi_columns *bodies, uint32_t begin, uint32_t end, const kwi_edges *box,
                     uint32_t *found) {
    const kwi_columns in = *bodies;
    const lane_boxes probe = boxes_all(*box);
    uint32_t count = 0;
    for (uint32_t i = begin; i < end; i += LANES) {
        const uint32_t bits = boxes_touch(probe, boxes_at(&in, i, in.radius != NULL));
        count += list_lanes(found + count, first_lanes(bits, end - i), i);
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

// One body, in every lane.
typedef struct lane_body {
    uint32_t slot;
    lanes x, y, radius; // of a circle
    lane_boxes box;     // of anything else
} lane_body;

KWI_INLINE lane_body body_at(const kwi_columns *sorted, uint32_t slot, bool circles) {
    // Keeps the square of the sum of two radii from underflowing.
    const float least_radius = 0x1p-60F;
    lane_body body = {.slot = slot};
    if (circles) {
        body.x = lanes_all(sorted->x[slot]);
        body.y = lanes_all(sorted->y[slot]);
        body.radius = lanes_add(lanes_all(sorted->radius[slot]), lanes_all(least_radius));
    } else {
        body.box = boxes_all((kwi_edges){sorted->x[slot], sorted->y[slot], sorted->right[slot],
                                         sorted->bottom[slot]});
    }
    return body;
}

// Errs towards a hit by more than all its roundings together.
KWI_INLINE uint32_t circles_may_touch(const lane_body *body, const kwi_columns *sorted, size_t i) {
    const lanes dx = lanes_sub(body->x, lanes_load(sorted->x + i));
    const lanes dy = lanes_sub(body->y, lanes_load(sorted->y + i));
    const lanes radii = lanes_add(body->radius, lanes_load(sorted->radius + i));
    const lanes reach = lanes_mul(radii, lanes_all(1 + 8 * FLT_EPSILON));
    const lanes squared = lanes_add(lanes_mul(dx, dx), lanes_mul(dy, dy));
    return flags_bits(lanes_at_most(squared, lanes_mul(reach, reach)));
}

// Nearly every run fits one vector, so this takes no branch that depends on the data.
KWI_INLINE kwi_touch *pair_run(const lane_body *body, const kwi_columns *sorted, uint32_t begin,
                               uint32_t end, bool circles, kwi_touch *out) {
    do {
        const uint32_t all = circles ? circles_may_touch(body, sorted, begin)
                                     : boxes_touch(body->box, boxes_at(sorted, begin, false));
        const uint32_t bits = first_lanes(all, end - begin);
        *out = (kwi_touch){body->slot, begin, bits};
        out += bits != 0;
        begin += LANES;
    } while (begin < end);
    return out;
}

// Pairs a body with the slots from `begin` up to `end_key`, which may lie past the table's end.
KWI_INLINE kwi_touch *pair_keys(const lane_body *body, const kwi_level *level,
                                const kwi_columns *sorted, uint32_t begin, uint32_t end_key,
                                bool circles, kwi_touch *out) {
    const uint32_t size = level->last_key + 1;
    if (end_key > size) {
        out = pair_run(body, sorted, begin, level->starts[size], circles, out);
        begin = level->first;
        end_key -= size;
    }
    return pair_run(body, sorted, begin, level->starts[end_key], circles, out);
}

// Each pair is seen once: a body looks ahead in its own cell, to the right, and at three cells below.
KWI_INLINE uint32_t pair_batch(kwi_level level, kwi_columns sorted, uint32_t *slot, bool circles,
                               kwi_touch *touches) {
    const uint32_t first = *slot;
    const uint32_t left = level.first + level.count - first;
    const uint32_t count = left < KWI_PAIR_BATCH ? left : KWI_PAIR_BATCH;
    const kwi_columns batch = kwi_columns_skip(&sorted, first);
    uint32_t keys[KWI_PAIR_BATCH];
    make_keys(&level, &batch, count, keys);

    kwi_touch *out = touches;
    uint32_t i = 0;
    for (; i < count && out < touches + 2 * KWI_PAIR_BATCH; i++) {
        const lane_body body = body_at(&sorted, first + i, circles);
        const uint32_t below = (keys[i] + level.stride - 1) & level.last_key;
        out = pair_keys(&body, &level, &sorted, body.slot + 1, keys[i] + 2, circles, out);
        out = pair_keys(&body, &level, &sorted, level.starts[below], below + 3, circles, out);
    }
    *slot = first + i;
    return (uint32_t)(out - touches);
}

static uint32_t pair_level(const kwi_level *level, const kwi_columns *sorted, uint32_t *slot,
                           kwi_touch *touches) {
    if (sorted->radius) {
        return pair_batch(*level, *sorted, slot, true, touches);
    }
    return pair_batch(*level, *sorted, slot, false, touches);
}
