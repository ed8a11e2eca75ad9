#include "image/basis/etc1s.h"

#include "image/basis/bc7.h"
#include "image/basis/etc.h"
#include "image/basis/line_fit.h"

enum {
    EVERY_TEXEL = 0x55555555 /* a 1 in each index */
};

/* Which of a line's four steps each of an endpoint's colours takes. */
typedef struct step_map {
    uint8_t steps[4];
} step_map;

gso_etc1s_endpoint gso_etc1s_make_endpoint(const uint8_t base[3], uint32_t intensity)
{
    const uint32_t differential = 2;
    gso_etc1s_endpoint endpoint = {.etc1[3] =
                                       (uint8_t)(intensity << 5 | intensity << 2 | differential)};
    for (int channel = 0; channel < 3; channel++) {
        endpoint.etc1[channel] = (uint8_t)(base[channel] << 3);
        for (int index = 0; index < 4; index++) {
            const int value =
                (int)gso_expand_bits(base[channel], 5) + gso_etc1_modifiers[intensity][index];
            endpoint.colors[index][channel] = (uint8_t)gso_clamp_int(value, 0, 255);
            endpoint.colors[index][3] = 255;
        }
    }
    return endpoint;
}

static GSO_IN_LINE void spread_indices(uint32_t packed, uint8_t indices[16])
{
    gso_store_word(indices, gso_spread_bits(packed, 2));
    gso_store_word(indices + 8, gso_spread_bits(packed >> 16, 2));
}

gso_etc1s_selector gso_etc1s_make_selector(uint32_t indices)
{
    uint8_t each[16];
    spread_indices(indices, each);
    const gso_byte_range range = gso_range_of(each);
    gso_etc1s_selector selector = {indices, gso_etc1_pack_indices(each), .darkest = range.least,
                                   .lightest = range.most};
    for (int i = 0; i < 16; i++) {
        selector.counts[each[i]]++;
    }
    return selector;
}

static GSO_IN_LINE void read_channel(const gso_etc1s_row *row, gso_etc1s_block block, int channel,
                                     uint8_t values[16])
{
    const gso_etc1s_endpoint *endpoint = &row->endpoints[block.endpoint];
    const uint32_t indices = row->selectors[block.selector].indices;
    for (int i = 0; i < 16; i++) {
        values[i] = endpoint->colors[indices >> 2 * i & 3][channel];
    }
}

static GSO_IN_LINE void read_alpha(const gso_etc1s_row *row, size_t column, uint8_t values[16])
{
    if (row->alphas) {
        read_channel(row, row->alphas[column], 1, values);
    } else {
        memset(values, 255, 16);
    }
}

void gso_etc1s_texels(const gso_etc1s_row *row, size_t column, gso_texels *texels)
{
    for (int channel = 0; channel < 3; channel++) {
        read_channel(row, row->colors[column], channel, texels->channels[channel]);
    }
    read_alpha(row, column, texels->channels[3]);
}

void gso_etc1s_to_pixels(const gso_etc1s_row *row, uint8_t *output, size_t stride)
{
    for (size_t column = 0; column < row->count; column++, output += 16) {
        const gso_etc1s_endpoint *endpoint = &row->endpoints[row->colors[column].endpoint];
        uint32_t indices = row->selectors[row->colors[column].selector].indices;
        for (size_t i = 0; i < 16; i++, indices >>= 2) {
            memcpy(output + i / 4 * stride + i % 4 * 4, endpoint->colors[indices & 3], 4);
        }
        if (row->alphas) {
            uint8_t alphas[16];
            read_alpha(row, column, alphas);
            for (size_t i = 0; i < 16; i++) {
                output[i / 4 * stride + i % 4 * 4 + 3] = alphas[i];
            }
        }
    }
}

static GSO_IN_LINE uint32_t map_indices(uint32_t indices, step_map map)
{
    const uint32_t low = indices & EVERY_TEXEL;
    const uint32_t high = indices >> 1 & EVERY_TEXEL;
    return ((low | high) ^ EVERY_TEXEL) * map.steps[0] + (low & ~high) * map.steps[1] +
           (high & ~low) * map.steps[2] + (low & high) * map.steps[3];
}

/* The nearest steps, on a line from the darkest of the `values` in use to the lightest. */
static GSO_IN_LINE step_map nearest_steps(const int values[4], const gso_etc1s_selector *selector)
{
    const int least = values[selector->darkest];
    const int span = values[selector->lightest] - least;
    step_map map;
    for (int index = 0; index < 4; index++) {
        const int sixths = 6 * (values[index] - least);
        map.steps[index] = (uint8_t)((sixths >= span) + (sixths > 3 * span) + (sixths > 5 * span));
    }
    return map;
}

static GSO_IN_LINE gso_color_line fit_steps(const gso_etc1s_endpoint *endpoint,
                                            const gso_etc1s_selector *selector, step_map map,
                                            const gso_line_precision *precision)
{
    gso_line_sums sums = {0};
    for (int index = 0; index < 4; index++) {
        const float weight = (float)map.steps[index] * (1.0f / 3.0f);
        const float second = (float)selector->counts[index] * weight;
        const float first = (float)selector->counts[index] - second;
        sums.first_first += first - first * weight;
        sums.first_second += first * weight;
        sums.second_second += second * weight;
        for (int channel = 0; channel < 4; channel++) {
            sums.first[channel] += first * (float)endpoint->colors[index][channel];
            sums.second[channel] += second * (float)endpoint->colors[index][channel];
        }
    }
    return gso_solve_line(&sums, precision);
}

/* The four colours are almost even steps of a line, unless they were clamped. Three of them fit it
 * best with the fourth step left unused, where there is room for that. */
