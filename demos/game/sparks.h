/* Sparks: particles that a kernel moves, drawn from the buffer it wrote. */
#ifndef PRISM_SPARKS_H
#define PRISM_SPARKS_H

#include <gesso/gesso.h>

typedef struct sparks {
    gso_kernel step;
    gso_pipeline pipeline;
    gso_buffer current;
    gso_buffer spare;
    uint32_t born; /* ever; a new spark replaces the oldest */
} sparks;

typedef struct spark_burst {
    uint32_t count;
    gso_vec3 position;
    float speed;
    gso_color color; /* linear */
} spark_burst;

bool sparks_create(gso_context *ctx, sparks *swarm);

/* Adds a burst, which may be empty, and advances by a sixtieth of a second. */
bool sparks_tick(gso_context *ctx, sparks *swarm, spark_burst burst);

/* Over a scene that was drawn into `target` with these matrices, behind what is nearer. */
bool sparks_draw(gso_context *ctx, const sparks *swarm, gso_target target,
                 const gso_camera *camera);

#endif
