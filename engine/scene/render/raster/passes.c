/* The ways from a shaded visibility buffer into a pass's target. On the GPUs that this is for,
 * filling a target by the hardware takes about as long as all the rest, and so does clearing it. */
#include "base/error.h"
#include "base/numbers.h"
#include "scene/render/raster/dispatches.h"

#include <gesso/context.h>

typedef struct delivery {
    const gso_render_job *job;
    const gso_scene_pass *pass;
    gso_target_info target;
    gso_visibility_output output;
    gso_visibility_picture picture;
} delivery;

static gso_result describe(delivery *work)
{
    const gso_scene_pass *pass = work->pass;
    const gso_target_info *target = &work->target;
    GSO_TRY(gso_target_get_info(work->job->ctx, pass->target->target, &work->target));
    const gso_color_action second = pass->target->colors[1];
    const bool depth_only = gso_pass_kind_describe(pass->kind)->depth_only;
    const bool has_second = !depth_only && target->color_count > 1 &&
                            (second.load != GSO_LOAD_DISCARD || second.store != GSO_STORE_DISCARD);
    work->output = (gso_visibility_output){
        {depth_only ? GSO_FORMAT_DEFAULT : target->color_formats[0],
         has_second ? target->color_formats[1] : GSO_FORMAT_DEFAULT},
        gso_max_int(target->samples, 1),
        pass->has_sky,
    };
    return GSO_OK;
}

static gso_result shade(delivery *work)
{
    return gso_visibility_shade(work->job, work->pass, &work->target, &work->output,
                                &work->picture);
}

static gso_result resolve(const delivery *work)
{
    const gso_render_plan *plan = &work->job->plan;
    const gso_visibility_picture *picture = &work->picture;
    const gso_binding bindings[] = {
        picture->block,
        picture->keys,
        picture->colors,
        gso_bind_image("picture", work->target.color_textures[0], 0, GSO_ACCESS_WRITE),
        gso_bind_int("flips", work->output.whole && plan->upside_down && !plan->buffered),
    };
    return gso_utility_dispatch(work->job->ctx, gso_visibility_resolve_utility(&work->output),
                                gso_groups_over(picture->area, 32, 4), bindings,
                                GSO_COUNT(bindings));
}

static gso_result merge(const delivery *work)
{
    const gso_binding bindings[] = {work->picture.block, work->picture.keys, work->picture.colors};
    return gso_utility_draw(work->job->ctx, gso_visibility_merge_utility(&work->output), bindings,
                            GSO_COUNT(bindings));
}

/* The GPU starts on this while the CPU does the next. */
static gso_result finish(const delivery *work)
{
    GSO_TRY(gso_stream_advance(work->job->ctx, work->job->renderer->rasterizer.stream));
    return gso_context_flush(work->job->ctx);
}

static bool clears_all(const delivery *work)
{
    const gso_pass_desc *into = work->pass->target;
    return into->depth.load == GSO_LOAD_CLEAR && into->colors[0].load != GSO_LOAD_KEEP &&
           !gso_format_describe(work->target.depth_format)->has_stencil;
}

static gso_result replace(delivery *work)
{
    gso_context *ctx = work->job->ctx;
    gso_visibility_output *output = &work->output;
    output->replaces = true;
    output->stores =
        gso_visibility_color_count(output) == 1 && gso_visibility_can_store(ctx, &work->target);
    gso_pass_desc into = *work->pass->target;
    into.depth.load = GSO_LOAD_DISCARD;
    for (int i = 0; i < gso_visibility_color_count(output); i++) {
        into.colors[i].load = output->stores ? GSO_LOAD_KEEP : GSO_LOAD_DISCARD;
    }
    GSO_TRY(shade(work));
    GSO_TRY(output->stores ? resolve(work) : GSO_OK);
    return gso_pass_begin(ctx, &into);
}

static gso_result merge_into_open_pass(delivery *work)
{
    const gso_scene_pass *pass = work->pass;
    if (!work->output.replaces) {
        if (pass->list->count == 0 && !pass->has_sky) {
            return GSO_OK;
        }
        GSO_TRY(shade(work));
    }
    GSO_TRY(merge(work));
    return finish(work);
}

gso_result gso_visibility_open(const gso_render_job *job, const gso_scene_pass *pass)
{
    delivery work = {job, pass};
    GSO_TRY(describe(&work));
    GSO_TRY(clears_all(&work) ? replace(&work) : gso_pass_begin(job->ctx, pass->target));
    const gso_result merged = merge_into_open_pass(&work);
    return merged == GSO_OK ? GSO_OK : gso_render_job_end_pass(job, merged);
}

gso_result gso_visibility_draw(const gso_render_job *job, const gso_scene_pass *pass)
{
    delivery work = {job, pass};
    GSO_TRY(describe(&work));
    return merge_into_open_pass(&work);
}

gso_result gso_visibility_draw_whole(const gso_render_job *job, const gso_scene_pass *pass)
{
    delivery work = {job, pass};
    GSO_TRY(describe(&work));
    work.output.samples = job->plan.buffer.samples;
    work.output.whole = true;
    GSO_TRY(shade(&work));
    GSO_TRY(resolve(&work));
    return finish(&work);
}
