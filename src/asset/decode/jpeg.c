// JPEG files, through libjpeg-turbo.
//
// When the data runs out, libjpeg only warns, and fills the rest of the picture with grey. Its
// warnings are therefore how a file that is cut short is told from one that lacks only its end
// marker.
#include "asset/byte_order.h"
#include "asset/decode/image_file.h"

#include <stdio.h> // jpeglib.h needs FILE

#include <jpeglib.h>

#include <jerror.h>

#include <setjmp.h>
#include <string.h>

// Each scan is a pass over the whole picture, and can be a few bytes long. Editors write about 10.
enum { MOST_SCANS = 100 };

enum { EXIF_MARKER = JPEG_APP0 + 1, CMYK_COMPONENTS = 4 };

static const char exif_signature[] = "Exif\0";

typedef struct jpeg_reader {
    struct jpeg_decompress_struct jpeg;
    struct jpeg_error_mgr handlers;
    struct jpeg_progress_mgr progress;
    jmp_buf escape;
    bool reached_the_end; // libjpeg asked for more bytes than the file has
    const uint8_t *exif;
    size_t exif_size;
    kw_error *error;
} jpeg_reader;

static void on_error(j_common_ptr jpeg) {
    jpeg_reader *reader = jpeg->client_data;
    const int code = jpeg->err->msg_code;
    char message[JMSG_LENGTH_MAX];
    jpeg->err->format_message(jpeg, message);
    if (reader->reached_the_end) {
        kwi_image_cut_short("JPEG", reader->error);
    } else if (code == JERR_OUT_OF_MEMORY) {
        kw_error_set(reader->error, KW_ERROR_MEMORY, "out of memory");
    } else if (code == JERR_BAD_PRECISION || code == JERR_SOF_UNSUPPORTED) {
        kw_error_set(reader->error, KW_ERROR_UNSUPPORTED,
                     "12-bit and lossless JPEG are not supported; save it as PNG or plain JPEG");
    } else {
        kwi_image_damaged("JPEG", message, reader->error);
    }
    longjmp(reader->escape, 1);
}

// Some cameras end the data a few bits early, in a file that is otherwise whole. That touches only
// the last row of blocks, and is forgiven.
static void on_message(j_common_ptr common, int level) {
    (void)level;
    jpeg_reader *reader = common->client_data;
    const int code = common->err->msg_code;
    const bool in_last_row = reader->jpeg.input_iMCU_row + 1 >= reader->jpeg.total_iMCU_rows;
    const bool lacks_data = code == JWRN_HIT_MARKER || code == JWRN_MUST_RESYNC;
    if (code == JWRN_JPEG_EOF) {
        reader->reached_the_end = true;
    } else if (lacks_data && reader->reached_the_end) {
        on_error(common);
    } else if (code == JWRN_HIT_MARKER && !in_last_row && reader->jpeg.unread_marker == JPEG_EOI) {
        kwi_image_cut_short("JPEG", reader->error);
        longjmp(reader->escape, 1);
    }
}

static void limit_scans(j_common_ptr common) {
    jpeg_reader *reader = common->client_data;
    if (reader->jpeg.input_scan_number > MOST_SCANS) {
        kw_error_set(reader->error, KW_ERROR_LIMIT, "the JPEG file is over the limit of %d scans",
                     MOST_SCANS);
        longjmp(reader->escape, 1);
    }
}

// Notes where the first EXIF segment lies, and steps over it. The whole file is in libjpeg's
// buffer. A segment starts with its size, in two bytes that count themselves.
static boolean note_exif(j_decompress_ptr jpeg) {
    jpeg_reader *reader = jpeg->client_data;
    const uint8_t *segment = jpeg->src->next_input_byte;
    const size_t left = jpeg->src->bytes_in_buffer;
    const size_t size = left < sizeof(uint16_t)
                            ? SIZE_MAX
                            : (size_t)kwi_load_ordered(segment, sizeof(uint16_t), KWI_BIG_ENDIAN);
    if (size > left) {
        kwi_image_cut_short("JPEG", reader->error);
        longjmp(reader->escape, 1);
    }
    const size_t header_size = sizeof(uint16_t) + sizeof exif_signature;
    if (!reader->exif && size > header_size &&
        memcmp(segment + sizeof(uint16_t), exif_signature, sizeof exif_signature) == 0) {
        reader->exif = segment + header_size;
        reader->exif_size = size - header_size;
    }
    jpeg->src->skip_input_data(jpeg, (long)size);
    return TRUE;
}

