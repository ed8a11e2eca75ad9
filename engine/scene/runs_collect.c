/* Culling and sorting. */
#include "scene/runs.h"

#include "base/error.h"
#include "scene/deformation.h"
#include "scene/shared.h"

typedef struct collector {
    const gso_render_job *job;
    gso_frustum frustum;
    gso_run_list *list;
} collector;

static gso_result prepare_batch(gso_render_job *job, gso_node_batch *batch)
{
    if (!batch->key.material && !job->default_material) {
        job->default_material = gso_shared_default_material(job->ctx);
        if (!job->default_material) {
            return gso_scene_last_result(job->ctx);
        }
    }
    if (!gso_mesh_is_uploaded(batch->key.mesh)) {
        size_t budget = SIZE_MAX;
        GSO_TRY(gso_mesh_upload(job->ctx, batch->key.mesh, &budget));
    }
    return gso_node_batch_upload(job->ctx, batch);
}

gso_result gso_runs_prepare(gso_render_job *job)
{
    gso_graph *graph = job->graph;
    gso_renderer *renderer = job->renderer;
    GSO_TRY(gso_deformations_upload(job->ctx, graph));
    GSO_TRY(GSO_GROW(job->ctx, renderer->batch_order, renderer->batch_capacity,
                     2 * graph->batch_count));
    renderer->batch_count = 0;
    for (uint32_t i = 0; i < graph->batch_count; i++) {
        gso_node_batch *batch = graph->batches[i];
        if (batch->shown > 0 && (batch->key.layers & job->layers)) {
            GSO_TRY(prepare_batch(job, batch));
            const uint32_t key = batch->key.material ? batch->key.material->serial + 1 : 0;
            renderer->batch_order[renderer->batch_count++] = (gso_sort_item){key, i};
        }
    }
    gso_sort_items(renderer->batch_order, renderer->batch_count);
    return GSO_OK;
}

static bool is_of_kind(const gso_render_job *job, const gso_node_batch *batch, gso_run_kind kind)
{
    if (kind == GSO_RUNS_CASTERS) {
        return !(batch->key.flags & GSO_NODE_NO_SHADOW) &&
               gso_primitive_has_faces(batch->key.mesh->layout.primitive);
    }
    const gso_material_features *material = &gso_node_batch_material(job, batch)->state.features;
    if (material->transmission && job->desc->view == GSO_VIEW_LIT) {
        return kind == GSO_RUNS_TRANSMISSIVE;
    }
    return kind ==
           (material->transparency == GSO_TRANSPARENCY_BLEND ? GSO_RUNS_BLENDED : GSO_RUNS_OPAQUE);
}

static gso_result append_run(gso_context *ctx, gso_run_list *list, gso_run run)
{
    GSO_TRY(GSO_GROW(ctx, list->runs, list->capacity, list->count + 1));
    list->runs[list->count++] = run;
    return GSO_OK;
}

static gso_result append_or_extend(gso_context *ctx, gso_run_list *list, gso_run run)
{
    gso_run *last = list->count > 0 ? &list->runs[list->count - 1] : NULL;
    if (last && last->batch == run.batch && last->first + last->count == run.first) {
        last->count += run.count;
        return GSO_OK;
    }
    return append_run(ctx, list, run);
}

static gso_overlap test_box(void *user, const gso_bounds *box)
{
    const collector *search = user;
    return search->job->desc->no_culling ? GSO_INSIDE : gso_frustum_test(&search->frustum, box);
}

static gso_result add_run(void *user, const gso_node_batch *batch, uint32_t first, uint32_t count)
{
    const collector *search = user;
    return append_or_extend(search->job->ctx, search->list, (gso_run){batch, first, count});
}

static gso_result add_singles(void *user, const gso_node_batch *batch, uint32_t first,
                              uint32_t count)
{
    const collector *search = user;
    const gso_render_job *job = search->job;
    gso_renderer *renderer = job->renderer;
    for (uint32_t i = first; i < first + count; i++) {
        const gso_bounds box = gso_node_batch_run_bounds(job->graph, batch, i, 1);
        if (test_box(user, &box) == GSO_OUTSIDE) {
            continue;
        }
        const size_t index = search->list->count;
        GSO_TRY(
            GSO_GROW(job->ctx, renderer->depth_order, renderer->depth_capacity, 2 * (index + 1)));
        GSO_TRY(append_run(job->ctx, search->list, (gso_run){batch, i, 1}));
        const float depth = glms_vec3_dot(gso_bounds_center(&box), job->view.forward);
        renderer->depth_order[index] =
            (gso_sort_item){gso_sort_key_of_float(-depth), (uint32_t)index};
    }
    return GSO_OK;
}

/* Copying the instances in their new order lets neighbours from one batch share a draw. */
static gso_result sort_singles(const gso_render_job *job, gso_run_list *list)
{
    gso_renderer *renderer = job->renderer;
    const size_t count = renderer->singles.count;
    if (count == 0) {
        return GSO_OK;
    }
    gso_sort_items(renderer->depth_order, count);
    GSO_TRY(GSO_GROW(job->ctx, list->runs, list->capacity, count));
    const size_t size = count * sizeof(gso_instance);
    unsigned char *copies = gso_stream_map(job->ctx, renderer->stream, size, &list->copies);
    if (!copies) {
        return gso_scene_last_result(job->ctx);
    }
    for (uint32_t i = 0; i < count; i++) {
        const gso_run single = renderer->singles.runs[renderer->depth_order[i].index];
        memcpy(copies + i * sizeof(gso_instance), &single.batch->instances[single.first],
               sizeof(gso_instance));
        append_or_extend(job->ctx, list, (gso_run){single.batch, i, 1});
    }
    return gso_stream_commit(job->ctx, renderer->stream, size);
}

gso_result gso_runs_collect(const gso_render_job *job, gso_run_kind kind, mat4s view_projection,
                            gso_run_list *list)
{
    gso_renderer *renderer = job->renderer;
    const bool sorted = kind == GSO_RUNS_TRANSMISSIVE || kind == GSO_RUNS_BLENDED;
    collector search = {job, gso_frustum_from_matrix(view_projection),
                        sorted ? &renderer->singles : list};
    const gso_node_batch_visitor visitor = {test_box, sorted ? add_singles : add_run, &search};
    list->count = 0;
    renderer->singles.count = 0;
    for (size_t i = 0; i < renderer->batch_count; i++) {
        const gso_node_batch *batch = job->graph->batches[renderer->batch_order[i].index];
        if (is_of_kind(job, batch, kind)) {
            GSO_TRY(gso_node_batch_walk(batch, &visitor));
        }
    }
    return sort_singles(job, list);
}
