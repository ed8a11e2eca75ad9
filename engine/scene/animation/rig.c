#include "scene/animation/rig.h"

#include "base/error.h"
#include "base/hash.h"
#include "base/memory.h"
#include "scene/animation/mixing.h"
#include "scene/nodes/deformation.h"

static void destroy_rig(gso_context *ctx, gso_attachment_base *attachment)
{
    gso_rig *rig = (gso_rig *)attachment;
    if (rig) {
        gso_list_remove(&rig->graph->rigs, &rig->in_scene);
        gso_tracks_clear(ctx, &rig->tracks);
        gso_mixer_detach(ctx, rig);
        gso_scene_free(ctx, rig->nodes);
        gso_scene_free(ctx, rig->rest.transforms);
        gso_scene_free(ctx, rig->residue.transforms);
        gso_scene_free(ctx, rig->joints);
        gso_scene_free(ctx, rig->masks);
        gso_scene_free(ctx, rig->lookup.by_id);
        gso_scene_free(ctx, rig);
    }
}

static gso_result add_node(gso_context *ctx, gso_rig *rig, gso_node handle)
{
    gso_rig_node *added = &rig->nodes[rig->node_count];
    *added = (gso_rig_node){.first_weight = (uint32_t)rig->weight_count};
    rig->node_ids[rig->node_count++] = handle.id;
    if (!handle.id) {
        return GSO_OK;
    }
    GSO_TRY(gso_scene_graph_check_node(ctx, rig->graph, handle));
    const gso_node_data *node = &rig->graph->nodes[gso_handle_slot(handle.id)];
    if (node->batch && node->batch->key.mesh->layout.morph_count > 0) {
        GSO_TRY(gso_node_reserve_weights(ctx, rig->graph, gso_handle_slot(handle.id),
                                         node->batch->key.mesh->layout.morph_count));
    }
    added->weight_count = node->extras ? (uint32_t)node->extras->weight_count : 0;
    rig->joints[rig->node_count - 1].name =
        gso_joint_name(node->extras ? node->extras->name : NULL);
    rig->weight_count += added->weight_count;
    return GSO_OK;
}

static void add_value(gso_rig *rig, const gso_rig_value *value)
{
    rig->nodes[rig->node_count] = (gso_rig_node){(uint32_t)rig->weight_count, value->width};
    rig->joints[rig->node_count].name = value->name;
    rig->node_ids[rig->node_count++] = value->node_id;
    rig->weight_count += value->width;
}

static gso_result allocate_pose(gso_context *ctx, const gso_rig *rig, gso_pose *pose)
{
    const size_t size = rig->node_count * sizeof(gso_transform) + rig->weight_count * sizeof(float);
    pose->transforms = gso_allocate_zeroed(gso_context_allocator(ctx), 1, size);
    if (!pose->transforms) {
        return gso_scene_out_of_memory(ctx);
    }
    pose->weights = (void *)(pose->transforms + rig->node_count);
    return GSO_OK;
}

static void take_rest_pose(gso_rig *rig, const gso_rig_values *values)
{
    for (size_t i = 0; i < values->count; i++) {
        memcpy(rig->rest.weights + rig->nodes[rig->first_value + i].first_weight,
               values->items[i].rest, values->items[i].width * sizeof(float));
    }
    for (size_t i = 0; i < rig->first_value; i++) {
        if (!rig->node_ids[i]) {
            continue;
        }
        const gso_node_data *node = &rig->graph->nodes[gso_handle_slot(rig->node_ids[i])];
        rig->rest.transforms[i] = node->local;
        for (size_t target = 0; target < rig->nodes[i].weight_count; target++) {
            rig->rest.weights[rig->nodes[i].first_weight + target] = node->extras->weights[target];
        }
    }
}

