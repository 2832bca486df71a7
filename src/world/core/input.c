// What a game reads of its players' input.
#include "world/core/direction.h"
#include "world/core/state.h"

void kwi_inputs_begin_step(kw_world *world, const kw_input *inputs) {
    kwi_core *core = &world->core;
    for (int32_t player = 0; player < world->desc.players; player++) {
        core->previous_buttons[player] = core->inputs[player].buttons;
        core->inputs[player] = inputs ? inputs[player] : (kw_input){0};
    }
}

// A player's number is often state, and so may come from a stranger's snapshot.
static bool is_player(int32_t player) {
    return player >= 0 && player < KW_MAX_PLAYERS;
}

kw_input kw_player_input(const kw_world *world, int32_t player) {
    return is_player(player) ? world->core.inputs[player] : (kw_input){0};
}

static uint32_t previous_buttons(const kw_world *world, int32_t player) {
    return is_player(player) ? world->core.previous_buttons[player] : 0;
}

// What the running task missed while its clock was paused. It sees that on the first step after.
static kwi_missed_buttons missed_buttons(const kw_world *world, int32_t player) {
    const kw_kind_desc *kind = world->running;
    if (!kind || !is_player(player) || (world->core.paused_clocks >> kind->clock & 1) != 0) {
        return (kwi_missed_buttons){0};
    }
    return world->missed[player][kind->clock];
}

bool kw_held(const kw_world *world, int32_t player, uint32_t buttons) {
    return (kw_player_input(world, player).buttons & buttons) != 0;
}

bool kw_pressed(const kw_world *world, int32_t player, uint32_t buttons) {
    const uint32_t now = kw_player_input(world, player).buttons;
    const uint32_t pressed = now & ~previous_buttons(world, player);
    return ((pressed | missed_buttons(world, player).pressed) & buttons) != 0;
}

bool kw_released(const kw_world *world, int32_t player, uint32_t buttons) {
    const uint32_t now = kw_player_input(world, player).buttons;
    const uint32_t released = previous_buttons(world, player) & ~now;
    return ((released | missed_buttons(world, player).released) & buttons) != 0;
}

kw_vec2 kw_pointer(const kw_world *world, int32_t player) {
    const kw_input input = kw_player_input(world, player);
    const float zoom = kwi_camera_zoom(world);
    return kw_vec_add(world->core.camera, kw_vec(input.pointer_x / zoom, input.pointer_y / zoom));
}

kw_vec2 kw_direction(const kw_world *world, int32_t player) {
    const kw_input input = kw_player_input(world, player);
    return kwi_direction_of(input.buttons, input.axes);
}
