/* OpenEXR through TinyEXR: reads the data window of one layer, at full size. */
#include "base/error.h"
#include "base/memory.h"
#include "base/numbers.h"
#include "image/codecs.h"
#include "image/image_internal.h"

#include <stdlib.h>
#include <tinyexr.h>

enum {
    NO_CHANNEL = -1
};

/* Which of the file's channels give red, green, blue and alpha. */
typedef struct exr_layer {
    int channels[4];
} exr_layer;

/* A channel's name is its layer's, a dot, and a letter; or the letter alone. */
static size_t prefix_length(const char *name)
{
    const char *dot = strrchr(name, '.');
    return dot ? (size_t)(dot - name) + 1 : 0;
}

static int find_channel(const EXRHeader *header, const char *sibling, const char *letter)
{
    const size_t length = prefix_length(sibling);
    for (int i = 0; i < header->num_channels; i++) {
        const char *name = header->channels[i].name;
        if (strncmp(name, sibling, length) == 0 && strcmp(name + length, letter) == 0) {
            return i;
        }
    }
    return NO_CHANNEL;
}

/* Without colours it is grey, from its luminance or its only channel. */
static exr_layer layer_of(const EXRHeader *header, const char *sibling)
{
    static const char *const letters[] = {"R", "G", "B", "A"};
    exr_layer layer;
    for (int i = 0; i < 4; i++) {
        layer.channels[i] = find_channel(header, sibling, letters[i]);
    }
    int *rgb = layer.channels;
    if (header->num_channels == 1) {
        layer = (exr_layer){{0, 0, 0, NO_CHANNEL}};
    } else if (rgb[0] == NO_CHANNEL && rgb[1] == NO_CHANNEL && rgb[2] == NO_CHANNEL) {
        rgb[0] = rgb[1] = rgb[2] = find_channel(header, sibling, "Y");
    }
    return layer;
}

static bool has_color(exr_layer layer)
{
    return layer.channels[0] != NO_CHANNEL || layer.channels[1] != NO_CHANNEL ||
           layer.channels[2] != NO_CHANNEL;
}

/* The unnamed layer, or else the one that Blender calls Combined, or else the first. */
static exr_layer choose_layer(const EXRHeader *header)
{
    exr_layer layer = layer_of(header, "");
    for (int i = 0; i < header->num_channels && !has_color(layer); i++) {
        if (strstr(header->channels[i].name, "Combined.")) {
            layer = layer_of(header, header->channels[i].name);
        }
    }
    for (int i = 0; i < header->num_channels && !has_color(layer); i++) {
        layer = layer_of(header, header->channels[i].name);
    }
    return layer;
}

static float sample_at(const EXRHeader *header, unsigned char *const *planes, int channel,
                       size_t index)
{
    const void *plane = planes[channel];
    return header->pixel_types[channel] == TINYEXR_PIXELTYPE_UINT
               ? (float)((const uint32_t *)plane)[index]
               : ((const float *)plane)[index];
}

/* OpenEXR's colours are premultiplied. Light with no alpha at all is kept as it is. */
static void copy_tile(const EXRHeader *header, exr_layer layer, const EXRTile *tile, int stride,
                      gso_image *image)
{
    const int width = gso_min_int(tile->width, image->width - tile->offset_x);
    const int height = gso_min_int(tile->height, image->height - tile->offset_y);
    for (int y = 0; y < height; y++) {
        const size_t first = (size_t)(tile->offset_y + y) * (size_t)image->width;
        float *pixel = (float *)image->pixels + 4 * (first + (size_t)tile->offset_x);
        for (int x = 0; x < width; x++, pixel += 4) {
            const size_t index = (size_t)y * (size_t)stride + (size_t)x;
            for (int i = 0; i < 4; i++) {
                pixel[i] = layer.channels[i] == NO_CHANNEL
                               ? (float)(i == 3)
                               : sample_at(header, tile->images, layer.channels[i], index);
            }
            for (int i = 0; i < 3 && pixel[3] > 0.0f && pixel[3] < 1.0f; i++) {
                pixel[i] /= pixel[3];
            }
        }
    }
}

static void copy_pixels(const EXRHeader *header, exr_layer layer, const EXRImage *planes,
                        gso_image *image)
{
    if (!planes->tiles) {
        const EXRTile whole = {
            .width = planes->width, .height = planes->height, .images = planes->images};
        copy_tile(header, layer, &whole, planes->width, image);
    }
    for (int i = 0; planes->tiles && i < planes->num_tiles; i++) {
        EXRTile tile = planes->tiles[i];
        tile.offset_x *= header->tile_size_x;
        tile.offset_y *= header->tile_size_y;
        copy_tile(header, layer, &tile, header->tile_size_x, image);
    }
}

