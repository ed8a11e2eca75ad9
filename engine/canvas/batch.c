/* Recording batches, and drawing them. */
#include "canvas/recording.h"

#include "base/error.h"
#include "base/memory.h"

gso_result gso_batch_begin(gso_context *ctx, const gso_batch_desc *desc)
{
    desc = GSO_DESC_OR_DEFAULTS(desc, gso_batch_desc);
    gso_canvas *canvas = gso_canvas_prepare(ctx);
    if (!canvas) {
        return gso_canvas_last_code(ctx);
    }
    if (!GSO_DESC_IS_VALID(desc)) {
        return gso_context_fail(ctx, GSO_ERROR_INVALID_ARGUMENT,
                                "batch: the desc's reserved space is not zero");
    }
    if (!gso_object_create(ctx, &gso_batch_type, desc->label, false, &canvas->recording.id)) {
        return gso_canvas_last_code(ctx);
    }
    canvas->mode = GSO_CANVAS_RECORDING;
    return GSO_OK;
}

gso_batch gso_batch_end(gso_context *ctx)
{
    gso_canvas *canvas = gso_canvas_get(ctx);
    if (!canvas) {
        return (gso_batch){0};
    }
    if (canvas->mode != GSO_CANVAS_RECORDING) {
        gso_context_fail(ctx, GSO_ERROR_INVALID_STATE,
                         "batch: none is being recorded; call gso_batch_begin() first");
        return (gso_batch){0};
    }
    if (gso_canvas_close(canvas) == GSO_OK) {
        return canvas->recording;
    }
    if (gso_object_is_alive(ctx, canvas->recording.id)) {
        gso_batch_destroy(ctx, canvas->recording);
    }
    return (gso_batch){0};
}

gso_result gso_batch_destroy(gso_context *ctx, gso_batch batch)
{
    return gso_object_destroy(ctx, &gso_batch_type, batch.id);
}

void *gso_batch_add_step(gso_canvas *canvas, const gso_batch_step_type *type)
{
    const gso_allocator *allocator = gso_context_allocator(canvas->ctx);
    if (gso_queue_flush(canvas) != GSO_OK) {
        return NULL;
    }
    gso_batch_data *batch = gso_object_get(canvas->ctx, &gso_batch_type, canvas->recording.id);
    if (!batch) {
        gso_canvas_note(canvas, gso_canvas_last_code(canvas->ctx));
        return NULL;
    }
    const bool has_room =
        GSO_RESERVE(allocator, batch->steps, batch->step_capacity, batch->step_count + 1);
    void *data = has_room ? gso_allocate_zeroed(allocator, 1, type->size) : NULL;
    if (!data) {
        gso_canvas_refuse(canvas, GSO_ERROR_OUT_OF_MEMORY, "out of memory");
        return NULL;
    }
    batch->steps[batch->step_count++] =
        (gso_recorded_step){type, data, canvas->state, batch->count};
    return data;
}

static bool is_in_view(const gso_canvas *canvas, const gso_recorded_run *recorded)
{
    const gso_affine view = canvas->state.transform;
    if (recorded->details.id) {
        return isnormal(gso_affine_determinant(view)) && isfinite(view.e + view.f);
    }
    /* The extent and its place are rounded, which far from the origin comes to whole pixels. */
    const gso_extent own = recorded->extent;
    const float slack =
        1e-6f * (fabsf(own.left) + fabsf(own.top) + fabsf(own.right) + fabsf(own.bottom));
    const gso_affine place =
        gso_affine_of_extent(view, (gso_extent){own.left - slack, own.top - slack,
                                                own.right + slack, own.bottom + slack});
    return gso_extents_meet(gso_extent_of_square(place), canvas->state.clip);
}

/* Zooming out crowds the pieces, and zooming in leaves a share of them in view. */
static gso_run_load load_in_view(const gso_canvas *canvas, const gso_recorded_run *recorded)
{
    const gso_affine view = canvas->state.transform;
    const gso_extent all = gso_extent_of_square(gso_affine_of_extent(view, recorded->extent));
    const float seen = gso_extent_area(gso_extent_intersect(all, canvas->state.clip));
    const float share = recorded->details.id ? 1.0f : seen / gso_extent_area(all);
    const float growth = fabsf(gso_affine_determinant(view));
    gso_run_load load = recorded->load;
    load.reach = canvas->state.clip;
    load.pixel_cost *= growth * share;
    load.depth = fminf((load.depth + 1.0f) / fminf(growth, 1.0f), (float)load.piece_count);
    return load;
}

static gso_result draw_recorded(gso_canvas *canvas, const gso_recorded_run *recorded)
{
    if (!is_in_view(canvas, recorded)) {
        return GSO_OK;
    }
    GSO_TRY(gso_queue_flush(canvas));
    gso_canvas_touch(canvas, canvas->state.clip);
    const gso_fine_affine view = gso_canvas_fine_transform(canvas);
    const gso_run_placement placement = {.pieces = {recorded->pieces},
                                         .details = {recorded->details},
                                         .view = canvas->state.transform,
                                         .grid = gso_view_grid_of(&view, canvas->pixel_size),
                                         .opacity = canvas->state.opacity,
                                         .load = load_in_view(canvas, recorded)};
    gso_canvas_run run = recorded->run;
    if ((run.sprite_flags & GSO_PIECE_STRAIGHT) && !gso_run_take_premultiplied(canvas, &run)) {
        canvas->copies.slow_pixels +=
            recorded->area * fabsf(gso_affine_determinant(placement.view));
    }
    return gso_run_draw(canvas, &run, &placement);
}

static gso_result draw_step(gso_canvas *canvas, const gso_recorded_step *step)
{
    const gso_canvas_state outer = canvas->state;
    gso_canvas_state state = outer;
    state.fine_transform =
        gso_fine_affine_multiply(gso_canvas_fine_transform(canvas), step->state.transform);
    state.transform = state.fine_transform.rounded;
    state.opacity *= step->state.opacity;
    state.blend = step->state.blend;
    state.blend_flags = step->state.blend_flags;
    state.sampling_flags = step->state.sampling_flags;
    GSO_TRY(gso_canvas_change_state(canvas, &state));
    const gso_result drawn = step->type->draw(canvas, step->data);
    const gso_result restored = gso_canvas_change_state(canvas, &outer);
    return gso_first_failure(drawn, restored);
}

static gso_result draw_batch(gso_canvas *canvas, const gso_batch_data *batch)
{
    size_t step = 0;
    for (size_t run = 0; run <= batch->count; run++) {
        for (; step < batch->step_count && batch->steps[step].runs_before == run; step++) {
            GSO_TRY(draw_step(canvas, &batch->steps[step]));
        }
        if (run < batch->count) {
            GSO_TRY(draw_recorded(canvas, &batch->runs[run]));
        }
    }
    return GSO_OK;
}

gso_result gso_canvas_batch(gso_context *ctx, gso_batch batch)
{
    gso_canvas *canvas = gso_canvas_get_open(ctx);
    if (!canvas) {
        return gso_canvas_last_code(ctx);
    }
    GSO_TRY(gso_canvas_refuse_in_batch(canvas, "another batch"));
    const gso_batch_data *data = gso_object_get(ctx, &gso_batch_type, batch.id);
    if (!data) {
        return gso_canvas_note(canvas, gso_canvas_last_code(ctx));
    }
    return gso_canvas_note(canvas, draw_batch(canvas, data));
}
