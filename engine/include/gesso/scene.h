/* Scenes: trees of nodes that carry meshes and lights. render.h draws them.
 *
 *     gso_scene scene = gso_scene_create(ctx, NULL);
 *     gso_node_create(ctx, scene, &(gso_node_desc){.mesh = mesh, .position = {0, 1, 0}});
 *
 * Nodes are gathered into few draws, and those out of view are skipped.
 * Only what changed is recomputed and uploaded. */
#ifndef GESSO_SCENE_H
#define GESSO_SCENE_H

#include <gesso/light.h>
#include <gesso/material.h>
#include <gesso/mesh.h>

GSO_BEGIN_DECLARATIONS

typedef struct gso_scene {
    uint64_t id;
} gso_scene;

/* A node belongs to its scene, not to a scope. It is null when `id` is 0. */
typedef struct gso_node {
    uint64_t id;
    gso_scene scene;
} gso_node;

typedef struct gso_scene_desc {
    const char *label;
    uint64_t reserved[8];
} gso_scene_desc;

/* `desc` may be NULL. Destroying a scene destroys its nodes. */
GSO_API gso_scene gso_scene_create(gso_context *ctx, const gso_scene_desc *desc);
GSO_API gso_result gso_scene_destroy(gso_context *ctx, gso_scene scene);

typedef struct gso_scene_info {
    int node_count;
    int light_count;
    gso_bounds bounds;        /* around every mesh that is not hidden */
    uint64_t drawn_nodes;     /* in the latest render, without its shadows and prepass */
    uint64_t drawn_triangles; /* likewise */
    const char *label;        /* valid while the scene lives */
    uint64_t reserved[5];
    double time;                 /* the seconds that gso_scene_advance() has been given */
    int shadowed_lamps;          /* point and spot lights whose shadows the latest render showed, */
    int lamps_past_budget;       /* and those in its view that asked for one and had none */
    uint64_t drawn_shadow_tiles; /* cascades, spot lights and cube faces that it drew again */
} gso_scene_info;

GSO_API gso_result gso_scene_get_info(gso_context *ctx, gso_scene scene, gso_scene_info *info);

typedef struct gso_node_desc {
    gso_node parent; /* Default: none, so that its transform is in world space */
    const char *name;
    gso_vec3 position;
    gso_quat rotation;
    gso_vec3 scale;          /* all zeroes is (1, 1, 1) */
    gso_mesh mesh;           /* optional; the node keeps it and the material alive */
    gso_material material;   /* Default: white plastic */
    gso_optional_color tint; /* linear; multiplies the base colour at no cost. Default: white */
    gso_light light;         /* optional */
    uint32_t layers;         /* bits, for cameras and picking to choose by. Default: 1 */
    bool hidden;             /* hides its descendants too */
    bool casts_no_shadow;
    uint64_t reserved[4];
    gso_vec4 data; /* for its material's GLSL, at no cost in draws. It needs a mesh */
    /* Nodes of a higher order are drawn later than the others of their kind: opaque, glass or
     * blended. From -128 to 127. */
    int draw_order;
    uint32_t reserved_word;
    bool shadow_only; /* cameras and picking pass through its mesh, which still casts a shadow */
    bool reserved_flags[7];
} gso_node_desc;

GSO_API gso_node gso_node_create(gso_context *ctx, gso_scene scene, const gso_node_desc *desc);

/* Destroys the node and all its descendants. */
GSO_API gso_result gso_node_destroy(gso_context *ctx, gso_node node);

/* Sets no error. */
GSO_API bool gso_node_is_alive(gso_context *ctx, gso_node node);

/* A null parent makes it a root. Its transform relative to its parent stays as it is. */
GSO_API gso_result gso_node_set_parent(gso_context *ctx, gso_node node, gso_node parent);

/* Relative to the parent. A scale of zero is zero here. Numbers that are not finite are refused. */
GSO_API gso_result gso_node_set_position(gso_context *ctx, gso_node node, gso_vec3 position);
GSO_API gso_result gso_node_set_rotation(gso_context *ctx, gso_node node, gso_quat rotation);
GSO_API gso_result gso_node_set_scale(gso_context *ctx, gso_node node, gso_vec3 scale);
GSO_API gso_result gso_node_set_transform(gso_context *ctx, gso_node node, gso_transform transform);

/* The fastest way to move many nodes of one scene. */
GSO_API gso_result gso_nodes_set_transforms(gso_context *ctx, const gso_node *nodes,
                                            const gso_transform *transforms, int count);

/* A null mesh removes the mesh, and its material, tint and data with it. */
GSO_API gso_result gso_node_set_mesh(gso_context *ctx, gso_node node, gso_mesh mesh);

/* These three need a node that has a mesh, which a model's root has not: for a whole model, see
 * gso_node_set_model_tint(). */
GSO_API gso_result gso_node_set_material(gso_context *ctx, gso_node node, gso_material material);
GSO_API gso_result gso_node_set_tint(gso_context *ctx, gso_node node, gso_color tint);
GSO_API gso_result gso_node_set_data(gso_context *ctx, gso_node node, gso_vec4 data);