static gso_result explain(int result, const char *const *message, gso_error *error)
{
    if (result == TINYEXR_SUCCESS) {
        return GSO_OK;
    }
    const char *cause = *message ? *message : "its data is not valid";
    return gso_error_set(error, GSO_ERROR_FORMAT, "the OpenEXR file is damaged: %.*s",
                         (int)strcspn(cause, ".\n"), cause);
}

/* TinyEXR flips a picture whose rows were merely written last to first, and would decode all the
 * mipmaps. */
static void ask_for_plain_floats(EXRHeader *header)
{
    header->line_order = 0;
    header->tile_level_mode = TINYEXR_TILE_ONE_LEVEL;
    header->chunk_count = 0;
    for (int i = 0; i < header->num_channels; i++) {
        if (header->pixel_types[i] == TINYEXR_PIXELTYPE_HALF) {
            header->requested_pixel_types[i] = TINYEXR_PIXELTYPE_FLOAT;
        }
    }
}

static gso_result decode(gso_decoding *decoding, EXRHeader *header, EXRImage *planes,
                         const char **message, gso_error *error)
{
    const gso_image_file *file = decoding->file;
    const gso_span bytes = file->bytes;
    EXRVersion version;
    GSO_TRY(explain(ParseEXRVersionFromMemory(&version, bytes.data, bytes.size), message, error));
    GSO_TRY(explain(ParseEXRHeaderFromMemory(header, &version, bytes.data, bytes.size, message),
                    message, error));
    const exr_layer layer = choose_layer(header);
    if (!has_color(layer)) {
        return gso_error_set(error, GSO_ERROR_UNSUPPORTED,
                             "the OpenEXR file has no channel named R, G, B or Y");
    }
    ask_for_plain_floats(header);
    /* On failure it frees as many planes as this says, and leaves their pointers dangling. */
    EXRImage loaded = {.num_channels = header->num_channels};
    GSO_TRY(explain(LoadEXRImageFromMemory(&loaded, header, bytes.data, bytes.size, message),
                    message, error));
    *planes = loaded;
    const gso_image_desc desc = {(int)file->width, (int)file->height, GSO_FORMAT_RGBA32F,
                                 GSO_COLOR_SPACE_LINEAR, .allocator = decoding->allocator};
    GSO_TRY(gso_image_allocate(&desc, &decoding->image, error));
    copy_pixels(header, layer, planes, &decoding->image);
    return GSO_OK;
}

gso_result gso_exr_decode(gso_decoding *decoding, gso_error *error)
{
    EXRHeader header;
    EXRImage planes;
    const char *message = NULL;
    InitEXRHeader(&header);
    InitEXRImage(&planes);
    const gso_result result = decode(decoding, &header, &planes, &message, error);
    FreeEXRErrorMessage(message);
    FreeEXRImage(&planes);
    FreeEXRHeader(&header);
    return result;
}

static void copy_channel(const gso_image *image, int channel, unsigned char *plane)
{
    const size_t pixel_size = gso_image_pixel_size(image);
    const size_t size = gso_image_channel_size(image);
    const unsigned char *first = (const unsigned char *)image->pixels + (size_t)channel * size;
    for (size_t index = 0; index < gso_image_pixel_count(image); index++) {
        memcpy(plane + index * size, first + index * pixel_size, size);
    }
}

/* A file lists its channels alphabetically, which is the reverse of their order in a pixel. */
void gso_exr_encode(const gso_image *image, gso_text *output)
{
    const int count = gso_image_channel_count(image);
    const size_t plane_size = gso_image_pixel_count(image) * gso_image_channel_size(image);
    unsigned char *values = gso_allocate(output->allocator, (size_t)count, plane_size);
    if (!values) {
        output->failed = true;
        return;
    }
    EXRChannelInfo channels[4] = {0};
    unsigned char *planes[4];
    int types[4];
    for (int i = 0; i < count; i++) {
        const int channel = count - 1 - i;
        channels[i].name[0] = (count == 1 ? "Y" : "RGBA")[channel];
        types[i] = gso_image_channel_size(image) == sizeof(float) ? TINYEXR_PIXELTYPE_FLOAT
                                                                  : TINYEXR_PIXELTYPE_HALF;
        planes[i] = values + (size_t)i * plane_size;
        copy_channel(image, channel, planes[i]);
    }
    const EXRHeader header = {
        .pixel_aspect_ratio = 1.0f,
        .screen_window_width = 1.0f,
        .channels = channels,
        .pixel_types = types,
        .num_channels = count,
        .compression_type = TINYEXR_COMPRESSIONTYPE_ZIP,
        .requested_pixel_types = types,
    };
    const EXRImage planar = {
        .images = planes, .width = image->width, .height = image->height, .num_channels = count};
    unsigned char *file = NULL;
    const size_t size = SaveEXRImageToMemory(&planar, &header, &file, NULL);
    gso_deallocate(output->allocator, values);
    if (file) {
        gso_text_append_span(output, file, size);
    }
    output->failed = output->failed || !file;
    free(file);
}
