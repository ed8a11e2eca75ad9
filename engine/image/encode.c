#include "base/error.h"
#include "base/file.h"
#include "base/memory.h"
#include "base/numbers.h"
#include "image/codecs.h"
#include "image/image_internal.h"
#include "image/stb.h"
#include "image/stored.h"

#include <limits.h>

enum {
    DEFAULT_QUALITY = 90,
    DEFAULT_AVIF_QUALITY = 75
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
    if ((unsigned)codec > GSO_CODEC_WEBP && codec != GSO_CODEC_AVIF && codec != GSO_CODEC_EXR) {
        return gso_error_set(error, GSO_ERROR_INVALID_ARGUMENT,
                             "only PNG, JPEG, WebP, AVIF, HDR and OpenEXR files can be written");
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
        {".png", GSO_CODEC_PNG},   {".jpg", GSO_CODEC_JPEG},  {".jpeg", GSO_CODEC_JPEG},
        {".webp", GSO_CODEC_WEBP}, {".avif", GSO_CODEC_AVIF}, {".hdr", GSO_CODEC_HDR},
        {".exr", GSO_CODEC_EXR},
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
                         "%s: the extension must be .png, .jpg, .jpeg, .webp, .avif, .hdr or .exr",
                         path);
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
    if (codec == GSO_CODEC_AVIF) {
        return depth == 8 || depth == 10 || depth == 12;
    }
    return depth == 8 || (depth == 16 && codec == GSO_CODEC_PNG);
}

static gso_result resolve_desc(const gso_image *image, const gso_image_save_desc *desc,
                               gso_image_save_desc *resolved, gso_error *error)
{
    *resolved = desc ? *desc : (gso_image_save_desc){0};
    resolved->codec = resolved->codec ? resolved->codec : GSO_CODEC_PNG;
    if (resolved->quality == 0) {
        resolved->quality =
            resolved->codec == GSO_CODEC_AVIF ? DEFAULT_AVIF_QUALITY : DEFAULT_QUALITY;
    }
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
                             "8, 10 or 12 for AVIF; 16 or 32 for OpenEXR",
                             resolved->bit_depth);
    }
    return check_codec(resolved->codec, error);
}

static gso_result check_size(const gso_image *stored, gso_image_codec codec, gso_error *error)
{
    static const int side_limits[GSO_CODEC_EXR + 1] = {
        [GSO_CODEC_JPEG] = 65500, [GSO_CODEC_WEBP] = 16383, [GSO_CODEC_AVIF] = 16384};
    const int limit = side_limits[codec];
    if (limit > 0 && gso_max_int(stored->width, stored->height) > limit) {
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

static gso_result run_encoder(const gso_image *stored, const gso_image_save_desc *desc,
                              const gso_embedding *embedding, gso_text *output, gso_error *error)
{
    switch (desc->codec) {
    case GSO_CODEC_HDR:
        gso_stb_write_hdr(stored, output);
        break;
#ifdef GSO_HAS_AVIF
    case GSO_CODEC_AVIF:
        GSO_TRY(gso_avif_encode(stored, desc, embedding, output, error));
        break;
#endif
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
        gso_libjpeg_encode(stored, desc, output);
#else
        if (desc->progressive) {
            return gso_error_set(
                error, GSO_ERROR_UNSUPPORTED,
                "progressive JPEG needs a build with libjpeg: install libjpeg-dev");
        }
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
    gso_embed(embedding, desc->codec, stored, output);
    return output->failed
               ? gso_error_set(error, GSO_ERROR_OUT_OF_MEMORY, "out of memory while encoding")
               : GSO_OK;
}

static gso_result convert_and_encode(const gso_image *image, const gso_image_save_desc *desc,
                                     const gso_embedding *embedding, gso_text *output,
                                     gso_error *error)
{
    gso_image stored = gso_stored_form(image, desc, &embedding->gamut);
    GSO_TRY(check_size(&stored, desc->codec, error));
    if (stored.pixels) {
        return run_encoder(&stored, desc, embedding, output, error);
    }
    gso_result result = gso_stored_convert(image, desc, &embedding->gamut, &stored, error);
    if (result == GSO_OK) {
        result = run_encoder(&stored, desc, embedding, output, error);
    }
    gso_image_free(&stored);
    return result;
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
    gso_embedding embedding;
    gso_result result = gso_embedding_prepare(&settings, &embedding, error);
    if (result == GSO_OK) {
        result = convert_and_encode(&source, &settings, &embedding, &output, error);
    }
    gso_embedding_free(&embedding);
    if (result != GSO_OK) {
        gso_text_free(&output);
        return result;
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
