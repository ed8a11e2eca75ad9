#include "canvas/raster/kernels.h"

#include "base/error.h"
#include "base/numbers.h"

#include <gesso/capabilities.h>

#include <assert.h>

enum {
    MAX_PROGRAMS = 256,
    SOFTWARE_LOOP_TURNS = 60000 /* llvmpipe silently ends a shader's loops after 65,535 in all */
};

typedef struct kernel_key {
    gso_canvas_variant_key variant;
    gso_canvas_blend blend;
    gso_format target_format; /* GSO_FORMAT_DEFAULT for the kernel that places */
} kernel_key;

static_assert(sizeof(kernel_key) == 4 * sizeof(int), "it is hashed, so it has no padding");

/* No image is sRGB, and half floats keep every value of one. */
gso_format gso_tiled_surface_format(gso_format target_format)
{
    if (target_format == GSO_FORMAT_RGBA8 || target_format == GSO_FORMAT_RGBA16F) {
        return target_format;
    }
    return target_format == GSO_FORMAT_RGBA8_SRGB ? GSO_FORMAT_RGBA16F : GSO_FORMAT_DEFAULT;
}

static void define_equation(gso_define_list *defines, const char *name, gso_blend_factor source,
                            gso_blend_factor destination, gso_blend_equation equation)
{
    static const char *const factors[] = {
        [GSO_FACTOR_ZERO] = "0.0",
        [GSO_FACTOR_ONE] = "1.0",
        [GSO_FACTOR_SOURCE_COLOR] = "over",
        [GSO_FACTOR_ONE_MINUS_SOURCE_COLOR] = "(1.0 - over)",
        [GSO_FACTOR_SOURCE_ALPHA] = "over.a",
        [GSO_FACTOR_ONE_MINUS_SOURCE_ALPHA] = "(1.0 - over.a)",
        [GSO_FACTOR_DESTINATION_COLOR] = "under",
        [GSO_FACTOR_ONE_MINUS_DESTINATION_COLOR] = "(1.0 - under)",
        [GSO_FACTOR_DESTINATION_ALPHA] = "under.a",
        [GSO_FACTOR_ONE_MINUS_DESTINATION_ALPHA] = "(1.0 - under.a)",
    };
    assert(equation == GSO_EQUATION_ADD || equation == GSO_EQUATION_REVERSE_SUBTRACT);
    gso_define_as(defines, name, "under * %s %c over * %s", factors[destination],
                  equation == GSO_EQUATION_ADD ? '+' : '-', factors[source]);
}

static void define_blending(gso_define_list *defines, gso_canvas_blend blend, gso_format format)
{
    const gso_blend_state state = gso_canvas_blend_state(blend);
    define_equation(defines, "GSO_BLENDED_COLOR", state.source_color, state.destination_color,
                    state.color_equation);
    define_equation(defines, "GSO_BLENDED_ALPHA", state.source_alpha, state.destination_alpha,
                    state.alpha_equation);
    gso_define_as(defines, "GSO_SURFACE_FORMAT", "%s",
                  gso_image_qualifier(gso_tiled_surface_format(format)).text);
    gso_define_if(defines, format != GSO_FORMAT_RGBA16F, "GSO_SURFACE_CLAMPS");
    gso_define_if(defines, format == GSO_FORMAT_RGBA8, "GSO_SURFACE_ROUNDS");
}

/* They share a source, so that both take the same list of bindings. */
static uint64_t build_kernel(gso_context *ctx, const void *key, void *user)
{
    (void)user;
    const kernel_key *wanted = key;
    gso_define_list defines = {0};
    gso_canvas_variant_define(ctx, wanted->variant, &defines);
    if (wanted->target_format != GSO_FORMAT_DEFAULT) {
        define_blending(&defines, wanted->blend, wanted->target_format);
    }
    const gso_program_desc desc = {.compute.code = "#ifdef GSO_SURFACE_FORMAT\n"
                                                   "#include <gesso/canvas/raster/paint.glsl>\n"
                                                   "#else\n"
                                                   "#include <gesso/canvas/raster/place.glsl>\n"
                                                   "#endif\n",
                                   .label = "canvas tiles",
                                   .internal = true};
    return gso_define_list_compile(ctx, &defines, &desc).id;
}

/* The most turns that the loops of the painting kernel take for one piece. */
static int loop_turns_for(unsigned features)
{
    static const struct {
        unsigned feature;
        int turns;
    } loops[] = {{GSO_FEATURE_MANUAL_FILTER, 10}, {GSO_FEATURE_TURNED_CLIPS, 17},
                 {GSO_FEATURE_BLURS, 30},         {GSO_FEATURE_PAINTS, 18},
                 {GSO_FEATURE_PATHS, 200},        {GSO_FEATURE_PATH_CLIP, 136}};
    int turns = 4;
    for (int index = 0; index < GSO_COUNT(loops); index++) {
        turns += features & loops[index].feature ? loops[index].turns : 0;
    }
    return turns;
}

gso_result gso_tiled_kernels_get(gso_context *ctx, gso_variant_cache *cache,
                                 gso_canvas_variant_key variant, gso_canvas_blend blend,
                                 gso_format target_format, gso_tiled_kernels *kernels)
{
    static const gso_variant_type type = {build_kernel, gso_variant_destroy_program, MAX_PROGRAMS};
    const unsigned of_painting =
        GSO_FEATURE_TURNED_CLIPS | GSO_FEATURE_PATH_CLIP | GSO_FEATURE_MANUAL_FILTER;
    const kernel_key place = {{variant.features & ~of_painting}};
    const kernel_key paint = {variant, blend, target_format};
    const int software_blocks =
        SOFTWARE_LOOP_TURNS / (loop_turns_for(variant.features) * GSO_BLOCK_PIECES);
    assert(software_blocks > 0);
    kernels->most_blocks = gso_context_capabilities(ctx)->software
                               ? gso_min_int(software_blocks, GSO_MAX_BLOCKS)
                               : GSO_MAX_BLOCKS;
    GSO_TRY(
        gso_variant_cache_get(ctx, cache, &type, &place, sizeof place, NULL, &kernels->place.id));
    return gso_variant_cache_get(ctx, cache, &type, &paint, sizeof paint, NULL, &kernels->paint.id);
}
