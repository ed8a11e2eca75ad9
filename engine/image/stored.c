#include "image/stored.h"

#include "base/error.h"
#include "base/numbers.h"
#include "base/srgb.h"
#include "image/image_internal.h"
#include "image/pixels.h"

#include <math.h>

static bool stores_light(const gso_image_save_desc *desc)
{
    return desc->codec == GSO_CODEC_HDR || desc->codec == GSO_CODEC_EXR;
}

/* Colour is always written with four. */
static int data_channel_count(const gso_image *image)
{
    return image->color_space == GSO_COLOR_SPACE_DATA ? gso_image_channel_count(image) : 4;
}

static gso_format stored_format(const gso_image *image, const gso_image_save_desc *desc)
{
    static const gso_format floats[4][2] = {{GSO_FORMAT_R16F, GSO_FORMAT_R32F},
                                            {GSO_FORMAT_RG16F, GSO_FORMAT_RG32F},
                                            {GSO_FORMAT_RGBA16F, GSO_FORMAT_RGBA32F},
                                            {GSO_FORMAT_RGBA16F, GSO_FORMAT_RGBA32F}};
    if (desc->codec == GSO_CODEC_EXR) {
        return floats[data_channel_count(image) - 1][desc->bit_depth == 32];
    }
    if (desc->codec == GSO_CODEC_HDR) {
        return GSO_FORMAT_RGBA32F;
    }
    return desc->bit_depth > 8 ? GSO_FORMAT_RGBA16 : GSO_FORMAT_RGBA8;
}

static bool is_opaque(const gso_image *image)
{
    const unsigned char *pixels = image->pixels;
    const size_t count = gso_image_pixel_count(image);
    unsigned char alpha = 255;
    for (size_t index = 0; index < count; index++) {
        alpha &= pixels[index * 4 + 3];
    }
    return alpha == 255;
}

static bool needs_gamut(const gso_image *image, const gso_image_save_desc *desc,
                        const gso_gamut *gamut)
{
    return image->color_space != GSO_COLOR_SPACE_DATA &&
           (stores_light(desc) ? gamut->profile.size > 0 : gamut->has_own_curves);
}

gso_image gso_stored_form(const gso_image *image, const gso_image_save_desc *desc,
                          const gso_gamut *gamut)
{
    const bool has_alpha = desc->codec != GSO_CODEC_HDR && desc->codec != GSO_CODEC_JPEG;
    gso_image stored = {
        .width = image->width,
        .height = image->height,
        .format = stored_format(image, desc),
        .color_space = stores_light(desc) ? GSO_COLOR_SPACE_LINEAR : GSO_COLOR_SPACE_SRGB,
        .alpha_mode = stores_light(desc) ? GSO_ALPHA_PREMULTIPLIED : GSO_ALPHA_STRAIGHT,
    };
    if (image->color_space == GSO_COLOR_SPACE_DATA && has_alpha) {
        stored.alpha_mode = image->alpha_mode;
    }
    if (gso_pixels_match(image, &stored) && !needs_gamut(image, desc, gamut) &&
        desc->codec != GSO_CODEC_HDR && (desc->codec != GSO_CODEC_JPEG || is_opaque(image))) {
        stored.pixels = image->pixels;
    }
    return stored;
}

/* NaN becomes 0. */
static float clamp_positive(float value, float largest)
{
    return fminf(fmaxf(value, 0.0f), largest);
}

static void flatten(gso_image *image, gso_color background)
{
    const float behind[3] = {clamp_positive(background.r, 1.0f) * 255.0f,
                             clamp_positive(background.g, 1.0f) * 255.0f,
                             clamp_positive(background.b, 1.0f) * 255.0f};
    unsigned char *pixel = image->pixels;
    for (size_t left = gso_image_pixel_count(image); left > 0; left--, pixel += 4) {
        const float alpha = (float)pixel[3] / 255.0f;
        for (int channel = 0; channel < 3; channel++) {
            const float mixed = (float)pixel[channel] * alpha + behind[channel] * (1.0f - alpha);
            pixel[channel] = (unsigned char)lrintf(mixed);
        }
    }
}

