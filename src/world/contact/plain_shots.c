// Plain circles against each other, when one is a bullet. See plain.h.
#include "world/contact/plain.h"

typedef struct shot {
    uint32_t row, volley;
    bool is_told; // its task is
    bool ends;
} shot;

// A batch of contacts, and what becomes of each one's bullet.
typedef struct shot_batch {
    kwi_plain_batch plain;
    shot shots[KWI_PLAIN_BATCH_SIZE];
} shot_batch;

// Drops the pairs that miss. True if all that are left are plain.
static bool drop_misses(const kw_world *world, const kwi_bullet_batch *bullets, float radius,
                        kw_pair *pairs, uint32_t *count) {
    const kwi_proxy *proxies = world->contacts->proxies;
    bool are_plain = true;
    uint32_t kept = 0;
    for (size_t i = 0, end = *count; i < end; i++) {
        const kw_pair pair = pairs[i];
        const kwi_proxy *proxy = &proxies[pair.b];
        const kwi_rough_verdict verdict = kwi_circles_roughly(
            proxy->pos, kw_vec(bullets->x[pair.a], bullets->y[pair.a]), proxy->half.x + radius);
        pairs[kept] = pair;
        kept += !(proxy->is_plain & verdict.misses);
        are_plain &= proxy->is_plain & !verdict.is_unsure;
    }
    *count = kept;
    return are_plain;
}

// `index` is that of the last bullet's volley, which the next bullet is often in too.
static const kwi_volley *volley_of_row(const kwi_swarm *swarm, uint32_t row, uint32_t *index) {
    const kwi_volley *volley = &swarm->volleys[*index];
    if (*index >= swarm->volley_count || row < volley->begin || row >= kwi_volley_end(volley)) {
        volley = kwi_swarm_volley_of_row(swarm, row);
        *index = kwi_volley_index(swarm, volley);
    }
    return volley;
}

static void find_contacts(const kw_world *world, const kwi_swarm *swarm,
                          const kwi_bullet_batch *bullets, const kw_pair *pairs, uint32_t count,
                          shot_batch *batch) {
    const kw_kind_desc *desc = &world->kinds[swarm->kind].desc;
    const float radius = world->contacts->summaries[swarm->kind].half.x;
    const kwi_proxy *proxies = world->contacts->proxies;
    uint32_t volley_index = 0;
    size_t taken = 0;
    for (const kw_pair *pair = pairs; pair < pairs + count; pair++) {
        const kwi_proxy *proxy = &proxies[pair->b];
        const bool is_solid = (proxy->group & desc->solids) != 0;
        if ((proxy->hit_groups & desc->group) == 0 && !is_solid) {
            continue;
        }
        KWI_PREFETCH(kwi_record_at(world->tasks, kwi_task_slot(proxy->id)));
        const uint32_t row = bullets->rows[pair->a];
        const kwi_volley *volley = volley_of_row(swarm, row, &volley_index);
        kwi_plain_circle_set(&batch->plain.tasks, taken, proxy->id, proxy->pos, proxy->half.x);
        kwi_plain_circle_set(&batch->plain.others, taken, kwi_swarm_id(swarm, volley, row),
                             kw_vec(bullets->x[pair->a], bullets->y[pair->a]), radius);
        const bool is_told = !proxy->paused && !kwi_volley_is_appearing(swarm, desc, volley);
        batch->shots[taken++] = (shot){row, volley_index, is_told, is_solid};
    }
    batch->plain.count = taken;
}

static void deliver_contacts(kw_world *world, kwi_swarm *swarm, const shot_batch *batch) {
    const kwi_plain_batch *plain = &batch->plain;
    const uint32_t group = world->kinds[swarm->kind].desc.group;
    for (size_t i = 0; i < plain->count; i++) {
        const uint32_t row = batch->shots[i].row;
        kwi_record *record = kwi_record_at(world->tasks, kwi_task_slot(plain->tasks.ids[i]));
        if (!(plain->clearance[i] < 0) || !kwi_bitset_has(swarm->alive, row) ||
            kwi_record_is_dead(record)) {
            continue;
        }
        if (batch->shots[i].is_told && kwi_kind_of(world, record)->desc.hit) {
            kw_contact contact = kwi_plain_contact(plain, i);
            contact.kind = swarm->kind;
            contact.group = group;
            contact.value = kwi_swarm_value(swarm, row);
            swarm->touching_volley = batch->shots[i].volley;
            kwi_plain_deliver(world, record, plain->tasks.ids[i], &contact);
        }
        if (batch->shots[i].ends) {
            kwi_swarm_kill_row(swarm, row);
        }
    }
}

bool kwi_plain_shots_deliver(kw_world *world, kwi_swarm *swarm, const kwi_bullet_batch *bullets,
                             kw_pair *pairs, uint32_t *count) {
    const kwi_kind_summary *summary = &world->contacts->summaries[swarm->kind];
    if (summary->form != KWI_PROXY_CIRCLE ||
        world->kinds[swarm->kind].desc.motion == KW_MOTION_SWEPT ||
        !drop_misses(world, bullets, summary->half.x, pairs, count)) {
        return false;
    }
    for (uint32_t first = 0; first < *count; first += KWI_PLAIN_BATCH_SIZE) {
        const uint32_t left = *count - first;
        shot_batch batch;
        find_contacts(world, swarm, bullets, pairs + first,
                      left < KWI_PLAIN_BATCH_SIZE ? left : KWI_PLAIN_BATCH_SIZE, &batch);
        kwi_plain_batch_work_out(world, &batch.plain);
        deliver_contacts(world, swarm, &batch);
    }
    return true;
}
