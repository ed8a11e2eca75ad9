#include "scene/renderer.h"

#include "base/error.h"
#include "base/memory.h"

enum {
    STREAM_CHUNK_SIZE = 256 * 1024,
    IDLE_RENDERS = 16 /* after which a buffer is freed */
};

static void free_color_buffer(gso_context *ctx, gso_color_buffer *buffer)
{
    gso_target_destroy(ctx, buffer->target);
    gso_texture_destroy(ctx, buffer->texture);
    *buffer = (gso_color_buffer){0};
}

static void free_shadow_map(gso_context *ctx, gso_shadow_map *map)
{
    for (int layer = 0; layer < GSO_MAX_SHADOW_LAYERS; layer++) {
        gso_target_destroy(ctx, map->layers[layer]);
    }
    gso_texture_destroy(ctx, map->texture);
    *map = (gso_shadow_map){0};
}

void gso_renderer_destroy(gso_context *ctx, gso_renderer *renderer)
{
    if (!renderer) {
        return;
    }
    for (int i = 0; i < GSO_MAX_COLOR_BUFFERS; i++) {
        free_color_buffer(ctx, &renderer->buffers[i]);
    }
    free_shadow_map(ctx, &renderer->shadow_map);
    gso_stream_destroy(ctx, renderer->stream);
    gso_table_free(ctx, &renderer->light_table);
    gso_scene_free(ctx, renderer->lights);
    gso_scene_free(ctx, renderer->batch_order);
    gso_scene_free(ctx, renderer->depth_order);
    gso_scene_free(ctx, renderer->singles.runs);
    gso_scene_free(ctx, renderer->opaque.runs);
    gso_scene_free(ctx, renderer->transmissive.runs);
    gso_scene_free(ctx, renderer->blended.runs);
    gso_scene_free(ctx, renderer);
}

gso_result gso_renderer_begin(gso_context *ctx, gso_graph *graph)
{
    if (!graph->renderer) {
        graph->renderer = gso_allocate_zeroed(gso_context_allocator(ctx), 1, sizeof(gso_renderer));
    }
    gso_renderer *renderer = graph->renderer;
    if (!renderer) {
        return gso_scene_out_of_memory(ctx);
    }
    renderer->render_count++;
    for (int i = 0; i < GSO_MAX_COLOR_BUFFERS; i++) {
        gso_color_buffer *buffer = &renderer->buffers[i];
        if (buffer->target.id && renderer->render_count - buffer->last_use > IDLE_RENDERS) {
            free_color_buffer(ctx, buffer);
        }
    }
    if (!renderer->stream.id) {
        const gso_stream_desc desc = {
            .usage = GSO_BUFFER_VERTEX | GSO_BUFFER_UNIFORM,
            .chunk_size = STREAM_CHUNK_SIZE,
            .label = "scene frames",
            .internal = true,
        };
        renderer->stream = gso_stream_create(ctx, &desc);
    }
    return gso_scene_created(ctx, renderer->stream.id);
}

static gso_result create_color_buffer(gso_context *ctx, gso_color_buffer_key key,
                                      gso_color_buffer *buffer)
{
    const gso_texture_desc texture = {
        .format = key.format,
        .width = key.width,
        .height = key.height,
        .level_count = key.level_count,
        .alpha_mode = GSO_ALPHA_PREMULTIPLIED,
        .uninitialized = true,
        .label = "scene buffer",
        .internal = true,
    };
    buffer->texture = gso_texture_create(ctx, &texture);
    GSO_TRY(gso_scene_created(ctx, buffer->texture.id));
    const gso_target_desc target = {
        .colors[0].texture = buffer->texture,
        .depth.format = GSO_FORMAT_DEPTH24,
        .samples = key.samples,
        .label = "scene buffer",
        .internal = true,
    };
    buffer->target = gso_target_create(ctx, &target);
    GSO_TRY(gso_scene_created(ctx, buffer->target.id));
    buffer->key = key;
    return GSO_OK;
}

gso_result gso_renderer_color_buffer(gso_context *ctx, gso_renderer *renderer,
                                     gso_color_buffer_key key, gso_color_buffer *buffer)
{
    gso_color_buffer *found = NULL;
    gso_color_buffer *oldest = renderer->buffers;
    for (int i = 0; i < GSO_MAX_COLOR_BUFFERS; i++) {
        gso_color_buffer *candidate = &renderer->buffers[i];
        found = memcmp(&candidate->key, &key, sizeof key) == 0 ? candidate : found;
        oldest = candidate->last_use < oldest->last_use ? candidate : oldest;
    }
    if (!found) {
        found = oldest;
        free_color_buffer(ctx, found);
        GSO_TRY(create_color_buffer(ctx, key, found));
    }
    found->last_use = renderer->render_count;
    *buffer = *found;
    return GSO_OK;
}

gso_result gso_renderer_fit_shadow_map(gso_context *ctx, gso_renderer *renderer, int resolution,
                                       int layer_count)
{
    gso_shadow_map *map = &renderer->shadow_map;
    if (map->resolution == resolution && map->layer_count >= layer_count) {
        return GSO_OK;
    }
    free_shadow_map(ctx, map);
    const gso_texture_desc texture = {
        .kind = GSO_TEXTURE_ARRAY,
        .format = GSO_FORMAT_DEPTH24,
        .width = resolution,
        .height = resolution,
        .depth = layer_count,
        .uninitialized = true,
        .label = "scene shadows",
        .internal = true,
    };
    map->texture = gso_texture_create(ctx, &texture);
    GSO_TRY(gso_scene_created(ctx, map->texture.id));
    for (int layer = 0; layer < layer_count; layer++) {
        const gso_target_desc target = {
            .depth = {.texture = map->texture, .layer = layer},
            .depth_only = true,
            .label = "scene shadows",
            .internal = true,
        };
        map->layers[layer] = gso_target_create(ctx, &target);
        GSO_TRY(gso_scene_created(ctx, map->layers[layer].id));
    }
    map->resolution = resolution;
    map->layer_count = layer_count;
    return GSO_OK;
}

gso_result gso_render_job_upload_block(gso_render_job *job)
{
    return gso_stream_write(job->ctx, job->renderer->stream, &job->block, sizeof job->block,
                            &job->block_range);
}

gso_result gso_render_job_end_pass(const gso_render_job *job, gso_result drawn)
{
    const gso_result ended = gso_pass_end(job->ctx);
    return drawn != GSO_OK ? drawn : ended;
}
