/* Running the steps of `gesso image` over its files. */
#ifndef GESSO_CLI_IMAGE_BATCH_H
#define GESSO_CLI_IMAGE_BATCH_H

#include "image_steps.h"

typedef struct image_job {
    const char *input;
    char *output;
    gso_image_codec codec;
} image_job;

typedef struct image_batch {
    image_job *jobs;
    int job_count;
    step_list steps;
    svg_options svg;
    gso_image_save_desc save;
    uint64_t max_pixels;
    uint64_t max_bytes; /* of the images in flight, unless one alone is larger */
    int thread_count;
    bool no_overwrite;
} image_batch;

/* Says on standard error why each job that fails does, and returns how many did. */
int image_batch_run(const image_batch *batch, gso_context *ctx);

#endif
