#include "scene/render/shadows/receivers.h"

enum {
    PLANE_COUNT = GSO_PLANE_COUNT + 6, /* with the faces of the bounds */
    BOUNDS_STEPS = 64                  /* in a radius */
};

/* The bounds are rounded outward, so that things moving at the scene's edge seldom change them. */
gso_receivers gso_receivers_create(const gso_camera_view *camera, gso_depth_range slice,
                                   gso_bounds scene, vec3s center, float radius, float margin)
{
    const float rounding = gso_rounding_at(camera->eye.position);
    gso_sight sight = gso_camera_view_sight(camera);
    gso_sight_limit(&sight, slice.farthest);
    sight.frustum.planes[GSO_PLANE_NEAR] =
        gso_extend(gso_from_vec3s(camera->forward), 2.0f * rounding - slice.nearest);
    margin += rounding;
    for (int i = 0; i < GSO_PLANE_COUNT; i++) {
        gso_vec4 *plane = &sight.frustum.planes[i];
        const float scale = 1.0f / glms_vec3_norm(gso_plane_normal(*plane));
        *plane = (gso_vec4){plane->x * scale, plane->y * scale, plane->z * scale,
                            plane->w * scale + margin};
    }
    const float step = radius / BOUNDS_STEPS;
    const float reach = 2.0f * radius + margin;
    vec3s low = glms_vec3_subs(gso_vec3s(scene.min), margin);
    vec3s high = glms_vec3_adds(gso_vec3s(scene.max), margin);
    for (int i = 0; i < 3; i++) {
        const float least = center.raw[i] - reach;
        const float most = center.raw[i] + reach;
        low.raw[i] = step * floorf(glm_clamp(low.raw[i], least, most) / step);
        high.raw[i] = step * ceilf(glm_clamp(high.raw[i], least, most) / step);
    }
    return (gso_receivers){sight.frustum, {gso_from_vec3s(low), gso_from_vec3s(high)}};
}

/* How far a box can move along a direction before it has left another. */
static float distance_to_leave(const gso_bounds *box, vec3s direction, const gso_bounds *outer)
{
    const vec3s ahead = glms_vec3_sub(gso_vec3s(outer->max), gso_vec3s(box->min));
    const vec3s behind = glms_vec3_sub(gso_vec3s(outer->min), gso_vec3s(box->max));
    float distance = FLT_MAX;
    for (int axis = 0; axis < 3; axis++) {
        const float step = direction.raw[axis];
        if (step != 0.0f) {
            distance = gso_min_float(distance, (step > 0.0f ? ahead : behind).raw[axis] / step);
        }
    }
    return gso_max_float(0.0f, distance);
}

gso_overlap gso_receivers_test(const gso_receivers *receivers, const gso_bounds *caster,
                               vec3s direction)
{
    const float length = distance_to_leave(caster, direction, &receivers->bounds);
    return gso_frustum_test_swept(&receivers->slice, caster, glms_vec3_scale(direction, length));
}

/* The ends of the part of the line where two planes meet that is inside all the others, if any. */
static bool clip_edge(const gso_vec4 planes[PLANE_COUNT], int first, int second, vec3s ends[2])
{
    const vec3s normals[] = {gso_plane_normal(planes[first]), gso_plane_normal(planes[second])};
    const vec3s along = glms_vec3_cross(normals[0], normals[1]);
    const float square = glms_vec3_norm2(along);
    if (square < 1e-12f) {
        return false;
    }
    const vec3s across = glms_vec3_sub(glms_vec3_scale(normals[0], planes[second].w),
                                       glms_vec3_scale(normals[1], planes[first].w));
    const vec3s start = glms_vec3_divs(glms_vec3_cross(across, along), square);
    float enter = -FLT_MAX;
    float leave = FLT_MAX;
    for (int i = 0; i < PLANE_COUNT; i++) {
        const vec3s normal = gso_plane_normal(planes[i]);
        const float height = glms_vec3_dot(normal, start) + planes[i].w;
        const float rise = glms_vec3_dot(normal, along);
        if (i == first || i == second) {
            continue;
        }
        if (rise == 0.0f && height < 0.0f) {
            return false;
        }
        enter = rise > 0.0f ? gso_max_float(enter, -height / rise) : enter;
        leave = rise < 0.0f ? gso_min_float(leave, -height / rise) : leave;
    }
    ends[0] = glms_vec3_muladds(along, enter, start);
    ends[1] = glms_vec3_muladds(along, leave, start);
    return enter <= leave;
}

/* The receivers are a convex solid, and its corners are the ends of its edges. */
gso_bounds gso_receivers_project(const gso_receivers *receivers, mat4s view_projection,
                                 gso_precise_point origin)
{
    const vec3s eye = receivers->slice.origin;
    const gso_bounds box = gso_bounds_shift(&receivers->bounds, glms_vec3_negate(eye));
    gso_vec4 planes[PLANE_COUNT] = {
        [GSO_PLANE_COUNT] = {1, 0, 0, -box.min.x},
        {-1, 0, 0, box.max.x},
        {0, 1, 0, -box.min.y},
        {0, -1, 0, box.max.y},
        {0, 0, 1, -box.min.z},
        {0, 0, -1, box.max.z},
    };
    memcpy(planes, receivers->slice.planes, sizeof receivers->slice.planes);
    const mat4s to_clip =
        glms_translate(view_projection, gso_offset_between(origin, (gso_precise_point){eye}));
    gso_bounds covered = gso_bounds_empty();
    for (int first = 0; first < PLANE_COUNT; first++) {
        for (int second = 0; second < first; second++) {
            vec3s ends[2];
            const int count = clip_edge(planes, first, second, ends) ? GSO_COUNT(ends) : 0;
            for (int i = 0; i < count; i++) {
                gso_bounds_add_point(&covered,
                                     gso_from_vec3s(glms_mat4_mulv3(to_clip, ends[i], 1)));
            }
        }
    }
    return covered;
}
