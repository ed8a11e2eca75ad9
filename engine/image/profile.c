/* Embedded ICC profiles. */
#include "base/memory.h"
#include "image/codecs.h"
#include "image/image_internal.h"

#ifdef GSO_HAS_LCMS

#include <lcms2.h>
#include <stdlib.h>

bool gso_image_converts_profiles(void)
{
    return true;
}

/* An sRGB profile must leave the pixels exactly as they are, and there are many such profiles. */
static bool changes_nothing(cmsHPROFILE source, cmsHPROFILE srgb)
{
    enum {
        STEPS = 6,
        COLORS = STEPS * STEPS * STEPS
    };
    unsigned char before[COLORS * 3];
    unsigned char after[COLORS * 3];
    for (int color = 0; color < COLORS; color++) {
        before[color * 3] = (unsigned char)(color % STEPS * 51);
        before[color * 3 + 1] = (unsigned char)(color / STEPS % STEPS * 51);
        before[color * 3 + 2] = (unsigned char)(color / STEPS / STEPS * 51);
    }
    cmsHTRANSFORM transform = cmsCreateTransform(source, TYPE_RGB_8, srgb, TYPE_RGB_8,
                                                 INTENT_PERCEPTUAL, cmsFLAGS_NOOPTIMIZE);
    if (!transform) {
        return false;
    }
    cmsDoTransform(transform, before, after, COLORS);
    cmsDeleteTransform(transform);
    for (int index = 0; index < COLORS * 3; index++) {
        if (abs(before[index] - after[index]) > 2) {
            return false;
        }
    }
    return true;
}

/* How the decoded pixels look to a profile of this space, or 0 if it does not suit them. */
static cmsUInt32Number input_layout(cmsColorSpaceSignature space, const gso_decoding *decoding)
{
    const bool wide = decoding->image.format == GSO_FORMAT_RGBA16;
    if (decoding->cmyk) {
        return space == cmsSigCmykData ? TYPE_CMYK_8_REV : 0;
    }
    return space == cmsSigRgbData ? (wide ? TYPE_RGBA_16 : TYPE_RGBA_8) : 0;
}

static unsigned value_at(const gso_image *image, size_t index)
{
    return image->format == GSO_FORMAT_RGBA16 ? ((const uint16_t *)image->pixels)[index]
                                              : ((const uint8_t *)image->pixels)[index];
}

static bool is_grey(const gso_image *image)
{
    for (size_t red = 0; red < gso_image_pixel_count(image) * 4; red += 4) {
        if (value_at(image, red) != value_at(image, red + 1) ||
            value_at(image, red) != value_at(image, red + 2)) {
            return false;
        }
    }
    return true;
}

/* `table` has room for each level that the image can hold. */
static void convert_through_table(cmsHTRANSFORM transform, uint16_t *table, unsigned last_level,
                                  gso_image *image)
{
    const unsigned step = UINT16_MAX / last_level;
    for (unsigned level = 0; level <= last_level; level++) {
        const uint16_t grey = (uint16_t)(level * step);
        uint16_t color[3];
        cmsDoTransform(transform, &grey, color, 1);
        table[level] = (uint16_t)((color[1] + step / 2) / step);
    }
    for (size_t red = 0; red < gso_image_pixel_count(image) * 4; red += 4) {
        const uint16_t grey = table[value_at(image, red)];
        if (image->format == GSO_FORMAT_RGBA16) {
            memcpy((uint16_t *)image->pixels + red, (uint16_t[]){grey, grey, grey},
                   3 * sizeof grey);
        } else {
            memset((uint8_t *)image->pixels + red, grey, 3);
        }
    }
}

/* Each level is converted on its own. Little CMS would interpolate among a few dozen, which is far
 * off where sRGB's curve is steep. */
static const char *transform_greys(cmsHPROFILE source, cmsHPROFILE srgb, gso_decoding *decoding)
{
    if (decoding->cmyk || !is_grey(&decoding->image)) {
        return "it is for another kind of pixel";
    }
    cmsHTRANSFORM transform = cmsCreateTransform(source, TYPE_GRAY_16, srgb, TYPE_RGB_16,
                                                 INTENT_PERCEPTUAL, cmsFLAGS_NOOPTIMIZE);
    if (!transform) {
        return "it is incomplete";
    }
    const unsigned last_level =
        decoding->image.format == GSO_FORMAT_RGBA16 ? UINT16_MAX : UINT8_MAX;
    uint16_t *table = gso_allocate(&decoding->allocator, (size_t)last_level + 1, sizeof *table);
    if (table) {
        convert_through_table(transform, table, last_level, &decoding->image);
    }
    cmsDeleteTransform(transform);
    gso_deallocate(&decoding->allocator, table);
    return table ? NULL : "memory ran out";
}

/* Works in place, and leaves the fourth channel alone. */
static const char *transform_pixels(cmsHPROFILE source, cmsHPROFILE srgb, gso_decoding *decoding)
{
    const cmsColorSpaceSignature space = cmsGetColorSpace(source);
    if (space == cmsSigGrayData) {
        return transform_greys(source, srgb, decoding);
    }
    const cmsUInt32Number input = input_layout(space, decoding);
    if (input == 0) {
        return "it is for another kind of pixel";
    }
    if (space == cmsSigRgbData && changes_nothing(source, srgb)) {
        return NULL;
    }
    gso_image *image = &decoding->image;
    const bool wide = image->format == GSO_FORMAT_RGBA16;
    /* At 16 bits the quick way is an interpolated table too. */
    cmsHTRANSFORM transform =
        cmsCreateTransform(source, input, srgb, wide ? TYPE_RGBA_16 : TYPE_RGBA_8,
                           INTENT_PERCEPTUAL, wide ? cmsFLAGS_NOOPTIMIZE : 0);
    if (!transform) {
        return "it is incomplete";
    }
    const size_t row_size = (size_t)image->width * gso_image_pixel_size(image);
    for (int y = 0; y < image->height; y++) {
        unsigned char *row = (unsigned char *)image->pixels + (size_t)y * row_size;
        cmsDoTransform(transform, row, row, (cmsUInt32Number)image->width);
        for (size_t alpha = 3; decoding->cmyk && alpha < row_size; alpha += 4) {
            row[alpha] = 255;
        }
    }
    cmsDeleteTransform(transform);
    decoding->cmyk = false;
    return NULL;
}

const char *gso_profile_apply(gso_span profile, gso_decoding *decoding)
{
    cmsHPROFILE source = cmsOpenProfileFromMem(profile.data, (cmsUInt32Number)profile.size);
    if (!source) {
        return "it is damaged";
    }
    cmsHPROFILE srgb = cmsCreate_sRGBProfile();
    const char *problem = srgb ? transform_pixels(source, srgb, decoding) : "memory ran out";
    if (srgb) {
        cmsCloseProfile(srgb);
    }
    cmsCloseProfile(source);
    return problem;
}

#else

bool gso_image_converts_profiles(void)
{
    return false;
}

/* A profile that calls itself sRGB, in ASCII or in UTF-16, is not worth a warning. */
const char *gso_profile_apply(gso_span profile, gso_decoding *decoding)
{
    (void)decoding;
    for (size_t offset = 0; offset < profile.size; offset++) {
        if (GSO_SPAN_HAS(profile, offset, "sRGB") || GSO_SPAN_HAS(profile, offset, "s\0R\0G\0B")) {
            return NULL;
        }
    }
    return "this build has no Little CMS";
}

#endif
