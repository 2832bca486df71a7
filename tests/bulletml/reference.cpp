// A game around libbulletml, written to be fast: a bullet without actions, or whose actions have
// ended, is four floats in an array, and a sine is taken only when a direction changes.
#include "reference.h"

#include <bulletml/bulletmlparser.h>

#include <bulletml/bulletmlparser-tinyxml.h>
#include <bulletml/bulletmlrunner.h>

#include <cmath>
#include <memory>
#include <string>
#include <vector>

struct reference_pattern {
    explicit reference_pattern(const char *file) : path(file), parser(path.c_str()) {
        parser.build();
    }
    std::string path; // the parser keeps a pointer to it
    BulletMLParserTinyXML parser;
};

namespace {

const double DEGREE = 3.14159265358979323846 / 180;

struct plain_bullet {
    float x, y, vx, vy;
};

class actor;

struct scene {
    const reference_desc *desc = nullptr;
    int frame = 0;
    reference_result result = {0, 0, 0};
    std::vector<plain_bullet> plain, plain_born;
    std::vector<std::unique_ptr<actor>> scripted;

    bool is_full() const {
        return desc->shots != nullptr && result.shots == desc->shot_capacity;
    }
};

// The emitter, or a bullet with actions.
class actor final : public BulletMLRunner {
  public:
    template <typename Source>
    actor(Source *source, scene *owner, double start_x, double start_y)
        : BulletMLRunner(source), x(start_x), y(start_y), stage(owner) {
    }

    void step() {
        run();
        x += velocity_x();
        y += velocity_y();
    }

    double velocity_x() const {
        return heading_x * speed + accel_x;
    }
    double velocity_y() const {
        return heading_y * speed + accel_y;
    }

    double getBulletDirection() override {
        return direction;
    }
    double getAimDirection() override {
        const kw_vec2 target = stage->desc->targets[stage->frame];
        const double aim = std::atan2(target.x - x, y - target.y) / DEGREE;
        return aim < 0 ? aim + 360 : aim;
    }
    double getBulletSpeed() override {
        return speed;
    }
    double getDefaultSpeed() override {
        return 1;
    }
    double getRank() override {
        return stage->desc->rank;
    }
    double getRand() override {
        return stage->desc->rand;
    }
    int getTurn() override {
        return stage->frame;
    }
    double getBulletSpeedX() override {
        return accel_x;
    }
    double getBulletSpeedY() override {
        return accel_y;
    }
    void doVanish() override {
        vanished = true;
    }
    void doChangeDirection(double degrees) override {
        direction = degrees - 360 * std::floor(degrees / 360);
        heading_x = std::sin(direction * DEGREE);
        heading_y = -std::cos(direction * DEGREE);
    }
    void doChangeSpeed(double value) override {
        speed = value;
    }
    void doAccelX(double value) override {
        accel_x = value;
    }
    void doAccelY(double value) override {
        accel_y = value;
    }

    void createSimpleBullet(double shot_direction, double shot_speed) override {
        note_shot(shot_direction, shot_speed);
        const float angle = static_cast<float>(shot_direction * DEGREE);
        const float length = static_cast<float>(shot_speed);
        stage->plain_born.push_back({static_cast<float>(x), static_cast<float>(y),
                                     std::sin(angle) * length, -std::cos(angle) * length});
    }
    void createBullet(BulletMLState *state, double shot_direction, double shot_speed) override {
        note_shot(shot_direction, shot_speed);
        stage->scripted.emplace_back(new actor(state, stage, x, y));
        stage->scripted.back()->doChangeDirection(shot_direction);
        stage->scripted.back()->speed = shot_speed;
    }

    double x, y;
    bool vanished = false;
    bool has_many_tops = false;

  private:
    void note_shot(double shot_direction, double shot_speed) {
        if (stage->is_full()) {
            return;
        }
        if (stage->desc->shots != nullptr) {
            stage->desc->shots[stage->result.shots] = {stage->frame, x, y, shot_direction,
                                                       shot_speed};
        }
        stage->result.shots++;
    }

