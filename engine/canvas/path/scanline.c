/* Sampling along scanlines. Each chain adds its winding where it crosses one, so nothing is sorted,
 * and the time is that of the chains' heights however they are tangled. */
#include "canvas/path/raster.h"

#include "base/memory.h"
#include "base/numbers.h"

#define SAMPLES 16         /* across a pixel, and at most down it */
#define MOST_CROSSINGS 1e8 /* past which a pixel gets fewer scanlines, down to one */
#define COST_OF_CROSSING 4.0

typedef struct active_chain {
    const gso_vec2 *edge;
    float end;
    gso_winding winding;
} active_chain;

typedef struct scanner {
    const gso_placed_outline *outline;
    gso_tile_grid *grid;
    int line_count; /* in a pixel */
    size_t width;   /* of the grid, in pixels */
    size_t next_chain;
    active_chain *active;
    size_t active_count;
    gso_winding *steps; /* at each sample of the scanline; these two are left zeroed */
    uint64_t *has_step; /* a bit for each */
    int32_t *changes;   /* in the count of samples inside, from each pixel to the next */
    uint8_t *bytes;     /* of the band, tile after tile */
} scanner;

static int line_count_for(double height)
{
    int count = SAMPLES;
    while (count > 1 && height * count > MOST_CROSSINGS) {
        count /= 2;
    }
    return count;
}

double gso_scan_cost(double height)
{
    return height * line_count_for(height) * COST_OF_CROSSING;
}

/* `y` is in the chains' own units. */
static void add_crossings(scanner *job, double y)
{
    const gso_placed_outline *outline = job->outline;
    const gso_chains *chains = &outline->chains;
    for (; job->next_chain < chains->count && chains->items[job->next_chain].top <= y;
         job->next_chain++) {
        const gso_chain *chain = &chains->items[job->next_chain];
        job->active[job->active_count++] = (active_chain){
            chains->points + chain->first, chains->points[chain->last].y, chain->winding};
    }
    const double scale = outline->scale * SAMPLES;
    const double offset = (outline->offset.x - job->grid->left) * SAMPLES + 0.5;
    const double last = (double)(job->width * SAMPLES);
    size_t kept = 0;
    for (size_t index = 0; index < job->active_count; index++) {
        active_chain chain = job->active[index];
        if (chain.end <= y) {
            continue;
        }
        while (chain.edge[1].y <= y) {
            chain.edge++;
        }
        const double x = gso_edge_x(chain.edge, y) * scale + offset;
        const size_t sample = (size_t)(int64_t)gso_clamp_double(x, 0.0, last);
        job->steps[sample] = gso_winding_add(job->steps[sample], chain.winding);
        job->has_step[sample / 64] |= (uint64_t)1 << sample % 64;
        job->active[kept++] = chain;
    }
    job->active_count = kept;
}

static void count_samples_inside(scanner *job)
{
    gso_winding winding = {0};
    int was_inside = 0;
    for (size_t word = 0; word <= job->width * SAMPLES / 64; word++) {
        for (uint64_t bits = job->has_step[word]; bits; bits &= bits - 1) {
            const size_t sample = word * 64 + gso_lowest_bit(bits);
            winding = gso_winding_add(winding, job->steps[sample]);
            job->steps[sample] = (gso_winding){0};
            const int is_inside = gso_region_holds(job->outline->rule, winding);
            const int32_t before = (int32_t)(sample % SAMPLES);
            job->changes[sample / SAMPLES] += (is_inside - was_inside) * (SAMPLES - before);
            job->changes[sample / SAMPLES + 1] += (is_inside - was_inside) * before;
            was_inside = is_inside;
        }
        job->has_step[word] = 0;
    }
}

static void scan_row(scanner *job, int y)
{
    memset(job->changes, 0, (job->width + 2) * sizeof *job->changes);
    for (int line = 0; line < job->line_count; line++) {
        const double height = y + (line + 0.5) / job->line_count;
        add_crossings(job, (height - job->outline->offset.y) / job->outline->scale);
        if (job->active_count > 0) {
            count_samples_inside(job);
        }
    }
    const float level = 255.0f / (float)(SAMPLES * job->line_count);
    uint8_t *row = job->bytes + y % GSO_TILE_HEIGHT * GSO_TILE_WIDTH;
    int32_t inside = 0;
    for (size_t x = 0; x < job->width; x++) {
        inside += job->changes[x];
        row[x / GSO_TILE_WIDTH * GSO_TILE_PIXELS + x % GSO_TILE_WIDTH] =
            (uint8_t)((float)inside * level + 0.5f);
    }
}

static bool scan_band(scanner *job, int band)
{
    gso_tile_grid *grid = job->grid;
    for (int row = 0; row < GSO_TILE_HEIGHT; row++) {
        scan_row(job, grid->top + band * GSO_TILE_HEIGHT + row);
    }
    if (!gso_texel_list_reserve(grid->texels, (size_t)grid->column_count * GSO_BYTE_TEXELS)) {
        return false;
    }
    for (int column = 0; column < grid->column_count; column++) {
        grid->band[column] =
            gso_tile_from_bytes(grid->texels, job->bytes + column * GSO_TILE_PIXELS);
    }
    return gso_tile_grid_add_band(grid, band, 0, grid->column_count);
}

bool gso_scan_outline(const gso_placed_outline *outline, gso_tile_grid *grid)
{
    const gso_allocator *allocator = grid->texels->allocator;
    const size_t width = (size_t)grid->column_count * GSO_TILE_WIDTH;
    scanner job = {
        .outline = outline,
        .grid = grid,
        .line_count = line_count_for(gso_chains_height(&outline->chains) * outline->scale),
        .width = width,
        .active = gso_allocate(allocator, outline->chains.count, sizeof *job.active),
        .steps = gso_allocate_zeroed(allocator, width * SAMPLES + 1, sizeof *job.steps),
        .has_step = gso_allocate_zeroed(allocator, width * SAMPLES / 64 + 1, sizeof *job.has_step),
        .changes = gso_allocate(allocator, width + 2, sizeof *job.changes),
        .bytes = gso_allocate(allocator, width, GSO_TILE_HEIGHT),
    };
    bool has_memory = job.active && job.steps && job.has_step && job.changes && job.bytes;
    for (int band = 0; band < grid->band_count && has_memory; band++) {
        has_memory = scan_band(&job, band);
    }
    gso_deallocate(allocator, job.active);
    gso_deallocate(allocator, job.steps);
    gso_deallocate(allocator, job.has_step);
    gso_deallocate(allocator, job.changes);
    gso_deallocate(allocator, job.bytes);
    return has_memory;
}
