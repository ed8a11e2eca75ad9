/* Lines and polygons: a piece for each side, which knows the points before and after it. */
#include "canvas/shape.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/numbers.h"
#include "canvas/line_overlap.h"

#include <float.h>

#define DEFAULT_MITER_LIMIT 4.0f
#define FULL_TURN 6.283185307179586

typedef struct path {
    gso_vec2 *points;
    size_t count;
} path;

static bool are_apart(gso_vec2 first, gso_vec2 second)
{
    const gso_vec2 step = gso_point_subtract(second, first);
    return isnormal(gso_point_dot(step, step));
}

/* Copies points without their repeats. The path is empty if any is not finite. */
static gso_result clean_path(gso_canvas *canvas, const gso_vec2 *points, size_t count, bool closed,
                             path *clean)
{
    *clean = (path){0};
    if (count > 0 && !points) {
        return gso_canvas_refuse(canvas, GSO_ERROR_INVALID_ARGUMENT,
                                 "a shape has a point_count of %zu but no points", count);
    }
    if (!GSO_RESERVE(gso_context_allocator(canvas->ctx), canvas->points, canvas->point_capacity,
                     count)) {
        return gso_canvas_refuse(canvas, GSO_ERROR_OUT_OF_MEMORY, "out of memory");
    }
    gso_vec2 *kept = canvas->points;
    size_t kept_count = 0;
    for (size_t index = 0; index < count; index++) {
        if (!(fabsf(points[index].x) < GSO_FARTHEST && fabsf(points[index].y) < GSO_FARTHEST)) {
            return GSO_OK;
        }
        if (kept_count == 0 || are_apart(kept[kept_count - 1], points[index])) {
            kept[kept_count++] = points[index];
        }
    }
    if (closed && kept_count > 1 && !are_apart(kept[0], kept[kept_count - 1])) {
        kept_count--;
    }
    *clean = (path){kept, kept_count};
    return GSO_OK;
}

/* Sets the previous, start, end and next points of a side, and returns the extent of the side. */
static gso_extent take_side(path outline, size_t side, gso_vec2 points[4])
{
    for (size_t index = 0; index < 4; index++) {
        points[index] = outline.points[(side + index + outline.count - 1) % outline.count];
    }
    return (gso_extent){fminf(points[1].x, points[2].x), fminf(points[1].y, points[2].y),
                        fmaxf(points[1].x, points[2].x), fmaxf(points[1].y, points[2].y)};
}

/* Chooses the join at a segment's end, and lengthens its reach for a miter. */
static void add_join(const gso_line *line, gso_shape_piece *segment)
{
    const gso_vec2 *points = segment->detail.points;
    const gso_vec2 along = gso_point_subtract(points[2], points[1]);
    const gso_vec2 onward = gso_point_subtract(points[3], points[2]);
    const float half_turn =
        0.5f * fabsf(atan2f(gso_point_cross(along, onward), gso_point_dot(along, onward)));
    const float limit = line->miter_limit > 0.0f ? line->miter_limit : DEFAULT_MITER_LIMIT;
    segment->piece.flags |= GSO_PIECE_HAS_NEXT;
    if (line->join == GSO_JOIN_ROUND) {
        segment->piece.flags |= GSO_PIECE_ROUND_JOIN;
    } else if (line->join == GSO_JOIN_MITER && cosf(half_turn) * limit >= 1.0f) {
        segment->detail.measures.y *= fmaxf(tanf(half_turn), 1.0f);
    } else if (half_turn > 1e-3f) {
        segment->piece.flags |= GSO_PIECE_BEVEL_JOIN;
    }
}

static gso_result add_segments(gso_canvas *canvas, const gso_line *line, path outline, float radius,
                               const gso_shape_piece *paint)
{
    static const uint32_t cap_flags[] = {0, GSO_PIECE_ROUND_CAP, GSO_PIECE_SQUARE_CAP};
    const bool closed = line->closed && outline.count > 2;
    const size_t count = closed ? outline.count : outline.count - 1;
    for (size_t side = 0; side < count; side++) {
        gso_shape_piece segment = *paint;
        const gso_extent extent = take_side(outline, side, segment.detail.points);
        segment.detail.measures = (gso_vec2){radius, radius};
        segment.piece.flags |= GSO_PIECE_SEGMENT | cap_flags[line->cap];
        segment.piece.flags |= closed || side > 0 ? GSO_PIECE_HAS_PREVIOUS : 0;
        if (closed || side + 1 < count) {
            add_join(line, &segment);
        }
        const float reach = radius + segment.detail.measures.y;
        GSO_TRY(gso_shape_add(canvas, &segment,
                              (gso_extent){extent.left - reach, extent.top - reach,
                                           extent.right + reach, extent.bottom + reach}));
    }
    return GSO_OK;
}

