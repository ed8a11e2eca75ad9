/* Root motion. The mixer takes an animation's travel out of the pose, and here the change in that
 * travel over a step is given to the owner. */
#include "scene/animation/rig.h"

#include "base/error.h"
#include "base/memory.h"

static gso_transform motion_of(gso_root_travel travel)
{
    const gso_vec3 swing =
        gso_vec3_subtract(travel.start, gso_quat_rotate(travel.turn, travel.start));
    return (gso_transform){gso_vec3_add(travel.offset, swing), travel.turn, {1.0f, 1.0f, 1.0f}};
}

/* `motion`, a whole number of times over, by squaring. */
static gso_transform repeat(gso_transform motion, double times)
{
    gso_transform total = gso_transform_identity();
    motion = times < 0.0 ? gso_transform_inverse(motion) : motion;
    for (uint64_t left = (uint64_t)fmin(fabs(times), 1e18); left > 0; left /= 2) {
        total = left % 2 ? gso_transform_multiply(total, motion) : total;
        motion = gso_transform_multiply(motion, motion);
    }
    return total;
}

/* From the space of the root joint's parent to the owner's. */
typedef struct root_space {
    gso_mat4 matrix;
    gso_vec3 owner;   /* where its origin is */
    float handedness; /* -1 if it mirrors */
} root_space;

/* Also keeps the rig's `up` true. */
static root_space find_space(gso_rig *rig)
{
    const uint32_t slot = gso_handle_slot(rig->node_ids[rig->root.node]);
    const gso_mat4 matrix =
        gso_matrix_within(rig->graph, rig->graph->nodes[slot].parent, rig->owner);
    const gso_mat4 inverse = gso_mat4_inverse(matrix);
    rig->root.up = gso_vec3_normalize(gso_mat4_transform_direction(inverse, (gso_vec3){0, 1, 0}));
    return (root_space){matrix, gso_mat4_transform_point(inverse, (gso_vec3){0}),
                        glms_mat4_det(gso_mat4s(&matrix)) < 0.0f ? -1.0f : 1.0f};
}

/* Offsets in the owner's space as x, y and z, and turns as w, each times its weight. */
typedef struct motion_sum {
    gso_vec4 motion;
    float weight;
} motion_sum;

static void add_step(const gso_rig *rig, const root_space *space, const gso_track_entry *entry,
                     motion_sum *sum)
{
    const float weight =
        0.5f * (entry->previous_share + entry->share) * gso_entry_mask(entry, rig->root.node);
    if (!(weight > 0.0f)) {
        return;
    }
    const gso_root_travel from = gso_root_travel_at(rig, entry, entry->step.from);
    if (!from.has_channels) {
        return;
    }
    gso_transform step = gso_transform_inverse(motion_of(from));
    if (entry->step.laps != 0.0) {
        const gso_root_travel lap = gso_root_travel_at(rig, entry, gso_entry_duration(entry));
        step = gso_transform_multiply(step, repeat(motion_of(lap), entry->step.laps));
    }
    step = gso_transform_multiply(step, motion_of(gso_root_travel_at(rig, entry, entry->step.to)));
    const gso_vec3 offset = gso_mat4_transform_direction(
        space->matrix, gso_vec3_subtract(gso_transform_point(step, space->owner), space->owner));
    const gso_quat turn = step.rotation;
    const float sine = gso_vec3_dot((gso_vec3){turn.x, turn.y, turn.z}, rig->root.up);
    const float angle = gso_angle_difference(0.0f, 2.0f * atan2f(sine, turn.w));
    sum->motion = gso_vec4_add(
        sum->motion, gso_vec4_scale(gso_extend(offset, space->handedness * angle), weight));
    sum->weight += weight;
}

/* Blended as the pose is. What is added to the root joint stays in the pose. */
static gso_vec4 blend_steps(const gso_rig *rig, const root_space *space)
{
    motion_sum mixed = {0};
    motion_sum layers[GSO_MAX_TRACKS] = {0};
    for (int i = 0; i < rig->tracks.count; i++) {
        const gso_track_entry *entry = &rig->tracks.entries[i];
        if (entry->blend <= GSO_TRACK_OVER) {
            add_step(rig, space, entry,
                     entry->blend == GSO_TRACK_MIX ? &mixed : &layers[entry->track]);
        }
    }
    for (int track = 0; track < GSO_MAX_TRACKS; track++) {
        if (layers[track].weight > 0.0f) {
            mixed.motion = gso_vec4_add(gso_vec4_scale(mixed.motion, 1.0f - layers[track].weight),
                                        layers[track].motion);
        }
    }
    return mixed.motion;
}

void gso_rig_take_root_motion(gso_rig *rig)
{
    if (!gso_rig_has_node(rig, rig->root.node)) {
        return;
    }
    const root_space space = find_space(rig);
    const gso_vec4 step = blend_steps(rig, &space);
    gso_transform owner = rig->graph->nodes[rig->owner].local;
    const gso_vec3 offset = gso_transform_direction(owner, (gso_vec3){step.x, step.y, step.z});
    owner.position = gso_vec3_add(owner.position, offset);
    if (gso_vec4_dot(step, step) == 0.0f || !gso_all_finite(&owner.position, sizeof offset) ||
        !isfinite(step.w)) {
        return;
    }
    /* A mirrored owner turns the other way. */
    const float turn = owner.scale.x * owner.scale.z < 0.0f ? -step.w : step.w;
    rig->root.taken = (gso_root_motion){offset, turn};
    if (!rig->root.report_only) {
        if (turn != 0.0f) {
            owner.rotation =
                gso_quat_multiply(owner.rotation, gso_quat_from_axis((gso_vec3){0, 1, 0}, turn));
        }
        rig->graph->nodes[rig->owner].local = owner;
        gso_scene_graph_mark_dirty(rig->graph, rig->owner);
    }
}

gso_result gso_node_set_root_motion(gso_context *ctx, gso_node owner,
                                    const gso_root_motion_desc *desc)
{
    gso_rig *rig = NULL;
    GSO_TRY(gso_rig_resolve(ctx, owner, &rig));
    if (desc && !GSO_DESC_IS_VALID(desc)) {
        return GSO_BAD_ARGUMENT(ctx, desc);
    }
    if (desc) {
        size_t index = 0;
        GSO_TRY(gso_rig_find_joint(ctx, rig, desc->joint, "joint", &index));
        const uint32_t slot = gso_handle_slot(desc->joint.id);
        if (slot == rig->owner || !gso_scene_graph_is_within(rig->graph, slot, rig->owner)) {
            return gso_object_fail(ctx, rig->graph, GSO_ERROR_INVALID_ARGUMENT,
                                   "the `joint` of root motion must be a descendant of the owner");
        }
        rig->root = (gso_rig_root){true, desc->vertical, desc->turning, desc->report_only, index};
        find_space(rig);
    } else {
        rig->root = (gso_rig_root){0};
    }
    gso_rig_pose(rig);
    return GSO_OK;
}

gso_result gso_node_get_root_motion(gso_context *ctx, gso_node owner, gso_root_motion *motion)
{
    gso_rig *rig = NULL;
    GSO_TRY(gso_rig_resolve(ctx, owner, &rig));
    if (!motion) {
        return GSO_BAD_ARGUMENT(ctx, motion);
    }
    *motion = rig->root.taken;
    return GSO_OK;
}
