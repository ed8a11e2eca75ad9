/* Binning. The work goes by the run of edges, not by the pixel, which is the GPU's part. */
#include "canvas/path/raster.h"

#include "base/memory.h"
#include "base/numbers.h"

typedef struct backdrop {
    int16_t rows[GSO_TILE_HEIGHT];
} backdrop;

/* A band has one more of these than it has tiles. */
typedef struct gso_bin {
    backdrop step;     /* how its backdrop differs from that of the tile on its left */
    uint32_t last_run; /* 0 for none */
    uint32_t run_count;
} bin;

/* The bins of a band that have been touched, from first to last. */
typedef struct gso_band_span {
    int first;
    int last;
} band_span;

typedef struct gso_binned_run {
    gso_table_texel run;
    uint32_t previous;
} binned_run;

typedef struct binner {
    gso_bins *bins;
    gso_tile_grid *grid;
    size_t run_count;
} binner;

static float lesser(float first, float second)
{
    return first < second ? first : second;
}

static float greater(float first, float second)
{
    return first > second ? first : second;
}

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
    for (size_t index = 0; index < count; index++) {
        texels[index] = gso_texel_of_floats(points[index].x * scale + offset.x,
                                            points[index].y * scale + offset.y);
    }
}

static gso_vec2 point_of(const gso_table_texel *texel)
{
    gso_vec2 point;
    memcpy(&point, texel, sizeof point);
    return point;
}

/* Where the edge that ends at a point is, at a height within it. */
static float x_before(const gso_table_texel *end, float y)
{
    const gso_vec2 first = point_of(end - 1);
    const gso_vec2 last = point_of(end);
    return last.x - (last.x - first.x) * (last.y - y) / greater(last.y - first.y, 1e-6f);
}

/* The heights are from the top of the band. Sums may wrap, and still end right. */
static void add_cover(backdrop *step, float top, float bottom, int sign)
{
    static const int16_t row_tops[GSO_TILE_HEIGHT] = {0,    2048,  4096,  6144,
                                                      8192, 10240, 12288, 14336};
    const int16_t upper = (int16_t)(top * GSO_BACKDROP_ONE + 0.5f);
    const int16_t lower = (int16_t)(bottom * GSO_BACKDROP_ONE + 0.5f);
    const int16_t added = sign > 0 ? lower : upper;
    const int16_t taken = sign > 0 ? upper : lower;
    backdrop sum = *step;
    for (int row = 0; row < GSO_TILE_HEIGHT; row++) {
        const int16_t low = row_tops[row];
        const int16_t high = (int16_t)(low + GSO_BACKDROP_ONE);
        const int16_t plus = added < low ? low : (added > high ? high : added);
        const int16_t minus = taken < low ? low : (taken > high ? high : taken);
        sum.rows[row] = (int16_t)(sum.rows[row] + plus - minus);
    }
    *step = sum;
}

/* A run within a band, and the box that it takes there. */
typedef struct run_in_band {
    gso_table_texel run;
    int band;
    float left, right;
    float top, bottom; /* from the top of the band */
} run_in_band;

static bool add_run(binner *job, const run_in_band *given, int sign)
{
    const gso_tile_grid *grid = job->grid;
    gso_bins *bins = job->bins;
    const float columns = (float)grid->column_count;
    const float left = (given->left - (float)grid->left) * (1.0f / GSO_TILE_WIDTH);
    const float right = (given->right - (float)grid->left) * (1.0f / GSO_TILE_WIDTH);
    const int first = (int)lesser(greater(left, 0.0f), columns);
    const int end = (int)lesser(greater(right + 1.0f, 0.0f), columns);
    const size_t needed = job->run_count + (size_t)(end - first);
    if (needed > bins->run_capacity &&
        !GSO_RESERVE(grid->texels->allocator, bins->runs, bins->run_capacity, needed)) {
        return false;
    }
    bin *tiles = bins->tiles + (size_t)given->band * (size_t)(grid->column_count + 1);
    for (int column = first; column < end; column++) {
        bins->runs[job->run_count++] = (binned_run){given->run, tiles[column].last_run};
        tiles[column].last_run = (uint32_t)job->run_count;
        tiles[column].run_count++;
    }
    add_cover(&tiles[end].step, given->top, given->bottom, sign);
    band_span *span = &bins->spans[given->band];
    *span = (band_span){gso_min_int(span->first, first), gso_max_int(span->last, end)};
    return true;
}

