/* A Draco stream, as the one primitive of a file. */
#include "fuzz.h"

#include <stdio.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char text[1024];
    const int length =
        snprintf(text, sizeof text,
                 "{\"asset\": {\"version\": \"2.0\"},"
                 "\"buffers\": [{\"uri\": \"stream\", \"byteLength\": %zu}],"
                 "\"bufferViews\": [{\"buffer\": 0, \"byteLength\": %zu}],"
                 "\"meshes\": [{\"primitives\": [{\"attributes\": {}, \"extensions\": {"
                 "\"KHR_draco_mesh_compression\": {\"bufferView\": 0,"
                 "\"attributes\": {\"POSITION\": 0, \"TEXCOORD_0\": 1}}}}]}]}",
                 size, size);
    const gso_gltf_desc desc = {
        .path = "input.gltf",
        .data = text,
        .size = (size_t)length,
        .limits = {.max_decoded_size = 1 << 24},
        .files = {open_any, .user = &(gso_file){data, size}},
    };
    gso_gltf_free(gso_gltf_parse(&desc, NULL));
    return 0;
}
