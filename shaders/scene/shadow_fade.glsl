// The alpha below which a blended surface leaves a texel of a shadow tile open.

#include <gesso/scene/dither.glsl>
#include <gesso/scene/surface.glsl>

// A fading shadow covers a share of each 4 x 4 texels, in Bayer's order, which the filter averages.
float gso_shadow_cutoff() {
    float rank = floor(16.0 * gso_dither_rank(ivec2(gl_FragCoord.xy)));
    return gso_frame.shadows_fade > 0.0 ? (rank + 0.5) / 16.0 : gso_material.alpha_cutoff;
}
