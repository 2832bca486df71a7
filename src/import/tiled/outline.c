// Where an object lies on the screen: its centre, its size and its outline.
#include "import/tiled/tiled.h"

#include <string.h>

enum { CORNERS = 4, ROUND_POINTS = 16 };

// In XML a shape is an element, which became an object. In JSON it is `true`.
static bool has_shape(const json_t *node, const char *key) {
    const json_t *value = json_object_get(node, key);
    return value && !json_is_false(value) && !json_is_null(value);
}

static kw_map_object_type type_of(const json_t *node) {
    static const char *const keys[] = {
        [KW_OBJECT_POINT] = "point",       [KW_OBJECT_ELLIPSE] = "ellipse",
        [KW_OBJECT_CAPSULE] = "capsule",   [KW_OBJECT_POLYGON] = "polygon",
        [KW_OBJECT_POLYLINE] = "polyline", [KW_OBJECT_TEXT] = "text"};
    for (size_t type = 0; type < KW_COUNT(keys); type++) {
        if (keys[type] && has_shape(node, keys[type])) {
            return (kw_map_object_type)type;
        }
    }
    return KW_OBJECT_RECT;
}

static kw_vec2 *new_points(kwi_map_builder *builder, size_t count, kw_map_object *object) {
    kw_vec2 *points = kwi_map_new(builder, count, sizeof *points);
    object->points = points;
    object->point_count = points ? (int32_t)count : 0;
    return points;
}

// Reads one number of a list such as "0,0 16,-8", and moves past it.
static float next_number(kwi_map_builder *builder, const json_t *node, const char **text) {
    *text += strspn(*text, " ,");
    const size_t length = strcspn(*text, " ,");
    double number = 0;
    if (!kwi_map_parse_number(*text, length, &number) || number < -KWI_MAP_MAX_PIXEL ||
        number > KWI_MAP_MAX_PIXEL) {
        kwi_map_fail(builder, node, KW_ERROR_DAMAGED, "its points are not pairs of numbers");
        number = 0;
    }
    *text += length;
    return (float)number;
}

static kw_vec2 *read_points(kwi_map_builder *builder, const json_t *list, kw_map_object *object) {
    const char *text = kwi_map_text(builder, list, "points", "");
    size_t count = json_array_size(list);
    for (const char *comma = strchr(text, ','); comma; comma = strchr(comma + 1, ',')) {
        count++;
    }
    // A shape with no points is as good as one point at the object's position.
    kw_vec2 *points = new_points(builder, count ? count : 1, object);
    for (size_t i = 0; points && i < count; i++) {
        if (json_is_array(list)) {
            points[i] = kwi_map_vector(builder, json_array_get(list, i), "x", "y", 0);
        } else {
            points[i].x = next_number(builder, list, &text);
            points[i].y = next_number(builder, list, &text);
        }
    }
    return points;
}

// An ellipse, or a capsule, whose two round ends are pulled apart.
static kw_vec2 *round_points(kwi_map_builder *builder, kw_vec2 size, kw_map_object *object) {
    const kw_vec2 half = kw_vec_scale(size, 0.5F);
    const float shorter = kw_min(half.x, half.y);
    const kw_vec2 radius = object->type == KW_OBJECT_CAPSULE ? kw_vec(shorter, shorter) : half;
    kw_vec2 *points = new_points(builder, ROUND_POINTS, object);
    for (int32_t i = 0; points && i < ROUND_POINTS; i++) {
        // Half a step on, so that no point lies on an axis and belongs to both ends.
        const kw_vec2 unit = kw_polar(1, KW_TAU * (i + 0.5F) / ROUND_POINTS);
        const kw_vec2 end = {unit.x > 0 ? size.x - radius.x : radius.x,
                             unit.y > 0 ? size.y - radius.y : radius.y};
        points[i] = kw_vec(end.x + unit.x * radius.x, end.y + unit.y * radius.y);
    }
    return points;
}

static kw_vec2 *corner_points(kwi_map_builder *builder, kw_rect box, kw_map_object *object) {
    kw_vec2 *points = new_points(builder, CORNERS, object);
    if (points) {
        points[0] = kw_vec(box.x, box.y);
        points[1] = kw_vec(box.x + box.w, box.y);
        points[2] = kw_vec(box.x + box.w, box.y + box.h);
        points[3] = kw_vec(box.x, box.y + box.h);
    }
    return points;
}

