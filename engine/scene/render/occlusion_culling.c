#include "scene/render/indirect/screen_map.h"

#include "base/error.h"
#include "base/numbers.h"
#include "scene/nodes/deformation.h"

#include <gesso/capabilities.h>

enum {
    TILE_SIZE = 8, /* each level has a texel for this many of the one before, along an axis */
    LEVEL_COUNT = 2,
    /* Nodes are tested together while they have at most this many triangles: for a command, or a
     * call. */
    COMMAND_TRIANGLES = 256,
    CALL_TRIANGLES = 4096,
    STREAM_CHUNK_SIZE = 256 * 1024
};

/* As shaders/scene/occlusion/test.glsl reads it. */
typedef struct tested_item {
    gso_vec3 least; /* this and `most` are its box, from the eye */
    uint32_t word;  /* where its command starts */
    gso_vec3 most;
    uint32_t indexed;
    uint32_t count;
    uint32_t instance_count;
    uint32_t first;
    uint32_t base_instance;
} tested_item;

static const char label[] = "scene occlusion culling";

static gso_result create_kernel(gso_context *ctx, gso_kernel_desc desc, gso_kernel *kernel)
{
    desc.label = label;
    desc.internal = true;
    *kernel = kernel->id ? *kernel : gso_kernel_create(ctx, &desc);
    return gso_scene_created(ctx, kernel->id);
}

/* A node that fades is in two items. */
static size_t most_tested_items(const gso_render_job *job)
{
    return (gso_scene_has(job, GSO_HAS_LEVELS) ? 2 : 1) * (size_t)job->graph->instances.end + 1;
}

gso_result gso_occlusion_prepare(const gso_render_job *job)
{
    gso_context *ctx = job->ctx;
    gso_occlusion_culler *culler = &job->renderer->occlusion;
    GSO_TRY(
        create_kernel(ctx,
                      (gso_kernel_desc){.source = {"#include <gesso/scene/occlusion/reduce.glsl>"},
                                        .format = GSO_FORMAT_R32F},
                      &culler->reduce));
    GSO_TRY(create_kernel(
        ctx, (gso_kernel_desc){GSO_KERNEL_FULL, {"#include <gesso/scene/occlusion/test.glsl>"}},
        &culler->test));
    if (!culler->boxes.id) {
        culler->boxes = gso_stream_create(ctx, &(gso_stream_desc){.usage = GSO_BUFFER_STORAGE,
                                                                  .chunk_size = STREAM_CHUNK_SIZE,
                                                                  .label = label,
                                                                  .internal = true});
        GSO_TRY(gso_scene_created(ctx, culler->boxes.id));
    }
    for (int i = 0; i < GSO_COUNT(culler->commands); i++) {
        GSO_TRY(gso_growing_buffer_fit(ctx, &culler->commands[i],
                                       GSO_BUFFER_STORAGE | GSO_BUFFER_INDIRECT,
                                       most_tested_items(job) * sizeof(gso_draw_command), label));
    }
    return gso_growing_buffer_fit(ctx, &culler->counter, GSO_BUFFER_STORAGE, sizeof(uint32_t),
                                  label);
}

static gso_result reduce_depth(const gso_render_job *job, gso_texture depth,
                               gso_texture levels[LEVEL_COUNT])
{
    gso_pool_texture_key key = {GSO_FORMAT_R32F, job->plan.buffer.width, job->plan.buffer.height};
    for (int level = 0; level < LEVEL_COUNT; level++) {
        key.width = (int)gso_divide_up((size_t)key.width, TILE_SIZE);
        key.height = (int)gso_divide_up((size_t)key.height, TILE_SIZE);
        GSO_TRY(gso_pool_acquire_texture(job->ctx, &job->renderer->buffers, key, &levels[level]));
        const gso_binding finer =
            gso_bind_texture("finer", level == 0 ? depth : levels[level - 1], (gso_sampler){0});
        GSO_TRY(
            gso_kernel_run(job->ctx, job->renderer->occlusion.reduce,
                           &(gso_run_desc){levels[level], .bindings = &finer, .binding_count = 1}));
    }
    return GSO_OK;
}

