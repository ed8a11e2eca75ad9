/* A round, single-stroke typeface, drawn as lines on the canvas. It needs no font file and no
 * FreeType, so the game reads the same on the web. */
#ifndef WICK_ART_LETTERS_H
#define WICK_ART_LETTERS_H

#include <gesso/base.h>

#define MAX_GLYPH_POINTS 48
#define MAX_GLYPH_STROKES 4

typedef struct glyph {
    gso_vec2 points[MAX_GLYPH_POINTS];
    int stroke_ends[MAX_GLYPH_STROKES];
    int stroke_count;
    float width;
} glyph;

typedef struct typeface {
    glyph glyphs[128];
} typeface;

typedef struct lettering {
    const char *text;  /* ASCII, with '\n' between lines */
    gso_vec2 position; /* of the middle of the first line's capitals */
    float height;      /* of a capital */
    gso_color color;
    float anchor; /* the share of each line that is left of `position` */
    float weight; /* of a stroke, as a share of the height. Default: 0.16 */
} lettering;

#define LINE_SPACING 1.85f /* times the height */

void typeface_create(typeface *self);

/* The width of the longest line, and the height from the first capitals to the last baseline. */
gso_vec2 lettering_size(const typeface *face, const lettering *words);
void lettering_draw(gso_context *ctx, const typeface *face, const lettering *words);

#endif
