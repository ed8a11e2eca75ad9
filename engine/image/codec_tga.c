/* The descriptor byte of a TGA file, of which stb_image reads only whether the top row is first. */
#include "base/error.h"
#include "base/memory.h"
#include "image/codecs.h"
#include "image/exif.h"
#include "image/image_internal.h"
#include "image/stb.h"

enum {
    TYPE_BYTE = 2,
    DEPTH_BYTE = 16,
    DESCRIPTOR_BYTE = 17,

    TYPE_MASK = 7, /* leaves out whether it is run-length coded */
    TYPE_COLOR = 2,
    TYPE_GREY = 3,

    ALPHA_BITS_MASK = 0x0F,
    RIGHT_TO_LEFT = 0x10,
    INTERLEAVING_MASK = 0xC0,

    MIRRORED = 2 /* as an EXIF orientation */
};

/* stb_image drops the sixteenth bit of a colour, but hands both bytes of grey with alpha over. */
static gso_result decode_five_bit_colors(gso_decoding *decoding, gso_error *error)
{
    gso_image_file relabelled = *decoding->file;
    const gso_span bytes = relabelled.bytes;
    char *copy = gso_duplicate_span(&decoding->allocator, (const char *)bytes.data, bytes.size);
    if (!copy) {
        return gso_error_set(error, GSO_ERROR_OUT_OF_MEMORY, "out of memory");
    }
    copy[TYPE_BYTE] |= TYPE_GREY;
    relabelled.bytes.data = (const unsigned char *)copy;
    const gso_result result =
        gso_stb_decode(&relabelled, &decoding->allocator, &decoding->image, error);
    gso_deallocate(&decoding->allocator, copy);

    unsigned char *pixel = decoding->image.pixels;
    for (size_t left = gso_image_pixel_count(&decoding->image); left > 0; left--, pixel += 4) {
        const unsigned bits = pixel[0] | (unsigned)pixel[3] << 8;
        for (unsigned channel = 0; channel < 3; channel++) {
            pixel[channel] = (unsigned char)((bits >> (10 - 5 * channel) & 31) * 255 / 31);
        }
        pixel[3] = bits >> 15 ? 255 : 0;
    }
    return result;
}

/* Makes the image opaque if alpha has one value throughout, and returns whether it had. */
static bool drop_constant_alpha(gso_image *image)
{
    unsigned char *pixels = image->pixels;
    const size_t size = gso_image_pixel_count(image) * 4;
    for (size_t alpha = 3; alpha < size; alpha += 4) {
        if (pixels[alpha] != pixels[3]) {
            return false;
        }
    }
    for (size_t alpha = 3; alpha < size; alpha += 4) {
        pixels[alpha] = 255;
    }
    return true;
}

/* Writers get the number of alpha bits wrong both ways. So alpha that varies is kept even if the
 * header gives none, and a sixteenth bit that is never set does not hide the picture. */
gso_result gso_tga_decode(gso_decoding *decoding, gso_error *error)
{
    const unsigned char *header = decoding->file->bytes.data;
    const int descriptor = header[DESCRIPTOR_BYTE];
    if (descriptor & INTERLEAVING_MASK) {
        return gso_error_set(error, GSO_ERROR_UNSUPPORTED, "interleaved TGA is not supported");
    }
    const bool is_color = (header[TYPE_BYTE] & TYPE_MASK) == TYPE_COLOR;
    const bool gives_alpha = (descriptor & ALPHA_BITS_MASK) != 0;
    if (is_color && gives_alpha && header[DEPTH_BYTE] == 16) {
        GSO_TRY(decode_five_bit_colors(decoding, error));
        drop_constant_alpha(&decoding->image);
    } else {
        GSO_TRY(gso_stb_decode(decoding->file, &decoding->allocator, &decoding->image, error));
    }
    if (!gives_alpha && !drop_constant_alpha(&decoding->image) && is_color) {
        decoding->damage = "the TGA file has alpha, though its header gives it no bits";
    }
    return descriptor & RIGHT_TO_LEFT ? gso_image_turn_upright(&decoding->image, MIRRORED, error)
                                      : GSO_OK;
}
