#include "scene/render/renderer.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/numbers.h"
#include "scene/assets/assets.h"
#include "scene/render/indirect/settings.h"
#include "scene/render/post/outlines.h"

enum {
    STREAM_CHUNK_SIZE = 256 * 1024,
    IDLE_RENDERS = 16, /* after which a buffer is freed */
    MOST_SPARE_BYTES = 256 << 20
};

static void destroy_renderer(gso_context *ctx, gso_attachment_base *attachment)
{
    gso_scene_renderer *renderer = (gso_scene_renderer *)attachment;
    renderer->graph->leaves.log = NULL;
    gso_stream_destroy(ctx, renderer->stream);
    gso_pool_clear(ctx, &renderer->buffers);
    gso_mirror_free(ctx, &renderer->mirror);
    gso_id_table_free(ctx, &renderer->ids);
    gso_draw_states_free(ctx, &renderer->states);
    gso_culling_free(ctx, &renderer->culling);
    for (gso_pass_kind kind = 0; kind < GSO_PASS_KIND_COUNT; kind++) {
        gso_scene_free(ctx, renderer->lists[kind].items);
    }
    gso_scene_free(ctx, renderer->screen_list.items);
    gso_scene_free(ctx, renderer->glossy_list.items);
    gso_texture_destroy(ctx, renderer->atlas.texture);
    gso_shadow_atlas_free(ctx, &renderer->shadows);
    gso_scene_free(ctx, renderer->lights);
    gso_decals_free(ctx, &renderer->decals);
    gso_occlusion_culler_free(ctx, &renderer->occlusion);
    gso_visibility_free(ctx, &renderer->rasterizer);
    gso_scene_free(ctx, renderer->clusters.spans);
    gso_scene_free(ctx, renderer->clusters.texels);
    gso_table_free(ctx, &renderer->clusters.table);
    gso_scene_free(ctx, renderer);
}

static gso_result create_renderer(gso_context *ctx, gso_scene_graph *graph)
{
    gso_scene_renderer *renderer =
        gso_allocate_zeroed(gso_context_allocator(ctx), 1, sizeof *renderer);
    if (!renderer) {
        return gso_scene_out_of_memory(ctx);
    }
    const gso_stream_desc stream = {
        .usage = GSO_BUFFER_VERTEX | GSO_BUFFER_UNIFORM,
        .chunk_size = STREAM_CHUNK_SIZE,
        .label = "scene frames",
        .internal = true,
    };
    renderer->stream = gso_stream_create(ctx, &stream);
    if (!renderer->stream.id) {
        gso_scene_free(ctx, renderer);
        return gso_scene_last_result(ctx);
    }
    renderer->base.destroy = destroy_renderer;
    renderer->graph = graph;
    renderer->buffers = (gso_pool){"scene buffer", IDLE_RENDERS, MOST_SPARE_BYTES};
    graph->renderer = &renderer->base;
    return GSO_OK;
}

gso_result gso_render_job_start_unplanned(gso_context *ctx, gso_scene scene,
                                          const gso_render_desc *desc, gso_render_job *job)
{
    *job = (gso_render_job){.ctx = ctx, .desc = desc};
    GSO_TRY(gso_scene_graph_resolve(ctx, scene, &job->graph));
    if (!GSO_FLAGGED_DESC_IS_VALID(desc) || desc->reserved_word != 0) {
        return gso_object_fail(ctx, job->graph, GSO_ERROR_INVALID_ARGUMENT,
                               "a render's `desc` is NULL or not initialised");
    }
    GSO_TRY(gso_context_check(ctx));
    GSO_TRY(gso_materials_follow_reloads(ctx));
    GSO_TRY(gso_materials_upload_changes(ctx));
    GSO_TRY(gso_surroundings_check(ctx, job->graph, desc));
    job->surroundings = gso_surroundings_features(desc);
    job->mode = desc->view != GSO_VIEW_LIT ? GSO_MODE_NOT_LIT
                : desc->order_independent  ? GSO_MODE_LIT_IN_NO_ORDER
                                           : GSO_MODE_LIT;
    GSO_TRY(gso_outlines_check(ctx, job->graph, desc));
    return gso_render_desc_check(ctx, job->graph, desc);
}

gso_result gso_render_job_start(gso_context *ctx, gso_scene scene, const gso_render_desc *desc,
                                gso_render_job *job)
{
    GSO_TRY(gso_render_job_start_unplanned(ctx, scene, desc, job));
    return gso_render_plan_create(ctx, job->graph, desc, &job->plan);
}

static gso_result update_premultiplied_copies(gso_context *ctx, const gso_draw_states *states)
{
    const gso_assets *assets = gso_assets_get(ctx);
    if (!assets) {
        return gso_scene_last_result(ctx);
    }
    const gso_material_data *previous = NULL;
    for (size_t i = 0; assets->premultiplied_copies.first && i < states->color_state_count; i++) {
        const gso_material_data *material = states->states[i].material;
        if (material != previous && material->state.premultiplied) {
            GSO_TRY(gso_premultiplied_update(ctx, material->state.premultiplied));
        }
        previous = material;
    }
    return GSO_OK;
}

