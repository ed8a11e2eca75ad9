/* Reaching and looking. Each is solved in the space of its first joint's parent, so that it is
 * exact however the owner is scaled or mirrored, and wherever it stands. */
#include "scene/animation/rig.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/numbers.h"

/* The sine of an angle that is too small to tell a direction by. */
#define NEARLY_STRAIGHT 1e-3f

static gso_node_data *node_at(const gso_rig *rig, size_t index)
{
    return &rig->graph->nodes[gso_handle_slot(rig->node_ids[index])];
}

static void set_rotation(const gso_rig *rig, size_t index, gso_quat rotation)
{
    node_at(rig, index)->local.rotation = rotation;
    gso_scene_graph_mark_dirty(rig->graph, gso_handle_slot(rig->node_ids[index]));
}

/* Not if the program has turned it since. */
static bool is_still_bent(const gso_rig *rig, size_t index)
{
    const gso_rig_joint *joint = &rig->joints[index];
    if (!joint->is_bent || !gso_rig_has_node(rig, index)) {
        return false;
    }
    const gso_quat now = node_at(rig, index)->local.rotation;
    return now.x == joint->bent.x && now.y == joint->bent.y && now.z == joint->bent.z &&
           now.w == joint->bent.w;
}

static void bend(gso_rig *rig, size_t index, gso_quat rotation)
{
    if (!gso_all_finite(&rotation, sizeof rotation)) {
        return;
    }
    gso_rig_joint *joint = &rig->joints[index];
    if (!is_still_bent(rig, index)) {
        joint->unbent = node_at(rig, index)->local.rotation;
    }
    joint->bent = rotation;
    joint->is_bent = true;
    rig->is_bent = true;
    set_rotation(rig, index, rotation);
}

void gso_rig_unbend(gso_rig *rig)
{
    for (size_t index = 0; index < rig->node_count; index++) {
        if (is_still_bent(rig, index)) {
            set_rotation(rig, index, rig->joints[index].unbent);
        }
        rig->joints[index].is_bent = false;
    }
    rig->is_bent = false;
}

/* From offsets to a world-space point, to the space of a node's parent. */
static gso_mat4 into_parent(const gso_rig *rig, size_t index, gso_vec3 origin)
{
    const uint32_t parent = node_at(rig, index)->parent;
    const gso_world none = {{{{1.0f}, {0.0f, 1.0f}, {0.0f, 0.0f, 1.0f}}}};
    const gso_mat3x4 matrix = gso_world_relative(
        parent == GSO_NO_NODE ? &none : gso_scene_graph_locate(rig->graph, parent),
        (gso_precise_point){gso_vec3s(origin)});
    return gso_mat4_inverse(gso_from_mat4s(gso_mat3x4_to_mat4(&matrix)));
}

static gso_vec3 origin_of(gso_mat4 matrix)
{
    return (gso_vec3){matrix.m[12], matrix.m[13], matrix.m[14]};
}

/* The direction of a vector across a unit axis; zero if it lies along it. */
static gso_vec3 across(gso_vec3 vector, gso_vec3 axis)
{
    const gso_vec3 unit = gso_vec3_normalize(vector);
    const gso_vec3 rest = gso_vec3_add_scaled(unit, axis, -gso_vec3_dot(unit, axis));
    return gso_vec3_length(rest) > NEARLY_STRAIGHT ? gso_vec3_normalize(rest) : (gso_vec3){0};
}

static gso_vec3 first_not_zero(gso_vec3 first, gso_vec3 second)
{
    return gso_vec3_is_zero(first) ? second : first;
}

/* Of the turn about a unit axis that takes one direction across it to another. */
static float angle_about(gso_vec3 axis, gso_vec3 from, gso_vec3 to)
{
    return atan2f(gso_vec3_dot(gso_vec3_cross(from, to), axis), gso_vec3_dot(from, to));
}

enum {
    START,
    MIDDLE,
    END,
    LIMB_JOINTS
};

