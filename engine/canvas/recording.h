/* What a batch holds: runs whose pieces stay in buffers, and steps that are drawn again each time.
 */
#ifndef GESSO_CANVAS_RECORDING_H
#define GESSO_CANVAS_RECORDING_H

#include "canvas/canvas.h"

typedef struct gso_recorded_run {
    gso_canvas_run run;
    gso_buffer pieces;
    gso_buffer details;
    gso_extent extent; /* of its pieces, if it has no shapes */
    float area;
    gso_run_load load;
} gso_recorded_run;

typedef struct gso_recorded_step {
    const gso_batch_step_type *type;
    void *data;
    gso_canvas_state state;
    size_t runs_before;
} gso_recorded_step;

typedef struct gso_batch_data {
    gso_recorded_run *runs;
    size_t count;
    size_t capacity;
    gso_recorded_step *steps;
    size_t step_count;
    size_t step_capacity;
} gso_batch_data;

extern const gso_object_type gso_batch_type;

/* Moves the queue, with its textures, into the batch that is being recorded. */
gso_result gso_batch_take_queue(gso_canvas *canvas);

#endif