static gso_result split_items(const gso_render_job *job, gso_draw_list *list)
{
    gso_scene_renderer *renderer = job->renderer;
    gso_draw_list *whole = &renderer->culling.unsorted;
    const uint32_t triangles =
        gso_context_capabilities(job->ctx)->multi_draw ? COMMAND_TRIANGLES : CALL_TRIANGLES;
    GSO_TRY(gso_draw_list_start(job, whole, list->count));
    GSO_TRY(GSO_GROW(job->ctx, list->items, list->capacity, most_tested_items(job)));
    whole->count = list->count;
    memcpy(whole->items, list->items, list->count * sizeof *list->items);
    list->count = 0;
    for (size_t i = 0; i < whole->count; i++) {
        gso_draw_item part = whole->items[i];
        const uint32_t end = part.instances.first + part.instances.count;
        const uint32_t each = renderer->states.records[part.record].triangle_count + 1;
        const uint32_t step = each < triangles ? triangles / each : 1;
        for (; part.instances.first < end; part.instances.first += step) {
            part.instances.count = (uint32_t)gso_min_size(step, end - part.instances.first);
            list->items[list->count++] = part;
        }
    }
    return GSO_OK;
}

/* From the eye, and a little larger than rounding could make a node hide itself. */
static gso_bounds box_of(const gso_render_job *job, const gso_draw_item *item)
{
    const gso_node_batch *batch = gso_draw_item_batch(job, item);
    gso_bounds box = gso_bounds_empty();
    if (!job->renderer->states.states[item->state].picked) {
        box = gso_instances_bounds(batch, item->instances.first, item->instances.count);
    }
    for (uint32_t i = 0;
         job->renderer->states.states[item->state].picked && i < item->instances.count; i++) {
        const gso_bounds one = gso_instances_bounds(batch, gso_draw_item_instance(job, item, i), 1);
        gso_bounds_merge(&box, &one);
    }
    const float slack = 2.0f * gso_rounding_at(gso_bounds_center(&box)) +
                        1e-3f * glms_vec3_max(gso_bounds_extent(&box));
    const gso_camera_view *camera = &job->camera;
    const float depth = gso_bounds_depths(&box, camera->eye.position, camera->forward).farthest;
    const float pixel = job->block.pixel_size * (camera->perspective ? fabsf(depth) : 1.0f);
    box = gso_bounds_shift(&box, glms_vec3_negate(camera->eye.position));
    return gso_bounds_widen(&box,
                            slack + (batch->key.copies ? job->graph->overhang * pixel : 0.0f));
}

static gso_result upload_items(const gso_render_job *job, const gso_draw_list *list,
                               gso_buffer_range *range)
{
    const gso_draw_states *states = &job->renderer->states;
    const gso_stream stream = job->renderer->occlusion.boxes;
    const bool has_bases = gso_context_capabilities(job->ctx)->base_instance;
    tested_item *tested = gso_stream_map(job->ctx, stream, list->count * sizeof *tested, range);
    if (!tested) {
        return gso_scene_last_result(job->ctx);
    }
    size_t offset = 0;
    for (size_t i = 0; i < list->count; i++) {
        const gso_draw_item *item = &list->items[i];
        const gso_draw_state *state = &states->states[item->state];
        const gso_range elements = states->records[item->record].elements;
        const gso_bounds box = box_of(job, item);
        const bool starts = i == 0 || item[-1].state != item->state;
        offset = starts ? i * sizeof(gso_draw_command)
                        : offset + gso_indirect_command_size(state->indexed);
        tested[i] =
            (tested_item){box.min,        (uint32_t)(offset / sizeof(uint32_t)),
                          box.max,        state->indexed,
                          elements.count, gso_draw_item_count(job, item),
                          elements.first, has_bases && !state->copied ? item->instances.first : 0};
    }
    return gso_stream_commit(job->ctx, stream, list->count * sizeof *tested);
}

