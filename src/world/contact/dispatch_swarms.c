// Contacts between a swarm and tasks, bullet by bullet, oldest first.
//
// The kernel that moved the swarm listed the bullets inside one box around all its listeners.
// Those go to the broad phase in batches, and what it finds is tested exactly.
#include "world/contact/plain.h"
#include "world/contact/swarm_grids.h"

// A bullet whose contacts are being found.
typedef struct shot {
    kwi_bullet bullet;
    const kw_kind_desc *desc;
    kwi_moving_circle path; // its radius is 0 unless it is a circle
    bool is_appearing;
    bool has_body;
    kwi_body body;
} shot;

static const kwi_body *body_of_shot(const kw_world *world, shot *fired) {
    if (!fired->has_body) {
        const kwi_bullet *bullet = &fired->bullet;
        fired->body = (kwi_body){.shape = kwi_bullet_shape(world, bullet),
                                 .pos = fired->path.pos,
                                 .previous = fired->path.previous,
                                 .id = fired->path.id,
                                 .group = fired->desc->group,
                                 .sweeps = fired->desc->motion == KW_MOTION_SWEPT};
        fired->has_body = true;
    }
    return &fired->body;
}

static bool sensor_meets_shot(const kw_world *world, uint32_t member, shot *fired, kw_hit *hit) {
    const uint32_t tag = fired->bullet.swarm->columns.tags[fired->bullet.row];
    const int32_t kind = world->contacts->proxies[member].kind;
    return (tag & kwi_sensor_bit(world, kind, fired->desc->group)) == 0 &&
           kwi_body_senses(world, kwi_body_at(world, member), body_of_shot(world, fired), hit);
}

KWI_INLINE bool shape_meets_shot(const kw_world *world, uint32_t member, shot *fired, kw_hit *hit) {
    const kwi_proxy *proxy = &world->contacts->proxies[member];
    if (proxy->form == KWI_PROXY_CIRCLE && fired->path.radius > 0) {
        const kwi_moving_circle task = kwi_circle_of_member(world, member);
        const bool swept = proxy->sweeps || fired->desc->motion == KW_MOTION_SWEPT;
        const kwi_circles_verdict verdict =
            kwi_circles_meet(world, &task, &fired->path, swept, hit);
        if (verdict != KWI_CIRCLES_UNSURE) {
            return verdict == KWI_CIRCLES_MEET;
        }
    }
    return kwi_bodies_meet(world, kwi_body_at(world, member), body_of_shot(world, fired), hit);
}

static void find_contacts(kw_world *world, shot *fired, const kw_pair *pairs, uint32_t count) {
    kwi_contacts *contacts = world->contacts;
    const uint32_t group = fired->is_appearing ? 0 : fired->desc->group;
    kwi_pending_contact *next = contacts->found;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t member = pairs[i].b;
        const kwi_proxy *proxy = &contacts->proxies[member];
        if ((proxy->sensor_groups & group) != 0 &&
            sensor_meets_shot(world, member, fired, &next->hit)) {
            next->other = member;
            next++->sensor = true;
        }
        if (((proxy->hit_groups & group) != 0 || (proxy->group & fired->desc->solids) != 0) &&
            shape_meets_shot(world, member, fired, &next->hit)) {
            next->other = member;
            next++->sensor = false;
        }
    }
    contacts->found_count = (uint32_t)(next - contacts->found);
}

// Marks the bullet as touched by this task's sensor. False if it already was.
static bool first_graze(kw_world *world, const shot *fired, const kwi_record *record) {
    uint32_t *tag = &fired->bullet.swarm->columns.tags[fired->bullet.row];
    const uint32_t group = fired->desc->group;
    const uint32_t bit = kwi_sensor_bit(world, record->task.kind, group);
    if ((*tag & bit) != 0 || (kwi_task_listens(world, record, true) & group) == 0) {
        return false;
    }
    *tag |= bit;
    return true;
}

