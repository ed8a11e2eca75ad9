/* Binning. The work goes by the run of edges, not by the pixel, which is the GPU's part. */
#include "canvas/path/raster.h"

#include "base/lanes.h"
#include "base/memory.h"
#include "base/numbers.h"

typedef struct backdrop {
    int16_t rows[GSO_TILE_HEIGHT];
} backdrop;

/* A band has one more of these than it has tiles. */
typedef struct gso_bin {
    backdrop step; /* how its backdrop differs from that of the tile on its left */
    uint32_t run_count;
    uint32_t listed_count;
    uint32_t first_run; /* its place in the table, once that is known; it is never cleared */
} bin;

/* The bins of a band that have been touched, from first to last. */
typedef struct gso_band_span {
    int first;
    int last;
} band_span;

typedef struct gso_binned_run {
    gso_table_texel run;
    bin *tile;
} binned_run;

typedef struct binner {
    gso_bins *bins;
    gso_tile_grid *grid;
    int column_count; /* these two are the grid's */
    float left;
    uint32_t run_count;
} binner;

static bool prepare_bins(gso_bins *bins, const gso_tile_grid *grid)
{
    const gso_allocator *allocator = grid->texels->allocator;
    const size_t count = (size_t)(grid->column_count + 1) * (size_t)grid->band_count;
    const bool needs_zeroes = bins->is_dirty || count > bins->tile_capacity;
    bins->is_dirty = true;
    if (!GSO_RESERVE(allocator, bins->tiles, bins->tile_capacity, count) ||
        !GSO_RESERVE(allocator, bins->spans, bins->span_capacity, (size_t)grid->band_count)) {
        return false;
    }
    if (needs_zeroes) {
        memset(bins->tiles, 0, bins->tile_capacity * sizeof *bins->tiles);
    }
    for (int band = 0; band < grid->band_count; band++) {
        bins->spans[band] = (band_span){grid->column_count, 0};
    }
    return true;
}

static void place_points(const gso_placed_outline *outline, gso_table_texel *texels)
{
    const gso_vec2 *points = outline->chains.points;
    const size_t count = outline->chains.point_count;
    const float scale = (float)outline->scale;
    const gso_vec2 offset = gso_xy_narrow(outline->offset);
    const gso_lanes offsets = GSO_LANES(offset.x, offset.y, offset.x, offset.y);
    for (size_t index = 0; index + 1 < count; index += 2) {
        gso_lanes_store(
            texels + index,
            gso_lanes_add_product(offsets, gso_lanes_load(points + index), gso_lanes_all(scale)));
    }
    if (count % 2) {
        texels[count - 1] = gso_texel_of_floats(points[count - 1].x * scale + offset.x,
                                                points[count - 1].y * scale + offset.y);
    }
}

static gso_vec2 point_of(const gso_table_texel *texel)
{
    gso_vec2 point;
    memcpy(&point.x, &texel->x, sizeof point.x);
    memcpy(&point.y, &texel->y, sizeof point.y);
    return point;
}

/* The heights are from the top of the band. Sums may wrap, and still end right. */
static void add_cover(backdrop *step, float from, float to)
{
    static const int16_t row_tops[GSO_TILE_HEIGHT] = {0,    2048,  4096,  6144,
                                                      8192, 10240, 12288, 14336};
    const int16_t taken = (int16_t)(from * GSO_BACKDROP_ONE + 0.5f);
    const int16_t added = (int16_t)(to * GSO_BACKDROP_ONE + 0.5f);
    backdrop sum = *step;
    for (int row = 0; row < GSO_TILE_HEIGHT; row++) {
        const int16_t low = row_tops[row];
        const int16_t high = (int16_t)(low + GSO_BACKDROP_ONE);
        int16_t plus = added;
        int16_t minus = taken;
        plus = plus < low ? low : plus;
        minus = minus < low ? low : minus;
        plus = plus > high ? high : plus;
        minus = minus > high ? high : minus;
        sum.rows[row] = (int16_t)(sum.rows[row] + plus - minus);
    }
    *step = sum;
}

/* A run within a band, and what it spans there. */
typedef struct run_in_band {
    gso_table_texel run;
    int band;
    float left, right;
    float heights[2]; /* where it starts and ends, from the top of the band */
} run_in_band;

