/* Walking a path's contours, and placing stations closely enough along its curves. */
#include "canvas/path/stroke.h"

#include "base/inlining.h"

#define MOST_BISECTIONS 20
#define WIDEST_TURN 0.8

static const gso_station *latest(const gso_stroker *stroker)
{
    return &stroker->contour.items[stroker->contour.count - 1];
}

static bool has_failed(const gso_stroker *stroker)
{
    return stroker->polygons->failure != GSO_OK;
}

static void add(gso_stroker *stroker, gso_station station)
{
    gso_stations_add(stroker, &stroker->contour, station);
}

/* Adds a corner, unless the contour already runs that way. */
static void turn_to(gso_stroker *stroker, gso_xy point, gso_xy tangent, gso_link_kind link)
{
    if (stroker->contour.count > 0) {
        const gso_xy change = gso_xy_subtract(tangent, latest(stroker)->tangent);
        if (gso_xy_dot(change, change) < 1e-10) {
            return;
        }
    }
    add(stroker, (gso_station){point, tangent, 0.0, link});
}

static void add_line(gso_stroker *stroker, gso_xy start, gso_xy end)
{
    const gso_xy step = gso_xy_subtract(end, start);
    const double length = gso_xy_length(step);
    if (length > 0.0) {
        const gso_xy tangent = gso_xy_scale(step, 1.0 / length);
        turn_to(stroker, start, tangent, GSO_LINK_CORNER);
        add(stroker, (gso_station){end, tangent, length, GSO_LINK_BODY});
    }
}

typedef struct stepped_curve {
    gso_polynomial path;
    double shift; /* of gso_curve_steps */
} stepped_curve;

/* The shift is only across the curve. The sides need one of their own as they turn, which
 * lengthening the tangent gives them. Where the curve stands still, it keeps the latest tangent. */
static GSO_IN_LINE gso_station station_at(const gso_stroker *stroker, const stepped_curve *curve,
                                          double t)
{
    const gso_xy point = gso_polynomial_at(&curve->path, t);
    const gso_xy velocity = gso_polynomial_derivative(&curve->path, t);
    if (!(gso_xy_dot(velocity, velocity) > 1e-200)) {
        return (gso_station){point, latest(stroker)->tangent};
    }
    const double slowness = 1.0 / gso_xy_length(velocity);
    const gso_xy half_bend = gso_xy_step(curve->path.terms[2], curve->path.terms[3], 3.0 * t);
    const double turning = 2.0 * gso_xy_cross(velocity, half_bend) * slowness * slowness;
    const double shift = curve->shift * turning;
    const double growth =
        gso_lesser(-shift * turning, stroker->widest_turn * stroker->widest_turn * (1.0 / 12.0));
    return (gso_station){gso_xy_step(point, gso_xy_perpendicular(velocity), shift),
                         gso_xy_scale(velocity, slowness * (1.0 + growth))};
}

static double least_cosine_of(const gso_stroker *stroker)
{
    return 1.0 - 0.5 * stroker->widest_turn * stroker->widest_turn;
}

static bool turns_widely(const gso_stroker *stroker, gso_xy tangent)
{
    return gso_xy_dot(latest(stroker)->tangent, tangent) < least_cosine_of(stroker);
}

/* Goes from the latest station to `end`, by way of others if the turn is too wide. */
static void add_bend(gso_stroker *stroker, const stepped_curve *curve, double from, double to,
                     gso_station end, int depth)
{
    if (turns_widely(stroker, end.tangent)) {
        const gso_xy start = latest(stroker)->point;
        const double chord = gso_xy_length(gso_xy_subtract(end.point, start));
        if (depth < MOST_BISECTIONS && chord > stroker->tolerance / 64.0 && !has_failed(stroker)) {
            const double middle = 0.5 * (from + to);
            add_bend(stroker, curve, from, middle, station_at(stroker, curve, middle), depth + 1);
            add_bend(stroker, curve, middle, to, end, depth + 1);
            return;
        }
        stroker->contour.items[stroker->contour.count - 1].tangent =
            gso_xy_normalize(latest(stroker)->tangent);
        end.tangent = gso_xy_normalize(end.tangent);
        add(stroker, (gso_station){start, end.tangent, 0.0, GSO_LINK_CUSP});
    }
    if (stroker->pen->dash_count > 0) {
        end.length = gso_polynomial_length(&curve->path, from, to, 1);
    }
    add(stroker, end);
}

/* Controls that rounding has parted from their ends give no direction. */
static gso_xy end_tangent(const gso_stroker *stroker, const gso_cubic *cubic, bool at_end)
{
    return gso_cubic_end_tangent(cubic, at_end, stroker->tolerance / 16.0);
}

