#include "scene/assets/lighting_atlas.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "scene/storage.h"

#include <stdlib.h>

/* The column where the border of a level starts. */
static int level_start(int size)
{
    int start = GSO_ALBEDO_TABLE_SIZE;
    for (int smaller = GSO_SMALLEST_FACE; smaller < size; smaller *= 2) {
        start += smaller + 2;
    }
    return start;
}

int gso_lighting_atlas_width(int face_size)
{
    return level_start(2 * face_size);
}

gso_texture_region gso_lighting_atlas_faces(int size)
{
    return (gso_texture_region){
        .x = level_start(size) + 1, .y = 1, .width = size, .height = size, .depth = GSO_CUBE_FACES};
}

gso_texture gso_lighting_atlas_create(gso_context *ctx, const gso_albedo_table *table,
                                      int face_size, const char *label)
{
    const gso_texture_desc desc = {
        .kind = GSO_TEXTURE_ARRAY,
        .format = GSO_FORMAT_RGBA16F,
        .width = gso_lighting_atlas_width(face_size),
        .height = gso_max_int(face_size + 2, GSO_ALBEDO_TABLE_SIZE),
        .depth = face_size > 0 ? GSO_CUBE_FACES : 1,
        .color_space = GSO_COLOR_SPACE_DATA,
        .keep_copy = true,
        .label = label,
        .internal = true,
    };
    const gso_texture_region corner = {
        .width = GSO_ALBEDO_TABLE_SIZE, .height = GSO_ALBEDO_TABLE_SIZE, .depth = 1};
    const gso_texture atlas = gso_texture_create(ctx, &desc);
    if (atlas.id && gso_texture_write_region(ctx, atlas, &corner, table, sizeof *table) != GSO_OK) {
        gso_texture_destroy(ctx, atlas);
        return (gso_texture){0};
    }
    return atlas;
}

/* For each face, the axes of space along which its columns and rows run, and their signs. Its own
 * axis is face / 2. */
static const struct face_axes {
    int axes[2];
    int signs[2];
} face_axes[GSO_CUBE_FACES] = {
    {{2, 1}, {-1, -1}}, {{2, 1}, {1, -1}}, {{0, 2}, {1, 1}},
    {{0, 2}, {1, -1}},  {{0, 1}, {1, -1}}, {{0, 1}, {-1, -1}},
};

/* A texel of a face, or if it is just past one edge, the texel beside it on the next face. In half
 * texels from the cube's centre, a texel is `size` along its own axis and less along the others. */
static gso_half_texel texel_around(const gso_half_texel *faces, int size, int face, int x, int y)
{
    int point[3];
    int side = face;
    point[face / 2] = face % 2 ? 1 - size : size - 1;
    for (int i = 0; i < 2; i++) {
        const int axis = face_axes[face].axes[i];
        point[axis] = face_axes[face].signs[i] * (2 * (i == 0 ? x : y) + 1 - size);
        side = abs(point[axis]) > size ? 2 * axis + (point[axis] < 0) : side;
    }
    const struct face_axes *there = &face_axes[side];
    const int column = (there->signs[0] * point[there->axes[0]] + size - 1) / 2;
    const int row = (there->signs[1] * point[there->axes[1]] + size - 1) / 2;
    return faces[(side * size + row) * size + column];
}

/* Three faces meet at a corner, and the fourth texel there is their mean. */
static gso_half_texel bordered_texel(const gso_half_texel *faces, int size, int face, int x, int y)
{
    const int inner_x = gso_clamp_int(x, 0, size - 1);
    const int inner_y = gso_clamp_int(y, 0, size - 1);
    if (x == inner_x && y == inner_y) {
        return faces[(face * size + y) * size + x];
    }
    if (x == inner_x || y == inner_y) {
        return texel_around(faces, size, face, x, y);
    }
    const gso_half_texel around[] = {texel_around(faces, size, face, inner_x, inner_y),
                                     texel_around(faces, size, face, x, inner_y),
                                     texel_around(faces, size, face, inner_x, y)};
    gso_half_texel mean;
    for (int channel = 0; channel < GSO_COUNT(mean.channels); channel++) {
        float sum = 0.0f;
        for (int i = 0; i < GSO_COUNT(around); i++) {
            sum += gso_half_to_float(around[i].channels[channel]);
        }
        mean.channels[channel] = gso_half_from_float(sum / GSO_COUNT(around));
    }
    return mean;
}

gso_result gso_lighting_atlas_write_level(gso_context *ctx, gso_texture atlas,
                                          const gso_half_texel *faces, int size)
{
    const int side = size + 2;
    const size_t count = (size_t)(GSO_CUBE_FACES * side * side);
    gso_half_texel *texels = gso_allocate(gso_context_allocator(ctx), count, sizeof *texels);
    if (!texels) {
        return gso_scene_out_of_memory(ctx);
    }
    gso_half_texel *next = texels;
    for (int face = 0; face < GSO_CUBE_FACES; face++) {
        for (int y = -1; y <= size; y++) {
            for (int x = -1; x <= size; x++) {
                *next++ = bordered_texel(faces, size, face, x, y);
            }
        }
    }
    const gso_texture_region region = {.x = level_start(size), .width = side, .height = side};
    const gso_result result =
        gso_texture_write_region(ctx, atlas, &region, texels, count * sizeof *texels);
    gso_scene_free(ctx, texels);
    return result;
}
