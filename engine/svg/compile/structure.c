/* Groups, viewports and reuse, and the order in which an element's effects apply. */
#include "svg/compile/compiler.h"

static const char shapes[] = "path rect circle ellipse line polyline polygon";

/* Those that draw nothing where they stand. */
static const char definitions[] =
    "defs title desc metadata style symbol linearGradient radialGradient stop pattern marker "
    "clipPath mask filter view cursor color-profile";

/* As the size of an <img> that nothing else gives one. */
static const gso_vec2 default_viewport = {300.0f, 150.0f};

static gso_svg_figure compile_element(const gso_svg_scope *parent, gso_svg_element *element);

static gso_svg_figure transform_figure(const gso_svg_scope *scope, gso_svg_figure figure,
                                       gso_affine transform)
{
    const gso_extent box = gso_svg_map_extent(transform, figure.box);
    gso_svg_note_placement(scope, transform, box);
    return (gso_svg_figure){gso_svg_transformed(scope->loader, figure.node, transform), box};
}

static gso_svg_figure compile_children(const gso_svg_scope *scope)
{
    gso_svg_nodes nodes = {0};
    gso_extent box = GSO_SVG_NOWHERE;
    for (gso_svg_element *child = scope->element->first_child;
         child && gso_svg_spend(scope->loader, 16); child = child->next) {
        const gso_svg_figure figure = compile_element(scope, child);
        gso_svg_nodes_add(scope->loader, &nodes, figure.node);
        box = gso_extent_union(box, figure.box);
    }
    return (gso_svg_figure){gso_svg_nodes_end(scope->loader, &nodes), box};
}

static bool is_drawable(const gso_svg_element *element)
{
    return gso_svg_is_any(element, shapes) ||
           gso_svg_is_any(element, "g a switch svg use image text");
}

/* A <foreignObject> is passed over without a warning, since what follows is there for that. */
static gso_svg_figure compile_switch(const gso_svg_scope *scope)
{
    for (gso_svg_element *child = scope->element->first_child;
         child && gso_svg_spend(scope->loader, 16); child = child->next) {
        if (is_drawable(child) && gso_svg_passes_conditions(scope->loader, child)) {
            return compile_element(scope, child);
        }
    }
    return GSO_SVG_NO_FIGURE;
}

/* A <use> that leads straight to a viewport gives it a size. */
static float viewport_side(const gso_svg_scope *scope, const gso_svg_scope *use, const char *name,
                           gso_svg_axis axis)
{
    const float own = gso_svg_get_distance(scope, name, axis, gso_svg_whole(scope->viewport, axis));
    return use ? gso_svg_get_distance(use, name, axis, own) : own;
}

/* A nested <svg>, or a <symbol>. */
static gso_svg_figure compile_viewport(gso_svg_scope *scope, const gso_svg_scope *use)
{
    const gso_box port = {gso_svg_get_distance(scope, "x", GSO_SVG_ACROSS, 0.0f),
                          gso_svg_get_distance(scope, "y", GSO_SVG_DOWN, 0.0f),
                          viewport_side(scope, use, "width", GSO_SVG_ACROSS),
                          viewport_side(scope, use, "height", GSO_SVG_DOWN)};
    gso_box view_box = {0.0f, 0.0f, port.width, port.height};
    gso_svg_get_view_box(scope, &view_box);
    if (!(port.width > 0.0f && port.height > 0.0f && view_box.width > 0.0f &&
          view_box.height > 0.0f)) {
        return GSO_SVG_NO_FIGURE;
    }
    const gso_svg_fit fit = gso_svg_parse_fit(gso_svg_get(scope, "preserveAspectRatio"));
    const gso_vec2 outer = scope->viewport;
    scope->viewport = (gso_vec2){view_box.width, view_box.height};
    gso_svg_figure figure =
        transform_figure(scope, compile_children(scope), gso_svg_fit_view(view_box, fit, port));
    scope->viewport = outer;
    if (gso_svg_hides_overflow(&scope->style)) {
        figure.node = gso_svg_clipped_to_box(scope->loader, figure.node, gso_extent_of_box(port),
                                             GSO_SVG_SMOOTH);
    }
    return figure;
}

