// Telling which editor a map comes from. This is the one place that reaches the map importers.
#include "import/model/model.h"

#if KWI_HAS_TILED
#include "import/tiled/tiled.h"
#endif
#if KWI_HAS_LDTK
#include "import/ldtk/ldtk.h"
#endif

#define LEFT_OUT(editor, option) "%s: this build reads no " editor " maps, as " option " is off"

#if KWI_HAS_TILED || KWI_HAS_LDTK

// `tree` is NULL for a file that is not JSON.
static void read_tiled(kwi_map_builder *builder, const kw_buffer *bytes, const json_t *tree) {
#if KWI_HAS_TILED
    tree = tree ? tree : kwi_tiled_parse_xml(builder, builder->file, bytes);
    if (tree) {
        kwi_tiled_read(builder, tree);
        kwi_map_within(builder, "%s", builder->desc->name);
    }
#else
    (void)bytes;
    (void)tree;
    kwi_map_fail(builder, NULL, KW_ERROR_UNSUPPORTED, LEFT_OUT("Tiled", "KOWAZA_IMPORT_TILED"),
                 builder->file);
#endif
}

static void read_ldtk(kwi_map_builder *builder, const json_t *tree) {
#if KWI_HAS_LDTK
    kwi_ldtk_read(builder, tree);
    kwi_map_within(builder, "%s", builder->desc->name);
#else
    (void)tree;
    kwi_map_fail(builder, NULL, KW_ERROR_UNSUPPORTED, LEFT_OUT("LDtk", "KOWAZA_IMPORT_LDTK"),
                 builder->file);
#endif
}

static void read_any(kwi_map_builder *builder, const kw_buffer *bytes) {
    if (!kwi_map_is_json(bytes)) {
        read_tiled(builder, bytes, NULL);
        return;
    }
    const json_t *tree = kwi_map_parse_json(builder, builder->file, bytes);
    if (json_object_get(tree, "jsonVersion") || json_object_get(tree, "__header__")) {
        read_ldtk(builder, tree);
    } else if (tree) {
        read_tiled(builder, bytes, tree);
    }
}

kw_map *kw_map_read(const kw_map_desc *desc, kw_error *error) {
    KW_ASSERT(desc->name && desc->read, "kw_map_read needs a name, and a function that reads");
    kwi_map_builder builder;
    kwi_map_begin(&builder, desc);
    kw_buffer bytes;
    if (kwi_map_read_file(&builder, desc->name, &bytes)) {
        read_any(&builder, &bytes);
    }
    kw_buffer_free(&bytes);
    return kwi_map_finish(&builder, error);
}

#else

kw_map *kw_map_read(const kw_map_desc *desc, kw_error *error) {
    kw_error_set(error, KW_ERROR_UNSUPPORTED,
                 LEFT_OUT("Tiled or LDtk", "each of KOWAZA_IMPORT_TILED and KOWAZA_IMPORT_LDTK"),
                 desc->name);
    return NULL;
}

#endif

void kw_map_destroy(kw_map *map) {
    if (map) {
        kw_arena arena = kwi_map_model_of(map)->arena;
        kw_arena_free(&arena);
    }
}
