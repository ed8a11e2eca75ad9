/* The workloads of the path cases, as plain points. These files know nothing of Gesso, so that a
 * program for any other renderer can draw the very same. */
#ifndef GESSO_BENCH_DRAWINGS_H
#define GESSO_BENCH_DRAWINGS_H

#include "figure.h"

#include <stddef.h>

/* Each frame starts as opaque white. */
enum {
    DRAWING_WIDTH = 1920,
    DRAWING_HEIGHT = 1080
};

/* `paths`: the shapes of a frame, in pixels. Each drifts, turns and changes its form. */
void drawing_make_shapes(figure *shapes, size_t count, int frame);

/* `paths-kept`: designs that never change, and icons that show them. */
enum {
    ICON_DESIGN_COUNT = 36,
    ICON_MAX_LAYERS = 3,
    ICON_SIDE = 24 /* in a design's units */
};

typedef struct icon_design {
    figure layers[ICON_MAX_LAYERS];
    int layer_count;
} icon_design;

/* A design's point p is at the pixel corner + scale * p. */
typedef struct placed_icon {
    int design;
    figure_point corner;
    float scale;
} placed_icon;

void drawing_make_designs(icon_design designs[ICON_DESIGN_COUNT]);

/* From frame to frame only the zoom differs. All the icons stay in view. */
void drawing_place_icons(placed_icon *icons, size_t count, int frame);

#endif
