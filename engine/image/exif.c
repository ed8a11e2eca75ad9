#include "image/exif.h"

#include "base/error.h"
#include "base/numbers.h"
#include "image/image_internal.h"

enum {
    TIFF_HEADER_SIZE = 8,
    ENTRY_SIZE = 12,
    ORIENTATION_TAG = 0x0112,
    TYPE_LONG = 4,
    BLOCK_SIDE = 32 /* small enough for both sides of a transposition to stay in the cache */
};

/* An entry of the first directory: a tag, a type, a count, and a value or its offset. */
typedef struct exif_entry {
    const unsigned char *bytes; /* NULL if there is none */
    gso_span tiff;
    uint32_t (*read)(const unsigned char *bytes, size_t size);
} exif_entry;

static exif_entry find_entry(gso_span exif, unsigned tag)
{
    const gso_span tiff = GSO_SPAN_HAS(exif, 0, "Exif\0\0") ? gso_span_from(exif, 6) : exif;
    const bool little = GSO_SPAN_HAS(tiff, 0, "II*\0");
    exif_entry found = {NULL, tiff, little ? gso_read_little_endian : gso_read_big_endian};
    if (tiff.size < TIFF_HEADER_SIZE || !(little || GSO_SPAN_HAS(tiff, 0, "MM\0*"))) {
        return found;
    }
    const size_t directory = found.read(tiff.data + 4, 4);
    if (directory > tiff.size - 2) {
        return found;
    }
    const size_t count = gso_min_size(found.read(tiff.data + directory, 2),
                                      (tiff.size - directory - 2) / ENTRY_SIZE);
    for (size_t index = 0; index < count && !found.bytes; index++) {
        const unsigned char *entry = tiff.data + directory + 2 + index * ENTRY_SIZE;
        found.bytes = found.read(entry, 2) == tag ? entry : NULL;
    }
    return found;
}

int gso_exif_orientation(gso_span exif)
{
    const exif_entry entry = find_entry(exif, ORIENTATION_TAG);
    if (!entry.bytes) {
        return 1;
    }
    const uint32_t value =
        entry.read(entry.bytes + 8, entry.read(entry.bytes + 2, 2) == TYPE_LONG ? 4 : 2);
    return value >= 1 && value <= 8 ? (int)value : 1;
}

gso_span gso_exif_text(gso_span exif, unsigned tag)
{
    const exif_entry entry = find_entry(exif, tag);
    if (!entry.bytes) {
        return (gso_span){0};
    }
    const size_t size = entry.read(entry.bytes + 4, 4);
    const size_t offset = entry.read(entry.bytes + 8, 4);
    if (size <= 4) {
        return (gso_span){entry.bytes + 8, size};
    }
    const bool is_inside = offset <= entry.tiff.size && size <= entry.tiff.size - offset;
    return is_inside ? (gso_span){entry.tiff.data + offset, size} : (gso_span){0};
}

/* Where the upright image's first pixel is in the stored one, and the bytes to its neighbours. */
typedef struct walk {
    const unsigned char *origin;
    ptrdiff_t right;
    ptrdiff_t down;
} walk;

static walk plan_walk(const gso_image *stored, int orientation)
{
    const bool from_right = orientation == 2 || orientation == 3 || orientation >= 7;
    const bool from_bottom =
        orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
    const ptrdiff_t pixel = (ptrdiff_t)gso_image_pixel_size(stored);
    const ptrdiff_t row = pixel * stored->width;
    const unsigned char *origin = stored->pixels;
    origin += from_right ? row - pixel : 0;
    origin += from_bottom ? row * (stored->height - 1) : 0;
    const ptrdiff_t across = from_right ? -pixel : pixel;
    const ptrdiff_t along = from_bottom ? -row : row;
    return gso_orientation_swaps_axes(orientation) ? (walk){origin, along, across}
                                                   : (walk){origin, across, along};
}

static void copy_block(const walk *from, gso_image *upright, int left, int top)
{
    const size_t pixel_size = gso_image_pixel_size(upright);
    const int right = gso_min_int(left + BLOCK_SIDE, upright->width);
    const int bottom = gso_min_int(top + BLOCK_SIDE, upright->height);
    for (int y = top; y < bottom; y++) {
        const unsigned char *source = from->origin + y * from->down;
        unsigned char *row =
            (unsigned char *)upright->pixels + (size_t)y * (size_t)upright->width * pixel_size;
        for (int x = left; x < right; x++) {
            /* A constant size makes the common case a single move. */
            if (pixel_size == 4) {
                memcpy(row + (size_t)x * 4, source + x * from->right, 4);
            } else {
                memcpy(row + (size_t)x * pixel_size, source + x * from->right, pixel_size);
            }
        }
    }
}

gso_result gso_image_turn_upright(gso_image *image, int orientation, gso_error *error)
{
    if (orientation == 1) {
        return GSO_OK;
    }
    const bool swapped = gso_orientation_swaps_axes(orientation);
    const gso_image_desc desc = {
        .width = swapped ? image->height : image->width,
        .height = swapped ? image->width : image->height,
        .format = image->format,
        .color_space = image->color_space,
        .allocator = image->allocator,
    };
    gso_image upright;
    GSO_TRY(gso_image_allocate(&desc, &upright, error));
    const walk from = plan_walk(image, orientation);
    for (int top = 0; top < upright.height; top += BLOCK_SIDE) {
        for (int left = 0; left < upright.width; left += BLOCK_SIDE) {
            copy_block(&from, &upright, left, top);
        }
    }
    gso_image_free(image);
    *image = upright;
    return GSO_OK;
}
