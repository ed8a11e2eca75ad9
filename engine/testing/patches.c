#include "testing/patches.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/numbers.h"
#include "testing/color.h"

enum {
    LARGEST_PATCH = 32
};

/* The sums of differences in squares, of which two by two make a patch. */
typedef struct cell_grid {
    color *sums;
    int columns;
    int rows;
    int side;
} cell_grid;

static color *cell_at(const cell_grid *grid, int column, int row)
{
    return &grid->sums[(size_t)row * (size_t)grid->columns + (size_t)column];
}

static void add_pixel(color *sum, color first, color second)
{
    for (int channel = 0; channel < 4; channel++) {
        const float one = first.channels[channel];
        const float other = second.channels[channel];
        sum->channels[channel] += one < other ? -gap(one, other) : gap(one, other);
    }
}

static color sum_of_patch(const cell_grid *grid, int left, int top)
{
    color sum = {0};
    for (int row = top; row < gso_min_int(top + 2, grid->rows); row++) {
        for (int column = left; column < gso_min_int(left + 2, grid->columns); column++) {
            add_pixel(&sum, *cell_at(grid, column, row), (color){0});
        }
    }
    return sum;
}

/* In place: each cell is written after the last one that it covers up was read. */
static cell_grid halve(const cell_grid *grid)
{
    const cell_grid half = {grid->sums, (grid->columns + 1) / 2, (grid->rows + 1) / 2,
                            2 * grid->side};
    for (int row = 0; row < half.rows; row++) {
        for (int column = 0; column < half.columns; column++) {
            *cell_at(&half, column, row) = sum_of_patch(grid, 2 * column, 2 * row);
        }
    }
    return half;
}

static void visit_grid(const cell_grid *grid, int width, int height, gso_patch_fn visit, void *user)
{
    const int side = 2 * grid->side;
    for (int row = 0; row < grid->rows; row++) {
        for (int column = 0; column < grid->columns; column++) {
            const color sum = sum_of_patch(grid, column, row);
            float largest = 0.0f;
            for (int channel = 0; channel < 4; channel++) {
                largest = fmaxf(largest, gap(sum.channels[channel], 0.0f));
            }
            const int x = column * grid->side;
            const int y = row * grid->side;
            const gso_rect patch = {x, y, gso_min_int(side, width - x),
                                    gso_min_int(side, height - y)};
            visit(user, patch, largest / (float)side);
        }
    }
}

gso_result gso_visit_patches(const gso_image *first, const gso_image *second, gso_patch_fn visit,
                             void *user, gso_error *error)
{
    const int width = gso_min_int(first->width, second->width);
    const int height = gso_min_int(first->height, second->height);
    cell_grid grid = {NULL, (width + 1) / 2, (height + 1) / 2, 2};
    grid.sums = gso_allocate_zeroed(&first->allocator, (size_t)grid.columns * (size_t)grid.rows,
                                    sizeof *grid.sums);
    if (!grid.sums) {
        return gso_error_set(error, GSO_ERROR_OUT_OF_MEMORY, "compare: out of memory");
    }
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            add_pixel(cell_at(&grid, x / 2, y / 2), premultiplied(color_at(first, x, y)),
                      premultiplied(color_at(second, x, y)));
        }
    }
    for (; 2 * grid.side <= LARGEST_PATCH; grid = halve(&grid)) {
        visit_grid(&grid, width, height, visit, user);
    }
    gso_deallocate(&first->allocator, grid.sums);
    return GSO_OK;
}
