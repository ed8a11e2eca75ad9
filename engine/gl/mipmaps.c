/* Deriving a texture's mipmaps. For glGenerateMipmap(), llvmpipe compiles shaders that its cache
 * does not keep, which takes far longer than the filtering. So there a picture's levels are made
 * here, in its way, since users hold goldens: each texel is one bilinear sample of the level
 * before. */
#include "base/memory.h"
#include "base/numbers.h"
#include "gl/internal.h"

#include <math.h>

enum {
    WEIGHT_BITS = 8,
    WHOLE_WEIGHT = 1 << WEIGHT_BITS,
    BAND_ROWS = 32
};

/* On x86 it estimates roots and rounds a mix of bytes. Elsewhere it does neither. */
#if defined(__SSE__) || defined(_M_X64)
#include <xmmintrin.h>
#define INVERSE_ROOT(value) _mm_cvtss_f32(_mm_rsqrt_ss(_mm_set_ss(value)))
#define ROUNDING 0x00800080
#else
#define INVERSE_ROOT(value) (1.0f / sqrtf(value))
#define ROUNDING 0
#endif

/* These two are the curves that llvmpipe takes for sRGB's. They are within half a step of it. */
static float decode_srgb(int byte)
{
    const float x = (float)byte / UINT8_MAX;
    return byte < 16 ? x / 12.6f : ((0.3012f * x + 0.6935f) * x + 0.003f) * x + 0.0023f;
}

static uint32_t encode_srgb(float light)
{
    if (light <= 0.0031308f) {
        return (uint32_t)(12.92f * UINT8_MAX * light + 0.5f);
    }
    const float root = light * INVERSE_ROOT(light);
    const float three_eighths = INVERSE_ROOT(INVERSE_ROOT(root * light));
    const float encoded = 1.0622f * (0.675f * three_eighths + 0.325f * root) - 0.062f;
    return (uint32_t)(UINT8_MAX * encoded + 0.5f);
}

/* Along one axis, the two texels that a texel of the next level lies between. */
typedef struct neighbours {
    int first;
    int second;
    float weight; /* of the second */
} neighbours;

/* Half of an odd size is rounded down, so its samples drift by a texel from end to end. */
static neighbours neighbours_of(int index, int size)
{
    const int half = size / 2;
    if (size % 2 == 0 || half == 0) {
        return (neighbours){2 * index, 2 * index + (half > 0), 0.5f};
    }
    const float past = 0.5f + ((float)index + 0.5f) / (float)half;
    const int first = 2 * index + (int)past;
    return (neighbours){first, first + 1, past - (float)(int)past};
}

/* Four texels, each with red in its lowest byte, and the weights of the right and lower ones. */
typedef struct bilinear_sample {
    uint32_t corners[4];
    float right;
    float down;
} bilinear_sample;

