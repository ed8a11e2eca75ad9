/* Rows of blocks, from what a level holds to a format. Most pairs have a way of their own, and the
 * rest go through texels. */
#include "image/basis/basis.h"

#include "image/basis/etc.h"
#include "image/basis/etc1s.h"
#include "image/basis/uastc.h"

#include <assert.h>

typedef struct block_row {
    gso_swizzle swizzle;
    size_t width; /* these two are in texels */
    size_t height;
    size_t count;
    /* One of these is set. */
    gso_etc1s_row etc1s;
    const uint8_t *uastc;
    const uint8_t *pixels;
} block_row;

static block_row find_row(const gso_basis *basis, int level, size_t layer, size_t y)
{
    const gso_texture_region whole = gso_ktx2_level(&basis->shape, level);
    const size_t width = (size_t)whole.width;
    const size_t height = (size_t)whole.height;
    block_row row = {basis->swizzle, width, gso_min_size(height - y, 4), gso_divide_up(width, 4)};
    const size_t layer_blocks = row.count * gso_divide_up(height, 4);
    const uint8_t *start = basis->levels[level];
    if (level >= basis->stored_level_count) {
        row.pixels = start + (layer * height + y) * width * 4;
    } else if (basis->content == GSO_KTX2_UASTC) {
        row.uastc = start + (layer * layer_blocks + y / 4 * row.count) * 16;
    } else {
        const gso_etc1s_block *colors = (const gso_etc1s_block *)(const void *)start +
                                        layer * layer_blocks * (basis->stores_alpha ? 2 : 1) +
                                        y / 4 * row.count;
        row.etc1s = (gso_etc1s_row){basis->endpoints, basis->selectors, colors,
                                    basis->stores_alpha ? colors + layer_blocks : NULL, row.count};
    }
    return row;
}

/* Past an edge, the last texel is repeated. */
static void gather_pixels(const block_row *row, size_t column, gso_texels *texels)
{
    uint8_t pixels[16][4];
    for (size_t i = 0; i < 16; i++) {
        const size_t x = gso_min_size(4 * column + i % 4, row->width - 1);
        const size_t y = gso_min_size(i / 4, row->height - 1);
        memcpy(pixels[i], row->pixels + (y * row->width + x) * 4, 4);
    }
    GSO_AS_VECTORS
    for (int i = 0; i < 16; i++) {
        for (int channel = 0; channel < 4; channel++) {
            texels->channels[channel][i] = pixels[i][channel];
        }
    }
}

static void apply_swizzle(gso_swizzle swizzle, gso_texels *texels)
{
    uint8_t sources[GSO_SWIZZLE_ONE + 1][16] = {{0}};
    memcpy(sources, texels->channels, sizeof texels->channels);
    memset(sources[GSO_SWIZZLE_ONE], 255, 16);
    for (int channel = 0; channel < 4; channel++) {
        memcpy(texels->channels[channel], sources[swizzle.from[channel]], 16);
    }
}

static void read_texels(const block_row *row, size_t column, gso_texels *texels)
{
    if (row->uastc) {
        gso_uastc_block block;
        gso_uastc_unpack(row->uastc + 16 * column, &block);
        gso_uastc_texels(&block, texels);
    } else if (row->pixels) {
        gather_pixels(row, column, texels);
    } else {
        gso_etc1s_texels(&row->etc1s, column, texels);
    }
    if (gso_swizzle_moves(row->swizzle)) {
        apply_swizzle(row->swizzle, texels);
    }
}

static void write_pixels(const block_row *row, uint8_t *output)
{
    const size_t stride = row->width * 4;
    size_t column = 0;
    if (row->etc1s.colors && row->height == 4 && !gso_swizzle_moves(row->swizzle)) {
        gso_etc1s_row whole_blocks = row->etc1s;
        whole_blocks.count = column = row->width / 4;
        gso_etc1s_to_pixels(&whole_blocks, output, stride);
    }
    for (; column < row->count; column++) {
        gso_texels texels;
        read_texels(row, column, &texels);
        uint8_t pixels[16][4];
        GSO_AS_VECTORS
        for (int i = 0; i < 16; i++) {
            for (int channel = 0; channel < 4; channel++) {
                pixels[i][channel] = texels.channels[channel][i];
            }
        }
        const size_t left = stride - 16 * column;
        for (size_t y = 0; y < row->height; y++) {
            uint8_t *place = output + y * stride + 16 * column;
            if (left >= 16) {
                memcpy(place, pixels[4 * y], 16);
            } else {
                memcpy(place, pixels[4 * y], left);
            }
        }
    }
}

