/* Embedded ICC profiles. */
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
    if (space == cmsSigGrayData) {
        return (wide ? TYPE_GRAY_16 : TYPE_GRAY_8) | EXTRA_SH(3);
    }
    return space == cmsSigRgbData ? (wide ? TYPE_RGBA_16 : TYPE_RGBA_8) : 0;
}

/* Works in place, and leaves the fourth channel alone. */
static const char *transform_pixels(cmsHPROFILE source, cmsHPROFILE srgb, gso_decoding *decoding)
{
    const cmsColorSpaceSignature space = cmsGetColorSpace(source);
    const cmsUInt32Number input = input_layout(space, decoding);
    if (input == 0) {
        return "it is for another kind of pixel";
    }
    if (space == cmsSigRgbData && changes_nothing(source, srgb)) {
        return NULL;
    }
    gso_image *image = &decoding->image;
    const cmsUInt32Number output = image->format == GSO_FORMAT_RGBA16 ? TYPE_RGBA_16 : TYPE_RGBA_8;
    cmsHTRANSFORM transform = cmsCreateTransform(source, input, srgb, output, INTENT_PERCEPTUAL, 0);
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
