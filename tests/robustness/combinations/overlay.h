/* A combination's canvas, which is drawn over its scene. */
#ifndef GESSO_TESTS_OVERLAY_H
#define GESSO_TESTS_OVERLAY_H

#include "stage.h"

typedef struct overlay {
    gso_context *ctx;
    combination mix;
    gso_texture texture;
    gso_path star;
    gso_font font;
    gso_svg svg;
    gso_canvas_effect effect;
} overlay;

overlay overlay_build(const stage *set, const combination *mix);
gso_result overlay_draw(const overlay *self, gso_target target, gso_rect area);

#endif
