/* What a mesh holds, and how it is laid out for the GPU. */
#ifndef GESSO_SCENE_ASSETS_MESH_H
#define GESSO_SCENE_ASSETS_MESH_H

#include "kit/table.h"
#include "scene/assets/arena.h"
#include "scene/assets/watch.h"
#include "scene/box_tree.h"

enum {
    GSO_MESH_UPLOAD_STEP = GSO_TEXEL_SIZE, /* a budget of this many bytes always makes progress */
    GSO_TRIANGLES_IN_LEAF = 16
};

/* A further bit among a mesh's attributes: some normal or tangent gives no direction. That puts it
 * in an arena apart, so that other meshes are drawn without the code to replace one. */
#define GSO_LACKS_DIRECTIONS (1U << GSO_ATTRIBUTE_COUNT)

/* The texels that a vertex of a morph target may have, in their order. deform.glsl mirrors these.
 */
typedef enum gso_morph_part {
    GSO_MORPHS_POSITION = 1 << GSO_ATTRIBUTE_POSITION,
    GSO_MORPHS_NORMAL = 1 << GSO_ATTRIBUTE_NORMAL,
    GSO_MORPHS_TANGENT = 1 << GSO_ATTRIBUTE_TANGENT,
    GSO_MORPHS_COLOR = 1 << GSO_ATTRIBUTE_COLOR,
    GSO_MORPHS_FIRST_UVS = 1 << GSO_ATTRIBUTE_UV0, /* two sets share each of these */
    GSO_MORPHS_LAST_UVS = GSO_MORPHS_FIRST_UVS << 1,
    GSO_MORPHS_ALL = 2 * GSO_MORPHS_LAST_UVS - 1
} gso_morph_part;

static_assert(GSO_MORPHS_COLOR == 8 && GSO_MORPHS_ALL == 63, "deform.glsl has these numbers");

/* In the mesh's bytes each attribute is an array of its own, and the indices come last. The table
 * holds each vertex's influences, two to a texel, and after those each morph target's vertices in
 * turn: that leaves neither limited by the number of attributes. */
typedef struct gso_mesh_layout {
    gso_primitive primitive;
    size_t vertex_count;
    size_t index_count;
    unsigned attributes; /* a bit for each gso_attribute */
    size_t offsets[GSO_ATTRIBUTE_COUNT];
    size_t vertex_bytes;
    size_t influence_texels; /* for each vertex */
    size_t joint_count;
    size_t morph_count;
    unsigned morph_parts; /* that any of the targets has */
    size_t morph_texels;  /* for each vertex of a target */
    size_t table_texels;
} gso_mesh_layout;

typedef struct gso_mesh_data {
    gso_bounds bounds;
    gso_mesh_layout layout;
    gso_geometry_place place;
    /* The box around the vertices that each joint moves, then around each target's offsets. */
    gso_bounds *part_bounds;
    size_t part_capacity;
    unsigned char *bytes;
    size_t byte_capacity;
    gso_vec4 *texels;
    size_t texel_capacity;
    gso_table table;
    size_t uploaded;                /* bytes of vertices, indices and table, in that order */
    gso_box_tree triangle_tree;     /* built when first asked for */
    gso_list watchers;              /* told of each update */
    struct gso_mesh_levels *levels; /* of detail, or NULL */
    uint32_t serial;
    size_t source; /* for whoever created it to recognise it by */
} gso_mesh_data;

extern const gso_object_type gso_mesh_type;

/* Checks a description, and works out its layout. */
gso_result gso_mesh_plan(gso_context *ctx, const gso_mesh_desc *desc, const char *label,
                         gso_mesh_layout *layout);

/* Copies a description into a mesh that has its layout and room for it. */
void gso_mesh_pack(gso_mesh_data *mesh, const gso_mesh_desc *desc);

