/* Leaving out opaque nodes that others hide, with no wait for the GPU and no picture from an
 * earlier frame. The largest are drawn for their depth first, which is reduced to the farthest in
 * each tile. A kernel then tests each item's box against that, and writes the command that draws
 * it. */
#ifndef GESSO_SCENE_RENDER_OCCLUSION_CULLING_H
#define GESSO_SCENE_RENDER_OCCLUSION_CULLING_H

#include "scene/storage.h"

#include <gesso/kernel.h>
#include <gesso/pass.h>
#include <gesso/stream.h>

typedef struct gso_render_job gso_render_job;

/* Starts zeroed. */
typedef struct gso_occlusion_culler {
    gso_kernel reduce;
    gso_kernel test;
    gso_stream boxes;
    gso_growing_buffer commands[2]; /* of the opaque list, and of the prepass */
    gso_growing_buffer counter;
    bool has_counted; /* in the latest render */
} gso_occlusion_culler;

/* A state's commands start where indexed ones would, and are packed from there. */
static inline size_t gso_indirect_command_size(bool indexed)
{
    return sizeof(gso_draw_command) - (indexed ? 0 : sizeof(int32_t));
}

/* Compiles and allocates all that gso_occlusion_cull() can need, but for its textures. */
gso_result gso_occlusion_prepare(const gso_render_job *job);

/* Cuts the items of the opaque list and of the prepass smaller, and gives those lists commands. */
gso_result gso_occlusion_cull(gso_render_job *job);

void gso_occlusion_culler_free(gso_context *ctx, gso_occlusion_culler *culler);

#endif
