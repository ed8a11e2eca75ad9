/* Resolving overlaps. Signed areas add up to exact coverage only where the winding is 0 or 1, so a
 * line is swept down the chains, and just those parts are kept that lie between inside and outside.
 * It is Bentley and Ottmann's sweep in whole subrows: the order of chains is that at the middle of
 * a subrow, which rounding cannot make inconsistent. */
#ifndef GESSO_CANVAS_PATH_SWEEP_H
#define GESSO_CANVAS_PATH_SWEEP_H

#include "canvas/path/chains.h"

/* Memory that lasts from one sweep to the next. Starts zeroed. */
typedef struct gso_sweep_memory {
    struct gso_swept_chain *chains;
    size_t chain_capacity;
    uint32_t *order; /* these two are of the chains that the line meets, from the left */
    size_t order_capacity;
    int32_t *events;
    size_t event_capacity;
    double steps; /* that the latest took */
} gso_sweep_memory;

/* Fills `boundary` with chains whose `fill` windings add up to 1 inside and 0 outside. `chains`
 * must be sorted. Gives GSO_ERROR_LIMIT once it has done `budget` steps, each of about a
 * nanosecond. */
gso_result gso_sweep(gso_sweep_memory *memory, const gso_chains *chains, gso_region_rule rule,
                     double budget, gso_chains *boundary);

#endif
