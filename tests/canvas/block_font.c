/* The tables follow the OpenType specification, written as 16-bit words. */
#include "block_font.h"

/* clang-format off */
#define TAG(a, b, c, d) (a) << 8 | (b), (c) << 8 | (d)

/* One contour of four points on the curve, each given as a step from the last. */
#define BLOCK(width, height) \
    1, 0, 0, width, height, 3, 0, 0x0101, 0x0101, 0, 0, width, 0, 0, height, 0, -(height)

static const int colr[] = {0, 1, 0, 14, 0, 20, 2, 2, 0, 2, 2, 0, 3, 0xffff};
static const int cpal[] = {0, 1, 1, 1, 0, 14, 0, 0x0000, 0xffff};
static const int gpos[] = {
    1, 0, 10, 30, 44,                           /* header */
    1, TAG('D', 'F', 'L', 'T'), 8, 4, 0,        /* scripts */
    0, 0xffff, 1, 0,                            /* its default language */
    1, TAG('k', 'e', 'r', 'n'), 8, 0, 1, 0,     /* features */
    1, 4, 9, 0, 1, 8,                           /* one lookup, of the extension type */
    1, 2, 0, 8,                                 /* which holds a pair adjustment */
    1, 18, 4, 0, 1, 12, 1, 3, -100, 1, 1, 2};
static const int cmap[] = {
    0, 1, 3, 10, 0, 12,
    12, 0, 0, 52, 0, 0, 0, 3,
    0, ' ', 0, ' ', 0, 1,
    0, 'A', 0, 'A', 0, 2,
    0, 'V', 0, 'V', 0, 3};
static const int glyf[] = {BLOCK(300, 100), BLOCK(500, 700), BLOCK(500, 300)};
static const int head[] = {
    1, 0, 1, 0, 0, 0, 0x5f0f, 0x3cf5, 0, 1000, 0, 0, 0, 0, 0, 0, 0, 0,
    0, 0, 500, 700, 0, 8, 2, 0, 0};
static const int hhea[] = {1, 0, 800, -200, 0, 600, 0, 0, 500, 1, 0, 0, 0, 0, 0, 0, 0, 4};
static const int hmtx[] = {400, 0, 200, 0, 600, 0, 600, 0};
static const int kern[] = {0, 1, 0, 20, 1, 1, 6, 0, 0, 2, 3, -100};
static const int loca[] = {0, 17, 17, 34, 51};
static const int maxp[] = {1, 0, 4, 4, 1, 0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0};
/* clang-format on */

static const struct table {
    int tag[2];
    const int *words;
    int count;
} tables[] = {
    {{TAG('C', 'O', 'L', 'R')}, colr, GSO_COUNT(colr)},
    {{TAG('C', 'P', 'A', 'L')}, cpal, GSO_COUNT(cpal)},
    {{TAG('G', 'P', 'O', 'S')}, gpos, GSO_COUNT(gpos)},
    {{TAG('c', 'm', 'a', 'p')}, cmap, GSO_COUNT(cmap)},
    {{TAG('g', 'l', 'y', 'f')}, glyf, GSO_COUNT(glyf)},
    {{TAG('h', 'e', 'a', 'd')}, head, GSO_COUNT(head)},
    {{TAG('h', 'h', 'e', 'a')}, hhea, GSO_COUNT(hhea)},
    {{TAG('h', 'm', 't', 'x')}, hmtx, GSO_COUNT(hmtx)},
    {{TAG('k', 'e', 'r', 'n')}, kern, GSO_COUNT(kern)},
    {{TAG('l', 'o', 'c', 'a')}, loca, GSO_COUNT(loca)},
    {{TAG('m', 'a', 'x', 'p')}, maxp, GSO_COUNT(maxp)},
};

static void put_words(uint8_t *bytes, const int *words, int count)
{
    for (int index = 0; index < count; index++) {
        bytes[2 * index] = (uint8_t)((unsigned)words[index] >> 8);
        bytes[2 * index + 1] = (uint8_t)words[index];
    }
}

static gso_font create(gso_context *ctx, int first_table, gso_font fallback)
{
    const int count = GSO_COUNT(tables) - first_table;
    uint8_t file[1024] = {0};
    const int header[] = {1, 0, count, 128, 3, 16 * count - 128};
    put_words(file, header, GSO_COUNT(header));
    int size = 12 + 16 * count;
    for (int index = 0; index < count; index++) {
        const struct table *table = &tables[first_table + index];
        const int record[] = {table->tag[0], table->tag[1], 0, 0, 0, size, 0, 2 * table->count};
        put_words(file + 12 + 16 * index, record, GSO_COUNT(record));
        put_words(file + size, table->words, table->count);
        size += (2 * table->count + 3) / 4 * 4;
    }
    return gso_font_create(
        ctx, &(gso_font_desc){.data = file, .size = (size_t)size, .fallback = fallback});
}

gso_font block_font_create(gso_context *ctx, gso_font fallback)
{
    return create(ctx, 2, fallback);
}

gso_font color_block_font_create(gso_context *ctx)
{
    return create(ctx, 0, (gso_font){0});
}
