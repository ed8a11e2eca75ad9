#include "canvas/recording.h"

#include "base/error.h"
#include "base/memory.h"

static void destroy_batch(gso_context *ctx, void *data)
{
    gso_batch_data *batch = data;
    for (size_t index = 0; index < batch->count; index++) {
        gso_run_release_textures(ctx, &batch->runs[index].run);
        gso_buffer_destroy(ctx, batch->runs[index].pieces);
        gso_buffer_destroy(ctx, batch->runs[index].details);
    }
    for (size_t index = 0; index < batch->step_count; index++) {
        batch->steps[index].type->release(ctx, batch->steps[index].data);
        gso_deallocate(gso_context_allocator(ctx), batch->steps[index].data);
    }
    gso_deallocate(gso_context_allocator(ctx), batch->runs);
    gso_deallocate(gso_context_allocator(ctx), batch->steps);
}

const gso_object_type gso_batch_type = {
    .name = "batch",
    .size = sizeof(gso_batch_data),
    .destroy = destroy_batch,
};

static gso_result store(gso_canvas *canvas, const gso_batch_data *batch, const void *data,
                        size_t element_size, gso_buffer *buffer)
{
    const gso_buffer_desc desc = {.usage = gso_queue_buffer_usage(canvas),
                                  .size = (size_t)canvas->run.piece_count * element_size,
                                  .data = data,
                                  .keep_copy = true,
                                  .label = gso_object_label(batch),
                                  .internal = true};
    *buffer = gso_buffer_create(canvas->ctx, &desc);
    return buffer->id ? GSO_OK : gso_canvas_last_code(canvas->ctx);
}

gso_result gso_batch_take_queue(gso_canvas *canvas)
{
    gso_context *ctx = canvas->ctx;
    gso_batch_data *batch = gso_object_get(ctx, &gso_batch_type, canvas->recording.id);
    if (!batch) {
        return gso_canvas_last_code(ctx);
    }
    if (!GSO_RESERVE(gso_context_allocator(ctx), batch->runs, batch->capacity, batch->count + 1)) {
        return gso_object_fail(ctx, batch, GSO_ERROR_OUT_OF_MEMORY, "out of memory");
    }
    gso_recorded_run *recorded = &batch->runs[batch->count++];
    *recorded =
        (gso_recorded_run){canvas->run, .extent = gso_extent_of_square(canvas->pieces->place)};
    recorded->area = gso_queue_area(canvas);
    recorded->load = gso_run_load_of(canvas->pieces, canvas->details, canvas->run.piece_count,
                                     canvas->state.clip);
    canvas->run.unit_count = 0;
    for (int index = 1; index < canvas->run.piece_count; index++) {
        recorded->extent =
            gso_extent_union(recorded->extent, gso_extent_of_square(canvas->pieces[index].place));
    }
    if (canvas->run.features & GSO_FEATURE_SHAPES) {
        GSO_TRY(store(canvas, batch, canvas->details, sizeof *canvas->details, &recorded->details));
    }
    return store(canvas, batch, canvas->pieces, sizeof *canvas->pieces, &recorded->pieces);
}