/* Positions and directions are in the space of the start's parent. */
typedef struct limb {
    gso_rig *rig;
    size_t joints[LIMB_JOINTS];
    gso_vec3 target;
    gso_vec3 bend_direction;
} limb;

static gso_mat4 matrix_of(const limb *arm, uint32_t slot)
{
    return gso_matrix_within(arm->rig->graph, slot, node_at(arm->rig, arm->joints[START])->parent);
}

static gso_vec3 position_of(const limb *arm, int joint)
{
    return origin_of(matrix_of(arm, gso_handle_slot(arm->rig->node_ids[arm->joints[joint]])));
}

static gso_vec3 bone(const limb *arm, int from, int to)
{
    return gso_vec3_subtract(position_of(arm, to), position_of(arm, from));
}

/* Turns a joint about an axis in the limb's space. */
static void turn(const limb *arm, int joint, gso_vec3 axis, float angle)
{
    const gso_node_data *node = node_at(arm->rig, arm->joints[joint]);
    const gso_mat4 parent = matrix_of(arm, node->parent);
    const gso_vec3 local_axis = gso_mat4_transform_direction(gso_mat4_inverse(parent), axis);
    const float local_angle = glms_mat4_det(gso_mat4s(&parent)) < 0.0f ? -angle : angle;
    bend(arm->rig, arm->joints[joint],
         gso_quat_multiply(gso_quat_from_axis(local_axis, local_angle), node->local.rotation));
}

/* The axis of the middle joint's hinge, about which a positive turn folds the limb. A straight limb
 * folds to point its middle the way that was asked, or else to the front. */
static gso_vec3 find_hinge(const limb *arm, gso_vec3 upper, gso_vec3 lower)
{
    const gso_vec3 along = gso_vec3_normalize(upper);
    const gso_mat4 to_owner = gso_matrix_within(
        arm->rig->graph, node_at(arm->rig, arm->joints[START])->parent, arm->rig->owner);
    gso_vec3 outward = first_not_zero(gso_vec3_scale(across(lower, along), -1.0f),
                                      across(arm->bend_direction, along));
    for (int axis = 0; axis < 2 && gso_vec3_is_zero(outward); axis++) {
        const gso_vec3 side = axis == 0 ? (gso_vec3){0, 0, 1} : (gso_vec3){0, 1, 0};
        outward = across(gso_mat4_transform_direction(gso_mat4_inverse(to_owner), side), along);
    }
    return gso_vec3_cross(outward, along);
}

/* Folds the hinge to the target's distance, by the law of cosines. Then it swings the limb onto the
 * target, and rolls it about that line. So an elbow only ever bends the way it was bent. */
static void solve(const limb *arm)
{
    const gso_vec3 upper = bone(arm, START, MIDDLE);
    const gso_vec3 lower = bone(arm, MIDDLE, END);
    const gso_vec3 goal = gso_vec3_subtract(arm->target, position_of(arm, START));
    const double first = gso_vec3_length(upper);
    const double second = gso_vec3_length(lower);
    const double distance = gso_vec3_length(goal);
    if (first > 0.0 && second > 0.0) {
        const double cosine =
            (distance * distance - first * first - second * second) / (2.0 * first * second);
        const gso_vec3 hinge = find_hinge(arm, upper, lower);
        turn(arm, MIDDLE, hinge,
             (float)acos(fmin(fmax(cosine, -1.0), 1.0)) - angle_about(hinge, upper, lower));
    }
    const gso_quat swing = gso_quat_between(bone(arm, START, END), goal);
    turn(arm, START, (gso_vec3){swing.x, swing.y, swing.z}, gso_quat_angle((gso_quat){0}, swing));
    if (first > 0.0 && second > 0.0 && !gso_vec3_is_zero(arm->bend_direction)) {
        /* The hinge tells the roll even once the limb is straight. */
        const gso_vec3 line = gso_vec3_normalize(goal);
        const gso_vec3 hinge = gso_quat_rotate(swing, find_hinge(arm, upper, lower));
        const gso_vec3 wanted = across(arm->bend_direction, line);
        turn(arm, START, line,
             gso_vec3_is_zero(wanted) ? 0.0f
                                      : angle_about(line, gso_vec3_cross(line, hinge), wanted));
    }
}