// Whether a file with no end marker holds all of its scans. Arithmetic coding gives no sign of
// missing data, so such a file is never trusted.
static bool has_every_scan(const struct jpeg_decompress_struct *jpeg) {
    for (int component = 0; component < jpeg->num_components; component++) {
        if (!jpeg->comp_info[component].quant_table) { // set by the component's first scan
            return false;
        }
        for (int i = 0; jpeg->progressive_mode && i < DCTSIZE2; i++) {
            if (jpeg->coef_bits[component][i] != 0) { // how many low bits are still to come
                return false;
            }
        }
    }
    return !jpeg->arith_code;
}

static uint8_t multiply_shares(uint8_t a, uint8_t b) {
    return (uint8_t)((a * b + UINT8_MAX / 2) / UINT8_MAX);
}

// The four bytes of each pixel come in as C, M, Y and K. Adobe's programs, and all that write their
// marker, store the light that each ink lets through. The others store the ink itself.
static void convert_cmyk(kw_color *row, size_t count, bool holds_light) {
    const uint8_t invert = holds_light ? 0 : UINT8_MAX;
    for (size_t x = 0; x < count; x++) {
        const uint8_t black = row[x].a ^ invert;
        row[x].r = multiply_shares(row[x].r ^ invert, black);
        row[x].g = multiply_shares(row[x].g ^ invert, black);
        row[x].b = multiply_shares(row[x].b ^ invert, black);
        row[x].a = UINT8_MAX;
    }
}

static void read_rows(j_decompress_ptr jpeg, const kwi_bitmap *bitmap) {
    const bool is_cmyk = jpeg->num_components == CMYK_COMPONENTS;
    jpeg->out_color_space = is_cmyk ? JCS_CMYK : JCS_EXT_RGBA;
    jpeg_start_decompress(jpeg);
    for (ptrdiff_t y = 0; y < bitmap->height; y++) {
        kw_color *row = bitmap->pixels + y * bitmap->width;
        jpeg_read_scanlines(jpeg, &(JSAMPROW){(JSAMPROW)row}, 1);
        if (is_cmyk) {
            convert_cmyk(row, (size_t)bitmap->width, jpeg->saw_Adobe_marker);
        }
    }
}

static bool read_jpeg(jpeg_reader *reader, const kwi_image_file *file, kwi_bitmap *bitmap) {
    if (setjmp(reader->escape)) {
        return false;
    }
    j_decompress_ptr jpeg = &reader->jpeg;
    jpeg_create_decompress(jpeg);
    jpeg->progress = &reader->progress;
    jpeg_mem_src(jpeg, file->bytes, (unsigned long)file->size);
    jpeg_set_marker_processor(jpeg, EXIF_MARKER, note_exif);
    jpeg_read_header(jpeg, TRUE);
    if (!kwi_bitmap_allocate(file, jpeg->image_width, jpeg->image_height, bitmap, reader->error)) {
        return false;
    }
    read_rows(jpeg, bitmap);
    if (reader->reached_the_end && !has_every_scan(jpeg)) {
        return kwi_image_cut_short("JPEG", reader->error);
    }
    return kwi_exif_orient(reader->exif, reader->exif_size, file->allocator, bitmap, reader->error);
}

bool kwi_jpeg_decode(const kwi_image_file *file, kwi_bitmap *bitmap, kw_error *error) {
    jpeg_reader reader = {.progress.progress_monitor = limit_scans, .error = error};
    reader.jpeg.client_data = &reader;
    reader.jpeg.err = jpeg_std_error(&reader.handlers);
    reader.handlers.error_exit = on_error;
    reader.handlers.emit_message = on_message;
    const bool ok = read_jpeg(&reader, file, bitmap);
    jpeg_destroy_decompress(&reader.jpeg);
    return ok;
}
