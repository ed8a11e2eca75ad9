#include "canvas/path/tiles.h"

#include "base/memory.h"
#include "base/numbers.h"

#include <stdlib.h>

#define MOST_COLUMNS_OF_ONE_BLOCK 6

/* Fewer empty or solid tiles than this are not worth a new quad. */
#define SHORTEST_GAP 3

bool gso_texel_list_reserve(gso_texel_list *texels, size_t count)
{
    const size_t needed = texels->count + count;
    return needed <= texels->capacity ||
           GSO_RESERVE(texels->allocator, texels->items, texels->capacity, needed);
}

static bool add_block(gso_tile_grid *grid, gso_tile_block block)
{
    if (!GSO_RESERVE(grid->texels->allocator, grid->blocks, grid->block_capacity,
                     grid->block_count + 1)) {
        return false;
    }
    grid->blocks[grid->block_count++] = block;
    return true;
}

bool gso_tile_grid_open(gso_tile_grid *grid, gso_texel_list *texels, gso_rect area,
                        bool as_one_block)
{
    grid->texels = texels;
    grid->area = area;
    grid->left = area.x - area.x % GSO_TILE_WIDTH;
    grid->top = area.y - area.y % GSO_TILE_HEIGHT;
    grid->column_count = (area.x + area.width - 1 - grid->left) / GSO_TILE_WIDTH + 1;
    grid->band_count = (area.y + area.height - 1 - grid->top) / GSO_TILE_HEIGHT + 1;
    grid->is_one_block = as_one_block || grid->column_count <= MOST_COLUMNS_OF_ONE_BLOCK;
    grid->block_count = 0;
    if (!GSO_RESERVE(texels->allocator, grid->band, grid->band_capacity,
                     (size_t)grid->column_count)) {
        return false;
    }
    if (!grid->is_one_block) {
        return true;
    }
    const size_t count = (size_t)grid->column_count * (size_t)grid->band_count;
    if (!gso_texel_list_reserve(texels, count) ||
        !add_block(grid, (gso_tile_block){area, (uint32_t)texels->count})) {
        return false;
    }
    gso_table_texel *headers = texels->items + texels->count;
    for (size_t index = 0; index < count; index++) {
        headers[index] = (gso_table_texel){0, GSO_TILE_EMPTY};
    }
    texels->count += count;
    return true;
}

static bool add_stretch(gso_tile_grid *grid, int band, int first, int end, bool is_solid)
{
    const gso_rect area = grid->area;
    const int left = gso_max_int(grid->left + first * GSO_TILE_WIDTH, area.x);
    const int right = gso_min_int(grid->left + end * GSO_TILE_WIDTH, area.x + area.width);
    const int top = gso_max_int(grid->top + band * GSO_TILE_HEIGHT, area.y);
    const int bottom = gso_min_int(grid->top + (band + 1) * GSO_TILE_HEIGHT, area.y + area.height);
    gso_texel_list *texels = grid->texels;
    const size_t count = is_solid ? 0 : (size_t)(end - first);
    const gso_tile_block block = {
        {left, top, right - left, bottom - top}, (uint32_t)texels->count, is_solid};
    if (first == end) {
        return true;
    }
    if (!gso_texel_list_reserve(texels, count + 1)) {
        return false;
    }
    memcpy(texels->items + texels->count, grid->band + first, count * sizeof *grid->band);
    texels->count += count;
    return add_block(grid, block);
}

bool gso_tile_grid_add_band(gso_tile_grid *grid, int band, int first, int end)
{
    if (grid->is_one_block) {
        gso_table_texel *headers =
            grid->texels->items + grid->blocks->headers + (size_t)band * (size_t)grid->column_count;
        for (int column = first; column < end; column++) {
            headers[column] = grid->band[column];
        }
        return true;
    }
    int start = first; /* of the tiles that are in no block yet */
    for (int column = first, next = first; column < end; column = next) {
        const uint32_t kind = grid->band[column].y;
        while (next < end && grid->band[next].y == kind) {
            next++;
        }
        const bool is_gap = (kind == GSO_TILE_EMPTY || kind == GSO_TILE_SOLID) &&
                            (next - column >= SHORTEST_GAP ||
                             (kind == GSO_TILE_EMPTY && (column == start || next == end)));
        if (is_gap) {
            if (!add_stretch(grid, band, start, column, false) ||
                (kind == GSO_TILE_SOLID && !add_stretch(grid, band, column, next, true))) {
                return false;
            }
            start = next;
        }
    }
    return add_stretch(grid, band, start, end, false);
}

gso_table_texel gso_tile_from_bytes(gso_texel_list *texels, const uint8_t bytes[GSO_TILE_PIXELS])
{
    if ((bytes[0] == 0 || bytes[0] == UINT8_MAX) &&
        !memcmp(bytes, bytes + 1, GSO_TILE_PIXELS - 1)) {
        return (gso_table_texel){0, bytes[0] ? GSO_TILE_SOLID : GSO_TILE_EMPTY};
    }
    memcpy(texels->items + texels->count, bytes, GSO_TILE_PIXELS);
    texels->count += GSO_BYTE_TEXELS;
    return (gso_table_texel){(uint32_t)(texels->count - GSO_BYTE_TEXELS), GSO_TILE_BYTES};
}

/* For each row, how each pixel's coverage differs from that of the one on its left. */
typedef float tile_steps[GSO_TILE_HEIGHT][GSO_TILE_WIDTH + 2];

/* An edge within a row gives each pixel that it passes the area on its right, and the next pixel
 * the rest of its height there. */
