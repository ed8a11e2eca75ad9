/* The options of `gesso render` for antialiasing and the camera's effects. */
#ifndef GESSO_CLI_RENDER_EFFECTS_H
#define GESSO_CLI_RENDER_EFFECTS_H

#include "arguments.h"

#include <gesso/render.h>

/* Starts zeroed. */
typedef struct render_effects {
    gso_antialiasing antialiasing;
    bool has_bloom;
    bool has_depth_of_field;
    bool has_auto_exposure;
    gso_bloom bloom;
    gso_depth_of_field depth_of_field;
    gso_auto_exposure auto_exposure;
    const char *lut_path;
    gso_camera_effects camera; /* filled in by apply_effects() */
} render_effects;

/* Whether the current argument was one of these options. */
bool read_effect_option(arguments *line, render_effects *effects, gso_render_desc *render);

/* Points a render's desc into `effects`, and creates what it needs. */
bool apply_effects(gso_context *ctx, render_effects *effects, double frame_rate,
                   gso_render_desc *render);

#endif
