/* Cutting a contour into dashes. Stretches that are out of view are passed over in one step. */
#include "canvas/path/stroke.h"

/* A pattern is stretched until its entries are this many pixels long on average, which leaves the
 * share that is painted as it was. */
#define SHORTEST_ENTRY 0.0625

/* A miter longer than this may be lost if its corner is out of view. */
#define MOST_MITER 100.0

typedef struct dasher {
    gso_stroker *stroker;
    double stretch;
    size_t entry;     /* even ones are dashes; an odd pattern is counted twice */
    double remaining; /* of that entry */
    bool holds_first; /* the dash under way starts a closed contour, so the last may join it */
} dasher;

static double entry_length(const dasher *cutter, size_t entry)
{
    const gso_pen *pen = cutter->stroker->pen;
    return pen->dashes[entry % (size_t)pen->dash_count] * cutter->stretch;
}

static bool is_drawing(const dasher *cutter)
{
    return cutter->entry % 2 == 0;
}

/* Each step is counted, since a dash may add no point. */
static bool next_entry(dasher *cutter)
{
    gso_stroker *stroker = cutter->stroker;
    cutter->entry = (cutter->entry + 1) % (2 * (size_t)stroker->pen->dash_count);
    cutter->remaining = entry_length(cutter, cutter->entry);
    if (stroker->dashes_left == 0) {
        stroker->polygons->failure = GSO_ERROR_LIMIT;
    } else {
        stroker->dashes_left--;
    }
    return stroker->polygons->failure == GSO_OK;
}

/* Moves through the pattern, either way, without drawing. */
static void skip(dasher *cutter, double distance)
{
    const double period = 2.0 * cutter->stroker->pen->dash_sum * cutter->stretch;
    distance = fmod(distance, period);
    distance += distance < 0.0 ? period : 0.0;
    while (distance > 0.0 && distance >= cutter->remaining) {
        distance -= cutter->remaining;
        if (!next_entry(cutter)) {
            return;
        }
    }
    cutter->remaining -= distance;
}

static void extend_dash(const dasher *cutter, gso_station station)
{
    if (is_drawing(cutter)) {
        gso_stations_add(cutter->stroker, &cutter->stroker->dash, station);
    }
}

static void end_dash(dasher *cutter)
{
    gso_stroker *stroker = cutter->stroker;
    if (cutter->holds_first) {
        const gso_stations spare = stroker->first_dash;
        stroker->first_dash = stroker->dash;
        stroker->dash = spare;
    } else {
        gso_stroke_row(stroker, &stroker->dash, false);
    }
    cutter->holds_first = false;
    stroker->dash.count = 0;
}

/* The station at a distance along the link that leads to `end`. */
static gso_station station_along(const gso_station *end, double distance)
{
    const gso_station *start = end - 1;
    const double share = distance / end->length;
    return (gso_station){gso_xy_mix(start->point, end->point, share),
                         gso_xy_mix(start->tangent, end->tangent, share)};
}

/* An entry that ends just where the link does ends here, and the next starts with the next link. */
static void cut_stretch(dasher *cutter, const gso_station *end, double from, double to)
{
    gso_stations *dash = &cutter->stroker->dash;
    if (dash->count == 0) {
        extend_dash(cutter, station_along(end, from));
    }
    for (double done = 0.0; done < to - from || cutter->remaining == 0.0;) {
        const double step = gso_lesser(cutter->remaining, to - from - done);
        done = step < cutter->remaining ? to - from : done + step;
        cutter->remaining -= step;
        if (step > 0.0) {
            extend_dash(cutter, station_along(end, from + done));
        }
        if (cutter->remaining > 0.0) {
            return;
        }
        end_dash(cutter);
        if (!next_entry(cutter)) {
            return;
        }
        if (done < to - from || cutter->remaining == 0.0) {
            extend_dash(cutter, station_along(end, from + done));
        }
    }
}

/* Narrows a range of shares of the way from `start` to `end`, to those from `low` to `high`. */
static void narrow(double start, double end, double low, double high, double range[2])
{
    if (start == end) {
        range[1] = start < low || start > high ? 0.0 : range[1];
        return;
    }
    const double first = (low - start) / (end - start);
    const double second = (high - start) / (end - start);
    range[0] = gso_greater(range[0], gso_lesser(first, second));
    range[1] = gso_lesser(range[1], gso_greater(first, second));
}

static void pass_over(dasher *cutter, double distance)
{
    if (distance > 0.0) {
        end_dash(cutter);
        skip(cutter, distance);
    }
}

static void cut_body(dasher *cutter, const gso_station *end)
{
    const gso_path_view *view = cutter->stroker->view;
    const double reach = gso_pen_reach(cutter->stroker->pen, MOST_MITER) * view->scale;
    const gso_xy_box window = gso_xy_box_grow(view->window, reach + 1.0);
    const gso_xy first = gso_xy_apply(&view->to_pixels, end[-1].point);
    const gso_xy last = gso_xy_apply(&view->to_pixels, end->point);
    double seen[] = {0.0, 1.0};
    narrow(first.x, last.x, window.low.x, window.high.x, seen);
    narrow(first.y, last.y, window.low.y, window.high.y, seen);
    if (seen[0] >= seen[1]) {
        pass_over(cutter, end->length);
        return;
    }
    pass_over(cutter, seen[0] * end->length);
    cut_stretch(cutter, end, seen[0] * end->length, seen[1] * end->length);
    pass_over(cutter, (1.0 - seen[1]) * end->length);
}

/* The last dash of a closed contour goes on into the first. */
static void finish(dasher *cutter)
{
    gso_stroker *stroker = cutter->stroker;
    if (cutter->holds_first) {
        gso_stroke_row(stroker, &stroker->contour, true);
        return;
    }
    for (size_t index = 0; index < stroker->first_dash.count; index++) {
        gso_stations_add(stroker, &stroker->dash, stroker->first_dash.items[index]);
    }
    end_dash(cutter);
}

void gso_stroke_dashes(gso_stroker *stroker, bool is_closed)
{
    const gso_pen *pen = stroker->pen;
    const gso_stations *contour = &stroker->contour;
    const double mean_entry = pen->dash_sum * stroker->view->scale / pen->dash_count;
    dasher cutter = {stroker, gso_greater(SHORTEST_ENTRY / mean_entry, 1.0)};
    cutter.remaining = entry_length(&cutter, 0);
    skip(&cutter, pen->dash_offset);
    cutter.holds_first = is_closed && is_drawing(&cutter);
    stroker->dash.count = 0;
    stroker->first_dash.count = 0;
    extend_dash(&cutter, contour->items[0]);
    for (size_t index = 1; index < contour->count && stroker->polygons->failure == GSO_OK;
         index++) {
        const gso_station *station = &contour->items[index];
        if (station->link == GSO_LINK_BODY && station->length > 0.0) {
            cut_body(&cutter, station);
        } else if (stroker->dash.count > 0) {
            extend_dash(&cutter, *station);
        }
    }
    finish(&cutter);
}
