// Contacts between tasks.
//
// Tasks take their turns in running order, and each is told of what it met. A task that sweeps
// also tells the free or slower ones that it met, in order of time. So a fast shot that dies on the
// first of two enemies never reaches the second, whichever of them runs first.
#include "world/contact/plain.h"
#include "world/core/profile.h"

// The groups that this step's members are in and listen for.
typedef struct traffic {
    uint32_t present;
    uint32_t listened;
    uint32_t of_listeners; // under which those that listen for a task are indexed
    uint32_t rare;         // groups with far fewer members than listeners
} traffic;

static bool is_rare(const kwi_contacts *contacts, uint32_t group) {
    uint32_t members = 0;
    uint32_t listeners = 0;
    for (uint32_t i = 0; i < contacts->present_kind_count; i++) {
        const kwi_kind_summary *summary = &contacts->summaries[contacts->present_kinds[i]];
        members += summary->index_groups & group ? summary->count : 0;
        listeners += summary->listened_groups & group ? summary->count : 0;
    }
    return 2 * members < listeners;
}

static traffic survey(const kwi_contacts *contacts) {
    traffic all = {0};
    for (uint32_t i = 0; i < contacts->present_kind_count; i++) {
        all.present |= contacts->summaries[contacts->present_kinds[i]].index_groups;
    }
    for (uint32_t i = 0; i < contacts->present_kind_count; i++) {
        const kwi_kind_summary *summary = &contacts->summaries[contacts->present_kinds[i]];
        all.listened |= summary->listened_groups & all.present;
        all.of_listeners |= summary->listened_groups & all.present ? summary->index_groups : 0;
    }
    for (uint32_t rest = all.listened; rest != 0; rest &= rest - 1) {
        const uint32_t group = 1U << kwi_lowest_bit(rest);
        all.rare |= is_rare(contacts, group) ? group : 0;
    }
    return all;
}

// Leaves the members of `groups` that are near `member` in `candidates`, and returns how many.
static uint32_t find_near(kwi_contacts *contacts, uint32_t member, uint32_t groups) {
    return kw_broad_query_rect(kwi_proxies_index(contacts), contacts->proxy_bounds[member], groups,
                               contacts->candidates, contacts->member_count);
}

static void give_turns_to_listeners(kwi_contacts *contacts, uint32_t member, uint32_t groups) {
    const uint32_t count = find_near(contacts, member, groups);
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t other = contacts->candidates[i];
        if (kwi_proxy_listens(&contacts->proxies[other]) & contacts->proxies[member].group) {
            kwi_bitset_add(contacts->turns, other);
        }
    }
}

// When 50,000 enemies listen for one player, it is cheaper for the player to find the few that are
// near than for each of them to look for the player. Only those few then need a turn.
static void give_turns(kwi_contacts *contacts, const traffic *all, const kwi_kind_summary *kind) {
    const uint32_t common = all->listened & ~all->rare;
    if ((kind->listened_groups & common) == 0 && (kind->index_groups & all->listened) == 0) {
        return;
    }
    for (uint32_t link = kind->latest; link != 0; link = contacts->proxies[link - 1].earlier) {
        const kwi_proxy *proxy = &contacts->proxies[link - 1];
        if ((kwi_proxy_listens(proxy) & common) ||
            (proxy->sweeps && (proxy->group & all->listened))) {
            kwi_bitset_add(contacts->turns, link - 1);
        }
        if ((proxy->group & all->rare) && !proxy->paused) {
            give_turns_to_listeners(contacts, link - 1, all->of_listeners);
        }
    }
}

static float speed_squared(const kwi_proxy *proxy) {
    const kw_vec2 move = kw_vec_sub(proxy->pos, proxy->previous);
    return kw_vec_dot(move, move);
}

// Whether both are told of their contact in `leader`'s turn.
static bool leads(const kwi_proxy *leader, const kwi_proxy *follower) {
    return leader->sweeps && (!follower->sweeps || speed_squared(leader) > speed_squared(follower));
}

