#include "scene/render/raster/dispatches.h"

#include "base/error.h"
#include "base/numbers.h"
#include "scene/render/pass_bindings.h"
#include "scene/render/raster/buffers.h"
#include "scene/render/raster/table.h"

#include <gesso/capabilities.h>

enum {
    SUBPIXELS = 256,
    TRIANGLES_IN_GROUP = 64, /* these three are the shaders' group sizes */
    TILE_SIDE = 8,
    STARTED_IN_GROUP = 128
};

/* As shaders/scene/raster/view.glsl reads it. */
typedef struct raster_block {
    gso_rect area;          /* of the target */
    int32_t center[2];      /* of the viewport, in subpixels from the area's corner */
    gso_vec2 half_viewport; /* in subpixels */
    int32_t bottom_up;
    int32_t color_count;
    int32_t color_words;
    uint32_t queue_capacity;
    uint32_t item_count;
    int32_t merges;
    uint32_t padding[2];
    gso_color backgrounds[2];
} raster_block;

typedef struct raster_pass {
    const gso_render_job *job;
    gso_compute_rasterizer *kept;
    const gso_scene_pass *pass;
    gso_visibility_output output;
    raster_block block;
    gso_visibility_picture picture;
    int sweeps; /* over the triangles */
    gso_pass_bindings bindings;
} raster_pass;

static gso_rect rect_or(gso_rect rect, gso_rect fallback)
{
    return rect.width > 0 ? rect : fallback;
}

static void describe_block(raster_pass *work, const gso_target_info *target)
{
    const gso_scene_pass *pass = work->pass;
    const gso_rect area =
        rect_or(pass->target->area, (gso_rect){0, 0, target->width, target->height});
    const gso_rect viewport = rect_or(pass->viewport, area);
    const int half = SUBPIXELS / 2;
    work->block = (raster_block){
        area,
        {(viewport.x - area.x) * SUBPIXELS + viewport.width * half,
         (viewport.y - area.y) * SUBPIXELS + viewport.height * half},
        {(float)(viewport.width * half), (float)(viewport.height * half)},
        target->bottom_up,
        gso_visibility_color_count(&work->output),
        gso_visibility_color_words(&work->output),
        gso_visibility_queue_capacity((size_t)area.width * (size_t)area.height),
        .merges = !work->output.whole,
        .backgrounds = {pass->target->colors[0].clear, pass->target->colors[1].clear},
    };
    work->picture.area = area;
}

static size_t pixels_in(gso_rect area)
{
    return (size_t)area.width * (size_t)area.height;
}

static size_t count_queues(const raster_pass *work)
{
    return work->kept->rasterizing.count * (size_t)work->sweeps;
}

/* In rows, since an axis takes only so many. */
static gso_dispatch_desc groups_for(size_t count, size_t in_group)
{
    const size_t most_in_row = 65535;
    const size_t groups = gso_divide_up(count, in_group);
    const size_t rows = gso_max_size(gso_divide_up(groups, most_in_row), 1);
    return (gso_dispatch_desc){.groups = {(uint32_t)gso_divide_up(groups, rows), (uint32_t)rows}};
}

static gso_binding with_access(gso_binding binding, gso_access access)
{
    binding.access = access;
    return binding;
}

