/* Writing ETC1 blocks, which ETC2 includes, and EAC blocks. Each is 8 bytes. */
#ifndef GESSO_IMAGE_BASIS_ETC_H
#define GESSO_IMAGE_BASIS_ETC_H

#include "image/basis/texels.h"

/* All of an ETC1 block but its texels' indices. */
typedef struct gso_etc1_halves {
    bool stacked;      /* one above the other, and not side by side */
    bool differential; /* bases have 5 bits and lie within -4 to 3 of each other; or else 4 bits */
    uint8_t bases[2][3];
    uint8_t intensities[2];
} gso_etc1_halves;

/* What is added to a base for each index. Here indices go from the darkest to the lightest. */
extern const int16_t gso_etc1_modifiers[8][4];

/* The last four bytes of a block. */
uint32_t gso_etc1_pack_indices(const uint8_t indices[16]);

/* Sets the bases to the means of the halves, however far apart those are. */
void gso_etc1_average(const gso_texels *texels, gso_etc1_halves *halves);

/* Pulls the second base within reach of the first, and gives each texel its nearest colour. */
void gso_write_etc1(const gso_texels *texels, gso_etc1_halves halves, uint8_t *output);

void gso_encode_etc1(const gso_texels *texels, uint8_t *output);

typedef struct gso_eac_scale {
    uint8_t table;
    uint8_t multiplier; /* 0 to have the best scale searched for */
} gso_eac_scale;

gso_eac_scale gso_find_eac_scale(const uint8_t values[16]);

/* As ETC2's alpha, and as a channel of RG11. */
void gso_encode_eac(const uint8_t values[16], gso_eac_scale scale, uint8_t *output);

#endif
