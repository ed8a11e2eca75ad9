/* One small job for a context: draw a colour through a texture and a uniform, and read it back. */
#ifndef GESSO_TESTS_PLATFORM_COLORS_H
#define GESSO_TESTS_PLATFORM_COLORS_H

#include "test.h"

typedef struct color_job {
    gso_context *ctx;
    gso_target target;
    gso_texture texture;
    gso_pipeline pipeline;
} color_job;

/* Neither asserts, so that any thread may call them. */
color_job color_job_create(gso_context *ctx, const uint8_t color[4]);
bool color_job_gives(const color_job *job, const uint8_t color[4]);

#endif
