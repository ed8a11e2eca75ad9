#include "base/error.h"
#include "image/codecs.h"
#include "image/image_internal.h"

#include <setjmp.h>
#include <stdio.h>

#include <jpeglib.h>

#include <jerror.h>

enum {
    MAX_SCANS = 256, /* each scan is a pass over the whole image, however few bytes it has */
    FULL_CHROMA_QUALITY = 90
};

/* Only libjpeg-turbo takes four bytes to a pixel. For IJG's library, rows are repacked. */
#ifdef JCS_EXTENSIONS
#define LIBRARY_NAME "libjpeg-turbo"
#define COLOR_LAYOUT JCS_EXT_RGBA
#define COLOR_BYTES 4
#else
#define LIBRARY_NAME "libjpeg"
#define COLOR_LAYOUT JCS_RGB
#define COLOR_BYTES 3
#endif

const char *gso_libjpeg_name(void)
{
    return LIBRARY_NAME;
}

typedef struct guard {
    struct jpeg_error_mgr manager;
    jmp_buf escape;
    bool met_stray_bytes;
} guard;

static void escape(j_common_ptr codec)
{
    longjmp(((guard *)codec->err)->escape, 1);
}

/* libjpeg only warns of damage, and invents the pixels. Harmless oddities are let through. */
static void escape_if_damaged(j_common_ptr codec, int level)
{
    const int code = codec->err->msg_code;
    const bool harmless = code == JWRN_EXTRANEOUS_DATA || code == JWRN_JFIF_MAJOR ||
                          code == JWRN_ADOBE_XFORM || code == JWRN_NOT_SEQUENTIAL;
    if (level < 0 && !harmless) {
        escape(codec);
    }
    ((guard *)codec->err)->met_stray_bytes |= code == JWRN_EXTRANEOUS_DATA;
}

static struct jpeg_error_mgr *install(guard *installed)
{
    jpeg_std_error(&installed->manager);
    installed->met_stray_bytes = false;
    installed->manager.error_exit = escape;
    installed->manager.emit_message = escape_if_damaged;
    return &installed->manager;
}

static void limit_scans(j_common_ptr codec)
{
    if (((j_decompress_ptr)codec)->input_scan_number > MAX_SCANS) {
        ERREXIT1(codec, JERR_BAD_SCAN_SCRIPT, MAX_SCANS);
    }
}

static unsigned choose_divisor(const gso_decoding *decoding)
{
    unsigned divisor = 8;
    while (divisor > 1 && (decoding->file->width / divisor < decoding->least_width ||
                           decoding->file->height / divisor < decoding->least_height)) {
        divisor /= 2;
    }
    return divisor;
}

static JSAMPROW row_of(const gso_image *image, JDIMENSION y)
{
    return (JSAMPROW)image->pixels + (size_t)y * (size_t)image->width * 4;
}

static void add_alpha(JSAMPROW row, size_t width)
{
    for (size_t x = width; x-- > 0;) {
        memmove(row + 4 * x, row + 3 * x, 3);
        row[4 * x + 3] = 255;
    }
}

static JSAMPROW without_alpha(const JSAMPLE *row, size_t width, JSAMPROW packed)
{
    for (size_t x = 0; x < width; x++) {
        memcpy(packed + 3 * x, row + 4 * x, 3);
    }
    return packed;
}

static gso_result decompress(j_decompress_ptr codec, gso_decoding *decoding, gso_error *error)
{
    jpeg_mem_src(codec, decoding->file->bytes.data, (unsigned long)decoding->file->bytes.size);
    jpeg_read_header(codec, TRUE);
    if (codec->image_width != decoding->file->width ||
        codec->image_height != decoding->file->height) {
        return gso_error_set(error, GSO_ERROR_FORMAT, "the JPEG's frame header is damaged");
    }
    decoding->cmyk = codec->num_components == 4;
    codec->out_color_space = decoding->cmyk ? JCS_CMYK : COLOR_LAYOUT;
    const unsigned divisor = choose_divisor(decoding);
    codec->scale_num = 1;
    codec->scale_denom = divisor;
    jpeg_start_decompress(codec);

    const gso_image_desc desc = {
        .width = (int)codec->output_width,
        .height = (int)codec->output_height,
        .allocator = decoding->allocator,
    };
    GSO_TRY(gso_image_allocate(&desc, &decoding->image, error));
    while (codec->output_scanline < codec->output_height) {
        JSAMPROW row = row_of(&decoding->image, codec->output_scanline);
        jpeg_read_scanlines(codec, &row, 1);
        if (codec->output_components == 3) {
            add_alpha(row, codec->output_width);
        }
    }
    jpeg_finish_decompress(codec);
    if (((guard *)codec->err)->met_stray_bytes) {
        decoding->damage = "the JPEG file has stray bytes after its pixel data";
    }
    return gso_image_stretch(&decoding->image, (double)codec->image_width / divisor,
                             (double)codec->image_height / divisor, error);
}

