/* Reading UASTC blocks, and decoding them. */
#include "image/basis/uastc.h"

#include "base/numbers.h"

enum {
    INVALID_MODE = 19,
    /* The hints of a flat block: differential, the least intensity, and a base of 31, 0, 31. */
    MAGENTA_HINTS = 1 | 31 << 6 | 31 << 16
};

static int mode_of(unsigned byte)
{
    /* By the low five bits, which settle all but those that end in 0101. */
    static const uint8_t modes[32] = {11, 0, 10, 3, 11, 0, 12, 7, 11, 18, 10, 5, 11, 14, 12, 9,
                                      11, 0, 10, 4, 11, 0, 12, 8, 11, 18, 10, 6, 11, 2,  12, 13};
    static const uint8_t long_modes[8] = {15, 16, 17, 1, INVALID_MODE, 16, 17, 1};
    return (byte & 15) == 5 ? long_modes[byte >> 4 & 7] : modes[byte & 31];
}

static void make_invalid(gso_uastc_block *block)
{
    block->mode = GSO_UASTC_FLAT;
    block->hints = MAGENTA_HINTS;
    memcpy(block->endpoints[0][0], (const uint8_t[]){255, 0, 255, 255}, 4);
}

/* The digits of all the codes come first, as numbers of five trits or three quints. */
static GSO_IN_LINE void read_codes(const gso_uastc_mode *mode, gso_block_bits *bits, uint8_t *codes)
{
    static const uint8_t bits_for_trits[] = {0, 2, 4, 5, 7, 8};
    const int count = 2 * mode->channel_count * mode->subset_count;
    const int group = mode->radix == 3 ? 5 : 3;
    unsigned digits[GSO_UASTC_MOST_VALUES] = {0};
    unsigned number = 0;
    const int digit_count = mode->radix > 1 ? count : 0;
    GSO_UNROLLED
    for (int i = 0; i < digit_count; i++) {
        if (i % group == 0) {
            number = gso_take_bits(
                bits, mode->radix == 3 ? bits_for_trits[gso_min_int(count - i, group)] : 7);
        }
        digits[i] = number % mode->radix;
        number /= mode->radix;
    }
    GSO_UNROLLED
    for (int i = 0; i < count; i++) {
        codes[i] =
            (uint8_t)(digits[i] << mode->endpoint_bits | gso_take_bits(bits, mode->endpoint_bits));
    }
}

static GSO_IN_LINE uint32_t value_of(const gso_uastc_mode *mode, unsigned code)
{
    return mode->range ? mode->range[code] : gso_expand_bits(code, mode->endpoint_bits);
}

static GSO_IN_LINE void expand_endpoints(const gso_uastc_mode *mode, gso_uastc_block *block)
{
    GSO_UNROLLED
    for (int i = 0; i < 2 * mode->subset_count; i++) {
        const uint8_t *codes = block->codes + i / 2 * 2 * mode->channel_count + i % 2;
        const uint32_t first = value_of(mode, codes[0]);
        const uint32_t second = value_of(mode, codes[2]);
        uint32_t color = first * 0x010101 | second << 24;
        if (mode->channel_count > 2) {
            const uint32_t alpha = mode->channel_count == 4 ? value_of(mode, codes[6]) : 255;
            color = first | second << 8 | value_of(mode, codes[4]) << 16 | alpha << 24;
        }
        memcpy(block->endpoints[i / 2][i % 2], &color, sizeof color);
    }
}

/* Two planes take turns, so a texel has one field with both of its weights. */
static GSO_IN_LINE void read_weights(const gso_uastc_mode *mode, gso_block_bits *bits,
                                     gso_uastc_block *block)
{
    const int width = mode->weight_bits;
    const int field = width * mode->plane_count;
    uint64_t fields = gso_insert_zero(gso_peek_bits(bits), width - 1);
    if (mode->plane_count == 2) {
        fields = gso_insert_zero(fields, field - 1);
    }
    for (int subset = 1; subset < mode->subset_count; subset++) {
        fields = gso_insert_zero(fields, (block->pattern->anchors[subset] + 1) * width - 1);
    }
    bits->position += 8 * field - 1; /* only the widest weights overflow a word */
    const uint64_t halves[2] = {fields, field > 4 ? gso_peek_bits(bits) : fields >> 8 * field};
    const uint64_t mask = gso_low_bits(UINT64_MAX, width) * 0x0101010101010101;
    for (int half = 0; half < 2; half++) {
        const uint64_t spread = gso_spread_bits(halves[half], field);
        gso_store_word(block->weights[0] + 8 * half, spread & mask);
        gso_store_word(block->weights[1] + 8 * half, spread >> width & mask);
    }
}

