/* Geometry arenas: GPU buffers that all meshes with the same attributes share, so that one call can
 * draw many of them.
 *
 * Each attribute has a buffer of its own, so a shadow pass reads only positions. Indices have 32
 * bits and count from the start of the arena, since ES 3.0 has no base vertex. */
#ifndef GESSO_SCENE_ASSETS_ARENA_H
#define GESSO_SCENE_ASSETS_ARENA_H

#include "base/list.h"
#include "kit/ranges.h"
#include "scene/storage.h"

#include <gesso/mesh.h>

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

static inline size_t gso_attribute_size(gso_attribute attribute)
{
    return (size_t)gso_attribute_describe(attribute)->components * sizeof(float);
}

/* Its buffers are replaced as it grows, and it is freed with its last mesh. */
typedef struct gso_geometry_arena {
    gso_link link;
    gso_list *list;
    unsigned attributes; /* a bit for each gso_attribute */
    uint32_t serial;
    gso_range_allocator vertex_ranges;
    gso_range_allocator index_ranges;
    gso_growing_buffer vertices[GSO_ATTRIBUTE_COUNT];
    gso_growing_buffer indices;
} gso_geometry_arena;

/* Where one mesh is. */
typedef struct gso_geometry_place {
    gso_geometry_arena *arena;
    gso_range vertices;
    gso_range indices;
} gso_geometry_place;

/* On failure the place is zeroed. */
gso_result gso_geometry_acquire(gso_context *ctx, unsigned attributes, size_t vertex_count,
                                size_t index_count, gso_geometry_place *place);

/* Zeroes the place. A zeroed one is ignored. */
void gso_geometry_release(gso_context *ctx, gso_geometry_place *place);

#endif
