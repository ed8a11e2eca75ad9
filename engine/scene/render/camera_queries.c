/* What a program can ask about a camera. */
#include "scene/render/camera.h"

#include "base/error.h"
#include "scene/nodes/drivers.h"

static gso_result view_of_size(gso_context *ctx, gso_scene scene, const gso_camera *camera,
                               gso_vec2 size, bool fitted, gso_camera_view *view)
{
    gso_scene_graph *graph = NULL;
    GSO_TRY(gso_scene_graph_resolve(ctx, scene, &graph));
    if (!camera || !(size.x > 0.0f && size.y > 0.0f)) {
        return gso_object_fail(ctx, graph, GSO_ERROR_INVALID_ARGUMENT,
                               "a view needs a camera, and a size above 0");
    }
    gso_camera aimed = *camera;
    GSO_TRY(fitted ? gso_drivers_settle(ctx, graph) : GSO_OK);
    return fitted ? gso_camera_view_create(ctx, graph, camera, size.x / size.y, view)
                  : gso_camera_view_aim(ctx, graph, &aimed, size.x / size.y, view);
}

gso_result gso_camera_ray(gso_context *ctx, gso_scene scene, const gso_camera *camera,
                          gso_vec2 size, gso_vec2 point, gso_ray *ray)
{
    gso_camera_view view = {0};
    GSO_TRY(view_of_size(ctx, scene, camera, size, false, &view));
    if (!ray) {
        return GSO_BAD_ARGUMENT(ctx, ray);
    }
    const float x = 2.0f * point.x / size.x - 1.0f;
    const float y = 1.0f - 2.0f * point.y / size.y;
    const vec3s origin = gso_camera_view_unproject(&view, x, y, 0.0f);
    const vec3s ahead = gso_camera_view_unproject(
        &view, x, y, view.perspective ? 1.0f : 1.0f + 1e3f * glms_vec3_norm(origin));
    *ray = (gso_ray){
        gso_from_vec3s(glms_vec3_add(view.eye.position, glms_vec3_add(view.eye.remainder, origin))),
        gso_from_vec3s(gso_direction_of(glms_vec3_sub(ahead, origin)))};
    return GSO_OK;
}

gso_result gso_camera_project(gso_context *ctx, gso_scene scene, const gso_camera *camera,
                              gso_vec2 size, gso_vec3 position, gso_vec3 *point)
{
    gso_camera_view view = {0};
    GSO_TRY(view_of_size(ctx, scene, camera, size, false, &view));
    if (!point) {
        return GSO_BAD_ARGUMENT(ctx, point);
    }
    const vec3s offset = gso_offset_between(view.eye, (gso_precise_point){gso_vec3s(position)});
    const vec4s clip = glms_mat4_mulv(view.view_projection, glms_vec4(offset, 1.0f));
    const float w = clip.w == 0.0f ? 1.0f : clip.w;
    *point = (gso_vec3){(0.5f + 0.5f * clip.x / w) * size.x, (0.5f - 0.5f * clip.y / w) * size.y,
                        glms_vec3_dot(offset, view.forward)};
    return GSO_OK;
}

/* Where the projection puts a depth of -1 or 1. It may be past infinity. */
static float plane_distance(const gso_camera_view *view, float clip_depth)
{
    const mat4s *lens = &view->projection;
    const double divisor = (double)clip_depth * lens->m23 - lens->m22;
    const double z = ((double)lens->m32 - (double)clip_depth * lens->m33) / divisor;
    const double distance = z * glms_vec3_dot(glms_vec3(view->to_offsets.col[2]), view->forward);
    return view->perspective && !(distance > 0.0) ? INFINITY : (float)distance;
}

gso_result gso_camera_get_matrices(gso_context *ctx, gso_scene scene, const gso_camera *camera,
                                   gso_vec2 size, gso_camera_matrices *matrices)
{
    gso_camera_view view = {0};
    GSO_TRY(view_of_size(ctx, scene, camera, size, true, &view));
    if (!matrices) {
        return GSO_BAD_ARGUMENT(ctx, matrices);
    }
    const vec3s eye = glms_vec3_add(view.eye.position, view.eye.remainder);
    const mat4s from_world = glms_translate(view.from_offsets, glms_vec3_negate(eye));
    *matrices = (gso_camera_matrices){
        .view = gso_from_mat4s(from_world),
        .projection = gso_from_mat4s(view.projection),
        .view_projection = gso_from_mat4s(glms_mat4_mul(view.projection, from_world)),
        .eye = gso_from_vec3s(eye),
        .forward = gso_from_vec3s(view.forward),
        .near_plane = plane_distance(&view, -1.0f),
        .far_plane = plane_distance(&view, 1.0f),
    };
    return GSO_OK;
}

gso_result gso_camera_crop(gso_context *ctx, gso_scene scene, const gso_camera *camera,
                           gso_vec2 size, gso_vec2 corner, gso_vec2 part_size, gso_camera *cropped)
{
    gso_camera_view view = {0};
    GSO_TRY(view_of_size(ctx, scene, camera, size, true, &view));
    if (!cropped || !(part_size.x > 0.0f && part_size.y > 0.0f) ||
        !gso_all_finite(&corner, sizeof corner)) {
        return gso_context_fail(ctx, GSO_ERROR_INVALID_ARGUMENT,
                                "cropping a view needs a finite corner, a size above 0 and a "
                                "place for the result");
    }
    const double left = (double)size.x - 2.0 * corner.x - part_size.x;
    const double down = 2.0 * corner.y + part_size.y - size.y;
    for (int column = 0; column < 4; column++) {
        vec4s *terms = &view.projection.col[column];
        terms->x = (float)(((double)terms->x * size.x + left * terms->w) / part_size.x);
        terms->y = (float)(((double)terms->y * size.y + down * terms->w) / part_size.y);
    }
    gso_scene_graph *graph = NULL;
    gso_camera placed = *camera;
    gso_camera_view unused;
    GSO_TRY(gso_scene_graph_resolve(ctx, scene, &graph));
    GSO_TRY(gso_camera_view_aim(ctx, graph, &placed, size.x / size.y, &unused));
    placed.projection = gso_from_mat4s(view.projection);
    *cropped = placed;
    return GSO_OK;
}
