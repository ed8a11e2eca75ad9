#include "image/basis/huffman.h"

enum {
    FIRST_RUN_SYMBOL = 17,
    LENGTH_SYMBOL_COUNT = 21
};

static uint32_t reversed(uint32_t code, int length)
{
    return (uint32_t)(gso_reverse_bits(code) >> (64 - length));
}

/* From the first `count` of `lengths`. Codes may be left over, as a lone symbol's are. False if
 * there are too few. */
static bool assign_codes(gso_huffman *table, uint32_t count)
{
    int32_t counts[GSO_HUFFMAN_LONGEST_CODE + 1] = {0};
    for (uint32_t symbol = 0; symbol < count; symbol++) {
        counts[table->lengths[symbol]]++;
    }
    memset(table->quick, 0, sizeof table->quick);
    memset(table->end_codes, 0, sizeof table->end_codes);
    int32_t next_codes[GSO_HUFFMAN_LONGEST_CODE + 1] = {0};
    int32_t code = 0;
    int32_t place = 0;
    for (int length = 1; length <= GSO_HUFFMAN_LONGEST_CODE; length++) {
        next_codes[length] = code;
        table->offsets[length] = place - code;
        place += counts[length];
        code += counts[length];
        if (code > 1 << length) {
            return false;
        }
        code *= 2;
    }
    for (uint32_t symbol = 0; symbol < count; symbol++) {
        const int length = table->lengths[symbol];
        if (length == 0) {
            continue;
        }
        code = next_codes[length]++;
        table->symbols[code + table->offsets[length]] = (uint16_t)symbol;
        for (uint32_t bits = reversed((uint32_t)code, length);
             length <= GSO_HUFFMAN_QUICK_BITS && bits < GSO_COUNT(table->quick);
             bits += 1U << length) {
            table->quick[bits] = symbol << GSO_HUFFMAN_LENGTH_BITS | (uint32_t)length;
        }
    }
    memcpy(table->end_codes, next_codes, sizeof next_codes);
    return true;
}

uint32_t gso_huffman_find_long(const gso_huffman *table, uint32_t bits)
{
    const int32_t longest = (int32_t)reversed(bits, GSO_HUFFMAN_LONGEST_CODE);
    for (int length = GSO_HUFFMAN_QUICK_BITS + 1; length <= GSO_HUFFMAN_LONGEST_CODE; length++) {
        const int32_t code = longest >> (GSO_HUFFMAN_LONGEST_CODE - length);
        if (code < table->end_codes[length]) {
            const uint32_t symbol = table->symbols[code + table->offsets[length]];
            return symbol << GSO_HUFFMAN_LENGTH_BITS | (uint32_t)length;
        }
    }
    return 0;
}

/* The code in which a table's lengths are written. */
static bool read_length_code(gso_bit_stream *stream, gso_huffman *table)
{
    static const uint8_t order[LENGTH_SYMBOL_COUNT] = {17, 18, 19, 20, 0,  8, 7,  9, 6,  10, 5,
                                                       11, 4,  12, 3,  13, 2, 14, 1, 15, 16};
    const uint32_t count = gso_stream_take(stream, 5);
    for (uint32_t i = 0; i < LENGTH_SYMBOL_COUNT; i++) {
        table->lengths[order[i]] = (uint8_t)(i < count ? gso_stream_take(stream, 3) : 0);
    }
    return count <= LENGTH_SYMBOL_COUNT && assign_codes(table, LENGTH_SYMBOL_COUNT);
}

static bool read_lengths(gso_bit_stream *stream, gso_huffman *table, uint32_t count)
{
    static const struct {
        uint8_t extra_bits;
        uint8_t shortest;
        bool repeats; /* the length before it, in place of 0 */
    } runs[] = {{3, 3, false}, {7, 11, false}, {2, 3, true}, {7, 7, true}};
    for (uint32_t filled = 0; filled < count;) {
        const uint32_t symbol = gso_huffman_decode(stream, table);
        if (symbol < FIRST_RUN_SYMBOL) {
            table->lengths[filled++] = (uint8_t)symbol;
            continue;
        }
        const uint32_t kind = symbol - FIRST_RUN_SYMBOL;
        const uint32_t run = runs[kind].shortest + gso_stream_take(stream, runs[kind].extra_bits);
        const uint8_t length = runs[kind].repeats && filled > 0 ? table->lengths[filled - 1] : 0;
        if (run > count - filled || (runs[kind].repeats && length == 0)) {
            return false;
        }
        memset(table->lengths + filled, length, run);
        filled += run;
    }
    return true;
}

/* A table that is never used has no symbols, and ends with their count. */
void gso_huffman_read(gso_bit_stream *stream, gso_huffman *table)
{
    const uint32_t count = gso_stream_take(stream, 14);
    const bool read =
        count == 0 || (read_length_code(stream, table) && read_lengths(stream, table, count));
    stream->damaged |= !assign_codes(table, read ? count : 0) || !read;
}