/* Keeps the end turned as it was when its parent had that matrix. */
static void keep_orientation(const limb *arm, gso_mat4 parent_before)
{
    const gso_node_data *end = node_at(arm->rig, arm->joints[END]);
    const gso_mat4 change =
        gso_mat4_multiply(gso_mat4_inverse(matrix_of(arm, end->parent)), parent_before);
    bend(arm->rig, arm->joints[END],
         gso_quat_multiply(gso_transform_from_matrix(change).rotation, end->local.rotation));
}

/* The joint above `below`: its parent, unless one is given. */
static gso_result find_above(gso_context *ctx, const gso_rig *rig, size_t below, gso_node given,
                             const char *field, size_t *index)
{
    const uint32_t parent = node_at(rig, below)->parent;
    const gso_node joint = given.id ? given : gso_scene_graph_node(rig->graph, parent);
    GSO_TRY(gso_rig_find_joint(ctx, rig, joint, field, index));
    return gso_scene_graph_is_within(rig->graph, parent, gso_handle_slot(joint.id))
               ? GSO_OK
               : gso_object_fail(ctx, rig->graph, GSO_ERROR_INVALID_ARGUMENT,
                                 "`%s` must be an ancestor of the next joint of the limb", field);
}

static gso_result check_aim(gso_context *ctx, const gso_rig *rig, gso_vec3 target,
                            gso_vec3 direction, gso_optional_float weight)
{
    if (!gso_all_finite(&target, sizeof target) || !gso_all_finite(&direction, sizeof direction)) {
        return gso_object_fail(ctx, rig->graph, GSO_ERROR_INVALID_ARGUMENT,
                               "a joint's target and direction must be finite");
    }
    return weight.value >= 0.0f && weight.value <= 1.0f
               ? GSO_OK
               : gso_object_fail(ctx, rig->graph, GSO_ERROR_INVALID_ARGUMENT,
                                 "`weight` is %g, and not from 0 to 1", (double)weight.value);
}

gso_result gso_node_reach(gso_context *ctx, gso_node owner, const gso_reach_desc *desc)
{
    limb arm = {0};
    GSO_TRY(gso_rig_resolve(ctx, owner, &arm.rig));
    if (!GSO_DESC_IS_VALID(desc)) {
        return GSO_BAD_ARGUMENT(ctx, desc);
    }
    gso_rig *rig = arm.rig;
    size_t *joints = arm.joints;
    GSO_TRY(check_aim(ctx, rig, desc->target, desc->bend_direction, desc->weight));
    GSO_TRY(gso_rig_find_joint(ctx, rig, desc->end, "end", &joints[END]));
    GSO_TRY(find_above(ctx, rig, joints[END], desc->middle, "middle", &joints[MIDDLE]));
    GSO_TRY(find_above(ctx, rig, joints[MIDDLE], desc->start, "start", &joints[START]));
    const float weight = gso_float_or(desc->weight, 1.0f);
    const gso_mat4 from_world = into_parent(rig, joints[START], desc->target);
    if (weight == 0.0f || gso_is_zeroed(&from_world, sizeof from_world)) {
        return GSO_OK;
    }
    arm.target = origin_of(from_world);
    arm.bend_direction = gso_mat4_transform_direction(from_world, desc->bend_direction);
    const gso_mat4 parent_of_end = matrix_of(&arm, node_at(rig, joints[END])->parent);
    const gso_quat before[] = {node_at(rig, joints[START])->local.rotation,
                               node_at(rig, joints[MIDDLE])->local.rotation};
    solve(&arm);
    for (int joint = START; weight < 1.0f && joint < END; joint++) {
        bend(rig, joints[joint],
             gso_quat_slerp(before[joint], node_at(rig, joints[joint])->local.rotation, weight));
    }
    if (desc->keep_orientation) {
        keep_orientation(&arm, parent_of_end);
    }
    return GSO_OK;
}

