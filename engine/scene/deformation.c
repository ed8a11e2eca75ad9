#include "scene/deformation.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/numbers.h"

#include <gesso/animation.h>

enum {
    MATRIX_TEXELS = 3
};

typedef struct skin_joint {
    uint64_t node;
    gso_mat3x4 inverse_bind;
    gso_mat3x4 matrix; /* from the mesh to the world; it stays as it was if the node is destroyed */
} skin_joint;

struct gso_skin {
    size_t user_count;
    uint32_t stamp; /* of the last sweep that reached it, so that each handles it once */
    size_t table_start;
    size_t joint_count;
    skin_joint joints[];
};

typedef struct morph_weights {
    const float *values;
    size_t count;
} morph_weights;

/* NULL too if the mesh has since been given more joints than the skin has. */
static gso_skin *skin_of(const gso_graph *graph, const gso_mesh_data *mesh, uint32_t slot)
{
    const gso_node_extras *extras = graph->nodes[slot].extras;
    gso_skin *skin = extras ? extras->skin : NULL;
    const size_t needed = mesh->layout.joint_count;
    return skin && needed > 0 && needed <= skin->joint_count ? skin : NULL;
}

static morph_weights weights_of(const gso_graph *graph, const gso_mesh_data *mesh, uint32_t slot)
{
    const gso_node_data *node = &graph->nodes[slot];
    const gso_node_extras *extras = node->extras;
    if ((!extras || extras->weight_count == 0) && node->parent != GSO_NO_NODE) {
        extras = graph->nodes[node->parent].extras;
    }
    if (!extras) {
        return (morph_weights){0};
    }
    return (morph_weights){extras->weights,
                           gso_min_size(extras->weight_count, mesh->layout.morph_count)};
}

static void pose_skin(const gso_graph *graph, gso_skin *skin)
{
    skin->stamp = graph->pose_stamp;
    for (size_t i = 0; i < skin->joint_count; i++) {
        skin_joint *joint = &skin->joints[i];
        if (gso_handle_check(&graph->pool, joint->node) == GSO_OK) {
            const gso_mat3x4 *world = gso_graph_world(graph, gso_handle_slot(joint->node));
            joint->matrix = gso_mat3x4_multiply(world, &joint->inverse_bind);
        }
    }
}

void gso_deformations_pose(gso_graph *graph)
{
    if (!graph->pose_stale) {
        return;
    }
    graph->pose_stamp++;
    for (size_t i = 0; i < graph->batch_count; i++) {
        gso_node_batch *batch = graph->batches[i];
        if (!gso_mesh_deforms(batch->key.mesh)) {
            continue;
        }
        gso_node_batch_invalidate(batch, GSO_STALE_BOUNDS);
        for (uint32_t index = 0; index < batch->shown; index++) {
            gso_skin *skin = skin_of(graph, batch->key.mesh, batch->instances[index].node);
            if (skin && skin->stamp != graph->pose_stamp) {
                pose_skin(graph, skin);
            }
        }
    }
    graph->pose_stale = false;
    graph->table_stale = true;
}

static gso_result write_record(gso_context *ctx, gso_graph *graph, gso_node_batch *batch,
                               uint32_t index)
{
    gso_table *table = &graph->deformations;
    gso_instance *instance = &batch->instances[index];
    gso_skin *skin = skin_of(graph, batch->key.mesh, instance->node);
    const morph_weights weights = weights_of(graph, batch->key.mesh, instance->node);
    const size_t new_joints = skin && skin->stamp != graph->pose_stamp ? skin->joint_count : 0;
    GSO_TRY(gso_table_reserve(ctx, table,
                              table->count + MATRIX_TEXELS * new_joints + 1 + weights.count,
                              "scene joints and morph weights"));
    if (new_joints > 0) {
        skin->stamp = graph->pose_stamp;
        skin->table_start = table->count;
        for (size_t i = 0; i < new_joints; i++, table->count += MATRIX_TEXELS) {
            memcpy(&table->texels[table->count], &skin->joints[i].matrix, sizeof(gso_mat3x4));
        }
    }
    const size_t start = table->count++;
    for (size_t target = 0; target < weights.count; target++) {
        if (weights.values[target] != 0.0f) {
            table->texels[table->count++] = (gso_vec4){(float)target, weights.values[target]};
        }
    }
    table->texels[start] =
        (gso_vec4){skin ? (float)skin->table_start : -1.0f, (float)(table->count - start - 1)};
    if (instance->deformation != start) {
        instance->deformation = (uint32_t)start;
        gso_node_batch_touch(batch, index);
    }
    return GSO_OK;
}

