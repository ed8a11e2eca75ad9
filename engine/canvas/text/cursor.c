#include "canvas/text/cursor.h"

#include "base/numbers.h"
#include "canvas/text/boundaries.h"

int gso_layout_line_at(const gso_layout *layout, size_t offset)
{
    int low = 0;
    for (int high = (int)layout->line_count; high - low > 1;) {
        const int middle = low + (high - low) / 2;
        *(layout->lines[middle].start <= offset ? &low : &high) = middle;
    }
    return low;
}

static const gso_laid_line *line_of(const gso_text_cursor *cursor)
{
    return &cursor->block.layout->lines[cursor->line];
}

static bool has_line(const gso_text_cursor *cursor, int line)
{
    return line >= 0 && line < (int)cursor->block.layout->line_count;
}

/* It stands as in an empty line, until it is put beside a cell. */
static void enter_line(gso_text_cursor *cursor, int line)
{
    cursor->line = line;
    gso_cells_read(&cursor->cells, &cursor->block, line);
    const gso_laid_line *laid = line_of(cursor);
    cursor->offset = laid->start;
    cursor->is_trailing = false;
    cursor->edge = 0;
    cursor->right_to_left = laid->right_to_left;
    cursor->x = laid->right_to_left ? laid->left + laid->width : laid->left;
}

static void stand_beside(gso_text_cursor *cursor, size_t index, bool on_right)
{
    const gso_text_cell *cell = &cursor->cells.items[index];
    cursor->is_trailing = on_right != cell->right_to_left;
    cursor->offset = cursor->is_trailing ? cell->end : cell->start;
    cursor->edge = index + on_right;
    cursor->x = on_right ? cell->right : cell->left;
    cursor->right_to_left = cell->right_to_left;
}

static bool stand_at(gso_text_cursor *cursor, size_t offset, bool is_trailing)
{
    for (size_t index = 0; index < cursor->cells.count; index++) {
        const gso_text_cell *cell = &cursor->cells.items[index];
        if (offset == (is_trailing ? cell->end : cell->start)) {
            stand_beside(cursor, index, is_trailing != cell->right_to_left);
            return true;
        }
    }
    return false;
}

void gso_text_cursor_go_to_offset(gso_text_cursor *cursor, size_t offset, bool is_trailing)
{
    const gso_layout *layout = cursor->block.layout;
    offset = gso_min_size(offset, layout->lines[layout->line_count - 1].end);
    offset = gso_boundary_at(&cursor->block, offset, GSO_AT_CLUSTER);
    const int line = gso_layout_line_at(layout, offset);
    const bool ends_wrapped_line = is_trailing && line > 0 && layout->lines[line - 1].end == offset;
    enter_line(cursor, line - ends_wrapped_line);
    if (!stand_at(cursor, offset, is_trailing) && !stand_at(cursor, offset, !is_trailing)) {
        cursor->offset = offset;
    }
}

void gso_text_cursor_go_to_x(gso_text_cursor *cursor, int line, float x)
{
    enter_line(cursor, line);
    for (size_t index = 0; index < cursor->cells.count; index++) {
        const gso_text_cell *cell = &cursor->cells.items[index];
        if (x < cell->right || index + 1 == cursor->cells.count) {
            stand_beside(cursor, index, x >= 0.5f * (cell->left + cell->right));
            return;
        }
    }
}

static bool cross_cell(gso_text_cursor *cursor, bool to_right)
{
    if (cursor->edge == (to_right ? cursor->cells.count : 0)) {
        return false;
    }
    stand_beside(cursor, cursor->edge - !to_right, to_right);
    return true;
}

/* From a line's end to the start of the next, or from its start to the end of the last. */
static bool cross_to_line(gso_text_cursor *cursor, bool forward)
{
    const int line = cursor->line + (forward ? 1 : -1);
    if (!has_line(cursor, line)) {
        return false;
    }
    enter_line(cursor, line);
    if (cursor->cells.count > 0) {
        const bool on_right = forward == line_of(cursor)->right_to_left;
        stand_beside(cursor, on_right ? cursor->cells.count - 1 : 0, on_right);
    }
    return true;
}

