#include "sound_files.h"

#include "base/bits.h"

#include <vorbis/vorbisenc.h>

#include <math.h>

enum { PLAIN_FORMAT_SIZE = 16, EXTENSION_SIZE = 22, WAV_EXTENSIBLE = 0xFFFE, OGG_PIECE = 1024 };

static const float ogg_quality = 0.6F;

static int32_t rate_of(const signal_desc *signal) {
    return signal->rate ? signal->rate : TEST_RATE;
}

double signal_at(const signal_desc *signal, double sample, int channel) {
    const double turn = 2 * acos(-1);
    const double wave = sin(turn * signal->hertz * sample / rate_of(signal)) / 2;
    return signal->level + signal->slope * sample + (channel == 0 ? wave : -wave);
}

kw_buffer make_raw_wav(const wav_desc *desc) {
    const uint16_t block_size = (uint16_t)(desc->channels * desc->bits / 8);
    kw_buffer file = {0};
    kw_buffer_text(&file, "RIFFsizeWAVEfmt ");
    kw_buffer_u32(&file, PLAIN_FORMAT_SIZE + (desc->extensible ? 2 + EXTENSION_SIZE : 0));
    kw_buffer_u16(&file, desc->extensible ? WAV_EXTENSIBLE : desc->tag);
    kw_buffer_u16(&file, desc->channels);
    kw_buffer_u32(&file, desc->rate);
    kw_buffer_u32(&file, desc->rate * block_size);
    kw_buffer_u16(&file, block_size);
    kw_buffer_u16(&file, desc->bits);
    if (desc->extensible) {
        const char rest_of_guid[] = "\0\0\0\0\x10\0\x80\0\0\xAA\0\x38\x9B\x71";
        kw_buffer_u16(&file, EXTENSION_SIZE);
        kw_buffer_u16(&file, desc->bits);
        kw_buffer_u32(&file, 0); // no speaker positions
        kw_buffer_u16(&file, desc->tag);
        kw_buffer_append(&file, rest_of_guid, sizeof rest_of_guid - 1);
    }
    kw_buffer_text(&file, "note");
    kw_buffer_u32(&file, 3);
    kw_buffer_text(&file, "odd data");
    kw_buffer_u32(&file, (uint32_t)desc->size);
    kw_buffer_append(&file, desc->data, desc->size);
    kwi_store_u32(file.data + strlen("RIFF"), (uint32_t)(file.size - strlen("RIFFsize")));
    return file;
}

kw_buffer make_wav(const signal_desc *signal) {
    const uint16_t channels = signal->stereo ? 2 : 1;
    kw_buffer values = {0};
    for (int32_t i = 0; i < signal->length; i++) {
        for (int channel = 0; channel < channels; channel++) {
            kw_buffer_f32(&values, (float)signal_at(signal, i, channel));
        }
    }
    const kw_buffer file = make_raw_wav(&(wav_desc){
        WAV_FLOAT, channels, 32, (uint32_t)rate_of(signal), false, values.data, values.size});
    kw_buffer_free(&values);
    return file;
}

typedef struct encoder {
    vorbis_info info;
    vorbis_dsp_state dsp;
    vorbis_block block;
    ogg_stream_state stream;
    kw_buffer file;
} encoder;

static void flush_pages(encoder *e) {
    ogg_page page;
    while (ogg_stream_flush(&e->stream, &page)) {
        kw_buffer_append(&e->file, page.header, (size_t)page.header_len);
        kw_buffer_append(&e->file, page.body, (size_t)page.body_len);
    }
}

static void write_headers(encoder *e, const char *const *tags) {
    vorbis_comment comment;
    vorbis_comment_init(&comment);
    for (; tags && *tags; tags++) {
        vorbis_comment_add(&comment, *tags);
    }
    ogg_packet packets[3];
    vorbis_analysis_headerout(&e->dsp, &comment, &packets[0], &packets[1], &packets[2]);
    for (size_t i = 0; i < KW_COUNT(packets); i++) {
        ogg_stream_packetin(&e->stream, &packets[i]);
    }
    flush_pages(e);
    vorbis_comment_clear(&comment);
}

// A count of 0 ends the stream.
static void write_samples(encoder *e, const signal_desc *signal, int32_t first, int32_t count) {
    float **channels = vorbis_analysis_buffer(&e->dsp, count);
    for (int channel = 0; channel < e->info.channels; channel++) {
        for (int32_t i = 0; i < count; i++) {
            channels[channel][i] = (float)signal_at(signal, first + i, channel);
        }
    }
    vorbis_analysis_wrote(&e->dsp, count);
    while (vorbis_analysis_blockout(&e->dsp, &e->block) == 1) {
        ogg_packet packet;
        vorbis_analysis(&e->block, &packet);
        ogg_stream_packetin(&e->stream, &packet);
    }
    flush_pages(e);
}

kw_buffer make_ogg(const signal_desc *signal, const char *const *tags) {
    encoder e = {0};
    vorbis_info_init(&e.info);
    vorbis_encode_init_vbr(&e.info, signal->stereo ? 2 : 1, rate_of(signal), ogg_quality);
    vorbis_analysis_init(&e.dsp, &e.info);
    vorbis_block_init(&e.dsp, &e.block);
    ogg_stream_init(&e.stream, signal->length); // any serial number will do
    write_headers(&e, tags);
    for (int32_t first = 0; first < signal->length; first += OGG_PIECE) {
        const int32_t left = signal->length - first;
        write_samples(&e, signal, first, left < OGG_PIECE ? left : OGG_PIECE);
    }
    write_samples(&e, signal, 0, 0);
    ogg_stream_clear(&e.stream);
    vorbis_block_clear(&e.block);
    vorbis_dsp_clear(&e.dsp);
    vorbis_info_clear(&e.info);
    return e.file;
}
