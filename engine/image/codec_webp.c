#include "base/error.h"
#include "image/codecs.h"
#include "image/image_internal.h"

#include <webp/decode.h>
#include <webp/encode.h>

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

void gso_webp_encode(const gso_image *image, int quality, gso_text *output)
{
    const int stride = image->width * 4;
    uint8_t *data = NULL;
    const size_t size = quality == 100 ? WebPEncodeLosslessRGBA(image->pixels, image->width,
                                                                image->height, stride, &data)
                                       : WebPEncodeRGBA(image->pixels, image->width, image->height,
                                                        stride, (float)quality, &data);
    if (size == 0) {
        output->failed = true;
    } else {
        gso_text_append_span(output, data, size);
    }
    WebPFree(data);
}
