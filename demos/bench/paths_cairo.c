/* The library is loaded at run time, so that gesso-bench starts on a machine that lacks it. cairo
 * keeps no work between draws of a path: appending a copied one repeats the calls below. */
#include "paths_cairo.h"

#ifdef BENCH_HAS_CAIRO

#include <cairo.h>

#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

#define CAIRO_FUNCTIONS(X)                                                                         \
    X(cairo_surface_t *, image_surface_create_for_data,                                            \
      (unsigned char *, cairo_format_t, int, int, int))                                            \
    X(void, surface_flush, (cairo_surface_t *))                                                    \
    X(void, surface_destroy, (cairo_surface_t *))                                                  \
    X(cairo_t *, create, (cairo_surface_t *))                                                      \
    X(void, destroy, (cairo_t *))                                                                  \
    X(cairo_status_t, status, (cairo_t *))                                                         \
    X(void, set_matrix, (cairo_t *, const cairo_matrix_t *))                                       \
    X(void, set_source_rgba, (cairo_t *, double, double, double, double))                          \
    X(void, set_line_width, (cairo_t *, double))                                                   \
    X(void, set_line_join, (cairo_t *, cairo_line_join_t))                                         \
    X(void, set_line_cap, (cairo_t *, cairo_line_cap_t))                                           \
    X(void, set_miter_limit, (cairo_t *, double))                                                  \
    X(void, set_antialias, (cairo_t *, cairo_antialias_t))                                         \
    X(void, new_path, (cairo_t *))                                                                 \
    X(void, move_to, (cairo_t *, double, double))                                                  \
    X(void, line_to, (cairo_t *, double, double))                                                  \
    X(void, curve_to, (cairo_t *, double, double, double, double, double, double))                 \
    X(void, close_path, (cairo_t *))                                                               \
    X(void, paint, (cairo_t *))                                                                    \
    X(void, fill_preserve, (cairo_t *))                                                            \
    X(void, stroke_preserve, (cairo_t *))

/* NOLINTNEXTLINE(bugprone-macro-parentheses): the arguments are parts of a declaration. */
#define DECLARE_FUNCTION(result, name, parameters) result(*name) parameters;
#define LIST_FUNCTION(result, name, parameters) {"cairo_" #name, &painter->name},

struct cairo_painter {
    CAIRO_FUNCTIONS(DECLARE_FUNCTION)
    cairo_surface_t *surface;
    cairo_t *context;
};

static bool load_library(cairo_painter *painter)
{
    const struct {
        const char *name;
        void *pointer;
    } functions[] = {CAIRO_FUNCTIONS(LIST_FUNCTION)};
    void *library = dlopen("libcairo.so.2", RTLD_NOW | RTLD_LOCAL);
    for (size_t index = 0; index < sizeof functions / sizeof *functions; index++) {
        void *address = library ? dlsym(library, functions[index].name) : NULL;
        if (!address) {
            return false;
        }
        memcpy(functions[index].pointer, &address, sizeof address);
    }
    return true;
}

cairo_painter *painter_create(void *pixels)
{
    cairo_painter *painter = calloc(1, sizeof *painter);
    if (!painter || !load_library(painter)) {
        free(painter);
        return NULL;
    }
    painter->surface = painter->image_surface_create_for_data(
        pixels, CAIRO_FORMAT_ARGB32, DRAWING_WIDTH, DRAWING_HEIGHT, 4 * DRAWING_WIDTH);
    painter->context = painter->create(painter->surface);
    painter->set_miter_limit(painter->context, FIGURE_MITER_LIMIT);
    return painter;
}

void painter_destroy(cairo_painter *painter)
{
    painter->destroy(painter->context);
    painter->surface_destroy(painter->surface);
    free(painter);
}

void painter_set_fast_edges(cairo_painter *painter, bool is_fast)
{
    painter->set_antialias(painter->context,
                           is_fast ? CAIRO_ANTIALIAS_FAST : CAIRO_ANTIALIAS_DEFAULT);
}

