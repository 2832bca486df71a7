// Making a match, and the order of things in one of its frames.
#include "net/match/state.h"

#include <kowaza/world.h>

#include <inttypes.h>
#include <string.h>

// A longer frame means that this program stood still, and the others are not to blame for that.
#define LONGEST_FRAME 0.25 // seconds

// A peer that is ahead makes its frames longer, and one that is behind makes them shorter.
#define STRETCH_PER_FRAME_OF_LEAD 0.015f
#define MAX_STRETCH 0.1f

enum {
    DEFAULT_INPUT_DELAY = 2,
    DEFAULT_WINDOW = 30,
    DEFAULT_TIMEOUT = 5,
    MAX_TIMEOUT = 60,
    MAX_START_SIZE = KWI_NET_MAX_CHUNKS * KWI_NET_CHUNK_SIZE,
    MAX_PACKETS_IN_A_FRAME = 1024, // so that a flood cannot keep the frame from ending
    HOST_SLACK = 3, // guests follow the host's clock, unless they fall this many frames behind
};

static bool check_range(const char *what, double value, int least, int most, kw_error *error) {
    return (value >= least && value <= most) ||
           kw_error_set(error, KW_ERROR_INVALID, "a match's %s must be from %d to %d, not %g", what,
                        least, most, value);
}

bool kwi_match_check(const kw_world *world, const kw_match_desc *options, kw_error *error) {
    const kw_world_desc *game = kw_world_get_desc(world);
    if (game->players < 2) {
        return kw_error_set(error, KW_ERROR_INVALID, "a game of one player cannot go online");
    }
    if (game->start_size > MAX_START_SIZE) {
        return kw_error_set(error, KW_ERROR_LIMIT,
                            "a match's start data may be %d bytes at most, and this is %zu",
                            MAX_START_SIZE, game->start_size);
    }
    return check_range("input_delay", options->input_delay, -1, KW_MAX_INPUT_DELAY, error) &&
           check_range("window", options->window, 0, KWI_MAX_WINDOW, error) &&
           check_range("timeout", options->timeout, 0, MAX_TIMEOUT, error) &&
           (options->players == 0 ||
            check_range("players", options->players, 2, game->players, error));
}

static kw_match_desc with_defaults(const kw_match_desc *given, int32_t players) {
    const int32_t delay = given->input_delay != 0 ? given->input_delay : DEFAULT_INPUT_DELAY;
    return (kw_match_desc){.input_delay = delay > 0 ? delay : 0,
                           .window = given->window > 0 ? given->window : DEFAULT_WINDOW,
                           .timeout = given->timeout > 0 ? given->timeout : DEFAULT_TIMEOUT,
                           .players = given->players > 0 ? given->players : players,
                           .no_spectators = given->no_spectators};
}

static bool make_room(kwi_start *start, const kwi_match_desc *desc, kw_error *error) {
    const size_t size = kw_world_get_desc(desc->world)->start_size;
    start->data.allocator = desc->allocator;
    if (!kw_buffer_reserve(&start->data, size + 1)) { // even empty data needs an address
        return kw_error_set(error, KW_ERROR_MEMORY, "out of memory for a match");
    }
    kw_buffer_extend(&start->data, size);
    return true;
}

static bool open_side(kwi_match *match, const kw_match_desc *options, kw_error *error) {
    if (!match->desc.is_host) {
        match->info.state = KW_MATCH_CONNECTING;
        match->info.player = KW_SPECTATOR;
        match->guest.hello = (kwi_hello){.game = match->identity, .spectate = options->spectate};
        return kwi_password_digest(options->password, &match->guest.password_digest, error);
    }
    if (!make_room(&match->host.restart, &match->desc, error) ||
        !kwi_host_open(match, options->password, error)) {
        return false;
    }
    kwi_match_ask_restart(match, options->seed, options->start_data);
    return true;
}

kwi_match *kwi_match_create(const kwi_match_desc *desc, kw_error *error) {
    if (!kwi_match_check(desc->world, &desc->options, error)) {
        return NULL;
    }
    kwi_match *match = KW_NEW(desc->allocator, kwi_match, 1);
    if (!match) {
        kw_error_set(error, KW_ERROR_MEMORY, "out of memory for a match");
        return NULL;
    }
    match->players = kw_world_get_desc(desc->world)->players;
    match->desc = *desc;
    match->desc.options = with_defaults(&desc->options, match->players);
    match->identity = kwi_identity_of(desc->world);
    match->simulation.world = desc->world;
    match->simulation.hooks = desc->hooks.simulation;
    match->simulation.allocator = desc->allocator;
    match->simulation.check_sync = desc->check_sync;
    if (!make_room(&match->start, desc, error) || !open_side(match, &desc->options, error)) {
        kwi_match_destroy(match);
        return NULL;
    }
    match->transport = *desc->options.transport;
    return match;
}

void kwi_match_close(kwi_match *match) {
    if (match->transport.close) {
        match->transport.close(match->transport.context);
    }
    match->transport = (kw_transport){0};
}

void kwi_match_destroy(kwi_match *match) {
    if (match) {
        kwi_match_close(match);
        kwi_simulation_free(&match->simulation);
        kw_buffer_free(&match->start.data);
        kw_buffer_free(&match->host.restart.data);
        kw_free(match->desc.allocator, match);
    }
}

