/* Skins: which joints they follow, which nodes use them, and their matrices. */
#include "scene/nodes/deformation.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/prefetch.h"
#include "scene/nodes/locate.h"

#include <gesso/animation.h>

enum {
    MATRIX_TEXELS = sizeof(gso_mat3x4) / GSO_TEXEL_SIZE
};

static void mark_stale(gso_scene_graph *graph, gso_skin *skin)
{
    if (skin->stale) {
        return;
    }
    skin->stale = true;
    for (gso_link *link = skin->users.first; link; link = link->next) {
        gso_scene_graph_enqueue(graph, GSO_LIST_ITEM(link, gso_node_extras, in_skin)->slot);
    }
}

void gso_skins_mark_stale(gso_scene_graph *graph, const gso_node_data *joint)
{
    if (!(joint->flags & GSO_NODE_SHARED_JOINT)) {
        mark_stale(graph, joint->joint_of);
        return;
    }
    for (gso_link *link = joint->extras->joints.first; link; link = link->next) {
        mark_stale(graph, GSO_LIST_ITEM(link, gso_skin_joint, in_node)->skin);
    }
}

/* Follows a change of the node's list of joints. */
static void note_joints(gso_node_data *node)
{
    gso_link *first = node->extras->joints.first;
    node->joint_of = first ? GSO_LIST_ITEM(first, gso_skin_joint, in_node)->skin : NULL;
    node->flags &= ~(uint32_t)GSO_NODE_SHARED_JOINT;
    node->flags |= first && first->next ? GSO_NODE_SHARED_JOINT : 0U;
}

void gso_joints_release(gso_node_data *node)
{
    gso_list *joints = &node->extras->joints;
    while (joints->first) {
        gso_skin_joint *joint = GSO_LIST_ITEM(joints->first, gso_skin_joint, in_node);
        joint->skin->slots[joint - joint->skin->joints] = GSO_NO_NODE;
        gso_list_remove(joints, &joint->in_node);
    }
    note_joints(node);
}

/* The slot of the first joint that is left, or GSO_NO_NODE. */
static uint32_t anchor_of(const gso_skin *skin)
{
    size_t i = 0;
    while (i + 1 < skin->joint_count && skin->slots[i] == GSO_NO_NODE) {
        i++;
    }
    return skin->slots[i];
}

static GSO_IN_LINE gso_rows rows_around(const gso_world *world, vec3s origin)
{
    const gso_rows rows = gso_rows_shift(gso_rows_load(&world->matrix), glms_vec3_negate(origin));
    return world->remainder ? gso_rows_shift(rows, gso_world_point(world).remainder) : rows;
}

void gso_skin_pose(gso_scene_graph *graph, gso_skin *skin)
{
    skin->stale = false;
    const uint32_t anchor = anchor_of(skin);
    if (anchor == GSO_NO_NODE) {
        return;
    }
    gso_mat3x4 *matrices = gso_skin_matrices(graph, skin);
    const gso_joint_bind *binds = skin->bind_pose->joints;
    /* Two short loops overlap their steps better than one long one. */
    for (size_t i = 0; i < skin->joint_count; i++) {
        GSO_PREFETCH(&matrices[i]);
        if (skin->slots[i] != GSO_NO_NODE) {
            gso_node_locate(graph, &graph->nodes[skin->slots[i]]);
        }
    }
    const vec3s origin = gso_mat3x4_position(&gso_node_world(graph, &graph->nodes[anchor])->matrix);
    int mirror_votes = 0;
    for (size_t i = 0; i < skin->joint_count; i++) {
        if (skin->slots[i] == GSO_NO_NODE) {
            gso_rows_store(&matrices[i], gso_rows_shift(gso_rows_load(&matrices[i]),
                                                        glms_vec3_sub(skin->origin, origin)));
            continue;
        }
        const gso_node_data *node = &graph->nodes[skin->slots[i]];
        gso_rows_store(&matrices[i],
                       gso_rows_multiply(rows_around(gso_node_world(graph, node), origin),
                                         gso_rows_load(&binds[i].inverse)));
        mirror_votes += ((node->flags & GSO_NODE_MIRRORED) != 0) != binds[i].mirrors ? 1 : -1;
    }
    skin->origin = origin;
    skin->mirrored = mirror_votes > 0;
    gso_dirty_bits_mark(&graph->poses.dirty, skin->matrices.first, skin->matrices.count);
}

static void free_if_unused(gso_context *ctx, gso_scene_graph *graph, gso_skin *skin)
{
    if (!skin || skin->users.first) {
        return;
    }
    for (size_t i = 0; i < skin->joint_count; i++) {
        if (skin->slots[i] != GSO_NO_NODE) {
            gso_node_data *node = &graph->nodes[skin->slots[i]];
            gso_list_remove(&node->extras->joints, &skin->joints[i].in_node);
            note_joints(node);
        }
    }
    gso_ranges_release(&graph->poses.ranges, &skin->matrices);
    gso_bind_pose_release(graph, skin->bind_pose);
    gso_scene_free(ctx, skin->joints);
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
        GSO_TRY(gso_node_need_extras(ctx, graph, gso_handle_slot(desc->joints[i].id)));
    }
    const gso_allocator *allocator = gso_context_allocator(ctx);
    gso_skin *skin = gso_allocate_zeroed(allocator, 1, sizeof *skin + count * sizeof *skin->slots);
    if (!skin) {
        return gso_scene_out_of_memory(ctx);
    }
    *created = skin;
    skin->joints = gso_allocate_zeroed(allocator, count, sizeof *skin->joints);
    skin->bind_pose = gso_bind_pose_acquire(ctx, graph, matrices, count);
    if (!skin->joints || !skin->bind_pose) {
        return gso_scene_out_of_memory(ctx);
    }
    skin->stale = true;
    skin->joint_count = count;
    for (size_t i = 0; i < count; i++) {
        skin->slots[i] = gso_handle_slot(desc->joints[i].id);
        skin->joints[i].skin = skin;
        gso_node_data *node = &graph->nodes[skin->slots[i]];
        gso_list_append(&node->extras->joints, &skin->joints[i].in_node);
        note_joints(node);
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
