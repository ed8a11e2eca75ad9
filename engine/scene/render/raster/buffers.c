#include "scene/render/raster/buffers.h"

#include "base/error.h"
#include "base/numbers.h"
#include "scene/render/raster/table.h"

#include <gesso/capabilities.h>

enum {
    PART_SIZE = 2 * sizeof(uint32_t),
    FEWEST_PARTS = 4096,
    MOST_PARTS = 1 << 20,
    STREAM_CHUNK_SIZE = 256 * 1024
};

static const char label[] = "scene rasteriser";

size_t gso_visibility_key_size(const gso_visibility_output *output, size_t pixels)
{
    const size_t size =
        gso_visibility_color_count(output) > 0 ? sizeof(uint64_t) : sizeof(uint32_t);
    return gso_round_up(pixels * (size_t)output->samples * size, sizeof(gso_vec4));
}

static size_t color_size(const gso_visibility_output *output, size_t pixels)
{
    const int words = gso_visibility_color_count(output) * gso_visibility_color_words(output);
    return pixels * (size_t)(output->samples * words) * sizeof(uint32_t);
}

uint32_t gso_visibility_queue_capacity(size_t pixels)
{
    return (uint32_t)gso_min_size(gso_round_up(pixels / 4 + 1, FEWEST_PARTS), MOST_PARTS);
}

static gso_result fit(gso_context *ctx, gso_growing_buffer *buffer, size_t size)
{
    return gso_growing_buffer_fit(ctx, buffer, GSO_BUFFER_STORAGE | GSO_BUFFER_INDIRECT,
                                  gso_round_up(gso_max_size(size, 1), sizeof(gso_vec4)), label);
}

gso_result gso_visibility_fit_buffers(const gso_render_job *job,
                                      const gso_visibility_output *output, size_t pixels)
{
    gso_context *ctx = job->ctx;
    gso_compute_rasterizer *kept = &job->renderer->rasterizer;
    if (!kept->stream.id) {
        kept->stream = gso_stream_create(
            ctx, &(gso_stream_desc){GSO_BUFFER_STORAGE | GSO_BUFFER_UNIFORM, STREAM_CHUNK_SIZE,
                                    .label = label, .internal = true});
        GSO_TRY(gso_scene_created(ctx, kept->stream.id));
    }
    const size_t most_queues = 2 * kept->rasterizing.capacity;
    GSO_TRY(fit(ctx, &kept->table, kept->word_capacity * sizeof(uint32_t)));
    GSO_TRY(fit(ctx, &kept->keys, gso_visibility_key_size(output, pixels)));
    GSO_TRY(fit(ctx, &kept->colors, color_size(output, pixels)));
    return fit(ctx, &kept->queue,
               most_queues * GSO_QUEUE_HEADER_WORDS * sizeof(uint32_t) +
                   (size_t)gso_visibility_queue_capacity(pixels) * PART_SIZE);
}

/* A stream makes its first chunk when it is first written to. */
gso_result gso_visibility_reserve(const gso_render_job *job, const gso_render_plan *fullest)
{
    if (!gso_visibility_is_available(job)) {
        return GSO_OK;
    }
    const size_t side = (size_t)job->renderer->shadows.size.resolution;
    const gso_visibility_output picture = gso_visibility_output_of(job, fullest);
    const gso_visibility_output shadow = {.samples = 1};
    const size_t pixels = (size_t)fullest->buffer.width * (size_t)fullest->buffer.height;
    const uint32_t word = 0;
    gso_buffer_range range;
    GSO_TRY(gso_visibility_table_reserve(job, job->renderer->lists[GSO_PASS_OPAQUE].capacity));
    GSO_TRY(gso_visibility_fit_buffers(
        job, &shadow, gso_visibility_has_room(job, &shadow, side * side) ? side * side : 0));
    GSO_TRY(gso_visibility_fit_buffers(
        job, &picture, gso_visibility_has_room(job, &picture, pixels) ? pixels : 0));
    GSO_TRY(
        gso_stream_write(job->ctx, job->renderer->rasterizer.stream, &word, sizeof word, &range));
    return gso_stream_advance(job->ctx, job->renderer->rasterizer.stream);
}

bool gso_visibility_has_room(const gso_render_job *job, const gso_visibility_output *output,
                             size_t pixels)
{
    const size_t most_samples = (size_t)1
                                << 26; /* so that 32 bits count the words of their colours */
    return (output->samples == 1 || output->samples == 4) &&
           pixels <= most_samples / (size_t)output->samples &&
           gso_max_size(gso_visibility_key_size(output, pixels), color_size(output, pixels)) <=
               gso_context_capabilities(job->ctx)->max_storage_block_size;
}

void gso_visibility_free(gso_context *ctx, gso_compute_rasterizer *rasterizer)
{
    gso_scene_free(ctx, rasterizer->states);
    gso_scene_free(ctx, rasterizer->words);
    gso_scene_free(ctx, rasterizer->rasterizing.items);
    gso_scene_free(ctx, rasterizer->shading.items);
    gso_stream_destroy(ctx, rasterizer->stream);
    gso_growing_buffer_free(ctx, &rasterizer->table);
    gso_growing_buffer_free(ctx, &rasterizer->keys);
    gso_growing_buffer_free(ctx, &rasterizer->colors);
    gso_growing_buffer_free(ctx, &rasterizer->queue);
}
