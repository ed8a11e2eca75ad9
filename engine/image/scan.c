#include "image/scan.h"

#include "base/error.h"
#include "image/stb.h"

/* Major and compatible brands follow the box's header, four letters each. */
static bool has_brand(gso_span bytes, const char *prefix)
{
    const size_t box_size = gso_read_big_endian(bytes.data, 4);
    for (size_t offset = 8; offset < box_size && offset < 256; offset += 4) {
        if (gso_span_has(bytes, offset, prefix, strlen(prefix))) {
            return true;
        }
    }
    return false;
}

static bool is_avif(gso_span bytes)
{
    return GSO_SPAN_HAS(bytes, 4, "ftyp") && has_brand(bytes, "avi");
}

static const char *name_unsupported_kind(gso_span bytes)
{
    if (GSO_SPAN_HAS(bytes, 4, "ftyp") && !is_avif(bytes)) {
        return has_brand(bytes, "he") || has_brand(bytes, "mif1") ? "HEIC" : NULL;
    }
    if (GSO_SPAN_HAS(bytes, 0, "II*\0") || GSO_SPAN_HAS(bytes, 0, "MM\0*")) {
        return "TIFF";
    }
    return GSO_SPAN_HAS(bytes, 0, "\xFF\x0A") || GSO_SPAN_HAS(bytes, 4, "JXL ") ? "JPEG XL" : NULL;
}

/* TGA has no signature, so its header has to make sense. */
static bool looks_like_tga(gso_span bytes)
{
    if (bytes.size < 18) {
        return false;
    }
    const int has_palette = bytes.data[1];
    const int type = bytes.data[2] & ~8;
    const int bits = bytes.data[16];
    const bool known_depth = bits == 8 || bits == 15 || bits == 16 || bits == 24 || bits == 32;
    return known_depth && (has_palette == 1 ? type == 1 : !has_palette && (type == 2 || type == 3));
}

static gso_image_codec match_signature(gso_span bytes)
{
    if (GSO_SPAN_HAS(bytes, 0, "\x89PNG")) {
        return GSO_CODEC_PNG;
    }
    if (GSO_SPAN_HAS(bytes, 0, "\xFF\xD8\xFF")) {
        return GSO_CODEC_JPEG;
    }
    if (GSO_SPAN_HAS(bytes, 0, "#?RADIANCE") || GSO_SPAN_HAS(bytes, 0, "#?RGBE")) {
        return GSO_CODEC_HDR;
    }
    if (GSO_SPAN_HAS(bytes, 0, "RIFF") && GSO_SPAN_HAS(bytes, 8, "WEBP")) {
        return GSO_CODEC_WEBP;
    }
    if (GSO_SPAN_HAS(bytes, 0, "\xABKTX ")) {
        return GSO_CODEC_KTX2; /* whose parser refuses KTX 1 by name */
    }
    if (is_avif(bytes)) {
        return GSO_CODEC_AVIF;
    }
    if (GSO_SPAN_HAS(bytes, 0, "\x76\x2F\x31\x01")) {
        return GSO_CODEC_EXR;
    }
    if (GSO_SPAN_HAS(bytes, 0, "GIF8")) {
        return GSO_CODEC_GIF;
    }
    if (GSO_SPAN_HAS(bytes, 0, "BM")) {
        return GSO_CODEC_BMP;
    }
    return looks_like_tga(bytes) ? GSO_CODEC_TGA : GSO_CODEC_DEFAULT;
}

gso_result gso_image_identify(gso_image_file *file, gso_error *error)
{
    if (file->bytes.size == 0) {
        return gso_error_set(error, GSO_ERROR_FORMAT, "the file is empty");
    }
    const char *kind = name_unsupported_kind(file->bytes);
    if (kind) {
        return gso_error_set(error, GSO_ERROR_UNSUPPORTED,
                             "%s files are not supported; convert it to PNG or JPEG", kind);
    }
    file->codec = match_signature(file->bytes);
    if (file->codec == GSO_CODEC_DEFAULT) {
        return gso_error_set(
            error, GSO_ERROR_FORMAT,
            "not a PNG, JPEG, WebP, AVIF, GIF, BMP, TGA, HDR, OpenEXR or KTX2 image");
    }
    return GSO_OK;
}

