/* Whether the kernels would paint a run sooner than the hardware. It is judged from the pieces
 * alone, so the same drawing always takes the same way. */
#ifndef GESSO_CANVAS_RASTER_CHOICE_H
#define GESSO_CANVAS_RASTER_CHOICE_H

#include "canvas/geometry.h"
#include "canvas/piece.h"

typedef struct gso_run_load {
    int piece_count;
    float pixels;     /* of all its pieces together */
    float depth;      /* how many of them lie in the most crowded tile */
    gso_extent reach; /* whole pixels outside which they paint nothing; it may be all the clip */
} gso_run_load;

/* An estimate from some of the pieces, as far as they are in the clip. */
gso_run_load gso_run_load_of(const gso_piece *pieces, const gso_piece_detail *details, int count,
                             gso_extent clip);

/* The time that the kernels would save, in microseconds on an H100, or below 0 if they would lose.
 * `copied_pixels` is the size of a stand-in that would have to be made for them. */
float gso_run_load_gain(gso_run_load load, unsigned features, float copied_pixels);

#endif
