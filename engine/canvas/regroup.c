/* A software renderer samples every texture of a draw for every pixel, whichever one the sprite
 * uses. There, a long run is sorted into stretches of one texture each. A sprite only moves past
 * those that it shares no cell of a grid with, so the picture is the same. */
#include "canvas/canvas.h"

#include "base/memory.h"
#include "base/numbers.h"

enum {
    GRID_SIDE = 128,
    MAX_STRETCHES = 256,
    LEAST_PIECES = 256,
    LEAST_PIECES_IN_STRETCH = 16 /* on average; any fewer, and the draws cost more than they save */
};

struct gso_regrouping {
    uint8_t cells[GRID_SIDE][GRID_SIDE]; /* the last stretch that paints in each */
    uint8_t stretch_of[GSO_RUN_CAPACITY];
    gso_piece sorted[GSO_RUN_CAPACITY];
    int counts[MAX_STRETCHES];
};

static int cell_of(float position, float size)
{
    const float cell = position * GRID_SIDE / size;
    return cell > 0.0f ? (int)(cell < GRID_SIDE - 1 ? cell : GRID_SIDE - 1) : 0;
}

/* Stretches cycle through the slots. Returns the first that the piece may join, or -1. */
static int assign_stretch(gso_regrouping *work, const gso_piece *piece, gso_vec2 size)
{
    const gso_extent extent = gso_extent_of_square(piece->place);
    const int left = cell_of(extent.left - 0.5f, size.x);
    const int right = cell_of(extent.right + 0.5f, size.x);
    const int top = cell_of(extent.top - 0.5f, size.y);
    const int bottom = cell_of(extent.bottom + 0.5f, size.y);
    int last = 0;
    for (int row = top; row <= bottom; row++) {
        for (int column = left; column <= right; column++) {
            last = gso_max_int(last, work->cells[row][column]);
        }
    }
    const int stretch = last + (int)((piece->flags - (uint32_t)last) % GSO_CANVAS_TEXTURES);
    if (stretch >= MAX_STRETCHES) {
        return -1;
    }
    for (int row = top; row <= bottom; row++) {
        memset(&work->cells[row][left], stretch, (size_t)(right - left) + 1);
    }
    return stretch;
}

static bool assign_stretches(const gso_canvas *canvas, gso_regrouping *work)
{
    memset(work->cells, 0, sizeof work->cells);
    memset(work->counts, 0, sizeof work->counts);
    int stretch_count = 0;
    for (int index = 0; index < canvas->run.piece_count; index++) {
        const int stretch = assign_stretch(work, &canvas->pieces[index], canvas->pixel_size);
        if (stretch < 0) {
            return false;
        }
        work->stretch_of[index] = (uint8_t)stretch;
        stretch_count += work->counts[stretch]++ == 0;
    }
    return stretch_count * LEAST_PIECES_IN_STRETCH <= canvas->run.piece_count;
}

int gso_queue_regroup(gso_canvas *canvas, const int **counts)
{
    const gso_canvas_run *run = &canvas->run;
    if (run->slot_count < 2 || run->piece_count < LEAST_PIECES ||
        (run->features & (GSO_FEATURE_GLYPHS | GSO_FEATURE_SHAPES))) {
        return 0;
    }
    if (!canvas->regrouping) {
        canvas->regrouping =
            gso_allocate(gso_context_allocator(canvas->ctx), 1, sizeof *canvas->regrouping);
    }
    gso_regrouping *work = canvas->regrouping;
    if (!work || !assign_stretches(canvas, work)) {
        return 0;
    }
    int next[MAX_STRETCHES] = {0};
    for (int stretch = 1; stretch < MAX_STRETCHES; stretch++) {
        next[stretch] = next[stretch - 1] + work->counts[stretch - 1];
    }
    for (int index = 0; index < run->piece_count; index++) {
        gso_piece *piece = &work->sorted[next[work->stretch_of[index]]++];
        *piece = canvas->pieces[index];
        piece->flags -= piece->flags % GSO_CANVAS_TEXTURES;
    }
    memcpy(canvas->pieces, work->sorted, (size_t)run->piece_count * sizeof *canvas->pieces);
    *counts = work->counts;
    return MAX_STRETCHES;
}
