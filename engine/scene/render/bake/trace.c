/* Finding what the rays of a bake meet. */
#include "scene/render/bake/bake.h"

#include "base/error.h"
#include "scene/render/indirect/surroundings.h"
#include "scene/render/lighting.h"

enum {
    LIT_VIEW_SIZE = 2048 /* the pixels that lamps are taken to be seen with, for their shadows */
};

static gso_bounds scene_and_grid(const gso_render_job *job, const gso_bake *bake)
{
    const gso_bounds scene = gso_scene_graph_bounds(job->graph);
    gso_bounds bounds = gso_probe_grid_bounds(&bake->probes.grid);
    gso_bounds_merge(&bounds, &scene);
    return bounds;
}

/* It looks down on the grid and on the scene around it, and so sees every light that matters. */
static gso_result aim_over_grid(gso_render_job *job, const gso_bake *bake)
{
    const gso_bounds grid = gso_probe_grid_bounds(&bake->probes.grid);
    const gso_bounds around =
        gso_bounds_widen(&grid, 0.5f * glms_vec3_max(gso_bounds_extent(&grid)));
    const gso_bounds everything = scene_and_grid(job, bake);
    const gso_bounds box = gso_bounds_intersect(&everything, &around);
    const vec3s extent = glms_vec3_scale(gso_bounds_extent(&box), 1.01f);
    const vec3s center = gso_bounds_center(&box);
    const gso_camera camera = {
        .eye = {center.x, center.y + 2.0f * extent.y, center.z},
        .look_at = gso_from_vec3s(center),
        .up = {0.0f, 0.0f, -1.0f},
        .orthographic_height = 2.0f * extent.z,
        .near_plane = extent.y,
        .far_plane = 3.0f * extent.y,
        .layers = job->desc->camera.layers,
    };
    gso_camera_view view;
    GSO_TRY(gso_camera_view_create(job->ctx, job->graph, &camera, extent.x / extent.z, &view));
    const float scale = LIT_VIEW_SIZE / fmaxf(extent.x, extent.z);
    job->plan.buffer.width = (int)ceilf(extent.x * scale);
    job->plan.buffer.height = (int)ceilf(extent.z * scale);
    gso_render_job_aim(job, &view);
    return GSO_OK;
}

gso_result gso_bake_light_job(gso_render_job *job, const gso_bake *bake, bool traces)
{
    GSO_TRY(aim_over_grid(job, bake));
    job->surroundings = GSO_BAKES;
    GSO_TRY(gso_surroundings_choose(job));
    job->around.grid = gso_probe_grid_record(&bake->probes.grid, job->camera.eye);
    job->around.bounce_gain = bake->probes.gain;
    if (traces) {
        GSO_TRY(gso_lights_gather(job));
        GSO_TRY(job->lights & (GSO_SUN_SHADOWS | GSO_LAMP_SHADOWS) ? gso_shadows_draw(job)
                                                                   : GSO_OK);
        GSO_TRY(gso_decals_gather(job));
        GSO_TRY(gso_clusters_upload(job));
        GSO_TRY(gso_lights_fill_units(job));
    }
    GSO_TRY(gso_surroundings_provide(job));
    return gso_render_job_upload_block(job);
}

/* From offsets to clip space. A point is carried back along the ray to the plane of probes, where
 * each probe is at the centre of a pixel. */
static mat4s sheared_view(const gso_render_job *job, const gso_bake *bake, vec3s direction,
                          float length, int plane)
{
    const vec3s origin = gso_vec3s(job->around.grid.origin);
    const float spacing = bake->probes.grid.spacing;
    const int across = bake->axes[2];
    vec4s distance = GLMS_VEC4_ZERO;
    distance.raw[across] = 1.0f / direction.raw[across];
    distance.w = -(origin.raw[across] + (float)plane * spacing) / direction.raw[across];
    mat4s rows = GLMS_MAT4_IDENTITY;
    for (int i = 0; i < 2; i++) {
        const int axis = bake->axes[i];
        const float count = (float)gso_bake_count_along(bake, i);
        vec4s from_middle = glms_vec4_scale(distance, -direction.raw[axis]);
        from_middle.raw[axis] = 1.0f;
        from_middle.w -= origin.raw[axis] + 0.5f * (count - 1.0f) * spacing;
        rows.col[i] = glms_vec4_scale(from_middle, (i == 0 ? 2.0f : -2.0f) / (count * spacing));
    }
    rows.col[2] = glms_vec4_sub(glms_vec4_scale(distance, 2.0f / length), GLMS_VEC4_BLACK);
    return glms_mat4_transpose(rows);
}

static gso_result list_opaque(const gso_render_job *job, gso_draw_list **list)
{
    GSO_TRY(gso_cull_camera(job, false));
    gso_draw_list *visible = *list = &job->renderer->culling.visible;
    const size_t count = visible->count;
    visible->count = 0;
    for (size_t i = 0; i < count; i++) {
        const gso_batch_record *record = &job->renderer->states.records[visible->items[i].record];
        if (record->triangle_count > 0 && (gso_record_kinds(job, record) & 1U << GSO_PASS_OPAQUE)) {
            visible->items[visible->count++] = visible->items[i];
        }
    }
    return GSO_OK;
}

gso_result gso_bake_trace(const gso_render_job *job, const gso_bake *bake, int view)
{
    const int plane_count = gso_bake_count_along(bake, 2);
    const vec3s direction = gso_bake_direction(bake, view / plane_count);
    const gso_bounds everything = scene_and_grid(job, bake);
    const float length = 2.0f * glms_vec3_norm(gso_bounds_extent(&everything));
    gso_render_job tracer = *job;
    const mat4s matrix = sheared_view(job, bake, direction, length, view % plane_count);
    tracer.camera.view_projection = matrix;
    /* The axes are in cyclic order, so only the way that the ray crosses the planes mirrors it. */
    tracer.plan.upside_down = direction.raw[bake->axes[2]] < 0.0f;
    gso_draw_list *list = NULL;
    GSO_TRY(list_opaque(&tracer, &list));
    const int columns = gso_bake_count_along(bake, 0);
    const int rows = gso_bake_count_along(bake, 1);
    const gso_pass_desc into = {
        .target = bake->hits.target,
        .area = {view % bake->views_in_row * columns, view / bake->views_in_row * rows, columns,
                 rows},
        .depth.store = GSO_STORE_DISCARD,
        .label = "scene bake",
    };
    const gso_binding ray = gso_bind_vec4("gso_ray", direction.x, direction.y, direction.z, length);
    gso_scene_pass pass = {
        GSO_PASS_OPAQUE,
        .list = list,
        .target = &into,
        .bindings = &ray,
        .binding_count = 1,
        .computed = gso_visibility_pays(&tracer, GSO_PASS_OPAQUE, list, columns, rows)};
    const gso_mat4 stored = gso_from_mat4s(matrix);
    GSO_TRY(gso_pass_view_upload(job, &stored, job->camera.eye, &pass.view));
    return gso_scene_passes_run(&tracer, &pass, 1);
}
