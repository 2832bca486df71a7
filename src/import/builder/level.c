// Putting layers and levels together from the builder's lists.
#include "import/builder/builder.h"

kw_map_layer kwi_map_plain_layer(void) {
    return (kw_map_layer){.name = "",
                          .class_name = "",
                          .group = "",
                          .visible = true,
                          .opacity = 1,
                          .tint = kw_rgb(0xFFFFFF),
                          .parallax = {1, 1}};
}

void kwi_map_add_layer(kwi_map_builder *builder, const kw_map_layer *layer,
                       const kwi_layer_content *content) {
    kwi_layer_content *kept = kwi_map_new(builder, 1, sizeof *kept);
    if (!kept) {
        return;
    }
    *kept = *content;
    kwi_map_take_cells(builder, kept);
    kept->loose = kwi_map_take(builder, &builder->loose, sizeof *kept->loose, &kept->loose_count);
    kw_map_layer added = *layer;
    added.content = kept;
    kwi_map_push(builder, &builder->contents, &kept, sizeof(kwi_layer_content *));
    kwi_map_push(builder, &builder->layers, &added, sizeof added);
}

void kwi_map_add_level(kwi_map_builder *builder, const kw_level *level,
                       const kwi_level_content *content) {
    kw_level added = *level;
    kw_map_layer *layers =
        kwi_map_take(builder, &builder->layers, sizeof *layers, &added.layer_count);
    added.layers = layers;
    added.objects =
        kwi_map_take(builder, &builder->objects, sizeof *added.objects, &added.object_count);
    kwi_level_content *kept = kwi_map_new(builder, 1, sizeof *kept);
    const kw_map_object **by_id =
        kwi_map_new(builder, (size_t)added.object_count, sizeof(const kw_map_object *));
    if (builder->failed) {
        return;
    }
    const kw_map_object *next = added.objects;
    for (int32_t i = 0; i < added.layer_count; i++) {
        layers[i].objects = next;
        next += layers[i].object_count;
    }
    kwi_map_sort_by_id(added.objects, added.object_count, by_id);
    *kept = *content;
    kept->by_id = by_id;
    added.content = kept;
    kwi_map_push(builder, &builder->levels, &added, sizeof added);
}
