/* The filters that follow mode 0. Values that the specification calls invalid decode to numbers of
 * no meaning, but to numbers. */
#include "gltf/geometry/meshopt.h"

#include "base/numbers.h"
#include "scene/geometry.h"

#include <math.h>

/* Of four components, each of one byte or of two. */
static inline int32_t signed_component(const unsigned char *element, size_t index, size_t size)
{
    const uint32_t sign = 1U << (8 * size - 1);
    return (int32_t)(gso_read_little_endian(element + index * size, size) ^ sign) - (int32_t)sign;
}

/* Halves round away from zero. */
static inline void store_rounded(unsigned char *element, size_t index, size_t size, float value)
{
    gso_meshopt_store(element + index * size, (uint32_t)(int32_t)(value + copysignf(0.5f, value)),
                      size);
}

static inline void decode_octahedral(unsigned char *element, size_t size)
{
    float x = (float)signed_component(element, 0, size);
    float y = (float)signed_component(element, 1, size);
    const float z = (float)signed_component(element, 2, size) - fabsf(x) - fabsf(y);
    const float fold = 0.5f * (fabsf(z) - z);
    x -= copysignf(fold, x);
    y -= copysignf(fold, y);
    const float scale = (size == 1 ? 127.0f : 32767.0f) / sqrtf(x * x + y * y + z * z + 1e-9f);
    store_rounded(element, 0, size, x * scale);
    store_rounded(element, 1, size, y * scale);
    store_rounded(element, 2, size, z * scale);
}

static void decode_quaternion(unsigned char *element)
{
    const int32_t last = signed_component(element, 3, 2);
    const float scale = 0.70710678f / (float)(last | 3);
    float parts[4];
    float rest = 1.0f;
    for (size_t i = 1; i < 4; i++) {
        parts[i] = (float)signed_component(element, i - 1, 2) * scale;
        rest -= parts[i] * parts[i];
    }
    parts[0] = sqrtf(gso_max_float(rest, 0.0f));
    for (size_t i = 0; i < 4; i++) {
        store_rounded(element, ((size_t)(last & 3) + i) % 4, 2, parts[i] * 32767.0f);
    }
}

static void decode_exponential(unsigned char *number)
{
    const uint32_t bits = gso_read_little_endian(number, 4);
    const int32_t mantissa = (int32_t)((bits & 0xffffff) ^ 0x800000) - 0x800000;
    const uint32_t power_bits = ((bits >> 24) + 127) % 256 << 23;
    float value;
    memcpy(&value, &power_bits, sizeof value);
    value *= (float)mantissa;
    memcpy(number, &value, sizeof value);
}

static inline void decode_color(unsigned char *element, size_t size)
{
    const uint32_t marked_alpha = gso_read_little_endian(element + 3 * size, size);
    uint32_t full = marked_alpha | 1; /* the highest bit gives the precision */
    for (int shift = 1; shift < 16; shift *= 2) {
        full |= full >> shift;
    }
    const int32_t luma = (int32_t)gso_read_little_endian(element, size);
    const int32_t orange = signed_component(element, 1, size);
    const int32_t green = signed_component(element, 2, size);
    const int32_t color[4] = {luma + orange - green, luma + green, luma - orange - green,
                              (int32_t)((marked_alpha << 1 & full) | (marked_alpha & 1))};
    const float largest = size == 1 ? 255.0f : 65535.0f;
    const float scale = largest / (float)full;
    for (size_t i = 0; i < 4; i++) {
        const float value = (float)gso_clamp_int(color[i], 0, (int)full) * scale;
        store_rounded(element, i, size, value);
    }
}

void gso_meshopt_unfilter(const gso_meshopt_stream *stream, unsigned char *elements)
{
    const size_t size = stream->count * stream->stride;
    const bool is_narrow = stream->stride == 4;
    switch (stream->filter) {
    case GSO_MESHOPT_OCTAHEDRAL:
        for (size_t at = 0; at < size; at += stream->stride) {
            is_narrow ? decode_octahedral(elements + at, 1) : decode_octahedral(elements + at, 2);
        }
        break;
    case GSO_MESHOPT_QUATERNION:
        for (size_t at = 0; at < size; at += stream->stride) {
            decode_quaternion(elements + at);
        }
        break;
    case GSO_MESHOPT_EXPONENTIAL:
        for (size_t at = 0; at < size; at += sizeof(float)) {
            decode_exponential(elements + at);
        }
        break;
    case GSO_MESHOPT_COLOR:
        for (size_t at = 0; at < size; at += stream->stride) {
            is_narrow ? decode_color(elements + at, 1) : decode_color(elements + at, 2);
        }
        break;
    case GSO_MESHOPT_UNFILTERED:
        break;
    }
}
