#include "figure.h"

#include <assert.h>
#include <math.h>
#include <stddef.h>

/* How far along its tangents a quarter circle's control points lie. */
#define QUARTER_CIRCLE_HANDLE 0.5522847f

void figure_add(figure *path, figure_verb verb, const figure_point *points)
{
    const int count = figure_point_count(verb);
    assert(path->verb_count < FIGURE_MAX_VERBS && path->point_count + count <= FIGURE_MAX_POINTS);
    path->verbs[path->verb_count++] = (uint8_t)verb;
    for (int index = 0; index < count; index++) {
        path->points[path->point_count++] = points[index];
    }
}

figure_point figure_polar(figure_point center, float radius, float angle)
{
    return (figure_point){center.x + radius * cosf(angle), center.y + radius * sinf(angle)};
}

void figure_add_arc(figure *path, figure_point center, float radius, float start, float sweep)
{
    const float quarter = FIGURE_TURN / 4.0f;
    const int count = (int)ceilf(fabsf(sweep) / quarter - 0.001f);
    const float step = sweep / (float)count;
    const float handle = radius * 4.0f / 3.0f * tanf(step / 4.0f);
    figure_point from = figure_polar(center, radius, start);
    figure_add(path, FIGURE_MOVE, &from);
    for (int index = 0; index < count; index++) {
        const float angle = start + step * (float)index;
        const bool is_back = index + 1 == count && fabsf(sweep) >= FIGURE_TURN;
        const figure_point to = figure_polar(center, radius, is_back ? start : angle + step);
        const figure_point curve[] = {figure_polar(from, handle, angle + quarter),
                                      figure_polar(to, handle, angle + step - quarter), to};
        figure_add(path, FIGURE_CUBIC, curve);
        from = to;
    }
}

static figure_point toward(figure_point from, figure_point to, float distance)
{
    const float share = distance / hypotf(to.x - from.x, to.y - from.y);
    return (figure_point){from.x + share * (to.x - from.x), from.y + share * (to.y - from.y)};
}

void figure_add_rounded(figure *path, const figure_point *corners, int count, float reach)
{
    const float control_reach = reach * (1.0f - QUARTER_CIRCLE_HANDLE);
    for (int index = 0; index < count; index++) {
        const figure_point corner = corners[index];
        const figure_point previous = corners[(index + count - 1) % count];
        const figure_point next = corners[(index + 1) % count];
        const figure_point start = toward(corner, previous, reach);
        const figure_point curve[] = {toward(corner, previous, control_reach),
                                      toward(corner, next, control_reach),
                                      toward(corner, next, reach)};
        figure_add(path, index == 0 ? FIGURE_MOVE : FIGURE_LINE, &start);
        figure_add(path, FIGURE_CUBIC, curve);
    }
    figure_add(path, FIGURE_CLOSE, NULL);
}

/* A control point of a Catmull-Rom spline, on the side of `point` that faces `ahead`. */
static figure_point control_of(figure_point behind, figure_point point, figure_point ahead)
{
    return (figure_point){point.x + (ahead.x - behind.x) / 6.0f,
                          point.y + (ahead.y - behind.y) / 6.0f};
}

void figure_add_spline(figure *path, const figure_point *points, int count)
{
    figure_add(path, FIGURE_MOVE, points);
    for (int index = 0; index < count; index++) {
        const figure_point from = points[index];
        const figure_point to = points[(index + 1) % count];
        const figure_point curve[] = {control_of(points[(index + count - 1) % count], from, to),
                                      control_of(points[(index + 2) % count], to, from), to};
        figure_add(path, FIGURE_CUBIC, curve);
    }
    figure_add(path, FIGURE_CLOSE, NULL);
}
