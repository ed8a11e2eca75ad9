/* What a KTX2 file's texels are: their format, channels and colour space. */
#ifndef GESSO_IMAGE_KTX2_FORMAT_H
#define GESSO_IMAGE_KTX2_FORMAT_H

#include "image/ktx2_file.h"

/* From the header's VkFormat and supercompression scheme, and the data format descriptor. */
gso_result gso_ktx2_read_format(uint32_t vulkan_format, uint32_t scheme, gso_span descriptor,
                                gso_ktx2_file *file, gso_error *error);

/* `letters` are four of "rgba01". One that is not leaves the swizzle as it is. */
void gso_ktx2_add_swizzle(gso_ktx2_file *file, const unsigned char *letters);

#endif