static void note_webp_chunk(gso_image_file *file, gso_span header, gso_span body)
{
    const bool sized = file->width != 0;
    if (GSO_SPAN_HAS(header, 0, "EXIF")) {
        gso_image_file_read_exif(file, body);
    } else if (GSO_SPAN_HAS(header, 0, "XMP ")) {
        gso_credits_read_xmp(file->credits, body);
    } else if (GSO_SPAN_HAS(header, 0, "ICCP")) {
        gso_text_append_span(&file->profile, body.data, body.size);
    } else if (GSO_SPAN_HAS(header, 0, "ANMF") && !file->webp_frame.data) {
        file->webp_frame = body;
    } else if (!sized && GSO_SPAN_HAS(header, 0, "VP8X") && body.size >= 10) {
        file->width = gso_read_little_endian(body.data + 4, 3) + 1;
        file->height = gso_read_little_endian(body.data + 7, 3) + 1;
    } else if (!sized && GSO_SPAN_HAS(header, 0, "VP8 ") && body.size >= 10) {
        file->width = gso_read_little_endian(body.data + 6, 2) & 0x3FFF;
        file->height = gso_read_little_endian(body.data + 8, 2) & 0x3FFF;
    } else if (!sized && GSO_SPAN_HAS(header, 0, "VP8L") && body.size >= 5) {
        const uint32_t bits = gso_read_little_endian(body.data + 1, 4);
        file->width = (bits & 0x3FFF) + 1;
        file->height = ((bits >> 14) & 0x3FFF) + 1;
    }
}

static gso_result scan_webp(gso_image_file *file, gso_error *error)
{
    const size_t riff_size = gso_read_little_endian(file->bytes.data + 4, 4);
    if (riff_size < 4 || riff_size > file->bytes.size - 8) {
        return gso_error_set(error, GSO_ERROR_FORMAT, "the WebP file is truncated");
    }
    gso_span rest = {file->bytes.data + 12, riff_size - 4};
    while (rest.size >= 8) {
        const size_t size = gso_read_little_endian(rest.data + 4, 4);
        if (size > rest.size - 8) {
            return gso_error_set(error, GSO_ERROR_FORMAT, "the WebP file has a truncated chunk");
        }
        note_webp_chunk(file, rest, (gso_span){rest.data + 8, size});
        const bool padded = size % 2 == 1 && size < rest.size - 8;
        rest = gso_span_from(rest, 8 + size + padded);
    }
    return GSO_OK;
}

static gso_result scan_by_codec(gso_image_file *file, gso_error *error)
{
    switch (file->codec) {
    case GSO_CODEC_PNG:
        return gso_scan_png(file, error);
    case GSO_CODEC_JPEG:
        return gso_scan_jpeg(file, error);
    case GSO_CODEC_WEBP:
        return scan_webp(file, error);
#ifdef GSO_HAS_AVIF
    case GSO_CODEC_AVIF:
        return gso_scan_avif(file, error);
#endif
#ifdef GSO_HAS_GIF
    case GSO_CODEC_GIF:
        return gso_scan_gif(file, error);
#endif
    case GSO_CODEC_KTX2:
        return gso_scan_ktx2(file, error);
    case GSO_CODEC_EXR:
        return gso_scan_exr(file, error);
    default:
        return gso_stb_scan(file, error);
    }
}

gso_result gso_image_scan(gso_image_file *file, gso_error *error)
{
    file->format = file->codec == GSO_CODEC_HDR ? GSO_FORMAT_RGBA32F : GSO_FORMAT_RGBA8;
    file->orientation = 1;
    GSO_TRY(scan_by_codec(file, error));
    gso_image_file_finish_mending(file);
    if (file->profile.failed || file->mended.failed ||
        (file->credits && gso_credits_failed(file->credits))) {
        return gso_error_set(error, GSO_ERROR_OUT_OF_MEMORY, "out of memory");
    }
    return GSO_OK;
}