static bool tells_itself(const kwi_proxy *proxy, const kwi_proxy *met) {
    return (proxy->hit_groups & met->group) != 0 && !leads(met, proxy);
}

static bool tells_other(const kwi_proxy *proxy, const kwi_proxy *met) {
    return (met->hit_groups & proxy->group) != 0 && leads(proxy, met);
}

// Whether two regular proxies pass each other by. The bounds of a long diagonal move hold many such
// tasks, and this test is much quicker than a cast.
static bool pass_by(const kwi_proxy *a, const kwi_proxy *b) {
    const double rounding = 16 * FLT_EPSILON;
    const kwi_vec from = kwi_vec_sub(kwi_vec_of(a->previous), kwi_vec_of(b->previous));
    const kwi_vec move = kwi_vec_sub(kwi_vec_sub(kwi_vec_of(a->pos), kwi_vec_of(b->pos)), from);
    const kwi_vec half = kwi_vec_add(kwi_vec_of(a->half), kwi_vec_of(b->half));
    const double own_move = fabsf(a->pos.x - a->previous.x) + fabsf(a->pos.y - a->previous.y);
    const double length = fabs(move.x) + fabs(move.y);
    const double slack = (length + own_move + half.x + half.y) * rounding * (length + own_move);
    return fabs(kwi_vec_cross(from, move)) > half.x * fabs(move.y) + half.y * fabs(move.x) + slack;
}

KWI_INLINE bool members_meet(const kw_world *world, uint32_t a, uint32_t b, kw_hit *hit) {
    const kwi_proxy *proxies = world->contacts->proxies;
    if (proxies[a].form == KWI_PROXY_CIRCLE && proxies[b].form == KWI_PROXY_CIRCLE) {
        const kwi_moving_circle first = kwi_circle_of_member(world, a);
        const kwi_moving_circle second = kwi_circle_of_member(world, b);
        const kwi_circles_verdict verdict =
            kwi_circles_meet(world, &first, &second, proxies[a].sweeps || proxies[b].sweeps, hit);
        if (verdict != KWI_CIRCLES_UNSURE) {
            return verdict == KWI_CIRCLES_MEET;
        }
    }
    if (proxies[a].form != KWI_PROXY_IRREGULAR && proxies[b].form != KWI_PROXY_IRREGULAR &&
        pass_by(&proxies[a], &proxies[b])) {
        return false;
    }
    return kwi_bodies_meet(world, kwi_body_at(world, a), kwi_body_at(world, b), hit);
}

static void find_contacts(kw_world *world, uint32_t member, const uint32_t *candidates,
                          uint32_t count) {
    kwi_contacts *contacts = world->contacts;
    const kwi_proxy *proxy = &contacts->proxies[member];
    kwi_pending_contact *next = contacts->found;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t other = candidates[i];
        const kwi_proxy *met = &contacts->proxies[other];
        if (other == member || met->paused || kwi_member_id(world, other) == 0) {
            continue;
        }
        if ((proxy->sensor_groups & met->group) != 0 &&
            kwi_body_senses(world, kwi_body_at(world, member), kwi_body_at(world, other),
                            &next->hit)) {
            next->other = other;
            next++->sensor = true;
        }
        if ((tells_itself(proxy, met) || tells_other(proxy, met)) &&
            members_meet(world, member, other, &next->hit)) {
            next->other = other;
            next++->sensor = false;
        }
    }
    contacts->found_count = (uint32_t)(next - contacts->found);
}

static void tell(kw_world *world, uint32_t listener, uint32_t about, const kw_hit *hit,
                 bool sensor) {
    const uint64_t id = kwi_member_id(world, about);
    if (id != 0) {
        const kw_task *other = &kwi_member_record(world, about)->task;
        kw_contact contact = {.other = kwi_id_from_bits(id),
                              .kind = other->kind,
                              .group = other->group,
                              .sensor = sensor};
        kwi_contact_deliver(world, listener, &contact, hit);
    }
}

