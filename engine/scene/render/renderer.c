/* A scene's renderer, and starting a render with it. */
#include "scene/render/renderer.h"

#include "base/error.h"
#include "base/memory.h"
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
