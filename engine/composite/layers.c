/* Layers, groups and masks. */
#include "composite/steps.h"

#include <math.h>

static const char *const mode_names[] = {
    "normal",      "multiply",   "screen",     "overlay",    "darken",     "lighten",
    "color-dodge", "color-burn", "hard-light", "soft-light", "difference", "exclusion",
    "hue",         "saturation", "color",      "luminosity",
};

static const char *const operator_names[] = {
    "source-over",
    "clear",
    "copy",
    "destination",
    "destination-over",
    "source-in",
    "destination-in",
    "source-out",
    "destination-out",
    "source-atop",
    "destination-atop",
    "xor",
    "lighter",
};

static const gso_operation plain_layer = {
    .name = "layer",
    .file = "operators.glsl",
    .code = "return gso_operator_%1(@0(p), @1(p) * $0.x, $0.y);",
    .word_count = 1,
};

/* Its source is straight, which spares most sources a multiplication and a division. */
static const gso_operation blended_layer = {
    .name = "layer",
    .file = "blend_modes.glsl",
    .code = "vec4 below = @0(p);\n"
            "vec4 above = @1(p);\n"
            "vec3 blend = gso_mode_%0(gso_straighten(below).rgb, above.rgb);\n"
            "return gso_operator_%1(below, gso_blended(above, blend, below.a, $0.x), $0.y);",
    .word_count = 1,
};

static const gso_operation mask = {
    .name = "mask",
    .file = "color.glsl",
    .code = "return @0(p) * gso_mask_value(@1(p), $0.x, $0.y);",
    .word_count = 1,
};

const char *gso_layer_mode_name(gso_layer_mode mode)
{
    return (unsigned)mode < (unsigned)GSO_COUNT(mode_names) ? mode_names[mode] : NULL;
}

const char *gso_layer_operator_name(gso_layer_operator op)
{
    return (unsigned)op < (unsigned)GSO_COUNT(operator_names) ? operator_names[op] : NULL;
}

/* These divide by a colour, or by the spread of its channels. */
static bool is_sensitive(gso_layer_mode mode)
{
    return mode == GSO_MODE_COLOR_DODGE || mode == GSO_MODE_COLOR_BURN || mode == GSO_MODE_HUE ||
           mode == GSO_MODE_SATURATION;
}

int gso_step_layer(gso_builder *builder, int backdrop, int source, const gso_layer_desc *desc)
{
    const bool plain = desc->mode == GSO_MODE_NORMAL;
    backdrop = gso_step_convert(builder, backdrop, desc->space, true);
    source = gso_step_convert(builder, source, desc->space, plain);
    gso_picture_node node =
        gso_build_derive(builder, plain ? &plain_layer : &blended_layer, backdrop, source);
    if (node.form.space == GSO_COLOR_SPACE_DATA) {
        node.form.space = gso_build_node(builder, source)->form.space;
    }
    node.sensitive = is_sensitive(desc->mode);
    node.variants[0] = gso_layer_mode_name(desc->mode);
    node.variants[1] = gso_layer_operator_name(desc->op);
    node.words[0].floats[0] = fminf(fmaxf(gso_float_or(desc->opacity, 1.0f), 0.0f), 1.0f);
    node.words[0].floats[1] = gso_node_ceiling(&node);
    return gso_build_add(builder, &node);
}

/* The layer's source, on a transparent picture as large as the backdrop. */
static int position(gso_builder *builder, const gso_layer_desc *layer, gso_rect bounds)
{
    const int source = gso_build_input(builder, layer->source);
    const gso_affine given = layer->transform;
    const bool moves_only = given.a == 0.0f && given.b == 0.0f && given.c == 0.0f &&
                            given.d == 0.0f && given.e == 0.0f && given.f == 0.0f;
    if (moves_only) {
        return gso_step_place(builder, source,
                              (gso_rect){layer->x, layer->y, bounds.width, bounds.height});
    }
    gso_warp_desc warp = {given, bounds.width, bounds.height, GSO_RESAMPLE_BILINEAR, layer->space};
    warp.transform.e += (float)layer->x;
    warp.transform.f += (float)layer->y;
    return gso_step_warp(builder, gso_step_convert(builder, source, layer->space, true), &warp);
}

static int add_layer(gso_builder *builder, int backdrop, gso_layer_desc layer)
{
    GSO_REQUIRE_DESC(builder, &layer);
    gso_require(builder, gso_layer_mode_name(layer.mode) != NULL, "%d is not a gso_layer_mode",
                (int)layer.mode);
    gso_require(builder, gso_layer_operator_name(layer.op) != NULL,
                "%d is not a gso_layer_operator", (int)layer.op);
    gso_require(builder, !isnan(layer.opacity.value), "the opacity is not a number");
    gso_require_offset(builder, layer.x, layer.y);
    layer.space = gso_working_space(builder, layer.space, GSO_COLOR_SPACE_SRGB);
    const gso_rect bounds = gso_node_bounds(gso_build_node(builder, backdrop));
    return gso_step_layer(builder, backdrop, position(builder, &layer, bounds), &layer);
}

gso_picture gso_picture_layer(gso_context *ctx, gso_picture backdrop, const gso_layer_desc *layer)
{
    gso_builder builder = gso_build_begin(ctx, backdrop.graph, "layer");
    const int node = gso_build_input(&builder, backdrop);
    return gso_build_end(&builder, add_layer(&builder, node, layer ? *layer : (gso_layer_desc){0}));
}

gso_picture gso_picture_group(gso_context *ctx, gso_graph graph, int width, int height,
                              const gso_layer_desc *layers, int layer_count)
{
    gso_builder builder = gso_build_begin(ctx, graph, "group");
    gso_require(&builder, layer_count == 0 || (layer_count > 0 && layers),
                "layer_count does not match the layers");
    int node = gso_step_color(&builder, width, height, (gso_color){0});
    for (int index = 0; !builder.failed && index < layer_count; index++) {
        node = add_layer(&builder, node, layers[index]);
    }
    return gso_build_end(&builder, node);
}

gso_picture gso_picture_mask(gso_context *ctx, gso_picture picture, const gso_mask_desc *desc)
{
    const gso_mask_desc settings = desc ? *desc : (gso_mask_desc){0};
    gso_builder builder = gso_build_begin(ctx, picture.graph, "mask");
    int input = gso_build_input(&builder, picture);
    int shape = gso_build_input(&builder, settings.mask);
    const gso_color_space space = gso_working_space(&builder, settings.space, GSO_COLOR_SPACE_SRGB);
    GSO_REQUIRE_DESC(&builder, &settings);
    gso_require_offset(&builder, settings.x, settings.y);

    const gso_rect bounds = gso_node_bounds(gso_build_node(&builder, input));
    const gso_rect canvas = {settings.x, settings.y, bounds.width, bounds.height};
    shape = settings.luminance ? gso_step_convert(&builder, shape, space, true) : shape;
    shape = gso_step_place(&builder, shape, canvas);
    input = gso_step_convert(&builder, input, GSO_COLOR_SPACE_DATA, true);
    gso_picture_node node = gso_build_derive(&builder, &mask, input, shape);
    node.words[0].floats[0] = settings.luminance ? 1.0f : 0.0f;
    node.words[0].floats[1] = settings.invert ? 1.0f : 0.0f;
    return gso_build_end(&builder, gso_build_add(&builder, &node));
}
