/* Morph targets, from their descriptions to the mesh's table. */
#include "scene/assets/mesh.h"

#include "base/error.h"
#include "base/memory.h"
#include "scene/geometry.h"

enum {
    MOST_MORPH_TARGETS = 4096
};

static const float *offsets_of(const gso_morph_target *target, gso_attribute attribute)
{
    const gso_morph_attributes *more = target->attributes;
    const void *const arrays[] = {target->positions, target->normals, target->tangents,
                                  more ? more->colors : NULL};
    if (attribute < GSO_ATTRIBUTE_UV0) {
        return arrays[attribute];
    }
    return more ? (const void *)more->uvs[attribute - GSO_ATTRIBUTE_UV0] : NULL;
}

static gso_result plan_target(const gso_morph_target *target, size_t index, gso_mesh_layout *layout,
                              gso_error *error)
{
    if (!GSO_DESC_IS_VALID(target) ||
        (target->attributes && !GSO_DESC_IS_VALID(target->attributes))) {
        return gso_error_set(error, GSO_ERROR_INVALID_ARGUMENT,
                             "the reserved space of morph_targets[%zu] is not zero", index);
    }
    for (gso_attribute attribute = 0; attribute < GSO_ATTRIBUTE_COUNT; attribute++) {
        const float *offsets = offsets_of(target, attribute);
        if (!offsets ||
            (attribute >= GSO_ATTRIBUTE_COLOR && !(layout->attributes >> attribute & 1))) {
            continue;
        }
        if (!gso_attribute_is_direction(attribute) &&
            !gso_all_finite(offsets, layout->vertex_count * gso_morph_offset_size(attribute))) {
            return gso_error_set(error, GSO_ERROR_INVALID_ARGUMENT,
                                 "morph_targets[%zu] holds a number that is not finite", index);
        }
        layout->morph_parts |= gso_morph_part_of(attribute);
    }
    return GSO_OK;
}

gso_result gso_mesh_plan_morphs(const gso_mesh_desc *desc, gso_mesh_layout *layout,
                                gso_error *error)
{
    layout->morph_count = (size_t)desc->morph_target_count;
    if (layout->morph_count > MOST_MORPH_TARGETS || (layout->morph_count && !desc->morph_targets)) {
        return gso_error_set(error, GSO_ERROR_INVALID_ARGUMENT,
                             "morph_target_count is %d: it needs `morph_targets`, and at most %d",
                             desc->morph_target_count, MOST_MORPH_TARGETS);
    }
    layout->morph_parts = layout->morph_count > 0 ? GSO_MORPHS_POSITION : 0;
    for (size_t target = 0; target < layout->morph_count; target++) {
        GSO_TRY(plan_target(&desc->morph_targets[target], target, layout, error));
    }
    layout->morph_texels = gso_morph_texel_count(layout->morph_parts);
    return GSO_OK;
}

size_t gso_morph_texel_count(unsigned parts)
{
    size_t count = 0;
    for (; parts; parts &= parts - 1) {
        count++;
    }
    return count;
}

float *gso_mesh_morph_offset(const gso_mesh_data *mesh, size_t target, size_t vertex,
                             gso_attribute attribute)
{
    const gso_mesh_layout *layout = &mesh->layout;
    const unsigned part = gso_morph_part_of(attribute);
    if (!(layout->morph_parts & part) ||
        (attribute >= GSO_ATTRIBUTE_COLOR && !(layout->attributes >> attribute & 1))) {
        return NULL;
    }
    float *texel = (float *)(mesh->texels + gso_mesh_morph_start(layout) +
                             (target * layout->vertex_count + vertex) * layout->morph_texels +
                             gso_morph_texel_count(layout->morph_parts & (part - 1)));
    return attribute < GSO_ATTRIBUTE_UV0 ? texel : texel + (attribute - GSO_ATTRIBUTE_UV0) % 2 * 2;
}

/* With a constant size, the copies are plain stores. */
static inline void spread_offsets(const float *offsets, size_t size, const gso_mesh_layout *layout,
                                  float *to)
{
    for (size_t vertex = 0; vertex < layout->vertex_count; vertex++) {
        const float *offset = offsets + vertex * (size / sizeof *offsets);
        if (gso_all_finite(offset, size)) {
            memcpy(to + vertex * 4 * layout->morph_texels, offset, size);
        }
    }
}

void gso_mesh_pack_morph(gso_mesh_data *mesh, const gso_morph_target *target, size_t index)
{
    const gso_mesh_layout *layout = &mesh->layout;
    memset(gso_mesh_morph_offset(mesh, index, 0, GSO_ATTRIBUTE_POSITION), 0,
           layout->vertex_count * layout->morph_texels * sizeof(gso_vec4));
    for (gso_attribute attribute = 0; attribute < GSO_ATTRIBUTE_COUNT; attribute++) {
        const float *offsets = offsets_of(target, attribute);
        float *to = offsets ? gso_mesh_morph_offset(mesh, index, 0, attribute) : NULL;
        if (to && attribute < GSO_ATTRIBUTE_COLOR) {
            spread_offsets(offsets, sizeof(gso_vec3), layout, to);
        } else if (to) {
            spread_offsets(offsets, gso_morph_offset_size(attribute), layout, to);
        }
    }
    for (size_t vertex = 0; vertex < layout->vertex_count; vertex++) {
        gso_bounds_add_point(&mesh->part_bounds[layout->joint_count + index],
                             target->positions ? target->positions[vertex] : (gso_vec3){0});
    }
}
