/* Coverage as tiles, in the form that shaders/canvas/tiles.glsl reads from a table of texels.
 *
 * A tile has a header. It is empty or solid; or it points to a byte for each of its pixels; or to
 * its backdrop, which is what the edges on its left add to each of its rows, and then its runs of
 * edges. From those the shader works out the exact area in a pixel. */
#ifndef GESSO_CANVAS_PATH_TILES_H
#define GESSO_CANVAS_PATH_TILES_H

#include <gesso/base.h>

#include <string.h>

enum {
    GSO_TILE_WIDTH = 16,
    GSO_TILE_HEIGHT = 8,
    GSO_TILE_PIXELS = GSO_TILE_WIDTH * GSO_TILE_HEIGHT,
    GSO_BACKDROP_ONE = 2048, /* a backdrop is an int16_t a row */
    GSO_BACKDROP_TEXELS = 2,
    GSO_BYTE_TEXELS = 16,
    GSO_MAX_TILE_RUNS = 15, /* one with more is given bytes, which bounds the shader's loops */
    GSO_MAX_RUN_EDGES = 7
};

/* A header has the index of its tile's texels in `x`, and in `y` its count of runs or one of these.
 * A run has the index of its first point in `x`, and in `y` its count of edges, times its sign. */
enum {
    GSO_TILE_EMPTY = 16,
    GSO_TILE_SOLID = 32,
    GSO_TILE_BYTES = 48
};

typedef struct gso_table_texel {
    uint32_t x, y;
} gso_table_texel;

static inline gso_table_texel gso_texel_of_floats(float x, float y)
{
    const float floats[] = {x, y};
    gso_table_texel texel;
    memcpy(&texel, floats, sizeof texel);
    return texel;
}

static inline gso_table_texel gso_texel_of_float_and_bits(float number, uint32_t bits)
{
    return (gso_table_texel){gso_texel_of_floats(number, 0.0f).x, bits};
}

/* Starts zeroed but for the allocator. */
typedef struct gso_texel_list {
    const gso_allocator *allocator;
    gso_table_texel *items;
    size_t count;
    size_t capacity;
} gso_texel_list;

/* Makes room for `count` more. False if memory runs out. */
bool gso_texel_list_reserve(gso_texel_list *texels, size_t count);

/* Pixels that one quad paints. Unless it is solid, it has a header for each tile that it touches,
 * row after row. */
typedef struct gso_tile_block {
    gso_rect pixels;
    uint32_t headers;
    bool is_solid;
} gso_tile_block;

/* The tiles over an area. A narrow one is one block. A wide one is cut into blocks along its edges
 * and solid ones between, so that what is empty costs nothing. Its lists start zeroed. */
typedef struct gso_tile_grid {
    gso_texel_list *texels;
    gso_rect area;
    int left; /* of its first tile, in pixels */
    int top;
    int column_count;
    int band_count; /* a band is a row of tiles */
    bool is_one_block;
    gso_table_texel *band; /* the headers of the band that is being made */
    size_t band_capacity;
    gso_tile_block *blocks;
    size_t block_count;
    size_t block_capacity;
} gso_tile_grid;

/* Starts a grid over an area that has pixels. Those that return a bool give false if memory runs
 * out. */
bool gso_tile_grid_open(gso_tile_grid *grid, gso_texel_list *texels, gso_rect area,
                        bool as_one_block);

/* Takes the headers in `grid->band` from `first` to `end`. The band's other tiles are empty. */
bool gso_tile_grid_add_band(gso_tile_grid *grid, int band, int first, int end);

/* The header of a tile with these bytes, which are added unless it is empty or solid. There must be
 * room for them. */
gso_table_texel gso_tile_from_bytes(gso_texel_list *texels, const uint8_t bytes[GSO_TILE_PIXELS]);

/* Works out the tile at a pixel as the shader does, from a header with any count of runs. */
void gso_tile_sum_runs(const gso_table_texel *table, gso_table_texel header, int left, int top,
                       uint8_t bytes[GSO_TILE_PIXELS]);

/* Multiplies the coverage of a block by that of another, which has every tile that it has. */
bool gso_tile_block_intersect(const gso_tile_block *block, gso_texel_list *texels,
                              const gso_tile_block *other, const gso_texel_list *other_texels);

static inline int gso_tile_block_columns(const gso_tile_block *block)
{
    return (block->pixels.x + block->pixels.width - 1) / GSO_TILE_WIDTH -
           block->pixels.x / GSO_TILE_WIDTH + 1;
}

#endif