/* Adds the stations from a step on that need nothing between them, but not the last. Returns the
 * step that it stopped at. Nearly all stations come this way. */
static int add_gentle_steps(gso_stroker *stroker, const stepped_curve *curve, int first, int count)
{
    gso_stations *row = &stroker->contour;
    if (row->count + (size_t)count > row->capacity) {
        return first;
    }
    const stepped_curve own = *curve;
    const double step = 1.0 / count;
    const double least_cosine = least_cosine_of(stroker);
    gso_xy tangent = latest(stroker)->tangent;
    gso_station *next = row->items + row->count;
    int index = first;
    for (; index < count; index++, next++) {
        const gso_station station = station_at(stroker, &own, index * step);
        if (gso_xy_dot(tangent, station.tangent) < least_cosine) {
            break;
        }
        next->point = station.point;
        next->tangent = tangent = station.tangent;
        next->link = GSO_LINK_BODY;
    }
    row->count += (size_t)(index - first);
    return index;
}

static bool add_part(void *user, const gso_cubic *part, double least_steps)
{
    gso_stroker *stroker = user;
    const gso_curve_steps steps = gso_curve_steps_for(least_steps);
    const stepped_curve curve = {gso_cubic_polynomial(part), steps.shift};
    const bool is_dashed = stroker->pen->dash_count > 0;
    gso_station end = {part->points[3], end_tangent(stroker, part, true)};
    if (gso_xy_dot(end.tangent, end.tangent) == 0.0) {
        return true;
    }
    if (least_steps == GSO_OUT_OF_VIEW) {
        end.length = is_dashed ? gso_polynomial_length(&curve.path, 0.0, 1.0, 16) : 0.0;
        add(stroker, end);
        return !has_failed(stroker);
    }
    const double step = 1.0 / steps.count;
    for (int index = 1; index <= steps.count; index++) {
        index = is_dashed ? index : add_gentle_steps(stroker, &curve, index, steps.count);
        const gso_station next =
            index < steps.count ? station_at(stroker, &curve, index * step) : end;
        if (is_dashed || turns_widely(stroker, next.tangent)) {
            add_bend(stroker, &curve, (index - 1) * step, index * step, next, 0);
        } else {
            add(stroker, next);
        }
    }
    return !has_failed(stroker);
}

static void add_cubic(gso_stroker *stroker, const gso_cubic *cubic)
{
    const gso_xy tangent = end_tangent(stroker, cubic, false);
    if (gso_xy_dot(tangent, tangent) == 0.0) {
        return;
    }
    turn_to(stroker, cubic->points[0], tangent, GSO_LINK_CORNER);
    if (!has_failed(stroker)) {
        const double reach = gso_pen_reach(stroker->pen, 1.0) * stroker->view->scale;
        gso_cubic_visit_parts(cubic, stroker->view, reach, add_part, stroker);
    }
}

/* One that has commands but no length is a dot. */
static void end_contour(gso_stroker *stroker, gso_xy start, bool is_closed)
{
    if (stroker->contour.count == 0) {
        add(stroker, (gso_station){start, {1.0, 0.0}, 0.0, GSO_LINK_CORNER});
    }
    if (has_failed(stroker)) {
        return;
    }
    is_closed = is_closed && stroker->contour.count > 1;
    if (stroker->pen->dash_count > 0) {
        gso_stroke_dashes(stroker, is_closed);
    } else {
        gso_stroke_row(stroker, &stroker->contour, is_closed);
    }
    stroker->contour.count = 0;
}

void gso_flatten_stroke(gso_stroker *stroker, const gso_path_data *path, const gso_pen *pen,
                        const gso_path_view *view, gso_polygons *polygons)
{
    stroker->pen = pen;
    stroker->view = view;
    stroker->polygons = polygons;
    stroker->tolerance = gso_flatness_for(pen->radius * view->scale) / view->scale;
    stroker->widest_turn = gso_lesser(sqrt(4.0 * stroker->tolerance / pen->radius), WIDEST_TURN);
    stroker->dashes_left = GSO_MAX_POLYGON_POINTS;
    stroker->contour.count = 0;

    gso_path_cursor cursor = {path};
    while (!has_failed(stroker) && gso_path_cursor_next(&cursor)) {
        if (cursor.verb == GSO_PATH_MOVE) {
            continue;
        }
        if (cursor.verb == GSO_PATH_CUBIC) {
            add_cubic(stroker, &cursor.segment);
        } else {
            add_line(stroker, cursor.segment.points[0], cursor.segment.points[3]);
        }
        if (cursor.next_verb == path->verb_count ||
            path->verbs[cursor.next_verb] == GSO_PATH_MOVE) {
            end_contour(stroker, cursor.contour_start, cursor.verb == GSO_PATH_CLOSE);
        }
    }
}
