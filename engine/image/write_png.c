/* PNG without libspng. stb_image_write has no 16-bit output, so only its compressor is used. */
#include "base/memory.h"
#include "image/codecs.h"
#include "image/image_internal.h"
#include "image/png_chunks.h"
#include "image/stb.h"

enum {
    FILTER_SUBTRACT_LEFT = 1,
    COLOR_TYPE_GREY = 0,
    COLOR_TYPE_RGBA = 6
};

static void filter_row(const gso_image *image, size_t y, unsigned char *row)
{
    const size_t pixel_size = gso_image_pixel_size(image);
    const size_t size = (size_t)image->width * pixel_size;
    const bool wide = gso_image_channel_size(image) == 2;
    *row++ = FILTER_SUBTRACT_LEFT;
    memcpy(row, (const unsigned char *)image->pixels + y * size, size);
    for (size_t offset = 0; wide && offset < size; offset += 2) {
        uint16_t word = 0;
        memcpy(&word, row + offset, sizeof word);
        gso_store_big_endian(row + offset, word, sizeof word);
    }
    for (size_t offset = size; offset-- > pixel_size;) {
        row[offset] = (unsigned char)(row[offset] - row[offset - pixel_size]);
    }
}

static void compress_rows(const gso_image *image, gso_text *stream)
{
    const size_t row_size = (size_t)image->width * gso_image_pixel_size(image);
    const size_t height = (size_t)image->height;
    unsigned char *rows = gso_allocate(stream->allocator, height, row_size + 1);
    if (!rows) {
        stream->failed = true;
        return;
    }
    for (size_t y = 0; y < height; y++) {
        filter_row(image, y, rows + y * (row_size + 1));
    }
    gso_stb_deflate((gso_span){rows, height * (row_size + 1)}, stream);
    gso_deallocate(stream->allocator, rows);
}

void gso_write_png(const gso_image *image, gso_text *output)
{
    unsigned char header[13] = {0};
    gso_store_big_endian(header, (uint32_t)image->width, 4);
    gso_store_big_endian(header + 4, (uint32_t)image->height, 4);
    header[8] = (unsigned char)(8 * gso_image_channel_size(image));
    header[9] = gso_image_channel_count(image) == 1 ? COLOR_TYPE_GREY : COLOR_TYPE_RGBA;

    gso_text stream = {.allocator = output->allocator};
    compress_rows(image, &stream);
    output->failed = output->failed || stream.failed;
    gso_text_append(output, "\x89PNG\r\n\x1A\n");
    gso_png_append_chunk(output, "IHDR", header, sizeof header);
    gso_png_append_chunk(output, "IDAT", stream.data, stream.length);
    gso_png_append_chunk(output, "IEND", "", 0);
    gso_text_free(&stream);
}