/* A line of no length is its two caps. */
static gso_result add_dot(gso_context *ctx, const gso_line *line, gso_vec2 center, float radius)
{
    const gso_rectangle dot = {
        .box = {center.x - radius, center.y - radius, 2.0f * radius, 2.0f * radius},
        .radius = line->cap == GSO_CAP_ROUND ? radius : 0.0f,
        .color = line->color,
        .gradient = line->gradient,
    };
    return line->cap == GSO_CAP_BUTT ? GSO_OK : gso_canvas_rectangle(ctx, &dot);
}

gso_result gso_canvas_line(gso_context *ctx, const gso_line *line)
{
    gso_canvas *canvas = gso_shape_begin(ctx, GSO_DESC_IS_VALID(line));
    if (!canvas) {
        return gso_canvas_last_code(ctx);
    }
    if ((unsigned)line->join > GSO_JOIN_BEVEL || (unsigned)line->cap > GSO_CAP_SQUARE) {
        return gso_canvas_refuse(canvas, GSO_ERROR_INVALID_ARGUMENT,
                                 "a line's join or cap is not one of the constants");
    }
    gso_shape_piece paint;
    GSO_TRY(gso_shape_paint(canvas, gso_color_or(line->color, GSO_WHITE), &line->gradient, &paint));
    const gso_vec2 ends[] = {line->from, line->to};
    const bool has_points = line->points || line->point_count > 0;
    path outline;
    GSO_TRY(clean_path(canvas, has_points ? line->points : ends, has_points ? line->point_count : 2,
                       line->closed, &outline));
    const float radius = 0.5f * gso_float_or(line->width, 1.0f);
    if (outline.count == 0 || !(radius > 0.0f)) {
        return GSO_OK;
    }
    gso_line clean = *line;
    clean.points = outline.points;
    clean.point_count = outline.count;
    clean.width.value = 2.0f * radius;
    if (gso_line_needs_path(canvas, &clean)) {
        return gso_line_add_as_path(canvas, &clean);
    }
    return outline.count == 1 ? add_dot(ctx, line, outline.points[0], radius)
                              : add_segments(canvas, line, outline, radius, &paint);
}

/* Twice the area, which is positive if the points run clockwise. */
static double signed_area(path outline)
{
    double area = 0.0;
    for (size_t index = 2; index < outline.count; index++) {
        area += gso_point_cross(gso_point_subtract(outline.points[index - 1], outline.points[0]),
                                gso_point_subtract(outline.points[index], outline.points[0]));
    }
    return area;
}

static void reverse(path outline)
{
    for (size_t index = 0; index < outline.count / 2; index++) {
        const gso_vec2 point = outline.points[index];
        outline.points[index] = outline.points[outline.count - 1 - index];
        outline.points[outline.count - 1 - index] = point;
    }
}

/* A convex outline turns one way only, once round. The slack is for rounding. */
static bool is_convex(path outline)
{
    double total = 0.0;
    for (size_t side = 0; side < outline.count; side++) {
        gso_vec2 points[4];
        take_side(outline, side, points);
        const gso_vec2 along = gso_point_subtract(points[2], points[1]);
        const gso_vec2 onward = gso_point_subtract(points[3], points[2]);
        total += fabsf(atan2f(gso_point_cross(along, onward), gso_point_dot(along, onward)));
    }
    return total < FULL_TURN + 0.05;
}

/* How far rounding may have put a point from the line between two others. */
static double rounding_of(path outline)
{
    float farthest = 0.0f;
    for (size_t index = 0; index < outline.count; index++) {
        farthest = fmaxf(farthest, fabsf(outline.points[index].x) + fabsf(outline.points[index].y));
    }
    return 2.0 * FLT_EPSILON * farthest;
}

/* Whether a clockwise outline fails to turn clockwise at `point`, which is within `slack` of the
 * segment between its neighbours. */
