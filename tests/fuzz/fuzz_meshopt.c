/* The meshopt codecs. Four bytes give the mode and filter, the stride and the count. */
#include "fuzz.h"

#include "gltf/geometry/meshopt.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size < 4) {
        return 0;
    }
    const gso_meshopt_stream stream = {
        .bytes = {data + 4, size - 4},
        .mode = (gso_meshopt_mode)(data[0] % 3),
        .filter = (gso_meshopt_filter)(data[0] / 3 % 5),
        .stride = data[1] + 1U,
        .count = 1 + gso_read_little_endian(data + 2, 2) % 2048,
    };
    if (gso_meshopt_is_consistent(&stream)) {
        void *elements = malloc(stream.count * stream.stride);
        if (gso_meshopt_decode(&stream, elements)) {
            require(stream.count * stream.stride <= stream.bytes.size * GSO_MESHOPT_GREATEST_RATIO);
        }
        free(elements);
    }
    return 0;
}