static inline bool add_run(binner *job, const run_in_band *given, int sign)
{
    const float columns = (float)job->column_count;
    const float left = (given->left - job->left) * (1.0f / GSO_TILE_WIDTH);
    const float right = (given->right - job->left) * (1.0f / GSO_TILE_WIDTH);
    const int first = (int)gso_clamp_float(left, 0.0f, columns);
    const int end = (int)gso_clamp_float(right + 1.0f, 0.0f, columns);
    gso_bins *bins = job->bins;
    const size_t needed = job->run_count + (size_t)(end - first);
    if (needed > bins->run_capacity &&
        !GSO_RESERVE(job->grid->texels->allocator, bins->runs, bins->run_capacity, needed)) {
        return false;
    }
    bin *tiles = bins->tiles + (size_t)given->band * (size_t)(job->column_count + 1);
    binned_run *runs = bins->runs;
    uint32_t count = job->run_count;
    for (int column = first; column < end; column++) {
        runs[count++] = (binned_run){given->run, &tiles[column]};
        tiles[column].run_count++;
    }
    job->run_count = count;
    add_cover(&tiles[end].step, given->heights[sign < 0], given->heights[sign > 0]);
    band_span *span = &bins->spans[given->band];
    *span = (band_span){gso_min_int(span->first, first), gso_max_int(span->last, end)};
    return true;
}

/* All that is above the grid is band -1, and all below it is one band too. */
static bool add_chain(binner *job, const gso_table_texel *first, const gso_table_texel *last,
                      int sign)
{
    const gso_table_texel *table = job->grid->texels->items;
    const int band_count = job->grid->band_count;
    const float grid_top = (float)job->grid->top;
    gso_vec2 at = point_of(first);
    const float bands_down = (at.y - grid_top) * (1.0f / GSO_TILE_HEIGHT);
    int band = bands_down < 0.0f ? -1 : (int)gso_min_float(bands_down, (float)band_count);
    for (const gso_table_texel *next = first + 1; next <= last;) {
        const float band_top = grid_top + (float)(band * GSO_TILE_HEIGHT);
        const float top = band >= 0 ? band_top : -INFINITY;
        const float bottom = band < band_count ? band_top + GSO_TILE_HEIGHT : INFINITY;
        const gso_table_texel *start = next - 1;
        const gso_table_texel *limit =
            last - start > GSO_MAX_RUN_EDGES ? start + GSO_MAX_RUN_EDGES : last;
        run_in_band run = {.band = band, .left = at.x, .right = at.x, .heights = {at.y - band_top}};
        gso_vec2 end = point_of(next);
        for (; next < limit && end.y >= top && end.y <= bottom; end = point_of(++next)) {
            run.left = gso_min_float(run.left, end.x);
            run.right = gso_max_float(run.right, end.x);
        }
        const gso_vec2 before = point_of(next - 1);
        at.y = gso_clamp_float(end.y, top, bottom);
        at.x = end.x - (end.x - before.x) * fabsf(end.y - at.y) /
                           gso_max_float(fabsf(end.y - before.y), 1e-9f);
        run.left = gso_min_float(run.left, at.x);
        run.right = gso_max_float(run.right, at.x);
        run.heights[1] = at.y - band_top;
        run.run =
            (gso_table_texel){(uint32_t)(start - table), (uint32_t)((int)(next - start) * sign)};
        if ((unsigned)band < (unsigned)band_count && !add_run(job, &run, sign)) {
            return false;
        }
        const int step = (end.y > bottom) - (end.y < top);
        band += step;
        next += step == 0;
    }
    return true;
}

