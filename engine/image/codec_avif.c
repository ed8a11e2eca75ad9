/* AVIF through libavif, from version 0.11. A sequence gives its first picture. */
#include "base/error.h"
#include "base/numbers.h"
#include "image/codecs.h"
#include "image/image_internal.h"

#include <avif/avif.h>
#include <string.h>

enum {
    ENCODER_SPEED = 6 /* of 10, as avifenc has it */
};

static gso_result explain(const avifDecoder *decoder, avifResult result, gso_error *error)
{
    if (result == AVIF_RESULT_OK) {
        return GSO_OK;
    }
    const bool unsupported =
        result == AVIF_RESULT_NO_CODEC_AVAILABLE || result == AVIF_RESULT_NOT_IMPLEMENTED;
    return gso_error_set(error, unsupported ? GSO_ERROR_UNSUPPORTED : GSO_ERROR_FORMAT,
                         "the AVIF file cannot be read: %s",
                         decoder->diag.error[0] ? decoder->diag.error : avifResultToString(result));
}

/* Browsers open files that break libavif's strict rules, which old encoders did. */
static gso_result parse(avifDecoder *decoder, const gso_image_file *file, gso_error *error)
{
    const gso_span bytes = file->bytes;
    decoder->strictFlags = AVIF_STRICT_DISABLED;
    decoder->ignoreExif = !file->credits;
    decoder->ignoreXMP = !file->credits;
    GSO_TRY(explain(decoder, avifDecoderSetIOMemory(decoder, bytes.data, bytes.size), error));
    const avifResult result = avifDecoderParse(decoder);
    /* libavif has no result of its own for this. */
    if (result != AVIF_RESULT_OK && strstr(decoder->diag.error, "too large")) {
        return gso_error_set(error, GSO_ERROR_LIMIT,
                             "the AVIF file is over the limit of %u pixels, or of %u on a side: %s",
                             (unsigned)decoder->imageSizeLimit,
                             (unsigned)decoder->imageDimensionLimit, decoder->diag.error);
    }
    return explain(decoder, result, error);
}

/* As EXIF numbers it. The file turns its picture anticlockwise, and then mirrors it. */
static int orientation_of(const avifImage *image)
{
    static const int orientations[3][4] = {{1, 8, 3, 6}, {4, 5, 2, 7}, {2, 7, 4, 5}};
#if AVIF_VERSION_MAJOR >= 1
    const int sideways = image->imir.axis & 1;
#else
    const int sideways = image->imir.mode & 1;
#endif
    const int mirror = image->transformFlags & AVIF_TRANSFORM_IMIR ? 1 + sideways : 0;
    const int turns = image->transformFlags & AVIF_TRANSFORM_IROT ? image->irot.angle & 3 : 0;
    return orientations[mirror][turns];
}

gso_result gso_scan_avif(gso_image_file *file, gso_error *error)
{
    avifDecoder *decoder = avifDecoderCreate();
    if (!decoder) {
        return gso_error_set(error, GSO_ERROR_OUT_OF_MEMORY, "out of memory");
    }
    const gso_result result = parse(decoder, file, error);
    if (result == GSO_OK) {
        const avifImage *image = decoder->image;
        file->width = image->width;
        file->height = image->height;
        file->format = image->depth > 8 ? GSO_FORMAT_RGBA16 : GSO_FORMAT_RGBA8;
        file->orientation = orientation_of(image);
        if (image->icc.size > 0) {
            gso_text_append_span(&file->profile, image->icc.data, image->icc.size);
        }
        gso_credits_read_exif(file->credits, (gso_span){image->exif.data, image->exif.size});
        gso_credits_read_xmp(file->credits, (gso_span){image->xmp.data, image->xmp.size});
    }
    avifDecoderDestroy(decoder);
    return result;
}

static bool is_beyond_srgb(const avifImage *image)
{
    const bool wide = image->colorPrimaries == AVIF_COLOR_PRIMARIES_BT2020 ||
                      image->colorPrimaries == AVIF_COLOR_PRIMARIES_SMPTE431 ||
                      image->colorPrimaries == AVIF_COLOR_PRIMARIES_SMPTE432;
    const bool bright = image->transferCharacteristics == AVIF_TRANSFER_CHARACTERISTICS_SMPTE2084 ||
                        image->transferCharacteristics == AVIF_TRANSFER_CHARACTERISTICS_HLG;
    return image->icc.size == 0 && (wide || bright);
}

