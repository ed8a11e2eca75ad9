#include "image/embed.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/numbers.h"
#include "image/stb.h"

enum {
    MAX_CREDIT_SIZE = 4096, /* so that both fit a JPEG segment, however they are escaped */
    MAX_PROFILE_SIZE = 4 << 20,
    PROFILE_PIECE_SIZE = 65519, /* what a JPEG segment has room for */
    MARKER_EXIF = 0xE1,
    MARKER_PROFILE = 0xE2,
    PNG_HEADER_END = 33,
    RIFF_HEADER_SIZE = 12,
    EXTENDED_HEADER_END = 30,
    WEBP_HAS_XMP = 0x04,
    WEBP_HAS_EXIF = 0x08,
    WEBP_HAS_ALPHA = 0x10,
    WEBP_HAS_PROFILE = 0x20
};

static gso_result prepare_credits(const gso_image_metadata *metadata, gso_embedding *embedding,
                                  gso_error *error)
{
    const char *const texts[GSO_CREDIT_COUNT] = {metadata->creator, metadata->copyright};
    gso_credits *credits = &embedding->credits;
    for (gso_credit credit = 0; credit < GSO_CREDIT_COUNT; credit++) {
        gso_credits_offer(credits, credit, gso_span_of_string(texts[credit] ? texts[credit] : ""));
        if (credits->texts[credit].length > MAX_CREDIT_SIZE) {
            return gso_error_set(error, GSO_ERROR_LIMIT,
                                 "a creator or copyright of %zu bytes is over the limit of %d",
                                 credits->texts[credit].length, MAX_CREDIT_SIZE);
        }
    }
    if (!gso_credits_are_empty(credits)) {
        gso_credits_write_exif(credits, &embedding->exif);
        gso_credits_write_xmp(credits, &embedding->xmp);
    }
    return gso_credits_failed(credits) || embedding->exif.failed || embedding->xmp.failed
               ? gso_error_set(error, GSO_ERROR_OUT_OF_MEMORY, "out of memory")
               : GSO_OK;
}

gso_result gso_embedding_prepare(const gso_image_save_desc *desc, gso_embedding *embedding,
                                 gso_error *error)
{
    *embedding = (gso_embedding){
        .credits = gso_credits_begin(&desc->allocator),
        .exif.allocator = &desc->allocator,
        .xmp.allocator = &desc->allocator,
    };
    if (!desc->metadata) {
        return GSO_OK;
    }
    if (!GSO_DESC_IS_VALID(desc->metadata)) {
        return gso_error_set(error, GSO_ERROR_INVALID_ARGUMENT, "the metadata is not initialised");
    }
    const gso_span profile = gso_metadata_profile(desc->metadata);
    if (profile.size > MAX_PROFILE_SIZE) {
        return gso_error_set(error, GSO_ERROR_LIMIT,
                             "a colour profile of %zu bytes is over the limit of 4 MiB",
                             profile.size);
    }
    if (profile.size > 0 && !gso_gamut_read(profile, &embedding->gamut)) {
        return gso_error_set(error, GSO_ERROR_INVALID_ARGUMENT,
                             "the colour profile is damaged, or is not for RGB");
    }
    return prepare_credits(desc->metadata, embedding, error);
}

void gso_embedding_free(gso_embedding *embedding)
{
    gso_credits_free(&embedding->credits);
    gso_text_free(&embedding->exif);
    gso_text_free(&embedding->xmp);
}

static void append_segment(gso_text *output, unsigned marker, gso_span name, gso_span body)
{
    if (body.size > 0) {
        gso_append_big_endian(output, 0xFF00 | marker, 2);
        gso_append_big_endian(output, (uint32_t)(2 + name.size + body.size), 2);
        gso_text_append_span(output, name.data, name.size);
        gso_text_append_span(output, body.data, body.size);
    }
}

/* Both encoders start with JFIF's segment, which has to stay first. */
static void embed_in_jpeg(const gso_embedding *embedding, gso_span file, gso_text *output)
{
    const size_t start = 4 + gso_read_big_endian(file.data + 4, 2);
    gso_text_append_span(output, file.data, start);
    append_segment(output, MARKER_EXIF, GSO_SPAN_OF("Exif\0\0"),
                   gso_span_of_text(&embedding->exif));
    append_segment(output, MARKER_EXIF, GSO_SPAN_OF(GSO_JPEG_XMP_NAME),
                   gso_span_of_text(&embedding->xmp));
    const gso_span profile = embedding->gamut.profile;
    const size_t count = gso_divide_up(profile.size, PROFILE_PIECE_SIZE);
    for (size_t index = 0; index < count; index++) {
        unsigned char name[14] = "ICC_PROFILE";
        name[12] = (unsigned char)(index + 1);
        name[13] = (unsigned char)count;
        gso_span piece = gso_span_from(profile, index * PROFILE_PIECE_SIZE);
        piece.size = gso_min_size(piece.size, PROFILE_PIECE_SIZE);
        append_segment(output, MARKER_PROFILE, (gso_span){name, sizeof name}, piece);
    }
    gso_text_append_span(output, file.data + start, file.size - start);
}

