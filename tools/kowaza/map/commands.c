// kowaza map draw, and kowaza map info.
#include "cli.h"
#include "files.h"
#include "map/picture.h"

#include <kowaza/vfs.h>

#include <string.h>

typedef struct open_map {
    char root[KW_PATH_SIZE]; // the folder or pack that holds its files
    kw_vfs *vfs;
    kw_assets *assets;
    kw_scope scope;
    const kw_map *map;
} open_map;

static void close_map(open_map *open) {
    kw_scope_close(&open->scope);
    kw_assets_destroy(open->assets);
    kw_vfs_destroy(open->vfs);
    *open = (open_map){0};
}

static bool open_among(open_map *open, const char *assets, const char *name, kw_error *error) {
    if (!kw_path_resolve(assets, open->root, error)) {
        return false;
    }
    open->vfs = kw_vfs_create(NULL, error);
    if (open->vfs && kw_vfs_mount(open->vfs, &(kw_mount_desc){.path = assets}, error)) {
        open->assets = kw_assets_create(&(kw_assets_desc){.vfs = open->vfs}, error);
    }
    open->map = open->assets ? kw_map_load(open->assets, name, &open->scope, error) : NULL;
    return open->map != NULL;
}

// Nothing says where a loose map's assets begin. Its own folder is tried first, and then each one
// above, for as long as the map names a file outside.
static bool open_loose(open_map *open, const char *path, kw_error *error) {
    char whole[KW_PATH_SIZE];
    char folder[KW_PATH_SIZE];
    char above[KW_PATH_SIZE];
    kw_path_info info;
    if (!kw_path_get_info(path, &info, error) || !kw_path_resolve(path, whole, error)) {
        return false;
    }
    kw_path_parent(whole, folder);
    for (;;) {
        const char *name = whole + strlen(folder);
        if (open_among(open, folder, name + strspn(name, "/\\"), error)) {
            return true;
        }
        kw_path_parent(folder, above);
        const bool leads_up = error->code == KW_ERROR_INVALID && strstr(error->message, "../");
        if (!leads_up || strlen(above) >= strlen(folder)) {
            return false;
        }
        close_map(open);
        memcpy(folder, above, sizeof folder);
    }
}

static bool open_operand(open_map *open, const cli_args *args, kw_error *error) {
    const char *assets = cli_value(args, "--assets");
    return assets ? open_among(open, assets, args->operands[0], error)
                  : open_loose(open, args->operands[0], error);
}

static const kw_level *choose_level(const kw_map *map, const cli_args *args, kw_error *error) {
    const char *name = cli_value(args, "--level");
    const kw_level *level = name ? kw_map_find_level(map, name) : &map->levels[0];
    if (!level) {
        kw_error_set(error, KW_ERROR_NOT_FOUND,
                     "%s: no level is named '%s'; 'kowaza map info' lists them", args->operands[0],
                     name);
    }
    return level;
}

// A tile set is often named like its map, and so like the picture that one would ask for.
static bool spares_inputs(const open_map *open, const char *path, kw_error *error) {
    char whole[KW_PATH_SIZE];
    const size_t length = strlen(open->root);
    if (!path || !kw_path_resolve(path, whole, NULL) || strncmp(whole, open->root, length) != 0) {
        return true;
    }
    char name[KW_NAME_SIZE] = "";
    char used[KW_NAME_SIZE];
    kw_name_canonical(whole + length + strspn(whole + length, "/\\"), name, NULL);
    bool is_input = whole[length] == '\0';
    for (kw_asset each = {0}; (each = kw_assets_next(open->assets, each)).bits;) {
        is_input |= kw_name_canonical(kw_asset_name(open->assets, each), used, NULL) &&
                    strcmp(used, name) == 0;
    }
    return !is_input || kw_error_set(error, KW_ERROR_EXISTS, "%s: is a file of the map", path);
}

static cli_status draw_map(const cli_args *args, kw_error *error) {
    open_map open = {0};
    const kw_level *level =
        open_operand(&open, args, error) ? choose_level(open.map, args, error) : NULL;
    const char *path = cli_output_path(args);
    const bool ok = level && spares_inputs(&open, path, error) &&
                    map_write_picture(open.assets, level, path, error);
    close_map(&open);
    return ok ? CLI_OK : CLI_FAILED;
}

static void print_labelled(const char *label, const char *name) {
    if (name[0]) {
        printf(" %s '", label);
        cli_print_name(stdout, name);
        putchar('\'');
    }
}

static void print_level(const kw_level *level) {
    fputs("level", stdout);
    print_labelled("named", level->name);
    printf(": %.0f by %.0f pixels\n", (double)level->bounds.w, (double)level->bounds.h);
    for (int32_t i = 0; i < level->layer_count; i++) {
        const kw_map_layer *layer = &level->layers[i];
        fputs(layer->visible ? "  layer" : "  hidden layer", stdout);
        print_labelled("named", layer->name);
        print_labelled("of class", layer->class_name);
        putchar('\n');
        for (int32_t j = 0; j < layer->object_count; j++) {
            const kw_map_object *object = &layer->objects[j];
            printf("    object %d", (int)object->id);
            print_labelled("named", object->name);
            print_labelled("of class", object->class_name);
            printf(" at (%g, %g)\n", (double)object->pos.x, (double)object->pos.y);
        }
    }
}

static cli_status describe_map(const cli_args *args, kw_error *error) {
    open_map open = {0};
    const bool ok = open_operand(&open, args, error);
    for (int32_t i = 0; ok && i < open.map->level_count; i++) {
        print_level(&open.map->levels[i]);
    }
    close_map(&open);
    return ok ? CLI_OK : CLI_FAILED;
}

#define ASSETS_OPTION                                                                              \
    { "--assets", "PATH", "the folder, pack or ZIP in which MAP is a name", false }

const cli_command map_commands[] = {
    {
        .name = "map draw",
        .operands = {"MAP"},
        .options = {{"-o", "OUT.png", "the picture", true},
                    {"--level", "NAME", "the level of an LDtk project; the first by default",
                     false},
                    ASSETS_OPTION},
        .summary = "Draw a Tiled or LDtk map as a PNG",
        .details = "It draws tile layers, image layers and tile objects as a game would, on a\n"
                   "clear background and without parallax.",
        .example = "kowaza map draw assets/cave.tmx -o cave.png",
        .run = draw_map,
    },
    {
        .name = "map info",
        .operands = {"MAP"},
        .options = {ASSETS_OPTION},
        .summary = "Check a map, and list its levels, layers and objects",
        .example = "kowaza map info assets/world.ldtk",
        .run = describe_map,
    },
    {0},
};