/* NULL removes the light. */
GSO_API gso_result gso_node_set_light(gso_context *ctx, gso_node node, const gso_light *light);
GSO_API gso_result gso_node_set_hidden(gso_context *ctx, gso_node node, bool hidden);

/* These set the node and all its present descendants, such as a whole model. */
GSO_API gso_result gso_node_set_layers(gso_context *ctx, gso_node node, uint32_t layers);
GSO_API gso_result gso_node_set_casts_shadow(gso_context *ctx, gso_node node, bool casts);
GSO_API gso_result gso_node_set_shadow_only(gso_context *ctx, gso_node node, bool shadow_only);
GSO_API gso_result gso_node_set_draw_order(gso_context *ctx, gso_node node, int draw_order);
GSO_API gso_result gso_node_set_model_tint(gso_context *ctx, gso_node node, gso_color tint);
GSO_API gso_result gso_node_set_model_data(gso_context *ctx, gso_node node, gso_vec4 data);

typedef struct gso_node_info {
    const char *name; /* "" if it has none; valid while the node lives */
    gso_node parent;
    gso_node first_child; /* children are in the order they were added */
    gso_node next_sibling;
    gso_transform transform;
    gso_mat4 world;
    gso_vec3 world_position;
    gso_mesh mesh; /* internal handles, valid until the scene is next changed */
    gso_material material;
    gso_color tint;
    gso_light light;
    uint32_t layers;
    bool hidden; /* its own setting, whatever its ancestors' are */
    bool casts_shadow;
    uint64_t reserved[4];
    gso_vec4 data;
    int draw_order;
    uint32_t reserved_word;
    bool shadow_only;
    bool reserved_flags[7];
} gso_node_info;

GSO_API gso_result gso_node_get_info(gso_context *ctx, gso_node node, gso_node_info *info);

/* A world-space box around the meshes of a node and its descendants, as they are posed now, leaving
 * out hidden ones. It may be larger than they are. */
GSO_API gso_result gso_node_get_bounds(gso_context *ctx, gso_node node, gso_bounds *bounds);

typedef struct gso_placed_mesh {
    gso_node node;
    gso_mesh mesh; /* an internal handle, valid until the scene is next changed */
    gso_mat4 world;
    bool hidden;   /* itself, or by an ancestor */
    bool mirrored; /* in the world, its front faces run clockwise */
    bool deforms; /* it has joints or morph targets, so `world` alone does not place its vertices */
    uint64_t reserved[4];
} gso_placed_mesh;

/* Lists the meshes of a node and its descendants, parents first. `*count` gets their number, and
 * `meshes` as many as fit, so it may be NULL with a `capacity` of 0. */
GSO_API gso_result gso_node_list_meshes(gso_context *ctx, gso_node root, gso_placed_mesh *meshes,
                                        int capacity, int *count);

/* Writes where each vertex of a node's mesh is in the world, morphed and skinned as it is posed
 * now. Vertex functions, billboards and copies from buffers, which only the GPU works out, are left
 * out. */
GSO_API gso_result gso_node_read_positions(gso_context *ctx, gso_node node, gso_vec3 *positions,
                                           size_t capacity);

/* The first node of that name in a scene, or among a node and its descendants. If there is none,
 * the null node, with no error set. */
GSO_API gso_node gso_scene_find(gso_context *ctx, gso_scene scene, const char *name);
GSO_API gso_node gso_node_find(gso_context *ctx, gso_node root, const char *name);

typedef struct gso_pick_desc {
    gso_ray ray;        /* gso_camera_ray() gives the one under the pointer */
    float max_distance; /* Default: no limit */
    uint32_t layers;    /* Default: all */
    uint64_t reserved[4];
} gso_pick_desc;

typedef struct gso_pick {
    gso_node node; /* null if nothing was hit */
    float distance;
    gso_vec3 position; /* in world space */
    gso_vec3 normal;   /* of the triangle, facing the ray */
    int triangle;
    uint64_t reserved[4];
} gso_pick;

/* Finds the nearest triangle along a ray, as morphed and skinned. Hidden and shadow-only nodes, and
 * the backs of single-sided materials, are passed through; alpha is ignored. Needs no GPU work. */
GSO_API gso_result gso_scene_pick(gso_context *ctx, gso_scene scene, const gso_pick_desc *desc,
                                  gso_pick *pick);

/* Debug lines, in world space and in sRGB colours. Every render draws them until they are cleared.
 */
GSO_API gso_result gso_scene_add_line(gso_context *ctx, gso_scene scene, gso_vec3 from, gso_vec3 to,
                                      gso_color color);
GSO_API gso_result gso_scene_add_box(gso_context *ctx, gso_scene scene, gso_bounds box,
                                     gso_color color);
GSO_API gso_result gso_scene_clear_lines(gso_context *ctx, gso_scene scene);

GSO_END_DECLARATIONS

#endif
