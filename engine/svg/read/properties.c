/* The syntax and initial value of each property. */
#include "svg/read/style.h"

#include <stddef.h>
#include <stdlib.h>

#define READER(name)                                                                               \
    static bool name(const char **text, const gso_svg_property *property,                          \
                     const gso_svg_units *units, void *field)

READER(read_keyword)
{
    (void)units;
    *(int *)field = gso_svg_read_keyword(text, property->keywords);
    return *(int *)field >= 0;
}

READER(read_opacity)
{
    (void)property, (void)units;
    float opacity = 0.0f;
    const bool is_read = gso_svg_read_fraction(text, &opacity);
    *(float *)field = fminf(fmaxf(opacity, 0.0f), 1.0f);
    return is_read;
}

/* Any keyword stands for 0. */
READER(read_length)
{
    *(gso_svg_length *)field = (gso_svg_length){0};
    return (property->keywords && gso_svg_read_keyword(text, property->keywords) >= 0) ||
           gso_svg_read_length(text, units, field);
}

READER(read_width)
{
    return read_length(text, property, units, field) && ((gso_svg_length *)field)->value >= 0.0f;
}

READER(read_miter_limit)
{
    (void)property, (void)units;
    return gso_svg_read_number(text, field) && *(float *)field >= 1.0f;
}

/* Its keywords are the first of gso_svg_paint_kind. */
READER(read_color)
{
    (void)units;
    gso_svg_paint *paint = field;
    const int keyword = gso_svg_read_keyword(text, property->keywords);
    *paint = (gso_svg_paint){keyword >= 0 ? (gso_svg_paint_kind)keyword : GSO_SVG_PAINT_COLOR};
    return keyword >= 0 || gso_svg_read_color(text, &paint->color);
}

READER(read_paint)
{
    gso_svg_word link = {0};
    const bool has_link = gso_svg_read_url(text, &link);
    const bool has_color = read_color(text, property, units, field);
    gso_svg_paint *paint = field;
    paint->kind = has_color ? paint->kind : GSO_SVG_PAINT_NONE;
    paint->link = link;
    return has_link || has_color;
}

READER(read_link)
{
    (void)property, (void)units;
    *(gso_svg_word *)field = (gso_svg_word){0};
    return gso_svg_read_keyword(text, "none") >= 0 || gso_svg_read_url(text, field);
}

/* A value that is read when it is used. */
READER(read_text)
{
    (void)property, (void)units;
    const char *rest = *text;
    const bool is_none = gso_svg_read_keyword(&rest, "none") >= 0 && gso_svg_at_end(rest);
    *(const char **)field = is_none ? NULL : *text;
    *text += strlen(*text);
    return true;
}

READER(read_transform)
{
    gso_affine transform;
    return gso_svg_parse_transform(*text, units, (gso_vec2){0}, &transform) &&
           read_text(text, property, units, field);
}

READER(read_origin)
{
    gso_vec2 origin;
    return gso_svg_parse_origin(*text, units, (gso_vec2){0}, &origin) &&
           read_text(text, property, units, field);
}

READER(read_dashes)
{
    const char *rest = *text;
    gso_svg_length length = {0};
    if (gso_svg_read_keyword(&rest, "none") < 0) {
        while (length.value >= 0.0f && gso_svg_read_length(&rest, units, &length)) {
            gso_svg_accept(&rest, ',');
        }
    }
    return length.value >= 0.0f && gso_svg_at_end(rest) && read_text(text, property, units, field);
}

READER(read_display)
{
    (void)property, (void)units;
    *(bool *)field = gso_svg_compare_folded(gso_svg_read_name(text), "none") == 0;
    return true;
}

/* The parts that it leaves out follow in their usual order. */
READER(read_paint_order)
{
    (void)property, (void)units;
    gso_svg_part *order = field;
    const bool is_normal = gso_svg_read_keyword(text, "normal") >= 0;
    unsigned placed = 0;
    for (int index = 0; index < 3; index++) {
        int part = is_normal ? -1 : gso_svg_read_keyword(text, "fill stroke markers");
        if (part < 0) {
            for (part = 0; placed >> part & 1; part++) {
            }
        } else if (placed >> part & 1) {
            return false;
        }
        placed |= 1U << part;
        order[index] = (gso_svg_part)part;
    }
    return true;
}

/* `units` has the parent's size. */
READER(read_font_size)
{
    (void)property;
    const float parent = units->font_size;
    const float sizes[] = {9, 10, 13, 16, 18, 24, 32, 48, parent / 1.2f, parent * 1.2f};
    const int keyword = gso_svg_read_keyword(
        text, "xx-small x-small small medium large x-large xx-large xxx-large smaller larger");
    gso_svg_length length = {keyword >= 0 ? sizes[keyword] : -1.0f};
    if (keyword < 0) {
        gso_svg_read_length(text, units, &length);
    }
    *(float *)field = gso_svg_resolve(length, parent);
    return length.value >= 0.0f;
}