/* Two bytes at once, in the halves of a word. */
static uint32_t mix_bytes(uint32_t first, uint32_t second, float share)
{
    const uint32_t weight = (uint32_t)(share * WHOLE_WEIGHT + 0.5f);
    const uint32_t bytes = 0x00FF00FF;
    const uint32_t sums = (first & bytes) * (WHOLE_WEIGHT - weight) + (second & bytes) * weight;
    return (sums + ROUNDING) >> WEIGHT_BITS & bytes;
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

/* Of the channel at `shift`, whose bytes stand for `values`. */
static float filter_channel(const bilinear_sample *sample, int shift, const float *values)
{
    float corners[4];
    for (int i = 0; i < 4; i++) {
        corners[i] = values[sample->corners[i] >> shift & UINT8_MAX];
    }
    const float upper = corners[0] + (corners[1] - corners[0]) * sample->right;
    const float lower = corners[2] + (corners[3] - corners[2]) * sample->right;
    return upper + (lower - upper) * sample->down;
}

typedef struct srgb_tables {
    float light[UINT8_MAX + 1];
    float alpha[UINT8_MAX + 1];
} srgb_tables;

static uint32_t filter_light(const bilinear_sample *sample, const srgb_tables *srgb)
{
    uint32_t mean = (uint32_t)(filter_channel(sample, 24, srgb->alpha) * UINT8_MAX + 0.5f) << 24;
    for (int shift = 0; shift < 24; shift += 8) {
        mean |= encode_srgb(filter_channel(sample, shift, srgb->light)) << shift;
    }
    return mean;
}

/* Room for the rows that a band of the next level is made from. */
typedef struct workspace {
    srgb_tables srgb;
    uint32_t texels[];
} workspace;

/* `srgb` is NULL for plain numbers. The result may start where `upper` does, or before. */
static void halve_row(const uint32_t *upper, const uint32_t *lower, float down, int width,
                      const srgb_tables *srgb, uint32_t *result)
{
    for (int x = 0; x < gso_max_int(width / 2, 1); x++) {
        const neighbours columns = neighbours_of(x, width);
        const bilinear_sample sample = {{upper[columns.first], upper[columns.second],
                                         lower[columns.first], lower[columns.second]},
                                        columns.weight,
                                        down};
        result[x] = srgb ? filter_light(&sample, srgb) : filter_numbers(&sample);
    }
}

static void fill_band(gso_gl *gl, const gso_gl_texture *texture, const gso_texture_region *band,
                      workspace *work)
{
    const gso_texture_region level = gso_gl_texture_level(texture, band->level - 1);
    gso_texture_region source = level;
    source.y = 2 * band->y;
    source.height = gso_min_int(2 * band->height + 1, level.height - source.y);
    const gso_gl_pixels pixels = {.memory = work->texels};
    gso_gl_texture_read(gl, texture, &source, texture->format, pixels);
    for (int y = 0; y < band->height; y++) {
        const neighbours rows = neighbours_of(band->y + y, level.height);
        halve_row(&work->texels[(rows.first - source.y) * level.width],
                  &work->texels[(rows.second - source.y) * level.width], rows.weight, level.width,
                  texture->format == GSO_FORMAT_RGBA8_SRGB ? &work->srgb : NULL,
                  &work->texels[y * band->width]);
    }
    gso_gl_texture_write(gl, texture, band, pixels);
}

static gso_result generate_on_cpu(gso_gl *gl, const gso_gl_texture *texture)
{
    const size_t size = gso_format_size(texture->format, texture->width, 2 * BAND_ROWS + 1, 1);
    workspace *work = gso_allocate(gl->desc.allocator, sizeof *work + size, 1);
    if (!work) {
        return GSO_ERROR_OUT_OF_MEMORY;
    }
    for (int byte = 0; byte <= UINT8_MAX; byte++) {
        work->srgb.light[byte] = decode_srgb(byte);
        work->srgb.alpha[byte] = (float)byte * (1.0f / UINT8_MAX);
    }
    for (int level = 1; level < texture->level_count; level++) {
        gso_texture_region band = gso_gl_texture_level(texture, level);
        for (const int height = band.height; band.y < height; band.y += BAND_ROWS) {
            band.height = gso_min_int(BAND_ROWS, height - band.y);
            fill_band(gl, texture, &band, work);
        }
    }
    gso_deallocate(gl->desc.allocator, work);
    return gso_gl_check(gl);
}

gso_result gso_gl_texture_generate_mipmaps(gso_gl *gl, const gso_gl_texture *texture, bool once)
{
    if (once && gso_gl_has(gl, GSO_GL_COMPILES_BLITS) && texture->kind == GSO_TEXTURE_2D &&
        (texture->format == GSO_FORMAT_RGBA8 || texture->format == GSO_FORMAT_RGBA8_SRGB)) {
        return generate_on_cpu(gl, texture);
    }
    gso_gl_set_switch(gl, GSO_SWITCH_SRGB, true);
    gso_gl_edit_texture(gl, texture);
    gl->api.GenerateMipmap(gso_gl_texture_target(texture->kind));
    return gso_gl_check(gl);
}
