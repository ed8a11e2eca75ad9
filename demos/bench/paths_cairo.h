/* The path cases' baseline: cairo's image surface, on one thread. */
#ifndef GESSO_BENCH_PATHS_CAIRO_H
#define GESSO_BENCH_PATHS_CAIRO_H

#include "drawings.h"

typedef struct cairo_painter cairo_painter;

/* It draws RGBA8 into `pixels`, which holds a frame. NULL where cairo is missing. */
cairo_painter *painter_create(void *pixels);
void painter_destroy(cairo_painter *painter);

/* Fast edges have few levels of coverage. A new painter's are cairo's default. */
void painter_set_fast_edges(cairo_painter *painter, bool is_fast);

/* Each draws a whole frame. */
bool painter_draw_shapes(cairo_painter *painter, const figure *shapes, size_t count);
bool painter_draw_icons(cairo_painter *painter, const icon_design *designs,
                        const placed_icon *icons, size_t count);

#endif
