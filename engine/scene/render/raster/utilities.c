#include "scene/render/raster/utilities.h"

#include "base/numbers.h"
#include "scene/render/pass.h"

enum {
    FOUR_SAMPLES = 1 << 0,
    HALVES = 1 << 1,
    WHOLE_WORDS = 1 << 2,
    HAS_SKY = 1 << 3,
    INTEGERS = 1 << 4,
    FIRST_COLOR = 1 << 5,
    SECOND_COLOR = 1 << 6,
    DEPTH_KEYS = 1 << 7
};

#define OPTIONS                                                                                    \
    "GSO_FOUR_SAMPLES", "GSO_HALVES", "GSO_WHOLE_WORDS", "GSO_HAS_SKY", "GSO_INTEGERS",            \
        "GSO_FIRST_COLOR", "GSO_SECOND_COLOR", "GSO_DEPTH_KEYS"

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
        {GSO_FORMAT_RGBA32UI, normals ? GSO_FORMAT_RGBA32UI : GSO_FORMAT_DEFAULT},
        1,
        .replaces = true};
}

bool gso_visibility_can_store_format(gso_format format)
{
    return format == GSO_FORMAT_RGBA8 || format == GSO_FORMAT_RGBA16F ||
           format == GSO_FORMAT_RGBA32F;
}

/* A target of its texture's size draws to level 0. */
bool gso_visibility_can_store(gso_context *ctx, const gso_target_info *target)
{
    gso_texture_info texture;
    return target->samples <= 1 && target->color_textures[0].id &&
           gso_texture_get_info(ctx, target->color_textures[0], &texture) == GSO_OK &&
           texture.storable && !texture.bottom_up && texture.kind == GSO_TEXTURE_2D &&
           texture.width == target->width && texture.height == target->height &&
           gso_visibility_can_store_format(texture.format);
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
           (gso_visibility_color_count(output) > 0 ? FIRST_COLOR : 0U) |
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

static void describe_merging(gso_pipeline_desc *desc)
{
    desc->depth_test = GSO_COMPARE_LESS_EQUAL;
}

static void describe_replacing(gso_pipeline_desc *desc)
{
    desc->depth_test = GSO_COMPARE_ALWAYS;
}

gso_utility_variant gso_visibility_merge_utility(const gso_visibility_output *output)
{
    static const char merges[] = "#include <gesso/scene/raster/merge.frag>";
    static const char replaces[] = "#define GSO_REPLACES\n#include <gesso/scene/raster/merge.frag>";
    static const gso_utility merging = {"scene merge", merges, .options = {OPTIONS},
                                        .describe = describe_merging};
    static const gso_utility replacing = {"scene merge", replaces, .options = {OPTIONS},
                                          .describe = describe_replacing};
    static const gso_utility replacing_depth = {"scene merge", replaces, .options = {OPTIONS},
                                                .depth_only = true, .describe = describe_replacing};
    const bool has_colors = gso_visibility_color_count(output) > 0;
    assert(has_colors || output->replaces);
    return has_colors && !output->stores
               ? gso_utility_variant_of(output->replaces ? &replacing : &merging,
                                        options_for(output), (gso_output_features){0})
               : gso_utility_variant_of(&replacing_depth, has_colors ? 0 : DEPTH_KEYS,
                                        (gso_output_features){0});
}

gso_utility_variant gso_visibility_resolve_utility(const gso_visibility_output *output)
{
    static const gso_utility resolve = {"scene resolve",
                                        .compute = "#include <gesso/scene/raster/resolve.glsl>",
                                        .options = {OPTIONS}};
    return gso_utility_variant_of(&resolve, options_for(output), (gso_output_features){0});
}

static void list_for_plan(const gso_render_job *job, const gso_render_plan *plan,
                          gso_utility_list *list)
{
    gso_visibility_output output = gso_visibility_output_of(job, plan);
    const bool keeps =
        job->desc->keep_depth ||
        (!plan->buffered && (job->desc->background == GSO_BACKGROUND_KEEP ||
                             gso_format_describe(plan->target.depth_format)->has_stencil));
    output.replaces = !keeps;
    output.stores =
        !keeps && !plan->copies_light &&
        (plan->buffered ? output.samples == 1 && gso_visibility_can_store_format(output.colors[0])
                        : gso_visibility_can_store(job->ctx, &plan->target));
    gso_utility_list_add(list, gso_visibility_merge_utility(&output));
    if (output.stores) {
        gso_utility_list_add(list, gso_visibility_resolve_utility(&output));
    }
    if (output.has_sky) {
        gso_utility_list_add(list, gso_visibility_sky_utility(job, &output));
    }
    if (job->surroundings & GSO_SCREEN_REFLECTIONS) {
        const gso_visibility_output glossy = {{output.colors[0]}, output.samples};
        gso_utility_list_add(list, gso_visibility_merge_utility(&glossy));
    }
}

void gso_visibility_list_utilities(const gso_render_job *job, gso_utility_list *list)
{
    if (!gso_visibility_is_available(job)) {
        return;
    }
    gso_utility_list_add(list, gso_visibility_start_utility());
    gso_visibility_output data = gso_visibility_data_output(job);
    if (job->plan.data.kinds) {
        gso_utility_list_add(list, gso_visibility_merge_utility(&data));
    }
    if (job->plan.data.textures[GSO_DATA_MOTION].id) {
        data.replaces = false;
        gso_utility_list_add(list, gso_visibility_merge_utility(&data));
    }
    if (job->plan.data_only) {
        return;
    }
    gso_utility_list_add(list,
                         gso_visibility_merge_utility(&(gso_visibility_output){.replaces = true}));
    list_for_plan(job, &job->plan, list);
    if (gso_render_job_output(job).writes_light) {
        gso_render_plan with_glass = job->plan;
        gso_render_plan_add_glass(job->ctx, &with_glass);
        list_for_plan(job, &with_glass, list);
    }
}
