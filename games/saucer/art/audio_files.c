// Writing a tape as WAV or as Ogg Vorbis.
#include "synth.h"

#include <stdio.h>
#include <string.h>
#include <vorbis/vorbisenc.h>

enum { BLOCK = 4096, WAV_FORMAT_SIZE = 16, WAV_HEADER_SIZE = 36, WAV_PCM = 1 };

#define QUALITY 0.1f

static bool write_and_free(kw_buffer *file, const char *folder, const char *name, kw_error *error) {
    char path[KW_PATH_SIZE];
    const bool written = (!file->failed || kw_error_set(error, KW_ERROR_MEMORY, "out of memory")) &&
                         kw_path_join(folder, name, path, error) &&
                         kw_file_write(path, file->data, file->size, error);
    kw_buffer_free(file);
    return written;
}

bool write_wav(const tape *t, const char *folder, const char *name, kw_error *error) {
    const uint32_t size = t->count * sizeof(int16_t);
    kw_buffer file = {0};
    kw_buffer_text(&file, "RIFF");
    kw_buffer_u32(&file, WAV_HEADER_SIZE + size);
    kw_buffer_text(&file, "WAVEfmt ");
    kw_buffer_u32(&file, WAV_FORMAT_SIZE);
    kw_buffer_u16(&file, WAV_PCM);
    kw_buffer_u16(&file, 1); // channel
    kw_buffer_u32(&file, RATE);
    kw_buffer_u32(&file, RATE * sizeof(int16_t));
    kw_buffer_u16(&file, sizeof(int16_t));
    kw_buffer_u16(&file, 16); // bits
    kw_buffer_text(&file, "data");
    kw_buffer_u32(&file, size);
    for (int32_t i = 0; i < t->count; i++) {
        kw_buffer_i16(&file, (int16_t)kw_round(kw_clamp(t->samples[i], -1, 1) * INT16_MAX));
    }
    return write_and_free(&file, folder, name, error);
}

static void append_pages(ogg_stream_state *stream, kw_buffer *file,
                         int (*next_page)(ogg_stream_state *, ogg_page *)) {
    for (ogg_page page; next_page(stream, &page);) {
        kw_buffer_append(file, page.header, page.header_len);
        kw_buffer_append(file, page.body, page.body_len);
    }
}

static void add_headers(const tape *t, vorbis_dsp_state *encoder, ogg_stream_state *stream) {
    char number[16];
    vorbis_comment tags;
    vorbis_comment_init(&tags);
    snprintf(number, sizeof number, "%d", t->loop_start);
    vorbis_comment_add_tag(&tags, "LOOPSTART", number);
    snprintf(number, sizeof number, "%d", t->count - t->loop_start);
    vorbis_comment_add_tag(&tags, "LOOPLENGTH", number);
    ogg_packet headers[3];
    vorbis_analysis_headerout(encoder, &tags, &headers[0], &headers[1], &headers[2]);
    for (size_t i = 0; i < KW_COUNT(headers); i++) {
        ogg_stream_packetin(stream, &headers[i]);
    }
    vorbis_comment_clear(&tags);
}

// A `count` of 0 ends the stream.
static void add_samples(const float *samples, int32_t count, vorbis_block *block,
                        ogg_stream_state *stream) {
    memcpy(vorbis_analysis_buffer(block->vd, BLOCK)[0], samples, count * sizeof *samples);
    vorbis_analysis_wrote(block->vd, count);
    while (vorbis_analysis_blockout(block->vd, block) == 1) {
        vorbis_analysis(block, NULL);
        vorbis_bitrate_addblock(block);
        for (ogg_packet packet; vorbis_bitrate_flushpacket(block->vd, &packet);) {
            ogg_stream_packetin(stream, &packet);
        }
    }
}

bool write_ogg(const tape *t, const char *folder, const char *name, kw_error *error) {
    vorbis_info info;
    vorbis_info_init(&info);
    if (vorbis_encode_init_vbr(&info, 1, RATE, QUALITY) != 0) {
        return kw_error_set(error, KW_ERROR_UNSUPPORTED, "%s: the encoder refused its settings",
                            name);
    }
    vorbis_dsp_state encoder;
    vorbis_block block;
    ogg_stream_state stream;
    kw_buffer file = {0};
    vorbis_analysis_init(&encoder, &info);
    vorbis_block_init(&encoder, &block);
    ogg_stream_init(&stream, 1);
    add_headers(t, &encoder, &stream);
    append_pages(&stream, &file, ogg_stream_flush);
    for (int32_t at = 0; at < t->count; at += BLOCK) {
        add_samples(t->samples + at, t->count - at < BLOCK ? t->count - at : BLOCK, &block,
                    &stream);
    }
    // A little of the loop's start follows its end, so that the codec has no edge to smear there.
    add_samples(t->samples + t->loop_start, BLOCK, &block, &stream);
    add_samples(t->samples, 0, &block, &stream);
    append_pages(&stream, &file, ogg_stream_pageout);
    ogg_stream_clear(&stream);
    vorbis_block_clear(&block);
    vorbis_dsp_clear(&encoder);
    vorbis_info_clear(&info);
    return write_and_free(&file, folder, name, error);
}
