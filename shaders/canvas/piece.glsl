// What every stage knows about a piece: one sprite, glyph or part of a shape. The numbers match
// engine/canvas/piece.h. A draw defines only the features that its pieces use, each with
// the prefix GSO_CANVAS_:
//
//     TEXTURES      how many sprite textures: 0, 1, 4 or 8
//     CROPPED       a sprite shows part of its texture
//     CONVERTED     a sprite needs more than the GPU's own filtering
//     MANUAL_FILTER with CONVERTED: a sprite has straight alpha, or a format that is not filtered
//     LINEAR        the target blends in linear light
//     PAINTS        with PATHS: one has a gradient or an image
//     BLURS         with SHAPES: one is a blurred rectangle
//     GLYPHS, SHAPES, PATHS, TURNED_CLIPS, PATH_CLIP, EFFECT

#include <gesso/lib/color.glsl>

const uint GSO_UNIT_MASK = 7u;
const uint GSO_KIND_MASK = 7u << 3;
const uint GSO_SPRITE = 0u << 3;
const uint GSO_GLYPH = 1u << 3;
const uint GSO_FIELD = 2u << 3;
const uint GSO_BOX = 3u << 3;
const uint GSO_SEGMENT = 4u << 3;
const uint GSO_WEDGE = 5u << 3;
const uint GSO_TILES = 6u << 3;
const uint GSO_ADDITIVE = 1u << 6;

const uint GSO_STRAIGHT = 1u << 7;
const uint GSO_ENCODED = 1u << 8;
const uint GSO_LINEAR = 1u << 9;
const uint GSO_GREY = 1u << 10;
const uint GSO_UNFILTERED = 1u << 11;
const uint GSO_NEAREST = 1u << 12;
const uint GSO_PIXEL_ART = 1u << 13;

const uint GSO_LINEAR_GRADIENT = 1u << 14;
const uint GSO_RADIAL_GRADIENT = 1u << 15;
const uint GSO_ROUND_JOIN = 1u << 16;
const uint GSO_BEVEL_JOIN = 1u << 17;
const uint GSO_ROUND_CAP = 1u << 18;
const uint GSO_SQUARE_CAP = 1u << 19;
const uint GSO_HAS_PREVIOUS = 1u << 20;
const uint GSO_HAS_NEXT = 1u << 21;
const uint GSO_FOUR_SIDED = 1u << 22;
const uint GSO_BLURRED = 1u << 23;

const int GSO_PAINT_SHIFT = 14;
const uint GSO_PAINT_COLOR = 0u;
const uint GSO_PAINT_RADIAL = 2u;
const uint GSO_PAINT_CONIC = 3u;
const uint GSO_PAINT_IMAGE = 4u;
const int GSO_SPREAD_SHIFT = 17;
const uint GSO_MIXES_STRAIGHT = 1u << 19;
const uint GSO_ALIASED = 1u << 20;
const uint GSO_SOLID = 1u << 21;
const uint GSO_CELLS = 1u << 22;

#if defined(GSO_CANVAS_SHAPES) || defined(GSO_CANVAS_EFFECT)
#define GSO_ADDS_PER_PIXEL // otherwise an additive piece is one whose tint has no alpha
#endif

#if defined(GSO_CANVAS_CONVERTED) || defined(GSO_CANVAS_GLYPHS) || defined(GSO_CANVAS_SHAPES)
#define GSO_MIXED_PIECES
#elif GSO_CANVAS_TEXTURES > 1 || defined(GSO_CANVAS_PATHS) || defined(GSO_COMPUTE)
#define GSO_MIXED_PIECES
#endif

// placing.glsl sets these, and shading.glsl reads them. Kernels pass them on in raster/record.glsl.
#if defined(GSO_VERTEX)
#define GSO_VARYING out
#define GSO_FLAT flat out
#elif defined(GSO_FRAGMENT)
#define GSO_VARYING in
#define GSO_FLAT flat in
#else
#define GSO_VARYING
#define GSO_FLAT

vec2 gso_pixel_center;

vec2 gso_fragment_position() {
    return gso_pixel_center;
}
#endif

GSO_FLAT vec4 gso_tint; // premultiplied; for a shape, its border's colour
GSO_VARYING vec2 gso_texture_position;

#ifdef GSO_MIXED_PIECES
GSO_FLAT uint gso_flags;
GSO_FLAT float gso_level; // of the mipmaps
#endif

// Small sprites are bound by how many varyings they have, so the plainest variant saves two.
#if defined(GSO_CANVAS_CROPPED) && !defined(GSO_MIXED_PIECES)
#define GSO_PACKED_CROP
GSO_FLAT uvec2 gso_packed_crop; // the first and last texels, in 16 bits each
#elif defined(GSO_CANVAS_CROPPED) || defined(GSO_CANVAS_CONVERTED)
GSO_FLAT vec4 gso_crop; // the centres of the first and last texels
#endif

#if defined(GSO_CANVAS_CONVERTED) || defined(GSO_CANVAS_GLYPHS)
GSO_FLAT vec4 gso_texel_scale; // the texture's size, and texels in a pixel
#endif

#ifdef GSO_CANVAS_SHAPES
GSO_FLAT vec4 gso_to_local; // a mat2, from pixels
GSO_FLAT vec4 gso_frame;    // the local origin in pixels, and the two measures
GSO_FLAT vec4 gso_first_points;
GSO_FLAT vec4 gso_last_points;
GSO_FLAT vec4 gso_gradient_line;
GSO_FLAT vec4 gso_stop_offsets;
GSO_FLAT uvec4 gso_stop_colors;
#endif

#ifdef GSO_CANVAS_PATHS
GSO_FLAT ivec3 gso_block; // where its headers are, their columns, and where its paint is
GSO_FLAT vec3 gso_cell_grid;
#endif

#ifdef GSO_CANVAS_EFFECT
GSO_VARYING vec2 gso_corner;
#endif

uniform float gso_opacity;
uniform vec2 gso_texture_sizes[9]; // the glyphs' texture is the last

// Colour with no alpha is added light, and keeps its meaning.
vec4 gso_decode_premultiplied(vec4 color) {
    float alpha = color.a > 0.0 ? color.a : 1.0;
    return vec4(gso_srgb_to_linear(color.rgb / alpha) * alpha, color.a);
}

vec4 gso_encode_premultiplied(vec4 color) {
    float alpha = color.a > 0.0 ? color.a : 1.0;
    return vec4(gso_linear_to_srgb(color.rgb / alpha) * alpha, color.a);
}
