/* One render, stage by stage. */
#include "scene/render/camera_passes.h"
#include "scene/render/data/outputs.h"
#include "scene/render/indirect/planar_mirror.h"
#include "scene/render/indirect/screen_reflections.h"
#include "scene/render/indirect/surroundings.h"
#include "scene/render/lighting.h"
#include "scene/render/output.h"
#include "scene/render/post/post.h"
#include "scene/render/reserve.h"

#include "base/error.h"
#include "base/numbers.h"
#include "scene/nodes/drivers.h"

static gso_result aim_camera(gso_render_job *job)
{
    const gso_rect area = job->plan.area;
    gso_camera_view *camera = &job->camera;
    GSO_TRY(gso_camera_view_create(job->ctx, job->graph, &job->desc->camera,
                                   (float)area.width / (float)area.height, camera));
    if (job->plan.upside_down) {
        gso_camera_view_flip(camera);
    }
    gso_render_job_aim(job, camera);
    return GSO_OK;
}

static gso_result face_camera(const gso_render_job *job)
{
    const gso_camera_view *camera = &job->camera;
    const gso_viewpoint view = {
        camera->eye, camera->forward, camera->perspective,
        gso_frustum_from_matrix(camera->view_projection, camera->eye.position), camera->layers};
    return gso_drivers_face(job->ctx, job->graph, &view);
}

/* Glass needs a buffer, which keeps the pattern of samples that the target itself has. Culling does
 * not depend on which way up the picture is, so it need not be done again. */
static gso_result plan_for_glass(gso_render_job *job)
{
    const bool was_upside_down = job->plan.upside_down;
    gso_render_plan_add_glass(job->ctx, &job->plan);
    return job->plan.upside_down != was_upside_down ? aim_camera(job) : GSO_OK;
}

static void count_drawn(const gso_render_job *job)
{
    gso_scene_graph *graph = job->graph;
    graph->drawn_nodes = 0;
    graph->drawn_triangles = 0;
    for (gso_pass_kind kind = GSO_PASS_OPAQUE; kind < GSO_PASS_KIND_COUNT; kind++) {
        const gso_draw_list *list = &job->renderer->lists[kind];
        for (size_t i = 0; i < list->count; i++) {
            const gso_draw_item *item = &list->items[i];
            const uint64_t count = gso_draw_item_count(job, item);
            graph->drawn_nodes += count;
            graph->drawn_triangles +=
                count * job->renderer->states.records[item->record].triangle_count;
        }
    }
}

/* Kept depth may have several samples, or a format of the host's own, and then cannot go through a
 * buffer unchanged. So glass alone does not take such a render out of its target: the opaque nodes
 * are drawn once more instead. */
static gso_result draw_backdrop_apart(gso_render_job *job)
{
    gso_render_desc desc = *job->desc;
    desc.keep_depth = false;
    gso_render_job apart = *job;
    apart.desc = &desc;
    gso_render_plan_backdrop_only(job->ctx, &apart.plan);
    GSO_TRY(gso_output_acquire(&apart));
    GSO_TRY(gso_camera_passes_draw(&apart));
    job->backdrop = apart.backdrop;
    job->block = apart.block;
    return GSO_OK;
}

/* The gso_scene_traits of what is in view and is drawn after the opaque nodes. */
static unsigned late_traits(const gso_render_job *job)
{
    unsigned traits = 0;
    for (gso_pass_kind kind = GSO_PASS_GLASS; kind < GSO_PASS_KIND_COUNT; kind++) {
        const gso_draw_list *list = &job->renderer->lists[kind];
        for (size_t i = 0; i < list->count; i++) {
            traits |= job->renderer->states.keys[list->items[i].record].traits;
        }
    }
    return job->desc->view == GSO_VIEW_LIT ? traits : 0;
}

