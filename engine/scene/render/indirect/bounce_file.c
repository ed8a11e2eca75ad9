/* Bounce light as a file. docs/lighting.md gives the format. */
#include "scene/render/indirect/bounce_light.h"

#include "base/error.h"
#include "base/file.h"
#include "base/memory.h"

#define MAGIC "GSOPROBE"

enum {
    VERSION = 1,
    LARGEST_FILE = 32 << 20
};

/* Every platform that Gesso runs on is little-endian, as the file is. */
typedef struct file_header {
    char magic[8];
    uint32_t version;
    gso_probe_grid grid;
    float gain;
    int32_t ray_count;
    int32_t bounce_count;
} file_header;

static_assert(sizeof(file_header) == 52, "it is stored, so it must have no padding");

static gso_result write_file(gso_context *ctx, const gso_bounce_light_data *light, const char *path,
                             unsigned char *bytes, size_t size)
{
    file_header header = {{0},
                          VERSION,
                          light->result.grid,
                          light->result.gain,
                          light->desc.ray_count,
                          light->desc.bounce_count};
    memcpy(header.magic, MAGIC, sizeof header.magic);
    memcpy(bytes, &header, sizeof header);
    GSO_TRY(gso_probe_set_read(ctx, &light->result, bytes + sizeof header));
    gso_error error;
    return gso_file_write(gso_context_allocator(ctx), path, bytes, size, &error) == GSO_OK
               ? GSO_OK
               : gso_context_fail(ctx, error.code, "%s", error.message);
}

gso_result gso_bounce_light_save(gso_context *ctx, gso_bounce_light light, const char *path)
{
    const gso_bounce_light_data *data = gso_object_get(ctx, &gso_bounce_light_type, light.id);
    if (!data || !path) {
        return data ? GSO_BAD_ARGUMENT(ctx, path) : gso_scene_last_result(ctx);
    }
    if (!gso_bounce_light_is_baked(data)) {
        return gso_object_fail(ctx, data, GSO_ERROR_INVALID_STATE,
                               "it cannot be saved until a bake is done");
    }
    const size_t size = sizeof(file_header) + gso_probe_texels_size(&data->result.grid);
    unsigned char *bytes = gso_allocate(gso_context_allocator(ctx), size, 1);
    const gso_result result =
        bytes ? write_file(ctx, data, path, bytes, size) : gso_scene_out_of_memory(ctx);
    gso_scene_free(ctx, bytes);
    return result;
}

static bool is_sound(const file_header *header)
{
    const gso_probe_grid *grid = &header->grid;
    double count = 1.0;
    for (int axis = 0; axis < 3; axis++) {
        count *= grid->counts[axis] >= 2 ? grid->counts[axis] : HUGE_VAL;
    }
    const gso_bounds bounds = gso_probe_grid_bounds(grid);
    return count <= GSO_MAX_BOUNCE_PROBES && gso_all_finite(&bounds, sizeof bounds) &&
           grid->spacing >= FLT_MIN && header->gain > 0.0f && header->gain <= FLT_MAX &&
           !gso_bounce_light_fault(&(gso_bounce_light_desc){.ray_count = header->ray_count,
                                                            .bounce_count = header->bounce_count});
}

static bool are_finite_halves(const unsigned char *halves, size_t size)
{
    const unsigned exponent_bits = 0x7C;
    for (size_t high_byte = 1; high_byte < size; high_byte += 2) {
        if ((halves[high_byte] & exponent_bits) == exponent_bits) {
            return false;
        }
    }
    return true;
}

static gso_result read_header(gso_context *ctx, const char *path, gso_bytes bytes,
                              file_header *header)
{
    *header = (file_header){0};
    memcpy(header, bytes.data, gso_min_size(bytes.size, sizeof *header));
    if (memcmp(header->magic, MAGIC, sizeof header->magic) != 0) {
        return gso_context_fail(ctx, GSO_ERROR_FORMAT, "%s: it is not a file of bounce light",
                                path);
    }
    if (header->version > VERSION) {
        return gso_context_fail(
            ctx, GSO_ERROR_FORMAT,
            "%s: it has version %u of the format, and this Gesso reads up to %d", path,
            (unsigned)header->version, VERSION);
    }
    if (header->version == 0 || !is_sound(header)) {
        return gso_context_fail(ctx, GSO_ERROR_FORMAT, "%s: its header is damaged", path);
    }
    const size_t size = sizeof *header + gso_probe_texels_size(&header->grid);
    if (bytes.size != size) {
        return gso_context_fail(ctx, GSO_ERROR_FORMAT, "%s: it has %zu bytes, and should have %zu",
                                path, bytes.size, size);
    }
    const size_t harmonics = gso_probe_part_describe(&header->grid, GSO_PROBE_HARMONICS).data_size;
    return are_finite_halves(bytes.data + sizeof *header, harmonics)
               ? GSO_OK
               : gso_context_fail(ctx, GSO_ERROR_FORMAT, "%s: its light is not finite", path);
}

static gso_bounce_light create_from(gso_context *ctx, const char *path, gso_bytes bytes)
{
    file_header header;
    if (read_header(ctx, path, bytes, &header) != GSO_OK) {
        return (gso_bounce_light){0};
    }
    const gso_bounce_light light =
        gso_bounce_light_create(ctx, &(gso_bounce_light_desc){.ray_count = header.ray_count,
                                                              .bounce_count = header.bounce_count,
                                                              .label = path});
    gso_bounce_light_data *data =
        light.id ? gso_object_get(ctx, &gso_bounce_light_type, light.id) : NULL;
    if (!data || gso_bounce_light_adopt(ctx, data, &header.grid, header.gain,
                                        bytes.data + sizeof header) != GSO_OK) {
        gso_bounce_light_destroy(ctx, light);
        return (gso_bounce_light){0};
    }
    data->keeps_grid = true;
    return light;
}

gso_bounce_light gso_bounce_light_load(gso_context *ctx, const char *path)
{
    if ((path ? gso_context_check(ctx) : GSO_BAD_ARGUMENT(ctx, path)) != GSO_OK) {
        return (gso_bounce_light){0};
    }
    gso_bytes bytes;
    gso_error error;
    if (gso_file_read(gso_context_files(ctx), gso_context_allocator(ctx), path, LARGEST_FILE,
                      &bytes, &error) != GSO_OK) {
        gso_context_fail(ctx, error.code, "%s", error.message);
        return (gso_bounce_light){0};
    }
    const gso_bounce_light light = create_from(ctx, path, bytes);
    gso_scene_free(ctx, bytes.data);
    return light;
}
