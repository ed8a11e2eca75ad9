/* Fonts for tests. Each skips the test, visibly, where it cannot be had. */
#ifndef GESSO_TESTS_CANVAS_FONTS_H
#define GESSO_TESTS_CANVAS_FONTS_H

#include "block_font.h"
#include "fixtures.h"

gso_font blocks(gso_context *ctx);
gso_font dejavu(gso_context *ctx);

#endif
