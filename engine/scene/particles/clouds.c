#include "scene/particles/clouds.h"

#include "base/hash.h"
#include "scene/geometry.h"

enum {
    SIZE = 64,
    CHANNELS = 4,
    FEWEST_CELLS = 4,
    MOST_CELLS = 32
};

/* The slope at a corner of the lattice, times the way from there. */
static float rise_from(int cells, int channel, int column, int row, float across, float down)
{
    const int32_t corner[] = {cells, channel, column % cells, row % cells};
    const uint64_t bits = gso_hash(corner, sizeof corner, 0);
    return ((float)(bits >> 8 & 255) / 127.5f - 1.0f) * across +
           ((float)(bits >> 24 & 255) / 127.5f - 1.0f) * down;
}

/* Perlin's gradient noise, on a lattice that wraps around. */
static float noise_at(int cells, int channel, int x, int y)
{
    const int cell_size = SIZE / cells;
    const int column = x / cell_size;
    const int row = y / cell_size;
    const float across = ((float)(x % cell_size) + 0.5f) / (float)cell_size;
    const float down = ((float)(y % cell_size) + 0.5f) / (float)cell_size;
    float rows[2];
    for (int below = 0; below < 2; below++) {
        const float from_row = down - (float)below;
        rows[below] =
            glm_lerp(rise_from(cells, channel, column, row + below, across, from_row),
                     rise_from(cells, channel, column + 1, row + below, across - 1.0f, from_row),
                     glm_smooth(across));
    }
    return glm_lerp(rows[0], rows[1], glm_smooth(down));
}

static uint8_t cloud_at(int channel, int x, int y)
{
    float density = 0.5f;
    float weight = 0.75f;
    for (int cells = FEWEST_CELLS; cells <= MOST_CELLS; cells *= 2) {
        density += weight * noise_at(cells, channel, x, y);
        weight *= 0.55f;
    }
    return (uint8_t)(255.0f * glm_clamp_zo(density) + 0.5f);
}

gso_texture gso_clouds_create(gso_context *ctx)
{
    uint8_t texels[SIZE * SIZE * CHANNELS];
    for (int index = 0; index < GSO_COUNT(texels); index++) {
        const int texel = index / CHANNELS;
        texels[index] = cloud_at(index % CHANNELS, texel % SIZE, texel / SIZE);
    }
    return gso_texture_create(ctx, &(gso_texture_desc){.width = SIZE,
                                                       .height = SIZE,
                                                       .level_count = GSO_ALL_LEVELS,
                                                       .color_space = GSO_COLOR_SPACE_DATA,
                                                       .data = texels,
                                                       .keep_copy = true,
                                                       .label = "wisps",
                                                       .internal = true});
}
