/* The plan of a render: which of its stages the desc needs, and the way that its pixels reach the
 * target, which is straight or through a buffer of the scene's. */
#ifndef GESSO_SCENE_RENDER_PLAN_H
#define GESSO_SCENE_RENDER_PLAN_H

#include "kit/pool.h"
#include "scene/nodes/graph.h"
#include "scene/render/data/settings.h"
#include "scene/render/post/settings.h"
#include "scene/render/variants.h"

enum {
    GSO_MAX_CASCADES = 4
};

typedef struct gso_render_plan {
    gso_target_info target;
    gso_rect area;                     /* of the target; empty for a minimised window */
    gso_output_features target_output; /* what the target needs */
    bool buffered;
    /* A texture is upside down to GL, which mirrors the pattern of its samples. Drawing it upside
     * down again gives the edges that a window or a browser has. */
    bool upside_down;
    bool tone_maps_last; /* the buffer holds linear light */
    bool copies_light;   /* its second colour holds the opaque nodes' light, for glass */
    bool light_only;     /* and nothing else is wanted of it */
    bool copies_depth;   /* its depth goes on to the target */
    bool shares_depth;   /* its depth is drawn for the screen map, and serves as the prepass */
    bool data_only;      /* there is no target, and so no picture */
    bool computed;       /* the compute rasteriser draws the opaque nodes, */
    bool computed_whole; /* and as there is nothing else, averages their samples into a texture */
    gso_post_settings post;
    gso_data_settings data;
    gso_pool_target_key buffer; /* its size is that of what is drawn, buffered or not */
} gso_render_plan;

/* Checks a desc's own numbers, apart from its camera, target and area. */
gso_result gso_render_desc_check(gso_context *ctx, const gso_scene_graph *graph,
                                 const gso_render_desc *desc);

/* The desc has been checked. The plan is for a view without glass. */
gso_result gso_render_plan_create(gso_context *ctx, const gso_scene_graph *graph,
                                  const gso_render_desc *desc, gso_render_plan *plan);
void gso_render_plan_add_glass(const gso_context *ctx, gso_render_plan *plan);

/* For a render that draws a screen map: has it done in the buffer's own depth, where it can be. */
void gso_render_plan_share_depth(const gso_render_desc *desc, gso_render_plan *plan);

/* Turns the plan of an unbuffered render into one that only makes its backdrop. */
void gso_render_plan_backdrop_only(const gso_context *ctx, gso_render_plan *plan);

/* Whether the target gets light as it is, with no curve and no upper limit. */
bool gso_render_plan_outputs_light(const gso_render_plan *plan);

/* What a shader with this encoding outputs for an sRGB colour with straight alpha. */
gso_color gso_output_color(gso_color color, gso_encoding encoding);

#endif
