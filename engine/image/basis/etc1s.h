/* ETC1S: ETC1 blocks whose halves are alike. A block is an endpoint, which is four colours of one
 * hue, and a selector, which picks one for each texel. Alpha is the green of a second block. */
#ifndef GESSO_IMAGE_BASIS_ETC1S_H
#define GESSO_IMAGE_BASIS_ETC1S_H

#include "image/basis/basis.h"
#include "image/basis/texels.h"

struct gso_etc1s_endpoint {
    uint8_t colors[4][4]; /* opaque, from the darkest */
    uint8_t etc1[4];      /* the first half of an ETC1 block */
};

struct gso_etc1s_selector {
    uint32_t indices;  /* two bits a texel */
    uint32_t etc1;     /* the second half of that block */
    uint8_t counts[4]; /* of the texels that have each colour */
    uint8_t darkest;   /* of the colours that some have */
    uint8_t lightest;
};

/* Places in the codebooks. */
typedef struct gso_etc1s_block {
    uint16_t endpoint;
    uint16_t selector;
} gso_etc1s_block;

gso_etc1s_endpoint gso_etc1s_make_endpoint(const uint8_t base[3], uint32_t intensity);
gso_etc1s_selector gso_etc1s_make_selector(uint32_t indices);

/* A row of blocks. */
typedef struct gso_etc1s_row {
    const gso_etc1s_endpoint *endpoints;
    const gso_etc1s_selector *selectors;
    const gso_etc1s_block *colors;
    const gso_etc1s_block *alphas; /* or NULL */
    size_t count;
} gso_etc1s_row;

void gso_etc1s_texels(const gso_etc1s_row *row, size_t column, gso_texels *texels);

/* Writes four rows of RGBA8, `stride` bytes apart. */
void gso_etc1s_to_pixels(const gso_etc1s_row *row, uint8_t *output, size_t stride);

/* To BC1_RGB, BC3, BC7, ETC2_RGB or ETC2_RGBA. */
void gso_etc1s_transcode(const gso_etc1s_row *row, gso_format format, uint8_t *output);

#endif