// The outline as the file gives it: measured from the object's position, and not yet turned.
static kw_vec2 *local_points(kwi_map_builder *builder, const json_t *node, const kwi_map_tile *tile,
                             kw_map_object *object) {
    kw_vec2 size = kwi_map_vector(builder, node, "width", "height", 0);
    if (tile) {
        size = kw_vec(size.x != 0 ? size.x : (float)tile->source.w,
                      size.y != 0 ? size.y : (float)tile->source.h);
        const kw_rect box = {-tile->anchor.x * size.x, -tile->anchor.y * size.y, size.x, size.y};
        return corner_points(builder, box, object);
    }
    switch (object->type) {
    case KW_OBJECT_POINT:
        return new_points(builder, 1, object);
    case KW_OBJECT_POLYGON:
        return read_points(builder, json_object_get(node, "polygon"), object);
    case KW_OBJECT_POLYLINE:
        return read_points(builder, json_object_get(node, "polyline"), object);
    case KW_OBJECT_ELLIPSE:
    case KW_OBJECT_CAPSULE:
        return round_points(builder, size, object);
    default:
        return corner_points(builder, (kw_rect){0, 0, size.x, size.y}, object);
    }
}

// An isometric map measures objects along its two slanted axes, with a cell's height as one cell.
static kw_vec2 project(const kwi_map_grid *grid, kw_vec2 vector) {
    if (grid->orientation != KWI_ISOMETRIC) {
        return vector;
    }
    const float widening = (float)grid->width / (float)grid->height;
    return kw_vec((vector.x - vector.y) * widening / 2, (vector.x + vector.y) / 2);
}

// Quarter turns are exact, so that a turned wall still lines up with the grid.
static kw_vec2 heading_of(float degrees) {
    static const kw_vec2 quarters[CORNERS] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    const int32_t quarter = kw_round(degrees / 90);
    return (float)quarter * 90 == degrees ? quarters[(uint32_t)quarter % CORNERS]
                                          : kw_polar(1, kw_radians(degrees));
}

kwi_placement kwi_tiled_outline(kwi_map_builder *builder, const kwi_map_grid *grid,
                                const json_t *node, const kwi_map_tile *tile, kw_vec2 offset,
                                kw_map_object *object) {
    const float degrees = kwi_map_float(builder, node, "rotation", 0);
    const kw_vec2 heading = heading_of(degrees);
    kwi_placement axes = {project(grid, kwi_map_vector(builder, node, "x", "y", 0)), heading,
                          kw_vec(-heading.y, heading.x)};
    axes.origin.x += grid->origin_x;
    object->angle = kw_radians(degrees);
    object->type = tile ? KW_OBJECT_TILE : type_of(node);
    kw_vec2 *points = local_points(builder, node, tile, object);
    if (!points) {
        return axes;
    }
    const bool stands_upright = tile || object->type == KW_OBJECT_TEXT;
    for (int32_t i = 0; i < object->point_count && !stands_upright; i++) {
        points[i] = project(grid, points[i]);
    }
    kw_rect box = kwi_map_points_box(points, object->point_count);
    const bool is_round = object->type == KW_OBJECT_ELLIPSE || object->type == KW_OBJECT_CAPSULE;
    if (is_round && grid->orientation != KWI_ISOMETRIC) {
        // The points of a round outline fall a little short of its true size.
        const kw_vec2 size = kwi_map_vector(builder, node, "width", "height", 0);
        box = (kw_rect){kw_min(size.x, 0), kw_min(size.y, 0), kw_abs(size.x), kw_abs(size.y)};
    }
    object->size = kw_vec(box.w, box.h);
    const kw_vec2 centre = {box.x + box.w / 2, box.y + box.h / 2};
    object->pos = kw_vec_add(kwi_placement_at(&axes, centre), offset);
    for (int32_t i = 0; i < object->point_count; i++) {
        points[i] = kw_vec_add(kwi_placement_at(&axes, points[i]), offset);
    }
    return axes;
}
