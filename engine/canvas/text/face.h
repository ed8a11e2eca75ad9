/* Reading a font's file: its face, metrics and axes. */
#ifndef GESSO_CANVAS_TEXT_FACE_H
#define GESSO_CANVAS_TEXT_FACE_H

#include "canvas/text/font.h"

typedef struct gso_face_choice {
    int index;
    int instance; /* a named one, counting from 1 */
    const gso_font_variation *variations;
    int variation_count;
    bool ignores_unknown_axes;
} gso_face_choice;

/* Fills in a font that has its bytes. */
gso_result gso_face_open(gso_context *ctx, gso_font_data *font, const gso_face_choice *choice);

/* Returns how many axes there are, and sets `*axis` if `index` is one of them. */
int gso_face_get_axis(const gso_font_data *font, int index, gso_font_axis *axis);

/* The height of a character's glyph above the baseline, in ems; 0 if the font lacks it. */
float gso_face_height_of(const gso_font_data *font, uint32_t code_point);

#endif
