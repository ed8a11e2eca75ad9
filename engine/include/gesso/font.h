/* Fonts, and text on the canvas: shaped by HarfBuzz, ordered by FriBidi and rasterised by FreeType.
 * In a build without those, these calls give GSO_ERROR_UNSUPPORTED. docs/text.md is the guide. */
#ifndef GESSO_FONT_H
#define GESSO_FONT_H

#include <gesso/path.h>
#include <gesso/sprite.h>

GSO_BEGIN_DECLARATIONS

/* Whether this build can draw text. */
GSO_API bool gso_text_is_supported(void);

typedef struct gso_font {
    uint64_t id;
} gso_font;

/* A place on one axis of a variable font, such as {"wght", 650}. It is clamped to the axis. */
typedef struct gso_font_variation {
    const char *axis;
    float value;
} gso_font_variation;

/* One font serves every size. */
typedef struct gso_font_desc {
    const char *path; /* a TrueType or OpenType file, read through the hooks */
    const void *data; /* or its bytes, which are copied */
    size_t size;
    int face_index; /* within a collection */
    /* Draws what this font lacks, and may have a fallback of its own. It is kept alive. */
    gso_font fallback;
    const char *label; /* Default: the path */
    uint64_t reserved[5];
    gso_font source; /* in place of a path or data: a font whose file and face this one shares */
    const gso_font_variation *variations; /* an axis that the font lacks is refused */
    int variation_count;
    bool internal; /* another object owns it: it is in no scope and no leak report */
} gso_font_desc;

GSO_API gso_font gso_font_create(gso_context *ctx, const gso_font_desc *desc);
GSO_API gso_result gso_font_destroy(gso_context *ctx, gso_font font);

/* Whether this build has fontconfig, and so can find the system's fonts. */
GSO_API bool gso_system_fonts_are_supported(void);

typedef struct gso_system_font_desc {
    /* Names as in CSS, of which the first that is installed counts: "Inter, 'Noto Sans', serif".
     * The generic ones are serif, sans-serif, monospace, cursive, fantasy, system-ui, math and
     * emoji. Default, and if none is installed: sans-serif */
    const char *families;
    int weight; /* from 1 to 1000, where bold is 700. Default: 400 */
    bool italic;
    float stretch;        /* 0.75 is condensed. Default: 1 */
    const char *language; /* a BCP 47 tag, which guides the choice of generic and fallback fonts */
    bool is_required;     /* gives GSO_ERROR_FILE if none of the families is installed */
    gso_font fallback;    /* it is tried before the system's other fonts */
    bool no_system_fallback;
    const char *label; /* Default: the file's path */
    bool internal;
    uint64_t reserved[8];
} gso_system_font_desc;

/* The nearest installed font. One that has no bold or italic is thickened or slanted. What it lacks
 * is drawn by the system's other fonts, each loaded when first needed. The desc may be NULL. */
GSO_API gso_font gso_font_create_system(gso_context *ctx, const gso_system_font_desc *desc);

/* Lengths are in ems. */
typedef struct gso_font_info {
    const char *family; /* these two are valid while the font lives */
    const char *style;
    float ascent;
    float descent; /* below the baseline, and so positive */
    float line_height;
    float x_height;
    float cap_height;
    bool has_color;
    int axis_count;
    uint64_t reserved[8];
} gso_font_info;

GSO_API gso_result gso_font_get_info(gso_context *ctx, gso_font font, gso_font_info *info);

typedef struct gso_font_axis {
    char name[5]; /* such as "wght" */
    float min;
    float normal; /* where no variation moves it */
    float max;
    float value; /* in this font */
    uint64_t reserved[2];
} gso_font_axis;

GSO_API gso_result gso_font_get_axis(gso_context *ctx, gso_font font, int index,
                                     gso_font_axis *axis);

/* Whether the font or a fallback has a character. One they lack is drawn as the font's glyph 0. */
GSO_API bool gso_font_has_character(gso_context *ctx, gso_font font, uint32_t code_point);

typedef enum gso_text_align {
    GSO_ALIGN_START = 0, /* left, or right in a paragraph that runs right to left */
    GSO_ALIGN_LEFT = 1,
    GSO_ALIGN_CENTER = 2,
    GSO_ALIGN_RIGHT = 3
} gso_text_align;

typedef enum gso_text_direction {
    GSO_DIRECTION_AUTOMATIC = 0, /* each paragraph's first letter decides */
    GSO_DIRECTION_LEFT_TO_RIGHT = 1,
    GSO_DIRECTION_RIGHT_TO_LEFT = 2
} gso_text_direction;

/* A stretch of text with a style of its own. What it leaves zero is as in the desc. */
typedef struct gso_text_span {
    const char *text;
    size_t length; /* Default: up to the terminator */
    gso_font font;
    float size;
    gso_optional_color color;
    gso_color background; /* as high as the line. Default: none */
    bool underline;
    bool strikethrough;
    float rise; /* above the baseline; negative for a subscript */
    /* With a texture or a size, this is drawn in place of the text, as one character. The text then
     * defaults to U+FFFC, which is three bytes. Its height defaults to the span's size, and a side
     * that is zero follows from the other. Its position and pivot are not used. Without a texture
     * it leaves a gap, for you to draw in. */
    gso_sprite picture;
    uint64_t reserved[6];
} gso_text_span;

