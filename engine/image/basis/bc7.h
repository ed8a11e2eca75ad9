/* Writing BC7 blocks. Everything is in line, so that a caller's constant mode fixes the layout. */
#ifndef GESSO_IMAGE_BASIS_BC7_H
#define GESSO_IMAGE_BASIS_BC7_H

#include "image/basis/bits.h"

/* Mode 5 has one subset, with separate indices for alpha. Colours have 7 bits and alpha 8, and the
 * indices two bits a texel. `rotation` is 0, or one more than the channel that alpha stands for. */
static GSO_IN_LINE void gso_write_bc7_mode5(unsigned rotation, uint8_t ends[2][4],
                                            uint32_t color_indices, uint32_t alpha_indices,
                                            uint8_t *output)
{
    gso_block_bits bits = {0};
    gso_put_bits(&bits, 1 << 5 | rotation << 6, 8);
    /* The first texel's index must be in the lower half, so the ends may have to change places. */
    const uint32_t color_swap = color_indices >> 1 & 1;
    const uint32_t alpha_swap = alpha_indices >> 1 & 1;
    for (int channel = 0; channel < 3; channel++) {
        gso_put_bits(&bits, ends[color_swap][channel], 7);
        gso_put_bits(&bits, ends[!color_swap][channel], 7);
    }
    gso_put_bits(&bits, ends[alpha_swap][3], 8);
    gso_put_bits(&bits, ends[!alpha_swap][3], 8);
    gso_put_bits(&bits, gso_remove_bit(color_indices ^ (0U - color_swap), 1), 31);
    gso_put_bits(&bits, gso_remove_bit(alpha_indices ^ (0U - alpha_swap), 1), 31);
    gso_store_block(output, &bits);
}

/* Mode 5 can give any flat colour exactly, a third of the way between two ends. */
static GSO_IN_LINE void gso_write_bc7_flat(const uint8_t color[4], uint8_t *output)
{
    uint8_t ends[2][4] = {{[3] = color[3]}, {[3] = color[3]}};
    for (int channel = 0; channel < 3; channel++) {
        const int value = color[channel];
        ends[0][channel] = (uint8_t)(value >> 1);
        ends[1][channel] = (uint8_t)((value >> 1) + (value & 1) - (value >> 7));
    }
    gso_write_bc7_mode5(0, ends, 0x55555555, 0, output);
}

#endif