static gso_result cull_list(const gso_render_job *job, gso_pass_kind kind,
                            const gso_texture levels[LEVEL_COUNT])
{
    const gso_occlusion_culler *culler = &job->renderer->occlusion;
    gso_draw_list *list = &job->renderer->lists[kind];
    GSO_TRY(split_items(job, list));
    if (list->count == 0) {
        return GSO_OK;
    }
    gso_buffer_range items;
    GSO_TRY(upload_items(job, list, &items));
    list->indirect.buffer = culler->commands[kind == GSO_PASS_DEPTH].handle;
    const gso_binding bindings[] = {
        gso_bind_range("item_block", items, GSO_ACCESS_READ),
        gso_bind_buffer("command_block", list->indirect.buffer, GSO_ACCESS_WRITE),
        gso_bind_buffer("counter_block", culler->counter.handle, GSO_ACCESS_READ_WRITE),
        gso_bind_int("counts", kind == GSO_PASS_OPAQUE),
        gso_bind_texture("fine_tiles", levels[0], (gso_sampler){0}),
        gso_bind_texture("coarse_tiles", levels[1], (gso_sampler){0}),
        gso_bind_values("view_projection", GSO_VALUE_MAT4, &job->block.view_projection, 1),
        gso_bind_ivec2("view_size", job->plan.buffer.width, job->plan.buffer.height),
    };
    return gso_kernel_run(job->ctx, culler->test,
                          &(gso_run_desc){.size = {(uint32_t)list->count},
                                          .bindings = bindings,
                                          .binding_count = GSO_COUNT(bindings)});
}

gso_result gso_occlusion_cull(gso_render_job *job)
{
    gso_occlusion_culler *culler = &job->renderer->occlusion;
    culler->has_counted = false;
    if (!gso_occlusion_is_on(job)) {
        return GSO_OK;
    }
    GSO_TRY(gso_occlusion_prepare(job));
    gso_pooled_target occluders = job->buffer;
    GSO_TRY(job->plan.shares_depth ? GSO_OK
                                   : gso_opaque_depth_draw(job, GSO_OCCLUDERS, &occluders));
    gso_texture levels[LEVEL_COUNT];
    GSO_TRY(reduce_depth(job, occluders.depth, levels));
    gso_pool_release(&job->renderer->buffers, job->plan.shares_depth ? 0 : occluders.target.id);
    GSO_TRY(gso_buffer_clear(job->ctx, (gso_buffer_range){culler->counter.handle}));
    GSO_TRY(cull_list(job, GSO_PASS_DEPTH, levels));
    GSO_TRY(cull_list(job, GSO_PASS_OPAQUE, levels));
    culler->has_counted = true;
    return gso_stream_advance(job->ctx, culler->boxes);
}

gso_result gso_scene_count_occluded(gso_context *ctx, gso_scene scene, uint64_t *count)
{
    gso_scene_graph *graph = NULL;
    GSO_TRY(gso_scene_graph_resolve(ctx, scene, &graph));
    if (!count) {
        return GSO_BAD_ARGUMENT(ctx, count);
    }
    const gso_scene_renderer *renderer = (const gso_scene_renderer *)graph->renderer;
    uint32_t counted = 0;
    if (renderer && renderer->occlusion.has_counted) {
        GSO_TRY(
            gso_buffer_read(ctx, renderer->occlusion.counter.handle, 0, &counted, sizeof counted));
    }
    *count = counted;
    return GSO_OK;
}

void gso_occlusion_culler_free(gso_context *ctx, gso_occlusion_culler *culler)
{
    gso_kernel_destroy(ctx, culler->reduce);
    gso_kernel_destroy(ctx, culler->test);
    gso_stream_destroy(ctx, culler->boxes);
    for (int i = 0; i < GSO_COUNT(culler->commands); i++) {
        gso_growing_buffer_free(ctx, &culler->commands[i]);
    }
    gso_growing_buffer_free(ctx, &culler->counter);
}
