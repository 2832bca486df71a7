#include "peer.h"

static void start(void *context, uint64_t seed, const void *start_data) {
    peer *self = context;
    self->last_round_length = kw_frame(self->world);
    self->rounds++;
    kw_world_start(self->world, seed, start_data, NULL);
    kw_replay_destroy(self->recording);
    self->recording = kw_replay_create(self->world, NULL, NULL);
    kw_buffer_clear(&self->signals);
    kw_buffer_clear(&self->sounds);
}

static kw_input next_input(void *context, int32_t player) {
    const peer *self = context;
    return self->desc.script(player, kw_frame(self->world));
}

static void confirmed(void *context) {
    peer *self = context;
    if (kw_frame(self->world) > 0) {
        KW_ASSERT(kw_frame(self->world) == kw_replay_get_info(self->recording).last_frame + 1,
                  "frames must be confirmed once each, and in order");
        kw_replay_record(self->recording, self->world, NULL);
    }
    int32_t count = 0;
    const kw_cue *cues = kw_world_cues(self->world, &count);
    for (int32_t i = 0; i < count; i++) {
        if (cues[i].type == KW_CUE_GAME) {
            kw_buffer_append(&self->signals, &cues[i], sizeof *cues);
        }
    }
}

static void play(void *context, const kw_cue *cue) {
    kw_buffer_append(&((peer *)context)->sounds, cue, sizeof *cue);
}

static void report(void *context, const kw_error *news) {
    kw_buffer_printf(&((peer *)context)->news, "%s\n", news->message);
}

void peer_open(peer *self, network *net, int32_t node, const peer_desc *desc) {
    *self = (peer){.desc = *desc,
                   .tracker = kw_tracker_create(NULL),
                   .next_frame_at = net->now,
                   .last_frame_at = net->now};
    self->desc.script = desc->script ? desc->script : game_keys;
    self->world = game_create(&self->desc.game, desc->identity);
    kw_buffer_text(&self->news, "\n");
    const kw_transport transport = network_transport(net, node);
    kwi_match_desc match = {.world = self->world,
                            .is_host = node == 0,
                            .options = desc->options,
                            .hooks = {{self, NULL, confirmed, play}, start, next_input, report},
                            .frame_limit = desc->frames ? desc->frames : KWI_MATCH_NO_LIMIT,
                            .patience = desc->patience,
                            .allocator = kw_tracker_allocator(self->tracker)};
    match.options.transport = &transport;
    kw_error error;
    self->match = kwi_match_create(&match, &error);
    KW_ASSERT(self->match, error.message);
    self->info = kwi_match_info(self->match);
}

void peer_close(peer *self) {
    kwi_match_destroy(self->match);
    KW_ASSERT(kw_tracker_report(self->tracker, NULL, NULL) == 0, "the match leaked");
    kw_tracker_destroy(self->tracker);
    kw_replay_destroy(self->recording);
    kw_world_destroy(self->world);
    kw_buffer_free(&self->signals);
    kw_buffer_free(&self->sounds);
    kw_buffer_free(&self->news);
    *self = (peer){0};
}

void peer_update(peer *self, double now) {
    const double rate = 1 + self->desc.clock_error;
    kwi_match_update(self->match, (now - self->last_frame_at) * rate);
    self->last_frame_at = now;
    self->next_frame_at = now + (1 + kwi_match_stretch(self->match)) / 60.0 / rate;
}