/* Text is laid out in a block as wide as `wrap_width`, or else as its longest line. */
typedef struct gso_text_desc {
    /* UTF-8; a damaged sequence is drawn as U+FFFD. A tab is as wide as four spaces. */
    const char *text;
    size_t length;     /* in bytes, up to 16 MiB. Default: up to the terminator */
    gso_font font;     /* required; gso_font_create_system(ctx, NULL) is the quickest to get */
    float size;        /* of the em. Default: 16 */
    gso_vec2 position; /* where the pivot goes */
    gso_vec2 pivot;    /* as fractions of the block: {0.5, 0.5} centres it */
    /* Lines break where Unicode allows, and inside a word that is too long on its own.
     * Default: only at line ends. */
    float wrap_width;
    gso_text_align align;
    gso_text_direction direction;
    float line_spacing;   /* times the font's own. Default: 1 */
    const char *language; /* a BCP 47 tag such as "tr", for local forms and line breaks */
    bool no_kerning;
    bool no_ligatures;
    gso_optional_color color; /* Default: white */
    /* Draws every size from one distance field of each glyph: for text that zooms or turns. Text
     * with an outline, or over 256 pixels, always is. Default: a bitmap for each size. */
    bool distance_field;
    gso_border outline; /* outside the glyphs, with round corners */
    uint64_t reserved[4];
    /* They follow `text`, which may then be NULL. An offset counts the bytes of all together. */
    const gso_text_span *spans;
    const char *ellipsis; /* of up to 64 bytes; "" for none. Default: U+2026 */
    int span_count;
    int max_lines;        /* text that needs more is cut, and ends in `ellipsis`. Default: any */
    float letter_spacing; /* after each cluster, unless its script joins. It ends ligatures */
    bool underline;
    bool strikethrough;
} gso_text_desc;

/* Layouts are cached, so drawing the same text again shapes nothing. */
GSO_API gso_result gso_canvas_text(gso_context *ctx, const gso_text_desc *desc);

/* Adds the outlines of what gso_canvas_text() would draw, to be filled by the nonzero rule.
 * Pictures and colour bitmaps have none, and `outline` and the colours are ignored. */
GSO_API gso_result gso_path_add_text(gso_context *ctx, gso_path path, const gso_text_desc *desc);

typedef struct gso_text_metrics {
    gso_box box;       /* the block, as placed by the position and pivot */
    float width;       /* of the longest line, without spaces at a wrap */
    float ascent;      /* from the top of the block to the first baseline */
    float line_height; /* from one baseline to the next, where no span needs more */
    int line_count;    /* empty text has one */
    int glyph_count;
    int missing_count; /* of glyphs that stand for a character that no font has */
    uint64_t reserved[2];
    bool right_to_left;  /* the first paragraph's direction */
    size_t shown_length; /* in bytes: less than the text's if `max_lines` cut it */
} gso_text_metrics;

/* What gso_canvas_text() would draw. No canvas need be open. */
GSO_API gso_result gso_text_measure(gso_context *ctx, const gso_text_desc *desc,
                                    gso_text_metrics *metrics);

typedef struct gso_glyph {
    gso_vec2 position; /* of its origin, on the baseline */
    float advance;
    size_t offset;  /* in the text, of the first byte of the characters that it shows */
    uint32_t index; /* in its font; 0 for a missing character */
    int fallback;   /* 0 for the font itself, 1 for its fallback, and so on */
    int line;
    bool right_to_left;
    uint64_t reserved[1];
    int span;        /* -1 for the desc's own text */
    bool is_picture; /* its index is then 0 */
} gso_glyph;

/* Fills in up to `capacity` glyphs, line by line from the left, and sets
 * `*count` to how many there are. caret.h has carets and selections. */
GSO_API gso_result gso_text_get_glyphs(gso_context *ctx, const gso_text_desc *desc,
                                       gso_glyph *glyphs, int capacity, int *count);

/* All fonts share one texture of glyphs, at a byte a texel. It doubles as it fills, and at its
 * largest it is emptied and filled again, which is safe in the middle of a frame. Colour glyphs
 * have a texture of their own, which these sizes do not govern. */
typedef struct gso_glyph_cache_desc {
    int initial_size; /* of a side. Default: 256 */
    /* Default: 2048, or the device's limit if less. Without a memory budget that rises, as far as
     * 8192, once the glyphs in use do not fit. */
    int max_size;
    uint64_t reserved[4];
} gso_glyph_cache_desc;

/* Empties the cache and sets its sizes. No canvas may be open. */
GSO_API gso_result gso_glyph_cache_configure(gso_context *ctx, const gso_glyph_cache_desc *desc);

GSO_END_DECLARATIONS

#endif
