/* An outline is made at the next of a ladder of scales, about the path's own corner, so the same
 * one serves while a path moves and zooms. A path keeps those that it is drawn with again. One too
 * large for that is made in place, and only where it is seen. */
#include "canvas/path/outline.h"

#include "base/error.h"
#include "base/hash.h"
#include "base/memory.h"
#include "base/numbers.h"
#include "canvas/path/loops.h"

#define LARGEST_KEPT 8192.0           /* pixels */
#define POINTS_OF_LARGE_OUTLINE 16384 /* of which a path keeps only two */

/* The sweep may always take this many steps, and so many more for each point. */
#define LEAST_BUDGET 1e6
#define BUDGET_OF_POINT 100.0

/* Beyond this many runs of edges, bytes take less memory and time. */
#define MOST_RUNS 1e6

/* Steps for each point or dash, for each point again as it is put in a tile, and for each run. */
#define MAKING_STEPS_OF_POINT 64.0
#define TILING_STEPS_OF_POINT 8.0
#define TILING_STEPS_OF_RUN 32.0

/* What covers less of a pixel than this rounds to nothing. */
#define FAINTEST 1e-3

/* What an outline depends on, beside its path. */
typedef struct outline_key {
    gso_xy_transform linear; /* to the scale that it is made at */
    gso_pen pen;             /* zeroed for a fill, and without its pointer */
    uint64_t dash_hash;
    gso_fill_rule fill_rule;
} outline_key;

typedef struct gso_kept_outline {
    size_t size; /* of the allocation, which goes on with the chains and their points */
    outline_key key;
    gso_placed_outline outline;
    gso_cell_grid cells;
} kept_outline;

static gso_result find_loops(gso_path_workspace *work, const gso_path_data *path,
                             const gso_pen *pen, const gso_path_view *view)
{
    work->loops.count = 0;
    work->loops.point_count = 0;
    if (!pen || pen->align != GSO_STROKE_CENTER) {
        gso_polygons_clear(&work->polygons);
        gso_flatten_fill(path, view, &work->polygons);
        GSO_TRY(gso_loops_add(&work->loops, &work->polygons, view, false, &work->pressed));
    }
    if (pen) {
        gso_polygons_clear(&work->polygons);
        gso_flatten_stroke(&work->stroker, path, pen, view, &work->polygons);
        GSO_TRY(gso_loops_add(&work->loops, &work->polygons, view, true, &work->pressed));
    }
    return GSO_OK;
}

/* The sweep gives up when it has taken as long as sampling would. */
static gso_result sweep(gso_path_workspace *work, gso_placed_outline *outline)
{
    const gso_chains *chains = &work->chains;
    if (!gso_chains_split(&work->chains, &work->loops)) {
        return GSO_ERROR_OUT_OF_MEMORY;
    }
    const double height = gso_chains_height(chains);
    const double point_count = (double)chains->point_count;
    const double budget = LEAST_BUDGET + BUDGET_OF_POINT * point_count + gso_scan_cost(height);
    const double run_count =
        height / GSO_TILE_HEIGHT + (double)chains->count + point_count / GSO_MAX_RUN_EDGES;
    const gso_result result = run_count > MOST_RUNS ? GSO_ERROR_LIMIT
                                                    : gso_sweep(&work->sweep, chains, outline->rule,
                                                                budget, &work->boundary);
    outline->is_resolved = result == GSO_OK;
    outline->chains = outline->is_resolved ? work->boundary : *chains;
    outline->box = gso_chains_box(&outline->chains);
    outline->making_steps += run_count > MOST_RUNS ? 0.0 : work->sweep.steps;
    outline->tiling_steps +=
        outline->is_resolved ? TILING_STEPS_OF_RUN * run_count : gso_scan_cost(height);
    return result == GSO_ERROR_LIMIT ? GSO_OK : result;
}

/* The mean of a path's corners is the middle of a star or a flower, where that of its box is not.
 */
static gso_xy middle_of(const gso_path_data *path, const gso_path_view *view, gso_xy_box box)
{
    gso_xy sum = {0.0, 0.0};
    double count = 0.0;
    for (gso_path_cursor cursor = {path}; gso_path_cursor_next(&cursor);) {
        if (cursor.verb == GSO_PATH_MOVE ||
            !gso_xy_equal(cursor.segment.points[3], cursor.contour_start)) {
            sum = gso_xy_step(sum, cursor.segment.points[3], 1.0);
            count += 1.0;
        }
    }
    return count >= 3.0 && view->holds_all
               ? gso_xy_apply(&view->to_pixels, gso_xy_scale(sum, 1.0 / count))
               : gso_xy_mix(box.low, box.high, 0.5);
}

