/* Finds the levels in a KTX2 file, and checks that they are all there. */
#ifndef GESSO_IMAGE_KTX2_FILE_H
#define GESSO_IMAGE_KTX2_FILE_H

#include "image/bytes.h"

#include <gesso/texture.h>

enum {
    GSO_KTX2_MAX_LEVELS = 31
};

typedef struct gso_ktx2_file {
    gso_texture_desc shape; /* `level_count` is GSO_ALL_LEVELS if they are to be generated */
    int stored_level_count;
    gso_span levels[GSO_KTX2_MAX_LEVELS];
} gso_ktx2_file;

gso_result gso_ktx2_parse(gso_span bytes, gso_ktx2_file *file, gso_error *error);

#endif
