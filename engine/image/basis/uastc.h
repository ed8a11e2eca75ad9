/* UASTC LDR: nineteen of ASTC's 4x4 modes, in a simpler layout and with hints for other formats.
 * It is a chapter of the Khronos Data Format Specification. */
#ifndef GESSO_IMAGE_BASIS_UASTC_H
#define GESSO_IMAGE_BASIS_UASTC_H

#include "image/basis/texels.h"

#include <gesso/format.h>

/* Subsets are a digit for each texel. An anchor is a texel whose weight has a bit less. */
typedef struct gso_uastc_pattern {
    char subsets[17];
    uint8_t anchors[3]; /* in rising order */
    uint16_t astc_seed;
    uint8_t bc7_partition;
    char bc7_subsets[17];
    uint8_t bc7_anchors[3]; /* by subset */
} gso_uastc_pattern;

extern const gso_uastc_pattern gso_uastc_patterns[];

/* What ASTC's endpoint codes stand for, in ranges that are not powers of two. */
extern const uint8_t gso_astc_range_12[12];
extern const uint8_t gso_astc_range_40[40];
extern const uint8_t gso_astc_range_48[48];
extern const uint8_t gso_astc_range_160[160];
extern const uint8_t gso_astc_range_192[192];

/* How ASTC packs five trits or three quints, by the number whose digits they are. */
extern const uint8_t gso_astc_trit_codes[243];
extern const uint8_t gso_astc_quint_codes[125];

typedef struct gso_uastc_mode {
    uint8_t code_bits;     /* of the mode itself */
    uint8_t channel_count; /* 2 is grey and alpha */
    uint8_t subset_count;
    uint8_t plane_count;
    uint8_t weight_bits;
    uint8_t endpoint_bits;
    uint8_t radix; /* of the digit above those bits: 3, 5, or 1 for none */
    uint8_t first_pattern;
    uint8_t pattern_count;
    bool has_bias; /* and the second hint for BC1 */
    uint8_t bc7_mode;
    uint16_t astc_mode;
    const uint8_t *range; /* if it has digits */
} gso_uastc_mode;

enum {
    GSO_UASTC_FLAT = 8,
    GSO_UASTC_MOST_VALUES = 18
};

/* It is here so that code for a constant mode is folded. */
static const gso_uastc_mode gso_uastc_modes[] = {
    [0] = {4, 3, 1, 1, 4, 6, 3, 0, 1, true, 6, 578, gso_astc_range_192},
    [1] = {6, 3, 1, 1, 2, 8, 1, 0, 1, true, 3, 66},
    [2] = {5, 3, 2, 1, 3, 4, 1, 1, 30, true, 1, 83},
    [3] = {5, 3, 3, 1, 2, 2, 3, 31, 11, true, 2, 66, gso_astc_range_12},
    [4] = {5, 3, 2, 1, 2, 3, 5, 1, 30, true, 3, 66, gso_astc_range_40},
    [5] = {5, 3, 1, 1, 3, 8, 1, 0, 1, true, 6, 83},
    [6] = {5, 3, 1, 2, 2, 5, 5, 0, 1, true, 5, 1090, gso_astc_range_160},
    [7] = {5, 3, 2, 1, 2, 3, 5, 42, 19, true, 2, 66, gso_astc_range_40},
    [GSO_UASTC_FLAT] = {5},
    [9] = {5, 4, 2, 1, 2, 4, 1, 1, 30, true, 7, 66},
    [10] = {3, 4, 1, 1, 4, 4, 3, 0, 1, false, 6, 578, gso_astc_range_48},
    [11] = {2, 4, 1, 2, 2, 4, 3, 0, 1, false, 5, 1090, gso_astc_range_48},
    [12] = {3, 4, 1, 1, 3, 6, 3, 0, 1, false, 6, 83, gso_astc_range_192},
    [13] = {5, 4, 1, 2, 1, 8, 1, 0, 1, true, 5, 1089},
    [14] = {5, 4, 1, 1, 2, 8, 1, 0, 1, true, 6, 66},
    [15] = {7, 2, 1, 1, 4, 8, 1, 0, 1, true, 6, 578},
    [16] = {6, 2, 2, 1, 2, 8, 1, 1, 30, true, 7, 66},
    [17] = {6, 2, 1, 2, 2, 8, 1, 0, 1, true, 5, 1090},
    [18] = {4, 3, 1, 1, 5, 5, 1, 0, 1, true, 6, 595},
};

/* The cases of a switch, for every mode but the flat one. Each calls `function` with its entry of
 * the table and the other arguments, and so gets a copy of its own. */
#define GSO_UASTC_CASE(mode, function, ...)                                                        \
    case mode:                                                                                     \
        function(&gso_uastc_modes[mode], __VA_ARGS__);                                             \
        break;
/* clang-format off */
#define GSO_UASTC_CASES(...)                                                                       \
    GSO_UASTC_CASE(0, __VA_ARGS__)  GSO_UASTC_CASE(1, __VA_ARGS__)  GSO_UASTC_CASE(2, __VA_ARGS__)  \
    GSO_UASTC_CASE(3, __VA_ARGS__)  GSO_UASTC_CASE(4, __VA_ARGS__)  GSO_UASTC_CASE(5, __VA_ARGS__)  \
    GSO_UASTC_CASE(6, __VA_ARGS__)  GSO_UASTC_CASE(7, __VA_ARGS__)  GSO_UASTC_CASE(9, __VA_ARGS__)  \
    GSO_UASTC_CASE(10, __VA_ARGS__) GSO_UASTC_CASE(11, __VA_ARGS__) GSO_UASTC_CASE(12, __VA_ARGS__) \
    GSO_UASTC_CASE(13, __VA_ARGS__) GSO_UASTC_CASE(14, __VA_ARGS__) GSO_UASTC_CASE(15, __VA_ARGS__) \
    GSO_UASTC_CASE(16, __VA_ARGS__) GSO_UASTC_CASE(17, __VA_ARGS__) GSO_UASTC_CASE(18, __VA_ARGS__)
/* clang-format on */

/* A block's fields. A flat one has only its mode, hints and first endpoint. */
typedef struct gso_uastc_block {
    int mode;
    const gso_uastc_pattern *pattern;
    int second_plane;                     /* the channel that has it */
    uint32_t hints;                       /* for ETC and EAC, as they are stored */
    uint8_t codes[GSO_UASTC_MOST_VALUES]; /* by subset, channel and end */
    uint8_t endpoints[3][2][4];           /* by subset, end and channel */
    uint8_t weights[2][16];
} gso_uastc_block;

/* An invalid block becomes flat magenta. */
void gso_uastc_unpack(const uint8_t *bytes, gso_uastc_block *block);

/* A quick encoding, without hints. */
void gso_uastc_fit(const gso_texels *texels, gso_uastc_block *block);

void gso_uastc_texels(const gso_uastc_block *block, gso_texels *texels);
void gso_uastc_to_astc(const gso_uastc_block *block, uint8_t *output);
void gso_uastc_to_bc7(const gso_uastc_block *block, uint8_t *output);
void gso_uastc_to_etc2(const gso_uastc_block *block, bool with_alpha, uint8_t *output);

#endif
