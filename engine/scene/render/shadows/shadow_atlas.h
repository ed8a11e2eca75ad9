/* The shadow atlas: one depth texture. Its first layers each hold a cascade, and the rest are cut
 * into the lamps' tiles. */
#ifndef GESSO_SCENE_RENDER_SHADOW_ATLAS_H
#define GESSO_SCENE_RENDER_SHADOW_ATLAS_H

#include "scene/render/shadows/cascades.h"
#include "scene/render/shadows/lamp_tiles.h"

#define GSO_SHADOW_LABEL "scene shadows"

typedef struct gso_shadow_atlas_size {
    int resolution;
    int cascade_layers;
    int lamp_layers;
} gso_shadow_atlas_size;

typedef struct gso_shadow_atlas {
    gso_texture texture;
    gso_sampler sampler;
    gso_shadow_atlas_size size;
    gso_target targets[GSO_MAX_CASCADES + GSO_MAX_LAMP_LAYERS]; /* for each layer */
    uint64_t now;                                               /* counts the views it has served */
    gso_cascade cascades[GSO_MAX_CASCADES];
    gso_lamp_tiles lamps;
    gso_change_log changes;
} gso_shadow_atlas;

/* Gives the atlas this resolution, and at least these layers. If it must change, it is emptied. */
gso_result gso_shadow_atlas_fit(const gso_render_job *job, gso_shadow_atlas_size size);

/* Starts on another view: tiles whose casters have changed since the last one become invalid. */
void gso_shadow_atlas_advance(const gso_render_job *job);

void gso_shadow_atlas_free(gso_context *ctx, gso_shadow_atlas *atlas);

#endif
