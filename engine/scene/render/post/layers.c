/* What tone mapping last needs beside the resolved light, which it gets by drawing into the buffer
 * again.
 *
 * A pixel that is a quarter covered by something very bright has a mean that is still past white.
 * ES 3.0 cannot read single samples, but it blends them one by one: holding each to white, and
 * resolving again, tells how much of the pixel was bright.
 *
 * Materials that are not tone mapped are drawn again by themselves, and taken out of the light. */
#include "scene/render/post/stages.h"

#include "base/error.h"

static void describe_clamping(gso_pipeline_desc *desc)
{
    desc->blend = gso_blend_state_additive();
    desc->blend.color_equation = GSO_EQUATION_MIN;
    desc->masked_channels = GSO_COLOR_ALPHA;
}

static const gso_utility subtraction = {"scene light", "#include <gesso/scene/post/subtract.frag>",
                                        .outputs = {{"rest", GSO_FORMAT_RGBA16F}}};

static gso_utility_variant clamping_variant(const gso_render_job *job)
{
    static const gso_utility clamping = {
        "scene highlights", "#include <gesso/scene/post/clamp.frag>",
        .options = {"GSO_AUTO_EXPOSURE"}, .describe = describe_clamping};
    return gso_utility_variant_of(&clamping, job->plan.post.auto_exposure != NULL,
                                  gso_render_job_output(job));
}

static gso_result acquire_copy(const gso_render_job *job, gso_texture *copy)
{
    const gso_pool_target_key *buffer = &job->plan.buffer;
    const gso_pool_texture_key key = {buffer->colors[0], buffer->width, buffer->height, 1,
                                      GSO_ALPHA_PREMULTIPLIED};
    return gso_pool_acquire_texture(job->ctx, &job->renderer->buffers, key, copy);
}

static gso_result copy_buffer(const gso_render_job *job, gso_texture *copy)
{
    GSO_TRY(acquire_copy(job, copy));
    return gso_texture_copy(job->ctx, *copy, NULL, job->buffer.colors[0], NULL);
}

static gso_result clamp_samples(gso_post_frame *frame, bool drawn_again)
{
    const gso_render_job *job = frame->job;
    gso_pass_desc pass = gso_output_second_pass(job);
    pass.colors[0].store = GSO_STORE_RESOLVE;
    pass.label = "scene highlights";
    gso_post_bindings bindings = {0};
    gso_exposure_bind(frame, &bindings);
    GSO_TRY(gso_pass_begin(job->ctx, &pass));
    GSO_TRY(gso_render_job_end_pass(
        job, gso_utility_draw(job->ctx, clamping_variant(job), bindings.items, bindings.count)));
    frame->clamped = job->buffer.colors[0];
    frame->clamped_exposure = frame->exposure;
    return drawn_again ? copy_buffer(job, &frame->clamped) : GSO_OK;
}

static bool is_unmapped(const gso_render_job *job, const gso_draw_item *item)
{
    return job->renderer->states.states[item->state].material->state.features.no_tone_map;
}

/* Lists the opaque items that are not tone mapped, and says whether any item in view is not. */
static gso_result list_unmapped(const gso_render_job *job, bool *any)
{
    gso_draw_list *lists = job->renderer->lists;
    gso_draw_list *list = &lists[GSO_PASS_UNMAPPED];
    GSO_TRY(gso_draw_list_start(job, list, lists[GSO_PASS_OPAQUE].capacity));
    list->numbers = lists[GSO_PASS_OPAQUE].numbers;
    for (gso_pass_kind kind = GSO_PASS_OPAQUE; kind <= GSO_PASS_BLENDED; kind++) {
        for (size_t i = 0; i < lists[kind].count; i++) {
            const bool unmapped = is_unmapped(job, &lists[kind].items[i]);
            *any |= unmapped;
            if (unmapped && kind == GSO_PASS_OPAQUE) {
                list->items[list->count++] = lists[kind].items[i];
            }
        }
    }
    return GSO_OK;
}