static gso_result start(raster_pass *work)
{
    gso_context *ctx = work->job->ctx;
    const gso_compute_rasterizer *kept = work->kept;
    gso_buffer_range block;
    gso_buffer_range table;
    work->block.item_count = kept->item_count;
    GSO_TRY(gso_stream_write(ctx, kept->stream, &work->block, sizeof work->block, &block));
    GSO_TRY(gso_stream_write(ctx, kept->stream, kept->words, kept->word_count * sizeof(uint32_t),
                             &table));
    work->picture.block = gso_bind_range("gso_raster_block", block, GSO_ACCESS_READ);
    work->picture.keys = gso_bind_buffer("gso_key_block", kept->keys.handle, GSO_ACCESS_READ);
    work->picture.colors = gso_bind_buffer("gso_color_block", kept->colors.handle, GSO_ACCESS_READ);
    const uint32_t counts[] = {
        (uint32_t)(gso_visibility_key_size(&work->output, pixels_in(work->block.area)) /
                   sizeof(gso_vec4)),
        (uint32_t)(kept->word_count / 4),
        (uint32_t)(count_queues(work) * GSO_QUEUE_HEADER_WORDS / 4)};
    const gso_binding bindings[] = {
        work->picture.block,
        with_access(work->picture.keys, GSO_ACCESS_WRITE),
        gso_bind_range("gso_upload_block", table, GSO_ACCESS_READ),
        gso_bind_buffer("gso_table_block", kept->table.handle, GSO_ACCESS_WRITE),
        gso_bind_buffer("gso_queue_block", kept->queue.handle, GSO_ACCESS_WRITE),
        gso_bind_values("counts", GSO_VALUE_UVEC3, counts, 1),
    };
    const size_t most = gso_max_size(counts[0], gso_max_size(counts[1], counts[2]));
    return gso_utility_dispatch(ctx, gso_visibility_start_utility(),
                                groups_for(most, STARTED_IN_GROUP), bindings, GSO_COUNT(bindings));
}

static void bind_run(raster_pass *work, const gso_visibility_run *run)
{
    static const char *const blocks[GSO_ATTRIBUTE_COUNT] = {
        "gso_position_block", "gso_normal_block", "gso_tangent_block", "gso_vertex_color_block",
        "gso_uv0_block",      "gso_uv1_block",    "gso_uv2_block",     "gso_uv3_block"};
    gso_pass_bindings *bindings = &work->bindings;
    const gso_geometry_arena *arena = run->state->arena;
    const gso_buffer table = work->kept->table.handle;
    gso_pass_bindings_start_state(bindings, run->state);
    gso_pass_bindings_add(bindings, work->picture.block);
    gso_pass_bindings_add(bindings, gso_bind_buffer("gso_table_block", table, GSO_ACCESS_READ));
    gso_pass_bindings_add(bindings,
                          gso_bind_buffer("gso_index_block",
                                          arena->indices.size ? arena->indices.handle : table,
                                          GSO_ACCESS_READ));
    for (gso_attribute attribute = 0; attribute < GSO_ATTRIBUTE_COUNT; attribute++) {
        if (arena->attributes & 1U << attribute) {
            gso_pass_bindings_add(bindings, gso_bind_buffer(blocks[attribute],
                                                            arena->vertices[attribute].handle,
                                                            GSO_ACCESS_READ));
        }
    }
    if (run->state->material) {
        const gso_buffer rows =
            gso_material_block_range(work->job->ctx, run->state->material).buffer;
        gso_pass_bindings_add(bindings,
                              gso_bind_buffer("gso_material_block", rows, GSO_ACCESS_READ));
    }
    if (run->material) {
        gso_pass_bindings_add_material(bindings, run->material);
    }
}

static gso_result dispatch_run(const raster_pass *work, const gso_visibility_run *run,
                               gso_dispatch_desc desc, const char *name)
{
    desc.program = run->program;
    desc.bindings = work->bindings.items;
    desc.binding_count = work->bindings.count;
    desc.label = name;
    return gso_dispatch(work->job->ctx, &desc);
}

