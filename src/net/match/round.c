// Playing a round, which lasts from one start of the world to the next. Host and guest share this.
#include "net/match/state.h"

#include <inttypes.h>

#define SPECTATOR_SMOOTHING 0.05f

// In frames. A spectator guesses nothing, and stays a little behind so that its picture is smooth.
enum { SPECTATOR_BUFFER = 10, SPECTATOR_FAR_BEHIND = 40, SPECTATOR_CATCH_UP = 64 };

uint32_t kwi_start_chunk_size(const kwi_start *start, uint32_t index) {
    const uint32_t size = (uint32_t)start->data.size;
    return kwi_earlier(size - kwi_earlier(index * KWI_NET_CHUNK_SIZE, size), KWI_NET_CHUNK_SIZE);
}

// There is always a first chunk, since it brings the seed.
uint64_t kwi_start_all_chunks(const kwi_start *start) {
    uint64_t chunks = 1;
    for (uint32_t i = 1; kwi_start_chunk_size(start, i) > 0; i++) {
        chunks |= UINT64_C(1) << i;
    }
    return chunks;
}

uint32_t kwi_round_limit(const kwi_match *match) {
    const uint64_t limit = match->desc.frame_limit;
    if (limit == KWI_MATCH_NO_LIMIT) {
        return UINT32_MAX;
    }
    return limit > match->frames_before ? (uint32_t)(limit - match->frames_before) : 0;
}

uint32_t kwi_round_final(const kwi_match *match) {
    uint32_t final = kwi_inputs_complete(&match->simulation.inputs, match->players);
    if (!match->desc.is_host && match->info.player != KW_SPECTATOR) {
        final = kwi_earlier(final, match->guest.link.known[match->info.player]);
    }
    return final;
}

// The furthest that the world may go in this round.
static uint32_t last_frame(const kwi_match *match) {
    const bool is_ending = match->ending.cause != KWI_NOT_ENDING;
    return kwi_earlier(kwi_round_limit(match), is_ending ? match->ending.frame : UINT32_MAX);
}

void kwi_round_end_match(kwi_match *match, const kw_error *why) {
    if (match->info.state != KW_MATCH_OVER) {
        kwi_simulation_go_back(&match->simulation);
        match->simulation.is_stopped = true;
        match->info.state = KW_MATCH_OVER;
        match->info.stalled = false;
        match->info.news = *why;
    } else if (match->info.news.code == KW_OK && why->code != KW_OK) {
        match->info.news = *why;
    }
    if (match->desc.is_host && match->ending.cause != KWI_ENDING_OUT_OF_STEP) {
        match->ending =
            (kwi_ending){.cause = KWI_ENDING_HOST_LEFT, .frame = kwi_round_final(match)};
    }
}

void kwi_round_end_out_of_step(kwi_match *match, kwi_ending ending) {
    kw_error who;
    kw_error why;
    kw_error_set(&who, KW_OK, "player %" PRId32, ending.player + 1);
    kw_error_set(&why, KW_ERROR_MISMATCH,
                 "the match is out of step: at frame %" PRIu32
                 " the hash of %s differs from the host's",
                 ending.frame, ending.player == KW_SPECTATOR ? "this spectator" : who.message);
    match->ending = ending;
    kwi_round_end_match(match, &why);
}

void kwi_round_begin(kwi_match *match) {
    const kwi_match_hooks *hooks = &match->desc.hooks;
    kwi_simulation_go_back(&match->simulation); // a recording ends on a confirmed frame
    match->round = match->start.round;
    match->frames_before = match->start.frames_before;
    match->ending = (kwi_ending){0};
    match->info.state = KW_MATCH_PLAYING;
    hooks->start(hooks->simulation.context, match->start.seed, match->start.data.data);
    kw_error error;
    if (!kwi_simulation_begin(&match->simulation, &error)) {
        kwi_round_end_match(match, &error);
    }
}

// What lies past a gap, or past the ring's room, is left out. It will be sent again.
void kwi_round_take_inputs(kwi_match *match, int32_t player, const kwi_input_run *run) {
    kwi_inputs *inputs = &match->simulation.inputs;
    const uint32_t end =
        kwi_earlier(run->first + run->count, match->simulation.confirmed + KWI_INPUT_RING_SIZE);
    while (run->first <= inputs->known[player] && inputs->known[player] < end) {
        kwi_inputs_append(inputs, player, run->inputs[inputs->known[player] - run->first]);
    }
}

