/* What the stages share. */
#include "scene/render/post/stages.h"

#include "base/error.h"

gso_pool_target_key gso_post_key(const gso_render_job *job, int reduction)
{
    return (gso_pool_target_key){.width = (job->plan.buffer.width + reduction - 1) / reduction,
                                 .height = (job->plan.buffer.height + reduction - 1) / reduction,
                                 .colors = {GSO_FORMAT_RGBA16F}};
}

gso_result gso_post_run(const gso_render_job *job, gso_utility_variant variant,
                        gso_pool_target_key key, const gso_post_bindings *bindings,
                        gso_pooled_target *result)
{
    GSO_TRY(gso_pool_acquire_target(job->ctx, &job->renderer->buffers, key, result));
    return gso_utility_run(job->ctx, variant, result->target, bindings->items, bindings->count);
}
