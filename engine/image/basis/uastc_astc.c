/* UASTC to ASTC, which only moves bits. */
#include "image/basis/uastc.h"

#include "base/numbers.h"

/* ASTC takes a pair whose second end is the darker to be blue-contracted, so such ends change
 * places, and their weights are inverted. Grey has no such rule. */
static GSO_IN_LINE bool must_swap(const gso_uastc_mode *mode, const gso_uastc_block *block,
                                  int subset)
{
    const uint8_t *first = block->endpoints[subset][0];
    const uint8_t *second = block->endpoints[subset][1];
    return mode->channel_count > 2 &&
           first[0] + first[1] + first[2] > second[0] + second[1] + second[2];
}

/* ASTC's integer sequence: each code's bits are followed by a few of its group's packed digits. */
static GSO_IN_LINE void put_codes(const gso_uastc_mode *mode, const uint8_t *codes,
                                  gso_block_bits *bits)
{
    static const uint8_t trit_shares[] = {2, 2, 1, 2, 1};
    static const uint8_t quint_shares[] = {3, 2, 2};
    const int count = 2 * mode->channel_count * mode->subset_count;
    const int group = mode->radix == 3 ? 5 : 3;
    const int width = mode->endpoint_bits;
    unsigned packed = 0;
    GSO_UNROLLED
    for (int i = 0; i < count; i++) {
        if (mode->radix > 1 && i % group == 0) {
            unsigned number = 0;
            for (int digit = gso_min_int(i + group, count) - 1; digit >= i; digit--) {
                number = number * mode->radix + (unsigned)(codes[digit] >> width);
            }
            packed = mode->radix == 3 ? gso_astc_trit_codes[number] : gso_astc_quint_codes[number];
        }
        const int share =
            mode->radix == 1 ? 0 : (mode->radix == 3 ? trit_shares[i % 5] : quint_shares[i % 3]);
        gso_put_bits(bits, gso_low_bits(codes[i], width) | gso_low_bits(packed, share) << width,
                     width + share);
        packed >>= share;
    }
}

/* They run backwards from the end of the block. */
static GSO_IN_LINE void put_weights(const gso_uastc_mode *mode, const gso_uastc_block *block,
                                    const bool swaps[3], gso_block_bits *bits)
{
    const uint64_t ones = 0x0101010101010101;
    const int field = mode->weight_bits * mode->plane_count;
    gso_block_bits weights = {0};
    for (int half = 0; half < 2; half++) {
        uint64_t fields = gso_load_word(block->weights[0] + 8 * half);
        if (mode->plane_count == 2) {
            fields |= gso_load_word(block->weights[1] + 8 * half) << mode->weight_bits;
        }
        uint64_t inverted = swaps[0] * ones;
        const uint64_t subsets = gso_load_word((const uint8_t *)block->pattern->subsets + 8 * half);
        for (int subset = 1; subset < mode->subset_count; subset++) {
            inverted ^= (subsets >> (subset - 1) & ones) * (swaps[subset] != swaps[0]);
        }
        fields ^= inverted * gso_low_bits(UINT64_MAX, field);
        gso_put_bits(&weights, gso_gather_bits(fields, field), 8 * field);
    }
    if (mode->plane_count == 2) {
        bits->position = 128 - weights.position - 2;
        gso_put_bits(bits, (unsigned)block->second_plane, 2);
    }
    bits->high |= gso_reverse_bits(weights.low);
    bits->low |= gso_reverse_bits(weights.high);
}

static GSO_IN_LINE void write_as(const gso_uastc_mode *mode, const gso_uastc_block *block,
                                 uint8_t *output)
{
    const unsigned endpoint_mode = 4 * (mode->channel_count - 1U); /* its direct LA, RGB or RGBA */
    gso_block_bits bits = {0};
    gso_put_bits(&bits, mode->astc_mode, 11);
    gso_put_bits(&bits, mode->subset_count - 1U, 2);
    if (mode->subset_count > 1) {
        gso_put_bits(&bits, block->pattern->astc_seed, 10);
        gso_put_bits(&bits, 0, 2); /* all the subsets have one endpoint mode */
    }
    gso_put_bits(&bits, endpoint_mode, 4);
    bool swaps[3] = {false};
    uint8_t codes[GSO_UASTC_MOST_VALUES] = {0};
    const int per_subset = 2 * mode->channel_count;
    for (int subset = 0; subset < mode->subset_count; subset++) {
        swaps[subset] = must_swap(mode, block, subset);
        for (int i = subset * per_subset; i < (subset + 1) * per_subset; i++) {
            codes[i] = block->codes[i ^ swaps[subset]];
        }
    }
    put_codes(mode, codes, &bits);
    put_weights(mode, block, swaps, &bits);
    gso_store_block(output, &bits);
}

static void write_void_extent(const uint8_t color[4], uint8_t *output)
{
    gso_store_word(output, 0xFFFFFFFFFFFFFDFC);
    for (int i = 0; i < 8; i++) {
        output[8 + i] = color[i / 2];
    }
}

void gso_uastc_to_astc(const gso_uastc_block *block, uint8_t *output)
{
    switch (block->mode) {
        GSO_UASTC_CASES(write_as, block, output)
    default:
        write_void_extent(block->endpoints[0][0], output);
    }
}