gso_result gso_deformations_upload(gso_context *ctx, gso_graph *graph)
{
    if (!graph->table_stale) {
        return GSO_OK;
    }
    graph->pose_stamp++;
    graph->deformations.count = 0;
    for (size_t i = 0; i < graph->batch_count; i++) {
        gso_node_batch *batch = graph->batches[i];
        for (uint32_t index = 0; gso_mesh_deforms(batch->key.mesh) && index < batch->shown;
             index++) {
            GSO_TRY(write_record(ctx, graph, batch, index));
        }
    }
    GSO_TRY(gso_table_upload(ctx, &graph->deformations));
    graph->table_stale = false;
    return GSO_OK;
}

/* The least and the most that morphing can add to a vertex. */
static gso_bounds morph_reach(const gso_mesh_data *mesh, morph_weights weights)
{
    vec3s least = GLMS_VEC3_ZERO;
    vec3s most = GLMS_VEC3_ZERO;
    for (size_t target = 0; target < weights.count; target++) {
        const gso_bounds *offsets = &mesh->part_bounds[mesh->layout.joint_count + target];
        const float weight = weights.values[target];
        least = glms_vec3_muladds(gso_vec3s(weight < 0.0f ? offsets->max : offsets->min), weight,
                                  least);
        most =
            glms_vec3_muladds(gso_vec3s(weight < 0.0f ? offsets->min : offsets->max), weight, most);
    }
    return (gso_bounds){gso_from_vec3s(least), gso_from_vec3s(most)};
}

static gso_bounds place_bounds(const gso_bounds *rest, const gso_bounds *reach,
                               const gso_mat3x4 *matrix)
{
    const gso_bounds morphed = {
        gso_from_vec3s(glms_vec3_add(gso_vec3s(rest->min), gso_vec3s(reach->min))),
        gso_from_vec3s(glms_vec3_add(gso_vec3s(rest->max), gso_vec3s(reach->max))),
    };
    return gso_bounds_transform(&morphed, matrix);
}

/* A skinned vertex is an average of where its joints put it, so it is within their boxes' box. */
gso_bounds gso_deformed_bounds(const gso_graph *graph, const gso_mesh_data *mesh,
                               const gso_instance *instance)
{
    const gso_bounds reach = morph_reach(mesh, weights_of(graph, mesh, instance->node));
    const gso_skin *skin = skin_of(graph, mesh, instance->node);
    if (!skin) {
        return place_bounds(&mesh->bounds, &reach, &instance->world);
    }
    gso_bounds total = gso_bounds_empty();
    for (size_t joint = 0; joint < mesh->layout.joint_count; joint++) {
        const gso_bounds part =
            place_bounds(&mesh->part_bounds[joint], &reach, &skin->joints[joint].matrix);
        gso_bounds_merge(&total, &part);
    }
    return total;
}

vec3s gso_deformed_position(const gso_graph *graph, const gso_mesh_data *mesh,
                            const gso_instance *instance, uint32_t vertex)
{
    const gso_mesh_layout *layout = &mesh->layout;
    vec3s position;
    memcpy(&position, mesh->bytes + vertex * sizeof(gso_vec3), sizeof(gso_vec3));
    const morph_weights weights = weights_of(graph, mesh, instance->node);
    for (size_t target = 0; target < weights.count; target++) {
        const size_t texel = (target * layout->vertex_count + vertex) * layout->morph_texels;
        const gso_vec4 offset = mesh->table.texels[gso_mesh_morph_start(layout) + texel];
        position = glms_vec3_muladds((vec3s){{offset.x, offset.y, offset.z}},
                                     weights.values[target], position);
    }
    const gso_skin *skin = skin_of(graph, mesh, instance->node);
    if (!skin) {
        return gso_mat3x4_apply(&instance->world, position, 1.0f);
    }
    vec3s sum = GLMS_VEC3_ZERO;
    for (size_t i = 0; i < layout->influence_texels; i++) {
        const gso_vec4 pairs = mesh->table.texels[vertex * layout->influence_texels + i];
        const gso_mat3x4 *first = &skin->joints[(size_t)pairs.x].matrix;
        const gso_mat3x4 *second = &skin->joints[(size_t)pairs.z].matrix;
        sum = glms_vec3_muladds(gso_mat3x4_apply(first, position, 1.0f), pairs.y, sum);
        sum = glms_vec3_muladds(gso_mat3x4_apply(second, position, 1.0f), pairs.w, sum);
    }
    return sum;
}

void gso_skin_release(gso_context *ctx, gso_skin *skin)
{
    if (skin && --skin->user_count == 0) {
        gso_scene_free(ctx, skin);
    }
}

