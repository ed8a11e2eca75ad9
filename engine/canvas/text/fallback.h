/* Choosing among a font and its fallbacks. */
#ifndef GESSO_CANVAS_TEXT_FALLBACK_H
#define GESSO_CANVAS_TEXT_FALLBACK_H

#include "canvas/text/font.h"

typedef struct gso_chosen_font {
    const gso_font_data *font;
    int rank; /* 0 for the first font, 1 for its fallback, and so on */
} gso_chosen_font;

/* Chooses a font for each character of one cluster. All get the first font that has them all, and
 * an emoji the first such that is in colour. Only if there is none do they part. */
gso_result gso_fallback_choose(gso_context *ctx, const gso_font_data *font,
                               const uint32_t *code_points, size_t count, gso_chosen_font *chosen);

#endif
