#include "base/error.h"
#include "image/codecs.h"
#include "image/image_internal.h"

#include <spng.h>

enum {
    MAX_CHUNK_MEMORY = 64 << 20,
    /* Levels above this take several times as long on photos, for a few percent. */
    COMPRESSION_LEVEL = 3
};

static size_t size_of(const gso_image *image)
{
    return gso_image_pixel_count(image) * gso_image_pixel_size(image);
}

static int decode(spng_ctx *codec, const gso_image_file *file, gso_image *image)
{
    /* The scan has verified every chunk's checksum. */
    spng_set_crc_action(codec, SPNG_CRC_USE, SPNG_CRC_USE);
    spng_set_chunk_limits(codec, INT32_MAX, MAX_CHUNK_MEMORY);
    const int status = spng_set_png_buffer(codec, file->bytes.data, file->bytes.size);
    const int format = image->format == GSO_FORMAT_RGBA16 ? SPNG_FMT_RGBA16 : SPNG_FMT_RGBA8;
    return status
               ? status
               : spng_decode_image(codec, image->pixels, size_of(image), format, SPNG_DECODE_TRNS);
}

gso_result gso_spng_decode(gso_decoding *decoding, gso_error *error)
{
    const gso_image_desc desc = {
        .width = (int)decoding->file->width,
        .height = (int)decoding->file->height,
        .format = decoding->file->format,
        .allocator = decoding->allocator,
    };
    GSO_TRY(gso_image_allocate(&desc, &decoding->image, error));
    spng_ctx *codec = spng_ctx_new(0);
    const int status = codec ? decode(codec, decoding->file, &decoding->image) : SPNG_EMEM;
    spng_ctx_free(codec);
    if (status != SPNG_OK) {
        return gso_error_set(error,
                             status == SPNG_EMEM ? GSO_ERROR_OUT_OF_MEMORY : GSO_ERROR_FORMAT,
                             "cannot decode the PNG file: %s", spng_strerror(status));
    }
    return GSO_OK;
}

static int append(spng_ctx *codec, void *user, void *data, size_t size)
{
    (void)codec;
    gso_text *output = user;
    gso_text_append_span(output, data, size);
    return output->failed ? SPNG_IO_ERROR : SPNG_OK;
}

static int encode(spng_ctx *codec, const gso_image *image, gso_text *output)
{
    struct spng_ihdr header = {
        .width = (uint32_t)image->width,
        .height = (uint32_t)image->height,
        .bit_depth = (uint8_t)(8 * gso_image_channel_size(image)),
        .color_type = gso_image_channel_count(image) == 1 ? SPNG_COLOR_TYPE_GRAYSCALE
                                                          : SPNG_COLOR_TYPE_TRUECOLOR_ALPHA,
    };
    spng_set_png_stream(codec, append, output);
    spng_set_ihdr(codec, &header);
    spng_set_option(codec, SPNG_IMG_COMPRESSION_LEVEL, COMPRESSION_LEVEL);
    spng_set_option(codec, SPNG_FILTER_CHOICE, SPNG_FILTER_CHOICE_PAETH);
    return spng_encode_image(codec, image->pixels, size_of(image), SPNG_FMT_PNG,
                             SPNG_ENCODE_FINALIZE);
}

void gso_spng_encode(const gso_image *image, gso_text *output)
{
    spng_ctx *codec = spng_ctx_new(SPNG_CTX_ENCODER);
    if (!codec || encode(codec, image, output) != SPNG_OK) {
        output->failed = true;
    }
    spng_ctx_free(codec);
}
