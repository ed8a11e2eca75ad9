#include "base/error.h"
#include "image/codecs.h"
#include "image/image_internal.h"

#include <webp/decode.h>
#include <webp/encode.h>

#define LOSSLESS_EFFORT 70.0f /* out of 100 */

enum {
    FRAME_HEADER_SIZE = 16
};

/* `bytes` are a still file, or the chunks of a frame. */
static gso_result decode_into(gso_span bytes, gso_rect area, gso_image *image, gso_error *error)
{
    WebPBitstreamFeatures features;
    if (WebPGetFeatures(bytes.data, bytes.size, &features) != VP8_STATUS_OK ||
        features.width != area.width || features.height != area.height ||
        area.x + area.width > image->width || area.y + area.height > image->height) {
        return gso_error_set(error, GSO_ERROR_FORMAT, "the WebP file's header is damaged");
    }
    unsigned char *first = gso_image_pixel_at(image, area.x, area.y);
    const size_t room = (size_t)(gso_image_pixel_at(image, 0, image->height) - first);
    if (!WebPDecodeRGBAInto(bytes.data, bytes.size, first, room, image->width * 4)) {
        return gso_error_set(error, GSO_ERROR_FORMAT, "the WebP file's pixel data is damaged");
    }
    return GSO_OK;
}

/* As in browsers, the canvas starts transparent, whatever background the file suggests. */
static gso_result decode_frame(gso_span frame, gso_image *canvas, gso_error *error)
{
    if (frame.size < FRAME_HEADER_SIZE) {
        return gso_error_set(error, GSO_ERROR_FORMAT, "the WebP animation has no first frame");
    }
    const gso_rect area = {
        .x = 2 * (int)gso_read_little_endian(frame.data, 3),
        .y = 2 * (int)gso_read_little_endian(frame.data + 3, 3),
        .width = 1 + (int)gso_read_little_endian(frame.data + 6, 3),
        .height = 1 + (int)gso_read_little_endian(frame.data + 9, 3),
    };
    memset(canvas->pixels, 0, gso_image_pixel_count(canvas) * 4);
    return decode_into(gso_span_from(frame, FRAME_HEADER_SIZE), area, canvas, error);
}

gso_result gso_webp_decode(gso_decoding *decoding, gso_error *error)
{
    const gso_image_file *file = decoding->file;
    WebPBitstreamFeatures features;
    if (WebPGetFeatures(file->bytes.data, file->bytes.size, &features) != VP8_STATUS_OK ||
        (uint32_t)features.width != file->width || (uint32_t)features.height != file->height) {
        return gso_error_set(error, GSO_ERROR_FORMAT, "the WebP file's header is damaged");
    }
    const gso_image_desc desc = {
        .width = features.width,
        .height = features.height,
        .allocator = decoding->allocator,
    };
    gso_image *image = &decoding->image;
    GSO_TRY(gso_image_allocate(&desc, image, error));
    return features.has_animation
               ? decode_frame(file->webp_frame, image, error)
               : decode_into(file->bytes, (gso_rect){0, 0, desc.width, desc.height}, image, error);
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
