/* Decals are listed in the cells of the view, as lamps are, and change a surface before it is lit.
 */
#ifndef GESSO_SCENE_RENDER_DECALS_H
#define GESSO_SCENE_RENDER_DECALS_H

#include "scene/nodes/decals.h"
#include "scene/render/utility.h"
#include "scene/sort.h"

typedef struct gso_render_job gso_render_job;

typedef struct gso_decal_record {
    gso_mat3x4 to_box; /* from an offset from the eye; the box is from -0.5 to 0.5 */
    gso_color color;
    gso_vec3 emissive;
    float steepest_cosine;
    float roughness; /* these four are -1 for none */
    float metallic;
    float layers[2];
} gso_decal_record;

static_assert(sizeof(gso_decal_record) == 6 * GSO_TEXEL_SIZE,
              "shaders/scene/decals.glsl has this layout");

/* One that reaches into the view, and a sphere around it. */
typedef struct gso_seen_decal {
    gso_decal_record record;
    vec3s center; /* from the eye */
    float radius;
} gso_seen_decal;

/* A layer for each of the scene's images, all of one size. Starts zeroed. */
typedef struct gso_decal_atlas {
    gso_texture texture;
    int side;
    int layer_count;
    struct gso_decal_layer *layers;
    size_t layer_capacity;
} gso_decal_atlas;

typedef struct gso_decal_view {
    gso_decal_atlas atlas;
    gso_seen_decal *items; /* in the order that they were found */
    size_t capacity;
    gso_sort_item *order; /* of those, from the bottom to the top */
    size_t order_capacity;
    size_t count;
} gso_decal_view;

/* Finds those in the job's view, and brings the atlas up to date. */
gso_result gso_decals_gather(const gso_render_job *job);
void gso_decals_free(gso_context *ctx, gso_decal_view *decals);

/* decal_atlas.c */

gso_result gso_decal_atlas_update(gso_context *ctx, const gso_scene_graph *graph,
                                  gso_decal_atlas *atlas);
void gso_decal_atlas_free(gso_context *ctx, gso_decal_atlas *atlas);
gso_utility_variant gso_decal_atlas_utility(void);

#endif
