/* Running the steps of `gesso image` over its files. */
#ifndef GESSO_CLI_IMAGE_BATCH_H
#define GESSO_CLI_IMAGE_BATCH_H

#include "outputs.h"
#include "steps.h"

typedef struct image_batch {
    const char **inputs; /* each of which is a job */
    int job_count;
    step_list steps;
    output_list outputs;
    svg_options svg;
    uint64_t max_pixels;
    uint64_t max_bytes; /* of the images in flight, unless one alone is larger */
    int thread_count;
    bool no_overwrite;
    bool keep_copyright;
} image_batch;

/* Says on standard error why each job that fails does, and returns how many did. */
int image_batch_run(const image_batch *batch, gso_context *ctx);

#endif
