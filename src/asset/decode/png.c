// PNG files, through libpng.
#include "asset/decode/image_file.h"

#include <png.h>

#include <string.h>

typedef struct png_reader {
    const kwi_image_file *file;
    size_t position;
    png_structp png;
    png_infop info;
    kw_error *error;
} png_reader;

static void on_error(png_structp png, png_const_charp message) {
    const png_reader *reader = png_get_error_ptr(png);
    kwi_image_damaged("PNG", message, reader->error);
    png_longjmp(png, 1);
}

// libpng warns of things that do not touch the pixels, such as a bad colour profile.
static void ignore_warning(png_structp png, png_const_charp message) {
    (void)png;
    (void)message;
}

static void require_bytes(const png_reader *reader, size_t size) {
    if (size > reader->file->size - reader->position) {
        kwi_image_cut_short("PNG", reader->error);
        png_longjmp(reader->png, 1);
    }
}

static void read_bytes(png_structp png, png_bytep bytes, size_t size) {
    png_reader *reader = png_get_io_ptr(png);
    require_bytes(reader, size);
    memcpy(bytes, reader->file->bytes + reader->position, size);
    reader->position += size;
    // A chunk's header starts with its length, which libpng would allocate before reading it.
    if ((png_get_io_state(png) & PNG_IO_MASK_LOC) == PNG_IO_CHUNK_HDR) {
        require_bytes(reader, png_get_uint_32(bytes));
    }
}

static void read_header(png_reader *reader) {
    png_structp png = reader->png;
    png_set_read_fn(png, reader, read_bytes);
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX); // Kowaza's own limit says more
    // A count of -1 skips every chunk that the pixels do not need. Text and profiles are
    // compressed, so reading them would let a small file take much memory.
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_AS_DEFAULT, (png_const_bytep) "eXIf", 1);
    png_read_info(png, reader->info);
}

// libpng compares the transparent colour with all 16 bits, before it drops the low 8.
static void read_rows(const png_reader *reader, const kwi_bitmap *bitmap) {
    png_structp png = reader->png;
    png_set_expand(png);
    png_set_strip_16(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, UINT8_MAX, PNG_FILLER_AFTER);
    const int passes = png_set_interlace_handling(png);
    png_read_update_info(png, reader->info);
    for (int pass = 0; pass < passes; pass++) {
        for (ptrdiff_t y = 0; y < bitmap->height; y++) {
            png_read_row(png, (png_bytep)(bitmap->pixels + y * bitmap->width), NULL);
        }
    }
}

// Nothing after the last row is read, so a file that lacks only its end chunk loads.
static bool read_png(png_reader *reader, kwi_bitmap *bitmap) {
    if (setjmp(png_jmpbuf(reader->png))) {
        return false;
    }
    read_header(reader);
    if (!kwi_bitmap_allocate(reader->file, png_get_image_width(reader->png, reader->info),
                             png_get_image_height(reader->png, reader->info), bitmap,
                             reader->error)) {
        return false;
    }
    read_rows(reader, bitmap);
    png_bytep exif = NULL;
    png_uint_32 exif_size = 0;
    png_get_eXIf_1(reader->png, reader->info, &exif_size, &exif);
    return kwi_exif_orient(exif, exif_size, reader->file->allocator, bitmap, reader->error);
}

bool kwi_png_decode(const kwi_image_file *file, kwi_bitmap *bitmap, kw_error *error) {
    png_reader reader = {.file = file, .error = error};
    reader.png = png_create_read_struct(PNG_LIBPNG_VER_STRING, &reader, on_error, ignore_warning);
    reader.info = png_create_info_struct(reader.png);
    const bool ok = reader.info ? read_png(&reader, bitmap)
                                : kw_error_set(error, KW_ERROR_MEMORY, "out of memory");
    png_destroy_read_struct(&reader.png, &reader.info, NULL);
    return ok;
}
