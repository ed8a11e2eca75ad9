#include "scene/render/post/post.h"

#include "base/error.h"
#include "scene/render/post/outlines.h"
#include "scene/render/post/stages.h"

void gso_post_jitter(gso_render_job *job)
{
    if (job->plan.post.temporal || job->plan.post.accumulated_samples) {
        const gso_vec2 offset = gso_sample_offset(job);
        gso_camera_view_shift(&job->camera, 2.0f * offset.x / (float)job->plan.buffer.width,
                              -2.0f * offset.y / (float)job->plan.buffer.height);
        job->block.view_projection = gso_from_mat4s(job->camera.view_projection);
        job->block.sample_index = job->sample_index;
    }
}

static gso_result finish_sample(gso_render_job *job, gso_history_data *history,
                                gso_texture *picture)
{
    const gso_post_settings *post = &job->plan.post;
    gso_post_frame frame = {job, history};
    *picture = job->buffer.colors[0];
    if (gso_post_needs_depth(post)) {
        GSO_TRY(gso_post_view_upload(&frame));
    }
    if (post->temporal) {
        GSO_TRY(gso_motion_draw(&frame));
    }
    if (gso_output_tone_maps_apart(job)) {
        GSO_TRY(gso_layers_separate(&frame));
        GSO_TRY(post->depth_of_field ? gso_focus_blur(&frame) : GSO_OK);
        GSO_TRY(post->bloom ? gso_bloom_blur(&frame) : GSO_OK);
        GSO_TRY(gso_tone_map_run(&frame, picture));
    }
    if (post->temporal) {
        return gso_temporal_resolve(&frame, picture);
    }
    return post->accumulated_samples ? gso_accumulate(&frame, picture) : GSO_OK;
}

static gso_result present(gso_render_job *job, gso_texture picture)
{
    GSO_TRY(job->desc->outline_count > 0 ? gso_outlines_draw(job) : GSO_OK);
    GSO_TRY(job->plan.post.fxaa ? gso_fxaa_run(job, &picture) : GSO_OK);
    return gso_output_present(job, picture);
}

static gso_result render_once(gso_render_job *job, gso_history_data *history,
                              gso_result (*draw)(gso_render_job *job))
{
    const gso_past_camera camera = gso_past_camera_of(&job->camera);
    job->sample_index = job->plan.post.temporal ? gso_temporal_sample_index(history) : 0;
    job->block.past_time =
        history && history->frame > 0 ? (float)history->for_picture.time : job->block.time;
    GSO_TRY(draw(job));
    if (!job->plan.buffered) {
        return GSO_OK;
    }
    gso_texture picture;
    GSO_TRY(finish_sample(job, history, &picture));
    if (history) {
        history->for_picture.camera = camera;
        history->for_picture.time = job->graph->time;
    }
    return present(job, picture);
}

/* Sample 0 is the nearest to a pixel's centre, and comes last so that the target gets its depth. */
static gso_result render_many(const gso_render_job *start, gso_history_data *history,
                              gso_result (*draw)(gso_render_job *job))
{
    for (int index = start->plan.post.accumulated_samples - 1;; index--) {
        gso_render_job job = *start;
        job.sample_index = index;
        gso_texture picture;
        GSO_TRY(draw(&job));
        GSO_TRY(finish_sample(&job, history, &picture));
        if (index == 0) {
            return present(&job, picture);
        }
        GSO_TRY(gso_render_job_finish(&job, GSO_OK));
    }
}

gso_result gso_post_render(gso_render_job *job, gso_result (*draw)(gso_render_job *job))
{
    const gso_post_settings *post = &job->plan.post;
    if (!post->history && !post->accumulated_samples) {
        return render_once(job, NULL, draw);
    }
    gso_history_data brief = {0};
    gso_history_data *history = post->history ? post->history : &brief;
    gso_history_begin(history, job);
    const gso_result result = post->accumulated_samples ? render_many(job, history, draw)
                                                        : render_once(job, history, draw);
    gso_history_end(job->ctx, history, result);
    gso_history_free(job->ctx, &brief);
    return result;
}

void gso_post_list_utilities(const gso_render_job *job, gso_utility_list *list)
{
    const gso_post_settings *post = &job->plan.post;
    gso_antialiasing_list_utilities(job, list);
    if (job->desc->outline_count > 0) {
        gso_outlines_list_utilities(list);
    }
    if (post->temporal) {
        gso_motion_list_utilities(list);
    }
    if (gso_output_tone_maps_apart(job)) {
        gso_layers_list_utilities(job, list);
        gso_tone_map_list_utilities(job, list);
    }
    if (post->auto_exposure) {
        gso_exposure_list_utilities(list);
    }
    if (post->depth_of_field) {
        gso_focus_list_utilities(list);
    }
    if (post->bloom) {
        gso_bloom_list_utilities(job, list);
    }
}