READER(read_font_weight)
{
    (void)property, (void)units;
    int *weight = field;
    const int bolder = *weight < 350 ? 400 : *weight < 550 ? 700 : 900;
    const int lighter = *weight < 550 ? 100 : *weight < 750 ? 400 : 700;
    const int weights[] = {400, 700, bolder, lighter};
    const int keyword = gso_svg_read_keyword(text, "normal bold bolder lighter");
    float number = keyword >= 0 ? (float)weights[keyword] : 0.0f;
    if ((keyword < 0 && !gso_svg_read_number(text, &number)) || number < 1 || number > 1000) {
        return false;
    }
    *weight = (int)number;
    return true;
}

READER(read_font_stretch)
{
    (void)property, (void)units;
    static const float shares[] = {0.5f, 0.625f, 0.75f, 0.875f, 1.0f, 1.125f, 1.25f, 1.5f, 2.0f};
    const int keyword =
        gso_svg_read_keyword(text, "ultra-condensed extra-condensed condensed semi-condensed "
                                   "normal semi-expanded expanded extra-expanded ultra-expanded");
    float *share = field;
    *share = keyword >= 0 ? shares[keyword] : 0.0f;
    return keyword >= 0 || (gso_svg_read_fraction(text, share) && *share >= 0.5f && *share <= 2.0f);
}

/* They add to those of the text around. Editors follow `none` with a colour. */
READER(read_decorations)
{
    (void)property, (void)units;
    gso_color color;
    for (int line = 0; line >= 0;
         line = gso_svg_read_keyword(text, "none underline line-through solid")) {
        *(int *)field |= line <= GSO_SVG_LINE_THROUGH ? line : 0;
    }
    if (*(int *)field == 0) {
        gso_svg_read_color(text, &color);
    }
    return true;
}

/* `sub` and `super` are shares of the font's size. */
READER(read_baseline_shift)
{
    static const float shares[] = {0.0f, -0.2f, 0.4f};
    const int keyword = gso_svg_read_keyword(text, "baseline sub super");
    *(gso_svg_length *)field = (gso_svg_length){keyword >= 0 ? shares[keyword] : 0.0f, true};
    return keyword >= 0 || read_length(text, property, units, field);
}

#define FIELD(member) offsetof(gso_svg_style, member), sizeof gso_svg_initial_style.member
#define INHERITED(member) FIELD(inherited.member)
#define OWN(member) FIELD(own.member)
#define NOT_DRAWN NULL, 0, 0

static const char colors[] = "none currentColor";
static const char paints[] = "none currentColor context-fill context-stroke";

