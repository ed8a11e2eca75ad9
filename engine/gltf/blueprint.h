/* The part of a glTF file that instances are built from: small, and free of geometry and pixels. */
#ifndef GESSO_GLTF_BLUEPRINT_H
#define GESSO_GLTF_BLUEPRINT_H

#include "base/arena.h"
#include "gltf/pointers.h"

#include <gesso/model.h>

/* Wherever an index is optional. */
#define GSO_GLTF_NONE (-1)

typedef struct gso_gltf_node {
    const char *name;
    gso_transform transform;
    bool hidden;
    int parent;
    int first_child;
    int next_sibling;
    int skin;
    int light;
    int first_part;
    int part_count;
    int weight_count;
    const float *weights;
    int copy_count; /* from EXT_mesh_gpu_instancing, or 0 */
    const gso_transform *copies;
} gso_gltf_node;

typedef struct gso_gltf_mapping {
    int variant;
    int material;
} gso_gltf_mapping;

/* A primitive. */
typedef struct gso_gltf_part {
    int primitive; /* its place in its mesh's list, which may have some that are left out */
    int material;
    int joint_count; /* that a skin needs; 0 if it is not skinned */
    int mapping_count;
    const gso_gltf_mapping *mappings;
} gso_gltf_part;

typedef struct gso_gltf_node_list {
    int count;
    const int *nodes;
} gso_gltf_node_list;

typedef struct gso_gltf_skin {
    gso_gltf_node_list joints;
    const gso_mat4 *inverse_bind_matrices; /* or NULL */
} gso_gltf_skin;

typedef struct gso_gltf_camera {
    int node;
    int source; /* its index among the file's cameras */
    gso_camera lens;
} gso_gltf_camera;

/* Something that animations change, and that each instance so has its own value of. */
typedef struct gso_gltf_property {
    gso_channel_target target; /* they are in the order of these */
    uint64_t name;
    float rest[4];
    gso_gltf_node_list nodes; /* all that have a light, and the first that uses anything else */
} gso_gltf_property;

typedef struct gso_blueprint {
    gso_gltf_node *nodes;
    gso_gltf_part *parts;
    gso_gltf_skin *skins;
    gso_gltf_node_list *scenes;
    gso_light *lights;
    gso_gltf_camera *cameras;
    const char **variant_names;
    gso_gltf_property *properties;
    int node_count;
    int part_count;
    int skin_count;
    int scene_count;
    int light_count;
    int camera_count;
    int variant_count;
    int property_count;
    int default_scene;
} gso_blueprint;

/* Otherwise each primitive of each copy becomes a child. */
static inline bool gso_gltf_node_holds_mesh(const gso_gltf_node *node)
{
    return node->part_count == 1 && node->copy_count == 0;
}

/* False if memory runs out. */
bool gso_blueprint_copy(gso_arena *arena, const gso_blueprint *source, gso_blueprint *copy);

/* The node after `node` among `root` and its descendants, parents first; GSO_GLTF_NONE at the end.
 */
int gso_blueprint_next(const gso_blueprint *blueprint, int root, int node);

/* The same, passing over the descendants of `node`. */
int gso_blueprint_skip(const gso_blueprint *blueprint, int root, int node);

#endif