static GSO_IN_LINE void convert_uastc(const gso_uastc_block *block, gso_format format,
                                      uint8_t *output)
{
    if (format == GSO_FORMAT_ASTC_4X4) {
        gso_uastc_to_astc(block, output);
    } else if (format == GSO_FORMAT_BC7) {
        gso_uastc_to_bc7(block, output);
    } else {
        gso_uastc_to_etc2(block, format == GSO_FORMAT_ETC2_RGBA, output);
    }
}

static void encode(const gso_texels *texels, gso_format format, uint8_t *output)
{
    const gso_eac_scale search = {0};
    switch (format) {
    case GSO_FORMAT_BC1_RGB:
        gso_encode_bc1(texels, output);
        break;
    case GSO_FORMAT_BC3:
        gso_encode_bc4(texels->channels[3], output);
        gso_encode_bc1(texels, output + 8);
        break;
    case GSO_FORMAT_BC5:
        gso_encode_bc4(texels->channels[0], output);
        gso_encode_bc4(texels->channels[1], output + 8);
        break;
    case GSO_FORMAT_ETC2_RGB:
        gso_encode_etc1(texels, output);
        break;
    case GSO_FORMAT_ETC2_RGBA:
        gso_encode_eac(texels->channels[3], search, output);
        gso_encode_etc1(texels, output + 8);
        break;
    case GSO_FORMAT_EAC_RG11:
        gso_encode_eac(texels->channels[0], search, output);
        gso_encode_eac(texels->channels[1], search, output + 8);
        break;
    default: {
        assert(format == GSO_FORMAT_ASTC_4X4 || format == GSO_FORMAT_BC7);
        gso_uastc_block block;
        gso_uastc_fit(texels, &block);
        convert_uastc(&block, format, output);
    }
    }
}

static void write_blocks(const block_row *row, gso_format format, uint8_t *output)
{
    const bool as_stored = !gso_swizzle_moves(row->swizzle);
    const bool suits_both =
        format == GSO_FORMAT_BC7 || format == GSO_FORMAT_ETC2_RGB || format == GSO_FORMAT_ETC2_RGBA;
    if (as_stored && row->etc1s.colors &&
        (suits_both || format == GSO_FORMAT_BC1_RGB || format == GSO_FORMAT_BC3)) {
        gso_etc1s_transcode(&row->etc1s, format, output);
        return;
    }
    const bool direct = as_stored && row->uastc && (suits_both || format == GSO_FORMAT_ASTC_4X4);
    const size_t size = (size_t)gso_format_describe(format)->block_size;
    for (size_t column = 0; column < row->count; column++, output += size) {
        if (direct) {
            gso_uastc_block block;
            gso_uastc_unpack(row->uastc + 16 * column, &block);
            convert_uastc(&block, format, output);
        } else {
            gso_texels texels;
            read_texels(row, column, &texels);
            encode(&texels, format, output);
        }
    }
}

void gso_basis_transcode(const gso_basis *basis, gso_format format, const gso_texture_region *rows,
                         void *output)
{
    assert(rows->y % 4 == 0 && rows->level < basis->shape.level_count);
    uint8_t *next = output;
    for (int y = rows->y; y < rows->y + rows->height; y += 4) {
        const block_row row = find_row(basis, rows->level, (size_t)rows->z, (size_t)y);
        if (format == GSO_FORMAT_RGBA8) {
            write_pixels(&row, next);
        } else {
            write_blocks(&row, format, next);
        }
        next += gso_format_size(format, (int)row.width, (int)row.height, 1);
    }
}
