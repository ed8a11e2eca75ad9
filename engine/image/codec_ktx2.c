/* A KTX2 file as an image: the first layer, face or slice of level 0. */
#include "base/error.h"
#include "base/memory.h"
#include "image/basis/basis.h"
#include "image/codecs.h"
#include "image/image_internal.h"

gso_result gso_scan_ktx2(gso_image_file *file, gso_error *error)
{
    gso_ktx2_file ktx2;
    GSO_TRY(gso_ktx2_parse(file->bytes, &ktx2, error));
    const gso_format_info *format = gso_format_describe(ktx2.shape.format);
    const bool floats = format->channel_type == GSO_CHANNEL_FLOAT;
    if (format->compressed || !(floats || format->channel_type == GSO_CHANNEL_UNORM)) {
        return gso_error_set(error, GSO_ERROR_UNSUPPORTED,
                             "the KTX2 file holds %s, which only loads as a texture", format->name);
    }
    file->width = (uint32_t)ktx2.shape.width;
    file->height = (uint32_t)ktx2.shape.height;
    file->ktx2_layer_count = ktx2.shape.depth;
    file->orientation = ktx2.orientation;
    file->format = floats                                   ? GSO_FORMAT_RGBA32F
                   : ktx2.shape.format == GSO_FORMAT_RGBA16 ? GSO_FORMAT_RGBA16
                                                            : GSO_FORMAT_RGBA8;
    return gso_ktx2_check_build(&ktx2, error);
}

static gso_result decode_basis(const gso_ktx2_file *file, const gso_image_desc *desc,
                               gso_image *image, gso_error *error)
{
    gso_basis basis;
    GSO_TRY(
        gso_basis_unpack(file, &(gso_basis_desc){1, .allocator = &desc->allocator}, &basis, error));
    const gso_result result = gso_image_allocate(desc, image, error);
    if (result == GSO_OK) {
        gso_basis_transcode(&basis, GSO_FORMAT_RGBA8, &(gso_texture_region){.height = desc->height},
                            image->pixels);
    }
    gso_deallocate(&desc->allocator, basis.memory);
    return result;
}

static void apply_swizzle(gso_image *image, gso_swizzle swizzle)
{
    const size_t size = gso_image_pixel_size(image) / 4;
    unsigned char sources[(GSO_SWIZZLE_ONE + 1) * sizeof(float)] = {0};
    memset(sources + GSO_SWIZZLE_ONE * size, 0xFF, size);
    if (size == sizeof(float)) {
        memcpy(sources + GSO_SWIZZLE_ONE * size, &(float){1.0f}, size);
    }
    unsigned char *pixel = image->pixels;
    for (size_t left = gso_image_pixel_count(image); left > 0; left--, pixel += 4 * size) {
        memcpy(sources, pixel, 4 * size);
        for (size_t channel = 0; channel < 4; channel++) {
            memcpy(pixel + channel * size, sources + swizzle.from[channel] * size, size);
        }
    }
}

static gso_result decode_pixels(const gso_ktx2_file *file, const gso_image_desc *desc,
                                gso_image *image, gso_error *error)
{
    const size_t size = gso_ktx2_level_size(&file->shape, file->shape.format, 0);
    const gso_image stored = {
        desc->width,       desc->height,     file->shape.format,
        desc->color_space, desc->alpha_mode, gso_allocate(&desc->allocator, size, 1),
    };
    if (!stored.pixels) {
        return gso_error_set(error, GSO_ERROR_OUT_OF_MEMORY, "out of memory for %zu bytes", size);
    }
    gso_result result = gso_ktx2_read_level(file, 0, stored.pixels, size, error);
    result = result == GSO_OK ? gso_image_convert(&stored, desc, image, error) : result;
    gso_deallocate(&desc->allocator, stored.pixels);
    if (result == GSO_OK && gso_swizzle_moves(file->swizzle)) {
        apply_swizzle(image, file->swizzle);
    }
    return result;
}

/* Whole numbers that are not sRGB are nearly always normals or the like, so they are data, and are
 * saved as they are. */
static gso_color_space color_space_of(const gso_ktx2_file *file, gso_format format)
{
    if (file->shape.color_space == GSO_COLOR_SPACE_SRGB) {
        return GSO_COLOR_SPACE_SRGB;
    }
    return format == GSO_FORMAT_RGBA32F ? GSO_COLOR_SPACE_LINEAR : GSO_COLOR_SPACE_DATA;
}

gso_result gso_ktx2_decode(gso_decoding *decoding, gso_error *error)
{
    gso_ktx2_file file;
    GSO_TRY(gso_ktx2_parse(decoding->file->bytes, &file, error));
    const bool premultiplied = file.shape.alpha_mode == GSO_ALPHA_PREMULTIPLIED;
    gso_image_desc desc = {
        .width = file.shape.width,
        .height = file.shape.height,
        .format = decoding->file->format,
        .color_space = color_space_of(&file, decoding->file->format),
        .alpha_mode = premultiplied ? GSO_ALPHA_PREMULTIPLIED : GSO_ALPHA_STRAIGHT,
        .allocator = decoding->allocator,
    };
    GSO_TRY(file.content == GSO_KTX2_GPU_FORMAT
                ? decode_pixels(&file, &desc, &decoding->image, error)
                : decode_basis(&file, &desc, &decoding->image, error));
    desc.alpha_mode = GSO_ALPHA_STRAIGHT;
    return premultiplied ? gso_image_convert_in_place(&decoding->image, &desc, error) : GSO_OK;
}
