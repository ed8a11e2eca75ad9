/* A TrueType font of plain blocks, so that text can be checked by arithmetic. The em is 1000 units,
 * with an ascent of 800 and a line height of 1000.
 *
 *     glyph 0    300 x 100, advance 400
 *     space      advance 200
 *     A          500 x 700, advance 600
 *     V          500 x 300, advance 600
 *
 * The pair AV is kerned by -100, both in a kern table and in a GPOS extension lookup. */
#ifndef GESSO_TESTS_CANVAS_BLOCK_FONT_H
#define GESSO_TESTS_CANVAS_BLOCK_FONT_H

#include <gesso/font.h>

gso_font block_font_create(gso_context *ctx, gso_font fallback);

/* The same with a COLR table, in which A is its block in red, under V's in the text's colour. */
gso_font color_block_font_create(gso_context *ctx);

#endif
