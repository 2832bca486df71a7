// The chunks of palettes. A pixel is one byte, so entries past the first 256 are dropped.
#include "import/aseprite/document.h"

enum { ENTRY_HAS_NAME = 1, PALETTE_PADDING = 8, BRIGHTEST_6_BITS = 63 };

static void set_entry(ase_reader *reader, uint64_t index, kw_color color) {
    ase_palette *palette = &reader->palette;
    if (index < ASE_PALETTE_SIZE) {
        palette->colors[index] = color;
        palette->size = index < palette->size ? palette->size : (uint32_t)index + 1;
        reader->palette_has_changed = true;
    }
}

bool kwi_ase_read_palette(ase_reader *reader, ase_cursor *in) {
    const uint32_t size = ase_dword(in);
    const uint64_t first = ase_dword(in);
    const uint64_t last = ase_dword(in);
    ase_take(in, PALETTE_PADDING);
    reader->has_new_palette = true;
    reader->palette_has_changed = true;
    reader->palette.size = size < ASE_PALETTE_SIZE ? size : ASE_PALETTE_SIZE;
    for (uint64_t index = first; index <= last && !in->ran_out; index++) {
        const uint16_t flags = ase_word(in);
        kw_color color = {.r = ase_byte(in)};
        color.g = ase_byte(in);
        color.b = ase_byte(in);
        color.a = ase_byte(in);
        set_entry(reader, index, color);
        if (flags & ENTRY_HAS_NAME) {
            ase_string(in);
        }
    }
    return true;
}

static uint8_t read_channel(ase_cursor *in, uint8_t brightest) {
    return (uint8_t)(((ase_byte(in) & brightest) * UINT8_MAX + brightest / 2) / brightest);
}

// Each packet skips some entries and then sets some, where a count of 0 means all 256.
static void read_packets(ase_reader *reader, ase_cursor *in, uint8_t brightest) {
    uint32_t index = 0;
    const int32_t packets = reader->has_new_palette ? 0 : ase_word(in);
    for (int32_t packet = 0; packet < packets && !in->ran_out; packet++) {
        index += ase_byte(in);
        const int32_t count = ase_byte(in);
        for (int32_t i = 0; i < (count > 0 ? count : ASE_PALETTE_SIZE); i++) {
            kw_color color = {.r = read_channel(in, brightest), .a = UINT8_MAX};
            color.g = read_channel(in, brightest);
            color.b = read_channel(in, brightest);
            set_entry(reader, index++, color);
        }
    }
}

bool kwi_ase_read_old_palette(ase_reader *reader, ase_cursor *in) {
    read_packets(reader, in, UINT8_MAX);
    return true;
}

bool kwi_ase_read_6_bit_palette(ase_reader *reader, ase_cursor *in) {
    read_packets(reader, in, BRIGHTEST_6_BITS);
    return true;
}
