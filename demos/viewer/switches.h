/* The viewer's switches for light, edges and the camera. */
#ifndef GESSO_VIEWER_SWITCHES_H
#define GESSO_VIEWER_SWITCHES_H

#include <gesso/gesso.h>

typedef enum feature {
    POINT_SHADOWS,
    SOFT_SHADOWS,
    AMBIENT_OCCLUSION,
    BOUNCE_LIGHT,
    REFLECTION_PROBE,
    MIRROR,
    SCREEN_REFLECTIONS,
    FOG,
    SKY,
    TAA,
    FXAA,
    ALPHA_TO_COVERAGE,
    SPECULAR_ANTIALIASING,
    DITHER,
    BLOOM,
    DEPTH_OF_FIELD,
    AUTO_EXPOSURE,
    AGX,
    LUT,
    FEATURE_COUNT
} feature;

/* For --with, and the key that switches each. */
extern const char *const feature_names[FEATURE_COUNT];
extern const char feature_keys[FEATURE_COUNT];

/* What the features have added to one scene. Starts zeroed, and goes with the scene's scope. */
typedef struct staging {
    bool settled; /* it suits the switches and the scene's light */
    gso_bounds model_bounds;
    gso_node floor;
    gso_node sun;
    gso_environment sky;
    gso_history history;
    gso_bounce_light bounce_light;
    gso_bake_progress bake;
    gso_reflection_probe probe;
} staging;

typedef struct features {
    bool on[FEATURE_COUNT];
    bool exposure_is_chosen; /* until then, it is automatic for a model that has lights */
    gso_lut lut;
    staging stage;
} features;

void features_switch(features *set, feature which);

/* Call it once a frame, in the scene's scope. `render` has the frame's camera and environment. */
gso_result features_update(gso_context *ctx, features *set, gso_scene scene, gso_node model,
                           const gso_render_desc *render);

/* A still is drawn at once, and without the history. */
gso_result features_draw(gso_context *ctx, const features *set, gso_scene scene,
                         const gso_render_desc *render, bool still);

#endif
