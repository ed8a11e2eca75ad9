/* Opening and closing the canvas. */
#include "canvas/canvas.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/numbers.h"
#include "base/srgb.h"

#include <gesso/capabilities.h>
#include <gesso/pass.h>

#include <string.h>

/* Frees what can be made again. */
static void release_storage(gso_context *ctx, gso_canvas *canvas)
{
    const gso_allocator *allocator = gso_context_allocator(ctx);
    gso_canvas_variants_clear(&canvas->variants);
    gso_tiled_clear(ctx, &canvas->tiled);
    gso_sprite_atlas_clear(ctx, &canvas->atlas);
    gso_premultiplied_clear(ctx, &canvas->copies);
    gso_tile_table_free(ctx, &canvas->tiles);
    gso_layer_painter_clear(ctx, &canvas->layers.painter);
    gso_deallocate(allocator, canvas->layers.open);
    for (int index = 0; index < 4; index++) {
        gso_sampler_destroy(ctx, canvas->samplers[index / 2][index % 2]);
    }
    gso_stream_destroy(ctx, canvas->stream);
    gso_stream_destroy(ctx, canvas->long_stream);
    gso_texture_destroy(ctx, canvas->blank);
    gso_deallocate(allocator, canvas->pieces);
    gso_deallocate(allocator, canvas->details);
    gso_deallocate(allocator, canvas->saved);
    gso_deallocate(allocator, canvas->points);
    gso_deallocate(allocator, canvas->effect.storage);
    const gso_tile_table emptied = canvas->tiles;
    memset(canvas, 0, sizeof *canvas);
    canvas->tiles = emptied;
}

static void destroy_canvas(gso_context *ctx, void *data)
{
    gso_canvas *canvas = data;
    gso_run_release_textures(ctx, &canvas->run);
    gso_effect_in_use_end(canvas);
    release_storage(ctx, canvas);
}

static void trim_canvas(gso_context *ctx, void *data)
{
    gso_canvas *canvas = data;
    if (canvas->mode == GSO_CANVAS_CLOSED) {
        release_storage(ctx, canvas);
    }
}

/* A loss ends the pass, so it ends a canvas that was left open too. */
static gso_result restore_canvas(gso_context *ctx, void *data)
{
    gso_canvas *canvas = data;
    if (canvas->mode == GSO_CANVAS_DRAWING) {
        gso_queue_discard(canvas);
        gso_effect_in_use_end(canvas);
        canvas->mode = GSO_CANVAS_CLOSED;
    }
    canvas->tiles.cells.uploaded_count = 0;
    gso_layer_painter_clear(ctx, &canvas->layers.painter);
    gso_tiled_clear(ctx, &canvas->tiled);
    gso_sprite_atlas_clear(ctx, &canvas->atlas);
    gso_premultiplied_clear(ctx, &canvas->copies);
    return GSO_OK;
}

const gso_object_type gso_canvas_type = {
    .name = "canvas",
    .size = sizeof(gso_canvas),
    .destroy = destroy_canvas,
    .restore_early = restore_canvas,
    .trim = trim_canvas,
};

static bool allocate_queue(gso_context *ctx, gso_canvas *canvas)
{
    const gso_allocator *allocator = gso_context_allocator(ctx);
    canvas->ctx = ctx;
    canvas->stale_count = gso_object_stale_count(ctx);
    canvas->variants.label = "canvas";
    canvas->has_kernels = gso_context_capabilities(ctx)->rasterizer == GSO_RASTERIZER_COMPUTE;
    canvas->run_capacity = GSO_RUN_CAPACITY;
    const size_t capacity = canvas->has_kernels ? GSO_TILED_RUN_CAPACITY : GSO_RUN_CAPACITY;
    if (!canvas->pieces) {
        canvas->pieces = gso_allocate(allocator, capacity, sizeof *canvas->pieces);
    }
    if (!canvas->details) {
        canvas->details = gso_allocate_zeroed(allocator, capacity, sizeof *canvas->details);
    }
    return canvas->pieces && canvas->details;
}

