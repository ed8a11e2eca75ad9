/* An OpenEXR file's header and table of chunks, by "The OpenEXR File Layout". TinyEXR trusts what
 * they say, so they are checked here first. */
#include "image/scan.h"

#include "base/error.h"
#include "base/numbers.h"

enum {
    TILED_FLAG = 0x200,
    DEEP_OR_MULTIPART_FLAGS = 0x1800,
    CHANNEL_FIELDS_SIZE = 16,
    MOST_CHANNELS = 64,
    LARGEST_COORDINATE = 1 << 20,
    RIPMAP_MODE = 2,
    HALF_TYPE = 1,
    PIZ_METHOD = 4,
    GREATEST_RATIO = 1032 /* deflate's, which RLE and PIZ do not reach */
};

typedef struct exr_header {
    gso_span channels;
    gso_span compression;
    gso_span window;
    gso_span tiles;
    uint64_t pixel_size;
} exr_header;

static gso_result damaged(const char *part, gso_error *error)
{
    return gso_error_set(error, GSO_ERROR_FORMAT, "the OpenEXR file's %s is truncated or damaged",
                         part);
}

static int32_t read_integer(gso_span bytes, size_t offset)
{
    return (int32_t)gso_read_little_endian(bytes.data + offset, 4);
}

/* NULL if it has no end. */
static const char *take_name(gso_span *rest)
{
    const unsigned char *end = memchr(rest->data, 0, rest->size);
    const char *name = end ? (const char *)rest->data : NULL;
    *rest = gso_span_from(*rest, end ? (size_t)(end - rest->data) + 1 : rest->size);
    return name;
}

static gso_span *place_of(exr_header *header, const char *attribute)
{
    const struct {
        const char *name;
        gso_span *place;
    } known[] = {{"channels", &header->channels},
                 {"compression", &header->compression},
                 {"dataWindow", &header->window},
                 {"tiles", &header->tiles}};
    for (int i = 0; i < GSO_COUNT(known); i++) {
        if (strcmp(attribute, known[i].name) == 0) {
            return known[i].place;
        }
    }
    return NULL;
}

static gso_result take_attributes(gso_span *rest, exr_header *header, gso_error *error)
{
    for (const char *name = take_name(rest); !name || name[0]; name = take_name(rest)) {
        if (!take_name(rest) || rest->size < 4 ||
            gso_read_little_endian(rest->data, 4) > rest->size - 4) {
            return damaged("header", error);
        }
        const gso_span value = {rest->data + 4, gso_read_little_endian(rest->data, 4)};
        gso_span *place = name ? place_of(header, name) : NULL;
        if (place && place->data) {
            return damaged("header", error);
        }
        if (place) {
            *place = value;
        }
        *rest = gso_span_from(*rest, 4 + value.size);
    }
    return header->channels.size > 1 && header->compression.size == 1 && header->window.size == 16
               ? GSO_OK
               : damaged("header", error);
}

static gso_result count_channels(exr_header *header, int *count, gso_error *error)
{
    gso_span list = header->channels;
    for (const char *name = take_name(&list); !name || name[0]; name = take_name(&list)) {
        if (list.size < CHANNEL_FIELDS_SIZE || gso_read_little_endian(list.data, 4) > 2) {
            return damaged("list of channels", error);
        }
        if (read_integer(list, 8) != 1 || read_integer(list, 12) != 1) {
            return gso_error_set(error, GSO_ERROR_UNSUPPORTED,
                                 "OpenEXR's subsampled channels are not supported; save it as RGB");
        }
        if (++*count > MOST_CHANNELS) {
            return gso_error_set(error, GSO_ERROR_LIMIT,
                                 "the OpenEXR file has more than %d channels", MOST_CHANNELS);
        }
        header->pixel_size += read_integer(list, 0) == HALF_TYPE ? 2 : 4;
        list = gso_span_from(list, CHANNEL_FIELDS_SIZE);
    }
    return *count > 0 ? GSO_OK : damaged("list of channels", error);
}

static gso_result read_size(gso_span window, gso_image_file *file, gso_error *error)
{
    int64_t box[4];
    for (size_t i = 0; i < 4; i++) {
        box[i] = read_integer(window, 4 * i);
        if (box[i] < -LARGEST_COORDINATE || box[i] > LARGEST_COORDINATE) {
            return gso_error_set(
                error, GSO_ERROR_LIMIT,
                "the OpenEXR file's data window reaches past the limit of %d from the origin",
                LARGEST_COORDINATE);
        }
    }
    file->width = (uint32_t)(box[2] - box[0] + 1);
    file->height = (uint32_t)(box[3] - box[1] + 1);
    return box[2] >= box[0] && box[3] >= box[1] ? GSO_OK : damaged("data window", error);
}

