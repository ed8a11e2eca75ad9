/* The `filter` property: a list of links and of CSS's functions. */
#include "svg/compile/filters.h"

typedef enum filter_function {
    BLUR,
    DROP_SHADOW,
    HUE_ROTATE,
    BRIGHTNESS,
    CONTRAST,
    SATURATE,
    GRAYSCALE,
    INVERT,
    OPACITY,
    SEPIA
} filter_function;

static const char function_names[] =
    "blur drop-shadow hue-rotate brightness contrast saturate grayscale invert opacity sepia";

static bool read_distance(const gso_svg_scope *scope, const char **text, float *distance)
{
    const char *rest = *text;
    gso_svg_length length;
    if (!gso_svg_read_length(&rest, &scope->style.units, &length) || length.is_share) {
        return false;
    }
    *text = rest;
    *distance = length.value;
    return true;
}

static bool read_color(const char **text, gso_svg_paint *paint)
{
    if (gso_svg_read_color(text, &paint->color)) {
        paint->kind = GSO_SVG_PAINT_COLOR;
        return true;
    }
    return gso_svg_read_keyword(text, "currentColor") >= 0;
}

static bool add_shadow(const gso_svg_scope *scope, const char **text, const gso_svg_node **node)
{
    gso_svg_paint paint = {GSO_SVG_PAINT_CURRENT};
    const bool starts_with_color = read_color(text, &paint);
    gso_vec2 offset;
    float blur = 0.0f;
    if (!read_distance(scope, text, &offset.x) || !read_distance(scope, text, &offset.y)) {
        return false;
    }
    read_distance(scope, text, &blur);
    if (!starts_with_color) {
        read_color(text, &paint);
    }
    *node = gso_svg_shadowed(scope->loader, *node, gso_svg_color_of(&scope->style, paint, 1.0f),
                             offset, (gso_vec2){blur, blur});
    return blur >= 0.0f;
}

static gso_svg_matrix matrix_of(filter_function function, float amount)
{
    const float share = fminf(amount, 1.0f);
    switch (function) {
    case HUE_ROTATE:
        return gso_svg_hue_matrix(amount);
    case BRIGHTNESS:
        return gso_svg_scaling_matrix(amount, 0.0f, 1.0f);
    case CONTRAST:
        return gso_svg_scaling_matrix(amount, 0.5f - 0.5f * amount, 1.0f);
    case SATURATE:
        return gso_svg_saturation_matrix(amount);
    case GRAYSCALE:
        return gso_svg_saturation_matrix(1.0f - share);
    case INVERT:
        return gso_svg_scaling_matrix(1.0f - 2.0f * share, share, 1.0f);
    case OPACITY:
        return gso_svg_scaling_matrix(1.0f, 0.0f, share);
    default:
        return gso_svg_sepia_matrix(share);
    }
}

/* Reads a function's arguments. False if they are not valid. */
static bool apply_function(const gso_svg_scope *scope, filter_function function, const char **text,
                           const gso_svg_node **node)
{
    float amount = function == BLUR || function == HUE_ROTATE ? 0.0f : 1.0f;
    if (function == DROP_SHADOW) {
        return add_shadow(scope, text, node);
    }
    if (function == BLUR) {
        read_distance(scope, text, &amount);
        *node = gso_svg_blurred(scope->loader, *node, (gso_vec2){amount, amount});
        return amount >= 0.0f;
    }
    if (function == HUE_ROTATE) {
        const bool is_given = gso_svg_read_degrees(text, &amount);
        if (is_given && amount != 0.0f && (*text)[-1] <= '9') {
            return false; /* it needs a unit */
        }
    } else if (gso_svg_read_fraction(text, &amount) && amount < 0.0f) {
        return false;
    }
    const gso_svg_matrix matrix = matrix_of(function, amount);
    *node = gso_svg_apply_matrix(scope->loader, *node, &matrix, false, "a filter function");
    return true;
}

const gso_svg_node *gso_svg_apply_filters(const gso_svg_scope *scope, gso_svg_figure figure)
{
    const char *text = scope->style.own.filter;
    const gso_svg_node *unfiltered = figure.node;
    figure.node = text ? gso_svg_isolated(scope->loader, figure.node) : figure.node;
    while (text && !gso_svg_at_end(text) && gso_svg_ok(scope->loader)) {
        gso_svg_word link;
        if (gso_svg_read_url(&text, &link)) {
            figure.node = gso_svg_apply_filter_link(scope, figure, link);
            continue;
        }
        const int function = gso_svg_read_function(&text, function_names);
        if (function < 0 ||
            !apply_function(scope, (filter_function)function, &text, &figure.node) ||
            !gso_svg_accept(&text, ')')) {
            gso_svg_warn(scope->loader, "\"filter: %.60s\" is not understood",
                         scope->style.own.filter);
            return unfiltered;
        }
    }
    return figure.node;
}