/* Adds to the plan what the nodes in view want to read of those behind them. */
static gso_result plan_for_view(gso_render_job *job, bool *reads_light)
{
    const unsigned traits = late_traits(job);
    const gso_custom_draws *custom = job->desc->custom_draws;
    *reads_light = (traits & GSO_HAS_LIGHT_READER) || (job->surroundings & GSO_SCREEN_REFLECTIONS);
    job->reads_depth = (traits & GSO_HAS_DEPTH_READER) || (custom && custom->reads_depth);
    if (*reads_light && (job->plan.buffered || !job->desc->keep_depth)) {
        GSO_TRY(plan_for_glass(job));
    }
    if (job->reads_depth) {
        gso_render_plan_share_depth(job->desc, &job->plan);
    }
    if (job->plan.shares_depth) {
        job->renderer->lists[GSO_PASS_DEPTH].count = 0;
    }
    if (job->renderer->prepared) {
        gso_reserve_attachments(job);
    }
    gso_visibility_plan(job);
    return GSO_OK;
}

static gso_result run_stages(gso_render_job *job)
{
    GSO_TRY(face_camera(job));
    GSO_TRY(gso_surroundings_choose(job));
    GSO_TRY(gso_lights_gather(job));
    if (job->lights & (GSO_SUN_SHADOWS | GSO_LAMP_SHADOWS)) {
        GSO_TRY(gso_shadows_draw(job));
    }
    gso_post_jitter(job);
    GSO_TRY(gso_draw_lists_build(job));
    count_drawn(job);
    GSO_TRY(gso_screen_reflections_choose(job));
    bool reads_light = false;
    GSO_TRY(plan_for_view(job, &reads_light));
    GSO_TRY(gso_decals_gather(job));
    GSO_TRY(job->renderer->prepared ? gso_clusters_reserve(job) : GSO_OK);
    GSO_TRY(gso_clusters_upload(job));
    GSO_TRY(gso_lights_fill_units(job));
    GSO_TRY(gso_output_acquire(job));
    GSO_TRY(gso_surroundings_provide(job));
    GSO_TRY(gso_occlusion_cull(job));
    if (reads_light && !job->plan.copies_light) {
        GSO_TRY(draw_backdrop_apart(job));
    }
    GSO_TRY(gso_camera_passes_draw(job));
    return job->renderer->prepared ? gso_reserve_for_other_views(job) : GSO_OK;
}

static gso_result draw_planar_mirror(gso_render_job *job)
{
    gso_mirror_render mirror;
    GSO_TRY(gso_planar_mirror_start(job, &mirror));
    const gso_camera_view steady = job->camera;
    gso_post_jitter(job);
    const bool in_view = gso_planar_mirror_aim(job, &mirror);
    gso_render_job_aim(job, &steady);
    if (!in_view) {
        return GSO_OK;
    }
    GSO_TRY(gso_post_render(&mirror.job, run_stages));
    gso_pool_release(&job->renderer->buffers, mirror.job.buffer.target.id);
    gso_pool_release(&job->renderer->buffers, mirror.job.backdrop.id);
    return gso_texture_generate_mipmaps(job->ctx, job->mirror_picture);
}

static gso_result draw_views(gso_render_job *job)
{
    job->graph->drawn_shadow_tiles = 0;
    GSO_TRY(job->surroundings & GSO_PLANAR_MIRROR ? draw_planar_mirror(job) : GSO_OK);
    return run_stages(job);
}

static gso_result cull_without_drawing(gso_render_job *job)
{
    GSO_TRY(face_camera(job));
    GSO_TRY(gso_draw_lists_build(job));
    count_drawn(job);
    return GSO_OK;
}

static gso_result draw_outputs(gso_render_job *job)
{
    gso_camera_view upright = job->camera;
    if (job->plan.upside_down) {
        gso_camera_view_flip(&upright);
    }
    GSO_TRY(gso_post_render(job, job->plan.data_only ? cull_without_drawing : draw_views));
    return job->plan.data.kinds ? gso_data_outputs_draw(job, &upright) : GSO_OK;
}

gso_result gso_scene_render(gso_context *ctx, gso_scene scene, const gso_render_desc *desc)
{
    gso_render_job job;
    GSO_TRY(gso_render_job_start(ctx, scene, desc, &job));
    if (job.plan.area.width == 0 || job.plan.area.height == 0) {
        return GSO_OK;
    }
    GSO_TRY(gso_drivers_settle(ctx, job.graph));
    GSO_TRY(aim_camera(&job));
    GSO_TRY(gso_render_job_attach(&job));
    return gso_render_job_finish(&job, draw_outputs(&job));
}
