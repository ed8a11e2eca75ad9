/* A font, as FreeType and HarfBuzz see it. */
#ifndef GESSO_CANVAS_TEXT_FONT_H
#define GESSO_CANVAS_TEXT_FONT_H

#include <gesso/font.h>

#include <ft2build.h>
#include FT_FREETYPE_H
#include <hb.h>

typedef struct gso_font_data {
    uint64_t key; /* for caches; never reused */
    unsigned char *bytes;
    FT_Library library;
    FT_Face face;
    hb_font_t *shaper; /* works in the font's units */
    float unit;        /* one of those in ems, which the next two are in */
    float ascent;
    float line_height;
    uint64_t fallback_share;
    struct gso_font_data *fallback;
} gso_font_data;

/* NULL, with the error set, for a bad handle. */
gso_font_data *gso_font_get(gso_context *ctx, gso_font font);

bool gso_font_data_has(const gso_font_data *font, uint32_t code_point);

/* The first of a font and its fallbacks to have a character, or NULL. */
gso_font_data *gso_font_data_find(gso_font_data *font, uint32_t code_point);

/* Which picture of a glyph. It has no padding, so it serves as a cache key. */
typedef struct gso_glyph_key {
    uint64_t font;
    uint32_t index;
    uint16_t size; /* of the em, in eighths of a pixel */
    uint8_t shift; /* to the right, in quarters of a pixel */
    bool is_field;
} gso_glyph_key;

/* Leaves the picture in the face's glyph slot. One with a side over `max_side` is refused. */
gso_result gso_font_rasterize(gso_context *ctx, const gso_font_data *font, gso_glyph_key key,
                              int max_side);

#endif