static gso_result explain(j_common_ptr codec, gso_error *error)
{
    if (codec->err->msg_code == JWRN_JPEG_EOF) {
        return gso_error_set(error, GSO_ERROR_FORMAT, "the JPEG file is truncated");
    }
    char message[JMSG_LENGTH_MAX];
    codec->err->format_message(codec, message);
    const bool memory = codec->err->msg_code == JERR_OUT_OF_MEMORY;
    return gso_error_set(error, memory ? GSO_ERROR_OUT_OF_MEMORY : GSO_ERROR_FORMAT,
                         "cannot decode the JPEG file: %s", message);
}

static gso_result decompress_guarded(j_decompress_ptr codec, struct jpeg_progress_mgr *progress,
                                     gso_decoding *decoding, gso_error *error)
{
    if (setjmp(((guard *)codec->err)->escape) != 0) {
        return explain((j_common_ptr)codec, error);
    }
    jpeg_create_decompress(codec);
    codec->progress = progress;
    return decompress(codec, decoding, error);
}

gso_result gso_libjpeg_decode(gso_decoding *decoding, gso_error *error)
{
    guard errors;
    struct jpeg_progress_mgr progress = {.progress_monitor = limit_scans};
    struct jpeg_decompress_struct codec = {.err = install(&errors)};
    const gso_result result = decompress_guarded(&codec, &progress, decoding, error);
    jpeg_destroy_decompress(&codec);
    return result;
}

typedef struct destination {
    struct jpeg_destination_mgr manager;
    gso_text *output;
    JOCTET buffer[16384];
} destination;

static void start_buffer(j_compress_ptr codec)
{
    destination *to = (destination *)codec->dest;
    to->manager.next_output_byte = to->buffer;
    to->manager.free_in_buffer = sizeof to->buffer;
}

static boolean flush_full_buffer(j_compress_ptr codec)
{
    destination *to = (destination *)codec->dest;
    gso_text_append_span(to->output, to->buffer, sizeof to->buffer);
    start_buffer(codec);
    return TRUE;
}

static void flush_last_buffer(j_compress_ptr codec)
{
    destination *to = (destination *)codec->dest;
    gso_text_append_span(to->output, to->buffer, sizeof to->buffer - to->manager.free_in_buffer);
}

static void compress(j_compress_ptr codec, const gso_image *image, const gso_image_save_desc *desc)
{
    codec->image_width = (JDIMENSION)image->width;
    codec->image_height = (JDIMENSION)image->height;
    codec->input_components = COLOR_BYTES;
    codec->in_color_space = COLOR_LAYOUT;
    jpeg_set_defaults(codec);
    jpeg_set_quality(codec, desc->quality, TRUE);
    if (desc->quality >= FULL_CHROMA_QUALITY) {
        codec->comp_info[0].h_samp_factor = 1;
        codec->comp_info[0].v_samp_factor = 1;
    }
    if (desc->progressive) {
        jpeg_simple_progression(codec);
    }
    jpeg_start_compress(codec, TRUE);
    JSAMPROW packed =
        codec->mem->alloc_sarray((j_common_ptr)codec, JPOOL_IMAGE, 3 * codec->image_width, 1)[0];
    while (codec->next_scanline < codec->image_height) {
        JSAMPROW row = row_of(image, codec->next_scanline);
        row = COLOR_BYTES == 3 ? without_alpha(row, codec->image_width, packed) : row;
        jpeg_write_scanlines(codec, &row, 1);
    }
    jpeg_finish_compress(codec);
}

static void compress_guarded(j_compress_ptr codec, destination *to, const gso_image *image,
                             const gso_image_save_desc *desc)
{
    if (setjmp(((guard *)codec->err)->escape) != 0) {
        to->output->failed = true;
        return;
    }
    jpeg_create_compress(codec);
    codec->dest = &to->manager;
    compress(codec, image, desc);
}

void gso_libjpeg_encode(const gso_image *image, const gso_image_save_desc *desc, gso_text *output)
{
    guard errors;
    destination to = {
        .manager = {.init_destination = start_buffer,
                    .empty_output_buffer = flush_full_buffer,
                    .term_destination = flush_last_buffer},
        .output = output,
    };
    struct jpeg_compress_struct codec = {.err = install(&errors)};
    compress_guarded(&codec, &to, image, desc);
    jpeg_destroy_compress(&codec);
}
