/* Deriving a texture's mipmaps. For glGenerateMipmap(), llvmpipe compiles shaders that its cache
 * does not keep, which takes far longer than the filtering. So there a picture's levels are made
 * here, in its way: each texel is one bilinear sample of the level before. */
#include "base/memory.h"
#include "base/numbers.h"
#include "base/srgb.h"
#include "gl/internal.h"

enum {
    WEIGHT_BITS = 8,
    WHOLE_WEIGHT = 1 << WEIGHT_BITS,
    HALF_WEIGHT = WHOLE_WEIGHT / 2,
    LIGHT_STEPS = 1 << 14 /* some five to the smallest step of sRGB */
};

typedef struct srgb_tables {
    uint16_t light[UINT8_MAX + 1];
    uint8_t encoded[LIGHT_STEPS + 1];
} srgb_tables;

static void tabulate_srgb(srgb_tables *tables)
{
    int light = 0;
    for (int byte = 0; byte <= UINT8_MAX; byte++) {
        tables->light[byte] =
            (uint16_t)lroundf(gso_srgb_decode((float)byte / UINT8_MAX) * LIGHT_STEPS);
        const float end = gso_srgb_decode(((float)byte + 0.5f) / UINT8_MAX) * LIGHT_STEPS;
        while (light <= LIGHT_STEPS && (float)light < end) {
            tables->encoded[light++] = (uint8_t)byte;
        }
    }
}

/* Along one axis, the two texels that a texel of the next level lies between. */
typedef struct neighbours {
    int first;
    int second;
    uint32_t weight; /* of the second */
} neighbours;

/* Half of an odd size is rounded down, so its samples drift by a texel from end to end. */
static neighbours neighbours_of(int index, int size)
{
    const int half = size / 2;
    const int drift = size % 2 && half ? ((2 * index + 1) * HALF_WEIGHT + half / 2) / half : 0;
    const int place = 2 * index * WHOLE_WEIGHT + HALF_WEIGHT + drift;
    const int first = place >> WEIGHT_BITS;
    return (neighbours){first, gso_min_int(first + 1, size - 1), (uint32_t)place % WHOLE_WEIGHT};
}

/* Four texels, each with red in its lowest byte, and the weights of the right and lower ones. */
typedef struct bilinear_sample {
    uint32_t corners[4];
    uint32_t right;
    uint32_t down;
} bilinear_sample;

/* Two bytes at once, in the halves of a word. */
static uint32_t mix_bytes(uint32_t first, uint32_t second, uint32_t weight)
{
    const uint32_t bytes = 0x00FF00FF;
    const uint32_t sums = (first & bytes) * (WHOLE_WEIGHT - weight) + (second & bytes) * weight;
    return (sums + 0x00800080) >> WEIGHT_BITS & bytes;
}

/* This rounds after each axis as llvmpipe does, since a normal map would show the difference. */
static uint32_t filter_numbers(const bilinear_sample *sample)
{
    const uint32_t *corners = sample->corners;
    uint32_t mean = 0;
    for (int shift = 0; shift <= 8; shift += 8) {
        const uint32_t upper = mix_bytes(corners[0] >> shift, corners[1] >> shift, sample->right);
        const uint32_t lower = mix_bytes(corners[2] >> shift, corners[3] >> shift, sample->right);
        mean |= mix_bytes(upper, lower, sample->down) << shift;
    }
    return mean;
}

static uint32_t filter_light(const bilinear_sample *sample, const srgb_tables *srgb)
{
    const uint32_t left = WHOLE_WEIGHT - sample->right;
    const uint32_t up = WHOLE_WEIGHT - sample->down;
    const uint32_t weights[4] = {left * up, sample->right * up, left * sample->down,
                                 sample->right * sample->down};
    const uint32_t whole = WHOLE_WEIGHT * WHOLE_WEIGHT;
    uint32_t sums[4] = {whole / 2, whole / 2, whole / 2, whole / 2};
    for (int i = 0; i < 4; i++) {
        const uint32_t texel = sample->corners[i];
        sums[0] += weights[i] * srgb->light[texel & 0xFF];
        sums[1] += weights[i] * srgb->light[texel >> 8 & 0xFF];
        sums[2] += weights[i] * srgb->light[texel >> 16 & 0xFF];
        sums[3] += weights[i] * (texel >> 24);
    }
    return srgb->encoded[sums[0] / whole] | (uint32_t)srgb->encoded[sums[1] / whole] << 8 |
           (uint32_t)srgb->encoded[sums[2] / whole] << 16 | sums[3] / whole << 24;
}

/* In place, as each new texel comes no later in memory than those it is made from. `srgb` is NULL
 * for plain numbers. */
static void halve(uint32_t *texels, int width, int height, const srgb_tables *srgb)
{
    uint32_t *next = texels;
    for (int y = 0; y < gso_max_int(height / 2, 1); y++) {
        const neighbours rows = neighbours_of(y, height);
        const uint32_t *upper = texels + (size_t)rows.first * (size_t)width;
        const uint32_t *lower = texels + (size_t)rows.second * (size_t)width;
        for (int x = 0; x < gso_max_int(width / 2, 1); x++) {
            const neighbours columns = neighbours_of(x, width);
            const bilinear_sample sample = {{upper[columns.first], upper[columns.second],
                                             lower[columns.first], lower[columns.second]},
                                            columns.weight,
                                            rows.weight};
            *next++ = srgb ? filter_light(&sample, srgb) : filter_numbers(&sample);
        }
    }
}

static gso_result generate_on_cpu(gso_gl *gl, const gso_gl_texture *texture)
{
    gso_texture_region level = gso_gl_texture_level(texture, 0);
    uint32_t *texels = gso_allocate(gl->desc.allocator, (size_t)level.width * (size_t)level.height,
                                    sizeof *texels);
    if (!texels) {
        return GSO_ERROR_OUT_OF_MEMORY;
    }
    srgb_tables srgb;
    tabulate_srgb(&srgb);
    const gso_gl_pixels pixels = {.memory = texels};
    gso_gl_texture_read(gl, texture, &level, texture->format, pixels);
    while (level.level + 1 < texture->level_count) {
        halve(texels, level.width, level.height,
              texture->format == GSO_FORMAT_RGBA8_SRGB ? &srgb : NULL);
        level = gso_gl_texture_level(texture, level.level + 1);
        gso_gl_texture_write(gl, texture, &level, pixels);
    }
    gso_deallocate(gl->desc.allocator, texels);
    return gso_gl_check(gl);
}

gso_result gso_gl_texture_generate_mipmaps(gso_gl *gl, const gso_gl_texture *texture, bool seldom)
{
    if (seldom && gso_gl_has(gl, GSO_GL_COMPILES_BLITS) && texture->kind == GSO_TEXTURE_2D &&
        (texture->format == GSO_FORMAT_RGBA8 || texture->format == GSO_FORMAT_RGBA8_SRGB)) {
        return generate_on_cpu(gl, texture);
    }
    gso_gl_set_switch(gl, GSO_SWITCH_SRGB, true);
    gso_gl_edit_texture(gl, texture);
    gl->api.GenerateMipmap(gso_gl_texture_target(texture->kind));
    return gso_gl_check(gl);
}
