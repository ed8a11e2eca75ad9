#include "canvas/line_overlap.h"

#include "base/numbers.h"
#include "canvas/fill.h"
#include "canvas/paint.h"

/* Segments that are further apart along a line are not compared, but taken to overlap. */
#define MOST_GAP 32

/* Whether painting a pixel twice differs from painting it once. */
static bool shows_overlaps(const gso_canvas *canvas, const gso_line *line)
{
    bool is_opaque = gso_canvas_paints_over(canvas);
    if (line->gradient.kind == GSO_GRADIENT_NONE) {
        return !is_opaque || gso_color_or(line->color, GSO_WHITE).a < 1.0f;
    }
    for (int index = 0; index < gso_gradient_stop_count(&line->gradient); index++) {
        is_opaque = is_opaque && line->gradient.stops[index].color.a >= 1.0f;
    }
    return !is_opaque;
}

typedef struct segment {
    gso_xy start, end;
} segment;

static segment segment_at(const gso_line *line, size_t index)
{
    return (segment){gso_xy_from(line->points[index]),
                     gso_xy_from(line->points[index + 1 < line->point_count ? index + 1 : 0])};
}

static bool is_within(gso_xy point, segment other, double reach)
{
    const gso_xy along = gso_xy_subtract(other.end, other.start);
    const gso_xy offset = gso_xy_subtract(point, other.start);
    const double share = gso_xy_dot(offset, along) / gso_xy_dot(along, along);
    const gso_xy gap = gso_xy_step(offset, along, -gso_clamp_double(share, 0.0, 1.0));
    return gso_xy_dot(gap, gap) < reach * reach;
}

static bool are_near(segment first, segment second, double reach)
{
    return is_within(first.start, second, reach) || is_within(first.end, second, reach) ||
           is_within(second.start, first, reach) || is_within(second.end, first, reach);
}

static bool straddles(segment first, segment second)
{
    const gso_xy along = gso_xy_subtract(second.end, second.start);
    return (gso_xy_cross(along, gso_xy_subtract(first.start, second.start)) > 0.0) !=
           (gso_xy_cross(along, gso_xy_subtract(first.end, second.start)) > 0.0);
}

static bool has_short_inner_segment(const gso_line *line, size_t count, double reach)
{
    for (size_t index = !line->closed; index + !line->closed < count; index++) {
        const segment one = segment_at(line, index);
        const gso_xy along = gso_xy_subtract(one.end, one.start);
        if (gso_xy_dot(along, along) < reach * reach) {
            return true;
        }
    }
    return false;
}

/* A line of long segments that crosses itself is painted twice there, as shape.h says. */
bool gso_line_needs_path(const gso_canvas *canvas, const gso_line *line)
{
    if (line->point_count < 4 || !shows_overlaps(canvas, line)) {
        return false;
    }
    const size_t count = line->point_count - !line->closed;
    const double reach = (line->cap == GSO_CAP_SQUARE ? 1.5 : 1.0) * line->width.value;
    if (has_short_inner_segment(line, count, reach)) {
        return true;
    }
    bool is_near = false;
    for (size_t gap = 2; gap + line->closed < count; gap++) {
        if (gap > MOST_GAP) {
            return true;
        }
        for (size_t first = 0; first + gap < count; first++) {
            const segment one = segment_at(line, first);
            const segment other = segment_at(line, first + gap);
            if (straddles(one, other) && straddles(other, one)) {
                return false;
            }
            is_near = is_near || are_near(one, other, reach);
        }
    }
    return is_near;
}

static gso_paint paint_of(const gso_line *line)
{
    const gso_gradient *gradient = &line->gradient;
    if (gradient->kind == GSO_GRADIENT_NONE) {
        return (gso_paint){line->color};
    }
    const bool is_radial = gradient->kind == GSO_GRADIENT_RADIAL;
    return (gso_paint){.kind = is_radial ? GSO_PAINT_RADIAL : GSO_PAINT_LINEAR,
                       .from = gradient->from,
                       .to = is_radial ? gradient->from : gradient->to,
                       .to_radius = fabsf(gradient->radius),
                       .stops = gradient->stops,
                       .stop_count = gso_gradient_stop_count(gradient)};
}

gso_result gso_line_add_as_path(gso_canvas *canvas, const gso_line *line)
{
    gso_path_workspace *work = gso_path_workspace_get(canvas->ctx);
    if (!work) {
        return gso_canvas_note(canvas, gso_canvas_last_code(canvas->ctx));
    }
    gso_path_data *path = &work->line;
    gso_path_data_clear(path);
    for (size_t index = 0; index < line->point_count; index++) {
        gso_path_data_line(path, line->points[index]);
    }
    if (line->closed) {
        gso_path_data_close(path);
    }
    if (path->is_out_of_memory) {
        return gso_canvas_refuse(canvas, GSO_ERROR_OUT_OF_MEMORY, "out of memory");
    }
    gso_pen pen;
    gso_pen_from(&(gso_stroke){line->width, line->join, line->cap, line->miter_limit}, &pen);
    const gso_paint paint = paint_of(line);
    return gso_canvas_add_path(canvas, path, &pen, &paint);
}
