/* The field of lit cubes that the scene cases draw, with Gesso and with raw GL. */
#ifndef GESSO_BENCH_CUBES_H
#define GESSO_BENCH_CUBES_H

#include "bench.h"

enum {
    CUBES_WIDTH = 1920,
    CUBES_HEIGHT = 1080,
    CUBES_COLOR_COUNT = 16
};

#define CUBES_SPACING 1.5f
#define CUBES_AMBIENT 0.1f
#define CUBES_SLOPE 0.5f /* the tangent of half the field of view */

/* They lie in rows near z = 0, and the camera looks down -Z at their middle. */
typedef struct cubes {
    size_t count;
    gso_transform *transforms;
    /* Optional. Each cube's parent comes before it, or is -1. `world` is the baseline's scratch. */
    int *parents;
    gso_transform *world;
    uint32_t *colors; /* indices into `palette` */
    gso_color palette[CUBES_COLOR_COUNT];
    gso_vec3 to_light;
    float distance; /* of the camera */
} cubes;

typedef struct cubes_raw {
    unsigned transforms;
} cubes_raw;

/* These need the raw-GL context. With `moved`, the transforms are uploaded first. */
bool cubes_raw_create(bench *run, const cubes *field, cubes_raw *raw);
void cubes_raw_draw(const cubes *field, const cubes_raw *raw, bool moved);
void cubes_raw_read(uint8_t *pixels);

#endif
