// kowaza sprite draw, and kowaza sprite info. They load the file as a game does.
#include "cli.h"
#include "files.h"

#include <kowaza/image.h>
#include <kowaza/vfs.h>

typedef struct open_sprite {
    kw_vfs *vfs;
    kw_assets *assets;
    kw_image image;
    kw_sheet_info sheet;
} open_sprite;

static void close_sprite(const open_sprite *open) {
    if (open->assets) {
        kw_asset_release(open->assets, open->image.asset);
    }
    kw_assets_destroy(open->assets);
    kw_vfs_destroy(open->vfs);
}

static bool open_file(open_sprite *open, const char *path, kw_error *error) {
    char whole[KW_PATH_SIZE];
    char folder[KW_PATH_SIZE];
    if (!kw_path_resolve(path, whole, error)) {
        return false;
    }
    kw_path_parent(whole, folder);
    open->vfs = kw_vfs_create(NULL, error);
    if (open->vfs && kw_vfs_mount(open->vfs, &(kw_mount_desc){.path = folder}, error)) {
        open->assets = kw_assets_create(&(kw_assets_desc){.vfs = open->vfs}, error);
    }
    if (!open->assets) {
        return false;
    }
    open->image = kw_image_load(open->assets, kw_path_name(whole), NULL, error);
    open->sheet = kw_image_sheet_info(open->assets, open->image);
    if (open->sheet.frame_count == 0) { // any other image is one frame
        const kw_pixels pixels = kw_image_pixels(open->assets, open->image);
        open->sheet = (kw_sheet_info){
            .frame_width = pixels.width, .frame_height = pixels.height, .frame_count = 1};
    }
    return open->image.asset.bits != 0;
}

static bool write_frame(const open_sprite *open, const cli_args *args, int32_t frame,
                        kw_error *error) {
    if (frame >= open->sheet.frame_count) {
        return kw_error_set(error, KW_ERROR_NOT_FOUND, "%s: it has no frame %d, only 0 to %d",
                            args->operands[0], (int)frame, (int)open->sheet.frame_count - 1);
    }
    const kw_pixels pixels = kw_image_frame(open->assets, open->image, frame);
    return kw_pixels_write_png(&pixels, cli_output_path(args), error);
}

static cli_status draw_sprite(const cli_args *args, kw_error *error) {
    int32_t frame = 0;
    if (!cli_integer(args, "--frame", 0, INT32_MAX, &frame, error)) {
        return CLI_BAD_USAGE;
    }
    if (!cli_output_path(args)) {
        kw_error_set(error, KW_ERROR_INVALID, "-o must name a file");
        return CLI_BAD_USAGE;
    }
    open_sprite open = {0};
    const bool ok =
        open_file(&open, args->operands[0], error) && write_frame(&open, args, frame, error);
    close_sprite(&open);
    return ok ? CLI_OK : CLI_FAILED;
}

static void print_clip(const kw_clip *clip) {
    static const char *const directions[] = {[KW_CLIP_FORWARD] = "forward",
                                             [KW_CLIP_REVERSE] = "reverse",
                                             [KW_CLIP_PING_PONG] = "ping-pong",
                                             [KW_CLIP_PING_PONG_REVERSE] = "ping-pong reverse"};
    fputs("clip '", stdout);
    cli_print_name(stdout, clip->name);
    printf("': frames %d to %d, %s, %s %d steps\n", (int)clip->first,
           (int)(clip->first + clip->count - 1), directions[clip->direction],
           clip->passes > 0 ? "stops after" : "loops every", (int)kw_clip_length(clip));
}

static void print_slice(const kw_slice *slice, bool is_pivot) {
    fputs("slice '", stdout);
    cli_print_name(stdout, slice->name);
    puts(is_pivot ? "', which gives the pivot" : "'");
    for (int32_t i = 0; i < slice->key_count; i++) {
        const kw_slice_key *key = &slice->keys[i];
        printf("  from frame %d: %d by %d at (%d, %d), pivot (%g, %g)\n", (int)key->frame,
               (int)key->box.w, (int)key->box.h, (int)key->box.x, (int)key->box.y,
               (double)key->pivot.x, (double)key->pivot.y);
    }
}

static cli_status describe_sprite(const cli_args *args, kw_error *error) {
    open_sprite open = {0};
    const kw_sheet_info *sheet = &open.sheet;
    const bool ok = open_file(&open, args->operands[0], error);
    if (ok) {
        printf("%d frame%s of %d by %d pixels\n", (int)sheet->frame_count,
               sheet->frame_count == 1 ? "" : "s", (int)sheet->frame_width,
               (int)sheet->frame_height);
    }
    for (int32_t i = 0; i < sheet->clip_count; i++) {
        print_clip(&sheet->clips[i]);
    }
    for (int32_t i = 0; i < sheet->slice_count; i++) {
        print_slice(&sheet->slices[i], &sheet->slices[i] == sheet->pivot);
    }
    close_sprite(&open);
    return ok ? CLI_OK : CLI_FAILED;
}

const cli_command sprite_commands[] = {
    {
        .name = "sprite draw",
        .operands = {"FILE"},
        .options = {{"-o", "OUT.png", "the picture", true},
                    {"--frame", "N", "the frame, counted from 0 (default: 0)", false}},
        .summary = "Draw one frame of an Aseprite file as a PNG",
        .details = "It gives the pixels that a game gets. FILE may be any other image too.",
        .example = "kowaza sprite draw assets/hero.aseprite -o hero.png --frame 2",
        .run = draw_sprite,
    },
    {
        .name = "sprite info",
        .operands = {"FILE"},
        .summary = "Check an Aseprite file, and list its clips and slices",
        .example = "kowaza sprite info assets/hero.aseprite",
        .run = describe_sprite,
    },
    {0},
};
