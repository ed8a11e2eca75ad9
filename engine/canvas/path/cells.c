/* A cell holds every edge near the pixels whose top left corners are in it, cut to that region, so
 * a pixel reads one cell wherever it falls. What lies to the left of the region becomes a winding,
 * and edges down its left side where that changes (as in Nehab and Hoppe, Random-Access Rendering
 * of General Vector Graphics, 2008). The numbers match shaders/canvas/tiles.glsl.
 *
 * A header has the index of the cell's edges in `x`, and in `y` their count plus 256 times the
 * winding. An edge is two points, each with 16 bits for x and then 16 for y. */
#include "canvas/path/raster.h"

#include "base/numbers.h"

#include <stdlib.h>

#define CELL_SIZE 4.0f
#define REGION_SIZE 5.5f /* with room for the largest pixel */
#define UNITS 8192.0f    /* in a pixel */

enum {
    MOST_CELLS = 4096,
    MOST_COLUMNS = 255,
    MOST_POINTS = 4096,
    MOST_CELL_EDGES = 63,
    MOST_ROW_EDGES = 512,
    REGION_END = 45056
};

/* It goes down. Its y is from the top of a row's regions. */
typedef struct row_edge {
    gso_vec2 top, bottom;
    float left, right;
    int sign;
} row_edge;

/* Below `y`, the winding on the left is greater by `change`. */
typedef struct winding_step {
    uint32_t y;
    int change;
} winding_step;

typedef struct step_list {
    winding_step items[2 * MOST_ROW_EDGES];
    int count;
} step_list;

typedef struct cell_row {
    row_edge edges[MOST_ROW_EDGES]; /* that are not yet wholly on the left */
    int edge_count;
    step_list steps;
} cell_row;

static uint32_t in_units(float length)
{
    return (uint32_t)(gso_clamp_float(length, 0.0f, REGION_SIZE) * UNITS + 0.5f);
}

static gso_vec2 point_at_y(gso_vec2 top, gso_vec2 bottom, float y)
{
    return (gso_vec2){top.x + (bottom.x - top.x) * (y - top.y) / (bottom.y - top.y), y};
}

static bool add_row_edge(cell_row *row, gso_vec2 start, gso_vec2 end, int sign)
{
    const bool rises = end.y < start.y;
    const gso_vec2 top = rises ? end : start;
    const gso_vec2 bottom = rises ? start : end;
    if (bottom.y <= 0.0f || top.y >= REGION_SIZE || top.y == bottom.y || sign == 0) {
        return true;
    }
    if (row->edge_count == MOST_ROW_EDGES) {
        return false;
    }
    row_edge edge = {top.y < 0.0f ? point_at_y(top, bottom, 0.0f) : top,
                     bottom.y > REGION_SIZE ? point_at_y(top, bottom, REGION_SIZE) : bottom,
                     .sign = rises ? -sign : sign};
    edge.left = gso_min_float(edge.top.x, edge.bottom.x);
    edge.right = gso_max_float(edge.top.x, edge.bottom.x);
    row->edges[row->edge_count++] = edge;
    return true;
}

/* False if it has too many edges. */
static bool start_row(cell_row *row, const gso_chains *chains, float top)
{
    row->edge_count = 0;
    row->steps.count = 0;
    for (const gso_chain *chain = chains->items; chain < chains->items + chains->count; chain++) {
        const gso_vec2 *last = chains->points + chain->last;
        for (const gso_vec2 *start = chains->points + chain->first; start < last; start++) {
            if (!add_row_edge(row, (gso_vec2){start->x, start->y - top},
                              (gso_vec2){start[1].x, start[1].y - top}, chain->winding.fill)) {
                return false;
            }
        }
    }
    return true;
}

/* The steps of edges that meet cancel. */
static void add_step(step_list *steps, float y, int change)
{
    const uint32_t height = in_units(y);
    int index = 0;
    while (index < steps->count && steps->items[index].y != height) {
        index++;
    }
    if (index == steps->count) {
        steps->items[steps->count++] = (winding_step){height};
    }
    steps->items[index].change += change;
    if (steps->items[index].change == 0) {
        steps->items[index] = steps->items[--steps->count];
    }
}

static void pass_edges(cell_row *row, float left)
{
    int kept = 0;
    for (int index = 0; index < row->edge_count; index++) {
        const row_edge edge = row->edges[index];
        if (edge.right <= left) {
            add_step(&row->steps, edge.top.y, edge.sign);
            add_step(&row->steps, edge.bottom.y, -edge.sign);
        } else {
            row->edges[kept++] = edge;
        }
    }
    row->edge_count = kept;
}

