/* The basic shapes and paths, and their fills and strokes. */
#include "canvas/path/syntax.h"
#include "svg/compile/compiler.h"

/* How far a stroke that does not scale may reach, in the sizes of its viewport. */
#define FIXED_STROKE_REACH 16.0f

static void read_dashes(const gso_svg_scope *scope, gso_path path, gso_stroke *stroke)
{
    const gso_svg_style *style = &scope->style;
    const float whole = gso_svg_whole(scope->viewport, GSO_SVG_DIAGONAL);
    const char *text = style->inherited.dashes;
    float *dashes = gso_svg_keep(scope->loader, NULL, (strlen(text) / 2 + 1) * sizeof *dashes);
    const float stated_length = gso_svg_get_number(scope, "pathLength", 0.0f);
    gso_path_metrics metrics;
    const float scale = stated_length > 0.0f && gso_svg_spend_on_path(scope->loader, path) &&
                                gso_path_measure(scope->loader->ctx, path, &metrics) == GSO_OK
                            ? metrics.length / stated_length
                            : 1.0f;
    gso_svg_length length;
    float sum = 0.0f;
    int count = 0;
    while (dashes && gso_svg_read_length(&text, &style->units, &length)) {
        dashes[count] = gso_svg_resolve(length, whole) * scale;
        sum += dashes[count++];
        gso_svg_accept(&text, ',');
    }
    const float offset = gso_svg_resolve(style->inherited.dash_offset, whole) * scale;
    if (sum > 0.0f && isfinite(sum + offset)) {
        stroke->dashes = dashes;
        stroke->dash_count = count;
        stroke->dash_offset = offset;
    }
}

static const gso_svg_node *stroke_outline(const gso_svg_scope *scope,
                                          const gso_svg_outline *outline, gso_extent box,
                                          gso_svg_mark mark)
{
    const struct gso_svg_inherited *style = &scope->style.inherited;
    const float diagonal = gso_svg_whole(scope->viewport, GSO_SVG_DIAGONAL);
    const float width = gso_svg_resolve(style->stroke_width, diagonal);
    if (!(width > 0.0f && isfinite(width)) ||
        !gso_svg_choose_paint(scope, GSO_SVG_STROKE, box, &mark)) {
        return NULL;
    }
    gso_stroke stroke = {GSO_GIVEN(width), (gso_line_join)style->line_join,
                         (gso_line_cap)style->line_cap, style->miter_limit};
    if (style->dashes) {
        read_dashes(scope, outline->path, &stroke);
    }
    mark.stroke = gso_svg_keep(scope->loader, &stroke, sizeof stroke);
    mark.stroke_is_fixed = scope->style.own.stroke_is_fixed;
    const float margin = mark.stroke_is_fixed ? FIXED_STROKE_REACH * diagonal : 0.0f;
    const gso_extent bounds = gso_svg_stroke_bounds(scope, outline->path, outline->bounds, &stroke);
    return gso_svg_mark_node(scope->loader, &mark, gso_extent_grow(bounds, margin, margin));
}

static gso_fill_rule rule_of(const gso_svg_scope *scope)
{
    const struct gso_svg_inherited *style = &scope->style.inherited;
    if (gso_svg_is_any(scope->element, "text tspan a")) {
        return GSO_FILL_NONZERO;
    }
    return (gso_fill_rule)(scope->is_clip ? style->clip_rule : style->fill_rule);
}

static const gso_svg_node *paint_part(const gso_svg_scope *scope, const gso_svg_outline *outline,
                                      gso_extent box, gso_svg_part part)
{
    gso_svg_mark mark = {.path = outline->path,
                         .fill_rule = rule_of(scope),
                         .color.value = {1.0f, 1.0f, 1.0f, 1.0f},
                         .is_aliased = scope->style.inherited.shape_rendering >= 2 &&
                                       !gso_svg_is_any(scope->element, "text tspan a")};
    if (part == GSO_SVG_FILL) {
        mark.is_rectangle = outline->is_rectangle;
        return gso_extent_has_area(outline->bounds) &&
                       (scope->is_clip || gso_svg_choose_paint(scope, part, box, &mark))
                   ? gso_svg_mark_node(scope->loader, &mark, outline->bounds)
                   : NULL;
    }
    if (scope->is_clip) {
        return NULL;
    }
    if (part == GSO_SVG_STROKE) {
        return stroke_outline(scope, outline, box, mark);
    }
    return outline->takes_markers ? gso_svg_compile_markers(scope, outline->path) : NULL;
}

