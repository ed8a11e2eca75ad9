#include "scene/render/utility.h"

#include "base/error.h"
#include "base/numbers.h"

#include <gesso/capabilities.h>

void gso_utility_list_add(gso_utility_list *list, gso_utility_variant variant)
{
    assert(list->count < GSO_MOST_UTILITIES);
    list->items[list->count++] = variant;
}

gso_result gso_utility_draw(gso_context *ctx, gso_utility_variant variant,
                            const gso_binding *bindings, int binding_count)
{
    gso_draw_desc draw = {.count = 3, .bindings = bindings, .binding_count = binding_count};
    GSO_TRY(gso_variants_utility(ctx, variant, &draw.pipeline));
    return gso_draw(ctx, &draw);
}

gso_dispatch_desc gso_groups_over(gso_rect area, size_t width, size_t height)
{
    return (gso_dispatch_desc){.groups = {(uint32_t)gso_divide_up((size_t)area.width, width),
                                          (uint32_t)gso_divide_up((size_t)area.height, height)}};
}

gso_utility_variant gso_utility_lower(const gso_context *ctx, gso_utility_variant variant)
{
    const struct gso_utility_output *outputs = gso_variant_utility(&variant)->outputs;
    variant.as_kernel =
        outputs[0].name && gso_context_capabilities(ctx)->rasterizer == GSO_RASTERIZER_COMPUTE;
    for (int i = 0; variant.as_kernel && i < GSO_MOST_UTILITY_OUTPUTS && outputs[i].name; i++) {
        variant.as_kernel = gso_format_supports(ctx, outputs[i].format, GSO_FORMAT_CAN_STORE);
    }
    return variant;
}

static gso_result run_as_kernel(gso_context *ctx, gso_utility_variant variant, gso_target target,
                                const gso_binding *bindings, int binding_count)
{
    static const char *const names[GSO_MOST_UTILITY_OUTPUTS] = {"gso_image0", "gso_image1",
                                                                "gso_image2"};
    gso_binding all[GSO_MOST_UTILITY_BINDINGS + GSO_MOST_UTILITY_OUTPUTS];
    gso_target_info info;
    GSO_TRY(gso_target_get_info(ctx, target, &info));
    assert(binding_count <= GSO_MOST_UTILITY_BINDINGS &&
           info.color_count <= GSO_MOST_UTILITY_OUTPUTS);
    memcpy(all, bindings, (size_t)binding_count * sizeof *bindings);
    for (int i = 0; i < info.color_count; i++) {
        assert(info.color_formats[i] == gso_variant_utility(&variant)->outputs[i].format);
        all[binding_count++] =
            gso_bind_image(names[i], info.color_textures[i], 0, GSO_ACCESS_WRITE);
    }
    const gso_dispatch_desc groups =
        gso_groups_over((gso_rect){0, 0, info.width, info.height}, 16, 8);
    return gso_utility_dispatch(ctx, variant, groups, all, binding_count);
}

gso_result gso_utility_run(gso_context *ctx, gso_utility_variant variant, gso_target target,
                           const gso_binding *bindings, int binding_count)
{
    const gso_utility *utility = gso_variant_utility(&variant);
    const bool keeps = utility->adds || variant.output.blended;
    gso_pass_desc pass = {.target = target, .label = utility->label};
    for (int i = 0; i < GSO_MAX_COLOR_ATTACHMENTS; i++) {
        pass.colors[i].load = keeps ? GSO_LOAD_KEEP : GSO_LOAD_DISCARD;
    }
    GSO_TRY(gso_scene_created(ctx, target.id));
    variant = gso_utility_lower(ctx, variant);
    if (variant.as_kernel) {
        return run_as_kernel(ctx, variant, target, bindings, binding_count);
    }
    GSO_TRY(gso_pass_begin(ctx, &pass));
    const gso_result drawn = gso_utility_draw(ctx, variant, bindings, binding_count);
    const gso_result ended = gso_pass_end(ctx);
    return gso_first_failure(drawn, ended);
}

gso_result gso_utility_dispatch(gso_context *ctx, gso_utility_variant variant,
                                gso_dispatch_desc groups, const gso_binding *bindings,
                                int binding_count)
{
    groups.bindings = bindings;
    groups.binding_count = binding_count;
    groups.label = gso_variant_utility(&variant)->label;
    GSO_TRY(gso_variants_program(ctx, &(gso_program_request){.utility = variant}, &groups.program));
    return gso_dispatch(ctx, &groups);
}
