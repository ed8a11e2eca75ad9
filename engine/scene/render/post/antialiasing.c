/* Averaging jittered samples, over frames or within one call, and FXAA. */
#include "scene/render/post/stages.h"

#include "base/error.h"

enum {
    TEMPORAL_SAMPLES = 16,
    LINEAR = 1, /* the option of TAA and FXAA */
    MEAN = 1    /* that of `accumulation` */
};

static const gso_utility temporal = {
    "scene TAA", "#include <gesso/scene/post/temporal.frag>",
    .outputs = {{"mean", GSO_FORMAT_RGBA16F}, {"state", GSO_FORMAT_RGBA16F}},
    .options = {"GSO_LINEAR_PICTURE"}};
static const gso_utility steady = {"scene steadying", "#include <gesso/scene/post/steady.frag>",
                                   .outputs = {{"steadied", GSO_FORMAT_RGBA16F}}};
static const gso_utility accumulation = {
    "scene accumulation", "#include <gesso/scene/post/accumulate.frag>", .options = {"GSO_MEAN"}};

/* Sobol's sequence, of which any power of two has one point in each row and column. It is turned
 * by half a pixel, so that it starts at the centre. */
static gso_vec2 sobol_point(int index)
{
    const uint32_t half = 1U << 31;
    uint32_t x = half;
    uint32_t y = half;
    for (uint32_t x_bit = half, y_bits = half; index > 0; index >>= 1) {
        x ^= index & 1 ? x_bit : 0;
        y ^= index & 1 ? y_bits : 0;
        x_bit >>= 1;
        y_bits ^= y_bits >> 1;
    }
    return (gso_vec2){ldexpf((float)x, -32), ldexpf((float)y, -32)};
}

/* Taken from the mean of all the samples, so that the picture does not shift. */
gso_vec2 gso_sample_offset(const gso_render_job *job)
{
    const gso_post_settings *post = &job->plan.post;
    const int count = post->temporal ? TEMPORAL_SAMPLES : post->accumulated_samples;
    gso_vec2 sum = {0};
    for (int index = 0; index < count; index++) {
        const gso_vec2 point = sobol_point(index);
        sum = (gso_vec2){sum.x + point.x, sum.y + point.y};
    }
    const gso_vec2 own = sobol_point(job->sample_index);
    return (gso_vec2){own.x - sum.x / (float)count, own.y - sum.y / (float)count};
}

int gso_temporal_sample_index(const gso_history_data *history)
{
    return (int)(history->frame % TEMPORAL_SAMPLES);
}

static gso_utility_variant for_picture(const gso_render_job *job, const gso_utility *utility)
{
    const gso_render_plan *plan = &job->plan;
    const bool encoded =
        !plan->tone_maps_last && plan->target_output.encoding == GSO_ENCODE_IN_SHADER;
    return gso_post_variant(utility, encoded ? 0 : LINEAR);
}

gso_result gso_temporal_resolve(const gso_post_frame *frame, gso_texture *picture)
{
    const gso_render_job *job = frame->job;
    gso_pool_target_key key = gso_post_key(job, 1);
    key.colors[1] = GSO_FORMAT_RGBA16F;
    gso_pooled_target old;
    gso_pooled_target next;
    GSO_TRY(gso_history_renew(job->ctx, frame->history, GSO_MEMORY_PICTURE, key, &old, &next));
    const bool has_past = old.target.id != 0;
    const gso_binding bindings[] = {
        gso_bind_range("gso_post_view_block", frame->view, GSO_ACCESS_READ),
        gso_post_bind("gso_scene_depth", job->buffer.depth),
        gso_post_bind("picture", *picture),
        gso_post_bind("motion", frame->motion),
        gso_post_bind("past_picture", has_past ? old.colors[0] : *picture),
        gso_post_bind("past_state", has_past ? old.colors[1] : *picture),
        gso_bind_int("has_past", has_past),
    };
    *picture = next.colors[0];
    return gso_utility_run(job->ctx, for_picture(job, &temporal), next.target, bindings,
                           GSO_COUNT(bindings));
}

