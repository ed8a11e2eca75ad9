/* Saving the exact numbers in a buffer, texture or image, to look at an intermediate result. For a
 * picture, see gso_texture_save().
 *
 * The path's extension picks the format: ".csv" is text with a line for each value or pixel, and
 * ".npy" a NumPy array. The file is written whole or not at all. The first two wait for the GPU. */
#ifndef GESSO_DUMP_H
#define GESSO_DUMP_H

#include <gesso/image.h>
#include <gesso/program.h>
#include <gesso/texture.h>

GSO_BEGIN_DECLARATIONS

/* A range of packed values of `type`. The array's shape is (values, components). */
GSO_API gso_result gso_buffer_dump(gso_context *ctx, gso_buffer_range range, gso_value_type type,
                                   const char *path);

/* One level of a texture of any uncompressed format. The array's shape is (layers, height, width,
 * channels), and normalised formats give their stored integers. */
GSO_API gso_result gso_texture_dump(gso_context *ctx, gso_texture texture, int level,
                                    const char *path);

/* The first `channel_count` channels of an image, or with 0 all of them. Here its format may be an
 * integer one. The array's shape is (height, width, channels), or with one channel (height, width).
 * No context is needed. */
GSO_API gso_result gso_image_dump(const gso_image *image, int channel_count, const char *path,
                                  gso_error *error);

GSO_END_DECLARATIONS

#endif
