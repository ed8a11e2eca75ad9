#include "scene/render/camera.h"

#include "base/error.h"
#include "base/memory.h"

/* To keep depth precise, a fitted near plane comes no closer than this share of the far one, unless
 * something in view does. */
#define NEAREST_SHARE 2e-4f
/* Then the far plane goes to infinity, which stays this far short of the end of clip space: the far
 * end of the scene would otherwise be lost to rounding, or to the sky. */
#define INFINITE_MARGIN (1.0f / (1 << 19))
/* An orthographic view is fitted to what it sees if the whole scene is this many times as deep. */
#define WASTED_DEPTH 16.0f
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
    const mat4s rotation = gso_look_along(sight, up_of(&camera));
    const float slope = tanf(0.5f * fov_of(&camera));
    const float width = aspect > 0.0f ? aspect : 1.0f;
    const float radius = glms_vec3_norm(gso_bounds_extent(&bounds));
    float distance = 0.0f;
    float half_height = 1e-3f * radius;
    for (int corner = 0; corner < 8; corner++) {
        const vec3s point = glms_mat4_mulv3(
            rotation, glms_vec3_sub(gso_bounds_corner(&bounds, corner), center), 1.0f);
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

/* The matrix is moved to the eye in double precision, which keeps what the eye's rounding loses. */
static void adopt_view(const gso_mat4 *given, gso_camera_view *view)
{
    const mat4s matrix = gso_mat4s(given);
    view->eye.position = glms_vec3(glms_mat4_inv(matrix).col[3]);
    view->from_offsets = matrix;
    for (int row = 0; row < 4; row++) {
        double sum = matrix.raw[3][row];
        for (int axis = 0; axis < 3; axis++) {
            sum += (double)matrix.raw[axis][row] * view->eye.position.raw[axis];
        }
        view->from_offsets.raw[3][row] = (float)sum;
    }
}

static gso_result place_view(gso_context *ctx, gso_scene_graph *graph, const gso_camera *camera,
                             gso_camera_view *view)
{
    if (is_given(&camera->view)) {
        adopt_view(&camera->view, view);
    } else if (camera->node.id) {
        GSO_TRY(gso_scene_graph_check_node(ctx, graph, camera->node));
        const gso_world *world = gso_scene_graph_locate(graph, gso_handle_slot(camera->node.id));
        view->eye = gso_world_point(world);
        view->from_offsets = gso_look_along(gso_mat3x4_apply(&world->matrix, GSO_FORWARD, 0.0f),
                                            gso_mat3x4_apply(&world->matrix, GLMS_YUP, 0.0f));
    } else {
        view->eye.position = gso_vec3s(camera->eye);
        view->from_offsets = gso_look_along(line_of_sight(camera), up_of(camera));
    }
    view->to_offsets = glms_mat4_inv(view->from_offsets);
    view->forward = gso_direction_of(glms_vec3_negate(glms_vec3(view->to_offsets.col[2])));
    return GSO_OK;
}

static void adopt_projection(const gso_camera *camera, gso_camera_view *view)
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
        glms_vec3_dot(glms_mat4_mulv3(view->to_offsets, point, 0.0f), view->forward);
    view->depths.farthest = FLT_MAX;
    view->view_projection = glms_mat4_mul(view->projection, view->from_offsets);
}

static void set_planes(const gso_camera *camera, float aspect, gso_depth_range planes,
                       gso_camera_view *view)
{
    const float top = 0.5f * camera->orthographic_height;
    view->perspective = camera->orthographic_height == 0.0f;
    view->projection =
        view->perspective
            ? glms_perspective(fov_of(camera), aspect, planes.nearest, planes.farthest)
            : glms_ortho(-top * aspect, top * aspect, -top, top, planes.nearest, planes.farthest);
    if (view->perspective && camera->far_plane == 0.0f &&
        planes.nearest < 0.99f * NEAREST_SHARE * planes.farthest) {
        view->projection.m22 = INFINITE_MARGIN - 1.0f;
        view->projection.m32 = (INFINITE_MARGIN - 2.0f) * planes.nearest;
    }
    view->depths = planes;
    view->view_projection = glms_mat4_mul(view->projection, view->from_offsets);
}

static gso_bounds bounds_with_lines(const gso_scene_graph *graph)
{
    gso_bounds bounds = gso_scene_graph_bounds(graph);
    gso_bounds_merge(&bounds, &graph->line_bounds);
    return bounds;
}

static gso_result check_view(gso_context *ctx, const gso_scene_graph *graph,
                             const gso_camera_view *view)
{
    if (!gso_all_finite(&view->to_offsets, sizeof view->to_offsets) ||
        !gso_all_finite(&view->view_projection, sizeof view->view_projection) ||
        !gso_all_finite(&view->eye, sizeof view->eye) ||
        !gso_all_finite(&view->depths, sizeof view->depths)) {
        return gso_object_fail(ctx, graph, GSO_ERROR_INVALID_ARGUMENT,
                               "the camera's matrices have no inverse, or the scene is too large");
    }
    return GSO_OK;
}

gso_result gso_camera_view_aim(gso_context *ctx, gso_scene_graph *graph, gso_camera *camera,
                               float aspect, gso_camera_view *view)
{
    const char *fault = fault_of_camera(camera);
    if (fault) {
        return gso_object_fail(ctx, graph, GSO_ERROR_INVALID_ARGUMENT, "the camera %s", fault);
    }
    if (!is_given(&camera->view) && !camera->node.id &&
        gso_vec3_is_zero(gso_from_vec3s(line_of_sight(camera)))) {
        GSO_TRY(gso_scene_graph_update(ctx, graph));
        *camera = gso_camera_frame(*camera, bounds_with_lines(graph), aspect);
    }
    *view = (gso_camera_view){.layers = camera->layers ? camera->layers : UINT32_MAX};
    GSO_TRY(place_view(ctx, graph, camera, view));
    if (is_given(&camera->projection)) {
        adopt_projection(camera, view);
    } else {
        set_planes(camera, aspect, (gso_depth_range){1.0f, 2.0f}, view);
    }
    return check_view(ctx, graph, view);
}

