/* Points in the flow of work: waiting for the GPU, ending a frame, trimming caches. */
#include "core/context.h"

#include <string.h>

gso_result gso_context_wait_for(gso_context *ctx, gso_gl_fence fence)
{
    if (!fence) {
        return gso_gl_detect_loss(ctx->gl)
                   ? gso_context_fail_lost(ctx)
                   : gso_context_fail(ctx, GSO_ERROR_OUT_OF_MEMORY, "the driver made no fence");
    }
    const gso_result result = gso_gl_fence_wait(ctx->gl, fence, ctx->timeout_seconds);
    if (result == GSO_ERROR_TIMEOUT) {
        return gso_context_fail(ctx, result, "the GPU did not finish within %.0f ms",
                                ctx->timeout_seconds * 1000.0);
    }
    return result == GSO_OK ? GSO_OK : gso_context_fail_lost(ctx);
}

gso_result gso_context_wait(gso_context *ctx)
{
    gso_gl_fence fence = gso_gl_fence_insert(ctx->gl);
    const gso_result result = gso_context_wait_for(ctx, fence);
    gso_gl_fence_delete(ctx->gl, &fence);
    return result;
}

gso_result gso_context_flush(gso_context *ctx)
{
    GSO_TRY(gso_context_check(ctx));
    if (!ctx->pass.target || !gso_gl_may_draw_in_tiles(ctx->gl)) {
        gso_gl_flush(ctx->gl);
    }
    return GSO_OK;
}

gso_result gso_context_finish(gso_context *ctx)
{
    GSO_TRY(gso_context_check(ctx));
    return gso_context_wait(ctx);
}

static gso_result trim_object(gso_context *ctx, gso_object *object, void *user)
{
    (void)user;
    if (object->type->trim) {
        object->type->trim(ctx, gso_object_data(object));
    }
    return GSO_OK;
}

gso_result gso_context_trim(gso_context *ctx)
{
    GSO_TRY(gso_context_check(ctx));
    return gso_objects_visit(ctx, trim_object, NULL);
}

static_assert(sizeof(gso_stats) == 24 * sizeof(uint64_t), "it is subtracted word by word");

static void close_frame_stats(gso_context *ctx)
{
    uint64_t now[sizeof(gso_stats) / sizeof(uint64_t)];
    uint64_t before[sizeof(gso_stats) / sizeof(uint64_t)];
    memcpy(now, &ctx->stats, sizeof now);
    memcpy(before, &ctx->stats_at_frame_start, sizeof before);
    for (int index = 0; index < GSO_COUNT(now); index++) {
        now[index] -= before[index];
    }
    memcpy(&ctx->frame_stats, now, sizeof now);
    ctx->stats_at_frame_start = ctx->stats;
}

gso_result gso_frame_end(gso_context *ctx)
{
    GSO_TRY(gso_context_check(ctx));
    if (ctx->pass.target || ctx->groups.depth > 0) {
        return gso_context_fail(ctx, GSO_ERROR_INVALID_STATE, "a frame cannot end inside a %s",
                                ctx->pass.target ? "pass" : "group");
    }
    if (gso_gl_detect_loss(ctx->gl)) {
        return gso_context_fail_lost(ctx);
    }
    close_frame_stats(ctx);
    gso_groups_end_frame(ctx);
    if (ctx->hot_reload) {
        /* A mistake in a shader that is being edited is logged, and stops nothing. */
        gso_programs_reload(ctx, NULL);
    }
    return GSO_OK;
}

gso_stats gso_context_stats(const gso_context *ctx)
{
    return ctx ? ctx->stats : (gso_stats){0};
}

gso_stats gso_frame_stats(const gso_context *ctx)
{
    return ctx ? ctx->frame_stats : (gso_stats){0};
}
