// Contacts between a swarm and tasks, bullet by bullet, oldest first.
//
// The kernel that moved the swarm listed the bullets inside one box around all its listeners.
// Those go to the broad phase in batches, and what it finds is tested exactly.
#include "world/contact/contacts.h"

enum { BATCH_SIZE = 256, LISTENER = 1 };

typedef struct batch {
    uint32_t rows[BATCH_SIZE];
    float x[BATCH_SIZE], y[BATCH_SIZE];
    uint32_t count;
} batch;

static bool concerns(const kwi_body *body, const kw_kind_desc *swarm) {
    return ((body->hears | body->senses) & swarm->group) != 0 || (body->group & swarm->solids) != 0;
}

kwi_box kwi_swarm_interest(const kw_world *world, const kwi_kind *kind) {
    const kwi_contacts *contacts = world->contacts;
    kwi_box box = kwi_box_nowhere();
    bool any = false;
    if (kind->desc.looks || kind->desc.shape.type == KW_SHAPE_NONE) {
        return box;
    }
    for (uint32_t i = 0; i < contacts->body_count; i++) {
        if (concerns(&contacts->bodies[i], &kind->desc)) {
            box = kwi_box_union(box, kwi_box_of_rect(contacts->bounds[i]));
            any = true;
        }
    }
    if (!any) {
        return box;
    }
    return kind->desc.motion == KW_MOTION_SWEPT ? kwi_box_everywhere()
                                                : kwi_box_grow(box, kind->reach);
}

// How far it moved in this step.
static kw_vec2 last_move(const kwi_bullet *bullet) {
    const bool frozen = kwi_swarm_is_frozen(bullet->swarm, bullet->row);
    return kw_vec_scale(kwi_swarm_vel(bullet->swarm, bullet->row),
                        frozen ? 0 : bullet->volley->volley.time_scale);
}

static kwi_body body_of_bullet(const kw_world *world, const kwi_bullet *bullet, kw_vec2 pos) {
    const kw_kind_desc *desc = &world->kinds[bullet->swarm->kind].desc;
    const kw_vec2 vel = kwi_swarm_vel(bullet->swarm, bullet->row);
    return (kwi_body){.shape = kw_bullet_shape(world, &bullet->volley->volley, vel),
                      .pos = pos,
                      .previous = kw_vec_sub(pos, last_move(bullet)),
                      .id = kwi_swarm_id(bullet->swarm, bullet->volley, bullet->row),
                      .group = desc->group,
                      .sweeps = desc->motion == KW_MOTION_SWEPT};
}

// The bit of a bullet's tag that says that a sensor of this kind has touched it. Kinds whose
// sensors may meet the swarm take the bits in turn, and any further ones share the last.
static uint32_t sensor_bit(const kw_world *world, int32_t sensing_kind, uint32_t group) {
    uint32_t rank = 0;
    for (int32_t i = 0; i < sensing_kind && rank < KWI_TAG_SENSOR_COUNT - 1; i++) {
        const kw_kind_desc *desc = &world->kinds[i].desc;
        rank += desc->sensor.type != KW_SHAPE_NONE && (desc->senses == 0 || (desc->senses & group));
    }
    return 1U << (KWI_TAG_SENSOR_SHIFT + rank);
}

static void gather(kw_world *world, const kwi_bullet *bullet, const kwi_body *body,
                   const kw_pair *pairs, uint32_t count) {
    kwi_contacts *contacts = world->contacts;
    const uint32_t solids = world->kinds[bullet->swarm->kind].desc.solids;
    const uint32_t tag = bullet->swarm->columns.tags[bullet->row];
    contacts->found_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        const kwi_body *task = &contacts->bodies[pairs[i].b];
        kw_hit hit;
        if ((task->senses & body->group) != 0 &&
            (tag & sensor_bit(world, task->record->task.kind, body->group)) == 0 &&
            kwi_body_senses(world, task, body, &hit)) {
            contacts->found[contacts->found_count++] = (kwi_pending_contact){hit, pairs[i].b, true};
        }
        if (((task->hears & body->group) != 0 || (task->group & solids) != 0) &&
            kwi_bodies_meet(world, task, body, &hit)) {
            contacts->found[contacts->found_count++] =
                (kwi_pending_contact){hit, pairs[i].b, false};
        }
    }
}

// Marks the bullet as touched by this task's sensor. False if it already was.
static bool first_graze(kw_world *world, const kwi_bullet *bullet, const kwi_record *record,
                        uint32_t group) {
    uint32_t *tag = &bullet->swarm->columns.tags[bullet->row];
    const uint32_t bit = sensor_bit(world, record->task.kind, group);
    if ((*tag & bit) != 0 || (kwi_task_listens(world, record, true) & group) == 0) {
        return false;
    }
    *tag |= bit;
    return true;
}

