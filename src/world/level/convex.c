// Cutting an editor's outlines into the convex shapes that collision works with.
//
// A polygon loses one ear at a time: a corner whose triangle holds no other point. Ears that follow
// each other stay in one piece for as long as that piece is convex.
#include "world/level/planner.h"

// A polyline becomes strips this many pixels thick, beneath it, so that things rest on the line.
#define LINE_THICKNESS 1.0F

typedef struct ring {
    kw_vec2 *points; // clockwise on the screen
    int32_t count;
} ring;

// Above 0 when the way from a through b to c bends clockwise on the screen.
static double bend(kw_vec2 a, kw_vec2 b, kw_vec2 c) {
    return ((double)b.x - a.x) * ((double)c.y - b.y) - ((double)b.y - a.y) * ((double)c.x - b.x);
}

static bool is_same(kw_vec2 a, kw_vec2 b) {
    return a.x == b.x && a.y == b.y;
}

kw_shape kwi_convex_shape(const kw_vec2 *points, int32_t count) {
    enum { CORNERS = 4 };
    const kw_rect box = kwi_map_points_box(points, count);
    const kw_vec2 centre = {box.x + box.w / 2, box.y + box.h / 2};
    bool is_upright = count == CORNERS;
    kw_vec2 from_centre[KW_POLYGON_MAX];
    for (int32_t i = 0; i < count; i++) {
        const kw_vec2 next = points[(i + 1) % count];
        is_upright &= (points[i].x == next.x) != (points[i].y == next.y);
        from_centre[i] = kw_vec_sub(points[i], centre);
    }
    return kw_shape_offset(is_upright ? kw_rectangle(box.w, box.h) : kw_polygon(from_centre, count),
                           centre);
}

kw_shape kwi_place_part(const kw_shape *part, const kwi_map_tile *tile,
                        const kwi_placement *place) {
    kw_shape polygon = *part;
    if (part->type == KW_SHAPE_RECT) {
        const kw_vec2 half = part->as.rect.half;
        const kw_vec2 corners[] = {{-half.x, -half.y}, {half.x, -half.y}, half, {-half.x, half.y}};
        polygon.as.polygon.count = KW_COUNT(corners);
        memcpy(polygon.as.polygon.points, corners, sizeof corners);
    }
    // The axes are scaled first, so that a tile at its own size keeps its numbers exactly.
    const kw_vec2 size = {(float)tile->source.w, (float)tile->source.h};
    const kwi_placement per_pixel = {place->origin,
                                     kw_vec(place->across.x / size.x, place->across.y / size.x),
                                     kw_vec(place->down.x / size.y, place->down.y / size.y)};
    kw_vec2 points[KW_POLYGON_MAX] = {{0, 0}};
    for (int32_t i = 0; i < polygon.as.polygon.count; i++) {
        const kw_vec2 in_tile = kw_vec_add(polygon.as.polygon.points[i], part->offset);
        points[i] = kwi_placement_at(&per_pixel, in_tile);
    }
    return kwi_convex_shape(points, polygon.as.polygon.count);
}

static void add_piece(kwi_planner *planner, const kw_vec2 *points, int32_t count) {
    const kw_shape shape = kwi_convex_shape(points, count);
    kwi_planner_push(planner, &planner->pieces, &shape, sizeof shape);
}

static kw_vec2 point_at(const ring *outline, int32_t index) {
    return outline->points[(index + outline->count) % outline->count];
}

static double bend_at(const ring *outline, int32_t index) {
    return bend(point_at(outline, index - 1), outline->points[index], point_at(outline, index + 1));
}

static bool is_ear(const ring *outline, int32_t index) {
    const kw_vec2 a = point_at(outline, index - 1);
    const kw_vec2 b = outline->points[index];
    const kw_vec2 c = point_at(outline, index + 1);
    bool is_clear = bend(a, b, c) > 0;
    for (int32_t i = 0; is_clear && i < outline->count; i++) {
        const kw_vec2 p = outline->points[i];
        is_clear = bend(c, a, p) < 0 || bend(a, b, p) < 0 || bend(b, c, p) < 0 || is_same(p, a) ||
                   is_same(p, b) || is_same(p, c);
    }
    return is_clear;
}

// Gives the index of the point that followed it.
static int32_t remove_point(ring *outline, int32_t index) {
    outline->count--;
    memmove(outline->points + index, outline->points + index + 1,
            (size_t)(outline->count - index) * sizeof(kw_vec2));
    return index % outline->count;
}

