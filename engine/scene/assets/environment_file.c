/* A prefiltered environment as a file. docs/environments.md gives the format. */
#include "scene/assets/environment.h"

#include "base/error.h"
#include "base/file.h"
#include "base/memory.h"
#include "base/numbers.h"
#include "scene/geometry.h"
#include "scene/storage.h"

#include <gesso/capabilities.h>

#include <assert.h>

#define MAGIC "GSOENVIR"

enum {
    VERSION = 1,
    STORED_TEXEL_SIZE = 3 * sizeof(uint16_t),
    HALF_INFINITY = 0x7C00,
    HALF_SIGN = 0x8000
};

/* Every platform that Gesso runs on is little-endian, as the file is. */
typedef struct file_header {
    char magic[8];
    uint32_t version;
    int32_t width; /* of the panorama */
    int32_t height;
    int32_t face_size;
    float gain;
    gso_sun_disc sun;
} file_header;

static_assert(sizeof(file_header) == 60, "it is stored, so it must have no padding");

static gso_texture_region panorama_level(const file_header *header, int level)
{
    return (gso_texture_region){.width = gso_max_int(header->width >> level, 1),
                                .height = gso_max_int(header->height >> level, 1),
                                .depth = 1,
                                .level = level};
}

static int panorama_level_count(const file_header *header)
{
    return gso_full_level_count(gso_max_int(header->width, header->height));
}

static size_t texel_count(gso_texture_region region)
{
    return (size_t)region.width * (size_t)region.height * (size_t)region.depth;
}

static size_t file_size(const file_header *header)
{
    size_t texels = 0;
    for (int level = 0; level < panorama_level_count(header); level++) {
        texels += texel_count(panorama_level(header, level));
    }
    for (int size = header->face_size; size >= GSO_SMALLEST_FACE; size /= 2) {
        texels += texel_count(gso_lighting_atlas_faces(size));
    }
    return sizeof *header + texels * STORED_TEXEL_SIZE;
}

/* Room for any one level. */
static gso_half_texel *allocate_level(gso_context *ctx, const file_header *header)
{
    const size_t count = gso_max_size(texel_count(panorama_level(header, 0)),
                                      texel_count(gso_lighting_atlas_faces(header->face_size)));
    return gso_allocate_zeroed(gso_context_allocator(ctx), count, sizeof(gso_half_texel));
}

typedef struct file_writer {
    gso_context *ctx;
    gso_half_texel *level;
    unsigned char *next;
} file_writer;

static gso_result put_level(file_writer *writer, gso_texture texture, gso_texture_region region)
{
    const size_t count = texel_count(region);
    GSO_TRY(gso_texture_read_region(writer->ctx, texture, &region, writer->level,
                                    count * sizeof *writer->level));
    for (size_t i = 0; i < count; i++, writer->next += STORED_TEXEL_SIZE) {
        memcpy(writer->next, &writer->level[i], STORED_TEXEL_SIZE);
    }
    return GSO_OK;
}

static gso_result write_file(file_writer *writer, const gso_environment_data *environment,
                             const file_header *header, const char *path)
{
    const unsigned char *bytes = writer->next;
    memcpy(writer->next, header, sizeof *header);
    writer->next += sizeof *header;
    for (int level = 0; level < panorama_level_count(header); level++) {
        GSO_TRY(put_level(writer, environment->panorama, panorama_level(header, level)));
    }
    for (int size = header->face_size; size >= GSO_SMALLEST_FACE; size /= 2) {
        GSO_TRY(put_level(writer, environment->atlas, gso_lighting_atlas_faces(size)));
    }
    gso_error error;
    return gso_file_write(gso_context_allocator(writer->ctx), path, bytes, file_size(header),
                          &error) == GSO_OK
               ? GSO_OK
               : gso_context_fail(writer->ctx, error.code, "%s", error.message);
}

gso_result gso_environment_write_file(gso_context *ctx, const gso_environment_data *environment,
                                      const char *path)
{
    gso_texture_info panorama;
    GSO_TRY(gso_texture_get_info(ctx, environment->panorama, &panorama));
    file_header header = {{0},
                          VERSION,
                          panorama.width,
                          panorama.height,
                          GSO_SMALLEST_FACE << environment->last_level,
                          environment->gain,
                          environment->sun};
    memcpy(header.magic, MAGIC, sizeof header.magic);
    unsigned char *bytes = gso_allocate(gso_context_allocator(ctx), file_size(&header), 1);
    file_writer writer = {ctx, allocate_level(ctx, &header), bytes};
    const gso_result result = bytes && writer.level
                                  ? write_file(&writer, environment, &header, path)
                                  : gso_scene_out_of_memory(ctx);
    gso_scene_free(ctx, writer.level);
    gso_scene_free(ctx, bytes);
    return result;
}

