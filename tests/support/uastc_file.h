/* KTX2 files of UASTC blocks, put together from the specifications. */
#ifndef GESSO_TESTS_UASTC_FILE_H
#define GESSO_TESTS_UASTC_FILE_H

#include "test.h"

#include <string.h>

enum {
    UASTC_MOST_BLOCKS = 1024,
    UASTC_RGB = 0,
    UASTC_RGBA = 3,
    UASTC_RED_AND_GREEN = 6,
    KTX2_LINEAR = 1,
    KTX2_SRGB = 2
};

typedef struct uastc_file {
    uint8_t identifier[12];
    uint32_t format, type_size, width, height, depth, layer_count, face_count, level_count;
    uint32_t supercompression;
    uint32_t descriptor_offset, descriptor_size, keys_offset, keys_size;
    uint64_t global_offset, global_size;
    uint64_t levels[2][3];
    uint8_t descriptor_start[14], transfer, descriptor_middle[16], channels, descriptor_end[16];
    char keys[32];
    uint8_t blocks[UASTC_MOST_BLOCKS][16];
} uastc_file;

/* One level of sRGB with alpha, whose blocks are still to be filled. */
static inline void uastc_open(uastc_file *file, uint32_t width, uint32_t height)
{
    const uint64_t size = (uint64_t)((width + 3) / 4) * ((height + 3) / 4) * 16;
    *file = (uastc_file){
        {0xAB, 'K', 'T', 'X', ' ', '2', '0', 0xBB, '\r', '\n', 0x1A, '\n'},
        .type_size = 1,
        .width = width,
        .height = height,
        .face_count = 1,
        .level_count = 1,
        .descriptor_offset = offsetof(uastc_file, descriptor_start),
        .descriptor_size = 44,
        .levels = {{offsetof(uastc_file, blocks), size, size}},
        .descriptor_start = {44, [8] = 2, [10] = 40, [12] = 166},
        .transfer = KTX2_SRGB,
        .channels = UASTC_RGBA,
    };
}

/* Mode 8, which is one colour. */
static inline void uastc_fill(uint8_t block[16], const uint8_t color[4])
{
    uint64_t bits = 0x17;
    for (int channel = 0; channel < 4; channel++) {
        bits |= (uint64_t)color[channel] << (5 + 8 * channel);
    }
    memset(block, 0, 16);
    memcpy(block, &bits, sizeof bits);
}

/* A square whose left and right halves are each one colour. */
static inline void uastc_open_halves(uastc_file *file, uint32_t side, const uint8_t left[4],
                                     const uint8_t right[4])
{
    uastc_open(file, side, side);
    for (uint32_t i = 0; i < side * side / 16; i++) {
        uastc_fill(file->blocks[i], i % (side / 4) < side / 8 ? left : right);
    }
}

#endif