// Cuts off the ear at `index`, with those after it. Gives the index at which to go on.
static int32_t cut_ears(kwi_planner *planner, ring *outline, int32_t index) {
    kw_vec2 piece[KW_POLYGON_MAX] = {point_at(outline, index - 1), outline->points[index],
                                     point_at(outline, index + 1)};
    int32_t count = 3;
    index = remove_point(outline, index);
    while (count < KW_POLYGON_MAX && outline->count >= 3 && is_ear(outline, index)) {
        const kw_vec2 next = point_at(outline, index + 1);
        if (bend(piece[count - 2], piece[count - 1], next) < 0 ||
            bend(next, piece[0], piece[1]) < 0) {
            break;
        }
        piece[count++] = next;
        index = remove_point(outline, index);
    }
    add_piece(planner, piece, count);
    return (index + 1) % outline->count;
}

static void turn_clockwise(const ring *outline) {
    double twice_area = 0;
    for (int32_t i = 1; i + 1 < outline->count; i++) {
        twice_area += bend(outline->points[0], outline->points[i], outline->points[i + 1]);
    }
    for (int32_t i = 0; twice_area < 0 && i < outline->count / 2; i++) {
        const kw_vec2 swapped = outline->points[i];
        outline->points[i] = outline->points[outline->count - 1 - i];
        outline->points[outline->count - 1 - i] = swapped;
    }
}

static void cut_polygon(kwi_planner *planner, ring outline) {
    turn_clockwise(&outline);
    int32_t index = 0;
    int32_t misses = 0;
    while (outline.count >= 3) {
        // An outline that crosses itself runs out of ears. From then on any corner will do.
        const bool is_tangled = misses > outline.count;
        const double turn = bend_at(&outline, index);
        if (turn == 0 || (is_tangled && turn < 0)) {
            index = remove_point(&outline, index);
        } else if (is_tangled || is_ear(&outline, index)) {
            index = cut_ears(planner, &outline, index);
            misses = is_tangled ? misses : 0;
        } else {
            index = (index + 1) % outline.count;
            misses++;
        }
    }
}

static void cut_polyline(kwi_planner *planner, ring line) {
    for (int32_t i = 1; i < line.count; i++) {
        const kw_vec2 from = line.points[i - 1];
        const kw_vec2 to = line.points[i];
        const kw_vec2 along = kw_vec_normalize(kw_vec_sub(to, from));
        const float side = along.x < 0 ? -LINE_THICKNESS : LINE_THICKNESS;
        // Straight down, unless it is steep, so that no corner stands out above its neighbour.
        const kw_vec2 depth = kw_abs(along.x) >= kw_abs(along.y)
                                  ? kw_vec(0, LINE_THICKNESS)
                                  : kw_vec(-along.y * side, along.x * side);
        const kw_vec2 strip[] = {from, to, kw_vec_add(to, depth), kw_vec_add(from, depth)};
        if (!is_same(from, to)) {
            add_piece(planner, strip, KW_COUNT(strip));
        }
    }
}

size_t kwi_cut_outline(kwi_planner *planner, const kw_map_object *object, kw_vec2 origin) {
    kw_buffer_clear(&planner->pieces);
    kw_buffer_clear(&planner->points);
    if (object->point_count > KWI_MAX_OUTLINE_POINTS && kwi_planner_is_well(planner)) {
        kw_error_set(&planner->error, KW_ERROR_LIMIT,
                     "object %d has %d points, and a collision shape may have %d", (int)object->id,
                     (int)object->point_count, KWI_MAX_OUTLINE_POINTS);
    }
    for (int32_t i = 0; i < object->point_count; i++) {
        const kw_vec2 point = kw_vec_sub(object->points[i], origin);
        kwi_planner_push(planner, &planner->points, &point, sizeof point);
    }
    if (!kwi_planner_is_well(planner)) {
        return 0;
    }
    const ring outline = {(kw_vec2 *)planner->points.data, object->point_count};
    // A rectangle with no height is how some draw a platform.
    const bool is_flat = (object->size.x == 0) != (object->size.y == 0);
    if (object->type == KW_OBJECT_POLYLINE || is_flat) {
        cut_polyline(planner, outline);
    } else {
        cut_polygon(planner, outline);
    }
    return planner->pieces.size / sizeof(kw_shape);
}