bool gso_is_environment_file(gso_span file)
{
    return GSO_SPAN_HAS(file, 0, MAGIC);
}

static bool is_sound(const file_header *header)
{
    const int face = header->face_size;
    return header->version > 0 && header->width >= 1 && header->width <= GSO_WIDEST_PANORAMA &&
           header->height >= 1 && header->height <= GSO_WIDEST_PANORAMA &&
           face > GSO_SMALLEST_FACE && face <= GSO_LARGEST_FACE && (face & (face - 1)) == 0 &&
           header->gain >= 1.0f && header->gain <= FLT_MAX &&
           gso_all_finite(&header->sun, sizeof header->sun) && header->sun.radius >= 0.0f;
}

static gso_result read_header(gso_context *ctx, const char *path, gso_span file,
                              file_header *header)
{
    memcpy(header, file.data, gso_min_size(file.size, sizeof *header));
    if (header->version > VERSION) {
        return gso_context_fail(
            ctx, GSO_ERROR_FORMAT,
            "%s: it has version %u of the format, and this Gesso reads up to %d", path,
            (unsigned)header->version, VERSION);
    }
    if (!is_sound(header)) {
        return gso_context_fail(ctx, GSO_ERROR_FORMAT, "%s: its header is damaged", path);
    }
    if (file.size != file_size(header)) {
        return gso_context_fail(ctx, GSO_ERROR_FORMAT, "%s: it has %zu bytes, and should have %zu",
                                path, file.size, file_size(header));
    }
    return GSO_OK;
}

typedef struct file_reader {
    gso_context *ctx;
    const char *path;
    gso_half_texel *level;
    const unsigned char *next;
} file_reader;

static gso_result take_level(file_reader *reader, gso_texture_region region)
{
    bool is_light = true;
    for (size_t i = 0; i < texel_count(region); i++, reader->next += STORED_TEXEL_SIZE) {
        uint16_t *channels = reader->level[i].channels;
        memcpy(channels, reader->next, STORED_TEXEL_SIZE);
        for (int channel = 0; channel < 3; channel++) {
            is_light &= channels[channel] < HALF_INFINITY || channels[channel] == HALF_SIGN;
        }
    }
    return is_light ? GSO_OK
                    : gso_context_fail(reader->ctx, GSO_ERROR_FORMAT,
                                       "%s: its light is negative or not finite", reader->path);
}

/* Levels of the panorama that are too large for the device are passed over. */
static gso_result read_textures(file_reader *reader, const file_header *header,
                                gso_environment_data *environment)
{
    gso_context *ctx = reader->ctx;
    int first = 0;
    while (gso_max_int(header->width, header->height) >> first >
           gso_context_capabilities(ctx)->max_texture_size) {
        reader->next += texel_count(panorama_level(header, first++)) * STORED_TEXEL_SIZE;
    }
    const gso_texture_region largest = panorama_level(header, first);
    GSO_TRY(gso_environment_create_textures(ctx, environment, largest.width, largest.height,
                                            header->face_size));
    for (int level = first; level < panorama_level_count(header); level++) {
        const gso_texture_region region = panorama_level(header, level);
        GSO_TRY(take_level(reader, region));
        GSO_TRY(gso_texture_write_region(
            ctx, environment->panorama, &(gso_texture_region){.level = level - first},
            reader->level, texel_count(region) * sizeof *reader->level));
    }
    for (int size = header->face_size; size >= GSO_SMALLEST_FACE; size /= 2) {
        GSO_TRY(take_level(reader, gso_lighting_atlas_faces(size)));
        GSO_TRY(gso_lighting_atlas_write_level(ctx, environment->atlas, reader->level, size));
    }
    return GSO_OK;
}

gso_result gso_environment_read_file(gso_context *ctx, const char *path, gso_span file,
                                     gso_environment_data *environment)
{
    file_header header = {0};
    GSO_TRY(read_header(ctx, path, file, &header));
    environment->gain = header.gain;
    environment->sun = header.sun;
    file_reader reader = {ctx, path, allocate_level(ctx, &header), file.data + sizeof header};
    const gso_result result =
        reader.level ? read_textures(&reader, &header, environment) : gso_scene_out_of_memory(ctx);
    gso_scene_free(ctx, reader.level);
    return result;
}