/* mesh_morphs.c: the parts of those two for morph targets. */
gso_result gso_mesh_plan_morphs(const gso_mesh_desc *desc, gso_mesh_layout *layout,
                                gso_error *error);
void gso_mesh_pack_morph(gso_mesh_data *mesh, const gso_morph_target *target, size_t index);

size_t gso_morph_texel_count(unsigned parts);

/* What a target adds to an attribute of a vertex, or NULL if no target adds to that attribute. */
float *gso_mesh_morph_offset(const gso_mesh_data *mesh, size_t target, size_t vertex,
                             gso_attribute attribute);

/* Creates a mesh and uploads nothing. */
gso_mesh gso_mesh_create_deferred(gso_context *ctx, const gso_mesh_desc *desc);

/* Uploads more of a mesh, and takes the bytes off `*budget`, which is 0 if the mesh is unfinished.
 */
gso_result gso_mesh_upload(gso_context *ctx, gso_mesh_data *mesh, size_t *budget);
bool gso_mesh_is_uploaded(const gso_mesh_data *mesh);

/* Of indices, or without them of vertices. */
size_t gso_mesh_element_count(const gso_mesh_layout *layout);
size_t gso_mesh_triangle_count(const gso_mesh_layout *layout);
size_t gso_primitive_triangle_count(gso_primitive primitive, size_t element_count);

/* The vertices of a triangle, anticlockwise. `indices` may be NULL. */
void gso_primitive_triangle(gso_primitive primitive, const uint32_t *indices, size_t triangle,
                            uint32_t corners[3]);
void gso_mesh_triangle(const gso_mesh_data *mesh, size_t triangle, uint32_t corners[3]);

/* Walks a tree over the triangles, before morphing and skinning. Leaf n holds those from n times
 * GSO_TRIANGLES_IN_LEAF on. The first of these only builds it, if it is not there yet. */
gso_result gso_mesh_build_triangle_tree(gso_context *ctx, gso_mesh_data *mesh);
gso_result gso_mesh_walk_triangles(gso_context *ctx, gso_mesh_data *mesh,
                                   const gso_box_visitor *visitor);

static inline vec3s gso_mesh_position(const gso_mesh_data *mesh, uint32_t vertex)
{
    vec3s position;
    memcpy(&position, mesh->bytes + vertex * sizeof(gso_vec3), sizeof(gso_vec3));
    return position;
}

static inline const uint32_t *gso_mesh_indices(const gso_mesh_data *mesh)
{
    return (const void *)(mesh->bytes + mesh->layout.vertex_bytes);
}

static inline bool gso_primitive_has_faces(gso_primitive primitive)
{
    return primitive <= GSO_PRIMITIVE_TRIANGLE_FAN;
}

static inline bool gso_mesh_deforms(const gso_mesh_data *mesh)
{
    return mesh->layout.table_texels > 0;
}

static inline size_t gso_mesh_influence_count(const gso_mesh_desc *desc)
{
    return desc->influence_count ? (size_t)desc->influence_count : 4;
}

static inline bool gso_attribute_is_direction(gso_attribute attribute)
{
    return attribute == GSO_ATTRIBUTE_NORMAL || attribute == GSO_ATTRIBUTE_TANGENT;
}

static inline unsigned gso_morph_part_of(gso_attribute attribute)
{
    return attribute < GSO_ATTRIBUTE_UV0
               ? 1U << attribute
               : (unsigned)GSO_MORPHS_FIRST_UVS << (attribute - GSO_ATTRIBUTE_UV0) / 2;
}

/* A tangent's sign does not morph. */
static inline size_t gso_morph_offset_size(gso_attribute attribute)
{
    return attribute == GSO_ATTRIBUTE_TANGENT ? sizeof(gso_vec3) : gso_attribute_size(attribute);
}

static inline size_t gso_mesh_morph_start(const gso_mesh_layout *layout)
{
    return layout->vertex_count * layout->influence_texels;
}

#endif