/* Red and blue change places, so that a little-endian machine's bytes are RGBA. */
static void set_color(const cairo_painter *painter, figure_color color)
{
    painter->set_source_rgba(painter->context, color.b / 255.0, color.g / 255.0, color.r / 255.0,
                             color.a / 255.0);
}

static void trace(const cairo_painter *painter, const figure *path)
{
    cairo_t *context = painter->context;
    const figure_point *points = path->points;
    painter->new_path(context);
    for (int index = 0; index < path->verb_count; index++) {
        const figure_verb verb = path->verbs[index];
        if (verb == FIGURE_CUBIC) {
            painter->curve_to(context, points[0].x, points[0].y, points[1].x, points[1].y,
                              points[2].x, points[2].y);
        } else if (verb == FIGURE_CLOSE) {
            painter->close_path(context);
        } else {
            (verb == FIGURE_MOVE ? painter->move_to : painter->line_to)(context, points->x,
                                                                        points->y);
        }
        points += figure_point_count(verb);
    }
}

static void draw_figure(const cairo_painter *painter, const figure *path)
{
    cairo_t *context = painter->context;
    trace(painter, path);
    if (path->fill.a > 0) {
        set_color(painter, path->fill);
        painter->fill_preserve(context);
    }
    if (path->stroke.a > 0) {
        const bool is_round = path->is_round;
        set_color(painter, path->stroke);
        painter->set_line_width(context, path->stroke_width);
        painter->set_line_join(context, is_round ? CAIRO_LINE_JOIN_ROUND : CAIRO_LINE_JOIN_MITER);
        painter->set_line_cap(context, is_round ? CAIRO_LINE_CAP_ROUND : CAIRO_LINE_CAP_BUTT);
        painter->stroke_preserve(context);
    }
}

static void begin_frame(const cairo_painter *painter)
{
    painter->set_matrix(painter->context, &(cairo_matrix_t){.xx = 1.0, .yy = 1.0});
    set_color(painter, (figure_color){255, 255, 255, 255});
    painter->paint(painter->context);
}

static bool end_frame(const cairo_painter *painter)
{
    painter->surface_flush(painter->surface);
    return painter->status(painter->context) == CAIRO_STATUS_SUCCESS;
}

bool painter_draw_shapes(cairo_painter *painter, const figure *shapes, size_t count)
{
    begin_frame(painter);
    for (size_t index = 0; index < count; index++) {
        draw_figure(painter, &shapes[index]);
    }
    return end_frame(painter);
}

bool painter_draw_icons(cairo_painter *painter, const icon_design *designs,
                        const placed_icon *icons, size_t count)
{
    begin_frame(painter);
    for (const placed_icon *icon = icons; icon < icons + count; icon++) {
        const cairo_matrix_t place = {
            .xx = icon->scale, .yy = icon->scale, .x0 = icon->corner.x, .y0 = icon->corner.y};
        painter->set_matrix(painter->context, &place);
        for (int layer = 0; layer < designs[icon->design].layer_count; layer++) {
            draw_figure(painter, &designs[icon->design].layers[layer]);
        }
    }
    return end_frame(painter);
}

#else

cairo_painter *painter_create(void *pixels)
{
    (void)pixels;
    return NULL;
}

void painter_destroy(cairo_painter *painter)
{
    (void)painter;
}

void painter_set_fast_edges(cairo_painter *painter, bool is_fast)
{
    (void)painter;
    (void)is_fast;
}

bool painter_draw_shapes(cairo_painter *painter, const figure *shapes, size_t count)
{
    (void)painter;
    (void)shapes;
    (void)count;
    return false;
}

bool painter_draw_icons(cairo_painter *painter, const icon_design *designs,
                        const placed_icon *icons, size_t count)
{
    (void)painter;
    (void)designs;
    (void)icons;
    (void)count;
    return false;
}

#endif
