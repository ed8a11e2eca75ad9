/* UASTC to ETC2. The texels are encoded again, but the block's hints stand in for the search. */
#include "image/basis/uastc.h"

#include "image/basis/etc.h"

/* What each value of the bias hint adds to the bases: by half, then by channel. */
static const int8_t biases[32][2][3] = {
    {{-1, -1, -1}, {-1, -1, -1}}, {{0, -1, -1}, {0, -1, -1}},   {{-1, 0, 0}, {0, 0, 0}},
    {{-1, 0, -1}, {-1, 0, -1}},   {{0, 0, -1}, {0, 0, -1}},     {{0, -1, 0}, {0, 0, 0}},
    {{0, 0, -1}, {0, 0, 0}},      {{1, 0, 0}, {0, 0, 0}},       {{0, 0, 0}, {0, 0, 1}},
    {{-1, -1, 0}, {-1, -1, 0}},   {{-2, -2, -2}, {-2, -2, -2}}, {{0, 1, 0}, {0, 0, 0}},
    {{-1, 0, 0}, {-1, 0, 0}},     {{0, 0, 0}, {0, 0, 0}},       {{1, 0, 0}, {1, 0, 0}},
    {{0, 0, 1}, {0, 0, 0}},       {{0, 1, 0}, {0, 1, 0}},       {{1, 1, 0}, {1, 1, 0}},
    {{0, 0, 0}, {-1, 0, 0}},      {{0, 0, 0}, {0, -1, 0}},      {{0, 0, 0}, {0, 0, -1}},
    {{0, 0, 0}, {1, 0, 0}},       {{0, 0, 1}, {0, 0, 1}},       {{1, 0, 1}, {1, 0, 1}},
    {{0, 0, 0}, {0, 1, 0}},       {{0, 1, 1}, {0, 1, 1}},       {{1, 1, 1}, {1, 1, 1}},
    {{-1, -1, -1}, {0, 0, 0}},    {{1, 1, 1}, {-1, -1, -1}},    {{0, 0, 0}, {1, 1, 1}},
    {{0, 0, 0}, {-1, -1, -1}},    {{1, 1, 1}, {0, 0, 0}},
};

/* A base at the end of its range is first moved inwards, and a step past that turns back. */
static GSO_IN_LINE uint8_t add_bias(int base, int step, int most)
{
    if (base == 0) {
        return (uint8_t)(step == -2 ? 3 : step + 1);
    }
    if (base == most) {
        return (uint8_t)(base + step - 1);
    }
    return (uint8_t)(base + step < 0 ? base - step : base + step);
}

static gso_etc1_halves flat_halves(gso_block_bits *hints)
{
    gso_etc1_halves halves = {.differential = gso_take_bits(hints, 1)};
    halves.intensities[0] = halves.intensities[1] = (uint8_t)gso_take_bits(hints, 3);
    gso_take_bits(hints, 2); /* the texels' index, which follows from the rest */
    for (int channel = 0; channel < 3; channel++) {
        halves.bases[0][channel] = halves.bases[1][channel] =
            (uint8_t)(gso_take_bits(hints, 5) & (halves.differential ? 31 : 15));
    }
    return halves;
}

static gso_etc1_halves hinted_halves(const gso_uastc_mode *mode, const gso_texels *texels,
                                     gso_block_bits *hints)
{
    gso_etc1_halves halves = {.stacked = gso_take_bits(hints, 1)};
    halves.differential = gso_take_bits(hints, 1);
    halves.intensities[0] = (uint8_t)gso_take_bits(hints, 3);
    halves.intensities[1] = (uint8_t)gso_take_bits(hints, 3);
    gso_etc1_average(texels, &halves);
    if (mode->has_bias) {
        const unsigned bias = gso_take_bits(hints, 5);
        for (int i = 0; i < 6; i++) {
            uint8_t *base = &halves.bases[i / 3][i % 3];
            *base = add_bias(*base, biases[bias][i / 3][i % 3], halves.differential ? 31 : 15);
        }
    }
    return halves;
}

void gso_uastc_to_etc2(const gso_uastc_block *block, bool with_alpha, uint8_t *output)
{
    gso_texels texels;
    gso_uastc_texels(block, &texels);
    gso_block_bits hints = {block->hints};
    const gso_etc1_halves halves =
        block->mode == GSO_UASTC_FLAT
            ? flat_halves(&hints)
            : hinted_halves(&gso_uastc_modes[block->mode], &texels, &hints);
    gso_write_etc1(&texels, halves, output + (with_alpha ? 8 : 0));
    if (with_alpha) {
        gso_eac_scale scale = {.table = (uint8_t)gso_take_bits(&hints, 4)};
        scale.multiplier = (uint8_t)gso_take_bits(&hints, 4);
        gso_encode_eac(texels.channels[3], scale, output);
    }
}
