#include "image/gamut.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/numbers.h"
#include "base/srgb.h"
#include "image/image_internal.h"

#include <cglm/mat3.h>
#include <stdlib.h>

enum {
    PROFILE_HEADER_SIZE = 128,
    WIDE_LEVEL_COUNT = UINT16_MAX + 1,
    NARROW_STEP = 257 /* an 8-bit level in 16 bits */
};

/* How far the many profiles of one space differ from each other, through rounding. */
#define PRIMARY_TOLERANCE 0.002f
#define CURVE_TOLERANCE NARROW_STEP

#ifdef GSO_HAS_LCMS

#include <lcms2.h>

static cmsHPROFILE open_profile(gso_span profile)
{
    return cmsOpenProfileFromMem(profile.data, (cmsUInt32Number)profile.size);
}

/* In floats Little CMS does not clip. The rows are scaled to keep white, which only matters to a
 * profile of tables, whose primaries need not add up. */
static bool measure_primaries(gso_gamut *gamut)
{
    const float primaries[3][3] = GLM_MAT3_IDENTITY_INIT;
    float seen[3][3];
    cmsHPROFILE source = open_profile(gamut->profile);
    cmsHPROFILE srgb = cmsCreate_sRGBProfile();
    cmsHTRANSFORM transform = source && srgb
                                  ? cmsCreateTransform(source, TYPE_RGB_FLT, srgb, TYPE_RGB_FLT,
                                                       INTENT_PERCEPTUAL, cmsFLAGS_NOOPTIMIZE)
                                  : NULL;
    if (source) {
        cmsCloseProfile(source);
    }
    if (srgb) {
        cmsCloseProfile(srgb);
    }
    if (!transform) {
        return false;
    }
    cmsDoTransform(transform, primaries, seen, 3);
    cmsDeleteTransform(transform);
    for (int row = 0; row < 3; row++) {
        float *weights = gamut->to_srgb[row];
        for (int column = 0; column < 3; column++) {
            weights[column] = gso_srgb_decode(seen[column][row]);
        }
        glm_vec3_divs(weights, glm_vec3_hadd(weights), weights);
    }
    return isnormal(glm_mat3_det(gamut->to_srgb));
}

/* For every `step`th level, the sRGB-encoded value of the same light. False if the profile has no
 * curves, or has tables that take their place. */
static bool tabulate_curve(gso_span profile, int channel, int step, uint16_t *table)
{
    static const cmsTagSignature tags[] = {cmsSigRedTRCTag, cmsSigGreenTRCTag, cmsSigBlueTRCTag};
    cmsHPROFILE source = open_profile(profile);
    if (!source) {
        return false;
    }
    const cmsToneCurve *curve =
        cmsIsTag(source, cmsSigAToB0Tag) ? NULL : cmsReadTag(source, tags[channel]);
    for (int level = 0; curve && level * step <= UINT16_MAX; level++) {
        const float light = cmsEvalToneCurveFloat(curve, (float)(level * step) / UINT16_MAX);
        table[level] =
            (uint16_t)lrintf(gso_srgb_encode(fminf(fmaxf(light, 0.0f), 1.0f)) * UINT16_MAX);
    }
    cmsCloseProfile(source);
    return curve != NULL;
}

#else

static bool measure_primaries(gso_gamut *gamut)
{
    (void)gamut;
    return true;
}

static bool tabulate_curve(gso_span profile, int channel, int step, uint16_t *table)
{
    (void)profile;
    (void)channel;
    (void)step;
    (void)table;
    return false;
}

#endif

gso_span gso_metadata_profile(const gso_image_metadata *metadata)
{
    return metadata && metadata->profile ? (gso_span){metadata->profile, metadata->profile_size}
                                         : (gso_span){0};
}

static bool differs_from_srgb(gso_span profile, int channel)
{
    uint16_t table[UINT8_MAX + 1];
    const bool has_curve = tabulate_curve(profile, channel, NARROW_STEP, table);
    for (int level = 0; has_curve && level < GSO_COUNT(table); level++) {
        if (abs(table[level] - level * NARROW_STEP) > CURVE_TOLERANCE) {
            return true;
        }
    }
    return false;
}

