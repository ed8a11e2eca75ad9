#ifndef GESSO_TESTS_JPEG_SEGMENT_H
#define GESSO_TESTS_JPEG_SEGMENT_H

#include "test.h"

#include <stdlib.h>
#include <string.h>

/* Encodes the image as JPEG, with one more segment straight after the start, and loads that. */
static inline gso_image reload_with_segment(const gso_image *image, uint8_t marker,
                                            const void *body, size_t body_size,
                                            gso_image_load_desc desc)
{
    gso_encoded_image plain;
    const gso_image_save_desc save = {GSO_CODEC_JPEG, .quality = 100};
    assert_int_equal(gso_image_encode(image, &save, &plain, NULL), GSO_OK);
    const size_t length = body_size + 2;
    const uint8_t start[] = {0xFF, 0xD8, 0xFF, marker, (uint8_t)(length >> 8), (uint8_t)length};
    desc.size = sizeof start + body_size + plain.size - 2;
    uint8_t *file = malloc(desc.size);
    memcpy(file, start, sizeof start);
    memcpy(file + sizeof start, body, body_size);
    memcpy(file + sizeof start + body_size, (uint8_t *)plain.data + 2, plain.size - 2);
    desc.data = file;
    gso_image loaded;
    assert_int_equal(gso_image_load(&desc, &loaded, NULL), GSO_OK);
    free(file);
    gso_encoded_image_free(&plain);
    return loaded;
}

#endif
