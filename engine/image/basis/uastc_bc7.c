/* UASTC to BC7. Each mode has a near twin there, so all that is lost is in rounding endpoints. */
#include "image/basis/uastc.h"

#include "base/numbers.h"
#include "image/basis/bc7.h"

typedef enum parity {
    NO_PARITY,
    PARITY_BY_END, /* a P-bit, below the bits of all its channels */
    PARITY_BY_SUBSET
} parity;

typedef struct bc7_mode {
    uint8_t subset_count;
    uint8_t channel_count;
    uint8_t color_bits;
    uint8_t index_bits;
    parity parity;
} bc7_mode;

static const bc7_mode bc7_modes[] = {
    [1] = {2, 3, 6, 3, PARITY_BY_SUBSET}, [2] = {3, 3, 5, 2, NO_PARITY},
    [3] = {2, 3, 7, 2, PARITY_BY_END},    [6] = {1, 4, 7, 4, PARITY_BY_END},
    [7] = {2, 4, 5, 2, PARITY_BY_END},
};

/* Subset after subset, each with its two ends. */
typedef struct bc7_ends {
    uint8_t colors[6 * 4];
    uint8_t parities[6];
} bc7_ends;

/* To the nearest of BC7's. 5-bit weights are two to an index, except around these three. */
static GSO_IN_LINE void convert_weights(const uint8_t weights[16], int from, int to,
                                        uint8_t indices[16])
{
    GSO_AS_VECTORS
    for (int i = 0; i < 16; i++) {
        const uint8_t weight = weights[i];
        indices[i] = (uint8_t)(from == to  ? weight
                               : from == 1 ? 3 * weight
                               : from == 2 ? 5 * weight
                               : from == 3 ? 2 * weight + (weight >> 2)
                                           : (weight >> 1) - (weight == 14) + (weight == 17));
    }
}

static GSO_IN_LINE void round_with_parity(const bc7_mode *mode, const uint8_t *colors, int bit,
                                          uint8_t *codes, int *errors)
{
    const int width = mode->color_bits + 1;
    const uint16_t last = (uint16_t)((1 << mode->color_bits) - 1);
    uint16_t squares[4 * 4];
    GSO_AS_VECTORS
    for (int i = 0; i < 8 * mode->subset_count; i++) {
        const uint16_t nearest =
            width == 8 ? (uint16_t)(colors[i] + 1 - bit) / 2
                       : (uint16_t)(colors[i] * ((1 << width) - 1) + 255 * (1 - bit)) / 510;
        const uint16_t code = nearest < last ? nearest : last;
        const int16_t miss =
            (int16_t)((int)gso_expand_bits(2U * code + (unsigned)bit, width) - colors[i]);
        codes[i] = (uint8_t)code;
        squares[i] = (uint16_t)(miss * miss);
    }
    for (int end = 0; end < 2 * mode->subset_count; end++) {
        const uint16_t *own = squares + 4 * end;
        errors[end] = own[0] + own[1] + own[2];
        if (mode->channel_count == 4) {
            /* What is opaque or clear stays so, whatever that costs the colour. */
            const uint8_t alpha = colors[4 * end + 3];
            errors[end] += own[3] * (alpha == 0 || alpha == 255 ? 16 : 1);
        }
    }
}

static GSO_IN_LINE bc7_ends round_ends(const bc7_mode *mode, const uint8_t *colors)
{
    bc7_ends ends = {{0}, {0}};
    if (mode->parity == NO_PARITY) {
        for (int i = 0; i < 8 * mode->subset_count; i++) {
            ends.colors[i] = (uint8_t)((uint16_t)(colors[i] * 31 + 127) / 255);
        }
        return ends;
    }
    uint8_t codes[2][4 * 4];
    int errors[2][4];
    round_with_parity(mode, colors, 0, codes[0], errors[0]);
    round_with_parity(mode, colors, 1, codes[1], errors[1]);
    for (int end = 0; end < 2 * mode->subset_count; end++) {
        const int partner = mode->parity == PARITY_BY_SUBSET ? end ^ 1 : end;
        const bool odd = errors[1][end] + errors[1][partner] < errors[0][end] + errors[0][partner];
        ends.parities[end] = odd;
        memcpy(ends.colors + 4 * end, codes[odd] + 4 * end, 4);
    }
    return ends;
}

/* BC7 has other anchors, whose indices must be in the lower half. Where one is not, the ends of its
 * subset change places. */
