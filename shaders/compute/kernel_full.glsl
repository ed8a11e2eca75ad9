#include <gesso/compute/launch.glsl>

#ifndef GSO_WHOLE_GROUPS
// Invocations past the end never get to a barrier, so the others would wait for them in vain.
#define barrier() barrier_needs_whole_groups_in_the_kernel_desc
#endif

void gso_main(uvec3 id);

#include "gso_kernel_source"

void main() {
    uvec3 id = gso_locate();
#if !defined(GSO_WHOLE_GROUPS)
    if (all(lessThan(id, gso_size))) {
        gso_main(id);
    }
#elif defined(GSO_INDIRECT)
    if (gso_group.z * gl_WorkGroupSize.z < gso_size.z) {
        gso_main(id);
    }
#else
    gso_main(id);
#endif
}
