#include "base/error.h"
#include "base/file.h"
#include "base/memory.h"
#include "base/numbers.h"
#include "image/codecs.h"
#include "image/image_internal.h"
#include "image/pixels.h"
#include "image/stb.h"

#include <limits.h>
#include <math.h>

enum {
    DEFAULT_QUALITY = 90,
    MAX_JPEG_SIDE = 65500,
    MAX_WEBP_SIDE = 16383
};

static bool equals_ignoring_case(const char *text, const char *lower_case)
{
    for (; *lower_case; text++, lower_case++) {
        const bool upper = *text >= 'A' && *text <= 'Z';
        if ((upper ? *text - 'A' + 'a' : *text) != *lower_case) {
            return false;
        }
    }
    return *text == '\0';
}

static gso_result check_codec(gso_image_codec codec, gso_error *error)
{
    if ((unsigned)codec > GSO_CODEC_WEBP && codec != GSO_CODEC_EXR) {
        return gso_error_set(error, GSO_ERROR_INVALID_ARGUMENT,
                             "only PNG, JPEG, WebP, HDR and OpenEXR files can be written");
    }
    return gso_image_require_codec(codec, error);
}

static gso_result name_the_file(const char *path, gso_result result, gso_error *error)
{
    return result == GSO_OK || !error
               ? result
               : gso_error_set(error, result, "%s: %s", path, error->message);
}

gso_result gso_image_codec_for_path(const char *path, gso_image_codec *codec, gso_error *error)
{
    static const struct {
        const char *extension;
        gso_image_codec codec;
    } known[] = {
        {".png", GSO_CODEC_PNG},   {".jpg", GSO_CODEC_JPEG}, {".jpeg", GSO_CODEC_JPEG},
        {".webp", GSO_CODEC_WEBP}, {".hdr", GSO_CODEC_HDR},  {".exr", GSO_CODEC_EXR},
    };
    if (!path || !codec) {
        return gso_error_set(error, GSO_ERROR_INVALID_ARGUMENT,
                             "image: the path or result is NULL");
    }
    const char *extension = strrchr(path, '.');
    for (int index = 0; extension && index < GSO_COUNT(known); index++) {
        if (equals_ignoring_case(extension, known[index].extension)) {
            *codec = known[index].codec;
            return name_the_file(path, check_codec(*codec, error), error);
        }
    }
    return gso_error_set(error, GSO_ERROR_INVALID_ARGUMENT,
                         "%s: the extension must be .png, .jpg, .jpeg, .webp, .hdr or .exr", path);
}

static int default_depth(const gso_image *image, gso_image_codec codec)
{
    if (codec != GSO_CODEC_EXR) {
        return 8;
    }
    return gso_image_channel_size(image) == sizeof(float) || image->format == GSO_FORMAT_RGBA16
               ? 32
               : 16;
}

static bool has_depth(gso_image_codec codec, int depth)
{
    if (codec == GSO_CODEC_EXR) {
        return depth == 16 || depth == 32;
    }
    return depth == 8 || (depth == 16 && codec == GSO_CODEC_PNG);
}

