// The enemies of the horde scenes in plain C.
#include "plain.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

plain_horde *plain_horde_create(const horde_scene *scene) {
    const size_t count = (size_t)scene->enemies;
    plain_horde *horde = calloc(1, sizeof *horde);
    KW_ASSERT(horde, "out of memory");
    horde->scene = *scene;
    horde->largest_radius = scene->kinds > 1 ? HORDE_LARGEST_RADIUS : HORDE_RADIUS;
    horde->cells_a_pixel = 1 / (2 * horde->largest_radius);
    horde->side = (int32_t)(horde_field_size(scene) * horde->cells_a_pixel) + 3;
    horde->enemies = calloc(count, sizeof *horde->enemies);
    horde->cells = calloc(count, sizeof *horde->cells);
    horde->entries = calloc(count, sizeof *horde->entries);
    horde->starts = calloc((size_t)horde->side * (size_t)horde->side + 1, sizeof *horde->starts);
    KW_ASSERT(horde->enemies && horde->cells && horde->entries && horde->starts, "out of memory");
    for (int32_t i = 0; i < scene->enemies; i++) {
        const horde_enemy first = horde_first_enemy(scene, i);
        horde->enemies[i] =
            (plain_enemy){.pos = first.pos, .radius = first.radius, .speed = first.speed};
    }
    horde_island_cells(horde->island);
    return horde;
}

void plain_horde_destroy(plain_horde *horde) {
    free(horde->enemies);
    free(horde->cells);
    free(horde->entries);
    free(horde->starts);
    free(horde);
}

// A vector of the right length needs no angle.
static void walk(plain_horde *horde, kw_vec2 player) {
    for (int32_t i = 0; i < horde->scene.enemies; i++) {
        plain_enemy *enemy = &horde->enemies[i];
        const kw_vec2 way = kw_vec_sub(player, enemy->pos);
        const float distance = sqrtf(kw_vec_dot(way, way));
        enemy->vel = kw_vec_scale(way, distance > 0 ? enemy->speed / distance : 0);
        enemy->pos = kw_vec_add(enemy->pos, enemy->vel);
        enemy->push = kw_vec(0, 0);
    }
}

static void fill_grid(plain_horde *horde) {
    const int32_t length = horde->side * horde->side + 1;
    int32_t *starts = horde->starts;
    memset(starts, 0, (size_t)length * sizeof *starts);
    for (int32_t i = 0; i < horde->scene.enemies; i++) {
        const kw_vec2 pos = horde->enemies[i].pos;
        horde->cells[i] = plain_cell(horde, pos.y) * horde->side + plain_cell(horde, pos.x);
        starts[horde->cells[i]]++;
    }
    for (int32_t i = 1; i < length; i++) {
        starts[i] += starts[i - 1];
    }
    for (int32_t i = 0; i < horde->scene.enemies; i++) {
        const plain_enemy *enemy = &horde->enemies[i];
        horde->entries[--starts[horde->cells[i]]] = (plain_entry){enemy->pos, enemy->radius, i};
    }
}

// With `queues` it follows the rule of `pushed_by`: the larger moves less, and the one behind gives
// way. Otherwise each takes half of the overlap, as the game's `hit` does.
static inline void part(plain_enemy *a, plain_enemy *b, kw_vec2 normal, float overlap,
                        bool queues) {
    float of_a = overlap / 2;
    float of_b = overlap / 2;
    if (queues) {
        const float lead = kw_vec_dot(kw_vec_add(a->vel, b->vel), normal);
        const float share = b->radius * b->radius / (a->radius * a->radius + b->radius * b->radius);
        of_a = kw_clamp((overlap - lead) * share, 0, overlap);
        of_b = kw_clamp((overlap + lead) * (1 - share), 0, overlap);
    }
    a->push = kw_vec_add(a->push, kw_vec_scale(normal, of_a));
    b->push = kw_vec_sub(b->push, kw_vec_scale(normal, of_b));
}

static inline void part_from_run(plain_horde *horde, plain_entry entry, int32_t begin,
                                 int32_t end) {
    for (int32_t i = begin; i < end; i++) {
        const plain_entry *other = &horde->entries[i];
        const kw_vec2 apart = kw_vec_sub(entry.pos, other->pos);
        const float squared = kw_vec_dot(apart, apart);
        const float reach = entry.radius + other->radius;
        if (squared < reach * reach && squared > 0) {
            const float distance = sqrtf(squared);
            part(&horde->enemies[entry.enemy], &horde->enemies[other->enemy],
                 kw_vec_scale(apart, 1 / distance), reach - distance, !horde->scene.pushes_in_hit);
        }
    }
}

// Each pair is met once: an enemy looks at the rest of its cell, the next cell, and the three
// below.
static void find_pushes(plain_horde *horde) {
    const int32_t *starts = horde->starts;
    for (int32_t i = 0; i < horde->scene.enemies; i++) {
        const plain_entry entry = horde->entries[i];
        const int32_t cell = horde->cells[entry.enemy];
        const int32_t below = cell + horde->side;
        part_from_run(horde, entry, i + 1, starts[cell + 2]);
        part_from_run(horde, entry, starts[below - 1], starts[below + 2]);
    }
}

static void apply_pushes(plain_horde *horde) {
    for (int32_t i = 0; i < horde->scene.enemies; i++) {
        plain_enemy *enemy = &horde->enemies[i];
        const float most = enemy->radius + enemy->speed;
        const float squared = kw_vec_dot(enemy->push, enemy->push);
        const bool limited = !horde->scene.pushes_in_hit && squared > most * most;
        enemy->pos =
            kw_vec_add(enemy->pos, kw_vec_scale(enemy->push, limited ? most / sqrtf(squared) : 1));
    }
}

// The hazards use the grid that the pushes do, so they see the enemies before these are pushed.
void plain_horde_step(plain_horde *horde) {
    const kw_vec2 player = horde_player_pos(&horde->scene, horde->frame);
    walk(horde, player);
    fill_grid(horde);
    plain_hazards_step(horde, player);
    find_pushes(horde);
    apply_pushes(horde);
    horde->frame++;
}