gso_canvas *gso_canvas_prepare(gso_context *ctx)
{
    gso_canvas *canvas = gso_context_check(ctx) == GSO_OK ? gso_canvas_get(ctx) : NULL;
    if (!canvas) {
        return NULL;
    }
    if (canvas->mode != GSO_CANVAS_CLOSED) {
        gso_context_fail(ctx, GSO_ERROR_INVALID_STATE,
                         "canvas: a canvas or a batch is already open, and they do not nest");
        return NULL;
    }
    if (!allocate_queue(ctx, canvas)) {
        gso_context_fail(ctx, GSO_ERROR_OUT_OF_MEMORY, "canvas: out of memory");
        return NULL;
    }
    canvas->state = (gso_canvas_state){
        .transform = GSO_AFFINE_IDENTITY, .clip = GSO_EXTENT_EVERYWHERE, .opacity = 1.0f};
    canvas->run = (gso_canvas_run){0};
    canvas->unplaced.count = 0;
    canvas->saved_count = 0;
    canvas->layers.count = 0;
    canvas->layers.unopened_count = 0;
    canvas->layers.saved_floor = 0;
    gso_tile_table_begin_canvas(&canvas->tiles, gso_context_allocator(ctx));
    canvas->pixel_size = (gso_vec2){0.0f, 0.0f};
    canvas->owns_pass = false;
    canvas->target_storage = 0;
    canvas->failure.code = GSO_OK;
    return canvas;
}

/* Its alpha is negative if the target is to be kept. */
static gso_color clear_color_of(const gso_canvas_desc *desc)
{
    return gso_color_or(desc->clear, (gso_color){.a = -1.0f});
}

static gso_result open_pass(gso_canvas *canvas, const gso_canvas_desc *desc)
{
    gso_pass_desc pass = {.target = desc->target,
                          .depth.load = GSO_LOAD_KEEP,
                          .label = desc->label ? desc->label : "canvas"};
    for (int index = 0; index < GSO_MAX_COLOR_ATTACHMENTS; index++) {
        pass.colors[index].load = GSO_LOAD_KEEP;
    }
    gso_color color = clear_color_of(desc);
    if (color.a >= 0.0f) {
        if (canvas->linear) {
            color = (gso_color){gso_srgb_decode(color.r), gso_srgb_decode(color.g),
                                gso_srgb_decode(color.b), color.a};
        }
        pass.colors[0] = (gso_color_action){
            .clear = {color.r * color.a, color.g * color.a, color.b * color.a, color.a}};
    }
    GSO_TRY(gso_pass_begin(canvas->ctx, &pass));
    canvas->owns_pass = true;
    return GSO_OK;
}

/* What is wrong with a desc, or NULL. */
static const char *find_fault(gso_context *ctx, const gso_canvas_desc *desc,
                              const gso_target_info *target)
{
    if (target->color_count == 0 ||
        !gso_format_supports(ctx, target->color_formats[0], GSO_FORMAT_CAN_BLEND)) {
        return "the target has no colour that this device can blend; 32-bit floats need the "
               "float_blending capability";
    }
    if (!(desc->scale >= 0.0f) || isinf(desc->scale)) {
        return "the scale is negative or not finite";
    }
    if (desc->in_open_pass && clear_color_of(desc).a >= 0.0f) {
        return "a pass that is already open cannot be cleared";
    }
    return NULL;
}

