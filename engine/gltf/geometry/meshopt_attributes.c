/* Mode 0. Elements come in blocks, and a block holds a plane of deltas for each byte of an element.
 * Four planes make a channel, which has one kind of delta. */
#include "gltf/geometry/meshopt.h"

#include "base/numbers.h"

enum {
    GROUP_SIZE = 16, /* deltas that share a width */
    LARGEST_BLOCK = 256,
    BLOCK_BYTES = 8192,
    CHANNEL_SIZE = 4
};

typedef enum plane_kind {
    PLANE_NARROW,
    PLANE_WIDE,
    PLANE_ZERO,
    PLANE_LITERAL,
    PLANE_OF_VERSION_0
} plane_kind;

typedef enum channel_kind {
    CHANNEL_BYTES,
    CHANNEL_PAIRS,
    CHANNEL_XOR
} channel_kind;

/* A group takes at most 24 bytes, and at least that many follow `end`. So `at` need only be checked
 * between groups. */
typedef struct block_reader {
    const unsigned char *at;
    const unsigned char *end;
    bool is_version_0;
    size_t stride;
    const unsigned char *channel_modes;
} block_reader;

typedef unsigned char channel_planes[CHANNEL_SIZE][LARGEST_BLOCK];

static const uint64_t each_byte = 0x0101010101010101;

/* Gives each of eight packed deltas a byte. One bit runs from the low end of a byte, and the other
 * widths from the high end. */
static inline uint64_t spread(const unsigned char *packed, unsigned width)
{
    if (width == 1) {
        const uint64_t own_bits = packed[0] * each_byte & 0x8040201008040201;
        return (own_bits + 0x7f * each_byte) >> 7 & each_byte;
    }
    if (width == 2) {
        const uint64_t bytes = packed[0] | (uint64_t)packed[1] << 32;
        return (bytes >> 6 | bytes << 4 | bytes << 14 | bytes << 24) & 3 * each_byte;
    }
    uint64_t bytes = gso_read_little_endian(packed, 4);
    bytes = (bytes | bytes << 16) & 0x0000ffff0000ffff;
    bytes = (bytes | bytes << 8) & 0x00ff00ff00ff00ff;
    return (bytes >> 4 | bytes << 8) & 15 * each_byte;
}

/* A delta of all ones stands for a whole byte after the packed ones. */
static inline const unsigned char *unpack_group(const unsigned char *packed, unsigned width,
                                                unsigned char *deltas)
{
    const unsigned char *whole = packed + 2 * width;
    for (size_t half = 0; half < 2; half++, deltas += 8) {
        const uint64_t eight = spread(packed + half * width, width);
        memcpy(deltas, &eight, sizeof eight);
        for (uint64_t escapes = (eight + each_byte) >> width & each_byte; escapes;
             escapes &= escapes - 1) {
            deltas[gso_lowest_bit(escapes) / 8] = *whole++;
        }
    }
    return whole;
}

static const unsigned char *read_group(const unsigned char *at, unsigned width,
                                       unsigned char *deltas)
{
    switch (width) {
    case 0:
        memset(deltas, 0, GROUP_SIZE);
        return at;
    case 1:
        return unpack_group(at, 1, deltas);
    case 2:
        return unpack_group(at, 2, deltas);
    case 4:
        return unpack_group(at, 4, deltas);
    default:
        memcpy(deltas, at, GROUP_SIZE);
        return at + GROUP_SIZE;
    }
}

/* NULL if the stream has fewer. */
static const unsigned char *take_bytes(block_reader *reader, size_t size)
{
    if (size > (size_t)(reader->end - reader->at)) {
        return NULL;
    }
    reader->at += size;
    return reader->at - size;
}

static unsigned two_bits(const unsigned char *bytes, size_t index)
{
    return (unsigned)bytes[index / 4] >> index % 4 * 2 & 3U;
}

static bool read_plane(block_reader *reader, plane_kind kind, size_t count, unsigned char *deltas)
{
    static const unsigned char widths[][4] = {[PLANE_NARROW] = {0, 1, 2, 4},
                                              [PLANE_WIDE] = {1, 2, 4, 8},
                                              [PLANE_OF_VERSION_0] = {0, 2, 4, 8}};
    if (kind == PLANE_ZERO) {
        memset(deltas, 0, count);
        return true;
    }
    if (kind == PLANE_LITERAL) {
        const unsigned char *literal = take_bytes(reader, count);
        return literal && memcpy(deltas, literal, count);
    }
    const size_t groups = gso_divide_up(count, GROUP_SIZE);
    const unsigned char *header = take_bytes(reader, gso_divide_up(groups, 4));
    const unsigned char *at = reader->at;
    for (size_t group = 0; header && group < groups && at <= reader->end; group++) {
        at = read_group(at, widths[kind][two_bits(header, group)], deltas + group * GROUP_SIZE);
    }
    reader->at = at;
    return header && at <= reader->end;
}

