/* What skins and morph weights do to an instance: its record, its box and its vertices. */
#include "scene/nodes/deformation.h"

#include "base/error.h"
#include "base/numbers.h"

#include <gesso/animation.h>

enum {
    BOX_TEXELS = 2,
    HEADER_TEXELS = 2
};

typedef struct morph_weights {
    const float *values;
    size_t count;
} morph_weights;

/* NULL too if the mesh has since been given more joints than the skin has. */
static gso_skin *skin_of(const gso_node_data *node)
{
    gso_skin *skin = node->extras ? node->extras->skin : NULL;
    const size_t needed = node->batch->key.mesh->layout.joint_count;
    return skin && needed > 0 && needed <= skin->joint_count ? skin : NULL;
}

static morph_weights weights_of(const gso_scene_graph *graph, const gso_node_data *node)
{
    const size_t target_count = node->batch->key.mesh->layout.morph_count;
    const gso_node_extras *extras = target_count > 0 ? node->extras : NULL;
    if (target_count > 0 && (!extras || extras->weight_count == 0) && node->parent != GSO_NO_NODE) {
        extras = graph->nodes[node->parent].extras;
    }
    return extras
               ? (morph_weights){extras->weights, gso_min_size(extras->weight_count, target_count)}
               : (morph_weights){0};
}

bool gso_deformation_mirrors(const gso_node_data *node)
{
    const gso_skin *skin = skin_of(node);
    return skin ? skin->mirrored : (node->flags & GSO_NODE_MIRRORED) != 0;
}

