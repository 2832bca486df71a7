// Listing every member's neighbours at once.
//
// When most members have to look for contacts, as in a horde that parts in its `hit` callbacks, one
// search for all pairs costs far less than a query for each member.
#include "collide/broad/pairs.h"
#include "world/contact/circles.h"

// Drops the pairs of circles whose bounds touch, but which can be in no contact. It also marks the
// members that are in any other pair than one of plain circles.
static uint32_t drop_misses(kwi_proxy *proxies, kw_pair *pairs, uint32_t count) {
    uint32_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        const kw_pair pair = pairs[i];
        kwi_proxy *a = &proxies[pair.a];
        kwi_proxy *b = &proxies[pair.b];
        const kwi_rough_verdict verdict =
            kwi_circles_roughly(a->pos, b->pos, a->half.x + b->half.x);
        const bool are_plain = a->is_plain & b->is_plain;
        if (!are_plain || verdict.is_unsure) {
            a->has_odd_pair = true;
            b->has_odd_pair = true;
        }
        pairs[kept] = pair;
        kept += !(are_plain & verdict.misses);
    }
    return kept;
}

// Works out where each member's list ends.
static void find_ends(uint32_t *ends, uint32_t member_count, const kw_pair *pairs, uint32_t count) {
    memset(ends, 0, member_count * sizeof *ends);
    for (size_t i = 0; i < count; i++) {
        ends[pairs[i].a]++;
        ends[pairs[i].b]++;
    }
    uint32_t total = 0;
    for (size_t i = 0; i < member_count; i++) {
        total += ends[i];
        ends[i] = total;
    }
}

// Two counting sorts of each pair both ways round: by neighbour, and then by owner. A member is
// the one as often as the other, so the first counts `ends` down and the second counts them up
// again.
static void fill_lists(kwi_contacts *contacts, uint32_t count) {
    uint32_t *ends = contacts->neighbour_ends;
    const kw_pair *pairs = contacts->pairs;
    kw_pair *both_ways = contacts->spare_pairs;
    for (size_t i = 0; i < count; i++) {
        const kw_pair pair = pairs[i];
        both_ways[--ends[pair.b]] = pair;
        both_ways[--ends[pair.a]] = (kw_pair){pair.b, pair.a};
    }
    uint32_t *owners = (uint32_t *)contacts->pairs; // they are used up
    uint32_t *neighbours = owners + 2 * (size_t)count;
    for (size_t i = 0; i < 2 * (size_t)count; i++) {
        const kw_pair pair = both_ways[i];
        const uint32_t entry = ends[pair.a]++;
        owners[entry] = pair.a;
        neighbours[entry] = pair.b;
    }
    contacts->neighbour_owners = owners;
    contacts->neighbours = neighbours;
}

bool kwi_neighbours_list(kwi_contacts *contacts, uint32_t seekers, uint32_t sought) {
    kw_pair *pairs = contacts->pairs;
    uint32_t count = 0;
    if (!kwi_broad_write_pairs(kwi_proxies_index(contacts), seekers, sought, pairs,
                               contacts->pair_capacity, &count)) {
        return false;
    }
    count = drop_misses(contacts->proxies, pairs, count);
    if (count > contacts->pair_capacity / 2) {
        return false;
    }
    find_ends(contacts->neighbour_ends, contacts->member_count, pairs, count);
    fill_lists(contacts, count);
    return true;
}