/* The pixels that one chunk holds. */
static gso_result read_chunk_size(const exr_header *header, const gso_image_file *file,
                                  uint32_t size[2], gso_error *error)
{
    static const uint32_t rows[] = {1, 1, 1, 16, 32}; /* none, RLE, ZIPS, ZIP and PIZ */
    static const char *const others[] = {"PXR24", "B44", "B44A", "DWAA", "DWAB"};
    const int method = header->compression.data[0];
    if (method >= GSO_COUNT(rows)) {
        const int other = method - GSO_COUNT(rows);
        return gso_error_set(error, GSO_ERROR_UNSUPPORTED,
                             "OpenEXR's %s compression is not supported; save it with ZIP or PIZ",
                             other < GSO_COUNT(others) ? others[other] : "newest");
    }
    size[0] = file->width;
    size[1] = rows[method];
    if (!header->tiles.data) {
        return GSO_OK;
    }
    if (header->tiles.size != 9 || (header->tiles.data[8] & 0xEF) > RIPMAP_MODE) {
        return damaged("size of tiles", error);
    }
    size[0] = gso_read_little_endian(header->tiles.data, 4);
    size[1] = gso_read_little_endian(header->tiles.data + 4, 4);
    const uint64_t pixels = (uint64_t)size[0] * size[1];
    return pixels > 0 && pixels <= (uint64_t)file->width * file->height + (1 << 16)
               ? GSO_OK
               : damaged("size of tiles", error);
}

/* PIZ data starts with a range of a bitmap, that range's bytes, and the length of the rest. */
static bool holds_piz_header(gso_span data)
{
    if (data.size < 8) {
        return false;
    }
    const size_t first = gso_read_little_endian(data.data, 2);
    const size_t last = gso_read_little_endian(data.data + 2, 2);
    const size_t bitmap = first <= last ? last - first + 1 : 0;
    return bitmap <= data.size - 8 &&
           gso_read_little_endian(data.data + 4 + bitmap, 4) <= data.size - 8 - bitmap;
}

/* A chunk that compression would not shrink is stored plain. */
static bool holds_pixels(const exr_header *header, gso_span data, uint64_t pixel_count)
{
    return header->compression.data[0] != PIZ_METHOD ||
           data.size == pixel_count * header->pixel_size || holds_piz_header(data);
}

/* The chunks of the full-size picture come first in the table, in order. Each says where it goes.
 */
static gso_result check_chunks(const exr_header *header, const gso_image_file *file, gso_span table,
                               const uint32_t size[2], gso_error *error)
{
    const uint64_t columns = ((uint64_t)file->width + size[0] - 1) / size[0];
    const uint64_t count = columns * (((uint64_t)file->height + size[1] - 1) / size[1]);
    const size_t prefix = header->tiles.data ? 20 : 8;
    if (count > table.size / (8 + prefix)) {
        return damaged("table of chunks", error);
    }
    /* TinyEXR takes a chunk that inflates to too little as if the rest were there. */
    if ((uint64_t)file->width * file->height * header->pixel_size / GREATEST_RATIO > table.size) {
        return damaged("pixel data", error);
    }
    for (size_t i = 0; i < count; i++) {
        const size_t offset = gso_read_little_endian(table.data + 8 * i, 4);
        if (read_integer(table, 8 * i + 4) != 0 || offset > file->bytes.size - prefix) {
            return damaged("pixel data", error);
        }
        const gso_span chunk = gso_span_from(file->bytes, offset);
        const bool in_place = header->tiles.data
                                  ? read_integer(chunk, 0) == (int64_t)(i % columns) &&
                                        read_integer(chunk, 4) == (int64_t)(i / columns)
                                  : read_integer(chunk, 0) ==
                                        read_integer(header->window, 4) + (int64_t)(i * size[1]);
        const gso_span data = {chunk.data + prefix,
                               gso_read_little_endian(chunk.data + prefix - 4, 4)};
        const uint64_t width = gso_min_size(size[0], file->width - (size_t)(i % columns) * size[0]);
        const uint64_t height =
            gso_min_size(size[1], file->height - (size_t)(i / columns) * size[1]);
        if (!in_place || data.size > chunk.size - prefix ||
            !holds_pixels(header, data, width * height)) {
            return damaged("pixel data", error);
        }
    }
    return GSO_OK;
}

gso_result gso_scan_exr(gso_image_file *file, gso_error *error)
{
    if (file->bytes.size < 8) {
        return damaged("header", error);
    }
    const uint32_t flags = gso_read_little_endian(file->bytes.data + 4, 4);
    if (flags & DEEP_OR_MULTIPART_FLAGS) {
        return gso_error_set(error, GSO_ERROR_UNSUPPORTED,
                             "deep and multi-part OpenEXR files are not supported");
    }
    gso_span rest = gso_span_from(file->bytes, 8);
    exr_header header = {0};
    uint32_t chunk_size[2] = {1, 1};
    GSO_TRY(take_attributes(&rest, &header, error));
    if (!(flags & TILED_FLAG) != !header.tiles.data) {
        return damaged("size of tiles", error);
    }
    GSO_TRY(count_channels(&header, &file->exr_channel_count, error));
    GSO_TRY(read_size(header.window, file, error));
    GSO_TRY(read_chunk_size(&header, file, chunk_size, error));
    file->format = GSO_FORMAT_RGBA32F;
    return check_chunks(&header, file, rest, chunk_size, error);
}
