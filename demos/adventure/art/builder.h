/* Gathers vertices and triangles into a mesh. One builder serves every mesh in turn. */
#ifndef WICK_ART_BUILDER_H
#define WICK_ART_BUILDER_H

#include "art/palette.h"
#include "rules/maths.h"

#include <gesso/mesh.h>

#define BUILDER_MAX_VERTICES 65536
#define BUILDER_MAX_INDICES (8 * BUILDER_MAX_VERTICES)

typedef struct vertex {
    gso_vec3 position;
    gso_vec3 normal;
    gso_color color;
    gso_vec2 uv; /* these two mean what the material's GLSL takes them to */
    gso_vec2 uv1;
    int joints[2];
    float second_weight;
} vertex;

typedef struct builder {
    gso_context *ctx;
    gso_transform frame; /* places what is added */
    float tolerance;     /* how far a curved surface may stray from its true shape */
    /* Joints from this one on come in pairs, left and then right. 0 is a mesh without a skin. */
    int first_paired_joint;

    bool overflowed;
    int vertex_count;
    int index_count;
    gso_vec3 positions[BUILDER_MAX_VERTICES];
    gso_vec3 normals[BUILDER_MAX_VERTICES];
    gso_color colors[BUILDER_MAX_VERTICES];
    gso_vec2 uvs[2][BUILDER_MAX_VERTICES];
    uint16_t joints[BUILDER_MAX_VERTICES][2];
    float weights[BUILDER_MAX_VERTICES][2];
    uint32_t indices[BUILDER_MAX_INDICES];
} builder;

/* Release it with free(). NULL if there is no memory. */
builder *builder_create(gso_context *ctx);

/* Moves the frame to a position, turned about Y. */
void builder_place(builder *self, gso_vec3 position, float heading);

/* Returns its index. */
int builder_add_vertex(builder *self, const vertex *added);

/* Corners run anticlockwise. */
void builder_add_triangle(builder *self, int first, int second, int third);
void builder_add_quad(builder *self, int first, int second, int third, int fourth);

/* Gives the triangles from this index on a back with the same normals, so that a leaf is lit alike
 * from both sides. A double-sided material would reverse them. */
void builder_add_backs(builder *self, int first_index);

/* Creates the mesh, and empties the builder. */
gso_mesh builder_finish(builder *self, const char *label);

#endif
