/* The start of a Draco stream, by the Draco Bitstream Specification 2.2. libdraco allocates by the
 * counts there, so they are read first. */
#ifndef GESSO_GLTF_GEOMETRY_DRACO_HEADER_H
#define GESSO_GLTF_GEOMETRY_DRACO_HEADER_H

#include "image/bytes.h"

enum {
    GSO_DRACO_HEADER_SIZE = 11
};

typedef struct gso_draco_header {
    int major;
    int minor;
    bool is_mesh;  /* or else a point cloud */
    gso_span body; /* what follows the header and any metadata */
    uint64_t face_count;
    uint64_t point_count;        /* seams add to this */
    uint64_t connectivity_bytes; /* at most what the library takes before the attributes */
} gso_draco_header;

/* GSO_ERROR_UNSUPPORTED for a version before 2.2, which glTF names, or after 2.3. */
gso_result gso_draco_read_header(gso_span stream, gso_draco_header *header);

/* Writes the header and the body. libdraco's memory for nested metadata has no bound, and glTF has
 * no use for it. */
void gso_draco_strip_metadata(gso_span stream, const gso_draco_header *header,
                              unsigned char *stripped);

#endif