static const gso_svg_node *apply_effects(const gso_svg_scope *scope, gso_svg_figure figure)
{
    gso_svg_loader *loader = scope->loader;
    const struct gso_svg_own *style = &scope->style.own;
    loader->line = scope->element->line;
    if (scope->is_clip) {
        return gso_svg_apply_clip(scope, figure);
    }
    figure.node = gso_svg_apply_filters(scope, figure);
    figure.node = gso_svg_apply_clip(scope, figure);
    figure.node = gso_svg_apply_mask(scope, figure);
    figure.node = gso_svg_faded(loader, figure.node, style->opacity);
    figure.node = style->is_isolated ? gso_svg_isolated(loader, figure.node) : figure.node;
    return gso_svg_blended(loader, figure.node, (gso_layer_mode)style->blend_mode,
                           GSO_CANVAS_NORMAL);
}

static gso_svg_figure compile_used(const gso_svg_scope *parent, gso_svg_element *element,
                                   const gso_svg_scope *use);

static bool is_inside(const gso_svg_element *element, const gso_svg_element *ancestor)
{
    while (element && element != ancestor) {
        element = element->parent;
    }
    return element != NULL;
}

static gso_svg_figure compile_use(gso_svg_scope *scope)
{
    gso_svg_element *element = scope->element;
    gso_svg_element *target = gso_svg_follow_href(scope->loader, element);
    if (!target) {
        return GSO_SVG_NO_FIGURE;
    }
    if (element->is_open || is_inside(element, target)) {
        gso_svg_warn(scope->loader, "a <use> refers to itself, which is not followed");
        return GSO_SVG_NO_FIGURE;
    }
    /* A `use` that takes its own paints from its context hands that on. */
    const gso_svg_paint_kind fill = scope->style.inherited.fill.kind;
    if (fill != GSO_SVG_PAINT_CONTEXT_FILL && fill != GSO_SVG_PAINT_CONTEXT_STROKE) {
        scope->context = &scope->style;
    }
    element->is_open = true;
    const gso_svg_figure figure = compile_used(scope, target, scope);
    element->is_open = false;
    return figure;
}

/* In its own user space, and without its effects. */
static gso_svg_figure compile_bare(gso_svg_scope *scope, const gso_svg_scope *use)
{
    const gso_svg_element *element = scope->element;
    if (gso_svg_is_any(element, shapes)) {
        return gso_svg_compile_shape(scope);
    }
    if (gso_svg_is(element, "use")) {
        return compile_use(scope);
    }
    if (gso_svg_is(element, "text")) {
        return gso_svg_compile_text(scope);
    }
    if (scope->is_clip) {
        return GSO_SVG_NO_FIGURE;
    }
    if (gso_svg_is(element, "image")) {
        return gso_svg_compile_image(scope);
    }
    if (gso_svg_is_any(element, "svg symbol")) {
        return compile_viewport(scope, use);
    }
    return gso_svg_is(element, "switch") ? compile_switch(scope) : compile_children(scope);
}

/* `use` is the element that names it, if one does. */
static gso_svg_figure compile_used(const gso_svg_scope *parent, gso_svg_element *element,
                                   const gso_svg_scope *use)
{
    gso_svg_loader *loader = parent->loader;
    const bool is_symbol = use && gso_svg_is(element, "symbol");
    gso_svg_scope scope;
    if (element->text || !(is_symbol || is_drawable(element)) ||
        !gso_svg_passes_conditions(loader, element) || !gso_svg_enter(parent, element, &scope) ||
        (scope.style.own.is_absent && !is_symbol)) {
        if (gso_svg_is(element, "foreignObject")) {
            loader->line = element->line;
            gso_svg_warn(loader, "<foreignObject> is not drawn");
        }
        return GSO_SVG_NO_FIGURE;
    }
    scope.is_in_place &= !use;
    gso_svg_figure figure = compile_bare(&scope, use);
    figure.node = apply_effects(&scope, figure);
    if (gso_svg_is(element, "use")) {
        figure = transform_figure(
            &scope, figure,
            gso_svg_translation(gso_svg_get_distance(&scope, "x", GSO_SVG_ACROSS, 0.0f),
                                gso_svg_get_distance(&scope, "y", GSO_SVG_DOWN, 0.0f)));
    }
    return transform_figure(&scope, figure,
                            gso_svg_transform_of(&scope, scope.style.own.transform, figure.box));
}

static gso_svg_figure compile_element(const gso_svg_scope *parent, gso_svg_element *element)
{
    return compile_used(parent, element, NULL);
}

