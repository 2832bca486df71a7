// Tells floors from walls.
//
// A mask is a staircase of pixels, whose every side is level or upright. So its slope is measured
// over a few columns on each side of the pixel that the walker touches.
#include "collide/mask/mask.h"
#include "collide/walk/walker.h"

// Pixels. A round walker on a mask's floor can reach this far below the corner that it touches.
#define DEEPEST_BETWEEN_CORNERS 1.5

// How the surface of a mask goes on, to one side of a pixel.
typedef struct profile {
    int32_t columns; // that it runs without a break
    int32_t fall;    // over those
    int32_t end;     // 1 if it then breaks off downwards, -1 at a wall, and else 0
    bool is_uneven;
} profile;

static bool is_solid(const kw_mask *mask, int32_t x, int32_t y) {
    return (kwi_mask_read(mask, x, y) & 1) != 0;
}

// How far below row `y` the surface is in a column, up to one more than `most` either way.
static int32_t fall_in_column(const kw_mask *mask, int32_t x, int32_t y, int32_t most) {
    int32_t fall = 0;
    while (fall <= most && !is_solid(mask, x, y + fall)) {
        fall++;
    }
    while (fall <= 0 && fall >= -most && is_solid(mask, x, y + fall - 1)) {
        fall--;
    }
    return fall;
}

// A jump of more than `most` between two columns is a kerb or a wall, and no part of the slope.
static profile follow_surface(const kw_mask *mask, int32_t x, int32_t y, int32_t side,
                              int32_t most) {
    profile way = {0, 0, 0, false};
    for (; way.columns < KWI_SLOPE_COLUMNS; way.columns++) {
        const int32_t fall = fall_in_column(mask, x + side * (way.columns + 1), y + way.fall, most);
        if (fall > most || fall < -most) {
            way.end = fall > 0 ? 1 : -1;
            break;
        }
        way.fall += fall;
        way.is_uneven |= fall != 0;
    }
    return way;
}

// `point` is on top of the obstacle, which is a run of the mask's pixels. Returns whether it is at
// the edge of a kerb or a cliff that faces the walker.
static bool measure_mask(const kwi_gait *gait, kwi_vec point, kwi_footing *footing) {
    const kwi_obstacle *run = &footing->stop.obstacle;
    const kwi_solid *solid = run->solid;
    const kw_mask *mask = solid->shape->as.mask;
    const kwi_vec origin =
        kwi_vec_add(kwi_vec_add(solid->pos, solid->move), kwi_vec_of(solid->shape->offset));
    const kwi_bounds pixels = kwi_bounds_move(run->core, run->move);
    const double inside = kwi_between(point.x, pixels.low.x + 0.5, pixels.high.x - 0.5);
    const int32_t x = kwi_floor_between(inside - origin.x, 0, mask->width);
    const int32_t y = kwi_floor_between(pixels.low.y + 0.5 - origin.y, 0, mask->height);

    const int32_t most = (int32_t)gait->pixel_riser + 1;
    const profile left = follow_surface(mask, x, y, -1, most);
    const profile right = follow_surface(mask, x, y, 1, most);
    const double run_length = left.columns + right.columns;
    const double fall = right.fall - left.fall;
    footing->is_uneven_mask = left.is_uneven || right.is_uneven;
    if (run_length == 0) {
        // One pixel between a wall and a drop is part of a cliff.
        footing->is_steep_mask = left.end != right.end;
        footing->surface = kwi_vec_unit((kwi_vec){(right.end - left.end) * most, -1});
        return true;
    }
    // Whole pixels can make a slope fall by nearly one more than its gradient says.
    const double nearly_one = 0.99;
    footing->is_steep_mask = fabs(fall) > run_length * gait->gradient + nearly_one;
    footing->surface = kwi_vec_unit((kwi_vec){fall, -run_length});
    const profile *facing = footing->stop.normal.x < 0 ? &left : &right;
    return facing->columns == 0 && facing->end > 0;
}

// How far the walker at `pos` reaches below the plane through `point`.
static double depth_below(const kwi_walker *walker, kwi_vec pos, kwi_vec point, kwi_vec normal) {
    kwi_placed placed;
    kwi_place_shape(&placed, walker->sweeper->shape, pos);
    double lowest = INFINITY;
    for (int32_t i = 0; i < placed.hull.count; i++) {
        lowest = kwi_least(lowest, kwi_vec_dot(kwi_vec_sub(placed.hull.points[i], point), normal));
    }
    return placed.hull.radius - lowest;
}

// The normal of the steepest floor that faces the same side as `normal`.
static kwi_vec steepest_like(const kwi_gait *gait, kwi_vec normal) {
    return (kwi_vec){copysign(gait->steepest.x, normal.x), gait->steepest.y};
}

