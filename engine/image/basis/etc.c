#include "image/basis/etc.h"

#include "base/numbers.h"

#include <limits.h>
#include <stdlib.h>

const int16_t gso_etc1_modifiers[8][4] = {
    {-8, -2, 2, 8},     {-17, -5, 5, 17},   {-29, -9, 9, 29},     {-42, -13, 13, 42},
    {-60, -18, 18, 60}, {-80, -24, 24, 80}, {-106, -33, 33, 106}, {-183, -47, 47, 183},
};

/* All ones for the texels of the second half: side by side, and stacked. */
static const int16_t in_second_half[2][16] = {
    {0, 0, -1, -1, 0, 0, -1, -1, 0, 0, -1, -1, 0, 0, -1, -1},
    {0, 0, 0, 0, 0, 0, 0, 0, -1, -1, -1, -1, -1, -1, -1, -1},
};

/* The negative half of each table, from the nearest. The other half is -1 less each of these. */
static const int8_t eac_modifiers[16][4] = {
    {-3, -6, -9, -15}, {-3, -7, -10, -13}, {-2, -5, -8, -13}, {-2, -4, -6, -13},
    {-3, -6, -8, -12}, {-3, -7, -9, -11},  {-4, -7, -8, -11}, {-3, -5, -8, -11},
    {-2, -6, -8, -10}, {-2, -5, -8, -10},  {-2, -4, -8, -10}, {-2, -5, -7, -10},
    {-3, -4, -7, -10}, {-1, -2, -3, -10},  {-4, -6, -8, -9},  {-3, -5, -7, -9},
};

enum {
    EAC_FINEST_TABLE = 13 /* it has every modifier from -3 to 2 */
};

/* Both formats store texels column after column. */
static GSO_IN_LINE void transpose(const uint8_t rows[16], uint8_t columns[16])
{
    for (int i = 0; i < 4; i++) {
        for (int j = 0; j < 4; j++) {
            columns[4 * i + j] = rows[4 * j + i];
        }
    }
}

/* The lowest bit of each of sixteen bytes, column after column, as a big-endian number. */
static GSO_IN_LINE uint32_t bit_plane(uint64_t top, uint64_t bottom)
{
    const uint64_t ones = 0x0101010101010101;
    const uint64_t rows = (top & ones) | (bottom & ones) << 2;
    const uint32_t columns = (uint32_t)(rows | rows >> 31);
    const uint32_t pairs = columns | columns >> 4;
    return (pairs >> 16 & 0xFF) | (pairs & 0xFF) << 8;
}

/* An index is stored as a sign, and a bit for the larger modifier. */
uint32_t gso_etc1_pack_indices(const uint8_t indices[16])
{
    const uint64_t top = gso_load_word(indices);
    const uint64_t bottom = gso_load_word(indices + 8);
    const uint32_t light = bit_plane(top >> 1, bottom >> 1);
    return ~(light | (light ^ bit_plane(top, bottom)) << 16);
}

/* Of the two halves of one channel. */
static GSO_IN_LINE void sum_halves(const uint8_t values[16], bool stacked, int sums[2])
{
    int16_t all = 0;
    int16_t second = 0;
    for (int i = 0; i < 16; i++) {
        all = (int16_t)(all + values[i]);
        second = (int16_t)(second + (values[i] & in_second_half[stacked][i]));
    }
    sums[0] = all - second;
    sums[1] = second;
}

void gso_etc1_average(const gso_texels *texels, gso_etc1_halves *halves)
{
    const unsigned most = halves->differential ? 31 : 15;
    for (int channel = 0; channel < 3; channel++) {
        int sums[2];
        sum_halves(texels->channels[channel], halves->stacked, sums);
        for (int half = 0; half < 2; half++) {
            halves->bases[half][channel] =
                (uint8_t)(((unsigned)sums[half] * most + 4 * 255) / (8 * 255));
        }
    }
}

static GSO_IN_LINE int expand_base(const gso_etc1_halves *halves, int half, int channel)
{
    const unsigned base = halves->bases[half][channel];
    return (int)(halves->differential ? gso_expand_bits(base, 5) : gso_expand_bits(base, 4));
}

