/* Automatic exposure: from the light to a grid of cells, to a histogram, to one texel that later
 * shaders read. Nothing comes back to the CPU. */
#include "scene/render/post/stages.h"

#include "base/error.h"
#include "base/numbers.h"

#define WIDEST_STOPS 100.0f

enum { /* as in shaders/scene/post/meter.frag */
    CELLS = 64,
    BINS = 32,
    BANDS = 16
};

enum {
    TO_CELLS = 1 << 0,
    TO_BINS = 1 << 1,
    TO_EXPOSURE = 1 << 2
};

static const gso_utility meter = {"scene exposure", "#include <gesso/scene/post/meter.frag>",
                                  .options = {"GSO_TO_CELLS", "GSO_TO_BINS", "GSO_TO_EXPOSURE"}};

static gso_result reduce(const gso_render_job *job, unsigned step, int width, int height,
                         gso_texture *texture)
{
    const gso_pool_target_key key = {width, height, .colors = {GSO_FORMAT_RGBA16F}};
    const gso_post_bindings bindings = {{gso_post_bind("source", *texture)}, 1};
    gso_pooled_target reduced;
    GSO_TRY(gso_post_run(job, gso_post_variant(&meter, step), key, &bindings, &reduced));
    *texture = reduced.colors[0];
    return GSO_OK;
}

static float share_of_past(const gso_auto_exposure *settings)
{
    const float time = gso_float_or(settings->adaptation_time, 0.5f);
    return time > 0.0f ? expf(-gso_float_or(settings->elapsed_time, 1.0f / 60.0f) / time) : 0.0f;
}

/* An integer texture is all that the shader can be given for a past that it does not have. */
static gso_result acquire_exposure(const gso_post_frame *frame, bool adapts, gso_pooled_target *old,
                                   gso_pooled_target *next)
{
    const gso_render_job *job = frame->job;
    const gso_pool_target_key key = {1, 1, .colors = {GSO_FORMAT_RGBA32UI}};
    gso_pool *pool = &job->renderer->buffers;
    *old = (gso_pooled_target){0};
    GSO_TRY(adapts
                ? gso_history_renew(job->ctx, frame->history, GSO_MEMORY_EXPOSURE, key, old, next)
                : gso_pool_acquire_target(job->ctx, pool, key, next));
    const gso_pool_texture_key unread = {key.colors[0], 1, 1};
    return old->target.id ? GSO_OK : gso_pool_acquire_texture(job->ctx, pool, unread, old->colors);
}

gso_result gso_exposure_meter(gso_post_frame *frame, bool adapts)
{
    const gso_render_job *job = frame->job;
    const gso_auto_exposure *settings = job->plan.post.auto_exposure;
    if (frame->history && (frame->history->renewed & 1U << GSO_MEMORY_EXPOSURE)) {
        /* The first sample of an accumulation has metered for all. */
        frame->exposure = frame->history->memories[GSO_MEMORY_EXPOSURE].colors[0];
        return GSO_OK;
    }
    gso_texture histogram = frame->light;
    GSO_TRY(reduce(job, TO_CELLS, CELLS, CELLS, &histogram));
    GSO_TRY(reduce(job, TO_BINS, BINS, BANDS, &histogram));
    gso_pooled_target old;
    gso_pooled_target next;
    GSO_TRY(acquire_exposure(frame, adapts && frame->history, &old, &next));
    const gso_binding bindings[] = {
        gso_post_bind("source", histogram),
        gso_post_bind("past", old.colors[0]),
        gso_bind_float("past_share", old.target.id ? share_of_past(settings) : -1.0f),
        gso_bind_float("given_stops", log2f(job->block.exposure)),
        gso_bind_float("compensation", settings->compensation),
        gso_bind_vec2("bounds",
                      settings->min_exposure > 0.0f ? log2f(settings->min_exposure) : -WIDEST_STOPS,
                      settings->max_exposure > 0.0f ? log2f(settings->max_exposure) : WIDEST_STOPS),
    };
    frame->exposure = next.colors[0];
    return gso_utility_run(job->ctx, gso_post_variant(&meter, TO_EXPOSURE), next.target, bindings,
                           GSO_COUNT(bindings));
}

void gso_exposure_bind(const gso_post_frame *frame, gso_post_bindings *bindings)
{
    if (frame->exposure.id) {
        gso_post_add(bindings, gso_post_bind("exposure", frame->exposure));
    }
}

void gso_exposure_list_utilities(gso_utility_list *list)
{
    for (unsigned step = TO_CELLS; step <= TO_EXPOSURE; step <<= 1) {
        gso_utility_list_add(list, gso_post_variant(&meter, step));
    }
}
