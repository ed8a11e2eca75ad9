/* Long arrays of vec4 that shaders index, held in textures because the floor profiles have no
 * storage buffers and only small uniform blocks. shaders/scene/table.glsl reads them. */
#ifndef GESSO_SCENE_TABLE_H
#define GESSO_SCENE_TABLE_H

#include <gesso/texture.h>

typedef struct gso_table {
    gso_vec4 *texels; /* the CPU's copy, which fills whole rows */
    size_t count;
    size_t capacity;
    size_t width;
    gso_texture texture;
} gso_table;

/* Every table of more than one row is 2 to this power wide. */
int gso_table_shift(const gso_context *ctx);

/* Makes room without changing `count`. Texels are kept, but must be uploaded again. */
gso_result gso_table_reserve(gso_context *ctx, gso_table *table, size_t needed, const char *label);

size_t gso_table_row_count(const gso_table *table);
gso_result gso_table_upload_rows(gso_context *ctx, const gso_table *table, size_t first,
                                 size_t row_count);

/* Uploads all `count` texels, without waiting for draws that read the old ones. */
gso_result gso_table_upload(gso_context *ctx, const gso_table *table);

void gso_table_free(gso_context *ctx, gso_table *table);

#endif
