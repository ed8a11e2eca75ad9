/* The codecs of KHR_meshopt_compression, from the appendices of its specification. Those of
 * EXT_meshopt_compression are a part of them. */
#ifndef GESSO_GLTF_GEOMETRY_MESHOPT_H
#define GESSO_GLTF_GEOMETRY_MESHOPT_H

#include "image/bytes.h"

enum {
    /* The codecs spend at least two bits on 256 bytes, so a larger claim is false. */
    GSO_MESHOPT_GREATEST_RATIO = 1024,
    GSO_MESHOPT_LARGEST_STRIDE = 256
};

typedef enum gso_meshopt_mode {
    GSO_MESHOPT_ATTRIBUTES,
    GSO_MESHOPT_TRIANGLES,
    GSO_MESHOPT_INDICES
} gso_meshopt_mode;

typedef enum gso_meshopt_filter {
    GSO_MESHOPT_UNFILTERED,
    GSO_MESHOPT_OCTAHEDRAL,
    GSO_MESHOPT_QUATERNION,
    GSO_MESHOPT_EXPONENTIAL,
    GSO_MESHOPT_COLOR
} gso_meshopt_filter;

typedef struct gso_meshopt_stream {
    gso_span bytes;
    gso_meshopt_mode mode;
    gso_meshopt_filter filter;
    size_t count;
    size_t stride;
} gso_meshopt_stream;

/* Whether the stride and the count suit the mode and the filter. */
bool gso_meshopt_is_consistent(const gso_meshopt_stream *stream);

/* Writes `count` times `stride` bytes of a consistent stream. False if it is damaged. */
bool gso_meshopt_decode(const gso_meshopt_stream *stream, void *elements);

/* Its parts. */
bool gso_meshopt_decode_attributes(const gso_meshopt_stream *stream, unsigned char *elements);
bool gso_meshopt_decode_triangles(const gso_meshopt_stream *stream, unsigned char *elements);
bool gso_meshopt_decode_indices(const gso_meshopt_stream *stream, unsigned char *elements);
void gso_meshopt_unfilter(const gso_meshopt_stream *stream, unsigned char *elements);

/* Stores the low `size` bytes. The format is little-endian, as is each machine that Gesso runs on.
 */
static inline void gso_meshopt_store(unsigned char *bytes, uint32_t value, size_t size)
{
    memcpy(bytes, &value, size);
}

#endif
