/* Pens, and the polygon around a row of stations: its sides, joins and caps. */
#include "canvas/path/stroke.h"

#include "base/memory.h"
#include "base/numbers.h"

#define DEFAULT_MITER_LIMIT 4.0

/* The sines of the steps of half a turn add up to more than this. */
#define SINES_OF_HALF_TURN 2.6

static const char *take_dashes(const gso_stroke *stroke, gso_pen *pen)
{
    if (stroke->dash_count < 0 || (stroke->dash_count > 0 && !stroke->dashes)) {
        return "the stroke's dash_count is negative, or it has one but no dashes";
    }
    for (int index = 0; index < stroke->dash_count; index++) {
        if (!(stroke->dashes[index] >= 0.0f) || isinf(stroke->dashes[index])) {
            return "a dash is negative or not finite";
        }
        pen->dash_sum += stroke->dashes[index];
    }
    if (pen->dash_sum > 0.0) {
        pen->dashes = stroke->dashes;
        pen->dash_count = stroke->dash_count;
        pen->dash_offset = isfinite(stroke->dash_offset) ? stroke->dash_offset : 0.0;
    }
    return NULL;
}

const char *gso_pen_from(const gso_stroke *stroke, gso_pen *pen)
{
    stroke = GSO_DESC_OR_DEFAULTS(stroke, gso_stroke);
    if (!GSO_DESC_IS_VALID(stroke)) {
        return "the stroke's reserved space is not zero";
    }
    if ((unsigned)stroke->join > GSO_JOIN_BEVEL || (unsigned)stroke->cap > GSO_CAP_SQUARE ||
        (unsigned)stroke->align > GSO_STROKE_OUTSIDE) {
        return "the stroke's join, cap or alignment is not one of the constants";
    }
    const double width = gso_float_or(stroke->width, 1.0f);
    const double share = stroke->align == GSO_STROKE_CENTER ? 0.5 : 1.0;
    *pen = (gso_pen){
        .radius = width > 0.0 && isfinite(width) ? share * width : 0.0,
        .miter_limit =
            stroke->miter_limit > 0.0f ? gso_lesser(stroke->miter_limit, 1e6) : DEFAULT_MITER_LIMIT,
        .join = stroke->join,
        .cap = stroke->cap,
        .align = stroke->align,
    };
    return take_dashes(stroke, pen);
}

double gso_pen_reach(const gso_pen *pen, double most_miter)
{
    const double miter =
        pen->join == GSO_JOIN_MITER ? gso_lesser(pen->miter_limit, most_miter) : 1.0;
    return pen->radius * gso_greater(miter, 1.5);
}

bool gso_stations_grow(gso_stroker *stroker, gso_stations *row)
{
    gso_polygons *polygons = stroker->polygons;
    if (polygons->failure != GSO_OK) {
        return false;
    }
    if (row->count >= GSO_MAX_POLYGON_POINTS / 2) {
        polygons->failure = GSO_ERROR_LIMIT;
    } else if (!GSO_RESERVE(polygons->allocator, row->items, row->capacity, row->count + 1)) {
        polygons->failure = GSO_ERROR_OUT_OF_MEMORY;
    }
    return polygons->failure == GSO_OK;
}

/* One side of a row: what is on the left, going forward or going back. */
typedef struct side {
    gso_stroker *stroker;
    const gso_station *stations;
    size_t count;
    bool goes_back;
    double radius; /* negative going back */
} side;

/* By its place along the side, which may be up to one lap too far. */
static const gso_station *station_at(const side *left, size_t place)
{
    place -= place >= left->count ? left->count : 0;
    return &left->stations[left->goes_back ? left->count - 1 - place : place];
}

static gso_link_kind link_to(const side *left, size_t place)
{
    return station_at(left, left->goes_back ? place - 1 : place)->link;
}

static gso_xy offset_of(const side *left, const gso_station *station)
{
    return gso_xy_scale(gso_xy_perpendicular(station->tangent), -left->radius);
}

static gso_xy edge_of(const side *left, const gso_station *station)
{
    return gso_xy_step(station->point, offset_of(left, station), 1.0);
}

