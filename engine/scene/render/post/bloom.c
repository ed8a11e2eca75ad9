/* Bloom: the scattered light is halved again and again, and the levels are mixed on the way back
 * up, with weights that sum to one. */
#include "scene/render/post/stages.h"

#include "base/error.h"
#include "base/numbers.h"

enum {
    MOST_LEVELS = 14,
    SMALLEST_HEIGHT = 8,
    /* Only the last so many levels show, so that the glow is as wide at every resolution. */
    SHOWN_LEVELS = 6
};

enum {
    FROM_LIGHT = 1 << 0,
    AUTO_EXPOSURE = 1 << 1,
    UPWARD = 1 << 2
};

static const gso_utility blur = {"scene bloom", "#include <gesso/scene/post/bloom.frag>",
                                 .outputs = {{"level", GSO_FORMAT_RGBA16F}},
                                 .options = {"GSO_FROM_LIGHT", "GSO_AUTO_EXPOSURE", "GSO_UPWARD"}};

static unsigned first_step(const gso_render_job *job)
{
    return FROM_LIGHT | (job->plan.post.auto_exposure ? AUTO_EXPOSURE : 0U);
}

static gso_binding bind_range(const gso_bloom *bloom)
{
    return gso_bind_vec2("bloom_range", bloom->threshold,
                         bloom->limit > 0.0f ? bloom->limit - bloom->threshold : 50.0f);
}

static int count_levels(const gso_render_job *job)
{
    int count = 1;
    while (count < MOST_LEVELS && job->plan.buffer.height >> (count + 1) >= SMALLEST_HEIGHT) {
        count++;
    }
    return count;
}

static gso_result draw_level(const gso_render_job *job, unsigned options, int level,
                             const gso_post_bindings *bindings, gso_texture *levels)
{
    gso_pooled_target drawn;
    GSO_TRY(gso_post_run(job, gso_post_variant(&blur, options), gso_post_key(job, 2 << level),
                         bindings, &drawn));
    levels[level] = drawn.colors[0];
    return GSO_OK;
}

static gso_result halve(const gso_post_frame *frame, gso_texture *levels, int count)
{
    const gso_render_job *job = frame->job;
    gso_post_bindings bindings = {
        {gso_post_bind("source", frame->light), bind_range(job->plan.post.bloom),
         gso_bind_float("least_alpha", gso_scene_has(job, GSO_HAS_ADDED) ? 1.0f : 0.0f)},
        3};
    gso_exposure_bind(frame, &bindings);
    GSO_TRY(draw_level(job, first_step(job), 0, &bindings, levels));
    GSO_TRY(gso_temporal_steady(frame, GSO_MEMORY_BLOOM, 2, &levels[0]));
    for (int level = 1; level < count; level++) {
        bindings = (gso_post_bindings){{gso_post_bind("source", levels[level - 1])}, 1};
        GSO_TRY(draw_level(job, 0, level, &bindings, levels));
    }
    return GSO_OK;
}

gso_result gso_bloom_blur(gso_post_frame *frame)
{
    const gso_render_job *job = frame->job;
    const int count = count_levels(job);
    gso_texture levels[MOST_LEVELS];
    GSO_TRY(halve(frame, levels, count));
    /* Each level weighs this many times the next wider one. */
    const float ratio = exp2f(2.0f - 4.0f * gso_float_or(job->plan.post.bloom->spread, 0.5f));
    float weight = 1.0f;
    float total = 1.0f;
    for (int level = count - 2; level >= 0; level--) {
        weight = count - level > SHOWN_LEVELS ? 0.0f : weight * ratio;
        total += weight;
        const gso_post_bindings bindings = {{gso_post_bind("source", levels[level]),
                                             gso_post_bind("wider", levels[level + 1]),
                                             gso_bind_float("share", weight / total)},
                                            3};
        GSO_TRY(draw_level(job, UPWARD, level, &bindings, levels));
    }
    frame->bloom = levels[0];
    return GSO_OK;
}

void gso_bloom_bind(const gso_post_frame *frame, gso_post_bindings *bindings)
{
    const gso_bloom *bloom = frame->job->plan.post.bloom;
    gso_post_add(bindings, gso_post_bind("bloom", frame->bloom));
    gso_post_add(bindings, gso_bind_float("bloom_strength", gso_float_or(bloom->strength, 0.05f)));
    gso_post_add(bindings, bind_range(bloom));
}

void gso_bloom_list_utilities(const gso_render_job *job, gso_utility_list *list)
{
    gso_utility_list_add(list, gso_post_variant(&blur, first_step(job)));
    gso_utility_list_add(list, gso_post_variant(&blur, 0));
    gso_utility_list_add(list, gso_post_variant(&blur, UPWARD));
}
