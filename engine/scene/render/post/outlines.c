#include "scene/render/post/outlines.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/numbers.h"
#include "scene/nodes/deformation.h"

#include <gesso/capabilities.h>

#define DEFAULT_WIDTH 2.0f

enum {
    MASK_SAMPLES = 4
};

typedef struct outliner {
    gso_render_job *job;
    gso_frustum frustum;
    gso_buffer_range view;
    gso_pooled_target mask;
    gso_pooled_target rows;
    gso_pooled_target layer;
    gso_draw_list *list; /* these two are of the outline at hand */
    gso_bounds covered;  /* from 0 to 1, right and down */
} outliner;

static const gso_utility widening = {"scene outline", "#include <gesso/scene/post/outline.frag>",
                                     .options = {"GSO_ALONG_COLUMNS"}};

static gso_utility_variant widening_variant(bool along_columns)
{
    return gso_utility_variant_of(&widening, along_columns,
                                  (gso_output_features){.blended = along_columns});
}

static gso_result check_outline(gso_context *ctx, const gso_scene_graph *graph,
                                const gso_outline *outline, int index)
{
    if (!GSO_DESC_IS_VALID(outline) || outline->node_count < 0 ||
        (outline->node_count > 0 && !outline->nodes) ||
        !(outline->width >= 0.0f && outline->width <= GSO_MAX_OUTLINE_WIDTH) ||
        !gso_all_finite(&outline->color.value, sizeof outline->color.value)) {
        return gso_object_fail(
            ctx, graph, GSO_ERROR_INVALID_ARGUMENT,
            "outline %d needs its nodes, a finite colour and a width of up to %d", index,
            GSO_MAX_OUTLINE_WIDTH);
    }
    for (int i = 0; i < outline->node_count; i++) {
        if (gso_handle_check(&graph->pool, outline->nodes[i].id) == GSO_ERROR_FOREIGN_HANDLE) {
            return gso_scene_graph_check_node(ctx, graph, outline->nodes[i]);
        }
    }
    return GSO_OK;
}

gso_result gso_outlines_check(gso_context *ctx, const gso_scene_graph *graph,
                              const gso_render_desc *desc)
{
    if (desc->outline_count < 0 || (desc->outline_count > 0 && !desc->outlines)) {
        return gso_object_fail(ctx, graph, GSO_ERROR_INVALID_ARGUMENT,
                               "in a render, outline_count is %d, which needs `outlines`",
                               desc->outline_count);
    }
    for (int i = 0; i < desc->outline_count; i++) {
        GSO_TRY(check_outline(ctx, graph, &desc->outlines[i], i));
    }
    return GSO_OK;
}

/* One with a corner behind the eye may be anywhere in the view. */
static void cover_box(outliner *work, const gso_bounds *box)
{
    const mat4s matrix = gso_mat4s(&work->job->steady_view_projection);
    for (int corner = 0; corner < 8; corner++) {
        const vec4s clip = glms_mat4_mulv(matrix, glms_vec4(gso_bounds_corner(box, corner), 1.0f));
        if (clip.w <= 0.0f) {
            gso_bounds_merge(&work->covered, &(gso_bounds){.max = {1.0f, 1.0f}});
            return;
        }
        gso_bounds_add_point(&work->covered,
                             (gso_vec3){glm_clamp_zo(0.5f + 0.5f * clip.x / clip.w),
                                        glm_clamp_zo(0.5f - 0.5f * clip.y / clip.w)});
    }
}

static gso_result add_node(outliner *work, const gso_node_data *node)
{
    const gso_render_job *job = work->job;
    const gso_node_batch *batch = node->batch;
    if (!batch || (node->flags & GSO_NODE_UNSEEN) ||
        !(gso_batch_shown_layers(batch) & job->camera.layers)) {
        return GSO_OK;
    }
    const uint32_t instance = batch->first + node->instance;
    const gso_bounds box = gso_instance_bounds(batch, instance, job->camera.eye);
    if (gso_bounds_is_empty(&box) || gso_frustum_test(&work->frustum, &box) == GSO_OUTSIDE) {
        return GSO_OK;
    }
    const uint32_t index = gso_detail_record(job, batch, instance);
    const gso_batch_record *record = &job->renderer->states.records[index];
    gso_draw_list *list = work->list;
    if (gso_record_kinds(job, record)) {
        GSO_TRY(GSO_GROW(job->ctx, list->items, list->capacity, list->count + 1));
        list->items[list->count++] =
            (gso_draw_item){record->states[GSO_FOR_DEPTH], index, {instance, 1}};
        cover_box(work, &box);
    }
    return GSO_OK;
}

static gso_result list_nodes(outliner *work, const gso_outline *outline)
{
    const gso_scene_graph *graph = work->job->graph;
    GSO_TRY(gso_draw_list_start(work->job, work->list, gso_most_draw_items(work->job)));
    work->list->picks = work->list->numbers;
    work->covered = gso_bounds_empty();
    for (int i = 0; i < outline->node_count; i++) {
        const uint32_t root = gso_handle_slot(outline->nodes[i].id);
        const bool alive = gso_handle_check(&graph->pool, outline->nodes[i].id) == GSO_OK;
        for (uint32_t slot = root; alive && slot != GSO_NO_NODE;
             slot = gso_scene_graph_next(graph, root, slot)) {
            GSO_TRY(add_node(work, &graph->nodes[slot]));
        }
    }
    return GSO_OK;
}

