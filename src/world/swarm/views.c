// Views: the kw_volley structs that a game sees. One that is only read is filled in each time that
// it is asked for. One that may be written stays open until the step ends, and what the game wrote
// is taken in before the swarm next moves or settles.
#include "world/swarm/steering.h"

static kw_volley *fill_view(const kwi_swarm *swarm, uint32_t index) {
    const kwi_volley *volley = &swarm->volleys[index];
    kw_volley *view = &swarm->views[index];
    *view = swarm->styles.all[volley->style].shared;
    view->id.first = kwi_bullet_id(swarm->kind, volley->serial);
    view->kind = swarm->kind;
    view->age = (int32_t)(swarm->ticks - volley->birth);
    return view;
}

const kw_volley *kwi_volley_view(const kwi_swarm *swarm, const kwi_volley *volley) {
    const uint32_t index = kwi_volley_index(swarm, volley);
    return kwi_volley_is_open(swarm, volley) ? &swarm->views[index] : fill_view(swarm, index);
}

kw_volley *kwi_volley_open(kwi_swarm *swarm, const kwi_volley *volley) {
    const uint32_t index = kwi_volley_index(swarm, volley);
    if (!kwi_volley_is_open(swarm, volley)) {
        fill_view(swarm, index);
        kwi_bitset_add(swarm->open.is_open, index);
        swarm->open.volleys[swarm->open.count++] = index;
    }
    return &swarm->views[index];
}

kw_volley *kw_volley_get(kw_world *world, kw_volley_id id) {
    kwi_bullet found;
    if (!kwi_volley_find(world, id.first, &found)) {
        return NULL;
    }
    kwi_swarm *swarm = found.swarm;
    const uint32_t end = kwi_volley_end(found.volley);
    if (kwi_bitset_find(swarm->alive, found.row, end, true) == end) {
        return NULL;
    }
    return kwi_volley_open(swarm, found.volley);
}

static void commit_view(kwi_swarm *swarm, uint32_t index) {
    kwi_volley *volley = &swarm->volleys[index];
    const kw_volley *view = &swarm->views[index];
    if (!kwi_volleys_are_alike(view, &swarm->styles.all[volley->style].shared)) {
        // A game that changes one volley has often just changed the one before in the same way.
        kwi_styles_release(&swarm->styles, volley->style);
        volley->style =
            kwi_styles_take(&swarm->styles, view, index > 0 ? volley[-1].style : KWI_NO_STYLE);
        kwi_steering_restyle(swarm, index);
    }
    kwi_volley_set_age(swarm, index, view->age);
}

void kwi_views_commit(kwi_swarm *swarm) {
    for (uint32_t i = 0; i < swarm->open.count; i++) {
        commit_view(swarm, swarm->open.volleys[i]);
    }
}

void kwi_views_refresh(kwi_swarm *swarm) {
    for (uint32_t i = 0; i < swarm->open.count; i++) {
        fill_view(swarm, swarm->open.volleys[i]);
    }
}

void kwi_views_close(kwi_swarm *swarm) {
    for (uint32_t i = 0; i < swarm->open.count; i++) {
        kwi_bitset_remove(swarm->open.is_open, swarm->open.volleys[i]);
    }
    swarm->open.count = 0;
}
