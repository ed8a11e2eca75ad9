/* Many tiny draws with a scene's inputs, so that their cost is the CPU's. Gesso and raw GL draw
 * them from the same arrays. */
#ifndef GESSO_BENCH_DRAWS_H
#define GESSO_BENCH_DRAWS_H

#include "bench.h"

enum {
    DRAWS_CELLS_ACROSS = 160, /* each command fills one cell of the picture */
    DRAWS_CELL_COUNT = DRAWS_CELLS_ACROSS * DRAWS_CELLS_ACROSS,
    DRAWS_CELL_SIDE = 2,
    DRAWS_SIDE = DRAWS_CELLS_ACROSS * DRAWS_CELL_SIDE,
    DRAWS_MATERIALS = 250,
    DRAWS_INSTANCES = 16,
    DRAWS_TEXTURE_UNITS = 6,
    DRAWS_BUFFER_ATTRIBUTES = 4
};

/* A vertex or an instance. */
typedef struct draws_element {
    gso_vec4 attributes[DRAWS_BUFFER_ATTRIBUTES];
} draws_element;

/* As large as any driver's alignment. */
typedef struct draws_block {
    gso_vec4 values[16];
} draws_block;

/* Call n has material n % DRAWS_MATERIALS: a texture of one texel, and a block. */
typedef struct draws_work {
    draws_element vertices[DRAWS_CELL_COUNT][3];
    uint32_t indices[DRAWS_CELL_COUNT][3];
    draws_element instances[DRAWS_INSTANCES];
    draws_block blocks[DRAWS_MATERIALS];
    uint8_t texels[DRAWS_MATERIALS][4];
    gso_draw_command *commands;
    int *command_counts; /* for each call */
    size_t call_count;
} draws_work;

typedef struct draws_raw {
    unsigned blocks;
    unsigned textures[DRAWS_MATERIALS];
    gso_draw_command *mapped_commands;
} draws_raw;

/* These need the raw-GL context. The shaders have no version line. */
bool draws_raw_create(bench *run, const draws_work *work, size_t max_commands,
                      const char *const shaders[2], draws_raw *raw);
void draws_raw_draw(const draws_work *work, const draws_raw *raw);
void draws_raw_read(uint8_t *pixels);

#endif
