/* Calling a user's own draws, with what shaders/scene/custom.glsl reads. */
#include "scene/render/camera_passes.h"

#include "base/numbers.h"

static gso_result call(const gso_render_job *job, const gso_scene_pass *pass, gso_custom_draw draw)
{
    if (!draw) {
        return GSO_OK;
    }
    const gso_output_features output = gso_render_job_output(job);
    const gso_binding bindings[] = {
        gso_bind_range("gso_frame_block", job->block_range, GSO_ACCESS_READ),
        gso_bind_range("gso_view_block", pass->view, GSO_ACCESS_READ),
        gso_bind_ivec3("gso_custom_output", output.tone_map,
                       output.encoding == GSO_ENCODE_IN_SHADER, output.view == GSO_VIEW_LIT),
        gso_bind_ivec2("gso_custom_corner", job->plan.buffered ? 0 : job->plan.area.x,
                       job->plan.buffered ? 0 : job->plan.area.y),
        gso_bind_texture("gso_screen_map", job->screen_map, (gso_sampler){0}),
    };
    const gso_custom_draws *custom = job->desc->custom_draws;
    const gso_custom_view view = {bindings, GSO_COUNT(bindings) - !custom->reads_depth,
                                  job->plan.upside_down};
    const gso_result result = draw(job->ctx, &view, custom->user);
    return result == GSO_OK || result == gso_last_error(job->ctx)->code
               ? result
               : gso_object_fail(job->ctx, job->graph, result, "a custom draw returned error %d",
                                 (int)result);
}

gso_result gso_custom_draw_after_opaque(const gso_render_job *job, const gso_scene_pass *pass)
{
    const gso_custom_draws *custom = job->desc->custom_draws;
    return call(job, pass, custom ? custom->after_opaque : NULL);
}

gso_result gso_custom_draw_after_blended(const gso_render_job *job, const gso_scene_pass *pass)
{
    const gso_custom_draws *custom = job->desc->custom_draws;
    return call(job, pass, custom ? custom->after_blended : NULL);
}
