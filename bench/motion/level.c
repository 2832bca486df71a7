#include "sliders.h"

#include <stdlib.h>

enum { BODIES_PER_STRETCH = 64, COLUMNS_PER_WALL = 10, TALLEST_WALL = 2 };

// Each storey is a closed corridor, with low walls and ledges in it.
bool level_create(level *made, int32_t body_count) {
    made->stretches = (body_count + BODIES_PER_STRETCH - 1) / BODIES_PER_STRETCH;
    made->columns = made->stretches * STRETCH_COLUMNS;
    made->cells = calloc((size_t)made->columns, LEVEL_ROWS);
    if (!made->cells) {
        return false;
    }
    kw_random random = {1};
    for (int32_t row = 0; row < LEVEL_ROWS; row++) {
        uint8_t *cells = made->cells + (size_t)row * (size_t)made->columns;
        for (int32_t column = 0; column < made->columns; column++) {
            cells[column] = row % STOREY_ROWS == 0 || column == 0 || column == made->columns - 1;
            const bool is_floor = row > 0 && row % STOREY_ROWS == 0;
            if (is_floor && kw_random_int(&random, 1, COLUMNS_PER_WALL) == 1) {
                const int32_t top = kw_random_int(&random, 1, TALLEST_WALL);
                const int32_t bottom = kw_random_int(&random, 1, top);
                for (int32_t height = bottom; height <= top; height++) {
                    cells[column - height * made->columns] = 1;
                }
            }
        }
    }
    return true;
}

void level_destroy(level *made) {
    free(made->cells);
}

body level_place_body(const level *in, kw_random *random) {
    const int32_t storey = kw_random_int(random, 0, STOREYS - 1);
    const float x = kw_random_float(random, 2 * TILE, (float)(in->columns - 2) * TILE);
    const float speed = kw_random_float(random, 0.6F, 2);
    return (body){.pos = {x, (float)(storey * STOREY_ROWS + 2) * TILE},
                  .pace = kw_random_int(random, 0, 1) ? speed : -speed,
                  .phase = kw_random_int(random, 0, HOP_PERIOD - 1)};
}

// Goes from 0 up to `length` and back, by one on each frame.
static int32_t to_and_fro(int32_t frame, int32_t length) {
    const int32_t along = frame % (2 * length);
    return along < length ? along : 2 * length - along;
}

float level_scroll(int32_t frame) {
    enum { FRAMES_EACH_WAY = 600 };
    return -0.5F * (float)to_and_fro(frame, FRAMES_EACH_WAY);
}

kw_vec2 level_platform(int32_t storey, int32_t stretch, int32_t frame) {
    enum { MARGIN = 3 * TILE, LAG = 17 };
    const int32_t swing = to_and_fro(frame + LAG * (storey + stretch), PLATFORM_SWING);
    return kw_vec((float)(stretch * STRETCH_COLUMNS * TILE + MARGIN + swing),
                  (float)((storey + 1) * STOREY_ROWS * TILE - PLATFORM_HEIGHT));
}
