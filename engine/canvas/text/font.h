/* A font, as FreeType and HarfBuzz see it. */
#ifndef GESSO_CANVAS_TEXT_FONT_H
#define GESSO_CANVAS_TEXT_FONT_H

#include <gesso/font.h>

#include <ft2build.h>
#include FT_FREETYPE_H
#include <hb.h>

#define GSO_MAX_FONT_FILE_SIZE ((size_t)1 << 30)

typedef struct gso_font_data gso_font_data;

/* Further fonts to fall back on, which are loaded as they are needed. */
typedef struct gso_font_search {
    /* Sets `*font` to the first from `*index` on that has a cluster, and `*index` to its place;
     * or `*font` to NULL. */
    gso_result (*find)(gso_context *ctx, struct gso_font_search *search,
                       const uint32_t *code_points, size_t count, bool needs_color, int *index,
                       gso_font_data **font);
    void (*destroy)(gso_context *ctx, struct gso_font_search *search);
} gso_font_search;

/* A line under or through text. */
typedef struct gso_font_rule {
    float middle; /* down from the baseline */
    float thickness;
} gso_font_rule;

struct gso_font_data {
    uint64_t key;    /* for caches; never reused */
    uint32_t serial; /* a shorter one, which is never 0 */
    unsigned char *bytes;
    size_t size;
    uint64_t source_share; /* the font that owns the bytes, if this does not */
    FT_Library library;
    FT_Face face;
    hb_font_t *shaper; /* works in the font's units */
    int units_per_em;
    float unit; /* one of those in ems, which the lengths below are in */
    float ascent;
    float descent;
    float line_height;
    gso_font_rule underline;
    gso_font_rule strikethrough;
    hb_codepoint_t space_glyph;
    bool has_color;
    bool has_color_bitmaps;
    bool is_slanted; /* these two stand in for a style that the family lacks */
    bool is_thickened;
    uint64_t fallback_share;
    gso_font_data *fallback;
    gso_font_search *search; /* owned; may be NULL */
};

/* NULL, with the error set, for a bad handle. */
gso_font_data *gso_font_get(gso_context *ctx, gso_font font);

/* Another, internal handle to a font; or the null handle, with the error set. */
gso_font gso_font_share(gso_context *ctx, gso_font font);

/* As gso_font_create(), from a `source`, for a face as fontconfig numbers them: the top 16 bits
 * name an instance of a variable font. Axes that the font lacks are passed over. */
gso_font gso_font_create_instance(gso_context *ctx, const gso_font_desc *desc, int face_index);

bool gso_font_data_has(const gso_font_data *font, uint32_t code_point);

#endif