/* In the order of their names. */
const gso_svg_property gso_svg_properties[] = {
    {"alignment-baseline", read_keyword, INHERITED(baseline), GSO_SVG_BASELINES},
    {"animation", NOT_DRAWN, "none"},
    {"animation-name", NOT_DRAWN, "none"},
    {"backdrop-filter", NOT_DRAWN, "none"},
    {"background", read_color, OWN(background), "none"},
    {"background-color", read_color, OWN(background), "none"},
    {"baseline-shift", read_baseline_shift, OWN(baseline_shift)},
    {"clip", NOT_DRAWN, "auto"},
    {"clip-path", read_text, OWN(clip_path)},
    {"clip-rule", read_keyword, INHERITED(clip_rule), "nonzero evenodd"},
    {"color", read_color, INHERITED(color), colors},
    {"color-interpolation", NOT_DRAWN, "auto sRGB"},
    {"color-interpolation-filters", read_keyword, INHERITED(filter_space), "linearRGB sRGB auto"},
    {"direction", read_keyword, INHERITED(is_right_to_left), "ltr rtl"},
    {"display", read_display, OWN(is_absent)},
    {"dominant-baseline", read_keyword, INHERITED(baseline), GSO_SVG_BASELINES},
    {"fill", read_paint, INHERITED(fill), paints},
    {"fill-opacity", read_opacity, INHERITED(fill_opacity)},
    {"fill-rule", read_keyword, INHERITED(fill_rule), "nonzero evenodd"},
    {"filter", read_text, OWN(filter)},
    {"flood-color", read_color, OWN(flood_color), colors},
    {"flood-opacity", read_opacity, OWN(flood_opacity)},
    {"font-family", read_text, INHERITED(font_family)},
    {"font-kerning", read_keyword, INHERITED(font_kerning), "auto normal none"},
    {"font-size", read_font_size, INHERITED(font_size)},
    {"font-size-adjust", NOT_DRAWN, "none", true},
    {"font-stretch", read_font_stretch, INHERITED(font_stretch)},
    {"font-style", read_keyword, INHERITED(is_italic), "normal italic oblique"},
    {"font-variant", NOT_DRAWN, "normal", true},
    {"font-weight", read_font_weight, INHERITED(font_weight)},
    {"image-rendering", read_keyword, INHERITED(image_rendering),
     "auto optimizeQuality smooth high-quality optimizeSpeed pixelated crisp-edges"},
    {"isolation", read_keyword, OWN(is_isolated), "auto isolate"},
    {"letter-spacing", read_length, INHERITED(letter_spacing), "normal"},
    {"marker-end", read_link, INHERITED(markers[2])},
    {"marker-mid", read_link, INHERITED(markers[1])},
    {"marker-start", read_link, INHERITED(markers[0])},
    {"mask", read_link, OWN(mask)},
    {"mask-image", read_link, OWN(mask)},
    {"mask-mode", NOT_DRAWN, "match-source"},
    {"mask-type", read_keyword, OWN(mask_is_alpha), "luminance alpha"},
    {"mix-blend-mode", read_keyword, OWN(blend_mode),
     "normal multiply screen overlay darken lighten color-dodge color-burn hard-light soft-light "
     "difference exclusion hue saturation color luminosity"},
    {"offset-path", NOT_DRAWN, "none"},
    {"opacity", read_opacity, OWN(opacity)},
    {"overflow", read_keyword, OWN(overflow), "visible auto hidden scroll clip"},
    {"paint-order", read_paint_order, INHERITED(paint_order)},
    {"rotate", NOT_DRAWN, "none"},
    {"scale", NOT_DRAWN, "none"},
    {"shape-rendering", read_keyword, INHERITED(shape_rendering),
     "auto geometricPrecision optimizeSpeed crispEdges"},
    {"stop-color", read_color, OWN(stop_color), colors},
    {"stop-opacity", read_opacity, OWN(stop_opacity)},
    {"stroke", read_paint, INHERITED(stroke), paints},
    {"stroke-dasharray", read_dashes, INHERITED(dashes)},
    {"stroke-dashoffset", read_length, INHERITED(dash_offset)},
    {"stroke-linecap", read_keyword, INHERITED(line_cap), "butt round square"},
    {"stroke-linejoin", read_keyword, INHERITED(line_join), "miter round bevel"},
    {"stroke-miterlimit", read_miter_limit, INHERITED(miter_limit)},
    {"stroke-opacity", read_opacity, INHERITED(stroke_opacity)},
    {"stroke-width", read_width, INHERITED(stroke_width)},
    {"text-anchor", read_keyword, INHERITED(text_anchor), "start middle end"},
    {"text-decoration", read_decorations, INHERITED(decorations)},
    {"text-decoration-line", read_decorations, INHERITED(decorations)},
    {"text-shadow", NOT_DRAWN, "none", true},
    {"text-transform", NOT_DRAWN, "none", true},
    {"transform", read_transform, OWN(transform)},
    {"transform-box", read_keyword, OWN(transform_box),
     "view-box fill-box stroke-box content-box border-box"},
    {"transform-origin", read_origin, OWN(transform_origin)},
    {"translate", NOT_DRAWN, "none"},
    {"unicode-bidi", NOT_DRAWN, "normal embed isolate", true},
    {"vector-effect", read_keyword, OWN(stroke_is_fixed), "none non-scaling-stroke"},
    {"visibility", read_keyword, INHERITED(is_hidden), "visible hidden collapse"},
    {"white-space", read_keyword, INHERITED(white_space),
     "normal nowrap pre-line pre pre-wrap break-spaces"},
    {"word-spacing", read_length, INHERITED(word_spacing), "normal"},
    {"writing-mode", NOT_DRAWN, "horizontal-tb lr lr-tb rl rl-tb", true},
    {"xml:space", read_keyword, INHERITED(white_space), "default default default preserve"},
};

const gso_svg_style gso_svg_initial_style = {
    .inherited = {.color.kind = GSO_SVG_PAINT_CURRENT,
                  .fill = {GSO_SVG_PAINT_COLOR, {.a = 1.0f}},
                  .fill_opacity = 1.0f,
                  .stroke_opacity = 1.0f,
                  .stroke_width.value = 1.0f,
                  .miter_limit = 4.0f,
                  .paint_order = {GSO_SVG_FILL, GSO_SVG_STROKE, GSO_SVG_MARKERS},
                  .font_size = 16.0f,
                  .font_weight = 400,
                  .font_stretch = 1.0f},
    .own = {.opacity = 1.0f,
            .stop_color = {GSO_SVG_PAINT_COLOR, {.a = 1.0f}},
            .stop_opacity = 1.0f,
            .flood_color = {GSO_SVG_PAINT_COLOR, {.a = 1.0f}},
            .flood_opacity = 1.0f},
    .units = {.font_size = 16.0f, .root_font_size = 16.0f},
};

static int compare_name(const void *name, const void *property)
{
    return gso_svg_compare_folded(*(const gso_svg_word *)name,
                                  ((const gso_svg_property *)property)->name);
}

int gso_svg_find_property(gso_svg_word name)
{
    const gso_svg_property *found =
        bsearch(&name, gso_svg_properties, sizeof gso_svg_properties / sizeof *found, sizeof *found,
                compare_name);
    return found ? (int)(found - gso_svg_properties) : -1;
}

bool gso_svg_is_css_only(const char *name)
{
    return gso_svg_list_has(
        "background background-color font-kerning isolation mix-blend-mode rotate scale translate",
        gso_svg_word_of(name));
}