static GSO_IN_LINE void unpack_as(const gso_uastc_mode *mode, gso_block_bits bits,
                                  gso_uastc_block *block)
{
    bits.position = mode->code_bits + 1 + mode->has_bias; /* past the hints for BC1 */
    block->hints =
        gso_take_bits(&bits, 8 + (mode->has_bias ? 5 : 0) + (mode->channel_count != 3 ? 8 : 0));
    const int pattern_bits = mode->subset_count == 1 ? 0 : (mode->subset_count == 2 ? 5 : 4);
    const unsigned pattern = gso_take_bits(&bits, pattern_bits);
    if (pattern >= mode->pattern_count) {
        make_invalid(block);
        return;
    }
    block->pattern = &gso_uastc_patterns[mode->first_pattern + pattern];
    const bool chooses_plane = mode->plane_count == 2 && mode->channel_count > 2;
    block->second_plane = chooses_plane ? (int)gso_take_bits(&bits, 2) : 3;
    read_codes(mode, &bits, block->codes);
    expand_endpoints(mode, block);
    read_weights(mode, &bits, block);
}

void gso_uastc_unpack(const uint8_t *bytes, gso_uastc_block *block)
{
    const gso_block_bits bits = {gso_load_word(bytes), gso_load_word(bytes + 8)};
    block->mode = mode_of(bytes[0]);
    switch (block->mode) {
        GSO_UASTC_CASES(unpack_as, bits, block)
    case GSO_UASTC_FLAT: {
        const uint64_t fields = bits.low >> gso_uastc_modes[GSO_UASTC_FLAT].code_bits;
        memcpy(block->endpoints[0][0], &fields, 4);
        block->hints = (uint32_t)(fields >> 32);
        break;
    }
    default:
        make_invalid(block);
    }
}

/* To 0 to 64: the bits are repeated to make six, and the upper half moves up by one. */
static GSO_IN_LINE void expand_weights(const uint8_t weights[16], int width, uint16_t expanded[16])
{
    static const uint16_t repeaters[] = {0, 63 * 16, 21 * 16, 9 * 16, 17 * 4, 33};
    GSO_AS_VECTORS
    for (int i = 0; i < 16; i++) {
        const uint16_t six_bits = (uint16_t)(weights[i] * repeaters[width]) >> 4;
        expanded[i] = (uint16_t)(six_bits + (six_bits >> 5));
    }
}

/* ASTC interpolates endpoints that are repeated to 16 bits, and keeps the top 8. The specification
 * widens sRGB endpoints another way, but Basis Universal's own decoder uses this one for all. */
static GSO_IN_LINE uint8_t interpolate(uint16_t first, uint16_t second, uint16_t weight)
{
    const uint16_t sum = (uint16_t)(first * 64 + (second - first) * weight);
    return (uint8_t)((uint16_t)(sum + ((uint16_t)(sum + 32) >> 8)) >> 6);
}

static GSO_IN_LINE void decode_channel(const gso_uastc_block *block, int subset_count, int channel,
                                       const uint16_t weights[16], uint8_t *restrict values)
{
    uint8_t ends[2][16];
    for (int end = 0; end < 2; end++) {
        memset(ends[end], block->endpoints[0][end][channel], 16);
        for (int subset = 1; subset < subset_count; subset++) {
            const uint8_t value = block->endpoints[subset][end][channel];
            const char digit = (char)('0' + subset);
            GSO_AS_VECTORS
            for (int i = 0; i < 16; i++) {
                ends[end][i] = block->pattern->subsets[i] == digit ? value : ends[end][i];
            }
        }
    }
    GSO_AS_VECTORS
    for (int i = 0; i < 16; i++) {
        values[i] = interpolate(ends[0][i], ends[1][i], weights[i]);
    }
}

static GSO_IN_LINE void decode_subsets(const gso_uastc_block *block, int subset_count,
                                       gso_texels *texels)
{
    const gso_uastc_mode *mode = &gso_uastc_modes[block->mode];
    uint16_t weights[2][16];
    expand_weights(block->weights[0], mode->weight_bits, weights[0]);
    expand_weights(block->weights[1], mode->weight_bits, weights[1]);
    const int second_plane = mode->plane_count == 2 ? block->second_plane : -1;
    for (int channel = 0; channel < 4; channel++) {
        decode_channel(block, subset_count, channel, weights[channel == second_plane],
                       texels->channels[channel]);
    }
}

void gso_uastc_texels(const gso_uastc_block *block, gso_texels *texels)
{
    switch (gso_uastc_modes[block->mode].subset_count) {
    case 1:
        decode_subsets(block, 1, texels);
        break;
    case 2:
        decode_subsets(block, 2, texels);
        break;
    case 3:
        decode_subsets(block, 3, texels);
        break;
    default:
        for (int channel = 0; channel < 4; channel++) {
            memset(texels->channels[channel], block->endpoints[0][0][channel], 16);
        }
    }
}
