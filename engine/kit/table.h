/* Long arrays of texels that shaders index, held in textures because the floor profiles
 * have no storage buffers and only small uniform blocks. shaders/scene/table.glsl reads them. */
#ifndef GESSO_KIT_TABLE_H
#define GESSO_KIT_TABLE_H

#include <gesso/texture.h>

enum {
    GSO_TEXEL_SIZE = 16
};

/* Starts zeroed. */
typedef struct gso_table {
    gso_texture texture;
    size_t capacity;
    size_t width;
    size_t texel_size;
} gso_table;

/* Every table of more than one row is 2 to this power wide. */
int gso_table_shift(const gso_context *ctx);

/* If `needed` is past its capacity, replaces the texture and loses the contents. The format is
 * GSO_FORMAT_RGBA32F or GSO_FORMAT_RGBA32UI, with texels of GSO_TEXEL_SIZE; or GSO_FORMAT_RG32UI
 * or GSO_FORMAT_R32UI. */
gso_result gso_table_fit(gso_context *ctx, gso_table *table, gso_format format, size_t needed,
                         const char *label);

/* Writes `count` texels from `first` on. The second does not wait for draws that read the table. */
gso_result gso_table_write(gso_context *ctx, const gso_table *table, size_t first, size_t count,
                           const void *texels);
gso_result gso_table_write_async(gso_context *ctx, const gso_table *table, size_t first,
                                 size_t count, const void *texels);

void gso_table_free(gso_context *ctx, gso_table *table);

#endif
