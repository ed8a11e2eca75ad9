#include "canvas/text/cells.h"

#include "base/memory.h"
#include "canvas/text/boundaries.h"

#include <math.h>

/* Adds a part of the cluster that has the byte at `offset`. */
static void add_part(gso_text_cells *cells, const gso_text_block *block, size_t offset,
                     gso_text_cell part)
{
    gso_text_cell *last = cells->count > 0 ? &cells->items[cells->count - 1] : NULL;
    if (last && offset >= last->start && offset < last->end) {
        last->right = part.right;
        return;
    }
    if (!GSO_RESERVE(cells->allocator, cells->items, cells->capacity, cells->count + 1)) {
        cells->is_out_of_memory = true;
        return;
    }
    part.start = gso_boundary_at(block, offset, GSO_AT_CLUSTER);
    part.end = gso_boundary_after(block, offset, GSO_AT_CLUSTER);
    cells->items[cells->count++] = part;
}

static void share_evenly(gso_text_cells *cells, const gso_text_block *block, gso_text_cell whole)
{
    const uint8_t *marks = block->layout->boundaries;
    size_t count = 1;
    for (size_t offset = whole.start + 1; offset < whole.end; offset++) {
        count += (marks[offset] & GSO_AT_CLUSTER) != 0;
    }
    const float width = (whole.right - whole.left) / (float)count;
    size_t taken = 0;
    for (size_t step = 0; step < whole.end - whole.start; step++) {
        const size_t offset = whole.right_to_left ? whole.end - 1 - step : whole.start + step;
        if (offset == whole.start || (marks[offset] & GSO_AT_CLUSTER)) {
            gso_text_cell part = whole;
            part.left = whole.left + width * (float)taken++;
            part.right = taken == count ? whole.right : part.left + width;
            add_part(cells, block, offset, part);
        }
    }
}

static void add_run(gso_text_cells *cells, const gso_text_block *block, const gso_laid_run *run)
{
    const gso_laid_glyph *glyphs = block->layout->glyphs;
    double pen = run->left;
    for (size_t index = run->first_glyph; index < run->end_glyph;) {
        const size_t start = glyphs[index].offset;
        const float left = (float)pen;
        for (; index < run->end_glyph && glyphs[index].offset == start; index++) {
            pen += glyphs[index].advance;
        }
        const size_t end = gso_boundary_after(block, start, GSO_AT_GLYPHS);
        share_evenly(cells, block,
                     (gso_text_cell){start, end, left, (float)pen, run->right_to_left});
    }
}

/* The spaces at a wrap hang past the line, but not past the block. */
static void add_hanging_spaces(gso_text_cells *cells, const gso_text_block *block,
                               const gso_laid_line *line)
{
    gso_text_cell spaces = {line->shown_end, line->end, .right_to_left = line->right_to_left};
    if (line->right_to_left) {
        spaces.right = line->left;
        spaces.left = fminf(fmaxf(line->left - line->hanging_width, 0.0f), spaces.right);
    } else {
        spaces.left = line->left + line->width;
        spaces.right = fmaxf(fminf(spaces.left + line->hanging_width, block->layout->block_width),
                             spaces.left);
    }
    share_evenly(cells, block, spaces);
}

void gso_cells_read(gso_text_cells *cells, const gso_text_block *block, int line)
{
    const gso_laid_line *laid = &block->layout->lines[line];
    cells->count = 0;
    if (laid->right_to_left) {
        add_hanging_spaces(cells, block, laid);
    }
    for (size_t index = laid->first_run; index < laid->end_run; index++) {
        if (!block->layout->runs[index].is_ellipsis) {
            add_run(cells, block, &block->layout->runs[index]);
        }
    }
    if (!laid->right_to_left) {
        add_hanging_spaces(cells, block, laid);
    }
}
