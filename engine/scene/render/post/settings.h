/* What a render's desc asks to be done to its picture, checked. */
#ifndef GESSO_SCENE_RENDER_POST_SETTINGS_H
#define GESSO_SCENE_RENDER_POST_SETTINGS_H

#include "kit/lut.h"
#include "scene/nodes/graph.h"

#include <gesso/render.h>

#define GSO_MOST_BLUR 0.1f

typedef struct gso_history_data gso_history_data;

/* Zeroed, it does nothing. */
typedef struct gso_post_settings {
    gso_history_data *history;
    bool temporal;
    bool fxaa;
    bool dither;
    int accumulated_samples; /* 0, or more than 1 */
    const gso_bloom *bloom;
    const gso_depth_of_field *depth_of_field;
    const gso_auto_exposure *auto_exposure;
    const gso_lut_data *lut;
    float lut_strength;
} gso_post_settings;

gso_result gso_post_settings_read(gso_context *ctx, const gso_scene_graph *graph,
                                  const gso_render_desc *desc, const gso_target_info *target,
                                  gso_post_settings *settings);

/* Whether an effect works on light, before it is tone mapped. */
static inline bool gso_post_needs_light(const gso_post_settings *settings)
{
    return settings->bloom || settings->depth_of_field || settings->auto_exposure;
}

static inline bool gso_post_needs_depth(const gso_post_settings *settings)
{
    return settings->temporal || settings->depth_of_field;
}

static inline bool gso_post_needs_buffer(const gso_post_settings *settings)
{
    return gso_post_needs_light(settings) || settings->temporal || settings->fxaa ||
           settings->dither || settings->accumulated_samples || settings->lut;
}

#endif
