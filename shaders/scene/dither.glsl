// Ordered dithering, in Bayer's pattern of 8 x 8 pixels.

#include <gesso/scene/view_pixel.glsl>

// From 0 to 1. The pixels below any rank are spread evenly, and each 4 x 4 has every sixteenth.
float gso_dither_rank(ivec2 pixel) {
    int mixed = pixel.x ^ pixel.y;
    int rank = (mixed & 1) << 5 | (pixel.y & 1) << 4 | (mixed & 2) << 2 | (pixel.y & 2) << 1 |
               (mixed & 4) >> 1 | (pixel.y & 4) >> 2;
    return (float(rank) + 0.5) / 64.0;
}

// Each jittered sample has other pixels, so that their mean is smooth.
float gso_pixel_rank(int sample_index) {
    return fract(gso_dither_rank(ivec2(gso_view_pixel())) + float(sample_index * 25) / 64.0);
}
