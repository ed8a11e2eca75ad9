// The frame around a kernel's source. The engine defines the kind and the output's types, and
// generates the functions that read the inputs.

#ifdef GSO_COMPUTE
layout(local_size_x = GSO_GROUP_X, local_size_y = GSO_GROUP_Y, local_size_z = GSO_GROUP_Z) in;
#else
#include <gesso/compute/words.glsl>
#endif

#ifdef GSO_INDIRECT
layout(std140) uniform gso_launch {
    uvec3 gso_size;
};
#else
uniform uvec3 gso_size;
#endif

#include <gesso/compute/debug.glsl>
#include "gso_kernel_inputs"

#if defined(GSO_KERNEL_FULL)
#include <gesso/compute/kernel_full.glsl>
#elif defined(GSO_KERNEL_ELEMENTS)
#include <gesso/compute/kernel_elements.glsl>
#else
#include <gesso/compute/kernel_pixels.glsl>
#endif