static GSO_IN_LINE gso_color_line fit_color(const gso_etc1s_row *row, gso_etc1s_block block,
                                            const gso_line_precision *precision, uint32_t *indices)
{
    const gso_etc1s_endpoint *endpoint = &row->endpoints[block.endpoint];
    const gso_etc1s_selector *selector = &row->selectors[block.selector];
    int sums[4];
    for (int index = 0; index < 4; index++) {
        const uint8_t *color = endpoint->colors[index];
        sums[index] = color[0] + color[1] + color[2];
    }
    const step_map nearest = nearest_steps(sums, selector);
    const gso_color_line line = fit_steps(endpoint, selector, nearest, precision);
    *indices = map_indices(selector->indices, nearest);
    if (selector->lightest - selector->darkest != 2) {
        return line;
    }
    const gso_color_line whole = fit_steps(endpoint, selector, (step_map){{0, 1, 2, 3}}, precision);
    *indices = whole.error < line.error ? selector->indices : *indices;
    return whole.error < line.error ? whole : line;
}

static void write_bc1(const gso_etc1s_row *row, size_t column, uint8_t *output)
{
    static const gso_line_precision precision = GSO_LINE_PRECISION(5, 6, 5);
    uint32_t indices = 0;
    const gso_color_line line = fit_color(row, row->colors[column], &precision, &indices);
    gso_write_bc1(line.ends[0], line.ends[1], indices, output);
}

/* Alpha's ends are its least and most, so that what is opaque or clear stays so. */
static void write_bc7(const gso_etc1s_row *row, size_t column, uint8_t *output)
{
    static const gso_line_precision precision = GSO_LINE_PRECISION(7, 7, 7);
    uint32_t indices = 0;
    gso_color_line line = fit_color(row, row->colors[column], &precision, &indices);
    uint32_t alpha_indices = 0;
    line.ends[0][3] = line.ends[1][3] = 255;
    if (row->alphas) {
        const gso_etc1s_endpoint *endpoint = &row->endpoints[row->alphas[column].endpoint];
        const gso_etc1s_selector *selector = &row->selectors[row->alphas[column].selector];
        const int values[4] = {endpoint->colors[0][1], endpoint->colors[1][1],
                               endpoint->colors[2][1], endpoint->colors[3][1]};
        line.ends[0][3] = (uint8_t)values[selector->darkest];
        line.ends[1][3] = (uint8_t)values[selector->lightest];
        alpha_indices = map_indices(selector->indices, nearest_steps(values, selector));
    }
    gso_write_bc7_mode5(0, line.ends, indices, alpha_indices, output);
}

static GSO_IN_LINE void write_etc1(const gso_etc1s_row *row, size_t column, uint8_t *output)
{
    memcpy(output, row->endpoints[row->colors[column].endpoint].etc1, 4);
    memcpy(output + 4, &row->selectors[row->colors[column].selector].etc1, 4);
}

static void write_bc3(const gso_etc1s_row *row, size_t column, uint8_t *output)
{
    uint8_t alphas[16];
    read_alpha(row, column, alphas);
    gso_encode_bc4(alphas, output);
    write_bc1(row, column, output + 8);
}

/* A scale is searched for once for each set of alphas: a base, an intensity, and a range. */
static void write_etc2_with_alpha(const gso_etc1s_row *row, uint8_t *output)
{
    gso_eac_scale scales[32 * 8][4][4] = {{{{0}}}};
    for (size_t column = 0; column < row->count; column++, output += 16) {
        uint8_t alphas[16];
        read_alpha(row, column, alphas);
        const gso_etc1s_block block = (row->alphas ? row->alphas : row->colors)[column];
        const uint8_t *header = row->endpoints[block.endpoint].etc1;
        const gso_etc1s_selector *selector = &row->selectors[block.selector];
        gso_eac_scale *scale =
            &scales[header[1] | header[3] >> 5][selector->darkest][selector->lightest];
        if (scale->multiplier == 0) {
            uint8_t used[16];
            for (int i = 0; i < 16; i++) {
                const int index = gso_clamp_int(i / 4, selector->darkest, selector->lightest);
                used[i] = row->endpoints[block.endpoint].colors[index][1];
            }
            *scale = gso_find_eac_scale(used);
        }
        gso_encode_eac(alphas, *scale, output);
        write_etc1(row, column, output + 8);
    }
}

static GSO_IN_LINE bool repeats(const gso_etc1s_block *blocks, size_t column)
{
    return !blocks || memcmp(&blocks[column], &blocks[column - 1], sizeof *blocks) == 0;
}

static GSO_IN_LINE void write_each(const gso_etc1s_row *row, size_t size, uint8_t *output,
                                   void (*write)(const gso_etc1s_row *, size_t, uint8_t *))
{
    for (size_t column = 0; column < row->count; column++, output += size) {
        if (column > 0 && repeats(row->colors, column) && repeats(row->alphas, column)) {
            memcpy(output, output - size, size);
        } else {
            write(row, column, output);
        }
    }
}

void gso_etc1s_transcode(const gso_etc1s_row *row, gso_format format, uint8_t *output)
{
    if (format == GSO_FORMAT_BC7) {
        write_each(row, 16, output, write_bc7);
    } else if (format == GSO_FORMAT_BC3) {
        write_each(row, 16, output, write_bc3);
    } else if (format == GSO_FORMAT_BC1_RGB) {
        write_each(row, 8, output, write_bc1);
    } else if (format == GSO_FORMAT_ETC2_RGBA) {
        write_etc2_with_alpha(row, output);
    } else {
        for (size_t column = 0; column < row->count; column++) {
            write_etc1(row, column, output + 8 * column);
        }
    }
}
