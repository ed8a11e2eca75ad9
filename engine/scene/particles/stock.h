/* What all the effects of a context share. Each is made when it is first asked for, and stays the
 * context's to destroy. */
#ifndef GESSO_SCENE_PARTICLES_STOCK_H
#define GESSO_SCENE_PARTICLES_STOCK_H

#include <gesso/kernel.h>
#include <gesso/mesh.h>

typedef enum gso_particle_kernel {
    GSO_PARTICLE_KEYS,
    GSO_PARTICLE_RANK,
    GSO_PARTICLE_SLOTS,
    GSO_PARTICLE_PLACE,
    GSO_PARTICLE_KERNEL_COUNT
} gso_particle_kernel;

gso_result gso_stock_kernel(gso_context *ctx, gso_particle_kernel which, gso_kernel *kernel);

gso_result gso_stock_quad(gso_context *ctx, gso_mesh *quad);

/* One segment of a ribbon, as shaders/scene/particles/ribbon_vertex.glsl reads it. */
gso_result gso_stock_segment(gso_context *ctx, gso_mesh *segment);

/* As clouds.h describes. */
gso_result gso_stock_clouds(gso_context *ctx, gso_texture *clouds);

typedef enum gso_stock_sampling {
    GSO_SAMPLING_TILED,
    GSO_SAMPLING_STRIP, /* repeats along u, and clamps along v */
    GSO_SAMPLING_COUNT
} gso_stock_sampling;

gso_result gso_stock_sampler(gso_context *ctx, gso_stock_sampling which, gso_sampler *sampler);

/* A matrix of zeroes: a copy that draws nothing. */
gso_result gso_stock_nothing(gso_context *ctx, gso_buffer *buffer);

/* The positions of at least `count` copies that stay where their node is. */
gso_result gso_stock_unmoved_copies(gso_context *ctx, size_t count, gso_buffer *buffer);

#endif
