#include "scene/render/camera_passes.h"

#include "base/error.h"
#include "base/numbers.h"
#include "scene/render/output.h"

/* Where the list of passes is broken off, if there is something to do between two of them. */
enum {
    AFTER_OPAQUE = 2,
    AFTER_EARLY_BLENDED = 5
};

/* Takes those with a draw order below 0 off the front of the blended items. */
static gso_draw_list split_early(const gso_render_job *job, gso_draw_list *rest)
{
    const gso_batch_keys *keys = job->renderer->states.keys;
    gso_draw_list early = *rest;
    for (early.count = 0; rest->count > 0 && keys[rest->items->record].draw_order < 0;) {
        early.count++;
        rest->items++;
        rest->count--;
    }
    return early;
}

/* For a pass whose colour and depth another will go on with. */
static void keep_for_later(gso_pass_desc *pass)
{
    pass->colors[0].store = GSO_STORE_KEEP;
    pass->depth.store = GSO_STORE_KEEP;
}

gso_result gso_camera_passes_draw(gso_render_job *job)
{
    const gso_draw_list *lists = job->renderer->lists;
    const bool copies = job->plan.copies_light;
    const bool weighs = lists[GSO_PASS_WEIGHTED].count > 0;
    gso_buffer_range view;
    gso_weighted_choose(job);
    GSO_TRY(gso_render_job_upload_block(job));
    GSO_TRY(gso_pass_view_upload(job, &job->block.view_projection, job->camera.eye, &view));

    gso_pass_desc targets[] = {gso_output_first_pass(job), gso_output_second_pass(job),
                               gso_output_second_pass(job)};
    gso_pass_desc *second = &targets[copies];
    const gso_pass_desc *last = weighs ? &targets[2] : second;
    if (weighs) {
        keep_for_later(second);
    }
    const gso_draw_list none = {0};
    gso_draw_list blended = lists[GSO_PASS_BLENDED];
    const gso_draw_list early = split_early(job, &blended);
    const gso_scene_pass passes[] = {
        {GSO_PASS_DEPTH, view, &lists[GSO_PASS_DEPTH], targets, .before = gso_output_restore_depth},
        {GSO_PASS_OPAQUE, view, &lists[GSO_PASS_OPAQUE], targets,
         .has_sky = job->desc->background == GSO_BACKGROUND_ENVIRONMENT,
         .computed = job->plan.computed},
        {GSO_PASS_OPAQUE, view, &job->renderer->glossy_list, second,
         .after = gso_custom_draw_after_opaque, .surroundings = GSO_SCREEN_REFLECTIONS,
         .computed = job->plan.computed},
        {GSO_PASS_GLASS, view, &lists[GSO_PASS_GLASS], second},
        {GSO_PASS_BLENDED, view, &early, second},
        {GSO_PASS_BLENDED, view, &blended, last, .before = weighs ? gso_weighted_compose : NULL,
         .after = gso_lines_draw},
        {GSO_PASS_BLENDED, view, &none, last, .after = gso_custom_draw_after_blended},
    };
    if (job->plan.computed_whole) {
        return gso_visibility_draw_whole(job, &passes[AFTER_OPAQUE - 1]);
    }
    /* Compute needs no prepass, and if it comes first it spares the target a clear. */
    int done = job->plan.computed && !job->kept_depth.id;
    if (copies) {
        GSO_TRY(gso_scene_passes_run(job, passes + done, AFTER_OPAQUE - done));
        done = AFTER_OPAQUE;
        GSO_TRY(gso_output_copy_light(job));
    }
    if (weighs) {
        GSO_TRY(gso_scene_passes_run(job, passes + done, AFTER_EARLY_BLENDED - done));
        GSO_TRY(gso_weighted_draw(job, view));
        done = AFTER_EARLY_BLENDED;
    }
    return job->plan.light_only
               ? GSO_OK
               : gso_scene_passes_run(job, passes + done, GSO_COUNT(passes) - done);
}
