/* Compiling ahead of time every program that a scene's renders can need. */
#include "scene/render/camera_passes.h"
#include "scene/render/data/outputs.h"
#include "scene/render/indirect/planar_mirror.h"
#include "scene/render/indirect/screen_map.h"
#include "scene/render/indirect/surroundings.h"
#include "scene/render/lighting.h"
#include "scene/render/output.h"
#include "scene/render/post/post.h"
#include "scene/render/reserve.h"

#include "base/error.h"
#include "base/memory.h"
#include "kit/steady_play.h"
#include "scene/nodes/drivers.h"

typedef struct preparation {
    gso_render_job job;
    gso_mirror_render mirror; /* if the job has one */
    bool waits;
    gso_cache seen; /* the programs that have been counted, by their keys */
    bool may_start;
    bool makes_pipelines; /* in a last sweep, when every program is there */
    gso_prepare_progress progress;
    int kernel_count; /* of its programs, which have a cache of their own */
} preparation;

/* A sweep starts one program, so that a loading screen keeps moving: even a driver that compiles in
 * the background takes a while to accept one. */
static gso_result advance(preparation *work, const gso_program_request *request)
{
    gso_context *ctx = work->job.ctx;
    gso_program program;
    GSO_TRY(gso_variants_find_program(ctx, request, &program));
    const bool starts = !program.id && work->may_start;
    if (starts) {
        work->may_start = work->waits;
        GSO_TRY(gso_variants_program(ctx, request, &program));
    }
    if (program.id && (work->waits ? !starts : gso_program_is_ready(ctx, program))) {
        /* The hardware draws a material whose own GLSL fails as a compute shader. */
        const gso_result result = gso_program_wait(ctx, program);
        const bool may_fail = request->mesh && request->mesh->kernel.job &&
                              gso_material_has_functions(&request->mesh->material);
        GSO_TRY(may_fail && result == GSO_ERROR_SHADER ? GSO_OK : result);
        work->progress.ready++;
    }
    return GSO_OK;
}

static gso_result need(preparation *work, gso_program_request request)
{
    size_t key_size = 0;
    const void *key = gso_program_request_key(&request, &key_size);
    if (gso_cache_find(&work->seen, key, key_size)) {
        return GSO_OK;
    }
    if (!gso_cache_insert(&work->seen, key, key_size)) {
        return gso_scene_out_of_memory(work->job.ctx);
    }
    work->kernel_count += gso_program_request_is_kernel(&request);
    if (++work->progress.total - work->kernel_count > GSO_MOST_MESH_PROGRAMS) {
        return gso_object_fail(work->job.ctx, work->job.graph, GSO_ERROR_LIMIT,
                               "it needs more than the %d programs that a context keeps",
                               GSO_MOST_MESH_PROGRAMS);
    }
    request.asynchronous = true;
    return advance(work, &request);
}

static gso_result need_for_pass(preparation *work, const gso_render_job *job,
                                const gso_batch_record *record, gso_pass_features pass)
{
    const bool is_shape =
        gso_pass_kind_describe(pass.kind)->depth_only || pass.kind == GSO_PASS_SILHOUETTE;
    const gso_state_use use = is_shape ? GSO_FOR_DEPTH : GSO_FOR_COLOR;
    gso_draw_state *state = &work->job.renderer->states.states[record->states[use]];
    if (work->makes_pipelines) {
        const gso_chosen_pipeline *chosen = NULL;
        return gso_draw_state_pipelines(work->job.ctx, state, pass, &chosen);
    }
    gso_program_features kernels[2];
    for (int i = gso_visibility_list_programs(job, state, pass, kernels); i-- > 0;) {
        GSO_TRY(need(work, (gso_program_request){&kernels[i], gso_draw_state_functions(state)}));
    }
    const gso_mesh_variant variant = gso_draw_state_variant(state, pass);
    gso_mesh_variant coverage;
    if (gso_mesh_variant_for_coverage(&variant, &coverage)) {
        GSO_TRY(
            need(work, (gso_program_request){&coverage.program, gso_draw_state_functions(state)}));
    }
    return need(work, (gso_program_request){&variant.program, gso_draw_state_functions(state)});
}

/* Casting a shadow is a setting of the node that may change, so all faces are made ready to. Any
 * node may be outlined, if the desc has room for outlines. */
static gso_result need_for_batch(preparation *work, const gso_render_job *job,
                                 const gso_batch_record *record, bool fades)
{
    if (job->plan.data.kinds) {
        GSO_TRY(need_for_pass(work, job, record, gso_render_job_features(job, GSO_PASS_DATA)));
    }
    if (job->plan.data_only) {
        return GSO_OK;
    }
    const bool lit_faces = record->triangle_count > 0 && job->desc->view == GSO_VIEW_LIT;
    unsigned kinds = (gso_record_kinds(job, record) & ~(1U << GSO_PASS_SHADOW)) |
                     (lit_faces && !fades ? 1U << GSO_PASS_SHADOW : 0);
    kinds |= job->plan.post.temporal ? 1U << GSO_PASS_MOTION : 0;
    kinds |= job->desc->outline_count > 0 && !fades ? 1U << GSO_PASS_SILHOUETTE : 0;
    kinds |= kinds & 1U << GSO_PASS_WEIGHTED ? 1U << GSO_PASS_BLENDED : 0;
    if ((kinds & 1U << GSO_PASS_OPAQUE) && (job->surroundings & GSO_SCREEN_REFLECTIONS)) {
        gso_pass_features again = gso_render_job_features(job, GSO_PASS_OPAQUE);
        again.surroundings = (uint8_t)job->surroundings;
        GSO_TRY(need_for_pass(work, job, record, again));
    }
    if ((kinds & 1U << GSO_PASS_OPAQUE) && record->triangle_count > 0 &&
        (gso_screen_map_may_be_read(job) || job->desc->occlusion_culling)) {
        kinds |= 1U << GSO_PASS_DEPTH;
    }
    const bool unmaps = job->plan.tone_maps_last && gso_scene_has(job, GSO_HAS_UNMAPPED);
    for (gso_pass_kind kind = 0; kind < GSO_PASS_KIND_COUNT; kind++) {
        if (kinds & 1U << kind) {
            gso_pass_features features = gso_render_job_features(job, kind);
            GSO_TRY(need_for_pass(work, job, record, features));
            features.kind = GSO_PASS_UNMAPPED;
            const bool again = unmaps && kind >= GSO_PASS_OPAQUE && kind <= GSO_PASS_BLENDED;
            GSO_TRY(again ? need_for_pass(work, job, record, features) : GSO_OK);
        }
    }
    return GSO_OK;
}

