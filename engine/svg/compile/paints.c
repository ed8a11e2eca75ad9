/* Colours, gradients and patterns: SVG 2, chapter 14. */
#include "base/numbers.h"
#include "canvas/paint.h"
#include "svg/compile/compiler.h"

typedef enum outcome {
    PAINTS,
    PAINTS_NOTHING,
    FALLS_BACK
} outcome;

typedef struct stop_list {
    gso_gradient_stop *stops;
    bool *are_current;
    int count;
    bool has_current;
} stop_list;

static float offset_of(gso_svg_loader *loader, const gso_svg_element *stop)
{
    const char *text = gso_svg_attribute_of(stop, "offset");
    const char *rest = text;
    float offset = 0.0f;
    if (!text || (gso_svg_read_fraction(&rest, &offset) && gso_svg_at_end(rest))) {
        return offset;
    }
    gso_svg_warn_of_value(loader, stop, "offset", text);
    return 0.0f;
}

static const stop_list *stops_of(const gso_svg_scope *gradient)
{
    gso_svg_loader *loader = gradient->loader;
    gso_svg_element *owner = gso_svg_template_with_children(gradient);
    if (owner->compiled) {
        return owner->compiled;
    }
    const size_t room = (size_t)owner->child_count;
    stop_list list = {gso_svg_keep(loader, NULL, room * sizeof *list.stops),
                      gso_svg_keep(loader, NULL, room * sizeof *list.are_current)};
    const gso_svg_style *parent = gso_svg_style_in_place(loader, owner);
    float offset = 0.0f;
    for (const gso_svg_element *child = owner->first_child; child && gso_svg_ok(loader);
         child = child->next) {
        if (gso_svg_is(child, "stop")) {
            gso_svg_style style;
            gso_svg_compute_style(loader, child, parent, &style);
            const gso_svg_color color =
                gso_svg_color_of(&style, style.own.stop_color, style.own.stop_opacity);
            offset = fminf(fmaxf(offset_of(loader, child), offset), 1.0f);
            list.stops[list.count] = (gso_gradient_stop){offset, color.value};
            list.are_current[list.count++] = color.is_current;
            list.has_current |= color.is_current;
        }
    }
    if (list.count > GSO_MAX_PAINT_STOPS) {
        gso_svg_fail(loader, GSO_ERROR_LIMIT,
                     "line %d: a gradient has more stops than the limit of %d", owner->line,
                     GSO_MAX_PAINT_STOPS);
    }
    gradient->compiler->max_stop_count =
        gso_max_int(gradient->compiler->max_stop_count, list.count);
    owner->compiled = gso_svg_keep(loader, &list, sizeof list);
    return owner->compiled;
}

/* `gradientTransform` and `patternTransform` are the element's `transform` property. */
static gso_affine own_transform(const gso_svg_scope *server, const char *name, gso_extent box)
{
    const char *from_css =
        gso_svg_attribute_of(server->element, "transform") ? NULL : server->style.own.transform;
    return gso_svg_transform_of(server, from_css ? from_css : gso_svg_get(server, name), box);
}

static float coordinate(const gso_svg_scope *gradient, const char *name, gso_svg_axis axis,
                        float share)
{
    return gso_svg_get_distance(gradient, name, axis,
                                share * gso_svg_whole(gradient->viewport, axis));
}