static void deliver_found(kw_world *world, const kwi_bullet *bullet) {
    kwi_contacts *contacts = world->contacts;
    kwi_swarm *swarm = bullet->swarm;
    const kw_kind_desc *desc = &world->kinds[swarm->kind].desc;
    kw_contact contact = {.other = kwi_swarm_id(swarm, bullet->volley, bullet->row),
                          .kind = swarm->kind,
                          .group = desc->group};
    kwi_pending_sort(contacts);
    for (uint32_t i = 0; i < contacts->found_count && kwi_bitset_has(swarm->alive, bullet->row);
         i++) {
        const kwi_pending_contact *found = &contacts->found[contacts->found_order[i]];
        const kwi_body *task = &contacts->bodies[found->other];
        if (kwi_record_is_dead(task->record) ||
            (found->sensor && !first_graze(world, bullet, task->record, desc->group))) {
            continue;
        }
        contact.sensor = found->sensor;
        if (!task->paused) {
            kwi_contact_deliver(world, task->record, contact, found->hit);
        }
        if (!found->sensor && (task->group & desc->solids) != 0) {
            kwi_swarm_kill_rows(swarm, bullet->row, bullet->row + 1);
        }
    }
}

static void deliver_pairs(kw_world *world, kwi_swarm *swarm, const batch *bullets, uint32_t count) {
    const kw_pair *pairs = world->contacts->pairs;
    uint32_t first = 0;
    while (first < count) {
        const uint32_t index = pairs[first].a;
        uint32_t end = first + 1;
        while (end < count && pairs[end].a == index) {
            end++;
        }
        const uint32_t row = bullets->rows[index];
        if (kwi_bitset_has(swarm->alive, row)) {
            const kwi_bullet bullet = {swarm, kwi_swarm_volley_of_row(swarm, row), row};
            const kw_vec2 pos = kw_vec(bullets->x[index], bullets->y[index]);
            const kwi_body body = body_of_bullet(world, &bullet, pos);
            gather(world, &bullet, &body, pairs + first, end - first);
            deliver_found(world, &bullet);
        }
        first = end;
    }
}

static float longest_move(kwi_swarm *swarm, const batch *bullets) {
    float longest = 0;
    for (uint32_t i = 0; i < bullets->count; i++) {
        const uint32_t row = bullets->rows[i];
        const kw_vec2 move =
            last_move(&(kwi_bullet){swarm, kwi_swarm_volley_of_row(swarm, row), row});
        const float length = kw_abs(move.x) + kw_abs(move.y);
        if (length > longest && length < FLT_MAX) {
            longest = length;
        }
    }
    return longest;
}

static void deliver_batch(kw_world *world, kwi_swarm *swarm, batch *bullets) {
    kwi_contacts *contacts = world->contacts;
    const kwi_kind *kind = &world->kinds[swarm->kind];
    const float sweep = kind->desc.motion == KW_MOTION_SWEPT ? longest_move(swarm, bullets) : 0;
    kw_swarm_query query = {.x = bullets->x,
                            .y = bullets->y,
                            .count = bullets->count,
                            .radius = kind->reach + sweep,
                            .groups = LISTENER};
    while (query.next < query.count) {
        const uint32_t count =
            kw_broad_query_swarm(contacts->index, &query, contacts->pairs, contacts->pair_capacity);
        deliver_pairs(world, swarm, bullets, count);
    }
    bullets->count = 0;
}

void kwi_contacts_deliver_swarm(kw_world *world, kwi_swarm *swarm) {
    kwi_contacts *contacts = world->contacts;
    if (swarm->listed_count == 0) {
        return;
    }
    for (uint32_t i = 0; i < contacts->body_count; i++) {
        contacts->groups[i] =
            concerns(&contacts->bodies[i], &world->kinds[swarm->kind].desc) ? LISTENER : 0;
    }
    kwi_bodies_index(contacts);
    batch bullets;
    bullets.count = 0;
    for (uint32_t i = 0; i < swarm->listed_count; i++) {
        const kwi_listed_word listed = swarm->listed[i];
        for (uint64_t rest = listed.rows; rest != 0; rest &= rest - 1) {
            const uint32_t row = listed.word * KWI_WORD_BITS + kwi_lowest_bit(rest);
            KWI_PREFETCH(swarm->columns.tags + row);
            KWI_PREFETCH(swarm->columns.vx + row);
            KWI_PREFETCH(swarm->columns.vy + row);
            bullets.rows[bullets.count] = row;
            bullets.x[bullets.count] = swarm->columns.x[row];
            bullets.y[bullets.count] = swarm->columns.y[row];
            if (++bullets.count == BATCH_SIZE) {
                deliver_batch(world, swarm, &bullets);
            }
        }
    }
    deliver_batch(world, swarm, &bullets);
    swarm->listed_count = 0;
}
