/* One run of a kernel, once its lowering is chosen and its buffers are arrays. As with the job it
 * belongs to, a failure makes the later calls do nothing. */
#ifndef GESSO_COMPUTE_LAUNCH_H
#define GESSO_COMPUTE_LAUNCH_H

#include "compute/job.h"
#include "compute/kernel.h"

typedef struct gso_launch {
    gso_job *job;
    gso_kernel_data *kernel;
    gso_variant_key key;
    const gso_array *inputs;     /* one for each of the kernel's */
    const gso_binding *bindings; /* those named for an input are passed over */
    int binding_count;
    const char *label;
} gso_launch;

/* Fills `output` with elements. */
void gso_launch_elements(const gso_launch *launch, gso_array output);

/* Write the pixels of a region that has no defaults left in it. The first is for compute. */
void gso_launch_store(const gso_launch *launch, gso_texture texture,
                      const gso_texture_region *region);
void gso_launch_draw(const gso_launch *launch, gso_texture texture, gso_target target,
                     const gso_texture_region *region, const gso_run_desc *run);

/* Runs a full kernel over a size, or over the one that shaders/compute/indirect.glsl prepared. */
void gso_launch_full(const gso_launch *launch, const uint32_t size[3]);
void gso_launch_indirect(const gso_launch *launch, gso_array prepared);

#endif
