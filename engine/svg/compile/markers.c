/* Markers: SVG 2, section 13.7. Each is compiled once for a shape, and shared by its vertices. */
#include "base/memory.h"
#include "svg/compile/compiler.h"

typedef struct marker {
    const gso_svg_node *node; /* with its reference point at the origin, and at its full size */
    bool follows_path;
    bool reverses_at_start;
    float angle;
} marker;

static float reference_of(const gso_svg_scope *scope, const char *name, gso_svg_axis axis,
                          const char *keywords, gso_vec2 size)
{
    const char *text = gso_svg_get(scope, name);
    const int keyword = text ? gso_svg_read_keyword(&text, keywords) : -1;
    return keyword >= 0 ? 0.5f * (float)keyword * gso_svg_whole(size, axis)
                        : gso_svg_get_distance(scope, name, axis, 0.0f);
}

static const gso_svg_node *compile_contents(const gso_svg_scope *shape, gso_svg_scope *scope)
{
    gso_svg_loader *loader = scope->loader;
    const gso_box port = {0.0f, 0.0f,
                          gso_svg_get_distance(scope, "markerWidth", GSO_SVG_ACROSS, 3.0f),
                          gso_svg_get_distance(scope, "markerHeight", GSO_SVG_DOWN, 3.0f)};
    gso_box view_box = port;
    gso_svg_get_view_box(scope, &view_box);
    if (!(port.width > 0.0f && port.height > 0.0f)) {
        return NULL;
    }
    const gso_affine view = gso_svg_fit_view(
        view_box, gso_svg_parse_fit(gso_svg_get(scope, "preserveAspectRatio")), port);
    const gso_vec2 size = {view_box.width, view_box.height};
    const gso_vec2 reference = gso_affine_apply(
        view, (gso_vec2){reference_of(scope, "refX", GSO_SVG_ACROSS, "left center right", size),
                         reference_of(scope, "refY", GSO_SVG_DOWN, "top center bottom", size)});
    const float scale =
        gso_svg_get_keyword(scope, "markerUnits", "strokeWidth userSpaceOnUse", 0) == 0
            ? gso_svg_resolve(shape->style.inherited.stroke_width,
                              gso_svg_whole(shape->viewport, GSO_SVG_DIAGONAL))
            : 1.0f;

    scope->context = &shape->style;
    const gso_svg_node *node =
        gso_svg_transformed(loader, gso_svg_compile_contents(scope).node, view);
    if (gso_svg_hides_overflow(&scope->style)) {
        node = gso_svg_clipped_to_box(loader, node, gso_extent_of_box(port), GSO_SVG_SMOOTH);
    }
    return gso_svg_transformed(
        loader, gso_svg_faded(loader, node, scope->style.own.opacity),
        (gso_affine){scale, 0.0f, 0.0f, scale, -scale * reference.x, -scale * reference.y});
}

static marker compile_marker(const gso_svg_scope *shape, gso_svg_word link)
{
    gso_svg_element *element = link.start ? gso_svg_find_resource(shape, link, "marker") : NULL;
    gso_svg_scope scope;
    if (!element || !gso_svg_enter_resource(shape, element, &scope)) {
        return (marker){0};
    }
    const char *orient = gso_svg_get(&scope, "orient");
    const int keyword = orient ? gso_svg_read_keyword(&orient, "auto auto-start-reverse") : -1;
    float degrees = 0.0f;
    const bool has_angle = orient && keyword < 0 && gso_svg_read_degrees(&orient, &degrees);
    return (marker){compile_contents(shape, &scope), keyword >= 0, keyword == 1,
                    has_angle ? (float)(fmod(degrees, 360.0) * GSO_SVG_DEGREE) : 0.0f};
}

/* Halfway between the directions in and out. */
static float angle_at(const gso_svg_vertex *vertex)
{
    const gso_vec2 sum = {vertex->in.x + vertex->out.x, vertex->in.y + vertex->out.y};
    if (gso_point_dot(sum, sum) > 1e-10f) {
        return atan2f(sum.y, sum.x);
    }
    return 0.5f * (atan2f(vertex->in.y, vertex->in.x) + atan2f(vertex->out.y, vertex->out.x));
}

static const gso_svg_node *place(gso_svg_loader *loader, const marker *self,
                                 const gso_svg_vertex *vertex, bool is_start)
{
    const float angle = self->follows_path ? angle_at(vertex) : self->angle;
    const float sign = is_start && self->reverses_at_start ? -1.0f : 1.0f;
    const float cosine = sign * cosf(angle);
    const float sine = sign * sinf(angle);
    return gso_svg_transformed(
        loader, self->node,
        (gso_affine){cosine, sine, -sine, cosine, vertex->position.x, vertex->position.y});
}

const gso_svg_node *gso_svg_compile_markers(const gso_svg_scope *scope, gso_path path)
{
    gso_svg_loader *loader = scope->loader;
    const gso_svg_word *links = scope->style.inherited.markers;
    const marker start = compile_marker(scope, links[0]);
    const marker middle = compile_marker(scope, links[1]);
    const marker end = compile_marker(scope, links[2]);
    size_t count = 0;
    gso_svg_vertex *vertices =
        start.node || middle.node || end.node ? gso_svg_find_vertices(scope, path, &count) : NULL;
    gso_svg_nodes nodes = {0};
    for (size_t index = 0; index < count; index++) {
        if (index == 0) {
            gso_svg_nodes_add(loader, &nodes, place(loader, &start, &vertices[index], true));
        }
        if (index > 0 || count == 1) {
            const marker *later = index + 1 < count ? &middle : &end;
            gso_svg_nodes_add(loader, &nodes, place(loader, later, &vertices[index], false));
        }
    }
    gso_deallocate(gso_context_allocator(loader->ctx), vertices);
    return gso_svg_nodes_end(loader, &nodes);
}
