/* The sign comes from the winding number, and the distance from the boundary alone, so contours may
 * overlap in any way. Each edge visits only the texels within its reach. */
#include "canvas/text/field.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "canvas/geometry.h"
#include "canvas/piece.h"

#define SPREAD ((float)GSO_FIELD_SPREAD)

typedef struct field_grid {
    int width;
    int height;
    float *squares; /* of the distance to the boundary */
    int *turns;     /* the winding number, less that of the texel to the left */
} field_grid;

/* The first of `count` texels whose centre is at `position` or after it. */
static int texel_from(float position, int count)
{
    return gso_clamp_int((int)ceilf(position - 0.5f), 0, count);
}

static void add_turns(const field_grid *grid, gso_glyph_edge edge)
{
    const int end = texel_from(gso_max_float(edge.start.y, edge.end.y), grid->height);
    for (int row = texel_from(gso_min_float(edge.start.y, edge.end.y), grid->height); row < end;
         row++) {
        float x = 0.0f;
        const int direction = gso_glyph_edge_crossing(edge, (float)row + 0.5f, &x);
        grid->turns[row * grid->width + texel_from(x, grid->width - 1)] += direction;
    }
}

/* In 64ths of a squared texel, with each term cut as FreeType's field renderer cuts it. Golden
 * pictures hold its fields, in which this moves the nearest point of a short edge. */
static float cut_dot(gso_vec2 first, gso_vec2 second)
{
    return (float)((int64_t)(first.x * second.x * 64.0f) + (int64_t)(first.y * second.y * 64.0f));
}

static void add_distances(const field_grid *grid, gso_glyph_edge edge)
{
    const gso_vec2 along = gso_point_subtract(edge.end, edge.start);
    const float inverse_square = 1.0f / gso_max_float(cut_dot(along, along), 1.0f);
    const int left = texel_from(gso_min_float(edge.start.x, edge.end.x) - SPREAD, grid->width);
    const int right = texel_from(gso_max_float(edge.start.x, edge.end.x) + SPREAD, grid->width);
    const int top = texel_from(gso_min_float(edge.start.y, edge.end.y) - SPREAD, grid->height);
    const int bottom = texel_from(gso_max_float(edge.start.y, edge.end.y) + SPREAD, grid->height);
    for (int row = top; row < bottom; row++) {
        float *squares = grid->squares + row * grid->width;
        const float y = (float)row + 0.5f - edge.start.y;
        for (int column = left; column < right; column++) {
            const float x = (float)column + 0.5f - edge.start.x;
            const float share = cut_dot((gso_vec2){x, y}, along) * inverse_square;
            const float clamped = 0.5f * (1.0f + fabsf(share) - fabsf(share - 1.0f));
            const gso_vec2 apart = {x - clamped * along.x, y - clamped * along.y};
            const float square = gso_point_dot(apart, apart);
            squares[column] = gso_min_float(squares[column], square);
        }
    }
}

/* A field holds 128 on the outline, and 128 more or less at the spread from it. */
static void write_texels(const field_grid *grid, uint8_t *texels, size_t stride)
{
    for (int row = 0; row < grid->height; row++, texels += stride) {
        int winding = 0;
        for (int column = 0; column < grid->width; column++) {
            const int index = row * grid->width + column;
            const int steps = (int)(sqrtf(grid->squares[index]) * (128.0f / SPREAD) + 1e-3f);
            winding += grid->turns[index];
            texels[column] = (uint8_t)(winding != 0 ? 128 + gso_min_int(steps, 127) : 128 - steps);
        }
    }
}

bool gso_field_draw(const gso_allocator *allocator, const gso_glyph_edges *edges, int width,
                    int height, uint8_t *texels, size_t stride)
{
    const size_t area = (size_t)width * (size_t)height;
    const field_grid grid = {width, height, gso_allocate(allocator, area, sizeof *grid.squares),
                             gso_allocate_zeroed(allocator, area, sizeof *grid.turns)};
    gso_glyph_edges boundary = {0};
    const bool ok = grid.squares && grid.turns &&
                    gso_glyph_edges_find_boundary(allocator, edges, height, &boundary);
    if (ok) {
        for (size_t index = 0; index < area; index++) {
            grid.squares[index] = SPREAD * SPREAD;
        }
        for (size_t index = 0; index < edges->count; index++) {
            add_turns(&grid, edges->items[index]);
        }
        for (size_t index = 0; index < boundary.count; index++) {
            add_distances(&grid, boundary.items[index]);
        }
        write_texels(&grid, texels, stride);
    }
    gso_deallocate(allocator, boundary.items);
    gso_deallocate(allocator, grid.turns);
    gso_deallocate(allocator, grid.squares);
    return ok;
}
