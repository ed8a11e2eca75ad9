uniform ivec3 gso_origin;

#ifdef GSO_KERNEL_VOXELS
GSO_PIXEL gso_voxel(ivec3 p);
#define GSO_EVALUATE(position) gso_voxel(position)
#else
GSO_PIXEL gso_pixel(ivec2 p);
#define GSO_EVALUATE(position) gso_pixel(position.xy)
#endif

#include "gso_kernel_source"

#ifdef GSO_COMPUTE

#include <gesso/compute/launch.glsl>

layout(GSO_IMAGE_FORMAT, binding = 0) writeonly uniform GSO_IMAGE gso_output;

void main() {
    uvec3 gso_id = gso_locate();
    if (all(lessThan(gso_id, gso_size))) {
        ivec3 gso_position = gso_origin + ivec3(gso_id);
#ifdef GSO_DEBUG
        gso_recorded_id = uvec3(gso_position);
#endif
        imageStore(gso_output, GSO_IMAGE_POSITION(gso_position), GSO_EVALUATE(gso_position));
    }
}

#else

layout(location = 0) out GSO_PIXEL gso_output;

void main() {
    ivec3 gso_position = ivec3(ivec2(gso_fragment_position()), gso_origin.z);
    gso_output = GSO_EVALUATE(gso_position);
}

#endif
