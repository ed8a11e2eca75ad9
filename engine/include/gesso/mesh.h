/* Meshes: geometry that any number of nodes can share. A mesh keeps a copy of its data, for
 * picking and to survive a context loss. */
#ifndef GESSO_MESH_H
#define GESSO_MESH_H

#include <gesso/pipeline.h>
#include <gesso/spatial.h>

GSO_BEGIN_DECLARATIONS

#define GSO_MAX_UV_SETS 4

typedef struct gso_mesh {
    uint64_t id;
} gso_mesh;

/* The rest of a morph target. Any may be NULL, and one is ignored if the mesh lacks what it adds
 * to. Morphing does not take a colour out of 0 to 1, or further out than it was. */
typedef struct gso_morph_attributes {
    const gso_color *colors;
    const gso_vec2 *uvs[GSO_MAX_UV_SETS];
    uint64_t reserved[4];
} gso_morph_attributes;

/* What a weight of 1 adds to each vertex. Any of these may be NULL. */
typedef struct gso_morph_target {
    const gso_vec3 *positions;
    const gso_vec3 *normals;
    const gso_vec3 *tangents;
    uint64_t reserved[1];
    const gso_morph_attributes *attributes;
} gso_morph_target;

/* Each array has an element for each vertex. Only `positions` is required, and not even that
 * without vertices and indices: such a mesh is empty, and draws nothing. Where normals or tangents
 * have no length or are not finite, a face gets their defaults. */
typedef struct gso_mesh_desc {
    gso_primitive primitive; /* front faces run anticlockwise */
    int vertex_count;
    const gso_vec3 *positions;
    const gso_vec3 *normals;  /* Default: flat faces; lines and points are then unlit */
    const gso_vec4 *tangents; /* w is the bitangent's sign. Default: worked out from the UVs */
    const gso_vec2 *uvs[GSO_MAX_UV_SETS]; /* (0, 0) is the top left of a texture */
    const gso_color *colors;              /* linear; they multiply the base colour */

    const uint32_t *indices; /* optional; each is checked against `vertex_count` */
    int index_count;

    /* For skinning: `influence_count` joints and weights for each vertex in turn. Each vertex's
     * weights are scaled to sum to 1. */
    const uint16_t *joints;
    const float *weights;
    int influence_count; /* Default: 4 */

    const gso_morph_target *morph_targets;
    int morph_target_count;

    const char *label;
    bool internal; /* another object owns it: it is in no scope and no leak report */
    uint64_t reserved[7];
    int tangent_uv_set; /* the normal map's */
    /* Makes MikkTSpace tangents for triangles with normals and UVs, in place of any given. A vertex
     * that needs several is copied to the end, and the mesh then has a list of indexed triangles.
     */
    bool generate_tangents;
    bool reserved_flags[3];
} gso_mesh_desc;

GSO_API gso_mesh gso_mesh_create(gso_context *ctx, const gso_mesh_desc *desc);

/* Replaces all the geometry, for every node that uses it. Storage is reused where it is large
 * enough. The label stays as it was. */
GSO_API gso_result gso_mesh_update(gso_context *ctx, gso_mesh mesh, const gso_mesh_desc *desc);

/* Makes the handle stale at once. Nodes that use the mesh keep it alive. */
GSO_API gso_result gso_mesh_destroy(gso_context *ctx, gso_mesh mesh);

typedef enum gso_mesh_shape {
    GSO_MESH_BOX = 0,
    GSO_MESH_SPHERE = 1,
    GSO_MESH_PLANE = 2,    /* faces +Y */
    GSO_MESH_CYLINDER = 3, /* these four stand on the Y axis */
    GSO_MESH_CONE = 4,
    GSO_MESH_CAPSULE = 5, /* its ends are as tall as half of size.x */
    GSO_MESH_TORUS = 6,   /* size.y is the thickness of its tube */
    GSO_MESH_QUAD = 7     /* faces +Z, as a billboard does */
} gso_mesh_shape;

/* A shape centred on the origin, with normals and UVs. */
typedef struct gso_mesh_shape_desc {
    gso_mesh_shape shape;
    /* Of the box around it. Default for x: 1. For z: x. For y: x, or twice that for a capsule and
     * a quarter of it for a torus. */
    gso_vec3 size;
    int segments; /* around a round shape (default 48), or along a flat one's side (default 1) */
    const char *label;
    uint64_t reserved[7];
    bool generate_tangents;
    bool reserved_flags[7];
} gso_mesh_shape_desc;

GSO_API gso_mesh gso_mesh_create_shape(gso_context *ctx, const gso_mesh_shape_desc *desc);

typedef struct gso_mesh_info {
    gso_primitive primitive;
    int vertex_count;
    int index_count;
    int triangle_count;
    int joint_count; /* how many a skin must have for it */
    int morph_target_count;
    gso_bounds bounds; /* before morphing and skinning */
    const char *label; /* valid while the mesh lives */
    uint64_t reserved[8];
} gso_mesh_info;

GSO_API gso_result gso_mesh_get_info(gso_context *ctx, gso_mesh mesh, gso_mesh_info *info);

/* A mesh's own arrays, before morphing and skinning. They are valid until it is updated or its last
 * user goes. Those that it lacks are NULL. */
typedef struct gso_mesh_geometry {
    gso_primitive primitive;
    int vertex_count;
    const gso_vec3 *positions;
    const gso_vec3 *normals;
    const gso_vec4 *tangents;
    const gso_vec2 *uvs[GSO_MAX_UV_SETS];
    const gso_color *colors;
    const uint32_t *indices;
    int index_count;
    int triangle_count;
    uint64_t reserved[8];
} gso_mesh_geometry;

GSO_API gso_result gso_mesh_get_geometry(gso_context *ctx, gso_mesh mesh,
                                         gso_mesh_geometry *geometry);

/* Writes three indices for each triangle, anticlockwise, whether the mesh is a list, a strip or a
 * fan, with indices or without. Lines and points have none. `capacity` counts indices. */
GSO_API gso_result gso_mesh_read_triangles(gso_context *ctx, gso_mesh mesh, uint32_t *indices,
                                           size_t capacity);

GSO_END_DECLARATIONS

#endif
