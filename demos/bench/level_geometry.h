/* The triangles of the level's shapes, for baselines that cannot ask Gesso for them. */
#ifndef GESSO_BENCH_LEVEL_GEOMETRY_H
#define GESSO_BENCH_LEVEL_GEOMETRY_H

#include "level.h"

enum {
    SHAPE_MAX_VERTICES = 512,
    SHAPE_MAX_INDICES = 2048
};

typedef struct shape_geometry {
    gso_vec3 positions[SHAPE_MAX_VERTICES];
    gso_vec3 normals[SHAPE_MAX_VERTICES];
    gso_vec2 uvs[SHAPE_MAX_VERTICES];
    uint16_t indices[SHAPE_MAX_INDICES];
    int vertex_count;
    int index_count;
    float radius; /* of a sphere about the origin that holds it */
} shape_geometry;

/* What gso_mesh_create_shape() makes of a desc with only size.x, and at most 24 segments. The
 * triangles are in an order that suits a vertex cache. */
void shape_generate(const gso_mesh_shape_desc *desc, shape_geometry *shape);

#endif
