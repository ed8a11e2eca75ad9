/* From a gso_mesh_desc to the bytes that the GPU reads. */
#include "scene/assets/mesh.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/numbers.h"
#include "scene/geometry.h"

enum {
    MOST_INFLUENCES = 256
};

static const void *attribute_data(const gso_mesh_desc *desc, gso_attribute attribute)
{
    const void *const arrays[] = {desc->positions, desc->normals, desc->tangents, desc->colors};
    return attribute < GSO_ATTRIBUTE_UV0 ? arrays[attribute]
                                         : desc->uvs[attribute - GSO_ATTRIBUTE_UV0];
}

static size_t attribute_size(const gso_mesh_layout *layout, gso_attribute attribute)
{
    return layout->vertex_count * gso_attribute_size(attribute);
}

static bool has_usable_length(vec3s direction)
{
    const float square = glms_vec3_norm2(direction);
    return square > 1e-12f && square < 1e30f;
}

static bool lacks_directions(const gso_mesh_desc *desc)
{
    bool usable = true;
    for (int i = 0; desc->normals && i < desc->vertex_count; i++) {
        const vec3s normal = gso_vec3s(desc->normals[i]);
        usable &= has_usable_length(normal);
        if (desc->tangents) {
            const gso_vec4 tangent = desc->tangents[i];
            usable &= isfinite(tangent.w) &&
                      has_usable_length(
                          glms_vec3_cross(normal, (vec3s){{tangent.x, tangent.y, tangent.z}}));
        }
    }
    return !usable;
}

static gso_result plan_attributes(const gso_mesh_desc *desc, gso_mesh_layout *layout,
                                  gso_error *error)
{
    if (desc->vertex_count < 0 || (desc->vertex_count > 0 && !desc->positions)) {
        return gso_error_set(error, GSO_ERROR_INVALID_ARGUMENT,
                             "vertex_count is %d: it must be 0, or more with `positions`",
                             desc->vertex_count);
    }
    if ((unsigned)desc->primitive > GSO_PRIMITIVE_POINTS) {
        return gso_error_set(error, GSO_ERROR_INVALID_ARGUMENT, "%d is no primitive",
                             (int)desc->primitive);
    }
    layout->primitive = desc->primitive;
    layout->vertex_count = (size_t)desc->vertex_count;
    for (gso_attribute attribute = 0; attribute < GSO_ATTRIBUTE_COUNT; attribute++) {
        const void *data = attribute_data(desc, attribute);
        if (!data) {
            continue;
        }
        if (!gso_attribute_is_direction(attribute) &&
            !gso_all_finite(data, attribute_size(layout, attribute))) {
            return gso_error_set(error, GSO_ERROR_INVALID_ARGUMENT,
                                 "`%s` holds a number that is not finite",
                                 gso_attribute_describe(attribute)->field);
        }
        layout->attributes |= 1U << attribute;
        layout->offsets[attribute] = layout->vertex_bytes;
        layout->vertex_bytes += attribute_size(layout, attribute);
    }
    layout->attributes |= lacks_directions(desc) ? GSO_LACKS_DIRECTIONS : 0;
    return GSO_OK;
}

static gso_result plan_indices(const gso_mesh_desc *desc, gso_mesh_layout *layout, gso_error *error)
{
    if (desc->index_count < 0 || (desc->index_count > 0) != (desc->indices != NULL)) {
        return gso_error_set(error, GSO_ERROR_INVALID_ARGUMENT,
                             "give both `indices` and an index_count above 0, or neither");
    }
    for (int i = 0; i < desc->index_count; i++) {
        if (desc->indices[i] >= layout->vertex_count) {
            return gso_error_set(error, GSO_ERROR_INVALID_ARGUMENT,
                                 "indices[%d] is %u, but there are %zu vertices", i,
                                 (unsigned)desc->indices[i], layout->vertex_count);
        }
    }
    layout->index_count = (size_t)desc->index_count;
    return GSO_OK;
}

static gso_result plan_skin(const gso_mesh_desc *desc, gso_mesh_layout *layout, gso_error *error)
{
    if (!desc->joints && !desc->weights) {
        return GSO_OK;
    }
    if (!desc->joints || !desc->weights || gso_mesh_influence_count(desc) > MOST_INFLUENCES) {
        return gso_error_set(error, GSO_ERROR_INVALID_ARGUMENT,
                             "skinning needs `joints`, `weights` and 1 to %d influences",
                             MOST_INFLUENCES);
    }
    layout->influence_texels = gso_divide_up(gso_mesh_influence_count(desc), 2);
    layout->joint_count = 1;
    for (size_t i = 0; i < layout->vertex_count * gso_mesh_influence_count(desc); i++) {
        if (!(desc->weights[i] >= 0.0f && desc->weights[i] <= FLT_MAX)) {
            return gso_error_set(error, GSO_ERROR_INVALID_ARGUMENT,
                                 "weights[%zu] is negative or not finite", i);
        }
        if (desc->weights[i] > 0.0f) {
            layout->joint_count = gso_max_size(layout->joint_count, desc->joints[i] + (size_t)1);
        }
    }
    return GSO_OK;
}

