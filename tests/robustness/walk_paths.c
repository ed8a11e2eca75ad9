/* The walk's steps for paths, paints, layers and SVG. */
#include "walk.h"

static gso_result add_to(walker *self, gso_path path)
{
    gso_context *ctx = self->ctx;
    const gso_vec2 points[] = {any_vec2(self), any_vec2(self), any_vec2(self)};
    const gso_box box = {points[0].x, points[0].y, points[1].x, points[1].y};
    switch (below(self, 8)) {
    case 0:
        return gso_path_cubic_to(ctx, path, points[0], points[1], points[2]);
    case 1:
        return gso_path_arc(ctx, path, points[0], points[1].x, points[1].y, points[2].x);
    case 2:
        return gso_path_arc_to(ctx, path, &(gso_elliptical_arc){points[0], points[1], points[2].x});
    case 3:
        return gso_path_round_corner(ctx, path, points[0], points[1], points[2].x);
    case 4:
        return gso_path_add_rectangle(ctx, path, box, points[2]);
    case 5:
        return gso_path_add_polyline(ctx, path, points, 3, below(self, 2));
    case 6:
        return gso_path_point_at(ctx, path, points->x, &(gso_path_point){0});
    default:
        return gso_path_clear(ctx, path);
    }
}

gso_result build_path(walker *self)
{
    const gso_path path = ANY(gso_path, PATH);
    if (!gso_object_is_alive(self->ctx, path.id)) {
        return remember(self, PATH, gso_path_create(self->ctx, NULL).id);
    }
    gso_path_stroke_contains(self->ctx, path, NULL, any_vec2(self));
    return rarely(self) ? gso_path_destroy(self->ctx, path) : add_to(self, path);
}

static gso_result draw_path(walker *self)
{
    const gso_vec2 points[] = {any_vec2(self), any_vec2(self), any_vec2(self), any_vec2(self)};
    const gso_gradient_stop stops[] = {{any_float(self, 1)}, {1, {1, 1, 1, 1}}};
    const float dashes[] = {points[3].x, points[3].y};
    gso_paint paint = {.from = points[0],
                       .to = points[1],
                       .to_radius = points[2].x,
                       .stops = stops,
                       .stop_count = 2};
    paint.kind = (gso_paint_kind)any_int(self, 5);
    paint.spread = (gso_spread)any_int(self, 4);
    paint.texture = ANY(gso_texture, TEXTURE);
    if (paint.kind == GSO_PAINT_COLOR) {
        paint.stop_count = 0;
        paint.texture.id = 0;
    }
    gso_stroke stroke = {{points[2].y}, .dashes = dashes, .dash_offset = points[2].x};
    stroke.join = (gso_line_join)any_int(self, 3);
    stroke.align = (gso_stroke_align)any_int(self, 3);
    stroke.dash_count = below(self, 3);
    const gso_path path = ANY(gso_path, PATH);
    return below(self, 2) ? gso_canvas_fill(self->ctx, path, &paint)
                          : gso_canvas_stroke(self->ctx, path, &stroke, &paint);
}

static gso_result draw_layer(walker *self)
{
    const gso_vec2 points[] = {any_vec2(self), any_vec2(self), any_vec2(self)};
    gso_canvas_layer_desc desc = {.blur = below(self, 2) ? points[0].x : 0.0f,
                                  .shadow = {{0, 0, 0, points[0].y}, points[1], points[2].x}};
    desc.mode = (gso_layer_mode)any_int(self, 2);
    gso_canvas_begin_layer(self->ctx, &desc);
    draw_path(self);
    if (below(self, 2)) {
        gso_canvas_begin_mask(self->ctx, (gso_mask_kind)any_int(self, 1));
        gso_canvas_circle(self->ctx, &(gso_circle){points[1], points[2].y});
    }
    return rarely(self) ? GSO_OK : gso_canvas_end_layer(self->ctx);
}

static gso_result draw_svg(walker *self)
{
    static const char file[] = "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 8 8'>"
                               "<g opacity='.5'><circle r='5'/><path d='M0 8 4 0 8 8'/></g></svg>";
    const gso_svg svg = ANY(gso_svg, SVG);
    if (!gso_object_is_alive(self->ctx, svg.id) && below(self, 2)) {
        const gso_svg_desc desc = {.data = file, .size = sizeof file - 1 - rarely(self)};
        return remember(self, SVG, gso_svg_create(self->ctx, &desc).id);
    }
    const gso_vec2 points[] = {any_vec2(self), any_vec2(self)};
    const gso_svg_draw_desc desc = {{points[0].x, points[0].y, points[1].x, points[1].y}};
    return rarely(self) ? gso_svg_destroy(self->ctx, svg) : gso_canvas_svg(self->ctx, svg, &desc);
}

gso_result paint_with_paths(walker *self)
{
    switch (below(self, 5)) {
    case 0:
        return gso_canvas_clip_path(self->ctx, ANY(gso_path, PATH));
    case 1:
        return draw_layer(self);
    case 2:
        return draw_svg(self);
    default:
        return draw_path(self);
    }
}