/* In this kind of pass, other materials only cover what is behind them. */
static gso_result draw_unmapped(gso_post_frame *frame)
{
    const gso_render_job *job = frame->job;
    const gso_draw_list *lists = job->renderer->lists;
    gso_pass_desc target = gso_output_second_pass(job);
    target.colors[0] = (gso_color_action){GSO_LOAD_CLEAR, GSO_STORE_RESOLVE};
    target.label = "scene unmapped";
    gso_buffer_range view;
    GSO_TRY(gso_pass_view_upload(job, &job->block.view_projection, job->camera.eye, &view));
    const gso_scene_pass passes[] = {
        {GSO_PASS_OPAQUE, view, &lists[GSO_PASS_UNMAPPED], &target, .unmapped = true},
        {GSO_PASS_GLASS, view, &lists[GSO_PASS_GLASS], &target, .unmapped = true},
        {GSO_PASS_BLENDED, view, &lists[GSO_PASS_BLENDED], &target, .unmapped = true},
    };
    GSO_TRY(gso_scene_passes_run(job, passes, GSO_COUNT(passes)));
    frame->unmapped = job->buffer.colors[0];

    const gso_post_bindings bindings = {
        {gso_post_bind("light", frame->light), gso_post_bind("unmapped", frame->unmapped)}, 2};
    gso_pooled_target rest;
    GSO_TRY(gso_post_run(job, gso_post_variant(&subtraction, 0), gso_post_key(job, 1), &bindings,
                         &rest));
    frame->light = rest.colors[0];
    return GSO_OK;
}

/* What a view with such a material takes beside: one more copy, and the rest of the light. */
static gso_result hold_for_unmapped(const gso_render_job *job)
{
    gso_texture copy;
    gso_pooled_target rest;
    GSO_TRY(acquire_copy(job, &copy));
    return gso_pool_acquire_target(job->ctx, &job->renderer->buffers, gso_post_key(job, 1), &rest);
}

gso_result gso_layers_separate(gso_post_frame *frame)
{
    const gso_render_job *job = frame->job;
    const bool meters = job->plan.post.auto_exposure != NULL;
    const bool clamps = gso_output_clamps_samples(job);
    bool unmapped = false;
    GSO_TRY(gso_scene_has(job, GSO_HAS_UNMAPPED) ? list_unmapped(job, &unmapped) : GSO_OK);
    if (job->renderer->prepared && gso_scene_has(job, GSO_HAS_UNMAPPED) && !unmapped) {
        GSO_TRY(hold_for_unmapped(job));
    }
    frame->light = job->buffer.colors[0];
    GSO_TRY(clamps || unmapped ? copy_buffer(job, &frame->light) : GSO_OK);
    if (clamps) {
        GSO_TRY(meters ? gso_exposure_meter(frame, !unmapped) : GSO_OK);
        GSO_TRY(clamp_samples(frame, unmapped));
    }
    GSO_TRY(unmapped ? draw_unmapped(frame) : GSO_OK);
    return meters && (unmapped || !clamps) ? gso_exposure_meter(frame, true) : GSO_OK;
}

void gso_layers_bind_unmapped(const gso_post_frame *frame, gso_post_bindings *bindings)
{
    const bool any = frame->unmapped.id != 0;
    gso_post_add(bindings, gso_post_bind("unmapped", any ? frame->unmapped : frame->light));
    gso_post_add(bindings, gso_bind_int("has_unmapped", any));
}

void gso_layers_list_utilities(const gso_render_job *job, gso_utility_list *list)
{
    if (gso_output_clamps_samples(job)) {
        gso_utility_list_add(list, clamping_variant(job));
    }
    if (gso_scene_has(job, GSO_HAS_UNMAPPED)) {
        gso_utility_list_add(list, gso_post_variant(&subtraction, 0));
    }
}
