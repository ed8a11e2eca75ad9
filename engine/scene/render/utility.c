#include "scene/render/utility.h"

#include "base/error.h"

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