    scene *stage;
    double direction = 180, speed = 0;
    double heading_x = 0, heading_y = 1;
    double accel_x = 0, accel_y = 0;
};

// Where bullets end in one frame.
struct hazards {
    kw_rect kept;
    kw_vec2 target;
    float reach_squared;

    bool ends(float x, float y, size_t *hits) const {
        const bool is_outside =
            x < kept.x || x > kept.x + kept.w || y < kept.y || y > kept.y + kept.h;
        const bool is_hit =
            (x - target.x) * (x - target.x) + (y - target.y) * (y - target.y) < reach_squared;
        *hits += is_hit;
        return is_hit || (is_outside && kept.w > 0);
    }
};

void move_plain(scene *stage, const hazards now) {
    plain_bullet *bullets = stage->plain.data();
    size_t count = stage->plain.size();
    size_t hits = 0;
    for (size_t i = 0; i < count;) {
        bullets[i].x += bullets[i].vx;
        bullets[i].y += bullets[i].vy;
        if (now.ends(bullets[i].x, bullets[i].y, &hits)) {
            bullets[i] = bullets[--count];
        } else {
            i++;
        }
    }
    stage->result.hits += hits;
    stage->plain.resize(count);
}

// Runs the first `count`, which were born in earlier frames, and keeps the order of all.
void run_scripted(scene *stage, size_t count, const hazards now) {
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        actor *bullet = stage->scripted[i].get();
        bullet->step();
        const float x = static_cast<float>(bullet->x);
        const float y = static_cast<float>(bullet->y);
        if (bullet->vanished || now.ends(x, y, &stage->result.hits)) {
            continue;
        }
        if (bullet->isEnd()) {
            stage->plain_born.push_back({x, y, static_cast<float>(bullet->velocity_x()),
                                         static_cast<float>(bullet->velocity_y())});
        } else {
            stage->scripted[kept++].swap(stage->scripted[i]);
        }
    }
    stage->scripted.erase(stage->scripted.begin() + static_cast<std::ptrdiff_t>(kept),
                          stage->scripted.begin() + static_cast<std::ptrdiff_t>(count));
}

// The library reports the end of the first top action to end, so an emitter with several is kept.
void run_emitters(std::vector<std::unique_ptr<actor>> *emitters) {
    size_t kept = 0;
    for (std::unique_ptr<actor> &emitter : *emitters) {
        emitter->step();
        if (!emitter->vanished && (emitter->has_many_tops || !emitter->isEnd())) {
            (*emitters)[kept++].swap(emitter);
        }
    }
    emitters->resize(kept);
}

} // namespace

reference_pattern *reference_load(const char *path) {
    return new reference_pattern(path);
}

void reference_free(reference_pattern *pattern) {
    delete pattern;
}

reference_result reference_run(reference_pattern *const *patterns, size_t count,
                               const reference_desc *desc) {
    scene stage;
    stage.desc = desc;
    std::vector<std::unique_ptr<actor>> emitters;
    for (size_t i = 0; i < count; i++) {
        BulletMLParser *parser = &patterns[i]->parser;
        emitters.emplace_back(new actor(parser, &stage, desc->emitter.x, desc->emitter.y));
        emitters.back()->has_many_tops = parser->getTopActions().size() > 1;
    }
    for (; stage.frame < desc->frames && !stage.is_full(); stage.frame++) {
        const hazards now = {desc->kept, desc->targets[stage.frame], desc->reach * desc->reach};
        const size_t older = stage.scripted.size();
        run_emitters(&emitters);
        move_plain(&stage, now);
        run_scripted(&stage, older, now);
        stage.plain.insert(stage.plain.end(), stage.plain_born.begin(), stage.plain_born.end());
        stage.plain_born.clear();
    }
    stage.result.survivors = stage.plain.size() + stage.scripted.size();
    return stage.result;
}
