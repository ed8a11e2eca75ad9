/* A block's sixteen texels, and the encoders that start from them. */
#ifndef GESSO_IMAGE_BASIS_TEXELS_H
#define GESSO_IMAGE_BASIS_TEXELS_H

#include "image/basis/bits.h"

/* A channel at a time, in rows from the top, which suits vector instructions. */
typedef struct gso_texels {
    uint8_t channels[4][16];
} gso_texels;

typedef struct gso_byte_range {
    uint8_t least;
    uint8_t most;
} gso_byte_range;

static GSO_IN_LINE gso_byte_range gso_range_of(const uint8_t values[16])
{
    uint8_t least = 255;
    uint8_t most = 0;
    for (int i = 0; i < 16; i++) {
        least = values[i] < least ? values[i] : least;
        most = values[i] > most ? values[i] : most;
    }
    return (gso_byte_range){least, most};
}

/* bc.c: each writes 8 bytes. BC4 is also BC3's alpha. */
void gso_encode_bc1(const gso_texels *texels, uint8_t *output);
void gso_encode_bc4(const uint8_t values[16], uint8_t *output);

/* `indices` are two bits a texel, from the first end to the second. The ends are 5:6:5. */
void gso_write_bc1(const uint8_t first[4], const uint8_t second[4], uint32_t indices,
                   uint8_t *output);

#endif
