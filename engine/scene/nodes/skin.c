/* Skins: which joints they follow, which nodes use them, and their matrices. */
#include "scene/nodes/deformation.h"

#include "base/error.h"
#include "base/memory.h"

#include <gesso/animation.h>

enum {
    MATRIX_TEXELS = sizeof(gso_mat3x4) / GSO_TEXEL_SIZE
};

void gso_skin_mark_stale(gso_scene_graph *graph, gso_skin *skin)
{
    skin->stale = true;
    for (gso_link *link = skin->users.first; link; link = link->next) {
        gso_scene_graph_enqueue(graph, GSO_LIST_ITEM(link, gso_node_extras, in_skin)->slot);
    }
}

static bool is_alive(const gso_skin_joint *joint)
{
    return joint->in_node.previous != NULL;
}

void gso_skin_pose(gso_scene_graph *graph, gso_skin *skin)
{
    const gso_skin_joint *anchor = skin->joints;
    while (anchor < skin->joints + skin->joint_count && !is_alive(anchor)) {
        anchor++;
    }
    const vec3s old_origin = skin->origin;
    const bool any_alive = anchor < skin->joints + skin->joint_count;
    if (any_alive) {
        skin->origin = gso_mat3x4_position(&gso_scene_graph_locate(graph, anchor->slot)->matrix);
    }
    const gso_precise_point origin = {skin->origin};
    gso_mat3x4 *matrices = gso_skin_matrices(graph, skin);
    int mirror_votes = 0;
    for (size_t i = 0; i < skin->joint_count; i++) {
        const gso_skin_joint *joint = &skin->joints[i];
        if (!is_alive(joint)) {
            for (int axis = 0; axis < 3; axis++) {
                matrices[i].rows[axis][3] += old_origin.raw[axis] - origin.position.raw[axis];
            }
            continue;
        }
        const gso_mat3x4 placed =
            gso_world_relative(gso_scene_graph_locate(graph, joint->slot), origin);
        matrices[i] = gso_mat3x4_multiply(&placed, &joint->inverse_bind);
        const bool node_mirrors = (graph->nodes[joint->slot].flags & GSO_NODE_MIRRORED) != 0;
        mirror_votes += node_mirrors != joint->bind_mirrors ? 1 : -1;
    }
    skin->mirrored = any_alive ? mirror_votes > 0 : skin->mirrored;
    skin->stale = false;
    gso_dirty_bits_mark(&graph->poses.dirty, skin->matrices.first, skin->matrices.count);
}

static void free_if_unused(gso_context *ctx, gso_scene_graph *graph, gso_skin *skin)
{
    if (!skin || skin->users.first) {
        return;
    }
    for (size_t i = 0; i < skin->joint_count; i++) {
        gso_list_remove(&graph->nodes[skin->joints[i].slot].joints, &skin->joints[i].in_node);
    }
    gso_ranges_release(&graph->poses.ranges, &skin->matrices);
    gso_scene_free(ctx, skin);
}

void gso_skin_detach(gso_context *ctx, gso_scene_graph *graph, gso_node_extras *extras)
{
    if (extras->skin) {
        gso_list_remove(&extras->skin->users, &extras->in_skin);
        free_if_unused(ctx, graph, extras->skin);
        extras->skin = NULL;
    }
}

static gso_result create_skin(gso_context *ctx, gso_scene_graph *graph, const gso_skin_desc *desc,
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
        GSO_TRY(gso_scene_graph_check_node(ctx, graph, desc->joints[i]));
    }
    gso_skin *skin = gso_allocate_zeroed(gso_context_allocator(ctx), 1,
                                         sizeof *skin + count * sizeof(gso_skin_joint));
    if (!skin) {
        return gso_scene_out_of_memory(ctx);
    }
    *created = skin;
    skin->stale = true;
    skin->joint_count = count;
    for (size_t i = 0; i < count; i++) {
        const mat4s inverse_bind = matrices ? gso_mat4s(&matrices[i]) : glms_mat4_identity();
        gso_skin_joint *joint = &skin->joints[i];
        joint->skin = skin;
        joint->slot = gso_handle_slot(desc->joints[i].id);
        joint->bind_mirrors = glms_mat3_det(glms_mat4_pick3(inverse_bind)) < 0.0f;
        joint->inverse_bind = gso_mat3x4_from_mat4(inverse_bind);
        gso_list_append(&graph->nodes[joint->slot].joints, &joint->in_node);
    }
    return gso_poses_acquire(ctx, graph, MATRIX_TEXELS * count, &skin->matrices);
}

static gso_result find_skin(gso_context *ctx, gso_scene_graph *graph, gso_node owner,
                            gso_skin **skin)
{
    GSO_TRY(gso_scene_graph_check_node(ctx, graph, owner));
    const gso_node_extras *extras = graph->nodes[gso_handle_slot(owner.id)].extras;
    *skin = extras ? extras->skin : NULL;
    return *skin ? GSO_OK
                 : gso_object_fail(ctx, graph, GSO_ERROR_INVALID_ARGUMENT, "`same_as` has no skin");
}

/* `*skin` may be set even on failure. */
static gso_result skin_for(gso_context *ctx, gso_node_place place, const gso_skin_desc *desc,
                           gso_skin **skin)
{
    GSO_TRY(desc->same_as.id ? find_skin(ctx, place.graph, desc->same_as, skin)
                             : create_skin(ctx, place.graph, desc, skin));
    const gso_mesh_data *mesh = place.node->batch ? place.node->batch->key.mesh : NULL;
    if (*skin && mesh && (*skin)->joint_count < mesh->layout.joint_count) {
        return gso_object_fail(ctx, mesh, GSO_ERROR_INVALID_ARGUMENT,
                               "it uses %zu joints, but the skin has %zu", mesh->layout.joint_count,
                               (*skin)->joint_count);
    }
    return GSO_OK;
}

gso_result gso_node_set_skin(gso_context *ctx, gso_node node, const gso_skin_desc *desc)
{
    gso_node_place place;
    GSO_TRY(gso_node_resolve(ctx, node, &place));
    if (desc && !GSO_DESC_IS_VALID(desc)) {
        return GSO_BAD_ARGUMENT(ctx, desc);
    }
    GSO_TRY(gso_node_need_extras(ctx, place.graph, place.slot));
    gso_node_extras *extras = place.node->extras;
    gso_skin *skin = NULL;
    const gso_result result = desc ? skin_for(ctx, place, desc, &skin) : GSO_OK;
    if (result != GSO_OK || skin == extras->skin) {
        free_if_unused(ctx, place.graph, skin);
        return result;
    }
    gso_skin_detach(ctx, place.graph, extras);
    extras->skin = skin;
    if (skin) {
        gso_list_append(&skin->users, &extras->in_skin);
    }
    gso_scene_graph_enqueue(place.graph, place.slot);
    return GSO_OK;
}
