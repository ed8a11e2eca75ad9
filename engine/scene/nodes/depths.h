/* How near and how far the things in a view are, for fitting its planes. The graph must be up to
 * date. */
#ifndef GESSO_SCENE_NODES_DEPTHS_H
#define GESSO_SCENE_NODES_DEPTHS_H

#include "scene/nodes/graph.h"

static inline vec3s gso_plane_normal(gso_vec4 plane)
{
    return (vec3s){{plane.x, plane.y, plane.z}};
}

typedef struct gso_sight {
    gso_frustum frustum; /* its origin is `eye.position`, and its near plane is open */
    gso_precise_point eye;
    vec3s forward;
    /* In perspective, the least depth of a point in view for each unit of its distance. Else 0. */
    float least_cosine;
    float radius; /* of an orthographic view, around its line of sight. Else 0 */
    uint32_t layers;
    bool casters_only;
} gso_sight;

/* Between the side planes of a matrix that takes offsets from the eye to clip space. */
gso_sight gso_sight_create(mat4s view_projection, gso_precise_point eye, vec3s forward,
                           uint32_t layers);

/* Leaves out what is beyond a depth. */
void gso_sight_limit(gso_sight *sight, float depth);

static inline bool gso_batch_casts(const gso_node_batch *batch)
{
    const gso_material_data *material = batch->key.material;
    const gso_transparency transparency = material ? material->state.features.transparency : 0;
    return !(batch->key.flags & GSO_NODE_NO_SHADOW) && transparency != GSO_TRANSPARENCY_ADD &&
           transparency != GSO_TRANSPARENCY_MULTIPLY &&
           gso_primitive_has_faces(batch->key.mesh->layout.primitive);
}

/* The layers in which cameras and picking find a batch. */
static inline uint32_t gso_batch_shown_layers(const gso_node_batch *batch)
{
    return batch->key.flags & GSO_NODE_SHADOW_ONLY ? 0 : batch->key.layers;
}

/* These two go by boxes. With nothing in sight, `nearest` is beyond `farthest`. */
gso_depth_range gso_sight_box_depths(const gso_sight *sight, const gso_bounds *box);
gso_depth_range gso_sight_depths(const gso_sight *sight, const gso_scene_graph *graph);

/* Pulls a perspective near plane in until it cuts no triangle in sight. It stops a centimetre from
 * the eye, or a hundredth of a smaller mesh's size, since depth has no precision left beyond. */
gso_result gso_sight_clear_near_plane(gso_context *ctx, const gso_sight *sight,
                                      const gso_scene_graph *graph, float *near_plane);

#endif
