/* What a mesh holds, and how it is laid out for the GPU. */
#ifndef GESSO_SCENE_MESH_H
#define GESSO_SCENE_MESH_H

#include "scene/storage.h"
#include "scene/table.h"

#include <gesso/mesh.h>
#include <gesso/pass.h>

typedef enum gso_attribute {
    GSO_ATTRIBUTE_POSITION,
    GSO_ATTRIBUTE_NORMAL,
    GSO_ATTRIBUTE_TANGENT,
    GSO_ATTRIBUTE_COLOR,
    GSO_ATTRIBUTE_UV0,
    GSO_ATTRIBUTE_COUNT = GSO_ATTRIBUTE_UV0 + GSO_MAX_UV_SETS
} gso_attribute;

typedef struct gso_attribute_info {
    const char *name;   /* in the vertex shader */
    const char *define; /* set when a mesh has it */
    const char *field;  /* in gso_mesh_desc */
    int components;     /* all floats */
} gso_attribute_info;

const gso_attribute_info *gso_attribute_describe(gso_attribute attribute);

/* Each attribute is an array of its own in the vertex buffer, so a shadow pass reads only
 * positions. The table holds each vertex's influences, two to a texel, and after those each morph
 * target's vertices in turn: that leaves neither limited by the number of attributes. */
typedef struct gso_mesh_layout {
    gso_primitive primitive;
    size_t vertex_count;
    size_t index_count;
    gso_index_type index_type;
    unsigned attributes; /* a bit for each gso_attribute */
    size_t offsets[GSO_ATTRIBUTE_COUNT];
    size_t vertex_bytes;
    size_t index_bytes;
    size_t influence_texels; /* for each vertex */
    size_t joint_count;
    size_t morph_count;
    size_t morph_texels; /* for each vertex of a target: its position, then normal, then tangent */
    size_t table_texels;
} gso_mesh_layout;

typedef struct gso_mesh_data {
    gso_mesh_layout layout;
    gso_bounds bounds;
    /* The box around the vertices that each joint moves, then around each target's offsets. */
    gso_bounds *part_bounds;
    size_t part_capacity;
    unsigned char *bytes; /* the vertices, then the indices */
    size_t byte_capacity;
    gso_growing_buffer vertices;
    gso_growing_buffer indices;
    gso_table table;
    size_t uploaded;   /* bytes of vertices, indices and table, in that order */
    uint32_t revision; /* rises with each update */
    size_t source;     /* for whoever created it to recognise it by */
} gso_mesh_data;

extern const gso_object_type gso_mesh_type;

/* Checks a description, and works out its layout. */
gso_result gso_mesh_plan(gso_context *ctx, const gso_mesh_desc *desc, const char *label,
                         gso_mesh_layout *layout);

/* Copies a description into a mesh that has its layout and room for it. */
void gso_mesh_pack(gso_mesh_data *mesh, const gso_mesh_desc *desc);

/* Creates a mesh and uploads nothing. */
gso_mesh gso_mesh_create_deferred(gso_context *ctx, const gso_mesh_desc *desc);

/* Uploads more of a mesh, and takes the bytes off `*budget`, which is 0 if the mesh is unfinished.
 */
gso_result gso_mesh_upload(gso_context *ctx, gso_mesh_data *mesh, size_t *budget);
bool gso_mesh_is_uploaded(const gso_mesh_data *mesh);

/* Of indices, or without them of vertices. */
size_t gso_mesh_element_count(const gso_mesh_layout *layout);
size_t gso_mesh_triangle_count(const gso_mesh_layout *layout);

/* The vertices of a triangle, anticlockwise. */
void gso_mesh_triangle(const gso_mesh_data *mesh, size_t triangle, uint32_t corners[3]);

static inline bool gso_primitive_has_faces(gso_primitive primitive)
{
    return primitive <= GSO_PRIMITIVE_TRIANGLE_FAN;
}

static inline bool gso_mesh_deforms(const gso_mesh_data *mesh)
{
    return mesh->layout.table_texels > 0;
}

static inline size_t gso_mesh_morph_start(const gso_mesh_layout *layout)
{
    return layout->vertex_count * layout->influence_texels;
}

#endif
