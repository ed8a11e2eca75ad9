/* libdraco, which is C++, as C functions. None throws. */
#ifndef GESSO_GLTF_GEOMETRY_DRACO_LIBRARY_H
#define GESSO_GLTF_GEOMETRY_DRACO_LIBRARY_H

#include <gesso/base.h>

GSO_BEGIN_DECLARATIONS

typedef struct gso_draco_geometry gso_draco_geometry;

typedef struct gso_draco_result {
    gso_draco_geometry *geometry; /* NULL on failure */
    size_t point_count;
    size_t face_count;
    uint64_t attribute_bytes; /* at most what the library takes for them */
} gso_draco_result;

typedef struct gso_draco_attribute {
    int components;   /* 0 if there is no such attribute */
    int integer_bits; /* 0 for floats */
    bool is_signed;
    bool normalized;
} gso_draco_attribute;

/* Faces are allocated as the stream says, so check its header first. Gives GSO_ERROR_LIMIT, before
 * the attributes are allocated, if they would pass the budget. */
gso_result gso_draco_decode(const unsigned char *stream, size_t size, uint64_t attribute_budget,
                            gso_draco_result *result);
void gso_draco_free(gso_draco_geometry *geometry);

gso_draco_attribute gso_draco_find_attribute(const gso_draco_geometry *geometry, uint32_t id);

/* A value for each point. Integers keep their size. False if the stream left a point without one.
 */
bool gso_draco_copy_attribute(const gso_draco_geometry *geometry, uint32_t id, float *values);

/* Three for each face. They are not checked. */
void gso_draco_copy_indices(const gso_draco_geometry *geometry, uint32_t *indices);

GSO_END_DECLARATIONS

#endif