static gso_result rasterize_run(raster_pass *work, const gso_visibility_run *run, size_t queue)
{
    const gso_compute_rasterizer *kept = work->kept;
    const gso_buffer commands = work->pass->list->indirect.buffer;
    const uint32_t list[] = {run->first_word, run->item_count, run->triangle_count};
    const uint32_t queue_words[] = {(uint32_t)(GSO_QUEUE_HEADER_WORDS * queue),
                                    (uint32_t)(GSO_QUEUE_HEADER_WORDS * count_queues(work))};
    const gso_binding bindings[] = {
        with_access(work->picture.keys, GSO_ACCESS_READ_WRITE),
        gso_bind_buffer("gso_queue_block", kept->queue.handle, GSO_ACCESS_READ_WRITE),
        gso_bind_buffer("gso_command_block", commands.id ? commands : kept->table.handle,
                        GSO_ACCESS_READ),
        gso_bind_values("gso_work", GSO_VALUE_UVEC3, list, 1),
        gso_bind_values("gso_queue_words", GSO_VALUE_UVEC2, queue_words, 1),
        gso_bind_int("gso_second_sweep", queue >= kept->rasterizing.count),
        gso_bind_int("gso_takes_parts", false),
    };
    bind_run(work, run);
    for (int i = 0; i < GSO_COUNT(bindings); i++) {
        gso_pass_bindings_add(&work->bindings, bindings[i]);
    }
    GSO_TRY(dispatch_run(work, run, groups_for(run->triangle_count, TRIANGLES_IN_GROUP),
                         "scene triangles"));
    work->bindings.items[work->bindings.count - 1] = gso_bind_int("gso_takes_parts", true);
    const gso_dispatch_desc parts = {
        .indirect = {kept->queue.handle, queue_words[0] * sizeof(uint32_t)}};
    return dispatch_run(work, run, parts, "scene large triangles");
}

static gso_result shade_run(raster_pass *work, uint32_t index)
{
    const gso_visibility_run *run = &work->kept->shading.items[index];
    bind_run(work, run);
    gso_pass_bindings_add(&work->bindings, with_access(work->picture.keys, GSO_ACCESS_READ_WRITE));
    gso_pass_bindings_add(&work->bindings, with_access(work->picture.colors, GSO_ACCESS_WRITE));
    gso_pass_bindings_add(&work->bindings, gso_bind_uint("gso_run", index));
    return dispatch_run(work, run, gso_groups_over(work->block.area, TILE_SIDE, TILE_SIDE),
                        "scene shading");
}

static gso_result shade_sky(const raster_pass *work)
{
    gso_sky_bindings sky;
    gso_sky_bind(work->job, &sky);
    sky.items[sky.count++] = work->picture.block;
    sky.items[sky.count++] = work->picture.keys;
    sky.items[sky.count++] = with_access(work->picture.colors, GSO_ACCESS_WRITE);
    return gso_utility_dispatch(
        work->job->ctx, gso_visibility_sky_utility(work->job, &work->output),
        gso_groups_over(work->block.area, TILE_SIDE, TILE_SIDE), sky.items, sky.count);
}

gso_result gso_visibility_shade(const gso_render_job *job, const gso_scene_pass *pass,
                                const gso_target_info *target, const gso_visibility_output *output,
                                gso_visibility_picture *picture)
{
    gso_compute_rasterizer *kept = &job->renderer->rasterizer;
    const gso_pass_features features = gso_scene_pass_features(job, pass);
    raster_pass work;
    work.job = job;
    work.kept = kept;
    work.pass = pass;
    work.output = *output;
    work.sweeps =
        gso_visibility_color_count(output) == 0 || gso_context_capabilities(job->ctx)->atomics64
            ? 1
            : 2;
    describe_block(&work, target);
    GSO_TRY(gso_visibility_table_build(job, pass, features, output->samples));
    /* The part of a shadow tile that is drawn changes with the view, so all of it gets room. */
    GSO_TRY(gso_visibility_fit_buffers(job, output,
                                       pixels_in(rect_or(pass->viewport, work.block.area))));
    GSO_TRY(start(&work));
    gso_pass_bindings_start(&work.bindings, job, pass, features);
    for (size_t queue = 0; queue < count_queues(&work); queue++) {
        GSO_TRY(
            rasterize_run(&work, &kept->rasterizing.items[queue % kept->rasterizing.count], queue));
        /* The GPU starts on the first while the CPU gives the rest. */
        GSO_TRY(queue == 0 ? gso_context_flush(job->ctx) : GSO_OK);
    }
    for (uint32_t run = 0; run < kept->shading.count; run++) {
        GSO_TRY(shade_run(&work, run));
    }
    *picture = work.picture;
    return pass->has_sky ? shade_sky(&work) : GSO_OK;
}
