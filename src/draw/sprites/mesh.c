// Triangles with an image stretched over them.
#include "draw/sprites/sprite.h"

static kw_vertex place_vertex(const kw_draw *draw, kw_vertex vertex, float fade) {
    return (kw_vertex){.pos = kwi_transform_point(&draw->surface->state.transform, vertex.pos),
                       .uv = {kw_clamp(vertex.uv.x, 0, 1), kw_clamp(vertex.uv.y, 0, 1)},
                       .color = kwi_draw_ink(draw, vertex.color, fade)};
}

static void report_index(kw_draw *draw, const char *name, int32_t index, int32_t count) {
    kw_error problem;
    kw_error_set(&problem, KW_ERROR_INVALID, "a mesh of %s has the index %d, and only %d vertices",
                 name ? name : "plain colours", index, count);
    kwi_draw_report(draw, &problem);
}

void kw_draw_mesh(kw_draw *draw, const char *name, const kw_mesh_desc *desc) {
    const kwi_cell *cell =
        name ? kwi_sheet_cell(draw, kwi_sheet_get(draw, name, NULL), desc->frame) : NULL;
    if (name && !cell) {
        return;
    }
    const int32_t count = desc->indices ? desc->index_count : desc->vertex_count;
    for (int32_t first = 0; first < count - 2; first += 3) {
        kw_vertex corners[3];
        for (int32_t i = 0; i < 3; i++) {
            const int32_t index = desc->indices ? desc->indices[first + i] : first + i;
            if (index >= desc->vertex_count) {
                report_index(draw, name, index, desc->vertex_count);
                return;
            }
            corners[i] = place_vertex(draw, desc->vertices[index], desc->fade);
        }
        kwi_draw_placed_triangle(draw, corners, cell);
    }
}
