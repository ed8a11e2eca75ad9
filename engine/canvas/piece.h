/* A piece is one instance of the canvas's quad: a sprite, a glyph, or part of a shape or a path.
 * The numbers match shaders/canvas/piece.glsl. */
#ifndef GESSO_CANVAS_PIECE_H
#define GESSO_CANVAS_PIECE_H

#include <gesso/base.h>

#include <string.h>

#if defined(__SSE2__) || defined(_M_X64)
#define GSO_HAS_SSE2
#include <emmintrin.h>
#endif

/* The lowest three bits of the flags are a sprite's texture unit. */
enum {
    GSO_PIECE_SPRITE = 0 << 3,
    GSO_PIECE_GLYPH = 1 << 3,
    GSO_PIECE_FIELD = 2 << 3, /* the top 16 bits are an outline's width, in 256ths of a texel */
    GSO_PIECE_BOX = 3 << 3,
    GSO_PIECE_SEGMENT = 4 << 3,
    GSO_PIECE_WEDGE = 5 << 3,
    GSO_PIECE_TILES = 6 << 3,
    GSO_PIECE_KIND_MASK = 7 << 3,
    GSO_PIECE_ADDITIVE = 1 << 6,

    GSO_PIECE_STRAIGHT = 1 << 7,
    GSO_PIECE_ENCODED = 1 << 8, /* what sampling gives; data is neither this nor linear */
    GSO_PIECE_LINEAR = 1 << 9,
    GSO_PIECE_GREY = 1 << 10,
    GSO_PIECE_UNFILTERED = 1 << 11,
    GSO_PIECE_NEAREST = 1 << 12,
    GSO_PIECE_PIXEL_ART = 1 << 13,

    GSO_PIECE_LINEAR_GRADIENT = 1 << 14,
    GSO_PIECE_RADIAL_GRADIENT = 1 << 15,
    GSO_PIECE_ROUND_JOIN = 1 << 16,
    GSO_PIECE_BEVEL_JOIN = 1 << 17,
    GSO_PIECE_ROUND_CAP = 1 << 18,
    GSO_PIECE_SQUARE_CAP = 1 << 19,
    GSO_PIECE_HAS_PREVIOUS = 1 << 20,
    GSO_PIECE_HAS_NEXT = 1 << 21,
    GSO_PIECE_FOUR_SIDED = 1 << 22,
    GSO_PIECE_BLURRED = 1 << 23,

    /* A path's tiles use those bits in their own way. */
    GSO_PIECE_PAINT_SHIFT = 14,  /* a gso_paint_kind */
    GSO_PIECE_SPREAD_SHIFT = 17, /* a gso_spread */
    GSO_PIECE_MIXES_STRAIGHT = 1 << 19,
    GSO_PIECE_ALIASED = 1 << 20,
    GSO_PIECE_SOLID = 1 << 21,
    GSO_PIECE_CELLS = 1 << 22
};

/* How many texels a glyph's distance field reaches on each side of the outline. */
#define GSO_FIELD_SPREAD 8

typedef struct gso_rgba8 {
    uint8_t r, g, b, a;
} gso_rgba8;

typedef struct gso_piece {
    /* To pixels, from a sprite's unit square or from a shape's own coordinates. */
    gso_affine place;
    /* Two corners in texels. For a shape, its gradient's offsets; for tiles, the low and high
     * halves of where their headers and their paint are in the table. */
    uint16_t source[4];
    gso_rgba8 color; /* straight sRGB; for a shape, its border's */
    uint32_t flags;
} gso_piece;

static inline bool gso_piece_is_shape(const gso_piece *piece)
{
    const uint32_t kind = piece->flags & GSO_PIECE_KIND_MASK;
    return kind >= GSO_PIECE_BOX && kind <= GSO_PIECE_WEDGE;
}

/* What a shape has beyond a piece. These lie in an array beside the pieces, which a draw without
 * shapes does not upload.
 *
 *              points                                measures
 *     box      two corners, and the four radii       the border's width, and the blur
 *     segment  previous, start, end, next            half the width, and the reach past the end
 *     wedge    previous, start, end, next            the polygon's centre */
typedef struct gso_piece_detail {
    gso_vec2 points[4];
    gso_vec2 gradient_start;
    gso_vec2 gradient_slope; /* of the offset; a radial gradient has it in x */
    gso_vec2 measures;
    uint32_t stop_colors[4];
} gso_piece_detail;

/* Asks for `size` bytes that lie `distance` ahead, which need not exist. */
static inline void gso_prefetch(const void *from, size_t distance, size_t size)
{
#ifdef GSO_HAS_SSE2
    for (size_t offset = 0; offset < size; offset += 64) {
        _mm_prefetch((const char *)from + distance + offset, _MM_HINT_T0);
    }
#else
    (void)from;
    (void)distance;
    (void)size;
#endif
}

/* Clamps each component, and takes NaN as 0. */
static inline gso_rgba8 gso_rgba8_from(const gso_color *color, float opacity)
{
    gso_rgba8 bytes;
#ifdef GSO_HAS_SSE2
    const __m128 levels =
        _mm_mul_ps(_mm_loadu_ps(&color->r), _mm_set_ps(opacity, 1.0f, 1.0f, 1.0f));
    const __m128 capped = _mm_min_ps(_mm_set1_ps(1.0f), levels);
    const __m128i words = _mm_cvtps_epi32(_mm_mul_ps(capped, _mm_set1_ps(255.0f)));
    const __m128i halves = _mm_packs_epi32(words, words);
    const int packed = _mm_cvtsi128_si32(_mm_packus_epi16(halves, halves));
#else
    const float levels[] = {color->r, color->g, color->b, color->a * opacity};
    uint8_t packed[4];
    for (int channel = 0; channel < 4; channel++) {
        const float level = levels[channel] > 0.0f ? levels[channel] : 0.0f;
        packed[channel] = (uint8_t)((level < 1.0f ? level : 1.0f) * 255.0f + 0.5f);
    }
#endif
    memcpy(&bytes, &packed, sizeof bytes);
    return bytes;
}

/* As a shader unpacks it. */
static inline uint32_t gso_pack_color(gso_color color, float opacity)
{
    const gso_rgba8 bytes = gso_rgba8_from(&color, opacity);
    return bytes.r | (uint32_t)bytes.g << 8 | (uint32_t)bytes.b << 16 | (uint32_t)bytes.a << 24;
}

#endif