void kwi_match_report(kwi_match *match, const kw_error *news) {
    if (match->info.state != KW_MATCH_OVER) {
        match->info.news = *news;
        match->desc.hooks.report(match->desc.hooks.simulation.context, news);
    }
}

// People count players from 1.
void kwi_match_report_seat(kwi_match *match, int32_t player) {
    const kw_seat *seat = &match->info.seats[player];
    kw_error news;
    if (seat->state == KW_SEAT_EMPTY || seat->state == KW_SEAT_TAKEN) {
        kw_error_set(&news, KW_OK, "player %" PRId32 " %s", player + 1,
                     seat->state == KW_SEAT_TAKEN ? "joined" : "left");
    } else if (seat->left_at >= kwi_round_limit(match)) {
        return; // it stayed for as long as this peer will
    } else {
        kw_error_set(&news, KW_OK, "player %" PRId32 " %sleft at frame %" PRIu32, player + 1,
                     seat->state == KW_SEAT_SILENT ? "fell silent, and " : "", seat->left_at);
    }
    kwi_match_report(match, &news);
}

static void receive_packets(kwi_match *match) {
    kwi_packet *packet = &match->incoming;
    for (int32_t i = 0; i < MAX_PACKETS_IN_A_FRAME; i++) {
        uint8_t bytes[KW_MAX_PACKET_SIZE];
        uint64_t peer = 0;
        const size_t size = match->transport.receive(match->transport.context, &peer, bytes);
        if (size == 0) {
            return;
        }
        const bool is_taken = kwi_packet_read(packet, bytes, size) &&
                              (match->desc.is_host ? kwi_host_receive(match, peer, packet)
                                                   : kwi_guest_receive(match, packet));
        match->info.bytes_received += size;
        match->info.packets_dropped += !is_taken;
    }
}

static bool has_taken_leave(const kwi_match *match) {
    for (int32_t i = 0; i < KWI_MAX_GUESTS; i++) {
        if (match->host.members[i].is_present) {
            return false;
        }
    }
    return match->desc.is_host ? match->info.state == KW_MATCH_OVER : match->guest.is_closed;
}

static void publish_counts(kwi_match *match) {
    match->info.confirmed_frame = match->simulation.confirmed;
    match->info.rollbacks = match->simulation.rollbacks;
    match->info.frames_repeated = match->simulation.frames_repeated;
}

bool kwi_match_update(kwi_match *match, double seconds_since_last) {
    if (kwi_match_is_closed(match)) {
        return false;
    }
    const bool is_host = match->desc.is_host;
    match->now += seconds_since_last < LONGEST_FRAME ? seconds_since_last : LONGEST_FRAME;
    receive_packets(match);
    (is_host ? kwi_host_decide : kwi_guest_decide)(match);
    const bool stepped = match->info.state == KW_MATCH_PLAYING && kwi_round_play(match);
    (is_host ? kwi_host_send : kwi_guest_send)(match, stepped);
    if (match->transport.flush) {
        match->transport.flush(match->transport.context);
    }
    if (has_taken_leave(match)) {
        kwi_match_close(match);
    }
    publish_counts(match);
    return stepped;
}

static float lead_of(const kwi_match *match) {
    if (!match->desc.is_host) {
        return match->info.player == KW_SPECTATOR ? match->spectator_lead : match->guest.link.lead;
    }
    float lead = 0;
    for (int32_t i = 0; i < KWI_MAX_GUESTS; i++) {
        const kwi_member *member = &match->host.members[i];
        if (member->is_present && member->player != KW_SPECTATOR) {
            lead = kw_max(lead, member->link.lead - HOST_SLACK);
        }
    }
    return lead;
}

float kwi_match_stretch(const kwi_match *match) {
    const float lead = match->info.state == KW_MATCH_PLAYING ? lead_of(match) : 0;
    return kw_clamp(lead * STRETCH_PER_FRAME_OF_LEAD, -MAX_STRETCH, MAX_STRETCH);
}

void kwi_match_ask_restart(kwi_match *match, uint64_t seed, const void *start_data) {
    const bool is_playing = match->info.state == KW_MATCH_PLAYING;
    if (!match->desc.is_host) {
        match->guest.wants_restart = is_playing;
        return;
    }
    kwi_start *restart = &match->host.restart;
    restart->seed = seed;
    if (start_data) {
        memcpy(restart->data.data, start_data, restart->data.size);
    } else {
        memset(restart->data.data, 0, restart->data.size);
    }
    match->info.seats[KWI_HOST].wants_restart = is_playing;
}

void kwi_match_leave(kwi_match *match) {
    kw_error why;
    kwi_round_confirm_all(match);
    kw_error_set(&why, KW_OK, "left the match at frame %" PRIu32, match->simulation.confirmed);
    kwi_round_end_match(match, &why);
    publish_counts(match);
}

void kwi_match_go_back(kwi_match *match) {
    kwi_simulation_go_back(&match->simulation);
}

const kw_match_info *kwi_match_info(const kwi_match *match) {
    return &match->info;
}

bool kwi_match_is_closed(const kwi_match *match) {
    return match->transport.send == NULL;
}

bool kwi_match_reached_limit(const kwi_match *match) {
    return match->round > 0 && match->simulation.confirmed >= kwi_round_limit(match);
}

const kw_replay *kwi_match_out_of_step(const kwi_match *match, uint32_t *frame) {
    *frame = match->ending.frame;
    return match->ending.cause == KWI_ENDING_OUT_OF_STEP ? match->simulation.replay : NULL;
}
