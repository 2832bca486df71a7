// Listing every member's neighbours at once.
//
// When most members have to look for contacts, as in a horde that parts in its `hit` callbacks, one
// search for all pairs costs far less than a query for each member.
#include "collide/broad/pairs.h"
#include "world/contact/contacts.h"

// Drops the pairs of circles whose bounds touch, but which can be in no contact.
static uint32_t drop_misses(const kwi_proxy *proxies, kw_pair *pairs, uint32_t count) {
    const float rounding = 1 + 16 * FLT_EPSILON;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        const kw_pair pair = pairs[i];
        const kwi_proxy *a = &proxies[pair.a];
        const kwi_proxy *b = &proxies[pair.b];
        const kw_vec2 apart = kw_vec_sub(a->pos, b->pos);
        const float reach = a->half.x + b->half.x;
        const int misses = a->is_plain & b->is_plain &
                           (kw_vec_dot(apart, apart) > reach * reach * rounding + FLT_MIN);
        pairs[kept] =
            (kw_pair){pair.a < pair.b ? pair.a : pair.b, pair.a < pair.b ? pair.b : pair.a};
        kept += (uint32_t)!misses;
    }
    return kept;
}

// Turns counts into where each member's entries begin, and returns where they all end.
static uint32_t accumulate(uint32_t *counts, uint32_t member_count) {
    uint32_t total = 0;
    for (uint32_t i = 0; i < member_count; i++) {
        const uint32_t count = counts[i];
        counts[i] = total;
        total += count;
    }
    return total;
}

// A counting sort, which keeps the order of equals.
KWI_INLINE void sort_pairs(const kwi_contacts *contacts, kw_pair *to, const kw_pair *from,
                           uint32_t count, bool by_a) {
    uint32_t *places = contacts->neighbour_ends;
    memset(places, 0, contacts->member_count * sizeof *places);
    for (uint32_t i = 0; i < count; i++) {
        places[by_a ? from[i].a : from[i].b]++;
    }
    accumulate(places, contacts->member_count);
    for (uint32_t i = 0; i < count; i++) {
        to[places[by_a ? from[i].a : from[i].b]++] = from[i];
    }
}

// The pairs ascend by `b` and then by `a`, which is the lower. So each member's list ascends.
static void fill_lists(kwi_contacts *contacts, const kw_pair *pairs, uint32_t count) {
    uint32_t *ends = contacts->neighbour_ends;
    uint32_t *neighbours = contacts->neighbours;
    memset(ends, 0, contacts->member_count * sizeof *ends);
    for (uint32_t i = 0; i < count; i++) {
        ends[pairs[i].a]++;
        ends[pairs[i].b]++;
    }
    accumulate(ends, contacts->member_count);
    for (uint32_t i = 0; i < count; i++) {
        const kw_pair pair = pairs[i];
        neighbours[ends[pair.a]++] = pair.b;
        neighbours[ends[pair.b]++] = pair.a;
    }
}

bool kwi_neighbours_list(kwi_contacts *contacts, uint32_t seekers, uint32_t sought) {
    kw_pair *pairs = contacts->pairs;
    uint32_t count = 0;
    if (!kwi_broad_write_pairs(kwi_proxies_index(contacts), seekers, sought, pairs,
                               contacts->pair_capacity, &count)) {
        return false;
    }
    count = drop_misses(contacts->proxies, pairs, count);
    kw_pair *spare = (kw_pair *)contacts->neighbours; // it has two entries for each pair
    sort_pairs(contacts, spare, pairs, count, true);
    sort_pairs(contacts, pairs, spare, count, false);
    fill_lists(contacts, pairs, count);
    return true;
}