static GSO_IN_LINE void orient_subsets(const bc7_mode *mode, const gso_uastc_block *block,
                                       uint8_t indices[16], uint8_t *colors)
{
    const gso_uastc_pattern *pattern = block->pattern;
    for (int subset = 0; subset < mode->subset_count; subset++) {
        const int anchor = subset == 0 ? 0 : pattern->bc7_anchors[subset];
        const int source = pattern->subsets[anchor] - '0';
        const int swap = indices[anchor] >> (mode->index_bits - 1);
        memcpy(colors + 8 * subset, block->endpoints[source][swap], 4);
        memcpy(colors + 8 * subset + 4, block->endpoints[source][!swap], 4);
        const uint8_t inversion = (uint8_t)(swap * ((1 << mode->index_bits) - 1));
        const char digit = (char)('0' + subset);
        GSO_AS_VECTORS
        for (int i = 0; i < 16; i++) {
            const bool within = mode->subset_count == 1 || pattern->bc7_subsets[i] == digit;
            indices[i] ^= within ? inversion : 0;
        }
    }
}

static GSO_IN_LINE uint64_t pack_indices(const bc7_mode *mode, const gso_uastc_pattern *pattern,
                                         const uint8_t indices[16])
{
    const int width = mode->index_bits;
    const int second = pattern->bc7_anchors[1];
    const int third = mode->subset_count == 3 ? pattern->bc7_anchors[2] : second;
    uint64_t packed = gso_gather_indices(indices, width);
    if (mode->subset_count == 3) {
        packed = gso_remove_bit(packed, (gso_max_int(second, third) + 1) * width - 1);
    }
    if (mode->subset_count > 1) {
        packed = gso_remove_bit(packed, (gso_min_int(second, third) + 1) * width - 1);
    }
    return gso_remove_bit(packed, width - 1);
}

static GSO_IN_LINE void write_one_plane(const gso_uastc_mode *source, const gso_uastc_block *block,
                                        uint8_t *output)
{
    const bc7_mode *mode = &bc7_modes[source->bc7_mode];
    uint8_t indices[16];
    uint8_t colors[6 * 4];
    convert_weights(block->weights[0], source->weight_bits, mode->index_bits, indices);
    orient_subsets(mode, block, indices, colors);
    const bc7_ends ends = round_ends(mode, colors);
    const int end_count = 2 * mode->subset_count;
    gso_block_bits bits = {0};
    gso_put_bits(&bits, 1U << source->bc7_mode, source->bc7_mode + 1);
    if (mode->subset_count > 1) {
        gso_put_bits(&bits, block->pattern->bc7_partition, 6);
    }
    GSO_UNROLLED
    for (int i = 0; i < mode->channel_count * end_count; i++) {
        gso_put_bits(&bits, ends.colors[i % end_count * 4 + i / end_count], mode->color_bits);
    }
    for (int end = 0; end < end_count; end++) {
        if (mode->parity == PARITY_BY_END || (mode->parity == PARITY_BY_SUBSET && end % 2 == 0)) {
            gso_put_bits(&bits, ends.parities[end], 1);
        }
    }
    gso_put_bits(&bits, pack_indices(mode, block->pattern, indices), 128 - bits.position);
    gso_store_block(output, &bits);
}

/* The channel of the second plane changes places with alpha. */
static GSO_IN_LINE void write_two_planes(const gso_uastc_mode *source, const gso_uastc_block *block,
                                         uint8_t *output)
{
    uint8_t ends[2][4];
    uint32_t packed[2];
    for (int i = 0; i < 2; i++) {
        const uint8_t *color = block->endpoints[0][i];
        for (int channel = 0; channel < 3; channel++) {
            const unsigned value = color[channel == block->second_plane ? 3 : channel];
            ends[i][channel] = (uint8_t)((value * 127 + 127) / 255);
        }
        ends[i][3] = color[block->second_plane];
        uint8_t indices[16];
        convert_weights(block->weights[i], source->weight_bits, 2, indices);
        packed[i] = (uint32_t)gso_gather_indices(indices, 2);
    }
    gso_write_bc7_mode5((unsigned)(block->second_plane + 1) % 4, ends, packed[0], packed[1],
                        output);
}

static GSO_IN_LINE void write_as(const gso_uastc_mode *source, const gso_uastc_block *block,
                                 uint8_t *output)
{
    if (source->plane_count == 2) {
        write_two_planes(source, block, output);
    } else {
        write_one_plane(source, block, output);
    }
}

void gso_uastc_to_bc7(const gso_uastc_block *block, uint8_t *output)
{
    switch (block->mode) {
        GSO_UASTC_CASES(write_as, block, output)
    default:
        gso_write_bc7_flat(block->endpoints[0][0], output);
    }
}
