#include "base/error.h"
#include "base/file.h"
#include "base/memory.h"
#include "image/codecs.h"
#include "image/exif.h"
#include "image/gamut.h"
#include "image/image_internal.h"
#include "image/stb.h"

#include <inttypes.h>

#define DEFAULT_MAX_PIXELS (UINT64_C(1) << 29)
#define DEFAULT_MAX_FILE_SIZE ((size_t)UINT32_MAX)
#define MAX_SIDE (UINT32_C(1) << 24)
/* One-bit pixels at deflate's best ratio, which only WebP, AVIF and KTX2 can beat. A file that
 * claims more, and enough of them for the memory to matter, is refused before that is allocated. */
#define MOST_PIXELS_IN_A_BYTE (8 * 1032)
#define MOST_PIXELS_ON_TRUST (UINT64_C(1) << 22)

typedef struct decoder {
    const char *name;
    gso_result (*decode)(gso_decoding *decoding, gso_error *error);
} decoder;

static gso_result decode_with_stb(gso_decoding *decoding, gso_error *error)
{
    const gso_image_file *file = decoding->file;
    if (file->codec == GSO_CODEC_TGA) {
        return gso_tga_decode(decoding, error);
    }
    GSO_TRY(gso_stb_decode(file, &decoding->allocator, &decoding->image, error));
    return file->codec == GSO_CODEC_JPEG && file->lacks_end
               ? gso_stb_verify_last_scan(file, &decoding->image, error)
               : GSO_OK;
}

static decoder find_decoder(gso_image_codec codec)
{
#ifdef GSO_HAS_SPNG
    if (codec == GSO_CODEC_PNG) {
        return (decoder){"libspng", gso_spng_decode};
    }
#endif
#ifdef GSO_HAS_LIBJPEG
    if (codec == GSO_CODEC_JPEG) {
        return (decoder){gso_libjpeg_name(), gso_libjpeg_decode};
    }
#endif
#ifdef GSO_HAS_WEBP
    if (codec == GSO_CODEC_WEBP) {
        return (decoder){"libwebp", gso_webp_decode};
    }
#endif
#ifdef GSO_HAS_AVIF
    if (codec == GSO_CODEC_AVIF) {
        return (decoder){"libavif", gso_avif_decode};
    }
#endif
#ifdef GSO_HAS_TINYEXR
    if (codec == GSO_CODEC_EXR) {
        return (decoder){"TinyEXR", gso_exr_decode};
    }
#endif
#ifdef GSO_HAS_GIF
    if (codec == GSO_CODEC_GIF) {
        return (decoder){"giflib", gso_gif_decode};
    }
#endif
    if (codec == GSO_CODEC_KTX2) {
        return (decoder){"Gesso", gso_ktx2_decode};
    }
    const bool known = codec >= GSO_CODEC_PNG && codec <= GSO_CODEC_TGA && codec != GSO_CODEC_WEBP;
    return known ? (decoder){"stb_image", decode_with_stb} : (decoder){0};
}

const char *gso_image_decoder_name(gso_image_codec codec)
{
    return find_decoder(codec).name;
}

gso_result gso_image_require_codec(gso_image_codec codec, gso_error *error)
{
    if (gso_image_decoder_name(codec)) {
        return GSO_OK;
    }
    const char *library = codec == GSO_CODEC_AVIF  ? "libavif"
                          : codec == GSO_CODEC_EXR ? "libtinyexr"
                          : codec == GSO_CODEC_GIF ? "libgif"
                                                   : "libwebp";
    return gso_error_set(error, GSO_ERROR_UNSUPPORTED, "%s needs a build with %s: install %s-dev",
                         gso_image_codec_name(codec), library, library);
}

static const char *name_of(const gso_image_load_desc *desc)
{
    return desc->path ? desc->path : "image in memory";
}

static gso_result check_size(const gso_image_load_desc *desc, const gso_image_file *file,
                             gso_error *error)
{
    const uint64_t limit = desc->max_pixels ? desc->max_pixels : DEFAULT_MAX_PIXELS;
    if (file->width == 0 || file->height == 0) {
        return gso_error_set(error, GSO_ERROR_FORMAT, "the %s file gives no size",
                             gso_image_codec_name(file->codec));
    }
    if (file->width > MAX_SIDE || file->height > MAX_SIDE ||
        (uint64_t)file->width * file->height > limit) {
        return gso_error_set(error, GSO_ERROR_LIMIT,
                             "%" PRIu32 "x%" PRIu32 " is over the limit of %" PRIu64
                             " pixels, or of %" PRIu32 " on a side",
                             file->width, file->height, limit, MAX_SIDE);
    }
    const uint64_t pixels = (uint64_t)file->width * file->height;
    if (pixels * (uint64_t)file->exr_channel_count / 4 > limit) {
        return gso_error_set(error, GSO_ERROR_LIMIT,
                             "%d channels of %" PRIu32 "x%" PRIu32 " are over the limit of %" PRIu64
                             " pixels of four",
                             file->exr_channel_count, file->width, file->height, limit);
    }
    if ((uint64_t)file->ktx2_layer_count > limit / pixels) {
        return gso_error_set(error, GSO_ERROR_LIMIT,
                             "%d layers of %" PRIu32 "x%" PRIu32 " are over the limit of %" PRIu64
                             " pixels",
                             file->ktx2_layer_count, file->width, file->height, limit);
    }
    if (file->codec != GSO_CODEC_WEBP && file->codec != GSO_CODEC_AVIF &&
        file->codec != GSO_CODEC_KTX2 && pixels > MOST_PIXELS_ON_TRUST &&
        pixels / MOST_PIXELS_IN_A_BYTE > file->bytes.size) {
        return gso_error_set(error, GSO_ERROR_FORMAT,
                             "the file is truncated: %zu bytes cannot hold %" PRIu32 "x%" PRIu32
                             " pixels",
                             file->bytes.size, file->width, file->height);
    }
    return GSO_OK;
}