void kwi_footing_judge(const kwi_walker *walker, kwi_vec pos, kwi_footing *footing) {
    const kwi_vec normal = footing->stop.normal;
    footing->surface = normal;
    footing->is_floor = kwi_is_walkable(walker->gait, normal);
    footing->is_steep_mask = false;
    footing->is_uneven_mask = false;
    if (!kwi_is_on_mask(footing) || normal.y > -KWI_LEAST_SUPPORT) {
        return;
    }
    const kwi_vec point = kwi_stop_point(walker->sweeper, &footing->stop, pos, 1);
    const bool is_edge = measure_mask(walker->gait, point, footing);
    if (footing->is_steep_mask || footing->is_floor) {
        footing->is_floor = !footing->is_steep_mask;
        return;
    }
    // A corner of a pixel can meet a round walker more steeply than the slope that it is part of.
    const kwi_vec plane = is_edge ? footing->surface : steepest_like(walker->gait, normal);
    footing->is_floor = depth_below(walker, pos, point, plane) <= DEEPEST_BETWEEN_CORNERS;
}

bool kwi_walker_sweep(const kwi_walker *walker, kwi_vec *pos, kwi_vec delta, kwi_footing *met) {
    const kwi_sweep sweep = {.pos = *pos, .delta = delta, .start = 1};
    const kwi_stop *stop = &met->stop;
    if (!kwi_sweeper_run(walker->sweeper, &sweep, &met->stop)) {
        *pos = kwi_vec_add(*pos, delta);
        return false;
    }
    // Rounding is undone upwards on a floor. Along its normal, a standing walker would creep.
    if (kwi_is_walkable(walker->gait, stop->normal) ||
        (delta.x == 0 && stop->normal.y < -KWI_LEAST_SUPPORT)) {
        *pos = kwi_vec_along(*pos, delta, stop->time);
        pos->y += stop->depth / stop->normal.y;
    } else {
        *pos = kwi_stop_pos(&sweep, stop);
    }
    kwi_footing_judge(walker, *pos, met);
    return true;
}

// The highest point of the side or the corner that a stop met.
static kwi_vec top_of_side(const kwi_stop *stop) {
    kwi_convex convex;
    kwi_obstacle_to_convex(&stop->obstacle, stop->obstacle.move, &convex);
    const double same_plane = 1e-3; // pixels
    kwi_vec top = convex.points[0];
    for (int32_t i = 1; i < convex.count; i++) {
        const double lead = kwi_vec_dot(kwi_vec_sub(convex.points[i], top), stop->normal);
        if (lead > same_plane || (lead > -same_plane && convex.points[i].y < top.y)) {
            top = convex.points[i];
        }
    }
    return kwi_vec_along(top, stop->normal, convex.radius);
}

double kwi_height_of_step(const kwi_walker *walker, kwi_vec pos, const kwi_footing *met) {
    const kwi_vec floor = walker->ground.is_uneven_mask
                              ? steepest_like(walker->gait, met->stop.normal)
                              : walker->ground.surface;
    const kwi_vec top = top_of_side(&met->stop);
    const double above_feet = pos.y + walker->sweeper->bounds.high.y - top.y;
    if (floor.x == 0 || !walker->ground.is_floor) {
        return above_feet;
    }
    return kwi_least(above_feet, depth_below(walker, pos, top, floor) / -floor.y);
}

void kwi_walker_note_stop(kwi_walker *walker, const kwi_footing *met, kwi_blocked side) {
    kwi_motion *motion = walker->motion;
    const kwi_vec normal = met->stop.normal;
    motion->blocked |= side;
    if (side == KWI_BLOCKED_BELOW || side == KWI_BLOCKED_ABOVE) {
        motion->lean.y = normal.y;
    } else {
        motion->lean.x = normal.x;
    }
    motion->leg_count -= motion->leg_count == KWI_MAX_SLIDE_LEGS; // the last stop matters most
    motion->legs[motion->leg_count++] = (kwi_slide_leg){
        .from = motion->pos, .start = 1, .normal = normal, .solid = met->stop.obstacle.solid};
}

void kwi_walker_stop_across(kwi_walker *walker, const kwi_footing *wall) {
    kwi_motion *motion = walker->motion;
    const bool heads_right = motion->move.x > 0;
    kwi_walker_note_stop(walker, wall, heads_right ? KWI_BLOCKED_RIGHT : KWI_BLOCKED_LEFT);
    walker->goal_x = motion->pos.x;
    motion->move.x = 0;
    motion->vel.x = heads_right ? kwi_least(motion->vel.x, 0) : kwi_most(motion->vel.x, 0);
}
