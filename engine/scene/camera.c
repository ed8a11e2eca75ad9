#include "scene/camera.h"

#include "base/error.h"
#include "base/memory.h"

/* A fitted near plane comes no closer than this share of the far one, to keep depth precise. */
#define NEAREST_SHARE 2e-4f
#define DEPTH_MARGIN 0.01f
#define FRAME_MARGIN 1.08f

static float fov_of(const gso_camera *camera)
{
    return camera->fov > 0.0f ? camera->fov : GLM_PI_4f;
}

static vec3s up_of(const gso_camera *camera)
{
    return gso_vec3_is_zero(camera->up) ? GLMS_YUP : gso_vec3s(camera->up);
}

static vec3s line_of_sight(const gso_camera *camera)
{
    return glms_vec3_sub(gso_vec3s(camera->look_at), gso_vec3s(camera->eye));
}

gso_camera gso_camera_frame(gso_camera camera, gso_bounds bounds, float aspect)
{
    if (gso_bounds_is_empty(&bounds) || glms_vec3_max(gso_bounds_extent(&bounds)) <= 0.0f) {
        bounds = (gso_bounds){{-1.0f, -1.0f, -1.0f}, {1.0f, 1.0f, 1.0f}};
    }
    vec3s sight = line_of_sight(&camera);
    sight = gso_vec3_is_zero(gso_from_vec3s(sight)) ? (vec3s){{-0.5f, -0.35f, -1.0f}} : sight;
    const vec3s center = gso_bounds_center(&bounds);
    const mat4s turn = gso_look_along(center, sight, up_of(&camera));
    const float slope = tanf(0.5f * fov_of(&camera));
    const float width = aspect > 0.0f ? aspect : 1.0f;
    const float radius = glms_vec3_norm(gso_bounds_extent(&bounds));
    float distance = 0.0f;
    float half_height = 1e-3f * radius;
    for (int corner = 0; corner < 8; corner++) {
        const vec3s point = glms_mat4_mulv3(turn, gso_bounds_corner(&bounds, corner), 1.0f);
        const float reach = FRAME_MARGIN * fmaxf(fabsf(point.y), fabsf(point.x) / width);
        half_height = fmaxf(half_height, reach);
        distance = fmaxf(distance, point.z + fmaxf(reach / slope, 0.1f * radius));
    }
    if (camera.orthographic_height > 0.0f) {
        camera.orthographic_height = 2.0f * half_height;
    }
    camera.eye = gso_from_vec3s(glms_vec3_muladds(gso_direction_of(sight), -distance, center));
    camera.look_at = gso_from_vec3s(center);
    camera.node = (gso_node){0};
    camera.view = (gso_mat4){0};
    return camera;
}

gso_depth_range gso_bounds_depths(const gso_bounds *bounds, vec3s origin, vec3s direction)
{
    if (gso_bounds_is_empty(bounds)) {
        return (gso_depth_range){1.0f, 2.0f};
    }
    const float middle = glms_vec3_dot(glms_vec3_sub(gso_bounds_center(bounds), origin), direction);
    const float reach = glms_vec3_dot(gso_bounds_extent(bounds), glms_vec3_abs(direction));
    const float margin = DEPTH_MARGIN * (fabsf(middle) + reach) + 1e-12f;
    return (gso_depth_range){middle - reach - margin, middle + reach + margin};
}

static const char *fault_of_camera(const gso_camera *camera)
{
    const float lens[] = {camera->fov, camera->orthographic_height, camera->near_plane,
                          camera->far_plane};
    if (!GSO_DESC_IS_VALID(camera) || !gso_all_finite(lens, sizeof lens) ||
        !gso_all_finite(camera, offsetof(gso_camera, up) + sizeof camera->up) ||
        !gso_all_finite(&camera->view, sizeof camera->view) ||
        !gso_all_finite(&camera->projection, sizeof camera->projection)) {
        return "holds a number that is not finite, or is not initialised";
    }
    if (camera->fov < 0.0f || camera->fov >= GLM_PIf) {
        return "has a fov that is not between 0 and pi: it is in radians";
    }
    if (camera->orthographic_height < 0.0f ||
        (camera->near_plane < 0.0f && camera->orthographic_height == 0.0f)) {
        return "has a negative orthographic_height or near_plane";
    }
    return camera->far_plane != 0.0f && camera->far_plane <= camera->near_plane
               ? "has a far_plane that is not beyond its near_plane"
               : NULL;
}

