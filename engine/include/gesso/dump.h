/* Saving the exact numbers in a buffer or texture, to look at an intermediate result. For a
 * picture, see gso_texture_save().
 *
 * The path's extension picks the format: ".csv" is text with a line for each value or pixel, and
 * ".npy" a NumPy array. Both calls wait for the GPU, and write the file whole or not at all. */
#ifndef GESSO_DUMP_H
#define GESSO_DUMP_H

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

GSO_END_DECLARATIONS

#endif
