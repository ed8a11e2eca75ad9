/* Writing BC1 and BC4 blocks, of which BC3 and BC5 are made. */
#include "image/basis/line_fit.h"

static unsigned pack_565(const uint8_t color[4])
{
    return (unsigned)(color[0] << 11 | color[1] << 5 | color[2]);
}

/* The greater end goes first, or else the fourth colour would be black. The stored order of the
 * colours is the two ends, and then those between them. */
void gso_write_bc1(const uint8_t first[4], const uint8_t second[4], uint32_t indices,
                   uint8_t *output)
{
    const unsigned from = pack_565(first);
    const unsigned to = pack_565(second);
    const uint32_t steps = from == to ? 0 : (from > to ? indices : ~indices);
    const uint32_t far = steps >> 1 & 0x55555555;
    const uint32_t between = (steps & 0x55555555) ^ far;
    const uint32_t ends = from > to ? from | to << 16 : to | from << 16;
    gso_store_word(output, ends | (uint64_t)(far | between << 1) << 32);
}

void gso_encode_bc1(const gso_texels *texels, uint8_t *output)
{
    static const gso_line_precision precision = GSO_LINE_PRECISION(5, 6, 5);
    uint8_t indices[16];
    const gso_color_line line = gso_fit_line(texels, 3, 4, &precision, indices);
    gso_write_bc1(line.ends[0], line.ends[1], (uint32_t)gso_gather_indices(indices, 2), output);
}

/* The stored order is the most, the least, and then six steps down between them. */
void gso_encode_bc4(const uint8_t values[16], uint8_t *output)
{
    const gso_byte_range range = gso_range_of(values);
    uint8_t indices[16];
    gso_index_within(values, range, 8, indices);
    GSO_AS_VECTORS
    for (int i = 0; i < 16; i++) {
        const uint8_t down = (uint8_t)((8 - indices[i]) & 7);
        indices[i] = (uint8_t)(down ^ (down < 2));
    }
    gso_store_word(output,
                   range.most | (uint64_t)range.least << 8 | gso_gather_indices(indices, 3) << 16);
}