static bool add_chain(binner *job, const gso_table_texel *first, const gso_table_texel *last,
                      int sign)
{
    const gso_tile_grid *grid = job->grid;
    const float grid_top = (float)grid->top;
    const float end =
        lesser(point_of(last).y, grid_top + (float)(grid->band_count * GSO_TILE_HEIGHT));
    gso_vec2 at = point_of(first);
    const gso_table_texel *next = first + 1; /* the end of the edge that `at` is on */
    if (at.y < grid_top && grid_top < end) {
        while (point_of(next).y <= grid_top) {
            next++;
        }
        at = (gso_vec2){x_before(next, grid_top), grid_top};
    }
    while (at.y < end && at.y >= grid_top) {
        const int band = ((int)at.y - grid->top) / GSO_TILE_HEIGHT;
        const float band_top = grid_top + (float)(band * GSO_TILE_HEIGHT);
        const float bottom = lesser(band_top + GSO_TILE_HEIGHT, end);
        const gso_table_texel *start = next - 1;
        run_in_band run = {.band = band, .left = at.x, .right = at.x, .top = at.y - band_top};
        for (; point_of(next).y < bottom && next - start < GSO_MAX_RUN_EDGES; next++) {
            run.left = lesser(run.left, point_of(next).x);
            run.right = greater(run.right, point_of(next).x);
        }
        at.y = lesser(point_of(next).y, bottom);
        at.x = x_before(next, at.y);
        run.left = lesser(run.left, at.x);
        run.right = greater(run.right, at.x);
        run.bottom = at.y - band_top;
        run.run = (gso_table_texel){(uint32_t)(start - grid->texels->items),
                                    (uint32_t)((int)(next - start) * sign)};
        if (!add_run(job, &run, sign)) {
            return false;
        }
        next += point_of(next).y == at.y;
    }
    return true;
}

static gso_table_texel add_crowded_tile(const binner *job, const bin *tile, const backdrop *before,
                                        int column, int band)
{
    const gso_tile_grid *grid = job->grid;
    float areas[GSO_TILE_PIXELS] = {0};
    for (uint32_t run = tile->last_run; run > 0; run = job->bins->runs[run - 1].previous) {
        gso_tile_add_run(grid->texels->items, job->bins->runs[run - 1].run,
                         grid->left + column * GSO_TILE_WIDTH, grid->top + band * GSO_TILE_HEIGHT,
                         areas);
    }
    uint8_t bytes[GSO_TILE_PIXELS];
    gso_tile_finish_areas(areas, before->rows, bytes);
    return gso_tile_from_bytes(grid->texels, bytes);
}

static gso_table_texel add_tile(const binner *job, const bin *tile, const backdrop *before)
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
    gso_texel_list *texels = job->grid->texels;
    const gso_table_texel header = {(uint32_t)texels->count, tile->run_count};
    gso_table_texel *next = memcpy(texels->items + texels->count, before, sizeof *before);
    next += GSO_BACKDROP_TEXELS;
    for (uint32_t run = tile->last_run; run > 0; run = job->bins->runs[run - 1].previous) {
        *next++ = job->bins->runs[run - 1].run;
    }
    texels->count += GSO_BACKDROP_TEXELS + header.y;
    return header;
}

static bool add_band(const binner *job, int band)
{
    gso_tile_grid *grid = job->grid;
    const band_span span = job->bins->spans[band];
    bin *tiles = job->bins->tiles + (size_t)band * (size_t)(grid->column_count + 1);
    const size_t most_texels = GSO_BACKDROP_TEXELS + GSO_MAX_TILE_RUNS;
    if (span.first < span.last &&
        !gso_texel_list_reserve(grid->texels, (size_t)(span.last - span.first) * most_texels)) {
        return false;
    }
    backdrop before = {{0}};
    for (int column = span.first; column < span.last; column++) {
        const bin tile = tiles[column];
        tiles[column] = (bin){0};
        for (int row = 0; row < GSO_TILE_HEIGHT; row++) {
            before.rows[row] = (int16_t)(before.rows[row] + tile.step.rows[row]);
        }
        grid->band[column] = tile.run_count > GSO_MAX_TILE_RUNS
                                 ? add_crowded_tile(job, &tile, &before, column, band)
                                 : add_tile(job, &tile, &before);
    }
    tiles[span.last] = (bin){0};
    return span.first >= span.last || gso_tile_grid_add_band(grid, band, span.first, span.last);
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

    binner job = {bins, grid};
    for (size_t index = 0; index < chains->count; index++) {
        const gso_chain *chain = &chains->items[index];
        if (!add_chain(&job, points + chain->first, points + chain->last, chain->winding.fill)) {
            return false;
        }
    }
    for (int band = 0; band < grid->band_count; band++) {
        if (!add_band(&job, band)) {
            return false;
        }
    }
    bins->is_dirty = false;
    return true;
}