/* RGBE has no sign, no infinity and no NaN. */
static void clamp_to_radiance(gso_image *image)
{
    float *values = image->pixels;
    for (size_t index = 0; index < gso_image_pixel_count(image) * 4; index++) {
        values[index] = clamp_positive(values[index], 1e38f);
    }
}

/* Of RGBA16. No format has one channel of that kind, so the integer one stands in for it. */
static void keep_first_channel(gso_image *image)
{
    uint16_t *values = image->pixels;
    for (size_t index = 0; index < gso_image_pixel_count(image); index++) {
        values[index] = values[4 * index];
    }
    image->format = GSO_FORMAT_R16UI;
}

/* The background is given in sRGB, and is needed as the file would store it. */
static gso_result flatten_in_gamut(gso_image *stored, const gso_image_save_desc *desc,
                                   const gso_gamut *gamut, gso_error *error)
{
    gso_color color = gso_color_or(desc->background, (gso_color){1.0f, 1.0f, 1.0f, 1.0f});
    if (gamut->profile.size == 0) {
        flatten(stored, color);
        return GSO_OK;
    }
    float light[] = {gso_srgb_decode(color.r), gso_srgb_decode(color.g), gso_srgb_decode(color.b),
                     1.0f};
    gso_image pixel = {1, 1, GSO_FORMAT_RGBA32F, .pixels = light};
    gso_gamut_transform(NULL, desc->metadata, &pixel);
    const gso_image_desc narrow = {1, 1, GSO_FORMAT_RGBA8, GSO_COLOR_SPACE_SRGB,
                                   .allocator = desc->allocator};
    gso_image converted;
    const gso_result result = gso_gamut_apply_curves(gamut, &pixel, &narrow, &converted, error);
    if (result == GSO_OK) {
        const unsigned char *levels = converted.pixels;
        flatten(stored, (gso_color){(float)levels[0] / 255.0f, (float)levels[1] / 255.0f,
                                    (float)levels[2] / 255.0f});
    }
    gso_image_free(&converted);
    return result;
}

static gso_result convert_pixels(const gso_image *image, const gso_image_save_desc *desc,
                                 const gso_gamut *gamut, gso_image *stored, gso_error *error)
{
    const gso_image_desc wanted = {
        .format = stored->format,
        .color_space = stored->color_space,
        .alpha_mode = stored->alpha_mode,
        .allocator = desc->allocator,
    };
    if (!needs_gamut(image, desc, gamut)) {
        return gso_image_convert(image, &wanted, stored, error);
    }
    if (!stores_light(desc)) {
        return gso_gamut_apply_curves(gamut, image, &wanted, stored, error);
    }
    gso_image_desc floats = wanted;
    floats.format = GSO_FORMAT_RGBA32F;
    GSO_TRY(gso_image_convert(image, &floats, stored, error));
    gso_gamut_transform(desc->metadata, NULL, stored);
    return gso_image_convert_in_place(stored, &wanted, error);
}

gso_result gso_stored_convert(const gso_image *image, const gso_image_save_desc *desc,
                              const gso_gamut *gamut, gso_image *stored, gso_error *error)
{
    GSO_TRY(convert_pixels(image, desc, gamut, stored, error));
    if (desc->codec == GSO_CODEC_JPEG && !is_opaque(stored)) {
        return flatten_in_gamut(stored, desc, gamut, error);
    }
    if (desc->codec == GSO_CODEC_HDR) {
        clamp_to_radiance(stored);
    } else if (desc->codec == GSO_CODEC_PNG && desc->bit_depth == 16 &&
               data_channel_count(image) == 1 && gamut->profile.size == 0) {
        keep_first_channel(stored);
    }
    return GSO_OK;
}
