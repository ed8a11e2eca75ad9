#include "scene/render/raster/utilities.h"

#include "base/numbers.h"
#include "scene/render/pass.h"

enum {
    FOUR_SAMPLES = 1 << 0,
    HALVES = 1 << 1,
    WHOLE_WORDS = 1 << 2,
    HAS_SKY = 1 << 3,
    INTEGERS = 1 << 4,
    SECOND_COLOR = 1 << 5
};

gso_visibility_output gso_visibility_output_of(const gso_render_job *job,
                                               const gso_render_plan *plan)
{
    return (gso_visibility_output){
        {plan->buffered ? plan->buffer.colors[0] : plan->target.color_formats[0],
         plan->copies_light ? plan->buffer.colors[1] : GSO_FORMAT_DEFAULT},
        plan->buffer.samples,
        job->desc->background == GSO_BACKGROUND_ENVIRONMENT,
    };
}

gso_visibility_output gso_visibility_data_output(const gso_render_job *job)
{
    const bool normals = job->plan.data.textures[GSO_DATA_NORMALS].id != 0;
    return (gso_visibility_output){
        {GSO_FORMAT_RGBA32UI, normals ? GSO_FORMAT_RGBA32UI : GSO_FORMAT_DEFAULT}, 1};
}

static int words_for(gso_format format)
{
    switch (format) {
    case GSO_FORMAT_DEFAULT:
    case GSO_FORMAT_RGBA8:
        return 1;
    case GSO_FORMAT_RGBA8_SRGB:
    case GSO_FORMAT_RGBA16F:
        return 2;
    default:
        return 4;
    }
}

int gso_visibility_color_words(const gso_visibility_output *output)
{
    return gso_max_int(words_for(output->colors[0]), words_for(output->colors[1]));
}

static unsigned options_for(const gso_visibility_output *output)
{
    const int words = gso_visibility_color_words(output);
    return (output->samples > 1 ? FOUR_SAMPLES : 0U) | (words == 2 ? HALVES : 0U) |
           (words == 4 ? WHOLE_WORDS : 0U) | (output->has_sky ? HAS_SKY : 0U) |
           (output->colors[0] == GSO_FORMAT_RGBA32UI ? INTEGERS : 0U) |
           (gso_visibility_color_count(output) > 1 ? SECOND_COLOR : 0U);
}

gso_utility_variant gso_visibility_start_utility(void)
{
    static const gso_utility start = {"scene raster start",
                                      .compute = "#include <gesso/scene/raster/start.glsl>"};
    return gso_utility_variant_of(&start, 0, (gso_output_features){0});
}

gso_utility_variant gso_visibility_sky_utility(const gso_render_job *job,
                                               const gso_visibility_output *output)
{
    static const gso_utility sky = {"scene sky",
                                    .compute = "#include <gesso/scene/raster/sky.glsl>",
                                    .options = {GSO_SKY_OPTIONS, "GSO_FOUR_SAMPLES"}};
    const unsigned four_samples = 1U << 2;
    const gso_utility_variant drawn = gso_sky_utility(job);
    return gso_utility_variant_of(&sky, drawn.options | (output->samples > 1 ? four_samples : 0),
                                  drawn.output);
}

static void describe_merge(gso_pipeline_desc *desc)
{
    desc->depth_read_only = false;
}

gso_utility_variant gso_visibility_merge_utility(const gso_visibility_output *output)
{
    static const char source[] = "#include <gesso/scene/raster/merge.frag>";
    static const gso_utility depths = {"scene merge", source, .options = {"GSO_DEPTH_KEYS"},
                                       .depth_only = true};
    static const gso_utility colors = {"scene merge", source,
                                       .options = {"GSO_FOUR_SAMPLES", "GSO_HALVES",
                                                   "GSO_WHOLE_WORDS", "GSO_HAS_SKY", "GSO_INTEGERS",
                                                   "GSO_SECOND_COLOR"},
                                       .depth_test = true, .describe = describe_merge};
    return gso_visibility_color_count(output) > 0
               ? gso_utility_variant_of(&colors, options_for(output), (gso_output_features){0})
               : gso_utility_variant_of(&depths, 1, (gso_output_features){0});
}

gso_utility_variant gso_visibility_resolve_utility(const gso_visibility_output *output)
{
    static const gso_utility resolve = {
        "scene resolve", .compute = "#include <gesso/scene/raster/resolve.glsl>",
        .options = {"GSO_FOUR_SAMPLES", "GSO_HALVES", "GSO_WHOLE_WORDS", "GSO_HAS_SKY"}};
    return gso_utility_variant_of(&resolve, options_for(output), (gso_output_features){0});
}

/* Glass in view takes the picture into a buffer with a second colour, and glossy nodes come again.
 */
static void list_for_picture(const gso_render_job *job, gso_utility_list *list)
{
    const gso_render_plan *plan = &job->plan;
    gso_visibility_output output = gso_visibility_output_of(job, plan);
    gso_utility_list_add(list, gso_visibility_merge_utility(&output));
    gso_utility_list_add(list, gso_visibility_merge_utility(&(gso_visibility_output){0}));
    if (output.has_sky) {
        gso_utility_list_add(list, gso_visibility_sky_utility(job, &output));
    }
    if (gso_render_job_output(job).writes_light) {
        gso_render_plan with_glass = *plan;
        gso_render_plan_add_glass(job->ctx, &with_glass);
        output = gso_visibility_output_of(job, &with_glass);
        gso_utility_list_add(list, gso_visibility_merge_utility(&output));
    }
    if (job->surroundings & GSO_SCREEN_REFLECTIONS) {
        gso_utility_list_add(list, gso_visibility_merge_utility(&(gso_visibility_output){
                                       {output.colors[0]}, output.samples}));
    }
}

void gso_visibility_list_utilities(const gso_render_job *job, gso_utility_list *list)
{
    if (!gso_visibility_is_available(job)) {
        return;
    }
    gso_utility_list_add(list, gso_visibility_start_utility());
    if (job->plan.data.kinds) {
        const gso_visibility_output data = gso_visibility_data_output(job);
        gso_utility_list_add(list, gso_visibility_merge_utility(&data));
    }
    if (!job->plan.data_only) {
        list_for_picture(job, list);
    }
}
