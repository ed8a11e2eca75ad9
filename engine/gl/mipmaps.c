/* Deriving a texture's mipmaps. For glGenerateMipmap(), llvmpipe compiles shaders that its cache
 * may not keep, which takes far longer than the filtering. So there an sRGB picture's levels are
 * made here, in its way, since users hold goldens: each texel is one bilinear sample of the level
 * before. Other formats are left to it, as it rounds them differently from version to version, and
 * a normal map shows that. */
#include "base/memory.h"
#include "base/numbers.h"
#include "gl/internal.h"

#include <math.h>

#if defined(__SSE__) || defined(_M_X64)
#include <xmmintrin.h>
#define INVERSE_ROOT(value) _mm_cvtss_f32(_mm_rsqrt_ss(_mm_set_ss(value)))
#define NEAREST_INTEGER(value) _mm_cvtss_si32(_mm_set_ss(value))
#else
#define INVERSE_ROOT(value) (1.0f / sqrtf(value))
#define NEAREST_INTEGER(value) lrintf(value)
#endif

enum {
    ALPHA = 3,
    BAND_ROWS = 32
};

typedef struct texel {
    uint8_t channels[4];
} texel;

typedef struct workspace {
    float light[UINT8_MAX + 1]; /* what each byte stands for */
    float alpha[UINT8_MAX + 1];
    texel rows[]; /* those that one band of the next level is made from */
} workspace;

/* These two are the curves that llvmpipe takes for sRGB's. They are within half a step of it. */
static float decode_srgb(float encoded)
{
    return encoded < 15.5f / UINT8_MAX
               ? encoded / 12.6f
               : ((0.3012f * encoded + 0.6935f) * encoded + 0.003f) * encoded + 0.0023f;
}

static float encode_srgb(float light)
{
    if (light <= 0.0031308f) {
        return 12.92f * light;
    }
    const float root = light * INVERSE_ROOT(light);
    const float three_eighths = INVERSE_ROOT(INVERSE_ROOT(root * light));
    return 1.0622f * (0.675f * three_eighths + 0.325f * root) - 0.062f;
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

static float mix(float first, float second, float weight)
{
    return first + (second - first) * weight;
}

static texel sample(const workspace *work, int width, neighbours columns, neighbours rows)
{
    const texel *upper = &work->rows[(size_t)rows.first * (size_t)width];
    const texel *lower = &work->rows[(size_t)rows.second * (size_t)width];
    texel result;
    for (int i = 0; i < GSO_COUNT(result.channels); i++) {
        const float *values = i == ALPHA ? work->alpha : work->light;
        const float mean = mix(mix(values[upper[columns.first].channels[i]],
                                   values[upper[columns.second].channels[i]], columns.weight),
                               mix(values[lower[columns.first].channels[i]],
                                   values[lower[columns.second].channels[i]], columns.weight),
                               rows.weight);
        const float encoded = i == ALPHA ? mean : encode_srgb(mean);
        result.channels[i] = (uint8_t)NEAREST_INTEGER(UINT8_MAX * encoded);
    }
    return result;
}

/* In place, as each new texel comes no later in memory than those it is made from. */
static void fill_band(gso_gl *gl, const gso_gl_texture *texture, const gso_texture_region *band,
                      workspace *work)
{
    const gso_texture_region level = gso_gl_texture_level(texture, band->level - 1);
    gso_texture_region source = level;
    source.y = 2 * band->y;
    source.height = gso_min_int(2 * band->height + 1, level.height - source.y);
    const gso_gl_pixels pixels = {.memory = work->rows};
    gso_gl_texture_read(gl, texture, &source, texture->format, pixels);
    texel *next = work->rows;
    for (int y = band->y; y < band->y + band->height; y++) {
        neighbours rows = neighbours_of(y, level.height);
        rows.first -= source.y;
        rows.second -= source.y;
        for (int x = 0; x < band->width; x++) {
            *next++ = sample(work, level.width, neighbours_of(x, level.width), rows);
        }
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
        work->alpha[byte] = (float)byte * (1.0f / UINT8_MAX);
        work->light[byte] = decode_srgb(work->alpha[byte]);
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

gso_result gso_gl_texture_generate_mipmaps(gso_gl *gl, const gso_gl_texture *texture, bool loaded)
{
    if (loaded && gso_gl_has(gl, GSO_GL_COMPILES_BLITS) && texture->kind == GSO_TEXTURE_2D &&
        texture->format == GSO_FORMAT_RGBA8_SRGB) {
        return generate_on_cpu(gl, texture);
    }
    gso_gl_set_switch(gl, GSO_SWITCH_SRGB, true);
    gso_gl_edit_texture(gl, texture);
    gl->api.GenerateMipmap(gso_gl_texture_target(texture->kind));
    return gso_gl_check(gl);
}
