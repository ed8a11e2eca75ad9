#include "art/builder.h"

#include <gesso/extension.h>

#include <stdlib.h>

static void reset(builder *self)
{
    self->frame = gso_transform_identity();
    self->first_paired_joint = 0;
    self->overflowed = false;
    self->vertex_count = 0;
    self->index_count = 0;
}

builder *builder_create(gso_context *ctx)
{
    builder *self = malloc(sizeof *self);
    if (self) {
        self->ctx = ctx;
        self->tolerance = 0.01f;
        reset(self);
    }
    return self;
}

void builder_place(builder *self, gso_vec3 position, float heading)
{
    self->frame = (gso_transform){position, gso_quat_from_euler(heading, 0.0f, 0.0f), {1, 1, 1}};
}

int builder_add_vertex(builder *self, const vertex *added)
{
    if (self->vertex_count == BUILDER_MAX_VERTICES) {
        self->overflowed = true;
        return 0;
    }
    const int index = self->vertex_count++;
    self->positions[index] = gso_transform_point(self->frame, added->position);
    self->normals[index] = gso_vec3_normalize(gso_quat_rotate(self->frame.rotation, added->normal));
    self->colors[index] = added->color;
    self->uvs[0][index] = added->uv;
    self->uvs[1][index] = added->uv1;
    self->joints[index][0] = (uint16_t)added->joints[0];
    self->joints[index][1] = (uint16_t)added->joints[1];
    self->weights[index][0] = 1.0f - added->second_weight;
    self->weights[index][1] = added->second_weight;
    return index;
}

void builder_add_triangle(builder *self, int first, int second, int third)
{
    if (self->index_count + 3 > BUILDER_MAX_INDICES) {
        self->overflowed = true;
        return;
    }
    self->indices[self->index_count++] = (uint32_t)first;
    self->indices[self->index_count++] = (uint32_t)second;
    self->indices[self->index_count++] = (uint32_t)third;
}

void builder_add_quad(builder *self, int first, int second, int third, int fourth)
{
    builder_add_triangle(self, first, second, third);
    builder_add_triangle(self, first, third, fourth);
}

void builder_add_backs(builder *self, int first_index)
{
    const int end = self->index_count;
    for (int index = first_index; index < end; index += 3) {
        const uint32_t *corners = &self->indices[index];
        builder_add_triangle(self, (int)corners[0], (int)corners[2], (int)corners[1]);
    }
}

gso_mesh builder_finish(builder *self, const char *label)
{
    const bool has_skin = self->first_paired_joint > 0;
    const gso_mesh_desc desc = {
        .vertex_count = self->vertex_count,
        .positions = self->positions,
        .normals = self->normals,
        .uvs = {self->uvs[0], self->uvs[1]},
        .colors = self->colors,
        .indices = self->indices,
        .index_count = self->index_count,
        .joints = has_skin ? self->joints[0] : NULL,
        .weights = has_skin ? self->weights[0] : NULL,
        .influence_count = has_skin ? 2 : 0,
        .label = label,
    };
    gso_mesh mesh = {0};
    if (self->overflowed) {
        gso_context_fail(self->ctx, GSO_ERROR_LIMIT, "mesh \"%s\" is too large for the builder",
                         label);
    } else {
        mesh = gso_mesh_create(self->ctx, &desc);
    }
    reset(self);
    return mesh;
}