/* False if it has no length. */
static bool place_gradient(const gso_svg_scope *gradient, gso_paint *paint)
{
    if (gso_svg_is(gradient->element, "linearGradient")) {
        paint->kind = GSO_PAINT_LINEAR;
        paint->from = (gso_vec2){coordinate(gradient, "x1", GSO_SVG_ACROSS, 0.0f),
                                 coordinate(gradient, "y1", GSO_SVG_DOWN, 0.0f)};
        paint->to = (gso_vec2){coordinate(gradient, "x2", GSO_SVG_ACROSS, 1.0f),
                               coordinate(gradient, "y2", GSO_SVG_DOWN, 0.0f)};
        return paint->from.x != paint->to.x || paint->from.y != paint->to.y;
    }
    paint->kind = GSO_PAINT_RADIAL;
    paint->to = (gso_vec2){coordinate(gradient, "cx", GSO_SVG_ACROSS, 0.5f),
                           coordinate(gradient, "cy", GSO_SVG_DOWN, 0.5f)};
    paint->to_radius = coordinate(gradient, "r", GSO_SVG_DIAGONAL, 0.5f);
    paint->from = (gso_vec2){gso_svg_get_distance(gradient, "fx", GSO_SVG_ACROSS, paint->to.x),
                             gso_svg_get_distance(gradient, "fy", GSO_SVG_DOWN, paint->to.y)};
    paint->from_radius = fmaxf(coordinate(gradient, "fr", GSO_SVG_DIAGONAL, 0.0f), 0.0f);
    return paint->to_radius > 0.0f;
}

static outcome use_server(gso_svg_loader *loader, const gso_svg_server *server, gso_svg_mark *mark)
{
    const gso_paint *paint = &server->paint;
    const float sum = paint->from.x + paint->from.y + paint->to.x + paint->to.y +
                      paint->from_radius + paint->to_radius;
    if (!gso_svg_is_invertible(paint->transform) || !isfinite(sum)) {
        return PAINTS_NOTHING;
    }
    mark->server = gso_svg_keep(loader, server, sizeof *server);
    mark->color = (gso_svg_color){{1.0f, 1.0f, 1.0f, 1.0f}};
    return PAINTS;
}

static outcome use_gradient(gso_svg_scope *gradient, gso_extent box, gso_svg_mark *mark)
{
    const stop_list *list = stops_of(gradient);
    if (!list || list->count == 0) {
        return PAINTS_NOTHING;
    }
    const bool uses_box = gso_svg_uses_box(gradient, "gradientUnits", true);
    if (uses_box && !gso_extent_has_area(box)) {
        return FALLS_BACK;
    }
    gradient->viewport = uses_box ? (gso_vec2){1.0f, 1.0f} : gradient->viewport;
    gso_svg_server server = {
        .paint = {.stops = list->stops,
                  .stop_count = list->count,
                  .spread = (gso_spread)gso_svg_get_keyword(gradient, "spreadMethod",
                                                            "pad repeat reflect", 0),
                  .transform = gso_affine_multiply(
                      uses_box ? gso_svg_unit_to(box) : GSO_AFFINE_IDENTITY,
                      own_transform(gradient, "gradientTransform", GSO_SVG_NOWHERE)),
                  .mixes_straight = true},
        .current_stops = list->has_current ? list->are_current : NULL};
    if (!place_gradient(gradient, &server.paint) || list->count == 1) {
        const int last = list->count - 1;
        mark->color = (gso_svg_color){list->stops[last].color, list->are_current[last]};
        return PAINTS;
    }
    return use_server(gradient->loader, &server, mark);
}

/* The latest use of a pattern. One that lays it out the same shares its tile. */
typedef struct pattern_use {
    struct pattern_layout {
        gso_vec2 size;
        gso_vec2 viewport;
        gso_affine to_tile;
    } layout;
    const gso_svg_tile *tile;
} pattern_use;

static const gso_svg_tile *compile_tile(const gso_svg_scope *pattern,
                                        const struct pattern_layout *layout)
{
    gso_svg_loader *loader = pattern->loader;
    gso_svg_element *element = pattern->element;
    const pattern_use *latest = element->compiled;
    if (latest && memcmp(&latest->layout, layout, sizeof *layout) == 0) {
        return latest->tile;
    }
    gso_svg_scope owner;
    if (!gso_svg_enter_resource(pattern, gso_svg_template_with_children(pattern), &owner)) {
        return NULL;
    }
    owner.context = NULL;
    element->is_open = true;
    const gso_svg_node *contents = gso_svg_compile_contents(&owner).node;
    element->is_open = false;
    const gso_svg_tile tile = {
        gso_svg_isolated(loader, gso_svg_transformed(loader, contents, layout->to_tile)),
        layout->size};
    const pattern_use use = {*layout,
                             tile.content ? gso_svg_keep(loader, &tile, sizeof tile) : NULL};
    element->compiled =
        element->compiled ? element->compiled : gso_svg_scratch(loader, 1, sizeof use);
    if (element->compiled) {
        *(pattern_use *)element->compiled = use;
    }
    return use.tile;
}

