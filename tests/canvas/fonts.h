/* Fonts for tests. Each skips the test, visibly, where it cannot be had. */
#ifndef GESSO_TESTS_CANVAS_FONTS_H
#define GESSO_TESTS_CANVAS_FONTS_H

#include "block_font.h"
#include "fixtures.h"

gso_font blocks(gso_context *ctx);
gso_font dejavu(gso_context *ctx);
gso_font font_from(gso_context *ctx, gso_font_desc desc);

#define ALEF "\xd7\x90"
#define BET "\xd7\x91"

typedef struct glyph_list {
    gso_glyph items[64];
    int count;
} glyph_list;

glyph_list glyphs_of(gso_context *ctx, gso_text_desc desc);
gso_text_metrics measure(gso_context *ctx, gso_text_desc desc);

/* Draws on black, and reads the sheet. */
void draw_alone(const sheet *page, gso_text_desc desc);

#endif