static gso_result adopt_target(gso_canvas *canvas, const gso_canvas_desc *desc)
{
    gso_context *ctx = canvas->ctx;
    gso_target_info target;
    GSO_TRY(gso_target_get_info(ctx, desc->target, &target));
    const char *fault = find_fault(ctx, desc, &target);
    if (fault) {
        return gso_context_fail(ctx, GSO_ERROR_INVALID_ARGUMENT, "canvas: %s", fault);
    }
    canvas->linear = gso_format_describe(target.color_formats[0])->srgb ||
                     target.color_space == GSO_COLOR_SPACE_LINEAR;
    canvas->target = desc->target;
    gso_layer_painter_begin_canvas(&canvas->layers.painter, target.color_formats[0],
                                   canvas->linear);
    const float scale = desc->scale > 0.0f ? desc->scale : target.scale;
    canvas->pixel_size = (gso_vec2){(float)target.width, (float)target.height};
    canvas->size = (gso_vec2){canvas->pixel_size.x / scale, canvas->pixel_size.y / scale};
    canvas->state.transform = (gso_affine){.a = scale, .d = scale};
    canvas->state.clip = (gso_extent){0.0f, 0.0f, canvas->pixel_size.x, canvas->pixel_size.y};
    if (!desc->in_open_pass) {
        GSO_TRY(open_pass(canvas, desc));
    }
    gso_texture_info texture;
    const gso_texture attached = target.color_textures[0];
    if (attached.id && gso_texture_get_info(ctx, attached, &texture) == GSO_OK) {
        canvas->target_storage = texture.storage_id;
        gso_texture_retag(ctx, attached, GSO_COLOR_SPACE_DEFAULT, GSO_ALPHA_PREMULTIPLIED);
    }
    return GSO_OK;
}

gso_result gso_canvas_begin(gso_context *ctx, const gso_canvas_desc *desc)
{
    gso_canvas *canvas = gso_canvas_prepare(ctx);
    if (!canvas) {
        return gso_canvas_last_code(ctx);
    }
    if (!GSO_DESC_IS_VALID(desc)) {
        return gso_context_fail(ctx, GSO_ERROR_INVALID_ARGUMENT,
                                "canvas: the desc is NULL, or its reserved space is not zero");
    }
    GSO_TRY(adopt_target(canvas, desc));
    canvas->mode = GSO_CANVAS_DRAWING;
    canvas->opened_count++;
    return GSO_OK;
}

gso_result gso_canvas_close(gso_canvas *canvas)
{
    gso_context *ctx = canvas->ctx;
    gso_queue_settle(canvas);
    gso_effect_in_use_end(canvas);
    gso_canvas_abandon_layers(canvas);
    if (canvas->saved_count > 0) {
        gso_canvas_refuse(canvas, GSO_ERROR_INVALID_STATE,
                          "%zu more calls of gso_canvas_save() than of gso_canvas_restore()",
                          canvas->saved_count);
    }
    if (canvas->owns_pass) {
        gso_canvas_note(canvas, gso_pass_end(ctx));
    }
    if (canvas->streamed_bytes > 0) {
        canvas->streamed_bytes = 0;
        gso_canvas_note(canvas, gso_stream_advance(ctx, canvas->stream));
    }
    if (canvas->mode == GSO_CANVAS_DRAWING) {
        gso_layer_painter_end_canvas(ctx, &canvas->layers.painter);
        gso_tiled_end_canvas(ctx, &canvas->tiled);
        gso_sprite_atlas_end_canvas(ctx, &canvas->atlas);
        gso_premultiplied_end_canvas(ctx, &canvas->copies, !canvas->owns_pass);
    }
    canvas->mode = GSO_CANVAS_CLOSED;

    const gso_error *first = &canvas->failure;
    if (first->code != GSO_OK && strcmp(first->message, gso_last_error(ctx)->message) != 0) {
        gso_context_fail(ctx, first->code, "%s", first->message);
    }
    return first->code;
}

gso_result gso_canvas_end(gso_context *ctx)
{
    gso_canvas *canvas = gso_canvas_get_open(ctx);
    if (!canvas) {
        return gso_canvas_last_code(ctx);
    }
    if (canvas->mode == GSO_CANVAS_RECORDING) {
        return gso_context_fail(ctx, GSO_ERROR_INVALID_STATE,
                                "canvas: a batch is ended by gso_batch_end()");
    }
    return gso_canvas_close(canvas);
}

gso_result gso_canvas_flush(gso_context *ctx)
{
    gso_canvas *canvas = gso_canvas_get_open(ctx);
    if (!canvas) {
        return gso_canvas_last_code(ctx);
    }
    gso_canvas_touch(canvas, GSO_EXTENT_EVERYWHERE); /* the program may draw anywhere next */
    return gso_queue_settle(canvas);
}