static void add_to_row(float *steps, float low, float high, float height)
{
    if (high - low < 1e-4f) {
        low = high = gso_clamp_float(low, 0.0f, GSO_TILE_WIDTH);
    }
    const float rate = low < high ? height / (high - low) : 0.0f;
    steps[0] += rate * (gso_min_float(high, 0.0f) - gso_min_float(low, 0.0f));
    float x = gso_clamp_float(low, 0.0f, GSO_TILE_WIDTH);
    const float end = gso_clamp_float(high, 0.0f, GSO_TILE_WIDTH);
    int column = (int)x;
    do {
        const float next = gso_min_float((float)(column + 1), end);
        const float part = low < high ? rate * (next - x) : height;
        const float beyond = part * (0.5f * (x + next) - (float)column);
        steps[column++] += part - beyond;
        steps[column] += beyond;
        x = next;
    } while (x < end);
}

static void add_edge(tile_steps steps, gso_vec2 start, gso_vec2 end, float sign)
{
    const float slope = (end.x - start.x) / gso_max_float(end.y - start.y, 1e-6f);
    const float bottom = gso_min_float(end.y, GSO_TILE_HEIGHT);
    for (int row = (int)gso_max_float(start.y, 0.0f); (float)row < bottom; row++) {
        const float upper = gso_max_float(start.y, (float)row);
        const float lower = gso_min_float(bottom, (float)(row + 1));
        const float first = start.x + (upper - start.y) * slope;
        const float second = start.x + (lower - start.y) * slope;
        add_to_row(steps[row], gso_min_float(first, second), gso_max_float(first, second),
                   sign * (lower - upper));
    }
}

static void add_run(tile_steps steps, const gso_table_texel *table, gso_table_texel run,
                    gso_vec2 corner)
{
    const int32_t signed_count = (int32_t)run.y;
    for (int edge = 0; edge < abs(signed_count); edge++) {
        gso_vec2 ends[2];
        memcpy(ends, table + run.x + edge, sizeof ends);
        const bool rises = ends[1].y < ends[0].y;
        add_edge(steps, (gso_vec2){ends[rises].x - corner.x, ends[rises].y - corner.y},
                 (gso_vec2){ends[!rises].x - corner.x, ends[!rises].y - corner.y},
                 rises == (signed_count < 0) ? 1.0f : -1.0f);
    }
}

void gso_tile_sum_runs(const gso_table_texel *table, gso_table_texel header, int left, int top,
                       uint8_t bytes[GSO_TILE_PIXELS])
{
    tile_steps steps = {{0}};
    int16_t backdrop[GSO_TILE_HEIGHT];
    memcpy(backdrop, table + header.x, sizeof backdrop);
    for (uint32_t run = 0; run < header.y; run++) {
        add_run(steps, table, table[header.x + GSO_BACKDROP_TEXELS + run],
                (gso_vec2){(float)left, (float)top});
    }
    for (int row = 0; row < GSO_TILE_HEIGHT; row++) {
        float area = (float)backdrop[row] / GSO_BACKDROP_ONE;
        for (int column = 0; column < GSO_TILE_WIDTH; column++) {
            area += steps[row][column];
            *bytes++ = (uint8_t)(gso_clamp_float(area, 0.0f, 1.0f) * 255.0f + 0.5f);
        }
    }
}

static void find_bytes(const gso_table_texel *table, gso_table_texel header, int left, int top,
                       uint8_t bytes[GSO_TILE_PIXELS])
{
    if (header.y == GSO_TILE_BYTES) {
        memcpy(bytes, table + header.x, GSO_TILE_PIXELS);
    } else if (header.y > GSO_MAX_TILE_RUNS) {
        memset(bytes, header.y == GSO_TILE_SOLID ? UINT8_MAX : 0, GSO_TILE_PIXELS);
    } else {
        gso_tile_sum_runs(table, header, left, top, bytes);
    }
}

static size_t header_at(const gso_tile_block *block, int x, int y)
{
    const int column = x / GSO_TILE_WIDTH - block->pixels.x / GSO_TILE_WIDTH;
    const int band = y / GSO_TILE_HEIGHT - block->pixels.y / GSO_TILE_HEIGHT;
    return block->headers + (size_t)band * (size_t)gso_tile_block_columns(block) + (size_t)column;
}

bool gso_tile_block_intersect(const gso_tile_block *block, gso_texel_list *texels,
                              const gso_tile_block *other, const gso_texel_list *other_texels)
{
    const gso_rect area = block->pixels;
    for (int y = area.y - area.y % GSO_TILE_HEIGHT; y < area.y + area.height;
         y += GSO_TILE_HEIGHT) {
        for (int x = area.x - area.x % GSO_TILE_WIDTH; x < area.x + area.width;
             x += GSO_TILE_WIDTH) {
            const size_t own = header_at(block, x, y);
            const gso_table_texel theirs = other_texels->items[header_at(other, x, y)];
            if (theirs.y == GSO_TILE_SOLID || texels->items[own].y == GSO_TILE_EMPTY) {
                continue;
            }
            if (!gso_texel_list_reserve(texels, GSO_BYTE_TEXELS)) {
                return false;
            }
            uint8_t bytes[GSO_TILE_PIXELS];
            uint8_t factors[GSO_TILE_PIXELS];
            find_bytes(texels->items, texels->items[own], x, y, bytes);
            find_bytes(other_texels->items, theirs, x, y, factors);
            for (int pixel = 0; pixel < GSO_TILE_PIXELS; pixel++) {
                bytes[pixel] = (uint8_t)((bytes[pixel] * factors[pixel] + 127) / 255);
            }
            texels->items[own] = gso_tile_from_bytes(texels, bytes);
        }
    }
    return true;
}