gso_result gso_render_job_attach(gso_render_job *job)
{
    if (!job->graph->renderer) {
        GSO_TRY(create_renderer(job->ctx, job->graph));
    }
    gso_scene_renderer *renderer = (gso_scene_renderer *)job->graph->renderer;
    job->renderer = renderer;
    GSO_TRY(gso_draw_states_update(job->ctx, job->graph, &renderer->states));
    GSO_TRY(update_premultiplied_copies(job->ctx, &renderer->states));
    renderer->writes_light |= gso_scene_has(job, GSO_HAS_LIGHT_READER);
    renderer->writes_light |= (job->surroundings & GSO_SCREEN_REFLECTIONS) != 0;
    renderer->has_fog |= (job->surroundings & GSO_FOG) != 0;
    job->surroundings |= renderer->has_fog && job->desc->view == GSO_VIEW_LIT ? GSO_FOG : 0;
    renderer->has_decals |= job->graph->decal_count > 0;
    job->surroundings |= renderer->has_decals ? GSO_DECALS : 0U;
    if (gso_scene_has(job, GSO_HAS_DATA_READER)) {
        GSO_TRY(gso_instances_need_data(job->ctx, &job->graph->instances));
    }
    return gso_mirror_update(job->ctx, job->graph, &renderer->mirror);
}

void gso_render_job_aim(gso_render_job *job, const gso_camera_view *camera)
{
    job->camera = *camera;
    job->block.view_projection = gso_from_mat4s(camera->view_projection);
    job->steady_view_projection = job->block.view_projection;
    job->block.eye = gso_from_vec3s(camera->eye.position);
    job->block.perspective = camera->perspective ? 1.0f : 0.0f;
    job->block.forward = gso_from_vec3s(camera->forward);
    job->block.exposure = gso_float_or(job->desc->exposure, 1.0f);
    job->block.upside_down = job->plan.upside_down ? 1.0f : 0.0f;
    const vec3s up = gso_direction_of(glms_vec3(camera->to_offsets.col[1]));
    const int rows = job->plan.area.height ? job->plan.area.height : job->plan.buffer.height;
    job->block.right = gso_from_vec3s(gso_direction_of(glms_vec3(camera->to_offsets.col[0])));
    job->block.up = gso_from_vec3s(up);
    job->block.time = (float)job->graph->time;
    job->block.pixel_size = 2.0f / (fabsf(camera->projection.m11) * (float)rows);
}

gso_result gso_render_job_finish(const gso_render_job *job, gso_result result)
{
    gso_pool_end_round(job->ctx, &job->renderer->buffers);
    const gso_result advanced = gso_stream_advance(job->ctx, job->renderer->stream);
    return gso_first_failure(result, advanced);
}

gso_result gso_render_job_upload_block(gso_render_job *job)
{
    if (job->surroundings) {
        GSO_TRY(gso_stream_write(job->ctx, job->renderer->stream, &job->around, sizeof job->around,
                                 &job->around_range));
    }
    return gso_stream_write(job->ctx, job->renderer->stream, &job->block, sizeof job->block,
                            &job->block_range);
}

gso_output_features gso_render_job_output(const gso_render_job *job)
{
    gso_output_features output = job->plan.tone_maps_last
                                     ? (gso_output_features){.tone_map = GSO_TONE_MAP_NONE}
                                     : job->plan.target_output;
    output.straight = false;
    output.writes_light = job->renderer->writes_light && output.view == GSO_VIEW_LIT;
    return output;
}

static uint8_t edge_features(const gso_render_job *job)
{
    const gso_antialiasing *asked = job->desc->antialiasing;
    /* A backdrop that is drawn apart has one sample, and the programs of its render. */
    const int samples = job->plan.light_only ? job->plan.target.samples : job->plan.buffer.samples;
    const bool multisampled = samples > 1;
    const bool covers = multisampled && asked && asked->alpha_to_coverage;
    return (uint8_t)((multisampled ? GSO_EDGES_MULTISAMPLED : 0) |
                     (covers ? GSO_EDGES_MASK_COVERAGE : 0) |
                     (asked && asked->specular ? GSO_EDGES_SPECULAR : 0));
}

gso_pass_features gso_render_job_features(const gso_render_job *job, gso_pass_kind kind)
{
    gso_pass_features features = {
        .kind = (uint8_t)kind,
        .upside_down = kind != GSO_PASS_SHADOW && job->plan.upside_down,
        .output.view = GSO_VIEW_DEPTH,
    };
    if (kind == GSO_PASS_DATA) {
        const gso_texture *wanted = job->plan.data.textures;
        return (gso_pass_features){
            GSO_PASS_DATA, .output = {GSO_VIEW_DATA, .normals = wanted[GSO_DATA_NORMALS].id != 0,
                                      .motion = wanted[GSO_DATA_MOTION].id != 0}};
    }
    if (kind == GSO_PASS_MOTION) {
        features.output.view = GSO_VIEW_MOTION;
    } else if (kind == GSO_PASS_SILHOUETTE) {
        features.output.view = GSO_VIEW_SILHOUETTE;
    } else if (!gso_pass_kind_describe(kind)->depth_only) {
        features.lights = (uint8_t)job->renderer->light_features;
        /* The screen map is of the opaque nodes, and the backdrop comes after them. */
        const unsigned lacked =
            kind == GSO_PASS_OPAQUE ? GSO_SCREEN_REFLECTIONS : GSO_AMBIENT_OCCLUSION | GSO_DECALS;
        features.surroundings = (uint8_t)(job->surroundings & ~lacked);
        features.output = gso_render_job_output(job);
        features.edges = edge_features(job);
    }
    const bool jitters = job->plan.post.temporal || job->plan.post.accumulated_samples > 1;
    features.edges |= jitters && kind != GSO_PASS_SHADOW ? GSO_EDGES_JITTERED_MASK : 0;
    return features;
}

gso_result gso_render_job_end_pass(const gso_render_job *job, gso_result drawn)
{
    const gso_result ended = gso_pass_end(job->ctx);
    return gso_first_failure(drawn, ended);
}
