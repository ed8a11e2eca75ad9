#include "exact_area.h"

#include <math.h>
#include <stdlib.h>

enum {
    LINES = 256 /* in a pixel */
};

typedef struct crossing {
    double x;
    int direction;
} crossing;

void exact_add_polygon(exact_shape *shape, const gso_vec2 *points, size_t count,
                       gso_affine transform)
{
    exact_edge *edges = realloc(shape->edges, (shape->count + count) * sizeof *edges);
    assert_non_null(edges);
    shape->edges = edges;
    edges += shape->count;
    shape->count += count;
    for (size_t index = 0; index < count; index++) {
        const double x = points[index].x;
        const double y = points[index].y;
        exact_edge *previous = &edges[(index + count - 1) % count];
        edges[index].from_x = previous->to_x = transform.a * x + transform.c * y + transform.e;
        edges[index].from_y = previous->to_y = transform.b * x + transform.d * y + transform.f;
    }
}

static int compare_crossings(const void *first, const void *second)
{
    const double gap = ((const crossing *)first)->x - ((const crossing *)second)->x;
    return (gap > 0.0) - (gap < 0.0);
}

static void add_span(double *row, int width, double from, double to)
{
    from = fmin(fmax(from, 0.0), width);
    for (int x = (int)from; x < width && x < to; x++) {
        row[x] += (fmin(to, x + 1.0) - fmax(from, x)) / LINES;
    }
}

static void add_line(const exact_shape *shape, double y, crossing *crossings, double *row,
                     int width)
{
    size_t count = 0;
    for (const exact_edge *edge = shape->edges; edge < shape->edges + shape->count; edge++) {
        if ((edge->from_y <= y) != (edge->to_y <= y)) {
            const double share = (y - edge->from_y) / (edge->to_y - edge->from_y);
            crossings[count++] = (crossing){edge->from_x + share * (edge->to_x - edge->from_x),
                                            edge->from_y <= y ? 1 : -1};
        }
    }
    qsort(crossings, count, sizeof *crossings, compare_crossings);
    int winding = 0;
    for (size_t index = 0; index + 1 < count; index++) {
        winding += crossings[index].direction;
        if (shape->is_even_odd ? winding % 2 : winding) {
            add_span(row, width, crossings[index].x, crossings[index + 1].x);
        }
    }
}

double exact_worst_difference(exact_shape *shape, const sheet *page)
{
    crossing *crossings = calloc(shape->count + 1, sizeof *crossings);
    double *row = calloc((size_t)page->width, sizeof *row);
    assert_true(crossings && row);
    double worst = 0.0;
    for (int y = 0; y < page->height; y++) {
        for (int line = 0; line < LINES; line++) {
            add_line(shape, y + (line + 0.5) / LINES, crossings, row, page->width);
        }
        for (int x = 0; x < page->width; x++) {
            worst = fmax(worst, fabs(255.0 * row[x] - sheet_pixel(page, x, y)[3]));
            row[x] = 0.0;
        }
    }
    free(crossings);
    free(row);
    free(shape->edges);
    *shape = (exact_shape){0};
    return worst;
}