static gso_result examine(const gso_image_load_desc *desc, gso_image_file *file, gso_error *error)
{
    GSO_TRY(gso_image_identify(file, error));
    if (desc->codecs != 0 && !(desc->codecs & 1U << file->codec)) {
        return gso_error_set(error, GSO_ERROR_UNSUPPORTED, "%s files are not allowed here",
                             gso_image_codec_name(file->codec));
    }
    GSO_TRY(gso_image_require_codec(file->codec, error));
    GSO_TRY(gso_image_scan(file, error));
    return check_size(desc, file, error);
}

static bool swaps_axes(const gso_image_load_desc *desc, const gso_image_file *file)
{
    return !desc->ignore_orientation && gso_orientation_swaps_axes(file->orientation);
}

static void choose_least_size(const gso_image_load_desc *desc, gso_decoding *decoding)
{
    const bool swapped = swaps_axes(desc, decoding->file);
    const bool full = desc->least_width <= 0 && desc->least_height <= 0;
    const uint32_t width = desc->least_width > 0 ? (uint32_t)desc->least_width : 1;
    const uint32_t height = desc->least_height > 0 ? (uint32_t)desc->least_height : 1;
    decoding->least_width = full ? UINT32_MAX : (swapped ? height : width);
    decoding->least_height = full ? UINT32_MAX : (swapped ? width : height);
}

/* Without a profile, each ink is taken to absorb one primary. */
static void convert_inks(gso_image *image)
{
    unsigned char *pixel = image->pixels;
    for (size_t left = gso_image_pixel_count(image); left > 0; left--, pixel += 4) {
        for (int channel = 0; channel < 3; channel++) {
            pixel[channel] = (unsigned char)((pixel[channel] * pixel[3] + 127) / 255);
        }
        pixel[3] = 255;
    }
}

/* Its profile is empty unless one is kept. */
static gso_gamut kept_gamut(const gso_image_load_desc *desc, const gso_image_file *file)
{
    gso_gamut gamut;
    const bool keeps = desc->keep_profile && !desc->ignore_profile && !file->has_inks;
    gso_gamut_read(keeps ? gso_span_of_text(&file->profile) : (gso_span){0}, &gamut);
    return gamut;
}

static void convert_colors(const gso_image_load_desc *desc, gso_decoding *decoding)
{
    const gso_text *profile = &decoding->file->profile;
    if (profile->length > 0 && !desc->ignore_profile) {
        const char *problem = gso_profile_apply(gso_span_of_text(profile), decoding);
        if (problem) {
            gso_log(&desc->logger, GSO_LOG_WARNING,
                    "%s: the colour profile is ignored, so colours may be off: %s", name_of(desc),
                    problem);
        } else if (desc->keep_profile) {
            gso_log(&desc->logger, GSO_LOG_WARNING,
                    "%s: only a colour profile for RGB can be kept, so it is converted to sRGB",
                    name_of(desc));
        }
    }
    if (decoding->cmyk) {
        convert_inks(&decoding->image);
    }
}

static gso_result convert_format(const gso_image_load_desc *desc, gso_image *image,
                                 gso_error *error)
{
    if (desc->format == GSO_FORMAT_DEFAULT || desc->format == image->format) {
        return GSO_OK;
    }
    const gso_format_info *format = gso_format_describe(desc->format);
    const bool unorm = format && format->channel_type == GSO_CHANNEL_UNORM;
    const gso_image_desc wanted = {
        .format = desc->format,
        .color_space = unorm ? GSO_COLOR_SPACE_SRGB : image->color_space,
        .allocator = desc->allocator,
    };
    return gso_image_convert_in_place(image, &wanted, error);
}

static gso_result decode(const gso_image_load_desc *desc, const gso_gamut *gamut,
                         gso_decoding *decoding, gso_error *error)
{
    choose_least_size(desc, decoding);
    const gso_image_file *file = decoding->file;
    const gso_result result = find_decoder(file->codec).decode(decoding, error);
    if (result == GSO_ERROR_FORMAT && file->lacks_end) {
        return gso_error_set(error, result, "the %s file is truncated",
                             gso_image_codec_name(file->codec));
    }
    GSO_TRY(result);
    if (file->damage || decoding->damage) {
        gso_log(&desc->logger, GSO_LOG_WARNING, "%s: %s", name_of(desc),
                file->damage ? file->damage : decoding->damage);
    }
    if (gamut->profile.size == 0) {
        convert_colors(desc, decoding);
    }
    if (!desc->ignore_orientation) {
        GSO_TRY(gso_image_turn_upright(&decoding->image, file->orientation, error));
    }
    GSO_TRY(gso_gamut_remove_curves(gamut, &decoding->image, error));
    return convert_format(desc, &decoding->image, error);
}