static gso_result decode(avifDecoder *decoder, gso_decoding *decoding, gso_error *error)
{
    /* A frame has a size of its own, which the scan did not see. A grid's tiles may overhang. */
    const gso_image_file *file = decoding->file;
    const uint64_t most_pixels = 4 * (uint64_t)file->width * file->height + (1 << 20);
    if (most_pixels < decoder->imageSizeLimit) {
        decoder->imageSizeLimit = (uint32_t)most_pixels;
    }
    GSO_TRY(parse(decoder, file, error));
    GSO_TRY(explain(decoder, avifDecoderNextImage(decoder), error));
    if (decoder->image->width != file->width || decoder->image->height != file->height) {
        return gso_error_set(error, GSO_ERROR_FORMAT,
                             "the AVIF file's picture is not of the size that its header says");
    }
    const gso_image_desc desc = {(int)file->width, (int)file->height, file->format,
                                 GSO_COLOR_SPACE_SRGB, .allocator = decoding->allocator};
    GSO_TRY(gso_image_allocate(&desc, &decoding->image, error));
    avifRGBImage pixels;
    avifRGBImageSetDefaults(&pixels, decoder->image);
    pixels.depth = file->format == GSO_FORMAT_RGBA16 ? 16 : 8;
    pixels.pixels = decoding->image.pixels;
    pixels.rowBytes = file->width * (uint32_t)gso_image_pixel_size(&decoding->image);
    if (is_beyond_srgb(decoder->image)) {
        decoding->damage = "its HDR or wide-gamut colours are read as sRGB, so they may be off";
    }
    return explain(decoder, avifImageYUVToRGB(decoder->image, &pixels), error);
}

gso_result gso_avif_decode(gso_decoding *decoding, gso_error *error)
{
    avifDecoder *decoder = avifDecoderCreate();
    if (!decoder) {
        return gso_error_set(error, GSO_ERROR_OUT_OF_MEMORY, "out of memory");
    }
    const gso_result result = decode(decoder, decoding, error);
    avifDecoderDestroy(decoder);
    return result;
}

static avifRWData lend(gso_span bytes)
{
    return (avifRWData){(uint8_t *)bytes.data, bytes.size};
}

/* Chroma has full resolution. Without loss the channels stay green, blue and red. */
static avifResult fill_planes(avifImage *planes, const gso_image *image, bool lossless,
                              bool has_profile)
{
    planes->colorPrimaries =
        has_profile ? AVIF_COLOR_PRIMARIES_UNSPECIFIED : AVIF_COLOR_PRIMARIES_BT709;
    planes->transferCharacteristics = has_profile ? AVIF_TRANSFER_CHARACTERISTICS_UNSPECIFIED
                                                  : AVIF_TRANSFER_CHARACTERISTICS_SRGB;
    planes->matrixCoefficients =
        lossless ? AVIF_MATRIX_COEFFICIENTS_IDENTITY : AVIF_MATRIX_COEFFICIENTS_BT601;
    avifRGBImage pixels;
    avifRGBImageSetDefaults(&pixels, planes);
    pixels.depth = 8 * (uint32_t)gso_image_channel_size(image);
    pixels.pixels = image->pixels;
    pixels.rowBytes = planes->width * (uint32_t)gso_image_pixel_size(image);
    return avifImageRGBToYUV(planes, &pixels);
}

/* The quantiser follows from the quality as it does in libavif 1.0. Alpha loses nothing. */
static avifResult compress(avifEncoder *encoder, avifImage *planes, int quality,
                           const gso_embedding *embedding, gso_text *output)
{
    encoder->speed = ENCODER_SPEED;
    encoder->minQuantizer = ((100 - quality) * AVIF_QUANTIZER_WORST_QUALITY + 50) / 100;
    encoder->maxQuantizer = encoder->minQuantizer;
    encoder->minQuantizerAlpha = encoder->maxQuantizerAlpha = AVIF_QUANTIZER_LOSSLESS;
    planes->icc = lend(embedding->gamut.profile);
    planes->exif = lend(gso_span_of_text(&embedding->exif));
    planes->xmp = lend(gso_span_of_text(&embedding->xmp));
    avifRWData file = AVIF_DATA_EMPTY;
    const avifResult result = avifEncoderWrite(encoder, planes, &file);
    planes->icc = planes->exif = planes->xmp = lend((gso_span){0});
    gso_text_append_span(output, file.data, file.size);
    avifRWDataFree(&file);
    return result;
}

gso_result gso_avif_encode(const gso_image *image, const gso_image_save_desc *desc,
                           const gso_embedding *embedding, gso_text *output, gso_error *error)
{
    avifEncoder *encoder = avifEncoderCreate();
    avifImage *planes = avifImageCreate((uint32_t)image->width, (uint32_t)image->height,
                                        (uint32_t)desc->bit_depth, AVIF_PIXEL_FORMAT_YUV444);
    avifResult result = AVIF_RESULT_OUT_OF_MEMORY;
    if (encoder && planes) {
        result =
            fill_planes(planes, image, desc->quality == 100, embedding->gamut.profile.size > 0);
    }
    if (result == AVIF_RESULT_OK) {
        result = compress(encoder, planes, desc->quality, embedding, output);
    }
    if (planes) {
        avifImageDestroy(planes);
    }
    if (encoder) {
        avifEncoderDestroy(encoder);
    }
    const gso_result code =
        result == AVIF_RESULT_OUT_OF_MEMORY ? GSO_ERROR_OUT_OF_MEMORY : GSO_ERROR_UNSUPPORTED;
    return result == AVIF_RESULT_OK
               ? GSO_OK
               : gso_error_set(error, code, "libavif cannot encode the image: %s",
                               avifResultToString(result));
}