static gso_result resolve_desc(const gso_image *image, const gso_image_save_desc *desc,
                               gso_image_save_desc *resolved, gso_error *error)
{
    *resolved = desc ? *desc : (gso_image_save_desc){0};
    resolved->codec = resolved->codec ? resolved->codec : GSO_CODEC_PNG;
    resolved->quality = resolved->quality ? resolved->quality : DEFAULT_QUALITY;
    resolved->bit_depth =
        resolved->bit_depth ? resolved->bit_depth : default_depth(image, resolved->codec);
    if (!GSO_DESC_IS_VALID(resolved)) {
        return gso_error_set(error, GSO_ERROR_INVALID_ARGUMENT, "the desc is not initialised");
    }
    if (resolved->quality < 1 || resolved->quality > 100) {
        return gso_error_set(error, GSO_ERROR_INVALID_ARGUMENT,
                             "a quality of %d is not from 1 to 100", resolved->quality);
    }
    if (!has_depth(resolved->codec, resolved->bit_depth)) {
        return gso_error_set(error, GSO_ERROR_INVALID_ARGUMENT,
                             "a bit depth of %d cannot be written: it is 8, or 16 for PNG; "
                             "16 or 32 for OpenEXR",
                             resolved->bit_depth);
    }
    return check_codec(resolved->codec, error);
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

/* The image's size, in the form that the encoder takes. */
static gso_image stored_form(const gso_image *image, const gso_image_save_desc *desc)
{
    const bool light = desc->codec == GSO_CODEC_HDR || desc->codec == GSO_CODEC_EXR;
    const bool has_alpha = desc->codec != GSO_CODEC_HDR && desc->codec != GSO_CODEC_JPEG;
    gso_image stored = {
        .width = image->width,
        .height = image->height,
        .format = stored_format(image, desc),
        .color_space = light ? GSO_COLOR_SPACE_LINEAR : GSO_COLOR_SPACE_SRGB,
        .alpha_mode = light ? GSO_ALPHA_PREMULTIPLIED : GSO_ALPHA_STRAIGHT,
    };
    if (image->color_space == GSO_COLOR_SPACE_DATA && has_alpha) {
        stored.alpha_mode = image->alpha_mode;
    }
    return stored;
}

static gso_result check_size(const gso_image *stored, gso_image_codec codec, gso_error *error)
{
    const int side = gso_max_int(stored->width, stored->height);
    const int limit = codec == GSO_CODEC_JPEG ? MAX_JPEG_SIDE : MAX_WEBP_SIDE;
    if ((codec == GSO_CODEC_JPEG || codec == GSO_CODEC_WEBP) && side > limit) {
        return gso_error_set(error, GSO_ERROR_LIMIT, "%dx%d is over %s's limit of %d on a side",
                             stored->width, stored->height, gso_image_codec_name(codec), limit);
    }
    /* stb counts bytes in an int, and its output can be larger than its input. */
    const size_t size = gso_format_size(stored->format, stored->width, stored->height, 1);
    if (strcmp(gso_image_decoder_name(codec), "stb_image") == 0 && size > INT_MAX / 4) {
        return gso_error_set(error, GSO_ERROR_LIMIT,
                             "stb_image_write cannot encode more than 512 MiB of pixels");
    }
    return GSO_OK;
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

static void run_encoder(const gso_image *stored, const gso_image_save_desc *desc, gso_text *output)
{
    switch (desc->codec) {
    case GSO_CODEC_HDR:
        gso_stb_write_hdr(stored, output);
        break;
#ifdef GSO_HAS_TINYEXR
    case GSO_CODEC_EXR:
        gso_exr_encode(stored, output);
        break;
#endif
#ifdef GSO_HAS_WEBP
    case GSO_CODEC_WEBP:
        gso_webp_encode(stored, desc->quality, output);
        break;
#endif
    case GSO_CODEC_JPEG:
#ifdef GSO_HAS_LIBJPEG
        gso_libjpeg_encode(stored, desc->quality, output);
#else
        gso_stb_write_jpeg(stored, desc->quality, output);
#endif
        break;
    default:
#ifdef GSO_HAS_SPNG
        gso_spng_encode(stored, output);
#else
        gso_write_png(stored, output);
#endif
        break;
    }
}

static gso_result convert_and_encode(const gso_image *image, const gso_image_save_desc *desc,
                                     gso_text *output, gso_error *error)
{
    gso_image stored = stored_form(image, desc);
    GSO_TRY(check_size(&stored, desc->codec, error));
    if (gso_pixels_match(image, &stored) && desc->codec != GSO_CODEC_HDR &&
        (desc->codec != GSO_CODEC_JPEG || is_opaque(image))) {
        stored.pixels = image->pixels;
        run_encoder(&stored, desc, output);
        return GSO_OK;
    }
    const gso_image_desc wanted = {
        .format = stored.format,
        .color_space = stored.color_space,
        .alpha_mode = stored.alpha_mode,
        .allocator = desc->allocator,
    };
    GSO_TRY(gso_image_convert(image, &wanted, &stored, error));
    if (desc->codec == GSO_CODEC_JPEG) {
        flatten(&stored, gso_color_or(desc->background, (gso_color){1.0f, 1.0f, 1.0f, 1.0f}));
    } else if (desc->codec == GSO_CODEC_HDR) {
        clamp_to_radiance(&stored);
    } else if (stored.format == GSO_FORMAT_RGBA16 && data_channel_count(image) == 1) {
        keep_first_channel(&stored);
    }
    run_encoder(&stored, desc, output);
    gso_image_free(&stored);
    return GSO_OK;
}

gso_result gso_image_encode(const gso_image *image, const gso_image_save_desc *desc,
                            gso_encoded_image *encoded, gso_error *error)
{
    if (!encoded) {
        return gso_error_set(error, GSO_ERROR_INVALID_ARGUMENT, "image: the result is NULL");
    }
    *encoded = (gso_encoded_image){0};
    gso_image source;
    gso_image_save_desc settings;
    GSO_TRY(gso_image_resolve(image, &source, error));
    GSO_TRY(resolve_desc(&source, desc, &settings, error));

    gso_text output = {.allocator = &settings.allocator};
    GSO_TRY(convert_and_encode(&source, &settings, &output, error));
    if (output.failed) {
        gso_text_free(&output);
        return gso_error_set(error, GSO_ERROR_OUT_OF_MEMORY, "out of memory while encoding");
    }
    *encoded = (gso_encoded_image){output.data, output.length, settings.allocator};
    return GSO_OK;
}

void gso_encoded_image_free(gso_encoded_image *encoded)
{
    if (encoded) {
        gso_deallocate(&encoded->allocator, encoded->data);
        *encoded = (gso_encoded_image){0};
    }
}

gso_result gso_image_save(const gso_image *image, const char *path, const gso_image_save_desc *desc,
                          gso_error *error)
{
    if (!path) {
        return gso_error_set(error, GSO_ERROR_INVALID_ARGUMENT, "image: the path is NULL");
    }
    gso_image_save_desc settings = desc ? *desc : (gso_image_save_desc){0};
    if (settings.codec == GSO_CODEC_DEFAULT) {
        GSO_TRY(gso_image_codec_for_path(path, &settings.codec, error));
    }
    gso_encoded_image encoded;
    GSO_TRY(name_the_file(path, gso_image_encode(image, &settings, &encoded, error), error));
    const gso_result result =
        gso_file_write(&settings.allocator, path, encoded.data, encoded.size, error);
    gso_encoded_image_free(&encoded);
    return result;
}