static gso_result create_skin(gso_context *ctx, gso_graph *graph, const gso_skin_desc *desc,
                              gso_skin **created)
{
    const size_t count = (size_t)desc->joint_count;
    const gso_mat4 *matrices = desc->inverse_bind_matrices;
    if (count == 0 || count > UINT16_MAX + 1 || !desc->joints ||
        (matrices && !gso_all_finite(matrices, count * sizeof *matrices))) {
        return gso_object_fail(ctx, graph, GSO_ERROR_INVALID_ARGUMENT,
                               "a skin needs 1 to 65536 joints, and finite matrices");
    }
    for (size_t i = 0; i < count; i++) {
        GSO_TRY(gso_graph_check_node(ctx, graph, desc->joints[i]));
    }
    gso_skin *skin = gso_allocate_zeroed(gso_context_allocator(ctx), 1,
                                         sizeof *skin + count * sizeof(skin_joint));
    if (!skin) {
        return gso_scene_out_of_memory(ctx);
    }
    skin->user_count = 1;
    skin->joint_count = count;
    for (size_t i = 0; i < count; i++) {
        const mat4s inverse_bind = matrices ? gso_mat4s(&matrices[i]) : glms_mat4_identity();
        skin->joints[i].node = desc->joints[i].id;
        skin->joints[i].inverse_bind = gso_mat3x4_from_mat4(inverse_bind);
        graph->nodes[gso_handle_slot(desc->joints[i].id)].flags |= GSO_NODE_JOINT;
    }
    *created = skin;
    return GSO_OK;
}

static gso_result share_skin(gso_context *ctx, gso_graph *graph, gso_node owner, gso_skin **skin)
{
    GSO_TRY(gso_graph_check_node(ctx, graph, owner));
    const gso_node_extras *extras = graph->nodes[gso_handle_slot(owner.id)].extras;
    if (!extras || !extras->skin) {
        return gso_object_fail(ctx, graph, GSO_ERROR_INVALID_ARGUMENT, "`same_as` has no skin");
    }
    *skin = extras->skin;
    extras->skin->user_count++;
    return GSO_OK;
}

gso_result gso_node_set_skin(gso_context *ctx, gso_node node, const gso_skin_desc *desc)
{
    gso_node_place place;
    GSO_TRY(gso_node_resolve(ctx, node, &place));
    if (desc && !GSO_DESC_IS_VALID(desc)) {
        return GSO_BAD_ARGUMENT(ctx, desc);
    }
    GSO_TRY(gso_node_need_extras(ctx, place.node));
    gso_skin *skin = NULL;
    if (desc) {
        GSO_TRY(desc->same_as.id ? share_skin(ctx, place.graph, desc->same_as, &skin)
                                 : create_skin(ctx, place.graph, desc, &skin));
    }
    const gso_mesh_data *mesh = place.node->batch ? place.node->batch->key.mesh : NULL;
    if (skin && mesh && skin->joint_count < mesh->layout.joint_count) {
        gso_object_fail(ctx, mesh, GSO_ERROR_INVALID_ARGUMENT,
                        "it uses %zu joints, but the skin has %zu", mesh->layout.joint_count,
                        skin->joint_count);
        gso_skin_release(ctx, skin);
        return GSO_ERROR_INVALID_ARGUMENT;
    }
    gso_skin_release(ctx, place.node->extras->skin);
    place.node->extras->skin = skin;
    place.graph->pose_stale = true;
    return GSO_OK;
}

gso_result gso_node_reserve_weights(gso_context *ctx, gso_node_data *node, size_t count)
{
    GSO_TRY(gso_node_need_extras(ctx, node));
    gso_node_extras *extras = node->extras;
    GSO_TRY(GSO_GROW(ctx, extras->weights, extras->weight_capacity, count));
    while (extras->weight_count < count) {
        extras->weights[extras->weight_count++] = 0.0f;
    }
    return GSO_OK;
}

gso_result gso_node_set_morph_weights(gso_context *ctx, gso_node node, const float *weights,
                                      int count)
{
    gso_node_place place;
    GSO_TRY(gso_node_resolve(ctx, node, &place));
    const size_t size = (size_t)count * sizeof *weights;
    if (count < 0 || (count > 0 && (!weights || !gso_all_finite(weights, size)))) {
        return GSO_BAD_ARGUMENT(ctx, weights);
    }
    GSO_TRY(gso_node_reserve_weights(ctx, place.node, (size_t)count));
    gso_node_extras *extras = place.node->extras;
    for (size_t i = 0; i < extras->weight_count; i++) {
        extras->weights[i] = i < (size_t)count ? weights[i] : 0.0f;
    }
    place.graph->pose_stale = true;
    return GSO_OK;
}