static void run_to(kwi_match *match, uint32_t frame, bool is_urgent) {
    kw_error error;
    if (!kwi_simulation_run(&match->simulation, kwi_earlier(frame, last_frame(match)),
                            kwi_round_final(match), is_urgent, &error)) {
        kwi_round_end_match(match, &error);
    }
}

void kwi_round_confirm_all(kwi_match *match) {
    if (match->info.state == KW_MATCH_PLAYING && !match->simulation.is_in_hook) {
        const uint32_t near = match->simulation.frame + KW_MAX_INPUT_DELAY; // for a spectator
        run_to(match, kwi_earlier(kwi_round_final(match), near), true);
    }
}

// The frames that the delay skips at the start have no input.
static void take_own_input(kwi_match *match) {
    const kwi_match_hooks *hooks = &match->desc.hooks;
    const int32_t player = match->info.player;
    kwi_inputs *inputs = &match->simulation.inputs;
    const uint32_t frame = match->simulation.frame + (uint32_t)match->desc.options.input_delay;
    const kw_input input = hooks->input(hooks->simulation.context, player);
    while (inputs->known[player] <= frame && inputs->known[player] < last_frame(match)) {
        kwi_inputs_append(inputs, player, inputs->known[player] == frame ? input : (kw_input){0});
    }
}

// The host plays each seat that is not taken, by pressing nothing.
static void play_vacant_seats(kwi_match *match) {
    kwi_inputs *inputs = &match->simulation.inputs;
    if (!match->desc.is_host || match->ending.cause != KWI_NOT_ENDING) {
        return;
    }
    for (int32_t player = 0; player < match->players; player++) {
        while (match->info.seats[player].state != KW_SEAT_TAKEN &&
               inputs->known[player] < inputs->known[KWI_HOST]) {
            kwi_inputs_append(inputs, player, (kw_input){0});
        }
    }
}

static void play_own_seat(kwi_match *match) {
    const uint32_t frame = match->simulation.frame;
    play_vacant_seats(match);
    const uint32_t window_end = kwi_round_final(match) + (uint32_t)match->desc.options.window;
    const bool may_step = frame < window_end && frame < last_frame(match);
    run_to(match, frame, !may_step); // first, since a demo looks at the world to choose its input
    if (may_step && match->info.state == KW_MATCH_PLAYING) {
        take_own_input(match);
        play_vacant_seats(match);
        run_to(match, frame + 1, false);
    }
}

static void spectate(kwi_match *match) {
    const uint32_t frame = match->simulation.frame;
    const uint32_t waiting = kwi_round_final(match) - frame;
    const bool is_far_behind = waiting > SPECTATOR_FAR_BEHIND;
    const uint32_t steps = is_far_behind
                               ? kwi_earlier(waiting - SPECTATOR_BUFFER, SPECTATOR_CATCH_UP)
                               : kwi_earlier(waiting, 1);
    const float lead = SPECTATOR_BUFFER - (float)(waiting - steps);
    match->spectator_lead = kw_lerp(match->spectator_lead, lead, SPECTATOR_SMOOTHING);
    match->simulation.is_muted = is_far_behind;
    run_to(match, frame + steps, true);
    match->simulation.is_muted = false;
}

static void leave_if_finished(kwi_match *match) {
    const uint32_t confirmed = match->simulation.confirmed;
    if (confirmed >= kwi_round_limit(match)) {
        kwi_match_leave(match);
    } else if (match->ending.cause == KWI_ENDING_HOST_LEFT && confirmed >= match->ending.frame) {
        kw_error why;
        kw_error_set(&why, KW_OK, "the host left at frame %" PRIu32, confirmed);
        kwi_round_end_match(match, &why);
    }
}

bool kwi_round_play(kwi_match *match) {
    const uint32_t frame = match->simulation.frame;
    if (match->info.player == KW_SPECTATOR) {
        spectate(match);
    } else {
        play_own_seat(match);
    }
    const bool stepped = match->simulation.frame > frame;
    if (match->info.state == KW_MATCH_PLAYING) {
        match->info.stalled = !stepped && frame < last_frame(match);
        match->info.stalls += match->info.stalled;
        leave_if_finished(match);
    }
    return stepped;
}
