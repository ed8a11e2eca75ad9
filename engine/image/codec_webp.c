#include "base/error.h"
#include "image/codecs.h"
#include "image/image_internal.h"

#include <webp/decode.h>
#include <webp/encode.h>

#define LOSSLESS_EFFORT 70.0f /* out of 100 */

gso_result gso_webp_decode(gso_decoding *decoding, gso_error *error)
{
    const gso_image_file *file = decoding->file;
    WebPBitstreamFeatures features;
    if (WebPGetFeatures(file->bytes.data, file->bytes.size, &features) != VP8_STATUS_OK ||
        (uint32_t)features.width != file->width || (uint32_t)features.height != file->height) {
        return gso_error_set(error, GSO_ERROR_FORMAT, "the WebP file's header is damaged");
    }
    if (features.has_animation) {
        return gso_error_set(error, GSO_ERROR_UNSUPPORTED, "animated WebP is not supported");
    }
    const gso_image_desc desc = {
        .width = features.width,
        .height = features.height,
        .allocator = decoding->allocator,
    };
    gso_image *image = &decoding->image;
    GSO_TRY(gso_image_allocate(&desc, image, error));
    if (!WebPDecodeRGBAInto(file->bytes.data, file->bytes.size, image->pixels,
                            gso_image_pixel_count(image) * 4, image->width * 4)) {
        return gso_error_set(error, GSO_ERROR_FORMAT, "the WebP file's pixel data is damaged");
    }
    return GSO_OK;
}

static int append(const uint8_t *data, size_t size, const WebPPicture *picture)
{
    gso_text *output = picture->custom_ptr;
    if (size > 0) {
        gso_text_append_span(output, data, size);
    }
    return !output->failed;
}

void gso_webp_encode(const gso_image *image, int quality, gso_text *output)
{
    const bool lossless = quality == 100;
    WebPConfig config;
    WebPPicture picture;
    if (!WebPConfigPreset(&config, WEBP_PRESET_DEFAULT,
                          lossless ? LOSSLESS_EFFORT : (float)quality) ||
        !WebPPictureInit(&picture)) {
        output->failed = true;
        return;
    }
    config.lossless = lossless;
    config.exact = lossless; /* or else colours under alpha 0 are changed to compress better */
    picture.use_argb = lossless;
    picture.width = image->width;
    picture.height = image->height;
    picture.writer = append;
    picture.custom_ptr = output;
    if (!WebPPictureImportRGBA(&picture, image->pixels, image->width * 4) ||
        !WebPEncode(&config, &picture)) {
        output->failed = true;
    }
    WebPPictureFree(&picture);
}
