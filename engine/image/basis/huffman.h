/* BasisLZ's bit streams and their canonical Huffman codes, which are much like Deflate's. */
#ifndef GESSO_IMAGE_BASIS_HUFFMAN_H
#define GESSO_IMAGE_BASIS_HUFFMAN_H

#include "image/basis/bits.h"
#include "image/bytes.h"

enum {
    GSO_HUFFMAN_MOST_SYMBOLS = 1 << 14,
    GSO_HUFFMAN_LONGEST_CODE = 16,
    GSO_HUFFMAN_QUICK_BITS = 11,
    GSO_HUFFMAN_LENGTH_BITS = 5
};

/* Reading goes on after damage, with zeroes, so a run of reads needs one check. */
typedef struct gso_bit_stream {
    gso_span bytes;
    uint64_t position;
    bool damaged;
} gso_bit_stream;

typedef struct gso_huffman {
    /* By the next bits: a symbol above its code's length, or 0 if the code is longer. */
    uint32_t quick[1 << GSO_HUFFMAN_QUICK_BITS];
    /* By length: the code after the last, and what a code differs by from its place below. */
    int32_t end_codes[GSO_HUFFMAN_LONGEST_CODE + 1];
    int32_t offsets[GSO_HUFFMAN_LONGEST_CODE + 1];
    uint16_t symbols[GSO_HUFFMAN_MOST_SYMBOLS]; /* in the order of their codes */
    uint8_t lengths[GSO_HUFFMAN_MOST_SYMBOLS];
} gso_huffman;

static inline bool gso_stream_is_sound(const gso_bit_stream *stream)
{
    return !stream->damaged && stream->position <= (uint64_t)stream->bytes.size * 8;
}

/* At least the next 24 bits. */
static GSO_IN_LINE uint32_t gso_stream_peek(const gso_bit_stream *stream)
{
    const uint64_t first = stream->position / 8;
    uint32_t word = 0;
    if (first + sizeof word <= stream->bytes.size) {
        memcpy(&word, stream->bytes.data + first, sizeof word);
    } else if (first < stream->bytes.size) {
        word =
            gso_read_little_endian(stream->bytes.data + first, stream->bytes.size - (size_t)first);
    }
    return word >> stream->position % 8;
}

static GSO_IN_LINE uint32_t gso_stream_take(gso_bit_stream *stream, int count)
{
    const uint32_t value = (uint32_t)gso_low_bits(gso_stream_peek(stream), count);
    stream->position += (unsigned)count;
    return value;
}

void gso_huffman_read(gso_bit_stream *stream, gso_huffman *table);

/* As an entry of `quick`, or 0 if no code starts these bits. */
uint32_t gso_huffman_find_long(const gso_huffman *table, uint32_t bits);

static GSO_IN_LINE uint32_t gso_huffman_decode(gso_bit_stream *stream, const gso_huffman *table)
{
    const uint32_t bits = gso_stream_peek(stream);
    uint32_t entry = table->quick[gso_low_bits(bits, GSO_HUFFMAN_QUICK_BITS)];
    if (entry == 0) {
        entry = gso_huffman_find_long(table, bits);
        stream->damaged |= entry == 0;
    }
    stream->position += gso_low_bits(entry, GSO_HUFFMAN_LENGTH_BITS);
    return entry >> GSO_HUFFMAN_LENGTH_BITS;
}

#endif