static gso_result make_outline(gso_path_workspace *work, const gso_path_data *path,
                               const gso_pen *pen, const gso_path_view *view,
                               gso_placed_outline *outline)
{
    GSO_TRY(find_loops(work, path, pen, view));
    const gso_xy_box box = gso_chains_box(&work->loops);
    const gso_region_rule rule = gso_region_rule_of(path, pen);
    *outline =
        (gso_placed_outline){work->loops, box, .scale = 1.0, .is_resolved = true, .rule = rule};
    const size_t dash_count = pen ? GSO_MAX_POLYGON_POINTS - work->stroker.dashes_left : 0;
    outline->making_steps = MAKING_STEPS_OF_POINT * (double)(work->loops.point_count + dash_count);
    outline->tiling_steps = TILING_STEPS_OF_POINT * (double)work->loops.point_count;
    const bool is_nested = work->loops.point_count < POINTS_OF_LARGE_OUTLINE &&
                           gso_loops_resolve_nested(&work->loops, middle_of(path, view, box), rule);
    return is_nested ? GSO_OK : sweep(work, outline);
}

static bool is_same_pen(const gso_pen *first, const gso_pen *second)
{
    return first->radius == second->radius && first->miter_limit == second->miter_limit &&
           first->join == second->join && first->cap == second->cap &&
           first->align == second->align && first->dash_offset == second->dash_offset;
}

/* Transforms that differ only by their rounding match. */
static bool is_same_key(const outline_key *first, const outline_key *second, double scale)
{
    const gso_xy_transform *one = &first->linear;
    const gso_xy_transform *other = &second->linear;
    const double difference = fabs(one->a - other->a) + fabs(one->b - other->b) +
                              fabs(one->c - other->c) + fabs(one->d - other->d);
    return difference <= 5e-7 * scale && is_same_pen(&first->pen, &second->pen) &&
           first->dash_hash == second->dash_hash && first->fill_rule == second->fill_rule;
}

static gso_result keep(gso_path_data *path, const outline_key *key,
                       const gso_placed_outline *outline)
{
    gso_path_notes *notes = &path->notes;
    const gso_chains *chains = &outline->chains;
    const int most = chains->point_count > POINTS_OF_LARGE_OUTLINE ? 2 : GSO_MAX_KEPT_OUTLINES;
    notes->next_replaced = (notes->next_replaced + 1) % most;
    const int slot = notes->outline_count < most ? notes->outline_count : notes->next_replaced;
    const size_t chain_bytes = chains->count * sizeof *chains->items;
    const size_t point_bytes = chains->point_count * sizeof *chains->points;
    const size_t size = sizeof(kept_outline) + chain_bytes + point_bytes;
    kept_outline *kept = notes->outlines[slot];
    if (!kept || kept->size < size) {
        kept = gso_reallocate(path->allocator, kept, size + size / 4, 1);
        if (!kept) {
            return GSO_ERROR_OUT_OF_MEMORY;
        }
        kept->size = size + size / 4;
        notes->outlines[slot] = kept;
    }
    kept->key = *key;
    kept->outline = *outline;
    kept->outline.making_steps = 0.0;
    kept->outline.cells = outline->is_resolved ? &kept->cells : NULL;
    kept->cells = (gso_cell_grid){0};
    if (chains->count > 0) {
        kept->outline.chains.items = memcpy(kept + 1, chains->items, chain_bytes);
        kept->outline.chains.points =
            memcpy((char *)(kept + 1) + chain_bytes, chains->points, point_bytes);
    }
    notes->outline_count += slot == notes->outline_count;
    return GSO_OK;
}

static gso_result find_outline(gso_path_workspace *work, gso_path_data *path, const gso_pen *pen,
                               const gso_path_view *view, gso_placed_outline *outline)
{
    gso_path_notes *notes = &path->notes;
    outline_key key = {view->to_pixels, .fill_rule = path->fill_rule};
    if (pen) {
        key.pen = *pen;
        key.pen.dashes = NULL;
        key.dash_hash =
            pen->dashes ? gso_hash(pen->dashes, (size_t)pen->dash_count * sizeof(float), 1) : 0;
    }
    for (int index = 0; index < notes->outline_count; index++) {
        if (is_same_key(&notes->outlines[index]->key, &key, view->scale)) {
            *outline = notes->outlines[index]->outline;
            return GSO_OK;
        }
    }
    GSO_TRY(make_outline(work, path, pen, view, outline));
    const bool was_drawn = notes->was_drawn[pen != NULL];
    notes->was_drawn[pen != NULL] = true;
    return was_drawn ? keep(path, &key, outline) : GSO_OK;
}

/* The least power of the square root of 2 that is not below a scale, but for rounding. */
static double rung_above(double scale)
{
    int exponent = 0;
    const double half_root = 0.7071067811865476;
    const double fraction = frexp(scale * (1.0 - 1e-6), &exponent);
    return ldexp(fraction <= half_root ? half_root : 1.0, exponent);
}