static gso_depth_range with_margin(gso_depth_range depths)
{
    const float margin =
        DEPTH_MARGIN * fmaxf(fabsf(depths.nearest), fabsf(depths.farthest)) + 1e-12f;
    return (gso_depth_range){depths.nearest - margin, depths.farthest + margin};
}

static gso_depth_range depths_of_scene(const gso_scene_graph *graph, const gso_camera_view *view)
{
    const gso_bounds bounds = bounds_with_lines(graph);
    if (gso_bounds_is_empty(&bounds)) {
        return (gso_depth_range){1.0f, 2.0f};
    }
    const gso_depth_range all =
        with_margin(gso_bounds_depths(&bounds, view->eye.position, view->forward));
    if (view->perspective) {
        return all;
    }
    const gso_sight sight = gso_camera_view_sight(view);
    const gso_depth_range meshes = gso_sight_depths(&sight, graph);
    const gso_depth_range lines = gso_sight_box_depths(&sight, &graph->line_bounds);
    const gso_depth_range seen = {fminf(meshes.nearest, lines.nearest),
                                  fmaxf(meshes.farthest, lines.farthest)};
    const float reach = fmaxf(fabsf(seen.nearest), fabsf(seen.farthest));
    return seen.nearest <= seen.farthest && all.farthest - all.nearest > WASTED_DEPTH * reach
               ? with_margin(seen)
               : all;
}

static gso_result fit_planes(gso_context *ctx, const gso_scene_graph *graph,
                             const gso_camera *camera, float aspect, gso_depth_range scene,
                             gso_camera_view *view)
{
    const float rounding = 2.0f * gso_rounding_at(view->eye.position);
    gso_depth_range planes = {camera->near_plane, camera->far_plane};
    if (planes.farthest == 0.0f) {
        planes.farthest = fmaxf(scene.farthest + rounding, 2.0f * camera->near_plane);
        planes.farthest = planes.farthest > 0.0f ? planes.farthest : 1.0f;
    }
    if (planes.nearest == 0.0f) {
        const float least = view->perspective ? NEAREST_SHARE * planes.farthest : 0.0f;
        planes.nearest = glm_clamp(scene.nearest - rounding, least, 0.5f * planes.farthest);
    }
    view->steady_nearest = planes.nearest;
    if (view->perspective && camera->near_plane == 0.0f &&
        scene.nearest - rounding < planes.nearest) {
        const gso_sight sight = gso_camera_view_sight(view);
        GSO_TRY(gso_sight_clear_near_plane(ctx, &sight, graph, &planes.nearest));
    }
    set_planes(camera, aspect, planes, view);
    return GSO_OK;
}

gso_result gso_camera_view_create(gso_context *ctx, gso_scene_graph *graph,
                                  const gso_camera *camera, float aspect, gso_camera_view *view)
{
    gso_camera aimed = *camera;
    GSO_TRY(gso_camera_view_aim(ctx, graph, &aimed, aspect, view));
    GSO_TRY(gso_scene_graph_update(ctx, graph));
    const gso_depth_range scene = depths_of_scene(graph, view);
    view->steady_nearest = view->depths.nearest;
    if (!is_given(&aimed.projection)) {
        GSO_TRY(fit_planes(ctx, graph, &aimed, aspect, scene, view));
    }
    const float nearest = fmaxf(view->depths.nearest, scene.nearest);
    const float farthest = fminf(view->depths.farthest, scene.farthest);
    view->depths =
        (gso_depth_range){nearest, farthest > nearest ? farthest : nearest + fabsf(nearest) + 1.0f};
    view->steady_nearest = fmaxf(view->steady_nearest, nearest);
    return check_view(ctx, graph, view);
}

void gso_camera_view_flip(gso_camera_view *view)
{
    for (int column = 0; column < 4; column++) {
        view->projection.col[column].y = -view->projection.col[column].y;
        view->view_projection.col[column].y = -view->view_projection.col[column].y;
    }
}

void gso_camera_view_shift(gso_camera_view *view, float x, float y)
{
    const mat4s shift = glms_translate_make((vec3s){{x, y, 0.0f}});
    view->projection = glms_mat4_mul(shift, view->projection);
    view->view_projection = glms_mat4_mul(shift, view->view_projection);
}

/* Solves the projection's rows for x and y, which keeps the near and far planes out of it. */
vec3s gso_camera_view_unproject(const gso_camera_view *view, float x, float y, float depth)
{
    const mat4s *lens = &view->projection;
    const float z = depth / glms_vec3_dot(glms_vec3(view->to_offsets.col[2]), view->forward);
    const float w = lens->m23 * z + lens->m33;
    const float right = x * w - lens->m20 * z - lens->m30;
    const float up = y * w - lens->m21 * z - lens->m31;
    const float determinant = lens->m00 * lens->m11 - lens->m10 * lens->m01;
    const vec3s point = {{(right * lens->m11 - up * lens->m10) / determinant,
                          (up * lens->m00 - right * lens->m01) / determinant, z}};
    return glms_mat4_mulv3(view->to_offsets, point, 1.0f);
}