/* Adds a tile's backdrop, and leaves room for its runs. */
static gso_table_texel add_tile(gso_texel_list *texels, bin *tile, const backdrop *before)
{
    static const backdrop empty = {{0}};
    static const backdrop solid = {{GSO_BACKDROP_ONE, GSO_BACKDROP_ONE, GSO_BACKDROP_ONE,
                                    GSO_BACKDROP_ONE, GSO_BACKDROP_ONE, GSO_BACKDROP_ONE,
                                    GSO_BACKDROP_ONE, GSO_BACKDROP_ONE}};
    if (tile->run_count == 0 && memcmp(before, &solid, sizeof solid) == 0) {
        return (gso_table_texel){0, GSO_TILE_SOLID};
    }
    if (tile->run_count == 0 && memcmp(before, &empty, sizeof empty) == 0) {
        return (gso_table_texel){0, GSO_TILE_EMPTY};
    }
    const uint32_t first = (uint32_t)texels->count;
    memcpy(texels->items + first, before, sizeof *before);
    tile->first_run = first + GSO_BACKDROP_TEXELS;
    texels->count = tile->first_run + tile->run_count;
    return (gso_table_texel){first, tile->run_count > GSO_MAX_TILE_RUNS ? GSO_TILE_BYTES
                                                                        : tile->run_count};
}

static bool add_band(const binner *job, int band)
{
    gso_tile_grid *grid = job->grid;
    const band_span span = job->bins->spans[band];
    bin *tiles = job->bins->tiles + (size_t)band * (size_t)(grid->column_count + 1);
    const size_t backdrops = GSO_BACKDROP_TEXELS * (size_t)grid->column_count;
    if (!gso_texel_list_reserve(grid->texels, backdrops + job->run_count)) {
        return false;
    }
    backdrop before = {{0}};
    for (int column = span.first; column < span.last; column++) {
        const backdrop step = tiles[column].step;
        tiles[column].step = (backdrop){{0}};
        for (int row = 0; row < GSO_TILE_HEIGHT; row++) {
            before.rows[row] = (int16_t)(before.rows[row] + step.rows[row]);
        }
        grid->band[column] = add_tile(grid->texels, &tiles[column], &before);
    }
    tiles[span.last].step = (backdrop){{0}};
    return span.first >= span.last || gso_tile_grid_add_band(grid, band, span.first, span.last);
}

/* A crowded tile's bytes take the place of its backdrop and its runs. */
static void flatten_crowd(const binner *job, const bin *tile)
{
    const gso_tile_grid *grid = job->grid;
    const int index = (int)(tile - job->bins->tiles);
    gso_table_texel *table = grid->texels->items;
    const gso_table_texel tile_at = {tile->first_run - GSO_BACKDROP_TEXELS, tile->run_count};
    uint8_t bytes[GSO_TILE_PIXELS];
    gso_tile_sum_runs(table, tile_at,
                      grid->left + index % (grid->column_count + 1) * GSO_TILE_WIDTH,
                      grid->top + index / (grid->column_count + 1) * GSO_TILE_HEIGHT, bytes);
    memcpy(table + tile_at.x, bytes, sizeof bytes);
}

/* Unlike a loop for each tile, these have no branch that is hard to predict. */
static void list_runs(const binner *job)
{
    gso_table_texel *table = job->grid->texels->items;
    const binned_run *runs = job->bins->runs;
    for (uint32_t index = 0; index < job->run_count; index++) {
        bin *tile = runs[index].tile;
        table[tile->first_run + tile->listed_count++] = runs[index].run;
    }
    for (uint32_t index = 0; index < job->run_count; index++) {
        bin *tile = runs[index].tile;
        if (tile->run_count > GSO_MAX_TILE_RUNS) {
            flatten_crowd(job, tile);
        }
        tile->run_count = 0;
        tile->listed_count = 0;
    }
}

bool gso_bin_outline(gso_bins *bins, const gso_placed_outline *outline, gso_tile_grid *grid)
{
    const gso_chains *chains = &outline->chains;
    gso_texel_list *texels = grid->texels;
    if (!prepare_bins(bins, grid) || !gso_texel_list_reserve(texels, chains->point_count)) {
        return false;
    }
    gso_table_texel *points = texels->items + texels->count;
    place_points(outline, points);
    texels->count += chains->point_count;

    binner job = {bins, grid, grid->column_count, (float)grid->left};
    for (size_t index = 0; index < chains->count; index++) {
        const gso_chain *chain = &chains->items[index];
        if (chain->winding.fill != 0 &&
            !add_chain(&job, points + chain->first, points + chain->last, chain->winding.fill)) {
            return false;
        }
    }
    for (int band = 0; band < grid->band_count; band++) {
        if (!add_band(&job, band)) {
            return false;
        }
    }
    list_runs(&job);
    bins->is_dirty = false;
    return true;
}