static gso_result check_tangent_request(const gso_mesh_desc *desc, gso_error *error)
{
    const int set = desc->tangent_uv_set;
    if (desc->generate_tangents && (!gso_primitive_has_faces(desc->primitive) || !desc->normals ||
                                    set < 0 || set >= GSO_MAX_UV_SETS || !desc->uvs[set])) {
        return gso_error_set(error, GSO_ERROR_INVALID_ARGUMENT,
                             "generate_tangents needs triangles, `normals` and uvs[%d]", set);
    }
    return GSO_OK;
}

static gso_result plan(const gso_mesh_desc *desc, gso_mesh_layout *layout, gso_error *error)
{
    GSO_TRY(plan_attributes(desc, layout, error));
    if (desc->vertex_count == 0 && desc->index_count == 0) {
        layout->attributes |= 1U << GSO_ATTRIBUTE_POSITION;
        return GSO_OK;
    }
    GSO_TRY(plan_indices(desc, layout, error));
    GSO_TRY(plan_skin(desc, layout, error));
    GSO_TRY(gso_mesh_plan_morphs(desc, layout, error));
    GSO_TRY(check_tangent_request(desc, error));
    const size_t per_vertex = layout->influence_texels + layout->morph_count * layout->morph_texels;
    if (!gso_multiply_sizes(layout->vertex_count, per_vertex, &layout->table_texels)) {
        return gso_error_set(error, GSO_ERROR_LIMIT, "its morph targets are too large");
    }
    return GSO_OK;
}

gso_result gso_mesh_plan(gso_context *ctx, const gso_mesh_desc *desc, const char *label,
                         gso_mesh_layout *layout)
{
    *layout = (gso_mesh_layout){0};
    gso_error error;
    if (plan(desc, layout, &error) != GSO_OK) {
        return gso_context_fail(ctx, error.code, "mesh \"%s\": %s", label ? label : "",
                                error.message);
    }
    return GSO_OK;
}

/* Writes (joint, weight) pairs. A vertex without any weight follows joint 0. */
static void pack_influences(gso_mesh_data *mesh, const gso_mesh_desc *desc, size_t vertex)
{
    const size_t count = gso_mesh_influence_count(desc);
    const uint16_t *joints = desc->joints + vertex * count;
    const float *weights = desc->weights + vertex * count;
    gso_vec4 *texels = mesh->texels + vertex * mesh->layout.influence_texels;
    memset(texels, 0, mesh->layout.influence_texels * sizeof *texels);

    double total = 0.0;
    for (size_t i = 0; i < count; i++) {
        total += weights[i];
    }
    if (total == 0.0) {
        texels[0].y = 1.0f;
        gso_bounds_add_point(&mesh->part_bounds[0], desc->positions[vertex]);
    }
    size_t used = 0;
    for (size_t i = 0; i < count; i++) {
        if (weights[i] > 0.0f) {
            const gso_vec2 pair = {joints[i], (float)(weights[i] / total)};
            memcpy((char *)texels + used++ * sizeof pair, &pair, sizeof pair);
            gso_bounds_add_point(&mesh->part_bounds[joints[i]], desc->positions[vertex]);
        }
    }
}

/* Exporters leave these where a face has no area. Shaders replace a direction of no length. */
static void zero_unusable_directions(unsigned char *directions, size_t count, size_t size)
{
    for (size_t i = 0; i < count; i++) {
        if (!gso_all_finite(directions + i * size, size)) {
            memset(directions + i * size, 0, size);
        }
    }
}

void gso_mesh_pack(gso_mesh_data *mesh, const gso_mesh_desc *desc)
{
    const gso_mesh_layout *layout = &mesh->layout;
    mesh->bounds = gso_bounds_empty();
    if (layout->vertex_count == 0) {
        return;
    }
    for (gso_attribute attribute = 0; attribute < GSO_ATTRIBUTE_COUNT; attribute++) {
        const void *data = attribute_data(desc, attribute);
        if (data) {
            memcpy(mesh->bytes + layout->offsets[attribute], data,
                   attribute_size(layout, attribute));
        }
        if (data && gso_attribute_is_direction(attribute) &&
            (layout->attributes & GSO_LACKS_DIRECTIONS)) {
            zero_unusable_directions(mesh->bytes + layout->offsets[attribute], layout->vertex_count,
                                     gso_attribute_size(attribute));
        }
    }
    if (desc->indices) {
        memcpy(mesh->bytes + layout->vertex_bytes, desc->indices,
               layout->index_count * sizeof *desc->indices);
    }
    for (size_t part = 0; part < layout->joint_count + layout->morph_count; part++) {
        mesh->part_bounds[part] = gso_bounds_empty();
    }
    for (size_t vertex = 0; vertex < layout->vertex_count; vertex++) {
        gso_bounds_add_point(&mesh->bounds, desc->positions[vertex]);
        if (desc->joints) {
            pack_influences(mesh, desc, vertex);
        }
    }
    for (size_t target = 0; target < layout->morph_count; target++) {
        gso_mesh_pack_morph(mesh, &desc->morph_targets[target], target);
    }
}
