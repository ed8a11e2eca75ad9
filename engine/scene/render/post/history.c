#include "scene/render/post/history.h"

#include "base/error.h"
#include "base/memory.h"

/* `kinds` has a bit for each. */
static void forget(gso_history_data *history, unsigned kinds)
{
    for (gso_memory_kind kind = 0; kind < GSO_MEMORY_COUNT; kind++) {
        if (kinds & 1U << kind) {
            gso_pool_release(&history->pool, history->memories[kind].target.id);
            history->memories[kind] = (gso_pooled_target){0};
        }
    }
    if (kinds & 1U << GSO_MEMORY_PICTURE) {
        history->frame = 0;
    }
}

void gso_history_begin(gso_history_data *history, const gso_render_job *job)
{
    const gso_render_plan *plan = &job->plan;
    gso_output_features output = plan->target_output;
    output.encoding = plan->tone_maps_last ? GSO_ENCODE_NOT : output.encoding;
    const bool same_scene = history->renderer_id == job->renderer->stream.id;
    if (!same_scene) {
        gso_movers_free(job->ctx, &history->for_picture.movers);
        gso_movers_free(job->ctx, &history->for_output.movers);
        gso_detail_memory_forget(&history->detail);
    }
    const bool same_view = same_scene && history->width == plan->buffer.width &&
                           history->height == plan->buffer.height;
    history->has_output_motion &= same_view;
    if (!same_view || history->upside_down != plan->upside_down ||
        memcmp(&history->output, &output, sizeof output) != 0) {
        forget(history, ~(1U << GSO_MEMORY_EXPOSURE));
        history->has_spares = true;
    }
    history->renderer_id = job->renderer->stream.id;
    history->width = plan->buffer.width;
    history->height = plan->buffer.height;
    history->upside_down = plan->upside_down;
    history->output = output;
    history->renewed = 0;
}

void gso_history_end(gso_context *ctx, gso_history_data *history, gso_result result)
{
    history->frame++;
    history->detail.clock++;
    for (gso_memory_kind kind = 0; kind < GSO_MEMORY_COUNT; kind++) {
        history->has_spares |=
            history->memories[kind].target.id && !(history->renewed & 1U << kind);
    }
    forget(history, result == GSO_OK ? ~history->renewed : ~0U);
    if (history->has_spares) {
        gso_pool_trim(ctx, &history->pool, 0);
        history->has_spares = false;
    }
}

gso_result gso_history_renew(gso_context *ctx, gso_history_data *history, gso_memory_kind kind,
                             gso_pool_target_key key, gso_pooled_target *old,
                             gso_pooled_target *next)
{
    history->pool.label = "scene history";
    GSO_TRY(gso_pool_acquire_target(ctx, &history->pool, key, next));
    *old = history->memories[kind];
    gso_pool_release(&history->pool, old->target.id);
    history->memories[kind] = *next;
    history->renewed |= 1U << kind;
    return GSO_OK;
}

void gso_history_free(gso_context *ctx, gso_history_data *history)
{
    gso_pool_clear(ctx, &history->pool);
    gso_movers_free(ctx, &history->for_picture.movers);
    gso_movers_free(ctx, &history->for_output.movers);
    gso_scene_free(ctx, history->detail.levels);
    *history = (gso_history_data){0};
}

static void clear_history(gso_context *ctx, void *data)
{
    gso_history_free(ctx, data);
}

static gso_result restore_history(gso_context *ctx, void *data)
{
    gso_history_free(ctx, data);
    return GSO_OK;
}

const gso_object_type gso_history_type = {
    .name = "history",
    .size = sizeof(gso_history_data),
    .destroy = clear_history,
    .restore_early = restore_history,
    .trim = clear_history,
};

gso_history gso_history_create(gso_context *ctx, const gso_history_desc *desc)
{
    const gso_history_desc *given = GSO_DESC_OR_DEFAULTS(desc, gso_history_desc);
    gso_history history = {0};
    if (!GSO_DESC_IS_VALID(given)) {
        GSO_BAD_ARGUMENT(ctx, desc);
        return history;
    }
    return gso_object_create(ctx, &gso_history_type, given->label, given->internal, &history.id)
               ? history
               : (gso_history){0};
}

gso_result gso_history_reset(gso_context *ctx, gso_history history)
{
    gso_history_data *data = gso_object_get(ctx, &gso_history_type, history.id);
    if (!data) {
        return gso_scene_last_result(ctx);
    }
    forget(data, ~0U);
    data->has_output_motion = false;
    gso_detail_memory_forget(&data->detail);
    return GSO_OK;
}

gso_result gso_history_destroy(gso_context *ctx, gso_history history)
{
    return gso_object_destroy(ctx, &gso_history_type, history.id);
}
