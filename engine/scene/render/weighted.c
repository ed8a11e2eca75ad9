/* Blending in no order. The sums are further colours of the scene's own buffer, so that they meet
 * its depth sample by sample. shaders/scene/lit_output.glsl has the weights. */
#include "scene/render/camera_passes.h"

#include "base/error.h"
#include "base/numbers.h"

void gso_weighted_choose(gso_render_job *job)
{
    const gso_draw_list *list = &job->renderer->lists[GSO_PASS_WEIGHTED];
    float sum = 0.0f;
    for (size_t i = 0; i < list->count; i++) {
        sum += log2f(fmaxf(list->items[i].depth, 0.01f * job->camera.depths.farthest));
    }
    job->block.weight_depth = list->count > 0 ? exp2f(sum / (float)list->count) : 0.0f;
}

gso_result gso_weighted_draw(gso_render_job *job, gso_buffer_range view)
{
    const gso_color_action sum = {GSO_LOAD_CLEAR, GSO_STORE_RESOLVE};
    const gso_pass_desc target = {job->buffer.target, .colors = {{GSO_LOAD_KEEP}, sum, sum},
                                  .depth.load = GSO_LOAD_KEEP, .label = "scene weighted"};
    const gso_scene_pass pass = {GSO_PASS_WEIGHTED, view, &job->renderer->lists[GSO_PASS_WEIGHTED],
                                 &target};
    GSO_TRY(gso_scene_passes_run(job, &pass, 1));
    const gso_pool_target_key *buffer = &job->plan.buffer;
    for (int i = 0; i < GSO_COUNT(job->weighted_sums); i++) {
        const gso_pool_texture_key key = {buffer->colors[i + 1], buffer->width, buffer->height, 1,
                                          GSO_ALPHA_PREMULTIPLIED};
        gso_texture *copy = &job->weighted_sums[i];
        GSO_TRY(gso_pool_acquire_texture(job->ctx, &job->renderer->buffers, key, copy));
        GSO_TRY(gso_texture_copy(job->ctx, *copy, NULL, job->buffer.colors[i + 1], NULL));
    }
    return GSO_OK;
}

gso_utility_variant gso_weighted_utility(void)
{
    static const gso_utility mean = {"scene weighted", "#include <gesso/scene/weighted.frag>"};
    return gso_utility_variant_of(&mean, 0, (gso_output_features){.blended = true});
}

gso_result gso_weighted_compose(const gso_render_job *job, const gso_scene_pass *pass)
{
    (void)pass;
    const gso_binding bindings[] = {
        gso_bind_texture("colors", job->weighted_sums[0], (gso_sampler){0}),
        gso_bind_texture("weights", job->weighted_sums[1], (gso_sampler){0}),
    };
    return gso_utility_draw(job->ctx, gso_weighted_utility(), bindings, GSO_COUNT(bindings));
}
