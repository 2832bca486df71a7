#include "table.h"

table *table_create(weather conditions, uint64_t network_seed) {
    table *t = KW_NEW(NULL, table, 1);
    assert_non_null(t);
    t->net.weather = conditions;
    t->net.random.state = network_seed;
    t->seed = TABLE_SEED;
    for (size_t i = 0; i < sizeof t->start.level; i++) {
        t->start.level[i] = (uint8_t)(i % 251);
    }
    return t;
}

void table_destroy(table *t) {
    for (int32_t i = 0; i < t->count; i++) {
        peer_close(&t->peers[i]);
        assert_int_equal(t->net.nodes[i].closes, 1);
    }
    network_free(&t->net);
    kw_free(NULL, t);
}

peer *table_add(table *t, peer_desc desc) {
    const int32_t node = t->count++;
    if (node == 0) {
        desc.options.seed = t->seed;
        desc.options.start_data = &t->start;
    }
    peer_open(&t->peers[node], &t->net, node, &desc);
    t->peers[node].next_frame_at += kw_random_float(&t->net.random, 0, 1 / 60.0F);
    return &t->peers[node];
}

table *table_begin(weather conditions, uint64_t network_seed, peer_desc desc) {
    table *t = table_create(conditions, network_seed);
    for (int32_t i = 0; i < desc.game.players; i++) {
        table_add(t, desc);
    }
    for (int32_t i = 0; i < t->count; i++) {
        while (t->peers[i].rounds == 0) {
            assert_true(t->net.now < 20);
            table_run(t, 0.01);
        }
    }
    return t;
}

void table_run(table *t, double seconds) {
    const double end = t->net.now + seconds;
    for (;;) {
        peer *next = &t->peers[0];
        for (int32_t i = 1; i < t->count; i++) {
            next = t->peers[i].next_frame_at < next->next_frame_at ? &t->peers[i] : next;
        }
        if (next->next_frame_at > end) {
            break;
        }
        t->net.now = next->next_frame_at;
        peer_update(next, t->net.now);
    }
    t->net.now = end;
}

void table_finish(table *t) {
    const double deadline = t->net.now + 120;
    for (int32_t i = 0; i < t->count; i++) {
        while (!kwi_match_is_closed(t->peers[i].match)) {
            assert_true(t->net.now < deadline);
            table_run(t, 0.1);
        }
    }
}

static kw_input input_of(const table *t, int32_t player, uint32_t frame) {
    const kw_seat *seat = &t->peers[0].info->seats[player];
    if (seat->state != KW_SEAT_TAKEN && frame >= seat->left_at) {
        return (kw_input){0};
    }
    const peer *self = t->peers;
    while (self->rounds == 0 || self->info->player != player) {
        self++;
    }
    const int32_t asked = self->desc.options.input_delay;
    const uint32_t delay = asked == 0 ? 2 : (uint32_t)(asked > 0 ? asked : 0);
    return frame < delay ? (kw_input){0} : self->desc.script(player, frame - delay);
}

static void keep_cues(const kw_world *world, kw_cue_type type, kw_buffer *kept) {
    int32_t count = 0;
    const kw_cue *cues = kw_world_cues(world, &count);
    for (int32_t i = 0; i < count && kept; i++) {
        if (cues[i].type == type) {
            kw_buffer_append(kept, &cues[i], sizeof *cues);
        }
    }
}

uint64_t table_local_hash(table *t, uint32_t frames, kw_cue_type type, kw_buffer *cues) {
    game options = {.players = t->peers[0].desc.game.players};
    kw_world *world = game_create(&options, (kw_world_desc){0});
    kw_world_start(world, t->seed, &t->start, NULL);
    keep_cues(world, type, cues);
    for (uint32_t frame = 0; frame < frames; frame++) {
        kw_input inputs[KW_MAX_PLAYERS];
        for (int32_t player = 0; player < options.players; player++) {
            inputs[player] = input_of(t, player, frame);
        }
        kw_world_step(world, inputs);
        keep_cues(world, type, cues);
    }
    const uint64_t hash = kw_world_hash(world);
    kw_world_destroy(world);
    return hash;
}

static uint64_t hash_of_playback(peer *self) {
    kw_error error;
    kw_buffer file = {0};
    assert_true(kw_replay_write(self->recording, self->world, &file));
    kw_replay *replay = kw_replay_read(file.data, file.size, NULL, &error);
    assert_ok(replay, &error);
    kw_world *world = game_create(&self->desc.game, (kw_world_desc){0});
    assert_ok(kw_replay_start(replay, world, &error), &error);
    while (kw_frame(world) < kw_replay_get_info(replay).last_frame) {
        assert_ok(kw_replay_step(replay, world, &error), &error);
    }
    const uint64_t hash = kw_world_hash(world);
    kw_world_destroy(world);
    kw_replay_destroy(replay);
    kw_buffer_free(&file);
    return hash;
}

void table_check_peer(table *t, peer *self) {
    const uint64_t expected = table_local_hash(t, self->info->confirmed_frame, KW_CUE_GAME, NULL);
    assert_int_equal(self->info->state, KW_MATCH_OVER);
    assert_int_equal(kw_frame(self->world), self->info->confirmed_frame);
    assert_int_equal(kw_world_hash(self->world), expected);
    assert_int_equal(hash_of_playback(self), expected);
}

void table_check_all(table *t, uint32_t frames) {
    for (int32_t i = 0; i < t->count; i++) {
        const kw_match_info *info = t->peers[i].info;
        assert_ok(info->news.code == KW_OK, &info->news);
        assert_int_equal(info->confirmed_frame, frames);
        table_check_peer(t, &t->peers[i]);
    }
}