static GSO_IN_LINE int16_t brightness_of(const gso_texels *texels, int texel)
{
    return (int16_t)(texels->channels[0][texel] + texels->channels[1][texel] +
                     texels->channels[2][texel]);
}

/* The brightnesses past which a texel takes the next of a half's colours. */
static GSO_IN_LINE void find_thresholds(const gso_etc1_halves *halves, int half,
                                        int16_t thresholds[3])
{
    const int16_t *modifiers = gso_etc1_modifiers[halves->intensities[half]];
    int sums[4] = {0};
    for (int channel = 0; channel < 3; channel++) {
        const int base = expand_base(halves, half, channel);
        for (int index = 0; index < 4; index++) {
            sums[index] += gso_clamp_int(base + modifiers[index], 0, 255);
        }
    }
    for (int index = 0; index < 3; index++) {
        thresholds[index] = (int16_t)((sums[index] + sums[index + 1]) >> 1);
    }
}

void gso_write_etc1(const gso_texels *texels, gso_etc1_halves halves, uint8_t *output)
{
    for (int channel = 0; channel < 3; channel++) {
        const int first = halves.bases[0][channel];
        const int second = halves.bases[1][channel];
        const int step = gso_clamp_int(second - first, -4, 3);
        halves.bases[1][channel] = (uint8_t)(halves.differential ? first + step : second);
        output[channel] =
            (uint8_t)(halves.differential ? first << 3 | (step & 7) : first << 4 | second);
    }
    output[3] = (uint8_t)(halves.intensities[0] << 5 | halves.intensities[1] << 2 |
                          halves.differential << 1 | halves.stacked);
    int16_t first[3];
    int16_t second[3];
    find_thresholds(&halves, 0, first);
    find_thresholds(&halves, 1, second);
    const int16_t *mask = in_second_half[halves.stacked];
    uint8_t indices[16] = {0};
    for (int step = 0; step < 3; step++) {
        const int16_t change = (int16_t)(first[step] ^ second[step]);
        GSO_AS_VECTORS
        for (int i = 0; i < 16; i++) {
            const int16_t threshold = (int16_t)(first[step] ^ (change & mask[i]));
            indices[i] = (uint8_t)(indices[i] + (brightness_of(texels, i) > threshold));
        }
    }
    const uint32_t packed = gso_etc1_pack_indices(indices);
    memcpy(output + 4, &packed, sizeof packed);
}

/* How far apart the halves are, and so how much splitting the block this way gains. */
static int contrast_of_halves(const gso_texels *texels, bool stacked)
{
    int contrast = 0;
    for (int channel = 0; channel < 3; channel++) {
        int sums[2];
        sum_halves(texels->channels[channel], stacked, sums);
        contrast += (sums[1] - sums[0]) * (sums[1] - sums[0]);
    }
    return contrast;
}

static uint8_t best_intensity(const gso_texels *texels, const gso_etc1_halves *halves, int half)
{
    const int base =
        expand_base(halves, half, 0) + expand_base(halves, half, 1) + expand_base(halves, half, 2);
    int16_t distances[8];
    for (int i = 0; i < 8; i++) {
        const int texel = halves->stacked ? 8 * half + i : i / 2 * 4 + 2 * half + i % 2;
        distances[i] = (int16_t)abs(brightness_of(texels, texel) - base);
    }
    int least = INT_MAX;
    for (int intensity = 0; intensity < 8; intensity++) {
        const int16_t small = (int16_t)(3 * gso_etc1_modifiers[intensity][2]);
        const int16_t large = (int16_t)(3 * gso_etc1_modifiers[intensity][3]);
        const int16_t middle = (int16_t)((small + large) / 2);
        int error = 0;
        GSO_AS_VECTORS
        for (int i = 0; i < 8; i++) {
            const int16_t miss = (int16_t)(distances[i] - (distances[i] > middle ? large : small));
            error += miss * miss;
        }
        least = gso_min_int(least, error * 8 + intensity);
    }
    return (uint8_t)(least % 8);
}