/* Leaves the text empty. */
static char *take_over(gso_text *text)
{
    char *data = text->data;
    *text = (gso_text){.allocator = text->allocator};
    return data;
}

static gso_result load_examined(const gso_image_load_desc *desc, gso_image_file *file,
                                gso_image *image, gso_error *error)
{
    gso_decoding decoding = {.file = file, .allocator = desc->allocator};
    const gso_gamut gamut = kept_gamut(desc, file);
    const gso_result result = decode(desc, &gamut, &decoding, error);
    if (result != GSO_OK) {
        gso_image_free(&decoding.image);
        return result;
    }
    *image = decoding.image;
    if (gamut.profile.size > 0) {
        desc->metadata->profile = take_over(&file->profile);
        desc->metadata->profile_size = gamut.profile.size;
    }
    if (file->credits) {
        desc->metadata->creator = take_over(&file->credits->texts[GSO_CREDIT_CREATOR]);
        desc->metadata->copyright = take_over(&file->credits->texts[GSO_CREDIT_COPYRIGHT]);
    }
    if (desc->metadata) {
        desc->metadata->allocator = desc->allocator;
    }
    return GSO_OK;
}

static gso_image_file_info describe(const gso_image_load_desc *desc, const gso_image_file *file)
{
    const bool swapped = swaps_axes(desc, file);
    return (gso_image_file_info){
        .codec = file->codec,
        .width = (int)(swapped ? file->height : file->width),
        .height = (int)(swapped ? file->width : file->height),
        .format = kept_gamut(desc, file).has_own_curves ? GSO_FORMAT_RGBA16 : file->format,
        .orientation = file->orientation,
        .has_profile = file->profile.length > 0,
    };
}

/* Fills in whichever of `image` and `info` is given. */
static gso_result read_file(const gso_image_load_desc *desc, gso_image *image,
                            gso_image_file_info *info, gso_error *error)
{
    if (!GSO_DESC_IS_VALID(desc) || !(desc->path || desc->data) || !(image || info)) {
        return gso_error_set(error, GSO_ERROR_INVALID_ARGUMENT,
                             "loading an image needs a desc with a path or data, and a result");
    }
    if ((desc->keep_profile || desc->keep_copyright) && !desc->metadata) {
        return gso_error_set(error, GSO_ERROR_INVALID_ARGUMENT,
                             "%s: keeping a profile or a copyright needs the desc's metadata",
                             name_of(desc));
    }
    gso_bytes bytes = {0};
    if (!desc->data) {
        const size_t limit = desc->max_file_size ? desc->max_file_size : DEFAULT_MAX_FILE_SIZE;
        GSO_TRY(gso_file_read(&desc->files, &desc->allocator, desc->path, limit, &bytes, error));
    }
    gso_credits credits = gso_credits_begin(&desc->allocator);
    gso_image_file file = {
        .bytes =
            desc->data ? (gso_span){desc->data, desc->size} : (gso_span){bytes.data, bytes.size},
        .verify = image != NULL,
        .credits = image && desc->keep_copyright ? &credits : NULL,
        .profile.allocator = &desc->allocator,
        .mended.allocator = &desc->allocator,
    };
    gso_error cause;
    gso_result result = examine(desc, &file, &cause);
    if (result == GSO_OK && image) {
        result = load_examined(desc, &file, image, &cause);
    } else if (result == GSO_OK) {
        *info = describe(desc, &file);
    }
    gso_text_free(&file.profile);
    gso_text_free(&file.mended);
    gso_credits_free(&credits);
    gso_deallocate(&desc->allocator, bytes.data);
    return result == GSO_OK ? GSO_OK
                            : gso_error_set(error, result, "%s: %s", name_of(desc), cause.message);
}

gso_result gso_image_load(const gso_image_load_desc *desc, gso_image *image, gso_error *error)
{
    if (image) {
        *image = (gso_image){0};
    }
    if (GSO_DESC_IS_VALID(desc) && desc->metadata) {
        *desc->metadata = (gso_image_metadata){0};
    }
    return read_file(desc, image, NULL, error);
}

void gso_image_metadata_free(gso_image_metadata *metadata)
{
    if (metadata) {
        gso_deallocate(&metadata->allocator, metadata->profile);
        gso_deallocate(&metadata->allocator, metadata->creator);
        gso_deallocate(&metadata->allocator, metadata->copyright);
        *metadata = (gso_image_metadata){0};
    }
}

gso_result gso_image_probe(const gso_image_load_desc *desc, gso_image_file_info *info,
                           gso_error *error)
{
    if (info) {
        *info = (gso_image_file_info){0};
    }
    return read_file(desc, NULL, info, error);
}
