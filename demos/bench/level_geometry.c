#include "level_geometry.h"

#include <assert.h>
#include <math.h>

#define QUARTER_TURN 1.5707963f

static void put_vertex(shape_geometry *shape, gso_vec3 position, gso_vec3 normal, gso_vec2 uv)
{
    assert(shape->vertex_count < SHAPE_MAX_VERTICES);
    shape->positions[shape->vertex_count] = position;
    shape->normals[shape->vertex_count] = normal;
    shape->uvs[shape->vertex_count++] = uv;
    shape->radius = fmaxf(shape->radius, hypotf(hypotf(position.x, position.y), position.z));
}

/* Covers the vertices from `first` on, which lie in rows. Going down narrow bands uses a vertex
 * again while the GPU still has it. */
static void put_quads(shape_geometry *shape, int first, int columns)
{
    const int band_columns = 4;
    const int pitch = columns + 1;
    for (int band = 0; band < columns; band += band_columns) {
        for (int row = first; row + pitch < shape->vertex_count; row += pitch) {
            for (int column = band; column < band + band_columns && column < columns; column++) {
                const int above = row + column;
                const int below = above + pitch;
                const int quad[] = {above, below, above + 1, above + 1, below, below + 1};
                assert(shape->index_count + GSO_COUNT(quad) <= SHAPE_MAX_INDICES);
                for (int corner = 0; corner < GSO_COUNT(quad); corner++) {
                    shape->indices[shape->index_count++] = (uint16_t)quad[corner];
                }
            }
        }
    }
}

/* A square `lift` along its normal. Its three axes are the normal, U and V. */
static void put_square(shape_geometry *shape, const gso_vec3 axes[3], float side, float lift)
{
    const int first = shape->vertex_count;
    for (int corner = 0; corner < 4; corner++) {
        const gso_vec2 uv = {(float)(corner & 1), (float)(corner >> 1)};
        const float u = side * (uv.x - 0.5f);
        const float v = side * (uv.y - 0.5f);
        const gso_vec3 position = {lift * axes[0].x + u * axes[1].x + v * axes[2].x,
                                   lift * axes[0].y + u * axes[1].y + v * axes[2].y,
                                   lift * axes[0].z + u * axes[1].z + v * axes[2].z};
        put_vertex(shape, position, axes[0], uv);
    }
    put_quads(shape, first, 1);
}

/* A circle about Y. `point` is its radius and height, and `tilt` the normal's angle from +Y. */
static void put_circle(shape_geometry *shape, int segments, gso_vec2 point, float tilt, float v)
{
    for (int i = 0; i <= segments; i++) {
        const float u = (float)i / (float)segments;
        const float x = i == segments ? 0.0f : -sinf(4 * QUARTER_TURN * u);
        const float z = i == segments ? -1.0f : -cosf(4 * QUARTER_TURN * u);
        put_vertex(shape, (gso_vec3){point.x * x, point.y, point.x * z},
                   (gso_vec3){sinf(tilt) * x, cosf(tilt), sinf(tilt) * z}, (gso_vec2){u, v});
    }
}

/* A flat-sided band between each two points of an outline. */
static void put_bands(shape_geometry *shape, int segments, const gso_vec2 *outline, int count)
{
    for (int i = 1; i < count; i++) {
        const int first = shape->vertex_count;
        const float tilt = atan2f(outline[i - 1].y - outline[i].y, outline[i].x - outline[i - 1].x);
        put_circle(shape, segments, outline[i - 1], tilt, 0.0f);
        put_circle(shape, segments, outline[i], tilt, 1.0f);
        put_quads(shape, first, segments);
    }
}

typedef struct arc {
    gso_vec2 center;
    float radius;
    float quarters[2]; /* where it starts and ends, in quarter turns from the top */
    float v[2];
    int steps;
} arc;

static void put_arcs(shape_geometry *shape, int segments, const arc *arcs, int count)
{
    for (const arc *next = arcs; next < arcs + count; next++) {
        for (int step = 0; step <= next->steps; step++) {
            const float share = (float)step / (float)next->steps;
            const float tilt = QUARTER_TURN * (next->quarters[0] +
                                               share * (next->quarters[1] - next->quarters[0]));
            const gso_vec2 point = {next->center.x + next->radius * sinf(tilt),
                                    next->center.y + next->radius * cosf(tilt)};
            put_circle(shape, segments, point, tilt,
                       next->v[0] + share * (next->v[1] - next->v[0]));
        }
    }
    put_quads(shape, 0, segments);
}

void shape_generate(const gso_mesh_shape_desc *desc, shape_geometry *shape)
{
    static const gso_vec3 faces[6][3] = {
        {{0, 1, 0}, {1, 0, 0}, {0, 0, 1}},   {{0, -1, 0}, {1, 0, 0}, {0, 0, -1}},
        {{1, 0, 0}, {0, 0, -1}, {0, -1, 0}}, {{-1, 0, 0}, {0, 0, 1}, {0, -1, 0}},
        {{0, 0, 1}, {1, 0, 0}, {0, -1, 0}},  {{0, 0, -1}, {-1, 0, 0}, {0, -1, 0}}};
    const int segments = desc->segments;
    const float half = 0.5f * desc->size.x;
    const gso_vec2 cylinder[] = {{0, half}, {half, half}, {half, -half}, {0, -half}};
    const gso_vec2 cone[] = {{0, half}, {half, -half}, {0, -half}};
    const arc sphere = {{0, 0}, half, {0, 2}, {0, 1}, segments / 4 * 2};
    const arc capsule[] = {{{0, half}, half, {0, 1}, {0, 0.25f}, segments / 4},
                           {{0, -half}, half, {1, 2}, {0.75f, 1}, segments / 4}};
    const arc torus = {{0.75f * half, 0}, 0.25f * half, {0, 4}, {0, 1}, segments / 8 * 4};
    shape->vertex_count = 0;
    shape->index_count = 0;
    shape->radius = 0.0f;
    switch (desc->shape) {
    case GSO_MESH_BOX:
        for (int face = 0; face < GSO_COUNT(faces); face++) {
            put_square(shape, faces[face], desc->size.x, half);
        }
        break;
    case GSO_MESH_PLANE:
        put_square(shape, faces[0], desc->size.x, 0.0f);
        break;
    case GSO_MESH_CYLINDER:
        put_bands(shape, segments, cylinder, GSO_COUNT(cylinder));
        break;
    case GSO_MESH_CONE:
        put_bands(shape, segments, cone, GSO_COUNT(cone));
        break;
    case GSO_MESH_SPHERE:
        put_arcs(shape, segments, &sphere, 1);
        break;
    case GSO_MESH_CAPSULE:
        put_arcs(shape, segments, capsule, GSO_COUNT(capsule));
        break;
    case GSO_MESH_TORUS:
        put_arcs(shape, segments, &torus, 1);
        break;
    case GSO_MESH_QUAD: /* the level has none */
        break;
    }
}
