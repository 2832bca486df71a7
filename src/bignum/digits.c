// Eight digits at a time, as the bytes of one 64-bit word.
#include "bignum/digits.h"

#include "base/bits.h"

static const uint64_t EACH_BYTE = 0x0101010101010101U;
static const uint64_t LOW_BYTES = 0x00FF00FF00FF00FFU;  // of each 16 bits
static const uint64_t LOW_HALVES = 0x0000FFFF0000FFFFU; // of each 32 bits

size_t kwi_digits_span(const char *text, size_t size) {
    size_t span = 0;
    for (; span + KWI_LIMB_DIGITS <= size; span += KWI_LIMB_DIGITS) {
        // The top bit of a byte gets set if its value is above 9.
        const uint64_t values = kwi_load_u64(text + span) ^ ('0' * EACH_BYTE);
        const uint64_t others = (values | (values + (0x7F - 9) * EACH_BYTE)) & (0x80 * EACH_BYTE);
        if (others != 0) {
            return span + kwi_lowest_bit(others) / 8;
        }
    }
    while (span < size && text[span] >= '0' && text[span] <= '9') {
        span++;
    }
    return span;
}

void kwi_digits_pack(uint32_t *limbs, const char *text, size_t count) {
    for (size_t i = count; i-- > 0; text += KWI_LIMB_DIGITS) {
        const uint64_t ones = kwi_load_u64(text) - '0' * EACH_BYTE;
        const uint64_t twos = (ones * 10 + (ones >> 8)) & LOW_BYTES;
        const uint64_t fours = (twos * 100 + (twos >> 16)) & LOW_HALVES;
        limbs[i] = (uint32_t)(fours * 10000 + (fours >> 32));
    }
}

// n / 100 is n 5243 / 2^19 below 10,000, and n / 10 is n 103 / 2^10 below 100.
void kwi_digits_unpack(char *text, const uint32_t *limbs, size_t count) {
    for (size_t i = count; i-- > 0; text += KWI_LIMB_DIGITS) {
        const uint64_t fours = limbs[i] / 10000 | (uint64_t)(limbs[i] % 10000) << 32;
        const uint64_t hundreds = (fours * 5243 >> 19) & 0x0000007F0000007FU;
        const uint64_t twos = hundreds | (fours - hundreds * 100) << 16;
        const uint64_t tens = (twos * 103 >> 10) & 0x000F000F000F000FU;
        kwi_store_u64(text, (tens | (twos - tens * 10) << 8) + '0' * EACH_BYTE);
    }
}
