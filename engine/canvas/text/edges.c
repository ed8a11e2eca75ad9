#include "canvas/text/edges.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "canvas/geometry.h"

#define NEARBY (1.0f / 512.0f)
#define MAX_CUTS 64

/* A glyph that would take more tests than this keeps its inner edges, and so shows creases. */
#define MAX_PAIRS ((uint64_t)1 << 24)

/* For each row of texels, the edges that reach it. */
typedef struct edge_rows {
    int count;
    size_t *ends;
    gso_glyph_edge *edges;
} edge_rows;

bool gso_glyph_edges_add(const gso_allocator *allocator, gso_glyph_edges *edges, gso_vec2 start,
                         gso_vec2 end)
{
    const gso_vec2 along = gso_point_subtract(end, start);
    if (gso_point_dot(along, along) < 1e-12f) {
        return true;
    }
    if (!GSO_RESERVE(allocator, edges->items, edges->capacity, edges->count + 1)) {
        return false;
    }
    edges->items[edges->count++] = (gso_glyph_edge){start, end};
    return true;
}

static gso_vec2 mix(gso_vec2 first, gso_vec2 second, float share)
{
    return (gso_vec2){first.x + (second.x - first.x) * share,
                      first.y + (second.y - first.y) * share};
}

static int row_at(const edge_rows *rows, float y)
{
    return gso_clamp_int((int)y, 0, rows->count - 1);
}

static int first_row_of(const edge_rows *rows, gso_glyph_edge edge)
{
    return row_at(rows, gso_min_float(edge.start.y, edge.end.y) - NEARBY);
}

static int last_row_of(const edge_rows *rows, gso_glyph_edge edge)
{
    return row_at(rows, gso_max_float(edge.start.y, edge.end.y) + NEARBY);
}

static size_t row_start(const edge_rows *rows, int row)
{
    return row > 0 ? rows->ends[row - 1] : 0;
}

/* Leaves `rows->edges` NULL if there are too many. */
static bool sort_into_rows(const gso_allocator *allocator, const gso_glyph_edges *edges,
                           edge_rows *rows)
{
    for (size_t index = 0; index < edges->count; index++) {
        const int last = last_row_of(rows, edges->items[index]);
        for (int row = first_row_of(rows, edges->items[index]); row <= last; row++) {
            rows->ends[row]++;
        }
    }
    size_t total = 0;
    uint64_t pairs = 0;
    for (int row = 0; row < rows->count; row++) {
        const size_t count = rows->ends[row];
        rows->ends[row] = total;
        total += count;
        pairs += (uint64_t)count * count;
    }
    if (pairs > MAX_PAIRS) {
        return true;
    }
    rows->edges = gso_allocate(allocator, total, sizeof *rows->edges);
    for (size_t index = 0; rows->edges && index < edges->count; index++) {
        const int last = last_row_of(rows, edges->items[index]);
        for (int row = first_row_of(rows, edges->items[index]); row <= last; row++) {
            rows->edges[rows->ends[row]++] = edges->items[index];
        }
    }
    return rows->edges != NULL;
}

static bool is_filled(const edge_rows *rows, gso_vec2 point)
{
    const int row = row_at(rows, point.y);
    int winding = 0;
    for (size_t index = row_start(rows, row); index < rows->ends[row]; index++) {
        float x = 0.0f;
        const int direction = gso_glyph_edge_crossing(rows->edges[index], point.y, &x);
        winding += x < point.x ? direction : 0;
    }
    return winding != 0;
}

/* How far along `edge` the other crosses or touches it; 0 if it does not. */
static float meeting_of(gso_glyph_edge edge, gso_glyph_edge other)
{
    const float slack = 1e-3f;
    const gso_vec2 along = gso_point_subtract(edge.end, edge.start);
    const gso_vec2 across = gso_point_subtract(other.end, other.start);
    const gso_vec2 apart = gso_point_subtract(other.start, edge.start);
    const float turn = gso_point_cross(along, across);
    if (turn == 0.0f) {
        return 0.0f;
    }
    const float share = gso_point_cross(apart, across) / turn;
    const float other_share = gso_point_cross(apart, along) / turn;
    const bool meets = share > slack && share < 1.0f - slack && other_share >= -slack &&
                       other_share <= 1.0f + slack;
    return meets ? share : 0.0f;
}

/* Fills in rising shares of the edge, from 0 to 1, and returns their number. */
static int find_cuts(const edge_rows *rows, gso_glyph_edge edge, float cuts[MAX_CUTS])
{
    int count = 1;
    cuts[0] = 0.0f;
    const size_t end = rows->ends[last_row_of(rows, edge)];
    for (size_t index = row_start(rows, first_row_of(rows, edge)); index < end; index++) {
        const float share = meeting_of(edge, rows->edges[index]);
        int place = count;
        while (place > 1 && cuts[place - 1] > share) {
            place--;
        }
        if (cuts[place - 1] < share && count < MAX_CUTS - 1) {
            for (int later = count++; later > place; later--) {
                cuts[later] = cuts[later - 1];
            }
            cuts[place] = share;
        }
    }
    cuts[count] = 1.0f;
    return count + 1;
}

static bool add_outer_parts(const gso_allocator *allocator, const edge_rows *rows,
                            gso_glyph_edge edge, gso_glyph_edges *boundary)
{
    const gso_vec2 along = gso_point_subtract(edge.end, edge.start);
    const float scale = NEARBY / sqrtf(gso_point_dot(along, along));
    const gso_vec2 aside = {-along.y * scale, along.x * scale};
    float cuts[MAX_CUTS];
    const int count = find_cuts(rows, edge, cuts);
    for (int index = 1; index < count; index++) {
        const gso_vec2 start = mix(edge.start, edge.end, cuts[index - 1]);
        const gso_vec2 end = mix(edge.start, edge.end, cuts[index]);
        const gso_vec2 middle = mix(start, end, 0.5f);
        const bool is_inner = is_filled(rows, gso_point_subtract(middle, aside)) &&
                              is_filled(rows, (gso_vec2){middle.x + aside.x, middle.y + aside.y});
        if (!is_inner && !gso_glyph_edges_add(allocator, boundary, start, end)) {
            return false;
        }
    }
    return true;
}

bool gso_glyph_edges_find_boundary(const gso_allocator *allocator, const gso_glyph_edges *edges,
                                   int height, gso_glyph_edges *boundary)
{
    edge_rows rows = {height, gso_allocate_zeroed(allocator, (size_t)height, sizeof *rows.ends)};
    bool ok = rows.ends && sort_into_rows(allocator, edges, &rows);
    for (size_t index = 0; ok && index < edges->count; index++) {
        const gso_glyph_edge edge = edges->items[index];
        ok = rows.edges ? add_outer_parts(allocator, &rows, edge, boundary)
                        : gso_glyph_edges_add(allocator, boundary, edge.start, edge.end);
    }
    gso_deallocate(allocator, rows.edges);
    gso_deallocate(allocator, rows.ends);
    return ok;
}
