/* Painting a block: its backgrounds, outline, lines, glyphs and pictures. */
#ifndef GESSO_CANVAS_TEXT_PAINTER_H
#define GESSO_CANVAS_TEXT_PAINTER_H

#include "canvas/canvas.h"

#include <gesso/font.h>

/* The canvas is drawing. A failure is noted. */
gso_result gso_text_paint(gso_canvas *canvas, const gso_text_desc *desc);

#endif