static gso_result build_rig(gso_context *ctx, gso_rig *rig, const gso_node *nodes,
                            const gso_rig_values *values)
{
    const size_t count = rig->first_value + values->count;
    const gso_allocator *allocator = gso_context_allocator(ctx);
    rig->nodes = gso_allocate(allocator, count, sizeof *rig->nodes);
    rig->joints = gso_allocate_zeroed(allocator, count, sizeof *rig->joints);
    rig->masks = gso_allocate(allocator, count, GSO_MOST_MASKS * sizeof *rig->masks);
    if (!rig->nodes || !rig->joints || !rig->masks) {
        return gso_scene_out_of_memory(ctx);
    }
    for (size_t i = 0; i < count; i++) {
        if (i < rig->first_value) {
            GSO_TRY(add_node(ctx, rig, nodes[i]));
        } else {
            add_value(rig, &values->items[i - rig->first_value]);
        }
        const uint64_t name = rig->node_ids[i] ? ~rig->joints[i].name : 0;
        rig->skeleton = gso_hash(&name, sizeof name, rig->skeleton);
    }
    GSO_TRY(gso_rig_lookup_create(ctx, rig));
    GSO_TRY(allocate_pose(ctx, rig, &rig->rest));
    GSO_TRY(allocate_pose(ctx, rig, &rig->residue));
    take_rest_pose(rig, values);
    return gso_mixer_attach(ctx, rig);
}

gso_result gso_rig_create(gso_context *ctx, gso_node owner, const gso_node *nodes, int count,
                          const gso_rig_values *values)
{
    gso_node_place place;
    GSO_TRY(gso_node_resolve(ctx, owner, &place));
    GSO_TRY(gso_node_need_extras(ctx, place.graph, place.slot));
    gso_rig *rig = NULL;
    const size_t total = (size_t)count + values->count;
    if (total > 0) {
        rig = gso_allocate_zeroed(gso_context_allocator(ctx), 1,
                                  sizeof *rig + total * sizeof *rig->node_ids);
        if (!rig) {
            return gso_scene_out_of_memory(ctx);
        }
        rig->base.destroy = destroy_rig;
        rig->graph = place.graph;
        rig->owner = place.slot;
        rig->first_value = (size_t)count;
        rig->writer = values->writer;
        gso_list_append(&place.graph->rigs, &rig->in_scene);
        const gso_result result = build_rig(ctx, rig, nodes, values);
        if (result != GSO_OK) {
            destroy_rig(ctx, &rig->base);
            return result;
        }
    }
    destroy_rig(ctx, place.node->extras->rig);
    place.node->extras->rig = (gso_attachment_base *)rig;
    return GSO_OK;
}

gso_result gso_node_set_rig(gso_context *ctx, gso_node owner, const gso_node *nodes, int count)
{
    return count < 0 || (count > 0 && !nodes)
               ? GSO_BAD_ARGUMENT(ctx, nodes)
               : gso_rig_create(ctx, owner, nodes, count, &(gso_rig_values){0});
}

gso_result gso_rig_resolve(gso_context *ctx, gso_node owner, gso_rig **rig)
{
    gso_node_place place;
    GSO_TRY(gso_node_resolve(ctx, owner, &place));
    *rig = place.node->extras ? (gso_rig *)place.node->extras->rig : NULL;
    if (!*rig) {
        gso_object_fail(
            ctx, place.graph, GSO_ERROR_INVALID_STATE,
            "the node has no rig: use the root of an animated, skinned or `rigged` model");
        return GSO_ERROR_INVALID_STATE;
    }
    return GSO_OK;
}

gso_result gso_rig_get_node(gso_context *ctx, gso_node owner, size_t index, gso_node *node)
{
    gso_rig *rig = NULL;
    GSO_TRY(gso_rig_resolve(ctx, owner, &rig));
    *node = (gso_node){index < rig->first_value ? rig->node_ids[index] : 0, rig->graph->handle};
    return GSO_OK;
}

gso_mat4 gso_matrix_within(const gso_scene_graph *graph, uint32_t slot, uint32_t ancestor)
{
    gso_mat3x4 matrix = {{{1.0f}, {0.0f, 1.0f}, {0.0f, 0.0f, 1.0f}}};
    for (; slot != ancestor && slot != GSO_NO_NODE; slot = graph->nodes[slot].parent) {
        const gso_mat3x4 local = gso_mat3x4_from_transform(&graph->nodes[slot].local);
        matrix = gso_mat3x4_multiply(&local, &matrix);
    }
    return gso_from_mat4s(gso_mat3x4_to_mat4(&matrix));
}
