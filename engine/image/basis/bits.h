/* The bits of a compressed block, from the lowest of its first byte. */
#ifndef GESSO_IMAGE_BASIS_BITS_H
#define GESSO_IMAGE_BASIS_BITS_H

#include "base/inlining.h"

#include <gesso/base.h>

#include <string.h>

#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
#error "Basis Universal is read with little-endian words"
#endif

/* Before a short loop. GCC would otherwise unroll the first kind into scalar code, and leave the
 * second, whose positions in a block are constants only once it is unrolled. */
#if defined(__GNUC__) && !defined(__clang__)
#define GSO_AS_VECTORS _Pragma("GCC unroll 1")
#define GSO_UNROLLED _Pragma("GCC unroll 24")
#else
#define GSO_AS_VECTORS
#define GSO_UNROLLED
#endif

static GSO_IN_LINE uint64_t gso_load_word(const uint8_t *bytes)
{
    uint64_t word = 0;
    memcpy(&word, bytes, sizeof word);
    return word;
}

static GSO_IN_LINE void gso_store_word(uint8_t *bytes, uint64_t word)
{
    memcpy(bytes, &word, sizeof word);
}

/* `count` is below 64. */
static GSO_IN_LINE uint64_t gso_low_bits(uint64_t word, int count)
{
    return word & ((UINT64_C(1) << count) - 1);
}

/* Exchanges the bits of `mask` with those that are `distance` above them. */
static GSO_IN_LINE uint64_t gso_swap_bits(uint64_t word, uint64_t mask, int distance)
{
    return (word & mask) << distance | (word >> distance & mask);
}

static GSO_IN_LINE uint64_t gso_reverse_bytes(uint64_t word)
{
    word = gso_swap_bits(word, 0x00FF00FF00FF00FF, 8);
    word = gso_swap_bits(word, 0x0000FFFF0000FFFF, 16);
    return word << 32 | word >> 32;
}

static GSO_IN_LINE uint64_t gso_reverse_bits(uint64_t word)
{
    word = gso_swap_bits(word, 0x5555555555555555, 1);
    word = gso_swap_bits(word, 0x3333333333333333, 2);
    return gso_reverse_bytes(gso_swap_bits(word, 0x0F0F0F0F0F0F0F0F, 4));
}

/* Eight numbers of `width` bits, from side by side to a byte each, and back. */
static GSO_IN_LINE uint64_t gso_spread_bits(uint64_t word, int width)
{
    const uint64_t pairs = gso_low_bits(UINT64_MAX, 2 * width) * 0x0000000100000001;
    const uint64_t singles = gso_low_bits(UINT64_MAX, width) * 0x0001000100010001;
    word = gso_low_bits(word, 4 * width) | gso_low_bits(word >> 4 * width, 4 * width) << 32;
    word = (word & pairs) | (word >> 2 * width & pairs) << 16;
    return (word & singles) | (word >> width & singles) << 8;
}

static GSO_IN_LINE uint64_t gso_gather_bits(uint64_t word, int width)
{
    word = (word & 0x00FF00FF00FF00FF) | (word >> 8 & 0x00FF00FF00FF00FF) << width;
    word = (word & 0x0000FFFF0000FFFF) | (word >> 16 & 0x0000FFFF0000FFFF) << 2 * width;
    return (word & 0xFFFFFFFF) | word >> 32 << 4 * width;
}

/* A block's sixteen indices, side by side. `width` is up to 4. */
static GSO_IN_LINE uint64_t gso_gather_indices(const uint8_t indices[16], int width)
{
    return gso_gather_bits(gso_load_word(indices), width) |
           gso_gather_bits(gso_load_word(indices + 8), width) << 8 * width;
}

/* An anchor's index is stored without its top bit, which is 0. These take that bit's place. */
static GSO_IN_LINE uint64_t gso_insert_zero(uint64_t word, int place)
{
    return gso_low_bits(word, place) | word >> place << place << 1;
}

static GSO_IN_LINE uint64_t gso_remove_bit(uint64_t word, int place)
{
    return gso_low_bits(word, place) | word >> place >> 1 << place;
}

/* 128 bits, and how many of them have been read or written. */
typedef struct gso_block_bits {
    uint64_t low;
    uint64_t high;
    int position;
} gso_block_bits;

/* The next 64, with zeroes past the end. */
static GSO_IN_LINE uint64_t gso_peek_bits(const gso_block_bits *bits)
{
    const int at = bits->position;
    return at < 64 ? bits->low >> at | bits->high << 1 << (63 - at) : bits->high >> (at & 63);
}

static GSO_IN_LINE unsigned gso_take_bits(gso_block_bits *bits, int count)
{
    const uint64_t value = gso_low_bits(gso_peek_bits(bits), count);
    bits->position += count;
    return (unsigned)value;
}

/* `value` has no bits past `count`. */
static GSO_IN_LINE void gso_put_bits(gso_block_bits *bits, uint64_t value, int count)
{
    const int at = bits->position;
    if (at < 64) {
        bits->low |= value << at;
        bits->high |= value >> 1 >> (63 - at);
    } else {
        bits->high |= value << (at & 63);
    }
    bits->position += count;
}

static GSO_IN_LINE void gso_store_block(uint8_t *output, const gso_block_bits *bits)
{
    gso_store_word(output, bits->low);
    gso_store_word(output + 8, bits->high);
}

/* To 8 bits from 4 or more, by repeating the top ones. */
static GSO_IN_LINE unsigned gso_expand_bits(unsigned value, int width)
{
    return value << (8 - width) | value >> (2 * width - 8);
}

#endif
