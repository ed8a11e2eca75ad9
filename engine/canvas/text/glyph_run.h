/* A run of glyphs, into the canvas's queue. */
#ifndef GESSO_CANVAS_TEXT_GLYPH_RUN_H
#define GESSO_CANVAS_TEXT_GLYPH_RUN_H

#include "canvas/canvas.h"
#include "canvas/text/block.h"

/* The widest outline that a distance field can give, in ems. */
#define GSO_WIDEST_FIELD_OUTLINE 0.1f

typedef struct gso_glyph_ink {
    gso_color color;
    bool wants_field;
    float widening; /* in ems of the run's size. It needs a field, and leaves out colour glyphs */
} gso_glyph_ink;

gso_result gso_glyph_run_draw(gso_canvas *canvas, const gso_text_block *block,
                              const gso_laid_run *run, const gso_glyph_ink *ink);

/* Whether it only moves things and scales them evenly, so that they can land on whole pixels. */
static inline bool gso_affine_is_plain(gso_affine transform)
{
    return transform.b == 0.0f && transform.c == 0.0f && transform.a == transform.d &&
           transform.a > 0.0f;
}

static inline float gso_affine_longer_axis(gso_affine transform)
{
    return gso_affine_is_plain(transform)
               ? transform.a
               : fmaxf(hypotf(transform.a, transform.b), hypotf(transform.c, transform.d));
}

#endif