static void deliver_contacts(kw_world *world, const shot *fired) {
    kwi_contacts *contacts = world->contacts;
    kwi_swarm *swarm = fired->bullet.swarm;
    const uint32_t row = fired->bullet.row;
    kw_contact contact = {
        .other = fired->path.id, .kind = swarm->kind, .group = fired->desc->group};
    kwi_pending_sort(contacts);
    for (uint32_t i = 0; i < contacts->found_count && kwi_bitset_has(swarm->alive, row); i++) {
        const kwi_pending_contact *pending = &contacts->found[contacts->found_order[i]];
        const uint32_t member = pending->other;
        const kwi_proxy *proxy = &contacts->proxies[member];
        if (kwi_member_id(world, member) == 0 ||
            (pending->sensor && !first_graze(world, fired, kwi_member_record(world, member)))) {
            continue;
        }
        contact.sensor = pending->sensor;
        contact.value = kwi_swarm_value(swarm, row);
        if (!proxy->paused && !fired->is_appearing) {
            kwi_contact_deliver(world, member, &contact, &pending->hit);
        }
        if (!pending->sensor && (proxy->group & fired->desc->solids) != 0) {
            kwi_swarm_kill_row(swarm, row);
        }
    }
}

void kwi_bullet_deliver(kw_world *world, kwi_swarm *swarm, uint32_t row, kw_vec2 pos,
                        const kw_pair *pairs, uint32_t count) {
    if (!kwi_bitset_has(swarm->alive, row)) {
        return;
    }
    const kwi_kind_summary *summary = &world->contacts->summaries[swarm->kind];
    shot fired; // `body` is large, and is filled in only if it is needed
    fired.bullet = (kwi_bullet){swarm, kwi_swarm_volley_of_row(swarm, row), row};
    fired.desc = &world->kinds[swarm->kind].desc;
    fired.path =
        (kwi_moving_circle){.previous = kw_vec_sub(pos, kwi_bullet_last_move(&fired.bullet)),
                            .pos = pos,
                            .radius = summary->form == KWI_PROXY_CIRCLE ? summary->half.x : 0,
                            .id = kwi_swarm_id(swarm, fired.bullet.volley, row)};
    fired.is_appearing = kwi_volley_is_appearing(swarm, fired.desc, fired.bullet.volley);
    fired.has_body = false;
    find_contacts(world, &fired, pairs, count);
    if (world->contacts->found_count > 0) {
        swarm->touching_volley = kwi_volley_index(swarm, fired.bullet.volley);
        deliver_contacts(world, &fired);
    }
}

static void deliver_pairs(kw_world *world, kwi_swarm *swarm, const kwi_bullet_batch *bullets,
                          uint32_t count) {
    kw_pair *pairs = world->contacts->pairs;
    if (kwi_plain_shots_deliver(world, swarm, bullets, pairs, &count)) {
        return;
    }
    uint32_t first = 0;
    while (first < count) {
        const uint32_t index = pairs[first].a;
        uint32_t end = first + 1;
        while (end < count && pairs[end].a == index) {
            end++;
        }
        kwi_bullet_deliver(world, swarm, bullets->rows[index],
                           kw_vec(bullets->x[index], bullets->y[index]), pairs + first,
                           end - first);
        first = end;
    }
}

// Writes where each swept bullet looks for tasks, and returns how far from there any of them was.
static float cover_moves(const kw_world *world, kwi_swarm *swarm, const kwi_bullet_batch *bullets,
                         float *x, float *y) {
    const bool midway = kwi_sweeps_search_from_midway(world);
    float farthest = 0;
    for (uint32_t i = 0; i < bullets->count; i++) {
        const uint32_t row = bullets->rows[i];
        const kw_vec2 move = kwi_swarm_last_move(swarm, row);
        float distance = fabsf(move.x) + fabsf(move.y);
        x[i] = bullets->x[i];
        y[i] = bullets->y[i];
        if (!(distance < FLT_MAX)) {
            continue;
        }
        if (midway) {
            const float rounding = (fabsf(x[i]) + fabsf(y[i]) + distance) * (4 * FLT_EPSILON);
            x[i] -= move.x / 2;
            y[i] -= move.y / 2;
            distance = kw_max(fabsf(move.x), fabsf(move.y)) / 2 + rounding;
        }
        farthest = kw_max(farthest, distance);
    }
    return farthest;
}

