#include "kit/lut.h"

#include "base/error.h"
#include "base/file.h"
#include "base/memory.h"
#include "base/numbers.h"

#include <gesso/context.h>

#include <math.h>

enum {
    ROW_LENGTH = 256 /* a 1D table is folded into rows, as lut.glsl expects */
};

/* The largest table, with 30 bytes for each entry. */
#define MAX_FILE_SIZE ((size_t)512 << 20)

static void destroy_lut(gso_context *ctx, void *data)
{
    const gso_lut_data *lut = data;
    for (int table = 0; table < GSO_CUBE_TABLES; table++) {
        gso_texture_destroy(ctx, lut->textures[table]);
    }
}

const gso_object_type gso_lut_type = {
    .name = "LUT",
    .size = sizeof(gso_lut_data),
    .destroy = destroy_lut,
};

static gso_result check_table(gso_context *ctx, const gso_lut_data *lut, int table)
{
    const gso_cube_table *shape = &lut->tables[table];
    const int limit = table == GSO_CUBE_3D ? GSO_MAX_CUBE_3D_SIZE : GSO_MAX_CUBE_1D_SIZE;
    if (shape->size < 2 || shape->size > limit) {
        return gso_object_fail(ctx, lut, GSO_ERROR_INVALID_ARGUMENT,
                               "a size of %d is not from 2 to %d", shape->size, limit);
    }
    for (int channel = 0; channel < 3; channel++) {
        const float range = shape->high[channel] - shape->low[channel];
        if (!(range > 1e-30f) || isinf(range)) {
            return gso_object_fail(ctx, lut, GSO_ERROR_INVALID_ARGUMENT,
                                   "the domain's maximum is not above its minimum");
        }
    }
    return GSO_OK;
}

static gso_result create_texture(gso_context *ctx, gso_lut_data *lut, int table,
                                 const gso_vec3 *entries)
{
    GSO_TRY(check_table(ctx, lut, table));
    const int size = lut->tables[table].size;
    const bool is_3d = table == GSO_CUBE_3D;
    gso_texture_desc desc = {
        .kind = is_3d ? GSO_TEXTURE_3D : GSO_TEXTURE_2D,
        .format = GSO_FORMAT_RGBA32F,
        .width = gso_min_int(size, ROW_LENGTH),
        .height = is_3d ? size : (size + ROW_LENGTH - 1) / ROW_LENGTH,
        .depth = is_3d ? size : 1,
        .keep_copy = true,
        .label = gso_object_label(lut),
        .internal = true,
    };
    gso_vec4 *texels =
        gso_allocate_zeroed(gso_context_allocator(ctx),
                            (size_t)(desc.width * desc.height * desc.depth), sizeof *texels);
    if (!texels) {
        return gso_object_fail(ctx, lut, GSO_ERROR_OUT_OF_MEMORY, "out of memory");
    }
    for (int index = 0; index < (is_3d ? size * size * size : size); index++) {
        texels[index] = (gso_vec4){entries[index].x, entries[index].y, entries[index].z, 1.0f};
    }
    desc.data = texels;
    lut->textures[table] = gso_texture_create(ctx, &desc);
    gso_deallocate(gso_context_allocator(ctx), texels);
    return lut->textures[table].id ? GSO_OK : gso_last_error(ctx)->code;
}

static gso_result fill_from_text(gso_context *ctx, gso_lut_data *lut, const char *text, size_t size)
{
    gso_cube cube;
    gso_error error;
    gso_result result = gso_cube_parse(text, size, gso_context_allocator(ctx), &cube, &error);
    if (result != GSO_OK) {
        gso_object_fail(ctx, lut, result, "%s", error.message);
    }
    const gso_vec3 *entries = cube.entries;
    for (int table = 0; result == GSO_OK && table < GSO_CUBE_TABLES; table++) {
        lut->tables[table] = cube.tables[table];
        result = cube.tables[table].size ? create_texture(ctx, lut, table, entries) : GSO_OK;
        entries += gso_cube_entry_count(&cube, table);
    }
    gso_deallocate(gso_context_allocator(ctx), cube.entries);
    return result;
}

static gso_result fill_from_file(gso_context *ctx, gso_lut_data *lut, const char *path)
{
    gso_bytes bytes;
    gso_error error;
    if (gso_file_read(gso_context_files(ctx), gso_context_allocator(ctx), path, MAX_FILE_SIZE,
                      &bytes, &error) != GSO_OK) {
        return gso_context_fail(ctx, error.code, "%s", error.message);
    }
    const gso_result result = fill_from_text(ctx, lut, (const char *)bytes.data, bytes.size);
    gso_deallocate(gso_context_allocator(ctx), bytes.data);
    return result;
}

static gso_result fill(gso_context *ctx, gso_lut_data *lut, const gso_lut_desc *desc)
{
    if (!desc->entries == !(desc->path || desc->text)) {
        return gso_object_fail(ctx, lut, GSO_ERROR_INVALID_ARGUMENT,
                               "give either a .cube file or `entries`");
    }
    if (!desc->entries) {
        return desc->text ? fill_from_text(ctx, lut, desc->text, desc->text_size)
                          : fill_from_file(ctx, lut, desc->path);
    }
    const gso_vec3 low = desc->domain_min;
    const bool is_unit = gso_is_zeroed(&desc->domain_max, sizeof desc->domain_max);
    const gso_vec3 high = is_unit ? (gso_vec3){1.0f, 1.0f, 1.0f} : desc->domain_max;
    const int table = desc->is_3d ? GSO_CUBE_3D : GSO_CUBE_1D;
    lut->tables[table] =
        (gso_cube_table){desc->size, {low.x, low.y, low.z}, {high.x, high.y, high.z}};
    return create_texture(ctx, lut, table, desc->entries);
}

gso_lut gso_lut_create(gso_context *ctx, const gso_lut_desc *desc)
{
    gso_lut handle = {0};
    if (!GSO_DESC_IS_VALID(desc)) {
        gso_context_fail(ctx, GSO_ERROR_INVALID_ARGUMENT,
                         "LUT: the desc is NULL, or its reserved space is not zero");
        return handle;
    }
    const char *label = desc->label ? desc->label : desc->path;
    gso_lut_data *lut = gso_object_create(ctx, &gso_lut_type, label, desc->internal, &handle.id);
    if (lut && fill(ctx, lut, desc) == GSO_OK) {
        return handle;
    }
    gso_lut_destroy(ctx, lut ? handle : (gso_lut){0});
    return (gso_lut){0};
}

gso_result gso_lut_destroy(gso_context *ctx, gso_lut lut)
{
    return gso_object_destroy(ctx, &gso_lut_type, lut.id);
}

gso_lut_domain gso_lut_domain_of(const gso_cube_table *table)
{
    const float last = (float)(table->size - 1);
    gso_lut_domain domain = {.scale[3] = last};
    for (int channel = 0; channel < 3; channel++) {
        domain.scale[channel] = last / (table->high[channel] - table->low[channel]);
        domain.low[channel] = table->low[channel];
    }
    return domain;
}