/* The two sides of a wrap are one stop, which is shown at the start of the later line. */
static bool step(gso_text_cursor *cursor, bool to_right)
{
    const gso_laid_line *line = line_of(cursor);
    const bool forward = to_right != line->right_to_left;
    const size_t offset = cursor->offset;
    if (!cross_cell(cursor, to_right)) {
        return cross_to_line(cursor, forward) &&
               (cursor->offset != offset || cross_cell(cursor, to_right));
    }
    if (forward && cursor->edge == (to_right ? cursor->cells.count : 0) &&
        has_line(cursor, cursor->line + 1) && line[1].start == cursor->offset) {
        cross_to_line(cursor, true);
    }
    return true;
}

/* It stops at the end of a word that it has crossed in reading order, or the start of one that it
 * has crossed backward. */
static void cross_word(gso_text_cursor *cursor, bool to_right)
{
    const uint8_t *marks = cursor->block.layout->boundaries;
    const bool forward = to_right != line_of(cursor)->right_to_left;
    for (;;) {
        if (cross_cell(cursor, forward != line_of(cursor)->right_to_left)) {
            if (marks[cursor->offset] &
                (cursor->is_trailing ? GSO_AT_WORD_END : GSO_AT_WORD_START)) {
                return;
            }
        } else if (!cross_to_line(cursor, forward)) {
            return;
        }
    }
}

static void change_line(gso_text_cursor *cursor, int line, float x)
{
    if (has_line(cursor, line)) {
        gso_text_cursor_go_to_x(cursor, line, x);
    } else {
        gso_text_cursor_go_to_offset(cursor, line < 0 ? 0 : SIZE_MAX, line >= 0);
    }
}

static void go_back(gso_text_cursor *cursor, unsigned flag)
{
    gso_text_cursor_go_to_offset(cursor, gso_boundary_before(&cursor->block, cursor->offset, flag),
                                 false);
}

static void go_on(gso_text_cursor *cursor, unsigned flag)
{
    gso_text_cursor_go_to_offset(cursor, gso_boundary_after(&cursor->block, cursor->offset, flag),
                                 true);
}

void gso_text_cursor_move(gso_text_cursor *cursor, gso_caret_move move, float x)
{
    switch (move) {
    case GSO_CARET_LEFT:
    case GSO_CARET_RIGHT:
        step(cursor, move == GSO_CARET_RIGHT);
        break;
    case GSO_CARET_UP:
    case GSO_CARET_DOWN:
        change_line(cursor, cursor->line + (move == GSO_CARET_UP ? -1 : 1), x);
        break;
    case GSO_CARET_WORD_LEFT:
    case GSO_CARET_WORD_RIGHT:
        cross_word(cursor, move == GSO_CARET_WORD_RIGHT);
        break;
    case GSO_CARET_PREVIOUS:
    case GSO_CARET_PREVIOUS_WORD:
        go_back(cursor, move == GSO_CARET_PREVIOUS ? GSO_AT_CLUSTER : GSO_AT_WORD_START);
        break;
    case GSO_CARET_NEXT:
    case GSO_CARET_NEXT_WORD:
        go_on(cursor, move == GSO_CARET_NEXT ? GSO_AT_CLUSTER : GSO_AT_WORD_END);
        break;
    case GSO_CARET_LINE_START:
        gso_text_cursor_go_to_offset(cursor, line_of(cursor)->start, false);
        break;
    case GSO_CARET_LINE_END:
        gso_text_cursor_go_to_offset(cursor, line_of(cursor)->end, true);
        break;
    case GSO_CARET_TEXT_START:
    case GSO_CARET_TEXT_END:
        change_line(cursor, move == GSO_CARET_TEXT_START ? -1 : INT_MAX, x);
        break;
    }
}
