/* The properties that drawing depends on, and working out their values for an element. */
#ifndef GESSO_SVG_READ_STYLE_H
#define GESSO_SVG_READ_STYLE_H

#include "svg/read/document.h"

typedef enum gso_svg_paint_kind {
    GSO_SVG_PAINT_NONE,
    GSO_SVG_PAINT_CURRENT,
    GSO_SVG_PAINT_CONTEXT_FILL,
    GSO_SVG_PAINT_CONTEXT_STROKE,
    GSO_SVG_PAINT_COLOR
} gso_svg_paint_kind;

/* With a link, the rest is its fallback. */
typedef struct gso_svg_paint {
    gso_svg_paint_kind kind;
    gso_color color;
    gso_svg_word link;
} gso_svg_paint;

typedef enum gso_svg_part {
    GSO_SVG_FILL,
    GSO_SVG_STROKE,
    GSO_SVG_MARKERS
} gso_svg_part;

/* An `int` is the index of a keyword, and a string is NULL for `none`. */
typedef struct gso_svg_style {
    struct gso_svg_inherited {
        gso_svg_paint color; /* CURRENT is the draw's colour */
        gso_svg_paint fill;
        gso_svg_paint stroke;
        float fill_opacity;
        float stroke_opacity;
        int fill_rule;
        int clip_rule;
        gso_svg_length stroke_width;
        int line_cap;  /* butt, round, square */
        int line_join; /* miter, round, bevel */
        float miter_limit;
        const char *dashes;
        gso_svg_length dash_offset;
        gso_svg_word markers[3]; /* start, middle, end */
        gso_svg_part paint_order[3];
        int is_hidden;
        int shape_rendering; /* aliased from 2 */
        int image_rendering; /* pixelated from 4 */
        int filter_space;    /* linear at 0 */
        const char *font_family;
        float font_size;
        int font_weight;
        float font_stretch;
        int font_kerning; /* none at 2 */
        int decorations;  /* the bits below */
        int is_italic;
        int text_anchor; /* start, middle, end */
        int is_right_to_left;
        int white_space; /* kept from 3 */
        int baseline;    /* see GSO_SVG_BASELINES */
        gso_svg_length letter_spacing;
        gso_svg_length word_spacing;
    } inherited;
    struct gso_svg_own {
        bool is_absent; /* display: none */
        float opacity;
        const char *transform;
        const char *transform_origin;
        int transform_box; /* the viewport at 0, and otherwise the element's own box */
        int overflow;
        const char *clip_path;
        gso_svg_word mask;
        int mask_is_alpha;
        const char *filter;
        int blend_mode;
        int is_isolated;
        int stroke_is_fixed;
        gso_svg_paint stop_color;
        float stop_opacity;
        gso_svg_paint flood_color;
        float flood_opacity;
        gso_svg_paint background;
        gso_svg_length baseline_shift;
    } own;
    gso_svg_units units;
    const gso_svg_element *element;
    const struct gso_svg_style *parent; /* for custom properties */
} gso_svg_style;

enum {
    GSO_SVG_UNDERLINE = 1,
    GSO_SVG_LINE_THROUGH = 2
};

#define GSO_SVG_BASELINES                                                                          \
    "auto alphabetic baseline middle central hanging mathematical text-before-edge text-top "      \
    "text-after-edge text-bottom ideographic"

#define GSO_SVG_OVERFLOW_HIDDEN 2

static inline bool gso_svg_hides_overflow(const gso_svg_style *style)
{
    return style->own.overflow >= GSO_SVG_OVERFLOW_HIDDEN;
}

/* properties.c */

typedef struct gso_svg_property {
    const char *name;
    /* Reads a value into a field. NULL for a property that is not drawn. */
    bool (*read)(const char **text, const struct gso_svg_property *property,
                 const gso_svg_units *units, void *field);
    size_t offset; /* in the style */
    size_t size;
    const char *keywords; /* without a reader, the values that change nothing */
    bool is_for_text;     /* of one without a reader */
} gso_svg_property;

extern const gso_svg_property gso_svg_properties[];
extern const gso_svg_style gso_svg_initial_style;

/* The index of a property, or -1. */
int gso_svg_find_property(gso_svg_word name);

/* Those that only CSS can set. */
bool gso_svg_is_css_only(const char *name);

/* style.c */

/* `parent` is NULL for a root, and must outlive the style. */
void gso_svg_compute_style(gso_svg_loader *loader, const gso_svg_element *element,
                           const gso_svg_style *parent, gso_svg_style *style);

/* Its style where it stands in the file, wherever it is used from. Never NULL. */
const gso_svg_style *gso_svg_style_in_place(gso_svg_loader *loader, gso_svg_element *element);

/* A paint that is a colour or `currentColor`, faded. */
gso_svg_color gso_svg_color_of(const gso_svg_style *style, gso_svg_paint paint, float opacity);

#endif