static gso_vec2 clamp_across(const row_edge *edge, gso_vec2 end, float left)
{
    const float x = gso_clamp_float(end.x, left, left + REGION_SIZE);
    const float share = (x - edge->top.x) / (edge->bottom.x - edge->top.x);
    return (gso_vec2){x - left,
                      x == end.x ? end.y : edge->top.y + (edge->bottom.y - edge->top.y) * share};
}

/* Past the most that a cell takes, edges are counted but not added. */
static void add_edge(gso_table_texel *edges, int *count, uint32_t top, uint32_t bottom, int sign)
{
    if (top >> 16 != bottom >> 16 && (*count)++ < MOST_CELL_EDGES) {
        edges[*count - 1] =
            sign > 0 ? (gso_table_texel){top, bottom} : (gso_table_texel){bottom, top};
    }
}

/* Fills in the edges of the cell whose region starts at `left`, and returns how many it needs. */
static int cut_cell(const cell_row *row, float left, gso_table_texel *edges, int *winding)
{
    step_list steps;
    steps.count = row->steps.count;
    memcpy(steps.items, row->steps.items, (size_t)steps.count * sizeof *steps.items);
    int count = 0;
    for (const row_edge *edge = row->edges; edge < row->edges + row->edge_count; edge++) {
        if (edge->left < left + REGION_SIZE) {
            const gso_vec2 top = clamp_across(edge, edge->top, left);
            const gso_vec2 bottom = clamp_across(edge, edge->bottom, left);
            if (edge->left < left) {
                add_step(&steps, edge->top.x < left ? edge->top.y : bottom.y, edge->sign);
                add_step(&steps, edge->top.x < left ? top.y : edge->bottom.y, -edge->sign);
            }
            add_edge(edges, &count, in_units(top.x) | in_units(top.y) << 16,
                     in_units(bottom.x) | in_units(bottom.y) << 16, edge->sign);
        }
    }
    for (const winding_step *step = steps.items; step < steps.items + steps.count; step++) {
        *winding += step->y == 0 ? step->change : 0;
        for (int turn = step->y == 0 ? 0 : abs(step->change); turn > 0; turn--) {
            add_edge(edges, &count, step->y << 16, (uint32_t)REGION_END << 16, step->change);
        }
    }
    return count;
}

/* There is room for the most that it can add. False if it is too intricate. */
static bool add_row(const gso_chains *chains, const gso_cell_grid *grid, int place,
                    gso_texel_list *texels)
{
    cell_row row;
    if (!start_row(&row, chains, grid->corner.y + (float)place * CELL_SIZE)) {
        return false;
    }
    gso_table_texel *headers = texels->items + grid->first + place * grid->column_count;
    for (int column = 0; column < grid->column_count; column++) {
        const float left = grid->corner.x + (float)column * CELL_SIZE;
        int winding = 0;
        pass_edges(&row, left);
        const int count = cut_cell(&row, left, texels->items + texels->count, &winding);
        if (count > MOST_CELL_EDGES) {
            return false;
        }
        headers[column] =
            (gso_table_texel){(uint32_t)texels->count, (uint32_t)(count + 256 * winding)};
        texels->count += (size_t)count;
    }
    return true;
}

bool gso_cells_make(const gso_chains *chains, gso_texel_list *texels, gso_cell_grid *grid)
{
    grid->texel_count = 0;
    const gso_xy_box box = gso_chains_box(chains);
    const gso_xy corner = {floor(box.low.x) - 2.0, floor(box.low.y) - 2.0};
    const gso_xy counts = gso_xy_scale(gso_xy_subtract(box.high, corner), 1.0 / CELL_SIZE);
    if (chains->point_count > MOST_POINTS ||
        !(counts.x < MOST_COLUMNS && (counts.x + 1.0) * (counts.y + 1.0) < MOST_CELLS)) {
        return true;
    }
    const int row_count = (int)counts.y + 1;
    grid->first = (uint32_t)texels->count;
    grid->column_count = (int)counts.x + 1;
    grid->corner = gso_xy_narrow(corner);
    const size_t cell_count = (size_t)row_count * (size_t)grid->column_count;
    texels->count += cell_count;
    for (int place = 0; place < row_count; place++) {
        const bool has_room =
            gso_texel_list_reserve(texels, (size_t)grid->column_count * MOST_CELL_EDGES);
        if (!has_room || !add_row(chains, grid, place, texels)) {
            texels->count = grid->first;
            return has_room;
        }
    }
    grid->texel_count = (uint32_t)texels->count - grid->first;
    return true;
}
