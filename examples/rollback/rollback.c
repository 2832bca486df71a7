// Rollback netplay. Two machines, side by side, each run a world of their own, and trade inputs
// over a link that delays, loses and reorders packets. Each guesses what the other player holds,
// and corrects itself later. After ten seconds their hashes must be equal, or the exit status is 1.
// Left, Right and Z play the lower ship, on the left machine.
#include "duel.h"
#include "link.h"

#include <inttypes.h>
#include <stdio.h>

enum { MATCH_FRAMES = 600, WINDOW = 12 };

typedef struct machine {
    int32_t player;
    kw_world *world;
    kw_rollback *rollback;
    net_link inbox;
    kw_input inputs[MATCH_FRAMES]; // its own player's
    uint32_t acknowledged;         // how many of them the other machine is known to have
    kw_random whim;                // of the computer's play
} machine;

static machine machines[DUEL_PLAYERS];
static int32_t delay = 8;
static int32_t loss = 20;
static bool wrong_seed;
static const char *verdict; // NULL until the match is over

static bool setup(kw_app *app, kw_error *error) {
    const uint64_t seed = kw_app_next_seed(app);
    kw_random seeds = {seed};
    for (int32_t player = 0; player < DUEL_PLAYERS; player++) {
        machine *self = &machines[player];
        self->player = player;
        self->inbox = (net_link){.delay = delay, .loss = loss, .random = {kw_random_bits(&seeds)}};
        self->whim.state = kw_random_bits(&seeds);
        self->world = duel_create(wrong_seed ? seed + player : seed, error);
        if (!self->world) {
            return false;
        }
        self->rollback =
            kw_rollback_create(self->world, &(kw_rollback_desc){.window = WINDOW}, error);
        if (!self->rollback) {
            return false;
        }
    }
    return true;
}

static kw_input read_input(kw_app *app, machine *self, uint32_t frame) {
    if (self->player == 0 && !kw_app_get_info(app).headless) {
        return kw_controls_input(kw_app_controls(app), 0);
    }
    if (frame > 0 && kw_random_chance(&self->whim, 0.93f)) {
        return self->inputs[frame - 1];
    }
    return (kw_input){.buttons = KW_A | (kw_random_chance(&self->whim, 0.5f) ? KW_LEFT : KW_RIGHT)};
}

static bool receive(machine *self, uint64_t now, kw_error *error) {
    for (packet news; link_receive(&self->inbox, now, &news);) {
        self->acknowledged = news.wanted > self->acknowledged ? news.wanted : self->acknowledged;
        for (uint32_t i = 0; i < news.count; i++) {
            if (!kw_rollback_add_input(self->rollback, 1 - self->player, news.first + i,
                                       news.inputs[i], error)) {
                return false;
            }
        }
    }
    return true;
}

static bool advance(kw_app *app, machine *self, kw_error *error) {
    const uint32_t frame = kw_frame(self->world);
    if (frame == MATCH_FRAMES || !kw_rollback_can_step(self->rollback)) {
        return kw_rollback_correct(self->rollback, error);
    }
    self->inputs[frame] = read_input(app, self, frame);
    return kw_rollback_add_input(self->rollback, self->player, frame, self->inputs[frame], error) &&
           kw_rollback_step(self->rollback, error);
}

static void transmit(const machine *self, uint64_t now) {
    const int32_t other = 1 - self->player;
    packet news = {.wanted = kw_rollback_get_info(self->rollback).first_missing[other],
                   .first = self->acknowledged};
    while (news.count < PACKET_INPUTS && news.first + news.count < kw_frame(self->world)) {
        news.inputs[news.count] = self->inputs[news.first + news.count];
        news.count++;
    }
    link_send(&machines[other].inbox, now, &news);
}

static bool hashes_agree(void) {
    return kw_world_hash(machines[0].world) == kw_world_hash(machines[1].world);
}

static void conclude(kw_app *app) {
    for (const machine *self = machines; self < machines + DUEL_PLAYERS; self++) {
        printf("machine %d: hash %016" PRIx64 ", %d corrections, %d lost, %d reordered\n",
               self->player + 1, kw_world_hash(self->world),
               (int)kw_rollback_get_info(self->rollback).corrections, self->inbox.lost,
               self->inbox.reordered);
    }
    verdict = hashes_agree() ? "The hashes are equal." : "The hashes differ!";
    fprintf(hashes_agree() ? stdout : stderr, "%s\n", verdict);
    if (kw_app_get_info(app).headless) {
        kw_app_quit(app, 0);
    }
}

static void update(kw_app *app) {
    const uint64_t now = kw_app_get_info(app).frames;
    bool is_settled = true;
    for (machine *self = machines; self < machines + DUEL_PLAYERS && !verdict; self++) {
        kw_error error;
        if (!receive(self, now, &error) || !advance(app, self, &error)) {
            fprintf(stderr, "rollback: %s\n", error.message);
            kw_app_quit(app, 1);
            return;
        }
        transmit(self, now);
        is_settled &= kw_rollback_get_info(self->rollback).confirmed_frame >= MATCH_FRAMES;
    }
    if (is_settled && !verdict) {
        conclude(app);
    }
}

static void draw_machines(kw_app *app, kw_draw *draw) {
    (void)app;
    for (const machine *self = machines; self < machines + DUEL_PLAYERS; self++) {
        const kw_rect area = {8 + self->player * (DUEL_WIDTH + 8), 20, DUEL_WIDTH, DUEL_HEIGHT};
        kw_draw_rect(draw, area, kw_rgb(0x101020));
        kw_draw_world(draw, self->world, &(kw_view_desc){.area = area});
        kw_draw_printf(
            draw, &(kw_text_desc){.pos = {area.x, area.y + area.h + 6}, .line_gap = 2},
            "frame %u, score %d-%d\n%d corrections\n%d lost, %d reordered\nhash %016" PRIx64,
            kw_frame(self->world), duel_score(self->world, 0), duel_score(self->world, 1),
            (int)kw_rollback_get_info(self->rollback).corrections, self->inbox.lost,
            self->inbox.reordered, kw_world_hash(self->world));
    }
    kw_draw_text(
        draw, verdict ? verdict : "Two machines, and a bad link between them",
        &(kw_text_desc){.pos = {160, 5}, .align = KW_ALIGN_CENTER, .color = kw_rgb(0xFFD860)});
}

int main(int argc, char **argv) {
    const kw_flag_desc flags[] = {
        {.name = "--delay",
         .value = "N",
         .help = "most frames that a packet takes (8)",
         .number = &delay,
         .max = LINK_MAX_DELAY},
        {.name = "--loss",
         .value = "N",
         .help = "per cent of packets that are lost (20)",
         .number = &loss,
         .max = 80},
        {.name = "--wrong-seed",
         .help = "start the two apart, to see the check fail",
         .on = &wrong_seed},
    };
    const kw_app_desc game = {.title = "Rollback",
                              .width = 320,
                              .height = 240,
                              .background = kw_rgb(0x2C3258),
                              .flags = flags,
                              .flag_count = KW_COUNT(flags),
                              .setup = setup,
                              .update = update,
                              .draw = draw_machines};
    const int status = kw_run(&game, argc, argv);
    const bool went_apart = verdict && !hashes_agree();
    for (machine *self = machines; self < machines + DUEL_PLAYERS; self++) {
        kw_rollback_destroy(self->rollback);
        kw_world_destroy(self->world);
    }
    return went_apart ? 1 : status;
}