static bool is_given(const gso_mat4 *matrix)
{
    return !gso_is_zeroed(matrix, sizeof *matrix);
}

static gso_result place_view(gso_context *ctx, const gso_graph *graph, const gso_camera *camera,
                             gso_view *view)
{
    if (is_given(&camera->view)) {
        view->from_world = gso_mat4s(&camera->view);
    } else if (camera->node.id) {
        GSO_TRY(gso_graph_check_node(ctx, graph, camera->node));
        const gso_mat3x4 *world = gso_graph_world(graph, gso_handle_slot(camera->node.id));
        view->from_world =
            gso_look_along(gso_mat3x4_position(world), gso_mat3x4_apply(world, GSO_FORWARD, 0.0f),
                           gso_mat3x4_apply(world, GLMS_YUP, 0.0f));
    } else {
        view->from_world =
            gso_look_along(gso_vec3s(camera->eye), line_of_sight(camera), up_of(camera));
    }
    view->to_world = glms_mat4_inv(view->from_world);
    view->eye = glms_vec3(view->to_world.col[3]);
    view->forward = gso_direction_of(glms_vec3_negate(glms_vec3(view->to_world.col[2])));
    return GSO_OK;
}

static void adopt_projection(const gso_camera *camera, gso_view *view)
{
    view->projection = gso_mat4s(&camera->projection);
    view->perspective = view->projection.m23 != 0.0f;
    const vec4s on_near_plane =
        glms_mat4_mulv(glms_mat4_inv(view->projection), (vec4s){{0.0f, 0.0f, -1.0f, 1.0f}});
    /* A left-handed host looks along +Z. */
    if (view->perspective ? view->projection.m23 > 0.0f : view->projection.m22 > 0.0f) {
        view->forward = glms_vec3_negate(view->forward);
    }
    const vec3s point = glms_vec3_divs(glms_vec3(on_near_plane), on_near_plane.w);
    view->depths.nearest =
        glms_vec3_dot(glms_mat4_mulv3(view->to_world, point, 0.0f), view->forward);
    view->depths.farthest = FLT_MAX;
}

static void build_projection(const gso_camera *camera, float aspect, gso_depth_range scene,
                             gso_view *view)
{
    view->perspective = camera->orthographic_height == 0.0f;
    float far_plane = camera->far_plane;
    if (far_plane == 0.0f) {
        far_plane = fmaxf(scene.farthest, 2.0f * camera->near_plane);
        far_plane = far_plane > 0.0f ? far_plane : 1.0f;
    }
    float near_plane = camera->near_plane;
    if (near_plane == 0.0f) {
        const float least = view->perspective ? NEAREST_SHARE * far_plane : 0.0f;
        near_plane = glm_clamp(scene.nearest, least, 0.5f * far_plane);
    }
    const float top = 0.5f * camera->orthographic_height;
    view->projection =
        view->perspective
            ? glms_perspective(fov_of(camera), aspect, near_plane, far_plane)
            : glms_ortho(-top * aspect, top * aspect, -top, top, near_plane, far_plane);
    view->depths = (gso_depth_range){near_plane, far_plane};
}

gso_result gso_view_create(gso_context *ctx, gso_graph *graph, const gso_camera *camera,
                           float aspect, gso_view *view)
{
    const char *fault = fault_of_camera(camera);
    if (fault) {
        return gso_object_fail(ctx, graph, GSO_ERROR_INVALID_ARGUMENT, "the camera %s", fault);
    }
    GSO_TRY(gso_graph_update(ctx, graph));
    gso_bounds bounds = graph->bounds;
    gso_bounds_merge(&bounds, &graph->line_bounds);
    const bool aimed = is_given(&camera->view) || camera->node.id ||
                       !gso_vec3_is_zero(gso_from_vec3s(line_of_sight(camera)));
    const gso_camera placed = aimed ? *camera : gso_camera_frame(*camera, bounds, aspect);
    GSO_TRY(place_view(ctx, graph, &placed, view));
    if (is_given(&placed.projection)) {
        adopt_projection(&placed, view);
    } else {
        build_projection(&placed, aspect, gso_bounds_depths(&bounds, view->eye, view->forward),
                         view);
    }
    const gso_depth_range scene = gso_bounds_depths(&bounds, view->eye, view->forward);
    const float nearest = fmaxf(view->depths.nearest, scene.nearest);
    const float farthest = fminf(view->depths.farthest, scene.farthest);
    view->depths =
        (gso_depth_range){nearest, farthest > nearest ? farthest : nearest + fabsf(nearest) + 1.0f};
    view->view_projection = glms_mat4_mul(view->projection, view->from_world);
    if (!gso_all_finite(&view->to_world, sizeof view->to_world) ||
        !gso_all_finite(&view->view_projection, sizeof view->view_projection) ||
        !gso_all_finite(&view->depths, sizeof view->depths)) {
        return gso_object_fail(ctx, graph, GSO_ERROR_INVALID_ARGUMENT,
                               "the camera's matrices have no inverse, or the scene is too large");
    }
    return GSO_OK;
}