static gso_xy edge_at(const side *left, size_t place)
{
    return edge_of(left, station_at(left, place));
}

static void add(const side *left, gso_xy point)
{
    gso_polygons_add(left->stroker->polygons, point);
}

/* Of the points that have been added since the one at `first`. */
static void note_detour(const side *left, size_t first, bool is_inner)
{
    gso_stroker *stroker = left->stroker;
    gso_polygons *polygons = stroker->polygons;
    if (!GSO_RESERVE(polygons->allocator, stroker->detours, stroker->detour_capacity,
                     stroker->detour_count + 1)) {
        polygons->failure = GSO_ERROR_OUT_OF_MEMORY;
        return;
    }
    const size_t start = gso_polygons_start(polygons);
    stroker->detours[stroker->detour_count++] = (gso_detour){
        (ptrdiff_t)(first - start) - 1, (ptrdiff_t)(polygons->count - start) - 1, is_inner};
}

/* The points between the ends of a clockwise arc. They stand out, to give it its true area. */
static void add_arc(const side *left, gso_xy center, gso_xy offset, double turn)
{
    const int step_count = (int)(turn / (1.2 * left->stroker->widest_turn)) + 1;
    if (step_count > 1) {
        const double step = turn / step_count;
        const gso_xy rotation = {cos(step), sin(step)};
        const double growth = 1.0 + step * turn / (12.0 * (step_count - 1));
        for (int index = 1; index < step_count; index++) {
            offset = gso_xy_rotate(offset, rotation);
            add(left, gso_xy_step(center, offset, growth));
        }
    }
}

/* Whether a step of the side goes against the path, as inside a bend that is tighter than the pen.
 */
static bool runs_against(const side *left, gso_xy step, const gso_station *from,
                         const gso_station *to)
{
    return gso_xy_dot(step, gso_xy_step(from->tangent, to->tangent, 1.0)) * left->radius < 0.0;
}

static bool is_reversed(const side *left, size_t place)
{
    return runs_against(left, gso_xy_subtract(edge_at(left, place), edge_at(left, place - 1)),
                        station_at(left, place - 1), station_at(left, place));
}

/* Where the normals cross along a stretch, and then its end. */
static void add_evolute(const side *left, size_t first, size_t last)
{
    for (size_t place = first; place <= last; place++) {
        const gso_station *start = station_at(left, place - 1);
        const gso_station *end = station_at(left, place);
        const gso_xy offset = offset_of(left, start);
        const double share =
            gso_xy_cross(gso_xy_subtract(end->point, start->point), offset_of(left, end)) /
            gso_xy_cross(offset, offset_of(left, end));
        add(left, gso_xy_step(start->point, offset, share > 0.0 ? gso_lesser(share, 1.0) : 0.0));
    }
    add(left, edge_at(left, last));
}

/* What lies past the evolute would wind the wrong way, so it is gone round backward. Returns the
 * last place of the stretch. */
static size_t add_reversed_stretch(const side *left, size_t first, size_t end)
{
    size_t last = first;
    while (last + 1 < end && link_to(left, last + 1) == GSO_LINK_BODY &&
           is_reversed(left, last + 1)) {
        last++;
    }
    const size_t first_point = left->stroker->polygons->count;
    double sines = 0.0;
    add_evolute(left, first, last);
    for (size_t place = last; place >= first; place--) {
        add(left, edge_at(left, place - 1));
        sines += fabs(
            gso_xy_cross(station_at(left, place - 1)->tangent, station_at(left, place)->tangent));
    }
    add_evolute(left, first, last);
    note_detour(left, first_point, sines < SINES_OF_HALF_TURN);
    return last;
}

