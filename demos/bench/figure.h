/* A path with its paint, in no renderer's terms. */
#ifndef GESSO_BENCH_FIGURE_H
#define GESSO_BENCH_FIGURE_H

#include <stdbool.h>
#include <stdint.h>

#define FIGURE_TURN 6.2831853f
#define FIGURE_MITER_LIMIT 4.0f

enum {
    FIGURE_MAX_VERBS = 40,
    FIGURE_MAX_POINTS = 72
};

typedef enum figure_verb {
    FIGURE_CLOSE = 0,
    FIGURE_MOVE = 1,
    FIGURE_LINE = 2,
    FIGURE_CUBIC = 3
} figure_verb;

typedef struct figure_point {
    float x, y;
} figure_point;

/* Straight sRGB. With no alpha, nothing is to be drawn. */
typedef struct figure_color {
    uint8_t r, g, b, a;
} figure_color;

/* It is filled by the non-zero rule, and then stroked. Holes run anticlockwise. */
typedef struct figure {
    figure_color fill;
    figure_color stroke;
    float stroke_width;
    bool is_round; /* its joins and caps; otherwise they are mitred and butt */
    int verb_count;
    int point_count;
    uint8_t verbs[FIGURE_MAX_VERBS];
    figure_point points[FIGURE_MAX_POINTS];
} figure;

/* How many points a verb takes. */
static inline int figure_point_count(figure_verb verb)
{
    return verb == FIGURE_CUBIC ? 3 : verb != FIGURE_CLOSE;
}

void figure_add(figure *path, figure_verb verb, const figure_point *points);

/* Starts a contour with an arc. Angles are clockwise radians. */
void figure_add_arc(figure *path, figure_point center, float radius, float start, float sweep);

/* A closed contour round a polygon, with each corner cut off by a curve that starts `reach` from
 * it. */
void figure_add_rounded(figure *path, const figure_point *corners, int count, float reach);

/* A closed, smooth contour through the points. */
void figure_add_spline(figure *path, const figure_point *points, int count);

figure_point figure_polar(figure_point center, float radius, float angle);

#endif
