/* Curves are halved on the outline's own grid, and as often as FreeType's field renderer halves
 * them. Golden pictures hold its fields, and a finer cut would move their edges. */
#include "canvas/text/flatten.h"

#include <stdlib.h>

#define TEXEL 64
#define MAX_HALVINGS 16
#define CUBIC_HALVINGS 5

typedef struct flattener {
    const gso_allocator *allocator;
    gso_glyph_edges *edges;
    float height;
    FT_Vector present;
} flattener;

typedef struct glyph_curve {
    FT_Vector points[4];
    int halvings_left;
} glyph_curve;

static gso_vec2 in_texels(const flattener *flatten, FT_Vector point)
{
    return (gso_vec2){(float)point.x / TEXEL, flatten->height - (float)point.y / TEXEL};
}

static int move_to(const FT_Vector *end, void *user)
{
    flattener *flatten = user;
    flatten->present = *end;
    return 0;
}

static int line_to(const FT_Vector *end, void *user)
{
    flattener *flatten = user;
    const gso_vec2 start = in_texels(flatten, flatten->present);
    flatten->present = *end;
    return !gso_glyph_edges_add(flatten->allocator, flatten->edges, start,
                                in_texels(flatten, *end));
}

/* By de Casteljau's construction, dividing only at the end. */
static void halve(glyph_curve whole, int degree, glyph_curve *first, glyph_curve *second)
{
    FT_Vector *sums = whole.points;
    for (int level = 0; level <= degree; level++) {
        const int last = degree - level;
        first->points[level] = (FT_Vector){sums[0].x >> level, sums[0].y >> level};
        second->points[last] = (FT_Vector){sums[last].x >> level, sums[last].y >> level};
        for (int index = 0; index < last; index++) {
            sums[index].x += sums[index + 1].x;
            sums[index].y += sums[index + 1].y;
        }
    }
    first->halvings_left = whole.halvings_left - 1;
    second->halvings_left = whole.halvings_left - 1;
}

static bool is_near_third(FT_Vector control, FT_Vector near, FT_Vector far)
{
    return labs(2 * near.x + far.x - 3 * control.x) < TEXEL / 4 &&
           labs(2 * near.y + far.y - 3 * control.y) < TEXEL / 4;
}

static int add_curve(flattener *flatten, glyph_curve whole, int degree)
{
    glyph_curve waiting[MAX_HALVINGS + 1];
    waiting[0] = whole;
    for (int count = 1; count > 0;) {
        glyph_curve next = waiting[--count];
        const FT_Vector *points = next.points;
        if (next.halvings_left == 0) {
            if (line_to(&points[degree], flatten) != 0) {
                return 1;
            }
            continue;
        }
        if (degree == 3 && is_near_third(points[1], points[0], points[3]) &&
            is_near_third(points[2], points[3], points[0])) {
            next.halvings_left = 1;
        }
        halve(next, degree, &waiting[count + 1], &waiting[count]);
        count += 2;
    }
    return 0;
}

/* Each halving leaves a quarter of the bend. */
static int quadratic_to(const FT_Vector *control, const FT_Vector *end, void *user)
{
    flattener *flatten = user;
    const FT_Vector start = flatten->present;
    const long across = labs(start.x + end->x - 2 * control->x);
    const long down = labs(start.y + end->y - 2 * control->y);
    glyph_curve curve = {{start, *control, *end}, 1};
    for (long bend = (across > down ? across : down) / 4; bend > TEXEL / 8; bend /= 4) {
        curve.halvings_left++;
    }
    return add_curve(flatten, curve, 2);
}

static int cubic_to(const FT_Vector *first, const FT_Vector *second, const FT_Vector *end,
                    void *user)
{
    flattener *flatten = user;
    return add_curve(flatten,
                     (glyph_curve){{flatten->present, *first, *second, *end}, CUBIC_HALVINGS}, 3);
}

bool gso_outline_flatten(const gso_allocator *allocator, FT_Outline *outline, int height,
                         gso_glyph_edges *edges)
{
    static const FT_Outline_Funcs steps = {move_to, line_to, quadratic_to, cubic_to};
    flattener flatten = {allocator, edges, (float)height};
    return FT_Outline_Decompose(outline, &steps, &flatten) == 0;
}