/* Those of filters, and <foreignObject>, are named where they would have been drawn. */
static void warn_of_unknown_elements(gso_svg_loader *loader, const gso_svg_document *document)
{
    for (const gso_svg_element *next = document->root; next && gso_svg_spend(loader, 16);
         next = gso_svg_following(next)) {
        const bool is_known =
            next->text || is_drawable(next) || gso_svg_is_any(next, definitions) ||
            gso_svg_is_any(next, "tspan foreignObject") || strncmp(next->name, "fe", 2) == 0;
        const bool is_in_known = is_drawable(next->parent) || gso_svg_is(next->parent, "tspan") ||
                                 (gso_svg_is_any(next->parent, definitions) &&
                                  !gso_svg_is_any(next->parent, "title desc metadata"));
        if (!is_known && is_in_known) {
            loader->line = next->line;
            gso_svg_warn(loader, "<%.40s> is not drawn", next->name);
        }
    }
}

/* Negative if it is missing, or a percentage. */
static float root_side(const gso_svg_scope *root, const char *name)
{
    const gso_svg_length length = gso_svg_get_length(root, name, (gso_svg_length){1.0f, true});
    return length.is_share ? -1.0f : length.value;
}

/* As an <img>: a file without a viewBox is stretched along each side that it gives. Returns whether
 * it has a viewBox. */
static bool lay_out(const gso_svg_scope *root, gso_vec2 given, gso_vec2 viewport,
                    gso_svg_picture *picture)
{
    gso_box *view = &picture->view_box;
    if (gso_svg_get_view_box(root, view)) {
        picture->fit = gso_svg_parse_fit(gso_svg_get(root, "preserveAspectRatio"));
        picture->size =
            gso_svg_complete_size((gso_vec2){fmaxf(given.x, 0.0f), fmaxf(given.y, 0.0f)},
                                  (gso_vec2){view->width, view->height});
        return true;
    }
    view->width = given.x >= 0.0f ? given.x : viewport.x > 0.0f ? viewport.x : default_viewport.x;
    view->height = given.y >= 0.0f ? given.y : viewport.y > 0.0f ? viewport.y : default_viewport.y;
    picture->fit = (gso_svg_fit){{0.5f, 0.5f}, .stretches = given.x >= 0.0f && given.y >= 0.0f};
    picture->size = (gso_vec2){view->width, view->height};
    return false;
}

/* The root turns about its middle, as any box of CSS does. */
static gso_affine root_transform(gso_svg_scope *root, gso_box view_box)
{
    struct gso_svg_own *style = &root->style.own;
    style->transform_origin = style->transform_origin ? style->transform_origin : "center";
    style->transform_box = 1;
    return gso_svg_transform_of(root, style->transform, gso_extent_of_box(view_box));
}

static gso_svg_picture compile_document(const gso_svg_scope *outer, gso_svg_document *document,
                                        gso_vec2 viewport)
{
    gso_svg_loader *loader = outer->loader;
    const gso_svg_scope above = {loader, outer->compiler, .is_in_place = !outer->element,
                                 .depth = outer->depth, .style = gso_svg_initial_style};
    gso_svg_picture picture = {0};
    gso_svg_scope root;
    document->viewport = viewport.x > 0.0f && viewport.y > 0.0f ? viewport : default_viewport;
    warn_of_unknown_elements(loader, document);
    if (!gso_svg_enter(&above, document->root, &root)) {
        return picture;
    }
    const gso_vec2 given = {root_side(&root, "width"), root_side(&root, "height")};
    const bool has_view_box = lay_out(&root, given, viewport, &picture);
    root.viewport = (gso_vec2){picture.view_box.width, picture.view_box.height};
    root.style.units.viewport = document->viewport = picture.size;
    if (root.style.own.is_absent || !gso_svg_passes_conditions(loader, document->root) ||
        given.x == 0.0f || given.y == 0.0f ||
        !gso_extent_has_area(gso_extent_of_box(picture.view_box))) {
        return picture;
    }
    gso_svg_figure figure = compile_children(&root);
    figure.node = apply_effects(&root, figure);
    figure = transform_figure(&root, figure, root_transform(&root, picture.view_box));
    picture.node = gso_svg_isolated(loader, figure.node);
    picture.background = root.style.own.background.color;
    if (!has_view_box && picture.node) {
        const gso_extent reach = picture.node->bounds;
        if (given.x < 0.0f && !(viewport.x > 0.0f) && reach.right > 0.0f && isfinite(reach.right)) {
            picture.size.x = picture.view_box.width = reach.right;
        }
        if (given.y < 0.0f && !(viewport.y > 0.0f) && reach.bottom > 0.0f &&
            isfinite(reach.bottom)) {
            picture.size.y = picture.view_box.height = reach.bottom;
        }
    }
    return picture;
}

gso_svg_compiler gso_svg_compiler_begin(void)
{
    return (gso_svg_compiler){compile_element, compile_children, compile_document};
}