const gso_svg_node *gso_svg_paint_outline(const gso_svg_scope *scope,
                                          const gso_svg_outline *outline, gso_extent box)
{
    const struct gso_svg_inherited *style = &scope->style.inherited;
    const gso_svg_node *node = NULL;
    for (int index = 0; index < 3 && !style->is_hidden; index++) {
        const gso_svg_node *part = paint_part(scope, outline, box, style->paint_order[index]);
        node = gso_svg_over(scope->loader, part, node);
    }
    return node;
}

gso_extent gso_svg_bounds_of_path(gso_svg_loader *loader, gso_path path)
{
    gso_path_data *data = gso_svg_ok(loader) ? gso_path_get(loader->ctx, path) : NULL;
    if (!data) {
        gso_svg_check(loader, false);
        return GSO_SVG_NOWHERE;
    }
    const gso_box box = gso_path_data_bounds(data);
    const bool is_finite = isfinite(box.x + box.y + box.width + box.height);
    return data->verb_count > 0 && is_finite ? gso_extent_of_box(box) : GSO_SVG_NOWHERE;
}

static gso_vec2 point_of(const gso_svg_scope *scope, const char *x, const char *y)
{
    return (gso_vec2){gso_svg_get_distance(scope, x, GSO_SVG_ACROSS, 0.0f),
                      gso_svg_get_distance(scope, y, GSO_SVG_DOWN, 0.0f)};
}

/* One that is missing or negative is the other. */
static gso_vec2 radii_of(const gso_svg_scope *scope)
{
    const float x = gso_svg_get_distance(scope, "rx", GSO_SVG_ACROSS, -1.0f);
    const float y = gso_svg_get_distance(scope, "ry", GSO_SVG_DOWN, -1.0f);
    return (gso_vec2){x < 0.0f ? y : x, y < 0.0f ? x : y};
}

static void add_points(const gso_svg_scope *scope, gso_path path)
{
    gso_context *ctx = scope->loader->ctx;
    const char *text = gso_svg_get(scope, "points");
    gso_vec2 point;
    while (text && gso_svg_read_number(&text, &point.x)) {
        gso_svg_accept(&text, ',');
        if (gso_svg_read_number(&text, &point.y)) {
            gso_svg_accept(&text, ',');
            gso_path_line_to(ctx, path, point.x, point.y);
        }
    }
    if (text && !gso_svg_at_end(text)) {
        gso_svg_warn(scope->loader, "points are drawn up to \"%.20s\", which is no number", text);
    }
    if (gso_svg_is(scope->element, "polygon")) {
        gso_path_close(ctx, path);
    }
}

static void add_path_data(const gso_svg_scope *scope, gso_path path)
{
    const char *text = gso_svg_get(scope, "d");
    gso_path_data *data = gso_path_get(scope->loader->ctx, path);
    if (text && data && strcmp(text, "none") != 0) {
        const gso_path_fault fault = gso_path_data_add_svg(data, text, strlen(text));
        if (fault.reason) {
            gso_svg_warn(scope->loader, "a path is drawn up to byte %zu of its data, where %s",
                         fault.offset, fault.reason);
        }
    }
}

