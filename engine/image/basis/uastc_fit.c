/* Encoding texels as one of a few UASTC modes, on the way to ASTC or BC7. */
#include "image/basis/uastc.h"

#include "image/basis/line_fit.h"

enum {
    OPAQUE_MODE = 0,
    SEPARATE_ALPHA_MODE = 11,
    EVEN_ALPHA_MODE = 12
};

/* The values of a range with trits rise through the trits and then the even bits. The odd bits
 * mirror that from the top. */
static uint8_t nearest_code(const gso_uastc_mode *mode, int value)
{
    const int last = (3 << mode->endpoint_bits) - 1;
    const int upper = value >> 7;
    const int rank = ((upper ? 255 - value : value) * last + 127) / 255;
    return (uint8_t)(rank % 3 << mode->endpoint_bits | rank / 3 << 1 | upper);
}

static bool is_flat(const gso_texels *texels)
{
    bool flat = true;
    for (int channel = 0; channel < 4; channel++) {
        flat = flat && memcmp(texels->channels[channel], texels->channels[channel] + 1, 15) == 0;
    }
    return flat;
}

void gso_uastc_fit(const gso_texels *texels, gso_uastc_block *block)
{
    static const gso_line_precision precision = {{1.0f, 1.0f, 1.0f, 1.0f},
                                                 {1.0f, 1.0f, 1.0f, 1.0f}};
    *block = (gso_uastc_block){GSO_UASTC_FLAT, &gso_uastc_patterns[0], .second_plane = 3};
    if (is_flat(texels)) {
        for (int channel = 0; channel < 4; channel++) {
            block->endpoints[0][0][channel] = texels->channels[channel][0];
        }
        return;
    }
    const gso_byte_range alpha = gso_range_of(texels->channels[3]);
    block->mode = alpha.least == 255          ? OPAQUE_MODE
                  : alpha.least == alpha.most ? EVEN_ALPHA_MODE
                                              : SEPARATE_ALPHA_MODE;
    const gso_uastc_mode *mode = &gso_uastc_modes[block->mode];
    gso_color_line line =
        gso_fit_line(texels, 3, 1 << mode->weight_bits, &precision, block->weights[0]);
    gso_index_within(texels->channels[3], alpha, 1 << mode->weight_bits, block->weights[1]);
    line.ends[0][3] = alpha.least;
    line.ends[1][3] = alpha.most;
    for (int i = 0; i < 8; i++) {
        block->codes[i] = nearest_code(mode, line.ends[i % 2][i / 2]);
        block->endpoints[0][i % 2][i / 2] = mode->range[block->codes[i]];
    }
}
