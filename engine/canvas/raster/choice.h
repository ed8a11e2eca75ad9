/* Whether the kernels would paint a run sooner than the hardware. It is judged from the pieces
 * alone, so the same drawing always takes the same way. */
#ifndef GESSO_CANVAS_RASTER_CHOICE_H
#define GESSO_CANVAS_RASTER_CHOICE_H

#include "canvas/geometry.h"
#include "canvas/piece.h"

/* Kernels take tenths of a second to compile, so they wait until this much has been lost without
 * them. A program that draws one picture never pays for them. */
#define GSO_GAIN_WORTH_KERNELS 10000.0f

typedef struct gso_run_load {
    int piece_count;
    float piece_cost; /* these two are times that the hardware takes beyond the kernels */
    float pixel_cost;
    float depth;      /* how many of them lie in the most crowded tile */
    gso_extent reach; /* whole pixels outside which they paint nothing; it may be all the clip */
} gso_run_load;

/* An estimate from some of the pieces, as far as they are in the clip. */
gso_run_load gso_run_load_of(const gso_piece *pieces, const gso_piece_detail *details, int count,
                             gso_extent clip);

/* The microseconds that the kernels would save, which is below 0 if they would lose. */
float gso_run_load_gain(gso_run_load load, unsigned features);

/* The time that a stand-in takes, in the same unit. */
float gso_stand_in_cost(gso_vec2 size, bool needs_copy);

#endif