static gso_result fit_record(gso_context *ctx, gso_scene_graph *graph, gso_node_extras *extras,
                             morph_weights weights)
{
    size_t size = BOX_TEXELS + HEADER_TEXELS;
    for (size_t target = 0; target < weights.count; target++) {
        size += weights.values[target] != 0.0f;
    }
    if (size > extras->record.count) {
        gso_range larger;
        const size_t largest = BOX_TEXELS + HEADER_TEXELS + weights.count;
        GSO_TRY(gso_poses_acquire(ctx, graph, gso_min_size(2 * size, largest), &larger));
        gso_ranges_release(&graph->poses.ranges, &extras->record);
        extras->record = larger;
    }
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

/* A skinned vertex is an average of where its joints put it, so it is within their boxes' box. */
static gso_bounds skinned_bounds(const gso_scene_graph *graph, const gso_mesh_data *mesh,
                                 const gso_skin *skin, morph_weights weights)
{
    const gso_bounds reach = morph_reach(mesh, weights);
    return gso_bounds_of_parts(mesh->part_bounds, gso_skin_matrices(graph, skin),
                               mesh->layout.joint_count, &reach);
}

gso_result gso_deformation_update(gso_context *ctx, gso_scene_graph *graph, uint32_t slot)
{
    GSO_TRY(gso_node_need_extras(ctx, graph, slot));
    const gso_node_data *node = &graph->nodes[slot];
    const morph_weights weights = weights_of(graph, node);
    GSO_TRY(fit_record(ctx, graph, node->extras, weights));
    gso_skin *skin = skin_of(node);
    if (skin && skin->stale) {
        gso_skin_pose(graph, skin);
    }
    const uint32_t first = node->extras->record.first + BOX_TEXELS;
    gso_vec4 *record = graph->poses.texels + first;
    if (skin) {
        const gso_bounds box = skinned_bounds(graph, node->batch->key.mesh, skin, weights);
        memcpy(record - BOX_TEXELS, &box, sizeof box);
    }
    record[0] = skin ? gso_extend(gso_from_vec3s(skin->origin), (float)skin->matrices.first)
                     : (gso_vec4){.w = -1.0f};
    uint32_t used = 0;
    for (size_t target = 0; target < weights.count; target++) {
        if (weights.values[target] != 0.0f) {
            record[HEADER_TEXELS + used++] = (gso_vec4){(float)target, weights.values[target]};
        }
    }
    record[1] = (gso_vec4){(float)used};
    gso_dirty_bits_mark(&graph->poses.dirty, first, HEADER_TEXELS + used);
    gso_node_instance(graph, node)->deformation = first;
    gso_node_batch_touch(graph, node->batch, node->instance);
    return GSO_OK;
}

static gso_bounds posed_bounds(const gso_node_batch *batch, uint32_t instance,
                               const gso_mat3x4 *placed, gso_precise_point origin)
{
    const gso_scene_graph *graph = batch->graph;
    const gso_mesh_data *mesh = batch->key.mesh;
    if (!gso_mesh_deforms(mesh) || batch->key.copies) {
        return gso_bounds_transform(&batch->reach.bounds, placed);
    }
    const gso_vec4 *record = graph->poses.texels + graph->instances.items[instance].deformation;
    if (record->w >= 0.0f) {
        const gso_precise_point skin_origin = {{{record->x, record->y, record->z}}};
        gso_bounds box;
        memcpy(&box, record - BOX_TEXELS, sizeof box);
        if (batch->reach.margin > 0.0f) {
            box = gso_bounds_widen(&box, batch->reach.margin * gso_mat3x4_largest_scale(placed));
        }
        return gso_bounds_shift(&box, gso_offset_between(origin, skin_origin));
    }
    const gso_node_data *node = &graph->nodes[graph->instances.owners[instance]];
    const gso_bounds reach = morph_reach(mesh, weights_of(graph, node));
    return gso_bounds_of_parts(&batch->reach.bounds, placed, 1, &reach);
}

gso_bounds gso_instance_bounds(const gso_node_batch *batch, uint32_t instance,
                               gso_precise_point origin)
{
    const gso_batch_reach *reach = &batch->reach;
    const gso_mat3x4 placed =
        gso_world_relative(&batch->graph->instances.items[instance].world, origin);
    gso_bounds box = posed_bounds(batch, instance, &placed, origin);
    if (reach->radius > 0.0f) {
        const gso_vec3 pivot = gso_from_vec3s(gso_mat3x4_position(&placed));
        const gso_bounds turning = gso_bounds_widen(
            &(gso_bounds){pivot, pivot}, reach->radius * gso_mat3x4_largest_scale(&placed));
        gso_bounds_merge(&box, &turning);
    }
    return reach->depth_bias > 0.0f ? gso_bounds_widen(&box, reach->depth_bias) : box;
}

gso_bounds gso_instances_bounds(const gso_node_batch *batch, uint32_t first, uint32_t count)
{
    const gso_batch_reach *reach = &batch->reach;
    if (!gso_mesh_deforms(batch->key.mesh) && reach->radius == 0.0f && reach->depth_bias == 0.0f) {
        return gso_bounds_of_copies(&reach->bounds,
                                    &batch->graph->instances.items[first].world.matrix,
                                    sizeof(gso_instance), count);
    }
    gso_bounds total = gso_bounds_empty();
    for (uint32_t i = first; i < first + count; i++) {
        const gso_bounds posed = gso_instance_bounds(batch, i, (gso_precise_point){0});
        gso_bounds_merge(&total, &posed);
    }
    return total;
}

vec3s gso_deformed_position(const gso_scene_graph *graph, const gso_mesh_data *mesh,
                            uint32_t instance, uint32_t vertex, gso_precise_point origin)
{
    const gso_mesh_layout *layout = &mesh->layout;
    const gso_node_data *node = &graph->nodes[graph->instances.owners[instance]];
    vec3s position = gso_mesh_position(mesh, vertex);
    const morph_weights weights = weights_of(graph, node);
    for (size_t target = 0; target < weights.count; target++) {
        const size_t texel = (target * layout->vertex_count + vertex) * layout->morph_texels;
        const gso_vec4 offset = mesh->texels[gso_mesh_morph_start(layout) + texel];
        position = glms_vec3_muladds((vec3s){{offset.x, offset.y, offset.z}},
                                     weights.values[target], position);
    }
    const gso_skin *skin = skin_of(node);
    if (!skin) {
        const gso_mat3x4 placed =
            gso_world_relative(&graph->instances.items[instance].world, origin);
        return gso_mat3x4_apply(&placed, position, 1.0f);
    }
    const gso_mat3x4 *joints = gso_skin_matrices(graph, skin);
    vec3s sum = gso_offset_between(origin, (gso_precise_point){skin->origin});
    for (size_t i = 0; i < layout->influence_texels; i++) {
        const gso_vec4 pairs = mesh->texels[vertex * layout->influence_texels + i];
        const vec3s first = gso_mat3x4_apply(&joints[(size_t)pairs.x], position, 1.0f);
        const vec3s second = gso_mat3x4_apply(&joints[(size_t)pairs.z], position, 1.0f);
        sum = glms_vec3_muladds(second, pairs.w, glms_vec3_muladds(first, pairs.y, sum));
    }
    return sum;
}

gso_result gso_node_reserve_weights(gso_context *ctx, gso_scene_graph *graph, uint32_t slot,
                                    size_t count)
{
    GSO_TRY(gso_node_need_extras(ctx, graph, slot));
    gso_node_extras *extras = graph->nodes[slot].extras;
    GSO_TRY(GSO_GROW(ctx, extras->weights, extras->weight_capacity, count));
    while (extras->weight_count < count) {
        extras->weights[extras->weight_count++] = 0.0f;
    }
    gso_node_weights_changed(graph, slot);
    return GSO_OK;
}

void gso_node_weights_changed(gso_scene_graph *graph, uint32_t slot)
{
    gso_scene_graph_enqueue(graph, slot);
    for (uint32_t child = graph->nodes[slot].first_child; child != GSO_NO_NODE;
         child = graph->nodes[child].next_sibling) {
        gso_scene_graph_enqueue(graph, child);
    }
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
    GSO_TRY(gso_node_reserve_weights(ctx, place.graph, place.slot, (size_t)count));
    gso_node_extras *extras = place.node->extras;
    for (size_t i = 0; i < extras->weight_count; i++) {
        extras->weights[i] = i < (size_t)count ? weights[i] : 0.0f;
    }
    return GSO_OK;
}
