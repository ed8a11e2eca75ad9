/* The context's pool of temporary buffers and textures. */
#ifndef GESSO_COMPUTE_SCRATCH_H
#define GESSO_COMPUTE_SCRATCH_H

#include "compute/job.h"

typedef struct gso_scratch_pool gso_scratch_pool;

/* NULL, with the error set, if memory runs out. */
gso_scratch_pool *gso_scratch_pool_get(gso_context *ctx);

/* Lends an array in the storage that `lowering` uses. */
gso_result gso_scratch_borrow(gso_context *ctx, gso_scratch_pool *pool, gso_lowering lowering,
                              size_t words, gso_array *array);

/* Takes back one array, or all of them. */
void gso_scratch_return(gso_scratch_pool *pool, gso_array array);
void gso_scratch_return_all(gso_context *ctx, gso_scratch_pool *pool);

#endif