/* `seen` is the box, in pixels, of all that the pen can reach. */
static gso_result place_outline(gso_path_workspace *work, gso_path_data *path, const gso_pen *pen,
                                const gso_path_view *in_place, gso_xy_box seen,
                                gso_placed_outline *outline)
{
    const gso_xy_transform *to_pixels = &in_place->to_pixels;
    const double rung = rung_above(in_place->scale);
    const double growth = rung / in_place->scale;
    gso_path_view view = {{to_pixels->a * growth, to_pixels->b * growth, to_pixels->c * growth,
                           to_pixels->d * growth, (to_pixels->e - seen.low.x) * growth + 1.0,
                           (to_pixels->f - seen.low.y) * growth + 1.0},
                          rung,
                          .holds_all = true};
    view.window.high =
        gso_xy_step((gso_xy){2.0, 2.0}, gso_xy_subtract(seen.high, seen.low), growth);
    const gso_result result = find_outline(work, path, pen, &view, outline);
    if (result == GSO_OK && outline->chains.count > 0) {
        outline->scale = 1.0 / growth;
        outline->offset = gso_xy_step(seen.low, (gso_xy){1.0, 1.0}, -outline->scale);
        outline->box =
            (gso_xy_box){gso_xy_step(outline->offset, outline->box.low, outline->scale),
                         gso_xy_step(outline->offset, outline->box.high, outline->scale)};
    }
    return result;
}

gso_result gso_path_outline(gso_path_workspace *work, gso_path_data *path, const gso_pen *pen,
                            gso_xy_transform transform, gso_rect clip, gso_placed_outline *outline)
{
    outline->box = GSO_XY_BOX_EMPTY;
    outline->making_steps = outline->tiling_steps = 0.0;
    const gso_xy_box hull = gso_path_data_notes(path)->hull;
    gso_path_view view = {transform};
    const gso_xy_transform *to_pixels = &view.to_pixels;
    const double determinant = to_pixels->a * to_pixels->d - to_pixels->b * to_pixels->c;
    if (gso_xy_box_is_empty(hull) || (pen && pen->radius == 0.0) || clip.width <= 0 ||
        !isnormal(determinant) || !isfinite(to_pixels->e + to_pixels->f)) {
        return GSO_OK;
    }
    view.scale = gso_xy_transform_scale(to_pixels);
    view.window = (gso_xy_box){{clip.x, clip.y}, {clip.x + clip.width, clip.y + clip.height}};
    const gso_xy_box seen = gso_xy_box_grow(gso_xy_transform_box(to_pixels, hull),
                                            pen ? gso_pen_reach(pen, INFINITY) * view.scale : 0.0);
    if (!gso_xy_boxes_meet(seen, view.window)) {
        return GSO_OK;
    }
    if (seen.high.x - seen.low.x < LARGEST_KEPT && seen.high.y - seen.low.y < LARGEST_KEPT) {
        return place_outline(work, path, pen, &view, seen, outline);
    }
    return make_outline(work, path, pen, &view, outline);
}

gso_rect gso_outline_pixels(const gso_placed_outline *outline, gso_rect clip)
{
    const gso_xy_box box = gso_xy_box_grow(outline->box, -FAINTEST);
    const double left = gso_greater(box.low.x, clip.x);
    const double top = gso_greater(box.low.y, clip.y);
    const double right = gso_lesser(box.high.x, clip.x + clip.width);
    const double bottom = gso_lesser(box.high.y, clip.y + clip.height);
    if (!(left < right && top < bottom)) {
        return (gso_rect){0};
    }
    const int x = (int)left;
    const int y = (int)top;
    return (gso_rect){x, y, (int)right + ((int)right < right) - x,
                      (int)bottom + ((int)bottom < bottom) - y};
}

static bool is_whole(double value)
{
    return fabs(value - round(value)) < FAINTEST;
}

static bool is_at_side(double value, double low, double high)
{
    return value - low < FAINTEST || high - value < FAINTEST;
}

/* If all its points are corners of its box, and it has most of the box's area, it is the box. */
bool gso_outline_is_whole_pixels(const gso_placed_outline *outline)
{
    const gso_chains *chains = &outline->chains;
    const gso_xy_box box = outline->box;
    if (!outline->is_resolved || !is_whole(box.low.x) || !is_whole(box.low.y) ||
        !is_whole(box.high.x) || !is_whole(box.high.y)) {
        return false;
    }
    double area = 0.0;
    for (const gso_chain *chain = chains->items; chain < chains->items + chains->count; chain++) {
        gso_xy previous = {0};
        for (uint32_t index = chain->first; index <= chain->last; index++) {
            const gso_xy point =
                gso_xy_step(outline->offset, gso_xy_from(chains->points[index]), outline->scale);
            if (!is_at_side(point.x, box.low.x, box.high.x) ||
                !is_at_side(point.y, box.low.y, box.high.y)) {
                return false;
            }
            const double height = index > chain->first ? point.y - previous.y : 0.0;
            area += chain->winding.fill * height * (box.high.x - 0.5 * (point.x + previous.x));
            previous = point;
        }
    }
    return area > 0.9 * (box.high.x - box.low.x) * (box.high.y - box.low.y);
}

bool gso_outline_to_tiles(gso_path_workspace *work, const gso_placed_outline *outline,
                          gso_rect pixels, bool as_one_block, gso_texel_list *texels)
{
    return gso_tile_grid_open(&work->grid, texels, pixels, as_one_block) &&
           (outline->is_resolved ? gso_bin_outline(&work->bins, outline, &work->grid)
                                 : gso_scan_outline(outline, &work->grid));
}
