// A script in C++: it fires three rings, and prints when it is done.
#include <kowaza/kowaza.h>

#include <cstdio>

namespace {

enum { FAIRY, ORB };

KW_STATE(fairy_state, { int32_t round; });

void fire_ring(kw_world *world, kw_vec2 pos) {
    kw_emit_desc ring{};
    ring.pos = pos;
    ring.count = 8;
    ring.ring = true;
    ring.speed = 1;
    kw_emit(world, ORB, &ring);
}

void dance(kw_world *world, kw_task *fairy) {
    auto *state = static_cast<fairy_state *>(kw_task_state(fairy));
    KW_BEGIN(fairy);
    for (state->round = 0; state->round < 3; state->round++) {
        fire_ring(world, fairy->pos);
        KW_WAIT(fairy, 10);
    }
    KW_UNTIL(fairy, fairy->age == 45);
    std::printf("%d orbs at frame %u\n", kw_count(world, kw_of_kind(ORB)), kw_frame(world));
    KW_END(fairy);
}

void define(kw_app *, kw_world *world) {
    kw_kind_desc fairy{};
    fairy.state_size = sizeof(fairy_state);
    fairy.update = dance;
    kw_define(world, FAIRY, &fairy);
    kw_kind_desc orb{};
    orb.swarm = true;
    kw_define(world, ORB, &orb);
}

} // namespace

int main(int argc, char **argv) {
    kw_app_desc game{};
    game.define = define;
    game.start = [](kw_world *world) {
        kw_spawn_desc middle{};
        middle.pos = kw_vec(320, 240);
        kw_spawn(world, FAIRY, &middle);
    };
    return kw_run(&game, argc, argv);
}
