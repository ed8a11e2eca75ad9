/* What the parts of the display share. */
#ifndef WICK_HUD_WIDGETS_H
#define WICK_HUD_WIDGETS_H

#include "art/letters.h"
#include "art/palette.h"

#include <gesso/shape.h>

/* The display is laid out for at least 720 x 540 units. This gives the size of one of them. */
float hud_unit(float width, float height);
gso_result hud_begin(gso_context *ctx, gso_target target, gso_optional_color clear);

void draw_gem(gso_context *ctx, gso_vec2 center, float radius, bool is_lit);

/* Draws lettering on a rounded plate. */
void draw_plate(gso_context *ctx, const typeface *face, const lettering *words, gso_color plate);

#endif