static void list_picture_utilities(const gso_render_job *job, gso_utility_list *list)
{
    if (job->desc->background == GSO_BACKGROUND_ENVIRONMENT) {
        gso_utility_list_add(list, gso_sky_utility(job));
    }
    gso_utility_list_add(list, gso_lines_utility(job));
    if (job->mode == GSO_MODE_LIT_IN_NO_ORDER) {
        gso_utility_list_add(list, gso_weighted_utility());
    }
    if (job->surroundings & GSO_DECALS) {
        gso_utility_list_add(list, gso_decal_atlas_utility());
    }
    gso_surroundings_list_utilities(job, list);
    gso_post_list_utilities(job, list);
    gso_output_list_utilities(job, list);
}

static gso_result need_utilities(preparation *work, const gso_render_job *job)
{
    gso_utility_list list = {0};
    gso_data_outputs_list_utilities(job, &list);
    gso_visibility_list_utilities(job, &list);
    if (!job->plan.data_only) {
        list_picture_utilities(job, &list);
    }
    for (int i = 0; i < list.count; i++) {
        gso_pipeline pipeline;
        const gso_utility_variant variant = gso_utility_lower(job->ctx, list.items[i]);
        if (!work->makes_pipelines) {
            GSO_TRY(need(work, (gso_program_request){.utility = variant}));
        } else if (!gso_utility_is_kernel(&variant)) {
            GSO_TRY(gso_variants_utility(job->ctx, variant, &pipeline));
        }
    }
    return GSO_OK;
}

static gso_result need_for_job(preparation *work, const gso_render_job *job)
{
    const gso_draw_states *states = &job->renderer->states;
    for (size_t i = 0; i < states->record_count; i++) {
        const gso_batch_record *record = &states->records[i];
        const bool fades = states->keys[i].source.cross_fades;
        if (!record->first_level && gso_record_kinds(job, record) &&
            (!fades || job->plan.post.history)) {
            GSO_TRY(need_for_batch(work, job, record, fades));
        }
    }
    return need_utilities(work, job);
}

static gso_result need_everything(preparation *work)
{
    GSO_TRY(need_for_job(work, &work->job));
    return work->mirror.job.ctx ? need_for_job(work, &work->mirror.job) : GSO_OK;
}

static gso_result sweep(preparation *work)
{
    work->seen = (gso_cache){gso_context_allocator(work->job.ctx), 0, SIZE_MAX};
    work->may_start = true;
    work->kernel_count = 0;
    work->progress = (gso_prepare_progress){0};
    const gso_result result = need_everything(work);
    gso_cache_clear(&work->seen);
    work->progress.done = work->progress.ready == work->progress.total;
    return result;
}

/* Lights and fog may come later, and a scene that loses its lights is lit by the studio. */
static gso_result expect_every_light(preparation *work)
{
    gso_render_job *job = &work->job;
    job->renderer->light_features |= gso_lights_foresee(job);
    if (job->desc->view == GSO_VIEW_LIT) {
        job->renderer->has_fog = true;
        job->surroundings |= GSO_FOG;
    }
    gso_environment studio;
    GSO_TRY(gso_surroundings_environment(job->ctx, job->desc, 0, &studio));
    return job->surroundings & GSO_PLANAR_MIRROR
               ? gso_render_job_finish(job, gso_planar_mirror_start(job, &work->mirror))
               : GSO_OK;
}

static gso_result finish(preparation *work)
{
    work->makes_pipelines = true;
    GSO_TRY(need_everything(work));
    GSO_TRY(gso_occlusion_is_on(&work->job) ? gso_occlusion_prepare(&work->job) : GSO_OK);
    GSO_TRY(gso_steady_play_begin(work->job.ctx));
    work->job.renderer->prepared = true;
    return gso_reserve_triangle_trees(&work->job);
}

gso_result gso_scene_prepare(gso_context *ctx, gso_scene scene, const gso_render_desc *desc,
                             gso_prepare_progress *progress)
{
    preparation work = {.waits = !progress};
    GSO_TRY(gso_render_job_start(ctx, scene, desc, &work.job));
    GSO_TRY(gso_drivers_prepare(ctx, work.job.graph));
    GSO_TRY(gso_drivers_settle(ctx, work.job.graph));
    GSO_TRY(gso_scene_graph_update(ctx, work.job.graph));
    GSO_TRY(gso_render_job_attach(&work.job));
    GSO_TRY(work.job.plan.data_only ? GSO_OK : expect_every_light(&work));
    do {
        GSO_TRY(sweep(&work));
    } while (work.waits && !work.progress.done);
    GSO_TRY(work.progress.done ? finish(&work) : GSO_OK);
    if (progress) {
        *progress = work.progress;
    }
    return GSO_OK;
}
