// Plays any bytes as an effect and as music. Seed it from tests/audio/samples. Each input is
// written to a file in the working folder, since sounds are read through a file system.
#include "base/os.h"
#include "small_blocks.h"

#include <kowaza/audio.h>
#include <kowaza/file.h>
#include <kowaza/utf8.h>
#include <kowaza/vfs.h>

#include <ogg/ogg.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { RATE = 8000, RENDERED_SAMPLES = 600, OGG_HEADER_SIZE = 27 };

static size_t largest_block = 1 << 20;
static char folder[KW_PATH_SIZE];
static char path[KW_PATH_SIZE];

static void check_report(void *context, const kw_error *problem) {
    (void)context;
    KW_ASSERT(problem->code != KW_OK && !strchr(problem->message, '\n') &&
                  kw_utf8_is_valid(problem->message, strlen(problem->message)),
              "an error must be one line of UTF-8");
}

// A changed Ogg page would be dropped for its checksum before any codec saw it.
static void mend_ogg_checksums(uint8_t *bytes, size_t size) {
    size_t at = 0;
    while (size - at >= OGG_HEADER_SIZE && memcmp(bytes + at, "OggS", strlen("OggS")) == 0) {
        const size_t header_size = OGG_HEADER_SIZE + bytes[at + OGG_HEADER_SIZE - 1];
        size_t body_size = 0;
        for (size_t i = OGG_HEADER_SIZE; i < header_size && at + i < size; i++) {
            body_size += bytes[at + i];
        }
        if (header_size + body_size > size - at) {
            return;
        }
        ogg_page_checksum_set(
            &(ogg_page){bytes + at, (long)header_size, bytes + at + header_size, (long)body_size});
        at += header_size + body_size;
    }
}

static void remove_input(void) {
    kw_path_remove(path, NULL);
    kw_path_remove(folder, NULL);
}

static void write_input(const uint8_t *bytes, size_t size) {
    if (!folder[0]) {
        snprintf(folder, sizeof folder, "sound-fuzz-%u", (unsigned)kwi_process_id());
        KW_ASSERT(kw_folder_create(folder, NULL) && kw_path_join(folder, "input", path, NULL),
                  "the working folder must be writable");
        atexit(remove_input);
    }
    kw_buffer copy = {0};
    kw_buffer_append(&copy, bytes, size);
    mend_ogg_checksums(copy.data, copy.size);
    // kw_file_write would wait for the disk.
    kwi_file file;
    KW_ASSERT(kwi_file_open(path, KWI_OPEN_TRUNCATE, &file, NULL) &&
                  kwi_file_write(file, copy.data, copy.size, NULL) && kwi_file_close(file, NULL),
              "the input cannot be written");
    kw_buffer_free(&copy);
}

static void render(kw_audio *audio) {
    float values[2 * RENDERED_SAMPLES];
    kw_audio_render(audio, values, RENDERED_SAMPLES);
    for (size_t i = 0; i < KW_COUNT(values); i++) {
        KW_ASSERT(fabsf(values[i]) <= 1, "a sample is out of range");
    }
    kw_audio_end_frame(audio);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    write_input(bytes, size);
    const kw_allocator allocator = {resize_if_small, &largest_block};
    kw_vfs *vfs = kw_vfs_create(NULL, NULL);
    kw_vfs_mount(vfs, &(kw_mount_desc){.path = folder}, NULL);
    kw_assets *assets = kw_assets_create(
        &(kw_assets_desc){.vfs = vfs, .report = check_report, .allocator = &allocator}, NULL);
    kw_audio *audio = kw_audio_create(
        &(kw_audio_desc){.assets = assets, .rate = RATE, .offline = true, .report = check_report},
        NULL);

    kw_audio_play(audio, "input", &(kw_voice_desc){.loop = true, .pitch = 16});
    // A late start wraps round the loop, which makes the decoder seek.
    kw_music_set(audio, "input", &(kw_music_desc){.start = (double)size / 100});
    render(audio);

    kw_audio_destroy(audio);
    KW_ASSERT(kw_assets_destroy(assets) == 0, "the mixer left an asset behind");
    kw_vfs_destroy(vfs);
    return 0;
}