void gso_view_turn_over(gso_view *view)
{
    for (int column = 0; column < 4; column++) {
        view->projection.col[column].y = -view->projection.col[column].y;
        view->view_projection.col[column].y = -view->view_projection.col[column].y;
    }
}

/* Solves the projection's rows for x and y, which keeps the near and far planes out of it. */
vec3s gso_view_unproject(const gso_view *view, float x, float y, float depth)
{
    const mat4s *lens = &view->projection;
    const float z = depth / glms_vec3_dot(glms_vec3(view->to_world.col[2]), view->forward);
    const float w = lens->m23 * z + lens->m33;
    const float right = x * w - lens->m20 * z - lens->m30;
    const float up = y * w - lens->m21 * z - lens->m31;
    const float determinant = lens->m00 * lens->m11 - lens->m10 * lens->m01;
    const vec3s point = {{(right * lens->m11 - up * lens->m10) / determinant,
                          (up * lens->m00 - right * lens->m01) / determinant, z}};
    return glms_mat4_mulv3(view->to_world, point, 1.0f);
}

static gso_result view_of_size(gso_context *ctx, gso_scene scene, const gso_camera *camera,
                               gso_vec2 size, gso_view *view)
{
    gso_graph *graph = NULL;
    GSO_TRY(gso_graph_resolve(ctx, scene, &graph));
    if (!camera || !(size.x > 0.0f && size.y > 0.0f)) {
        return gso_object_fail(ctx, graph, GSO_ERROR_INVALID_ARGUMENT,
                               "a view needs a camera, and a size above 0");
    }
    return gso_view_create(ctx, graph, camera, size.x / size.y, view);
}

gso_result gso_camera_ray(gso_context *ctx, gso_scene scene, const gso_camera *camera,
                          gso_vec2 size, gso_vec2 point, gso_ray *ray)
{
    gso_view view = {0};
    GSO_TRY(view_of_size(ctx, scene, camera, size, &view));
    if (!ray) {
        return GSO_BAD_ARGUMENT(ctx, ray);
    }
    const float x = 2.0f * point.x / size.x - 1.0f;
    const float y = 1.0f - 2.0f * point.y / size.y;
    const vec3s origin = gso_view_unproject(&view, x, y, 0.0f);
    const vec3s ahead = gso_view_unproject(&view, x, y, view.depths.farthest);
    *ray = (gso_ray){gso_from_vec3s(origin),
                     gso_from_vec3s(gso_direction_of(glms_vec3_sub(ahead, origin)))};
    return GSO_OK;
}

gso_result gso_camera_project(gso_context *ctx, gso_scene scene, const gso_camera *camera,
                              gso_vec2 size, gso_vec3 position, gso_vec3 *point)
{
    gso_view view = {0};
    GSO_TRY(view_of_size(ctx, scene, camera, size, &view));
    if (!point) {
        return GSO_BAD_ARGUMENT(ctx, point);
    }
    const vec4s clip = glms_mat4_mulv(view.view_projection, glms_vec4(gso_vec3s(position), 1.0f));
    const float w = clip.w == 0.0f ? 1.0f : clip.w;
    *point = (gso_vec3){(0.5f + 0.5f * clip.x / w) * size.x, (0.5f - 0.5f * clip.y / w) * size.y,
                        glms_vec3_dot(glms_vec3_sub(gso_vec3s(position), view.eye), view.forward)};
    return GSO_OK;
}