/* Editors write a frame's clip as a path as often as a <rect>. */
static bool is_upright_rectangle(gso_context *ctx, gso_path path)
{
    gso_path_command commands[6];
    size_t count = 0;
    gso_path_get_commands(ctx, path, commands, GSO_COUNT(commands), &count);
    if (count < 4 || count > (size_t)GSO_COUNT(commands)) {
        return false;
    }
    const bool starts_across = commands[0].end.y == commands[1].end.y;
    for (size_t index = 1; index < (size_t)GSO_COUNT(commands) && index <= count; index++) {
        const gso_vec2 from = commands[index - 1].end;
        const gso_vec2 to = commands[index < count ? index : 0].end;
        const bool is_line = index == count || commands[index].verb == GSO_PATH_LINE ||
                             commands[index].verb == GSO_PATH_CLOSE;
        const bool is_back = to.x == commands[0].end.x && to.y == commands[0].end.y;
        const bool is_level = (index % 2 == 1) == starts_across ? from.y == to.y : from.x == to.x;
        if (!is_line || (index <= 4 && !is_level) || (index >= 4 && !is_back)) {
            return false;
        }
    }
    return true;
}

static gso_svg_outline build_outline(const gso_svg_scope *scope)
{
    gso_context *ctx = scope->loader->ctx;
    const gso_svg_element *element = scope->element;
    const gso_path path = gso_svg_new_path(scope->loader, rule_of(scope));
    if (!path.id) {
        return (gso_svg_outline){.bounds = GSO_SVG_NOWHERE};
    }
    if (gso_svg_is(element, "path")) {
        add_path_data(scope, path);
    } else if (gso_svg_is(element, "rect")) {
        const gso_vec2 corner = point_of(scope, "x", "y");
        const gso_vec2 size = point_of(scope, "width", "height");
        const gso_vec2 radii = radii_of(scope);
        gso_path_add_rectangle(ctx, path, (gso_box){corner.x, corner.y, size.x, size.y},
                               radii.y > 0.0f ? radii : (gso_vec2){0});
    } else if (gso_svg_is(element, "circle")) {
        const float radius = gso_svg_get_distance(scope, "r", GSO_SVG_DIAGONAL, 0.0f);
        gso_path_add_ellipse(ctx, path, point_of(scope, "cx", "cy"), (gso_vec2){radius, radius});
    } else if (gso_svg_is(element, "ellipse")) {
        gso_path_add_ellipse(ctx, path, point_of(scope, "cx", "cy"), radii_of(scope));
    } else if (gso_svg_is(element, "line")) {
        const gso_vec2 ends[] = {point_of(scope, "x1", "y1"), point_of(scope, "x2", "y2")};
        gso_path_add_polyline(ctx, path, ends, 2, false);
    } else {
        add_points(scope, path);
    }
    const gso_extent bounds = gso_svg_bounds_of_path(scope->loader, path);
    return (gso_svg_outline){path, bounds,
                             gso_svg_ok(scope->loader) && is_upright_rectangle(ctx, path),
                             !gso_svg_is_any(element, "rect circle ellipse")};
}

/* Those with no units are the same for every use that has the same fill rule. */
static gso_svg_outline find_outline(const gso_svg_scope *scope)
{
    gso_svg_element *element = scope->element;
    if (!gso_svg_is_any(element, "path polyline polygon")) {
        return build_outline(scope);
    }
    if (!element->compiled) {
        element->compiled = gso_svg_scratch(scope->loader, 2, sizeof(gso_svg_outline));
    }
    gso_svg_outline *by_rule = element->compiled;
    if (!by_rule) {
        return (gso_svg_outline){.bounds = GSO_SVG_NOWHERE};
    }
    if (!by_rule[rule_of(scope)].path.id) {
        by_rule[rule_of(scope)] = build_outline(scope);
    }
    return by_rule[rule_of(scope)];
}

gso_svg_figure gso_svg_compile_shape(const gso_svg_scope *scope)
{
    const gso_svg_outline outline = find_outline(scope);
    if (!(outline.bounds.left <= outline.bounds.right)) {
        return GSO_SVG_NO_FIGURE;
    }
    return (gso_svg_figure){gso_svg_paint_outline(scope, &outline, outline.bounds), outline.bounds};
}
