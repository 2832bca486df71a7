// Bit tricks, and unaligned little-endian loads and stores.
#ifndef KOWAZA_BASE_BITS_H
#define KOWAZA_BASE_BITS_H

#include <kowaza/api.h>

#include <string.h>

#ifdef _MSC_VER
#include <intrin.h>
#endif

// A game's state structs are stored as they lie in memory, so nothing could be shared otherwise.
#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "Kowaza needs a little-endian processor"
#endif

// The index of the lowest set bit. `word` must not be 0.
static inline uint32_t kwi_lowest_bit(uint64_t word) {
#ifdef _MSC_VER
    unsigned long index;
    _BitScanForward64(&index, word);
    return index;
#else
    return (uint32_t)__builtin_ctzll(word);
#endif
}

// The index of the highest set bit. `word` must not be 0.
static inline uint32_t kwi_highest_bit(uint64_t word) {
#ifdef _MSC_VER
    unsigned long index;
    _BitScanReverse64(&index, word);
    return index;
#else
    return 63 - (uint32_t)__builtin_clzll(word);
#endif
}

static inline uint32_t kwi_count_bits(uint64_t word) {
#if defined(__POPCNT__) || defined(__aarch64__)
    return (uint32_t)__builtin_popcountll(word);
#else
    // Sums neighbouring bits, then pairs, then nibbles; the product adds up the bytes.
    word -= (word >> 1) & 0x5555555555555555U;
    word = (word & 0x3333333333333333U) + ((word >> 2) & 0x3333333333333333U);
    word = (word + (word >> 4)) & 0x0F0F0F0F0F0F0F0FU;
    return (uint32_t)((word * 0x0101010101010101U) >> 56);
#endif
}

// `alignment` is a power of two.
static inline size_t kwi_align_up(size_t size, size_t alignment) {
    return (size + alignment - 1) & ~(alignment - 1);
}

static inline void *kwi_align_pointer(void *pointer, size_t alignment) {
    const size_t address = (size_t)(uintptr_t)pointer;
    return (uint8_t *)pointer + (kwi_align_up(address, alignment) - address);
}

static inline uint16_t kwi_load_u16(const void *bytes) {
    uint16_t value;
    memcpy(&value, bytes, sizeof value);
    return value;
}

static inline uint32_t kwi_load_u32(const void *bytes) {
    uint32_t value;
    memcpy(&value, bytes, sizeof value);
    return value;
}

static inline uint64_t kwi_load_u64(const void *bytes) {
    uint64_t value;
    memcpy(&value, bytes, sizeof value);
    return value;
}

static inline void kwi_store_u16(void *bytes, uint16_t value) {
    memcpy(bytes, &value, sizeof value);
}

static inline void kwi_store_u32(void *bytes, uint32_t value) {
    memcpy(bytes, &value, sizeof value);
}

static inline void kwi_store_u64(void *bytes, uint64_t value) {
    memcpy(bytes, &value, sizeof value);
}

#endif
