#include "gltf/geometry/meshopt.h"

bool gso_meshopt_is_consistent(const gso_meshopt_stream *stream)
{
    const size_t stride = stream->stride;
    if (stream->mode != GSO_MESHOPT_ATTRIBUTES) {
        return (stride == 2 || stride == 4) && stream->filter == GSO_MESHOPT_UNFILTERED &&
               (stream->mode == GSO_MESHOPT_INDICES || stream->count % 3 == 0);
    }
    if (stream->filter == GSO_MESHOPT_UNFILTERED || stream->filter == GSO_MESHOPT_EXPONENTIAL) {
        return stride > 0 && stride <= GSO_MESHOPT_LARGEST_STRIDE && stride % 4 == 0;
    }
    return stride == 8 || (stride == 4 && stream->filter != GSO_MESHOPT_QUATERNION);
}

bool gso_meshopt_decode(const gso_meshopt_stream *stream, void *elements)
{
    if (stream->mode == GSO_MESHOPT_TRIANGLES) {
        return gso_meshopt_decode_triangles(stream, elements);
    }
    if (stream->mode == GSO_MESHOPT_INDICES) {
        return gso_meshopt_decode_indices(stream, elements);
    }
    if (!gso_meshopt_decode_attributes(stream, elements)) {
        return false;
    }
    gso_meshopt_unfilter(stream, elements);
    return true;
}
