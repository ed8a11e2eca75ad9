#include "art/field.h"

#include <stdlib.h>

typedef struct sample {
    float distance;
    int vertex; /* of the cell that has this sample as its highest corner */
} sample;

typedef struct net {
    builder *mesh;
    float (*distance)(gso_vec3 position);
    float cell;
    int strides[3];
} net;

static gso_vec3 gradient(const net *self, gso_vec3 at)
{
    const float step = 0.4f * self->cell;
    const gso_vec3 corners[] = {{1, 1, 1}, {1, -1, -1}, {-1, 1, -1}, {-1, -1, 1}};
    gso_vec3 sum = {0};
    for (int index = 0; index < GSO_COUNT(corners); index++) {
        const float distance = self->distance(gso_vec3_add_scaled(at, corners[index], step));
        sum = gso_vec3_add_scaled(sum, corners[index], distance);
    }
    return sum;
}

/* A corner's number has a bit for each axis along which it lies back from the highest. */
static gso_vec3 corner_offset(int corner)
{
    return (gso_vec3){-(float)(corner & 1), -(float)(corner >> 1 & 1), -(float)(corner >> 2)};
}

static float corner_distance(const net *self, const sample *highest, int corner)
{
    return highest[-(corner & 1) * self->strides[0] - (corner >> 1 & 1) * self->strides[1] -
                   (corner >> 2) * self->strides[2]]
        .distance;
}

/* It goes at the mean of where the surface crosses the cell's edges. */
static void add_cell_vertex(const net *self, sample *highest, gso_vec3 position)
{
    gso_vec3 sum = {0};
    int crossings = 0;
    for (int edge = 0; edge < 8 * 3; edge++) {
        const int from = edge / 3;
        const int to = from | 1 << edge % 3;
        const float first = corner_distance(self, highest, from);
        const float second = corner_distance(self, highest, to);
        if ((first < 0.0f) != (second < 0.0f)) {
            sum = gso_vec3_add(sum, gso_vec3_lerp(corner_offset(from), corner_offset(to),
                                                  first / (first - second)));
            crossings++;
        }
    }
    if (crossings > 0) {
        position = gso_vec3_add_scaled(position, sum, self->cell / (float)crossings);
        highest->vertex = builder_add_vertex(
            self->mesh, &(vertex){position, gradient(self, position), {1, 1, 1, 1}});
    }
}

/* For the three edges from the cell's lowest corner, whose other cells are done. */
static void add_cell_quads(const net *self, const sample *highest)
{
    const bool starts_inside = corner_distance(self, highest, 7) < 0.0f;
    for (int axis = 0; axis < 3; axis++) {
        if (starts_inside != (corner_distance(self, highest, 7 ^ 1 << axis) < 0.0f)) {
            const int first = self->strides[(axis + (starts_inside ? 1 : 2)) % 3];
            const int second = self->strides[(axis + (starts_inside ? 2 : 1)) % 3];
            builder_add_quad(self->mesh, highest->vertex, highest[-first].vertex,
                             highest[-first - second].vertex, highest[-second].vertex);
        }
    }
}

void add_field(builder *mesh, float (*distance)(gso_vec3 position), gso_bounds bounds, float cell)
{
    const gso_vec3 size = gso_vec3_scale(gso_vec3_subtract(bounds.max, bounds.min), 1.0f / cell);
    const int counts[3] = {(int)size.x + 2, (int)size.y + 2, (int)size.z + 2};
    const net self = {mesh, distance, cell, {1, counts[0], counts[0] * counts[1]}};
    const int total = self.strides[2] * counts[2];
    sample *samples = calloc((size_t)total, sizeof *samples);
    mesh->overflowed = mesh->overflowed || !samples;
    for (int index = 0; samples && index < total; index++) {
        const int x = index % counts[0];
        const int y = index / counts[0] % counts[1];
        const int z = index / self.strides[2];
        const gso_vec3 position =
            gso_vec3_add_scaled(bounds.min, (gso_vec3){(float)x, (float)y, (float)z}, cell);
        samples[index].distance = distance(position);
        if (x > 0 && y > 0 && z > 0 && fabsf(samples[index].distance) < 4.0f * cell) {
            add_cell_vertex(&self, &samples[index], position);
            if (x > 1 && y > 1 && z > 1) {
                add_cell_quads(&self, &samples[index]);
            }
        }
    }
    free(samples);
}
