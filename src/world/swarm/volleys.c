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

// Volleys are found by one of two keys, both of which ascend: their first row, or their serial.
KWI_INLINE uint64_t key_of(const kwi_volley *volley, bool by_serial) {
    return by_serial ? volley->serial : volley->begin;
}

// The last of `count` volleys whose key is not above `key`, or else the first. It halves without a
// branch, which would be guessed wrong half the time.
KWI_INLINE kwi_volley *bisect(kwi_volley *first, uint32_t count, uint64_t key, bool by_serial) {
    for (; count > 1; count -= count / 2) {
        first += (size_t)(key_of(first + count / 2, by_serial) <= key) * (count / 2);
    }
    return first;
}

// Each halving of many volleys is a cache miss. Keys tend to rise evenly, so a few guesses in
// proportion usually end within a short window.
KWI_INLINE kwi_volley *search(kwi_volley *all, uint32_t count, uint64_t key, bool by_serial) {
    enum { WINDOW = 16, FEW = 16 * WINDOW, GUESSES = 3 };
    if (count <= FEW) {
        return bisect(all, count, key, by_serial);
    }
    const uint64_t span = key_of(all + count - 1, by_serial) - key_of(all, by_serial) + 1;
    const float volleys_per_key = (float)count / (float)(int64_t)span;
    const float last_start = (float)(count - 2 * WINDOW);
    uint32_t middle = WINDOW;
    for (int32_t i = 0; i < GUESSES; i++) {
        const float distance = (float)(int64_t)(key - key_of(all + middle, by_serial));
        middle = (uint32_t)kw_clamp((float)middle + distance * volleys_per_key, WINDOW, last_start);
    }
    kwi_volley *start = all + middle - WINDOW / 2;
    const bool is_within =
        key_of(start, by_serial) <= key && key < key_of(start + WINDOW, by_serial);
    return is_within ? bisect(start, WINDOW, key, by_serial) : bisect(all, count, key, by_serial);
}

kwi_volley *kwi_swarm_volley_of_row(const kwi_swarm *swarm, uint32_t row) {
    return search(swarm->volleys, swarm->volley_count + 1, row, false);
}

static bool gave_out(const kwi_volley *volley, uint64_t serial) {
    return serial - volley->serial < volley->emitted;
}

bool kwi_volley_find(const kw_world *world, kw_id id, kwi_bullet *found) {
    const int32_t kind = kwi_bullet_kind(id);
    kwi_swarm *swarm =
        kwi_id_is_bullet(id) && kind < world->kind_count ? world->kinds[kind].swarm : NULL;
    if (!swarm || swarm->volley_count == 0) {
        return false;
    }
    const uint64_t serial = kwi_bullet_serial(id);
    // A game most often asks about the bullet of the contact that it is being told of.
    kwi_volley *volley = &swarm->volleys[swarm->touching_volley];
    if (swarm->touching_volley >= swarm->volley_count || !gave_out(volley, serial)) {
        volley = search(swarm->volleys, swarm->volley_count, serial, true);
    }
    *found = (kwi_bullet){swarm, volley, volley->begin};
    return gave_out(volley, serial);
}