gso_result gso_temporal_steady(const gso_post_frame *frame, gso_memory_kind kind, int reduction,
                               gso_texture *light)
{
    const gso_render_job *job = frame->job;
    if (!job->plan.post.temporal) {
        return GSO_OK;
    }
    gso_pooled_target old;
    gso_pooled_target next;
    GSO_TRY(gso_history_renew(job->ctx, frame->history, kind, gso_post_key(job, reduction), &old,
                              &next));
    const gso_binding bindings[] = {
        gso_post_bind("light", *light),
        gso_post_bind("past_light", old.target.id ? old.colors[0] : *light),
        gso_post_bind("motion", frame->motion),
        gso_bind_int("reduction", reduction),
        gso_bind_float("past_count", old.target.id ? (float)frame->history->frame : 0.0f),
    };
    *light = next.colors[0];
    return gso_utility_run(job->ctx, gso_post_variant(&steady, 0), next.target, bindings,
                           GSO_COUNT(bindings));
}

static gso_pool_target_key picture_key(const gso_render_job *job)
{
    gso_pool_target_key key = gso_post_key(job, 1);
    key.colors[0] = job->plan.post.temporal ? GSO_FORMAT_RGBA16F : job->plan.buffer.colors[0];
    return key;
}

static gso_utility_variant fxaa_variant(const gso_render_job *job)
{
#define FXAA                                                                                       \
    "scene FXAA", "#include <gesso/scene/post/fxaa.frag>", .options = { "GSO_LINEAR_PICTURE" }
    static const gso_utility to_bytes = {FXAA, .outputs = {{"smoothed", GSO_FORMAT_RGBA8}}};
    static const gso_utility to_halves = {FXAA, .outputs = {{"smoothed", GSO_FORMAT_RGBA16F}}};
    static const gso_utility to_any = {FXAA};
#undef FXAA
    const gso_format format = picture_key(job).colors[0];
    return for_picture(job, format == GSO_FORMAT_RGBA8     ? &to_bytes
                            : format == GSO_FORMAT_RGBA16F ? &to_halves
                                                           : &to_any);
}

/* Sums are floats kept in an integer texture, which every profile can draw to. */
gso_result gso_accumulate(const gso_post_frame *frame, gso_texture *picture)
{
    const gso_render_job *job = frame->job;
    const int count = job->plan.post.accumulated_samples;
    gso_pool_target_key key = gso_post_key(job, 1);
    key.colors[0] = GSO_FORMAT_RGBA32UI;
    gso_pooled_target old;
    gso_pooled_target next;
    if (job->sample_index == count - 1) {
        GSO_TRY(gso_history_renew(job->ctx, frame->history, GSO_MEMORY_SUM, key, &old, &next));
        GSO_TRY(
            gso_pass_begin(job->ctx, &(gso_pass_desc){next.target, .label = accumulation.label}));
        GSO_TRY(gso_pass_end(job->ctx));
    }
    const gso_post_bindings bindings = {
        {gso_post_bind("picture", *picture),
         gso_post_bind("sum", frame->history->memories[GSO_MEMORY_SUM].colors[0]),
         gso_bind_float("count", (float)count)},
        3};
    if (job->sample_index > 0) {
        GSO_TRY(gso_history_renew(job->ctx, frame->history, GSO_MEMORY_SUM, key, &old, &next));
        return gso_utility_run(job->ctx, gso_post_variant(&accumulation, 0), next.target,
                               bindings.items, bindings.count);
    }
    GSO_TRY(gso_post_run(job, gso_post_variant(&accumulation, MEAN), picture_key(job), &bindings,
                         &next));
    *picture = next.colors[0];
    return GSO_OK;
}

gso_result gso_fxaa_run(const gso_render_job *job, gso_texture *picture)
{
    const gso_post_bindings bindings = {{gso_post_bind("picture", *picture)}, 1};
    gso_pooled_target smoothed;
    GSO_TRY(gso_post_run(job, fxaa_variant(job), picture_key(job), &bindings, &smoothed));
    *picture = smoothed.colors[0];
    return GSO_OK;
}

void gso_antialiasing_list_utilities(const gso_render_job *job, gso_utility_list *list)
{
    const gso_post_settings *post = &job->plan.post;
    if (post->temporal) {
        gso_utility_list_add(list, for_picture(job, &temporal));
    }
    if (post->temporal && (post->bloom || post->depth_of_field)) {
        gso_utility_list_add(list, gso_post_variant(&steady, 0));
    }
    if (post->accumulated_samples) {
        gso_utility_list_add(list, gso_post_variant(&accumulation, 0));
        gso_utility_list_add(list, gso_post_variant(&accumulation, MEAN));
    }
    if (post->fxaa) {
        gso_utility_list_add(list, fxaa_variant(job));
    }
}
