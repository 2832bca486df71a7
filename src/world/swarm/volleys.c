// Finding volleys, and ageing them.
#include "world/swarm/swarm.h"

static void meet_deadline(kwi_swarm *swarm, uint32_t index) {
    kwi_volley *volley = &swarm->volleys[index];
    if (swarm->styles.all[volley->style].shared.lifetime > 0) {
        kwi_swarm_kill_rows(swarm, volley->begin, kwi_volley_end(volley));
        return;
    }
    // It has the greatest age, and keeps it.
    volley->birth++;
    swarm->deadlines[index]++;
    swarm->next_deadline = swarm->ticks + 1;
}

uint32_t kwi_volleys_find_due(const kw_world *world, kwi_swarm *swarm, uint32_t *ticks,
                              uint32_t now) {
    for (uint32_t i = swarm->volley_count; i % KWI_WORD_BITS != 0; i++) {
        ticks[i] = now - 1; // the kernel reads whole words
    }
    return now + 1 + world->kernels->find_due(ticks, swarm->volley_count, now, swarm->due);
}

static void meet_deadlines(const kw_world *world, kwi_swarm *swarm) {
    const uint32_t count = swarm->volley_count;
    swarm->next_deadline = kwi_volleys_find_due(world, swarm, swarm->deadlines, swarm->ticks);
    for (uint32_t word = 0; word < kwi_bitset_words(count); word++) {
        for (uint64_t rest = swarm->due[word]; rest != 0; rest &= rest - 1) {
            meet_deadline(swarm, word * KWI_WORD_BITS + kwi_lowest_bit(rest));
        }
    }
}

void kwi_volleys_age(const kw_world *world, kwi_swarm *swarm) {
    if (swarm->next_deadline == swarm->ticks) {
        meet_deadlines(world, swarm);
    }
    swarm->ticks++;
}

// These searches halve without a branch, which would be guessed wrong half the time.

kwi_volley *kwi_swarm_volley_of_row(const kwi_swarm *swarm, uint32_t row) {
    kwi_volley *first = swarm->volleys;
    for (uint32_t count = swarm->volley_count + 1; count > 1; count -= count / 2) {
        first += (size_t)(first[count / 2].begin <= row) * (count / 2);
    }
    return first;
}

static kwi_volley *last_volley_from(const kwi_swarm *swarm, uint64_t serial) {
    kwi_volley *first = swarm->volleys;
    for (uint32_t count = swarm->volley_count; count > 1; count -= count / 2) {
        first += (size_t)(first[count / 2].serial <= serial) * (count / 2);
    }
    return first;
}

bool kwi_volley_find(const kw_world *world, kw_id id, kwi_bullet *found) {
    const int32_t kind = kwi_bullet_kind(id);
    kwi_swarm *swarm =
        kwi_id_is_bullet(id) && kind < world->kind_count ? world->kinds[kind].swarm : NULL;
    if (!swarm || swarm->volley_count == 0) {
        return false;
    }
    const uint64_t serial = kwi_bullet_serial(id);
    kwi_volley *volley = last_volley_from(swarm, serial);
    *found = (kwi_bullet){swarm, volley, volley->begin};
    return serial - volley->serial < volley->emitted;
}