static void deliver_contacts(kw_world *world, uint32_t member) {
    kwi_contacts *contacts = world->contacts;
    const kwi_proxy *proxy = &contacts->proxies[member];
    kwi_pending_sort(contacts);
    for (uint32_t i = 0; i < contacts->found_count; i++) {
        const kwi_pending_contact *pending = &contacts->found[contacts->found_order[i]];
        const kwi_proxy *met = &contacts->proxies[pending->other];
        // When a swept task hits another, the other task's `hit` callback runs first. Otherwise a
        // shot that kills itself would go unnoticed.
        if (!pending->sensor && tells_other(proxy, met)) {
            const kw_hit reversed = kwi_hit_reversed(pending->hit);
            tell(world, pending->other, member, &reversed, false);
        }
        if (pending->sensor || tells_itself(proxy, met)) {
            tell(world, member, pending->other, &pending->hit, pending->sensor);
        }
    }
}

static void take_turn(kw_world *world, uint32_t member, const uint32_t *candidates,
                      uint32_t count) {
    if (count > 0 && kwi_member_id(world, member) != 0) {
        find_contacts(world, member, candidates, count);
        deliver_contacts(world, member);
    }
}

static void take_turns_by_queries(kw_world *world, const traffic *all) {
    kwi_contacts *contacts = world->contacts;
    for (uint32_t word = 0; word < kwi_bitset_words(contacts->member_count); word++) {
        for (uint64_t rest = contacts->turns[word]; rest != 0; rest &= rest - 1) {
            const uint32_t member = word * KWI_WORD_BITS + kwi_lowest_bit(rest);
            if (kwi_member_id(world, member) == 0) {
                continue;
            }
            const kwi_proxy *proxy = &contacts->proxies[member];
            const bool tells_others = proxy->sweeps && (proxy->group & all->listened) != 0;
            const uint32_t groups =
                kwi_proxy_listens(proxy) | (tells_others ? all->of_listeners : 0);
            kwi_profile_kind(world, proxy->kind);
            take_turn(world, member, contacts->candidates, find_near(contacts, member, groups));
        }
        contacts->turns[word] = 0;
    }
}

static void take_turns_by_lists(kw_world *world) {
    const kwi_contacts *contacts = world->contacts;
    uint32_t entry = 0;
    while (entry < kwi_neighbours_count(contacts)) {
        const uint32_t member = contacts->neighbour_owners[entry];
        if (contacts->proxies[member].has_odd_pair) {
            const uint32_t end = contacts->neighbour_ends[member];
            kwi_profile_kind(world, contacts->proxies[member].kind);
            take_turn(world, member, contacts->neighbours + entry, end - entry);
            entry = end;
        } else {
            entry = kwi_plain_tasks_deliver(world, entry);
        }
    }
}

// A query for one member costs about as much as listing the neighbours of this many.
enum { QUERY_COST = 6 };

static bool are_many(const kwi_contacts *contacts, uint32_t turns) {
    return contacts->member_count > KWI_WORD_BITS && QUERY_COST * turns > contacts->member_count;
}

// About how many members will need a turn whatever is near: they listen for a common group, or
// sweep and are listened for.
static uint32_t count_sure_turns(const kwi_contacts *contacts, const traffic *all) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < contacts->present_kind_count; i++) {
        const kwi_kind_summary *summary = &contacts->summaries[contacts->present_kinds[i]];
        const bool listens = (summary->listened_groups & all->listened & ~all->rare) != 0;
        const bool tells = summary->blank.sweeps && (summary->index_groups & all->listened) != 0;
        count += listens || tells ? summary->count : 0;
    }
    return count;
}

void kwi_contacts_deliver_tasks(kw_world *world) {
    kwi_contacts *contacts = world->contacts;
    const traffic all = survey(contacts);
    if (all.listened == 0) {
        return;
    }
    if (are_many(contacts, count_sure_turns(contacts, &all)) &&
        kwi_neighbours_list(contacts, all.of_listeners, all.listened)) {
        take_turns_by_lists(world);
        return;
    }
    for (uint32_t i = 0; i < contacts->present_kind_count; i++) {
        give_turns(contacts, &all, &contacts->summaries[contacts->present_kinds[i]]);
    }
    take_turns_by_queries(world, &all);
}