static outcome use_pattern(const gso_svg_scope *pattern, gso_extent box, gso_svg_mark *mark)
{
    const bool uses_box = gso_svg_uses_box(pattern, "patternUnits", true);
    const gso_extent region = gso_svg_get_region(pattern, uses_box ? &box : NULL, (gso_box){0});
    if (!gso_extent_has_area(region)) {
        return FALLS_BACK;
    }
    const gso_box place = gso_box_of_extent(region);
    struct pattern_layout layout = {
        {place.width, place.height}, pattern->viewport, GSO_AFFINE_IDENTITY};
    gso_box view_box;
    if (gso_svg_get_view_box(pattern, &view_box)) {
        layout.to_tile = gso_svg_fit_view(
            view_box, gso_svg_parse_fit(gso_svg_get(pattern, "preserveAspectRatio")),
            (gso_box){0.0f, 0.0f, place.width, place.height});
    } else if (gso_svg_uses_box(pattern, "patternContentUnits", false)) {
        layout.to_tile = (gso_affine){.a = box.right - box.left, .d = box.bottom - box.top};
    }
    const gso_svg_server server = {
        .paint.transform = gso_affine_multiply(own_transform(pattern, "patternTransform", box),
                                               gso_svg_translation(place.x, place.y)),
        .tile = compile_tile(pattern, &layout)};
    gso_svg_tile_cache *cache = &pattern->loader->drawing->tiles;
    if (!cache->pictures) {
        cache->pictures = gso_svg_keep(pattern->loader, NULL,
                                       GSO_SVG_MAX_TILE_PICTURES * sizeof *cache->pictures);
    }
    return server.tile ? use_server(pattern->loader, &server, mark) : PAINTS_NOTHING;
}

static outcome use_link(const gso_svg_scope *scope, gso_svg_word link, gso_extent box,
                        gso_svg_mark *mark)
{
    gso_svg_element *element =
        gso_svg_find_resource(scope, link, "linearGradient radialGradient pattern");
    gso_svg_scope server;
    if (!element || !gso_svg_enter_resource(scope, element, &server)) {
        return FALLS_BACK;
    }
    return gso_svg_is(element, "pattern") ? use_pattern(&server, box, mark)
                                          : use_gradient(&server, box, mark);
}

bool gso_svg_choose_paint(const gso_svg_scope *scope, gso_svg_part part, gso_extent box,
                          gso_svg_mark *mark)
{
    const struct gso_svg_inherited *own = &scope->style.inherited;
    const gso_svg_style *style = &scope->style;
    gso_svg_paint paint = part == GSO_SVG_FILL ? own->fill : own->stroke;
    if (paint.kind == GSO_SVG_PAINT_CONTEXT_FILL || paint.kind == GSO_SVG_PAINT_CONTEXT_STROKE) {
        style = scope->context;
        if (!style) {
            return false;
        }
        paint = paint.kind == GSO_SVG_PAINT_CONTEXT_FILL ? style->inherited.fill
                                                         : style->inherited.stroke;
    }
    const outcome found = paint.link.start ? use_link(scope, paint.link, box, mark) : FALLS_BACK;
    if (found == FALLS_BACK) {
        mark->color = gso_svg_color_of(style, paint, 1.0f);
    }
    mark->color.value.a *= part == GSO_SVG_FILL ? own->fill_opacity : own->stroke_opacity;
    return found != PAINTS_NOTHING && mark->color.value.a > 0.0f;
}