static void deliver_batch(kw_world *world, kwi_swarm *swarm, kwi_bullet_batch *bullets,
                          uint32_t groups) {
    kwi_contacts *contacts = world->contacts;
    const kwi_kind *kind = &world->kinds[swarm->kind];
    kw_swarm_query query = {.x = bullets->x,
                            .y = bullets->y,
                            .count = bullets->count,
                            .radius = kind->reach,
                            .groups = groups};
    float swept_x[KWI_BULLET_BATCH_SIZE];
    float swept_y[KWI_BULLET_BATCH_SIZE];
    if (kind->desc.motion == KW_MOTION_SWEPT) {
        query.radius += cover_moves(world, swarm, bullets, swept_x, swept_y);
        query.x = swept_x;
        query.y = swept_y;
    }
    while (query.next < query.count) {
        const uint32_t count = kw_broad_query_swarm(kwi_proxies_index(contacts), &query,
                                                    contacts->pairs, contacts->pair_capacity);
        deliver_pairs(world, swarm, bullets, count);
    }
    bullets->count = 0;
}

static void add_to_batch(const kwi_swarm *swarm, uint32_t row, kwi_bullet_batch *bullets) {
    KWI_PREFETCH(swarm->columns.tags + row);
    KWI_PREFETCH(swarm->columns.vx + row);
    KWI_PREFETCH(swarm->columns.vy + row);
    bullets->rows[bullets->count] = row;
    bullets->x[bullets->count] = swarm->columns.x[row];
    bullets->y[bullets->count++] = swarm->columns.y[row];
}

static void deliver_listed(kw_world *world, kwi_swarm *swarm, bool has_grids) {
    const kwi_kind *kind = &world->kinds[swarm->kind];
    const uint32_t all_groups = has_grids ? kwi_swarm_index_groups(world, kind, true) : 0;
    const uint32_t other_groups = kwi_swarm_index_groups(world, kind, false);
    kwi_bullet_batch bullets;
    bullets.count = 0;
    bool on_grid = false; // the batch holds only bullets that are on a grid, or only others
    for (uint32_t i = 0; i < swarm->listed_count; i++) {
        const kwi_listed_word listed = swarm->listed[i];
        for (uint64_t rest = listed.rows; rest != 0; rest &= rest - 1) {
            const uint32_t row = listed.word * KWI_WORD_BITS + kwi_lowest_bit(rest);
            if (has_grids && kwi_bitset_has(swarm->on_grid, row) != on_grid) {
                deliver_batch(world, swarm, &bullets, on_grid ? all_groups : other_groups);
                on_grid = !on_grid;
            }
            add_to_batch(swarm, row, &bullets);
            if (bullets.count == KWI_BULLET_BATCH_SIZE) {
                deliver_batch(world, swarm, &bullets, on_grid ? all_groups : other_groups);
            }
        }
    }
    deliver_batch(world, swarm, &bullets, on_grid ? all_groups : other_groups);
}

void kwi_contacts_deliver_swarm(kw_world *world, kwi_swarm *swarm) {
    if (!swarm->stepped || !kwi_swarm_can_touch(&world->kinds[swarm->kind])) {
        return;
    }
    const bool has_grids = kwi_swarm_meet_grids(world, swarm);
    if (swarm->listed_count > 0) {
        deliver_listed(world, swarm, has_grids);
    }
    swarm->listed_count = 0;
}