static gso_rect area_around(const outliner *work, int margin)
{
    const gso_rect whole = work->job->plan.area;
    const gso_bounds *covered = &work->covered;
    const int left = gso_max_int((int)(covered->min.x * (float)whole.width) - margin, 0);
    const int top = gso_max_int((int)(covered->min.y * (float)whole.height) - margin, 0);
    const int right = gso_min_int((int)(covered->max.x * (float)whole.width) + margin, whole.width);
    const int end = gso_min_int((int)(covered->max.y * (float)whole.height) + margin, whole.height);
    return (gso_rect){left, top, right - left, end - top};
}

static float steepest_slope(const gso_render_job *job)
{
    const mat4s *lens = &job->camera.projection;
    const float depth_per_unit = 0.5f * (job->camera.perspective ? lens->m32 : lens->m22);
    return fabsf(depth_per_unit * 2.0f / (lens->m11 * (float)job->plan.buffer.height));
}

static gso_result draw_mask(const outliner *work, const gso_outline *outline, gso_rect area)
{
    const gso_render_job *job = work->job;
    const gso_render_plan *plan = &job->plan;
    const float heeds = outline->shows_hidden ? 0.0f : 1.0f;
    const gso_binding bindings[] = {
        gso_bind_texture("gso_scene_depth", job->buffer.depth, (gso_sampler){0}),
        gso_bind_vec2("gso_depth_texels",
                      heeds * (float)plan->buffer.width / (float)plan->area.width,
                      heeds * (float)plan->buffer.height / (float)plan->area.height),
        gso_bind_float("gso_steepest_slope", steepest_slope(job)),
    };
    const gso_pass_desc target = {work->mask.target, area, .colors[0].store = GSO_STORE_RESOLVE,
                                  .label = widening.label};
    const gso_scene_pass pass = {GSO_PASS_SILHOUETTE,
                                 work->view,
                                 work->list,
                                 &target,
                                 {0, 0, plan->area.width, plan->area.height},
                                 .bindings = bindings,
                                 .binding_count = GSO_COUNT(bindings)};
    return gso_scene_passes_run(job, &pass, 1);
}

static gso_result widen(const outliner *work, const gso_outline *outline, float width,
                        gso_rect area, bool along_columns)
{
    const gso_render_job *job = work->job;
    const gso_color color = gso_output_color(
        gso_color_or(outline->color, (gso_color){1.0f, 1.0f, 1.0f, 1.0f}), GSO_ENCODE_IN_SHADER);
    const gso_binding bindings[] = {
        gso_bind_texture("mask", work->mask.colors[0], (gso_sampler){0}),
        gso_bind_ivec4("area", area.x, area.y, area.x + area.width - 1, area.y + area.height - 1),
        gso_bind_float("width", width),
        gso_bind_vec4("color", color.r, color.g, color.b, color.a),
        gso_bind_texture("rows", work->rows.colors[0], (gso_sampler){0}),
    };
    const bool starts = along_columns && !job->outlines.id;
    gso_pass_desc pass = {along_columns ? work->layer.target : work->rows.target,
                          .colors[0].load = starts ? GSO_LOAD_CLEAR : GSO_LOAD_KEEP,
                          .label = widening.label};
    gso_draw_desc draw = {.count = 3,
                          .bindings = bindings,
                          .binding_count = GSO_COUNT(bindings) - !along_columns,
                          .viewport = area};
    GSO_TRY(gso_variants_utility(job->ctx, widening_variant(along_columns), &draw.pipeline));
    GSO_TRY(gso_pass_begin(job->ctx, &pass));
    return gso_render_job_end_pass(job, gso_draw(job->ctx, &draw));
}

/* Even with nothing to outline, so that selecting a node allocates nothing. */
static gso_result acquire_targets(outliner *work)
{
    const gso_render_job *job = work->job;
    const int samples = gso_min_int(MASK_SAMPLES, gso_context_capabilities(job->ctx)->max_samples);
    gso_pool *pool = &job->renderer->buffers;
    gso_pool_target_key key = {
        job->plan.area.width, job->plan.area.height, 1, {GSO_FORMAT_RGBA8}, 1};
    GSO_TRY(gso_pool_acquire_target(job->ctx, pool, key, &work->layer));
    key.colors[0] = GSO_FORMAT_RG8;
    GSO_TRY(gso_pool_acquire_target(job->ctx, pool, key, &work->rows));
    key.colors[0] = GSO_FORMAT_R8;
    key.samples = gso_max_int(samples, 1);
    return gso_pool_acquire_target(job->ctx, pool, key, &work->mask);
}

gso_result gso_outlines_draw(gso_render_job *job)
{
    outliner work = {job, gso_frustum_from_matrix(job->camera.view_projection, GLMS_VEC3_ZERO),
                     .list = &job->renderer->lists[GSO_PASS_SILHOUETTE]};
    GSO_TRY(acquire_targets(&work));
    GSO_TRY(gso_pass_view_upload(job, &job->steady_view_projection, job->camera.eye, &work.view));
    for (int i = 0; i < job->desc->outline_count; i++) {
        const gso_outline *outline = &job->desc->outlines[i];
        const float width = outline->width > 0.0f ? outline->width : DEFAULT_WIDTH;
        GSO_TRY(list_nodes(&work, outline));
        if (work.list->count == 0) {
            continue;
        }
        const gso_rect area = area_around(&work, (int)width + 3);
        GSO_TRY(draw_mask(&work, outline, area));
        GSO_TRY(widen(&work, outline, width, area, false));
        GSO_TRY(widen(&work, outline, width, area, true));
        job->outlines = work.layer.colors[0];
    }
    return GSO_OK;
}

void gso_outlines_list_utilities(gso_utility_list *list)
{
    gso_utility_list_add(list, widening_variant(false));
    gso_utility_list_add(list, widening_variant(true));
}