bool gso_gamut_read(gso_span profile, gso_gamut *gamut)
{
    *gamut = (gso_gamut){.to_srgb = GLM_MAT3_IDENTITY_INIT};
    gso_gamut read = {profile, GLM_MAT3_IDENTITY_INIT};
    if (profile.size < PROFILE_HEADER_SIZE || gso_read_big_endian(profile.data, 4) > profile.size ||
        !GSO_SPAN_HAS(profile, 16, "RGB ") || !GSO_SPAN_HAS(profile, 36, "acsp") ||
        !measure_primaries(&read)) {
        return false;
    }
    for (int channel = 0; channel < 3; channel++) {
        read.has_own_curves = read.has_own_curves || differs_from_srgb(profile, channel);
    }
    *gamut = read;
    return true;
}

/* Gives each 16-bit value the level whose entry in a rising table is nearest to it. */
static void invert_curve(const uint16_t *table, int step, uint16_t *inverse)
{
    int level = 0;
    for (int value = 0; value <= UINT16_MAX; value++) {
        while (level * step < UINT16_MAX && table[level] + table[level + 1] < 2 * value) {
            level++;
        }
        inverse[value] = (uint16_t)(level * step);
    }
}

/* Of an RGBA16 image, whose file has the levels of `file_format`. */
static gso_result change_curves(const gso_gamut *gamut, gso_format file_format, bool to_file,
                                gso_image *image, gso_error *error)
{
    const int step = file_format == GSO_FORMAT_RGBA16 ? 1 : NARROW_STEP;
    uint16_t *table = gso_allocate(&image->allocator, WIDE_LEVEL_COUNT, 2 * sizeof *table);
    int channel = 0;
    for (; table && channel < 3 && tabulate_curve(gamut->profile, channel, step, table);
         channel++) {
        uint16_t *inverse = table + WIDE_LEVEL_COUNT;
        if (to_file) {
            invert_curve(table, step, inverse);
        }
        uint16_t *values = image->pixels;
        const size_t end = 4 * gso_image_pixel_count(image);
        for (size_t index = (size_t)channel; index < end; index += 4) {
            values[index] = to_file ? inverse[values[index]] : table[values[index] / step];
        }
    }
    gso_deallocate(&image->allocator, table);
    return channel == 3 ? GSO_OK : gso_error_set(error, GSO_ERROR_OUT_OF_MEMORY, "out of memory");
}

gso_result gso_gamut_remove_curves(const gso_gamut *gamut, gso_image *image, gso_error *error)
{
    if (!gamut->has_own_curves) {
        return GSO_OK;
    }
    const gso_format file_format = image->format;
    const gso_image_desc wide = {.format = GSO_FORMAT_RGBA16, .allocator = image->allocator};
    GSO_TRY(gso_image_convert_in_place(image, &wide, error));
    return change_curves(gamut, file_format, false, image, error);
}

gso_result gso_gamut_apply_curves(const gso_gamut *gamut, const gso_image *image,
                                  const gso_image_desc *desc, gso_image *stored, gso_error *error)
{
    if (!gamut->has_own_curves) {
        return gso_image_convert(image, desc, stored, error);
    }
    gso_image_desc wide = *desc;
    wide.format = GSO_FORMAT_RGBA16;
    GSO_TRY(gso_image_convert(image, &wide, stored, error));
    GSO_TRY(change_curves(gamut, desc->format, true, stored, error));
    return gso_image_convert_in_place(stored, desc, error);
}

void gso_gamut_transform(const gso_image_metadata *from, const gso_image_metadata *to,
                         gso_image *image)
{
    float rows[3][3];
    if (!gso_image_gamut_matrix(from, to, rows)) {
        return;
    }
    float *pixel = image->pixels;
    for (size_t left = gso_image_pixel_count(image); left > 0; left--, pixel += 4) {
        const float color[] = {pixel[0], pixel[1], pixel[2]};
        for (int row = 0; row < 3; row++) {
            pixel[row] =
                rows[row][0] * color[0] + rows[row][1] * color[1] + rows[row][2] * color[2];
        }
    }
}

bool gso_image_gamut_matrix(const gso_image_metadata *from, const gso_image_metadata *to,
                            float rows[3][3])
{
    if (!rows) {
        return false;
    }
    gso_gamut source;
    gso_gamut destination;
    gso_gamut_read(gso_metadata_profile(from), &source);
    gso_gamut_read(gso_metadata_profile(to), &destination);
    /* cglm takes rows for columns, which reverses a product. */
    mat3 from_srgb;
    glm_mat3_inv(destination.to_srgb, from_srgb);
    glm_mat3_mul(source.to_srgb, from_srgb, rows);
    for (int index = 0; index < 9; index++) {
        if (fabsf(rows[index / 3][index % 3] - (float)(index % 4 == 0)) > PRIMARY_TOLERANCE) {
            return true;
        }
    }
    glm_mat3_identity(rows);
    return false;
}
