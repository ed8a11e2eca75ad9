/* Which data outputs a render's desc asks for, checked. */
#ifndef GESSO_SCENE_RENDER_DATA_SETTINGS_H
#define GESSO_SCENE_RENDER_DATA_SETTINGS_H

#include "scene/nodes/graph.h"

#include <gesso/data_outputs.h>

/* In the order that they are written. */
typedef enum gso_data_kind {
    GSO_DATA_DEPTH,
    GSO_DATA_IDS,
    GSO_DATA_NORMALS,
    GSO_DATA_MOTION,
    GSO_DATA_KIND_COUNT
} gso_data_kind;

/* Zeroed, it asks for nothing. */
typedef struct gso_data_settings {
    gso_texture textures[GSO_DATA_KIND_COUNT];
    unsigned kinds; /* a bit for each that is there */
    int width;
    int height;
    float alpha_cutoff;
} gso_data_settings;

/* `outputs` may be NULL. */
gso_result gso_data_settings_read(gso_context *ctx, const gso_scene_graph *graph,
                                  const gso_data_outputs *outputs, bool has_history,
                                  gso_data_settings *settings);

#endif