/* Turns the planes into one word for each element, with the zigzag or the rotation undone. */
static void gather_deltas(channel_planes planes, unsigned mode, size_t count, uint32_t *deltas)
{
    for (size_t i = 0; i < count; i++) {
        deltas[i] = planes[0][i] | (uint32_t)planes[1][i] << 8 | (uint32_t)planes[2][i] << 16 |
                    (uint32_t)planes[3][i] << 24;
    }
    if ((mode & 15) == CHANNEL_XOR) {
        const unsigned rotation = mode >> 4;
        for (size_t i = 0; i < count; i++) {
            deltas[i] = deltas[i] >> rotation | deltas[i] << (32 - rotation) % 32;
        }
        return;
    }
    const uint32_t low_bits = mode == CHANNEL_BYTES ? 0x01010101 : 0x00010001;
    const unsigned lane_bits = mode == CHANNEL_BYTES ? 8 : 16;
    for (size_t i = 0; i < count; i++) {
        const uint32_t signs = deltas[i] & low_bits;
        deltas[i] = (deltas[i] ^ signs) >> 1 ^ ((signs << lane_bits) - signs);
    }
}

/* Lanes are summed together without their top bits, so that none carries into the next. */
static void sum_deltas(const uint32_t *deltas, unsigned mode, size_t count, uint32_t value,
                       unsigned char *to, size_t stride)
{
    const uint32_t uncarried = mode == CHANNEL_BYTES   ? 0x80808080
                               : mode == CHANNEL_PAIRS ? 0x80008000
                                                       : UINT32_MAX;
    for (size_t i = 0; i < count; i++, to += stride) {
        value =
            ((value & ~uncarried) + (deltas[i] & ~uncarried)) ^ ((value ^ deltas[i]) & uncarried);
        gso_meshopt_store(to, value, CHANNEL_SIZE);
    }
}

static bool read_block(block_reader *reader, size_t count, const unsigned char *previous,
                       unsigned char *elements)
{
    const size_t stride = reader->stride;
    const unsigned char *kinds = take_bytes(reader, reader->is_version_0 ? 0 : stride / 4);
    for (size_t start = 0; kinds && start < stride; start += CHANNEL_SIZE) {
        channel_planes planes;
        for (size_t i = 0; i < CHANNEL_SIZE; i++) {
            const plane_kind kind =
                reader->is_version_0 ? PLANE_OF_VERSION_0 : (plane_kind)two_bits(kinds, start + i);
            if (!read_plane(reader, kind, count, planes[i])) {
                return false;
            }
        }
        const unsigned mode =
            reader->is_version_0 ? CHANNEL_BYTES : reader->channel_modes[start / CHANNEL_SIZE];
        if (mode > CHANNEL_PAIRS && (mode & 15) != CHANNEL_XOR) {
            return false;
        }
        uint32_t deltas[LARGEST_BLOCK];
        gather_deltas(planes, mode, count, deltas);
        sum_deltas(deltas, mode, count, gso_read_little_endian(previous + start, CHANNEL_SIZE),
                   elements + start, stride);
    }
    return kinds != NULL;
}

bool gso_meshopt_decode_attributes(const gso_meshopt_stream *stream, unsigned char *elements)
{
    const gso_span bytes = stream->bytes;
    const size_t stride = stream->stride;
    const bool is_version_0 = GSO_SPAN_HAS(bytes, 0, "\xa0");
    const size_t tail_size = stride + (is_version_0 ? 0 : stride / CHANNEL_SIZE);
    const size_t padded_size = gso_max_size(tail_size, is_version_0 ? 32 : 24);
    if (bytes.size <= padded_size || !(is_version_0 || GSO_SPAN_HAS(bytes, 0, "\xa1"))) {
        return false;
    }
    const unsigned char *previous = bytes.data + bytes.size - tail_size;
    block_reader reader = {bytes.data + 1, bytes.data + bytes.size - padded_size, is_version_0,
                           stride, previous + stride};
    const size_t block_size =
        gso_min_size(BLOCK_BYTES / stride / GROUP_SIZE * GROUP_SIZE, LARGEST_BLOCK);
    for (size_t first = 0; first < stream->count; first += block_size) {
        const size_t count = gso_min_size(block_size, stream->count - first);
        if (!read_block(&reader, count, previous, elements + first * stride)) {
            return false;
        }
        previous = elements + (first + count - 1) * stride;
    }
    return reader.at == reader.end;
}