static bool is_dent(gso_vec2 before, gso_vec2 point, gso_vec2 after, double slack)
{
    const double x = (double)point.x - before.x;
    const double y = (double)point.y - before.y;
    const double across = (double)after.x - before.x;
    const double down = (double)after.y - before.y;
    const double along =
        fmin(fmax((x * across + y * down) / (across * across + down * down), 0.0), 1.0);
    return x * down - y * across <= 0.0 && hypot(x - along * across, y - along * down) <= slack;
}

/* Starts the outline at a point that is sure to be on its hull. */
static void start_at_leftmost(path outline)
{
    size_t best = 0;
    for (size_t index = 1; index < outline.count; index++) {
        const gso_vec2 step = gso_point_subtract(outline.points[index], outline.points[best]);
        best = step.x < 0.0f || (step.x == 0.0f && step.y < 0.0f) ? index : best;
    }
    reverse((path){outline.points, best});
    reverse((path){outline.points + best, outline.count - best});
    reverse(outline);
}

/* Drops the points of a clockwise outline that rounding has pushed inwards, as Graham's scan does.
 * Returns whether that leaves it convex, and hardly larger. */
static bool remove_dents(path *outline)
{
    const double slack = rounding_of(*outline);
    const double area = signed_area(*outline);
    start_at_leftmost(*outline);
    gso_vec2 *points = outline->points;
    size_t kept = 1;
    for (size_t index = 1; index <= outline->count; index++) {
        const gso_vec2 next = points[index % outline->count];
        while (kept > 1 && is_dent(points[kept - 2], points[kept - 1], next, slack)) {
            kept--;
        }
        if (index < outline->count && are_apart(points[kept - 1], next)) {
            points[kept++] = next;
        }
    }
    outline->count = kept;
    double perimeter = 0.0;
    for (size_t index = 0; index < kept; index++) {
        const gso_vec2 side = gso_point_subtract(points[(index + 1) % kept], points[index]);
        perimeter += hypotf(side.x, side.y);
    }
    return kept < 3 ||
           (is_convex(*outline) && signed_area(*outline) - area <= 2.0 * slack * perimeter);
}

static gso_vec2 center_of(path outline)
{
    double x = 0.0;
    double y = 0.0;
    for (size_t index = 0; index < outline.count; index++) {
        x += outline.points[index].x;
        y += outline.points[index].y;
    }
    return (gso_vec2){(float)(x / (double)outline.count), (float)(y / (double)outline.count)};
}

static gso_result add_wedges(gso_canvas *canvas, path outline, gso_shape_piece *wedge)
{
    const gso_vec2 center = center_of(outline);
    wedge->detail.measures = center;
    wedge->piece.flags |= GSO_PIECE_WEDGE | (outline.count == 4 ? GSO_PIECE_FOUR_SIDED : 0);
    gso_extent extent = {center.x, center.y, center.x, center.y};
    for (size_t side = 0; side < outline.count; side++) {
        extent = gso_extent_union(extent, take_side(outline, side, wedge->detail.points));
    }
    for (size_t side = 0; side < outline.count; side++) {
        take_side(outline, side, wedge->detail.points);
        GSO_TRY(gso_shape_add(canvas, wedge, extent));
    }
    return GSO_OK;
}

gso_result gso_canvas_polygon(gso_context *ctx, const gso_polygon *polygon)
{
    gso_canvas *canvas = gso_shape_begin(ctx, GSO_DESC_IS_VALID(polygon));
    if (!canvas) {
        return gso_canvas_last_code(ctx);
    }
    gso_shape_piece wedge;
    const gso_color color = gso_color_or(polygon->color, GSO_WHITE);
    GSO_TRY(gso_shape_paint(canvas, color, &polygon->gradient, &wedge));
    path outline;
    GSO_TRY(clean_path(canvas, polygon->points, polygon->point_count, true, &outline));
    const double area = signed_area(outline);
    if (outline.count < 3 || area == 0.0) {
        return GSO_OK;
    }
    if (area < 0.0) {
        reverse(outline);
    }
    if (!is_convex(outline) && !remove_dents(&outline)) {
        return gso_canvas_refuse(canvas, GSO_ERROR_INVALID_ARGUMENT,
                                 "a polygon of %zu points is not convex", polygon->point_count);
    }
    return outline.count < 3 ? GSO_OK : add_wedges(canvas, outline, &wedge);
}
