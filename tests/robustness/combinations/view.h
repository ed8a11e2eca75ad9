/* A combination's view of a stage: the render's desc, with all that it points to. */
#ifndef GESSO_TESTS_COMBINED_VIEW_H
#define GESSO_TESTS_COMBINED_VIEW_H

#include "overlay.h"

enum {
    VIEW_WIDTH = 120,
    VIEW_HEIGHT = 80
};

/* It points into itself, so it stays where it was built. */
typedef struct view {
    const stage *set;
    combination mix;
    gso_render_desc desc; /* without a target or data outputs */
    gso_fog fog;
    gso_reflection_probe probe;
    gso_planar_mirror mirror;
    gso_reflections reflections;
    gso_antialiasing antialiasing;
    gso_camera_effects effects;
    gso_outline outlines[2];
    gso_custom_draws custom_draws;
    gso_pipeline custom_pipelines[2];
    gso_pipeline slab; /* for draws before and after the render */
    overlay hud;
} view;

void view_build(view *self, const stage *set, const combination *mix);

gso_camera view_camera(const view *self, int frame);

/* own_draws.c. The second draws a slab through the scene, against the target's depth. */
void view_add_own_draws(view *self);
gso_result view_draw_slab(const view *self, const gso_render_desc *render, float x);

#endif