static void embed_in_png(const gso_embedding *embedding, gso_span file, gso_text *output)
{
    gso_text_append_span(output, file.data, PNG_HEADER_END);
    if (embedding->gamut.profile.size > 0) {
        static const char name_and_method[] = "ICC profile\0";
        gso_text body = {.allocator = output->allocator};
        gso_text_append_span(&body, name_and_method, sizeof name_and_method);
        gso_stb_deflate(embedding->gamut.profile, &body);
        gso_png_append_chunk(output, "iCCP", body.data, body.length);
        output->failed |= body.failed;
        gso_text_free(&body);
    }
    if (embedding->exif.length > 0) {
        gso_png_append_chunk(output, "eXIf", embedding->exif.data, embedding->exif.length);
        gso_credits_write_png(&embedding->credits, output);
    }
    gso_text_append_span(output, file.data + PNG_HEADER_END, file.size - PNG_HEADER_END);
}

static void append_riff_chunk(gso_text *output, const char *type, gso_span body)
{
    if (body.size > 0) {
        unsigned char size[4];
        gso_store_little_endian(size, (uint32_t)body.size, sizeof size);
        gso_text_append(output, type);
        gso_text_append_span(output, size, sizeof size);
        gso_text_append_span(output, body.data, body.size);
        gso_text_append_span(output, "", body.size % 2);
    }
}

/* Only the extended format has metadata. The encoder uses that for lossy alpha alone. A lossless
 * stream's header has its bit for alpha in the same place of a byte. */
static void embed_in_webp(const gso_embedding *embedding, const gso_image *image, gso_span file,
                          gso_text *output)
{
    const bool extended = GSO_SPAN_HAS(file, RIFF_HEADER_SIZE, "VP8X");
    const gso_span pixels = gso_span_from(file, extended ? EXTENDED_HEADER_END : RIFF_HEADER_SIZE);
    const bool has_alpha =
        extended || (GSO_SPAN_HAS(pixels, 0, "VP8L") && (pixels.data[12] & WEBP_HAS_ALPHA));
    unsigned char header[10] = {0};
    header[0] |= has_alpha ? WEBP_HAS_ALPHA : 0;
    header[0] |= embedding->gamut.profile.size > 0 ? WEBP_HAS_PROFILE : 0;
    header[0] |= embedding->exif.length > 0 ? WEBP_HAS_EXIF | WEBP_HAS_XMP : 0;
    gso_store_little_endian(header + 4, (uint32_t)image->width - 1, 3);
    gso_store_little_endian(header + 7, (uint32_t)image->height - 1, 3);

    gso_text_append_span(output, file.data, RIFF_HEADER_SIZE);
    append_riff_chunk(output, "VP8X", (gso_span){header, sizeof header});
    append_riff_chunk(output, "ICCP", embedding->gamut.profile);
    gso_text_append_span(output, pixels.data, pixels.size);
    append_riff_chunk(output, "EXIF", gso_span_of_text(&embedding->exif));
    append_riff_chunk(output, "XMP ", gso_span_of_text(&embedding->xmp));
    if (!output->failed) {
        gso_store_little_endian((unsigned char *)output->data + 4, (uint32_t)output->length - 8, 4);
    }
}

void gso_embed(const gso_embedding *embedding, gso_image_codec codec, const gso_image *image,
               gso_text *file)
{
    if (file->failed || (embedding->gamut.profile.size == 0 && embedding->exif.length == 0)) {
        return;
    }
    gso_text output = {.allocator = file->allocator};
    if (codec == GSO_CODEC_PNG) {
        embed_in_png(embedding, gso_span_of_text(file), &output);
    } else if (codec == GSO_CODEC_JPEG) {
        embed_in_jpeg(embedding, gso_span_of_text(file), &output);
    } else if (codec == GSO_CODEC_WEBP) {
        embed_in_webp(embedding, image, gso_span_of_text(file), &output);
    } else {
        return;
    }
    gso_text_free(file);
    *file = output;
}
