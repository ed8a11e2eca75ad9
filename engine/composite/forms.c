/* Converting between colour spaces and alpha modes. */
#include "composite/steps.h"

static const gso_operation convert = {
    .name = "convert",
    .kind = GSO_OPERATION_LIGHT,
    .code = "return %2(%1(%0(@0(p))));",
};

static const gso_operation settle = {
    .name = "settle",
    .code = "vec4 color = @0(p);\n"
            "return #0.y != 0 ? gso_settle(color, $0.x) : color;",
    .word_count = 1,
};

gso_color_space gso_working_space(gso_builder *builder, gso_color_space space,
                                  gso_color_space fallback)
{
    gso_require(builder, (unsigned)space <= GSO_COLOR_SPACE_DATA, "%d is not a gso_color_space",
                (int)space);
    return space ? space : fallback;
}

static bool is_data(const gso_picture_node *node, gso_color_space space)
{
    return space == GSO_COLOR_SPACE_DATA || node->form.space == GSO_COLOR_SPACE_DATA;
}

int gso_step_convert(gso_builder *builder, int input, gso_color_space space, bool premultiplied)
{
    gso_picture_node node = gso_build_derive(builder, &convert, input, 0);
    const gso_form from = node.form;
    node.form = (gso_form){is_data(&node, space) ? from.space : space, premultiplied};
    const bool curve = node.form.space != from.space;
    if (!curve && premultiplied == from.premultiplied) {
        return input;
    }
    const bool is_bytes = gso_build_node(builder, input)->format && !node.bright && !node.deep;
    const char *decode = is_bytes && !from.premultiplied ? "gso_decode_unorm" : "gso_decode";
    const char *transfer = space == GSO_COLOR_SPACE_LINEAR ? decode : "gso_encode";
    node.variants[0] = from.premultiplied ? "gso_straighten" : "";
    node.variants[1] = curve ? transfer : "";
    node.variants[2] = premultiplied ? "gso_premultiply" : "";
    return gso_build_add(builder, &node);
}

int gso_step_for_filter(gso_builder *builder, int input, gso_color_space space)
{
    const bool as_it_is = is_data(gso_build_node(builder, input), space);
    return as_it_is ? input : gso_step_convert(builder, input, space, true);
}

float gso_node_ceiling(const gso_picture_node *node)
{
    return node->bright ? 1e30f : 1.0f;
}

int gso_step_settle(gso_builder *builder, int input, gso_color_space space, bool changed)
{
    gso_picture_node node = gso_build_derive(builder, &settle, input, 0);
    node.words[0].floats[0] = gso_node_ceiling(&node);
    node.words[0].ints[1] = changed;
    return is_data(&node, space) ? input : gso_build_add(builder, &node);
}
