/* Seeded random drawings, of everything that the canvas has. */
#ifndef GESSO_TESTS_CANVAS_BUSY_SHEET_H
#define GESSO_TESTS_CANVAS_BUSY_SHEET_H

#include "fixtures.h"

enum {
    BUSY_WIDTH = 203, /* neither is whole tiles */
    BUSY_HEIGHT = 141,
    BUSY_TEXTURES = 3
};

typedef struct busy_props {
    gso_context *ctx;
    gso_texture textures[BUSY_TEXTURES]; /* straight; premultiplied; the same with mipmaps */
    gso_font font;                       /* null without text */
    gso_path star;
    gso_batch batch;
} busy_props;

busy_props busy_props_create(gso_context *ctx);

gso_sprite busy_sprite(const busy_props *props, uint64_t *seed);

/* Sprites, shapes, text and paths by turns, each under a transform of its own. */
void busy_draw_things(const busy_props *props, uint64_t *seed, int count);

#endif