void gso_encode_etc1(const gso_texels *texels, uint8_t *output)
{
    gso_etc1_halves halves = {
        .stacked = contrast_of_halves(texels, true) > contrast_of_halves(texels, false),
        .differential = true,
    };
    gso_etc1_average(texels, &halves);
    for (int channel = 0; channel < 3; channel++) {
        const int step = halves.bases[1][channel] - halves.bases[0][channel];
        halves.differential &= step >= -4 && step <= 3;
    }
    if (!halves.differential) {
        gso_etc1_average(texels, &halves);
    }
    halves.intensities[0] = best_intensity(texels, &halves, 0);
    halves.intensities[1] = best_intensity(texels, &halves, 1);
    gso_write_etc1(texels, halves, output);
}

/* The base that centres a table on the values. */
static GSO_IN_LINE int eac_base(gso_byte_range range, gso_eac_scale scale)
{
    const int below = -eac_modifiers[scale.table][3];
    const int span = 2 * below - 1;
    return range.least + ((range.most - range.least) * below + span / 2) / span;
}

/* Finds each value's nearest level, as its distance above three bits of index. */
static GSO_IN_LINE void match_eac(const uint8_t values[16], int base, gso_eac_scale scale,
                                  int16_t matches[16])
{
    for (int i = 0; i < 16; i++) {
        matches[i] = INT16_MAX;
    }
    for (int index = 0; index < 8; index++) {
        const int negative = (int)eac_modifiers[scale.table][index % 4];
        const int modifier = index < 4 ? negative : -1 - negative;
        const int16_t level = (int16_t)gso_clamp_int(base + modifier * scale.multiplier, 0, 255);
        GSO_AS_VECTORS
        for (int i = 0; i < 16; i++) {
            const int16_t above = (int16_t)(values[i] - level);
            const int16_t below = (int16_t)-above;
            const int16_t match = (int16_t)((above > below ? above : below) * 8 + index);
            matches[i] = (int16_t)(match < matches[i] ? match : matches[i]);
        }
    }
}

gso_eac_scale gso_find_eac_scale(const uint8_t values[16])
{
    const gso_byte_range range = gso_range_of(values);
    gso_eac_scale best = {EAC_FINEST_TABLE, 1};
    int least = range.most - range.least <= 3 ? 0 : INT_MAX;
    for (uint8_t table = 0; table < 16 && least > 0; table++) {
        /* A level past 0 or 255 is clamped to it, so there it is best to reach too far. */
        const int span = -2 * eac_modifiers[table][3] - 1;
        const int rounding = range.least == 0 && range.most == 255 ? span - 1 : span / 2;
        const gso_eac_scale scale = {
            table, (uint8_t)gso_clamp_int((range.most - range.least + rounding) / span, 1, 15)};
        int16_t matches[16];
        match_eac(values, eac_base(range, scale), scale, matches);
        int error = 0;
        for (int i = 0; i < 16; i++) {
            const int16_t distance = (int16_t)(matches[i] >> 3);
            error += distance * distance;
        }
        best = error < least ? scale : best;
        least = gso_min_int(error, least);
    }
    return best;
}

void gso_encode_eac(const uint8_t values[16], gso_eac_scale scale, uint8_t *output)
{
    const gso_byte_range range = gso_range_of(values);
    if (range.least == range.most) {
        const uint64_t all_unmodified = 04444444444444444;
        const uint64_t header = (uint64_t)range.least << 8 | 1 << 4 | EAC_FINEST_TABLE;
        gso_store_word(output, gso_reverse_bytes(header << 48 | all_unmodified));
        return;
    }
    scale = scale.multiplier ? scale : gso_find_eac_scale(values);
    const int base = eac_base(range, scale);
    uint8_t columns[16];
    transpose(values, columns);
    int16_t matches[16];
    match_eac(columns, base, scale, matches);
    uint64_t block = (uint64_t)(base << 8 | scale.multiplier << 4 | scale.table);
    for (int i = 0; i < 16; i++) {
        block = block << 3 | (matches[i] & 7);
    }
    gso_store_word(output, gso_reverse_bytes(block));
}