/* From the owner's space to a joint's, with the rig at rest. */
static gso_mat4 into_joint_at_rest(const gso_rig *rig, size_t index)
{
    gso_mat4 matrix = gso_mat4_identity();
    for (uint32_t slot = gso_handle_slot(rig->node_ids[index]);
         slot != rig->owner && slot != GSO_NO_NODE; slot = rig->graph->nodes[slot].parent) {
        const size_t joint = gso_rig_index_of(rig, slot);
        const gso_transform local =
            joint < rig->node_count ? rig->rest.transforms[joint] : rig->graph->nodes[slot].local;
        matrix = gso_mat4_multiply(gso_transform_to_matrix(local), matrix);
    }
    return gso_mat4_inverse(matrix);
}

/* Nods and then turns about `up`, as a head does, where the shortest arc would also tilt it. */
static gso_quat aim(gso_vec3 forward, gso_vec3 up, gso_vec3 wanted)
{
    const gso_vec3 level_forward = across(forward, up);
    const gso_vec3 level_wanted = across(wanted, up);
    if (gso_vec3_is_zero(level_forward) || gso_vec3_is_zero(level_wanted)) {
        return gso_quat_between(forward, wanted);
    }
    const gso_quat yaw = gso_quat_from_axis(up, angle_about(up, level_forward, level_wanted));
    return gso_quat_multiply(gso_quat_between(gso_quat_rotate(yaw, forward), wanted), yaw);
}

gso_result gso_node_look_at(gso_context *ctx, gso_node owner, const gso_look_desc *desc)
{
    gso_rig *rig = NULL;
    GSO_TRY(gso_rig_resolve(ctx, owner, &rig));
    if (!GSO_DESC_IS_VALID(desc)) {
        return GSO_BAD_ARGUMENT(ctx, desc);
    }
    if (!(desc->max_angle >= 0.0f)) {
        return gso_object_fail(ctx, rig->graph, GSO_ERROR_INVALID_ARGUMENT,
                               "`max_angle` must be 0 or more");
    }
    size_t index = 0;
    GSO_TRY(check_aim(ctx, rig, desc->target, desc->forward, desc->weight));
    GSO_TRY(gso_rig_find_joint(ctx, rig, desc->joint, "joint", &index));
    const gso_transform local = node_at(rig, index)->local;
    const gso_mat4 at_rest = into_joint_at_rest(rig, index);
    const gso_vec3 front = first_not_zero(desc->forward, (gso_vec3){0, 0, 1});
    const gso_vec3 forward =
        gso_transform_direction(local, gso_mat4_transform_direction(at_rest, front));
    const gso_vec3 up = gso_vec3_normalize(
        gso_transform_direction(local, gso_mat4_transform_direction(at_rest, (gso_vec3){0, 1, 0})));
    const gso_mat4 from_world = into_parent(rig, index, desc->target);
    gso_vec3 wanted = gso_vec3_subtract(origin_of(from_world), local.position);
    if (desc->max_angle > 0.0f && gso_vec3_angle(forward, wanted) > desc->max_angle) {
        const gso_quat whole = gso_quat_between(forward, wanted);
        wanted =
            gso_quat_rotate(gso_quat_turn_toward((gso_quat){0}, whole, desc->max_angle), forward);
    }
    const float weight = gso_float_or(desc->weight, 1.0f);
    if (weight > 0.0f && !gso_is_zeroed(&from_world, sizeof from_world)) {
        const gso_quat part = gso_quat_slerp((gso_quat){0}, aim(forward, up, wanted), weight);
        bend(rig, index, gso_quat_multiply(part, local.rotation));
    }
    return GSO_OK;
}