static void add_join(const side *left, size_t place)
{
    const gso_pen *pen = left->stroker->pen;
    const gso_station *from = station_at(left, place - 1);
    const gso_station *to = station_at(left, place);
    const double sine = gso_xy_cross(from->tangent, to->tangent);
    const double cosine = gso_xy_dot(from->tangent, to->tangent);
    if (cosine > 0.0 && fabs(sine) * pen->radius < 0.125 * left->stroker->tolerance) {
        return;
    }
    const size_t first = left->stroker->polygons->count;
    if (sine < 0.0) {
        add(left, to->point);
    } else if (pen->join == GSO_JOIN_ROUND || link_to(left, place) == GSO_LINK_CUSP) {
        add_arc(left, to->point, offset_of(left, from), atan2(fabs(sine), cosine));
    } else if (pen->join == GSO_JOIN_MITER &&
               (1.0 + cosine) * pen->miter_limit * pen->miter_limit >= 2.0) {
        const gso_xy both = gso_xy_step(offset_of(left, from), offset_of(left, to), 1.0);
        add(left, gso_xy_step(to->point, both, 1.0 / (1.0 + cosine)));
    }
    add(left, edge_at(left, place));
    note_detour(left, first, sine < 0.0);
}

/* Adds edges from a place on, and returns the first place that needs more than that. Nearly all
 * points come this way. */
static size_t add_plain_stretch(const side *left, size_t place)
{
    gso_polygons *polygons = left->stroker->polygons;
    if (place >= left->count) {
        return place;
    }
    if (!gso_polygons_reserve(polygons, left->count - place)) {
        return SIZE_MAX;
    }
    const side own = *left;
    const gso_station *from = station_at(&own, place - 1);
    gso_xy previous = edge_of(&own, from);
    gso_xy *next = polygons->points + polygons->count;
    for (; place < own.count; place++) {
        const gso_station *to = own.goes_back ? from - 1 : from + 1;
        const gso_xy edge = edge_of(&own, to);
        if ((own.goes_back ? from : to)->link != GSO_LINK_BODY ||
            runs_against(&own, gso_xy_subtract(edge, previous), from, to)) {
            break;
        }
        *next++ = previous = edge;
        from = to;
    }
    polygons->count = (size_t)(next - polygons->points);
    return place;
}

/* From the first station's edge, which is not added, to that at `end` - 1. */
static void add_side(const side *left, size_t end)
{
    for (size_t place = 1; (place = add_plain_stretch(left, place)) < end; place++) {
        if (link_to(left, place) != GSO_LINK_BODY) {
            add_join(left, place);
        } else {
            place = add_reversed_stretch(left, place, end);
        }
    }
}

/* From the end of a side to the start of the other. */
static void add_cap(const side *left)
{
    const gso_station *end = station_at(left, left->count - 1);
    const gso_xy offset = offset_of(left, end);
    const size_t first = left->stroker->polygons->count;
    if (left->stroker->pen->cap == GSO_CAP_ROUND) {
        add_arc(left, end->point, offset, GSO_HALF_TURN);
    } else if (left->stroker->pen->cap == GSO_CAP_SQUARE) {
        const gso_xy tip = gso_xy_step(end->point, end->tangent, left->radius);
        add(left, gso_xy_step(tip, offset, 1.0));
        add(left, gso_xy_step(tip, offset, -1.0));
    }
    add(left, gso_xy_step(end->point, offset, -1.0));
    note_detour(left, first, false);
}

static void close_polygon(gso_stroker *stroker)
{
    gso_polygons *polygons = stroker->polygons;
    const size_t start = gso_polygons_start(polygons);
    if (polygons->failure == GSO_OK && stroker->detour_count > 0) {
        polygons->count =
            start + gso_trim_polygon(polygons->points + start, polygons->count - start,
                                     stroker->detours, stroker->detour_count, stroker->pen->radius);
    }
    stroker->detour_count = 0;
    gso_polygons_close(polygons);
}

void gso_stroke_row(gso_stroker *stroker, const gso_stations *row, bool is_closed)
{
    if (row->count == 0) {
        return;
    }
    const double radius = stroker->pen->radius;
    const side sides[] = {{stroker, row->items, row->count, false, radius},
                          {stroker, row->items, row->count, true, -radius}};
    for (int index = 0; index < 2; index++) {
        add_side(&sides[index], row->count + is_closed);
        if (!is_closed) {
            add_cap(&sides[index]);
        }
        if (is_closed || index == 1) {
            close_polygon(stroker);
        }
    }
}
