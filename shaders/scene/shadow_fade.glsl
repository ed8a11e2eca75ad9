// The alpha below which a blended surface leaves a texel of a shadow tile open.

#include <gesso/scene/surface.glsl>

// A fading shadow covers a share of each 4 x 4 texels, in Bayer's order, which the filter averages.
float gso_shadow_cutoff() {
    ivec2 texel = ivec2(gl_FragCoord.xy);
    int mixed = texel.x ^ texel.y;
    int rank = (mixed & 1) << 3 | (texel.y & 1) << 2 | (mixed & 2) | (texel.y & 2) >> 1;
    return gso_frame.shadows_fade > 0.0 ? (float(rank) + 0.5) / 16.0 : gso_material.alpha_cutoff;
}
