/* Metadata, the containers that hold it, and the decoders that suit untrusted files. */
#include "fuzz.h"

#include "image/exif.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const int orientation = gso_exif_orientation((gso_span){data, size});
    require(orientation >= 1 && orientation <= 8);

    gso_image_metadata metadata = {0};
    gso_image_load_desc desc = {.data = data,
                                .size = size,
                                .max_pixels = 1 << 14,
                                .metadata = &metadata,
                                .keep_profile = size % 2,
                                .keep_copyright = true};
    for (gso_image_codec codec = GSO_CODEC_PNG; codec <= GSO_CODEC_GIF; codec++) {
        const char *decoder = gso_image_decoder_name(codec);
        desc.codecs |= decoder && strcmp(decoder, "stb_image") != 0 ? 1U << codec : 1U;
    }
    gso_image_file_info info;
    gso_image image = {0};
    if (gso_image_probe(&desc, &info, NULL) == GSO_OK &&
        gso_image_load(&desc, &image, NULL) == GSO_OK) {
        require(image.width == info.width && image.height == info.height);
    }
    gso_image_free(&image);
    gso_image_metadata_free(&metadata);
    return 0;
}
