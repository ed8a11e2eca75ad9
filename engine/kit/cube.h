/* Reading .cube files, as Adobe specifies them and as DaVinci Resolve writes them. */
#ifndef GESSO_KIT_CUBE_H
#define GESSO_KIT_CUBE_H

#include <gesso/base.h>

enum {
    GSO_CUBE_1D = 0,
    GSO_CUBE_3D = 1,
    GSO_CUBE_TABLES = 2,
    GSO_MAX_CUBE_1D_SIZE = 65536,
    GSO_MAX_CUBE_3D_SIZE = 256
};

typedef struct gso_cube_table {
    int size; /* 0 if there is none */
    float low[3];
    float high[3];
} gso_cube_table;

/* Colours go through the 1D table, then the 3D one. */
typedef struct gso_cube {
    gso_cube_table tables[GSO_CUBE_TABLES];
    gso_vec3 *entries; /* of both, in that order */
} gso_cube;

size_t gso_cube_entry_count(const gso_cube *cube, int table);

/* The caller deallocates `cube->entries`, even after a failure. */
gso_result gso_cube_parse(const char *text, size_t size, const gso_allocator *allocator,
                          gso_cube *cube, gso_error *error);

#endif
