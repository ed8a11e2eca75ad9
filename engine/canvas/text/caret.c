/* The public calls for carets and selections. */
#include "base/error.h"
#include "base/memory.h"
#include "base/numbers.h"
#include "canvas/canvas.h"
#include "canvas/text/boundaries.h"
#include "canvas/text/cursor.h"

#define LINE_END_WIDTH 0.25f

typedef struct box_list {
    gso_box *items;
    int capacity;
    int count;
} box_list;

/* `fault` is what is wrong with the call's other arguments, or NULL. */
static bool open_cursor(gso_context *ctx, const gso_text_desc *desc, const char *fault,
                        gso_text_cursor *cursor)
{
    *cursor = (gso_text_cursor){0};
    if (!gso_block_place(ctx, desc, &cursor->block)) {
        return false;
    }
    if (fault) {
        gso_context_fail(ctx, GSO_ERROR_INVALID_ARGUMENT, "text: %s", fault);
        return false;
    }
    cursor->cells.allocator = gso_context_allocator(ctx);
    return gso_boundaries_find(ctx, &cursor->block) == GSO_OK;
}

static gso_result close_cursor(gso_context *ctx, const gso_text_cursor *cursor)
{
    gso_deallocate(cursor->cells.allocator, cursor->cells.items);
    return cursor->cells.is_out_of_memory ? gso_text_out_of_memory(ctx) : GSO_OK;
}

static gso_result close_into(gso_context *ctx, const gso_text_cursor *cursor, gso_caret *caret)
{
    GSO_TRY(close_cursor(ctx, cursor));
    const gso_box box = gso_block_line_box(&cursor->block, cursor->line, cursor->x, cursor->x);
    *caret = (gso_caret){.offset = cursor->offset,
                         .is_trailing = cursor->is_trailing,
                         .position = {box.x, box.y},
                         .height = box.height,
                         .line = cursor->line,
                         .right_to_left = cursor->right_to_left};
    return GSO_OK;
}

static const char *find_fault(const gso_caret *caret)
{
    return GSO_DESC_IS_VALID(caret) ? NULL : "the caret is NULL, or its reserved space is not zero";
}

gso_result gso_text_place_caret(gso_context *ctx, const gso_text_desc *desc, gso_caret *caret)
{
    gso_text_cursor cursor;
    if (!open_cursor(ctx, desc, find_fault(caret), &cursor)) {
        return gso_canvas_last_code(ctx);
    }
    const gso_optional_float column = caret->column;
    gso_text_cursor_go_to_offset(&cursor, caret->offset, caret->is_trailing);
    GSO_TRY(close_into(ctx, &cursor, caret));
    caret->column = column;
    return GSO_OK;
}

/* The space between two lines is shared between them. */
static int line_nearest(const gso_text_block *block, float y)
{
    int low = 0;
    for (int high = (int)block->layout->line_count; high - low > 1;) {
        const int middle = low + (high - low) / 2;
        const gso_box above = gso_block_line_box(block, middle - 1, 0.0f, 0.0f);
        const gso_box below = gso_block_line_box(block, middle, 0.0f, 0.0f);
        *(y >= 0.5f * (above.y + above.height + below.y) ? &low : &high) = middle;
    }
    return low;
}

gso_result gso_text_caret_at_point(gso_context *ctx, const gso_text_desc *desc, gso_vec2 point,
                                   gso_caret *caret)
{
    gso_text_cursor cursor;
    if (!open_cursor(ctx, desc, caret ? NULL : "`caret` is NULL", &cursor)) {
        return gso_canvas_last_code(ctx);
    }
    gso_text_cursor_go_to_x(&cursor, line_nearest(&cursor.block, point.y),
                            (point.x - cursor.block.box.x) / cursor.block.size);
    return close_into(ctx, &cursor, caret);
}

gso_result gso_text_move_caret(gso_context *ctx, const gso_text_desc *desc, gso_caret_move move,
                               gso_caret *caret)
{
    const bool is_known = (unsigned)move <= GSO_CARET_TEXT_END;
    gso_text_cursor cursor;
    if (!open_cursor(ctx, desc,
                     is_known ? find_fault(caret) : "the move is not one of the constants",
                     &cursor)) {
        return gso_canvas_last_code(ctx);
    }
    gso_text_cursor_go_to_offset(&cursor, caret->offset, caret->is_trailing);
    const float column = gso_float_or(caret->column, cursor.x * cursor.block.size);
    gso_text_cursor_move(&cursor, move, column / cursor.block.size);
    GSO_TRY(close_into(ctx, &cursor, caret));
    if (move == GSO_CARET_UP || move == GSO_CARET_DOWN) {
        caret->column = (gso_optional_float){column, true};
    }
    return GSO_OK;
}

gso_result gso_text_get_word(gso_context *ctx, const gso_text_desc *desc, const gso_caret *caret,
                             gso_text_range *word)
{
    gso_text_cursor cursor;
    if (!open_cursor(ctx, desc, word ? find_fault(caret) : "`word` is NULL", &cursor)) {
        return gso_canvas_last_code(ctx);
    }
    gso_text_cursor_go_to_offset(&cursor, caret->offset, caret->is_trailing);
    GSO_TRY(close_cursor(ctx, &cursor));
    *word = (gso_text_range){cursor.offset, cursor.offset};
    if (cursor.cells.count > 0) {
        const size_t inside = cursor.offset - cursor.is_trailing;
        word->start = gso_boundary_at(&cursor.block, inside, GSO_AT_SEGMENT);
        word->end = gso_boundary_after(&cursor.block, inside, GSO_AT_SEGMENT);
    }
    return GSO_OK;
}

static void add_box(box_list *boxes, gso_box box)
{
    if (box.width > 0.0f) {
        if (boxes->count < boxes->capacity) {
            boxes->items[boxes->count] = box;
        }
        boxes->count++;
    }
}

static void select_in_line(gso_text_cursor *cursor, int line, gso_text_range range, box_list *boxes)
{
    const gso_layout *layout = cursor->block.layout;
    const gso_laid_line *laid = &layout->lines[line];
    const bool takes_line_end = line + 1 < (int)layout->line_count && laid[1].start > laid->end &&
                                range.start <= laid->end && range.end > laid->end;
    gso_cells_read(&cursor->cells, &cursor->block, line);
    const gso_text_cell *cells = cursor->cells.items;
    const size_t count = cursor->cells.count;
    bool is_open = takes_line_end && laid->right_to_left;
    float right = count > 0 ? cells[0].left : laid->left;
    float left = right - LINE_END_WIDTH;
    for (size_t index = 0; index <= count; index++) {
        const bool is_selected =
            index < count ? cells[index].start < range.end && cells[index].end > range.start
                          : takes_line_end && !laid->right_to_left;
        if (is_open && !is_selected) {
            add_box(boxes, gso_block_line_box(&cursor->block, line, left, right));
        }
        left = is_open ? left : right;
        right = index < count ? cells[index].right : right + LINE_END_WIDTH;
        is_open = is_selected;
    }
    if (is_open) {
        add_box(boxes, gso_block_line_box(&cursor->block, line, left, right));
    }
}

gso_result gso_text_get_selection(gso_context *ctx, const gso_text_desc *desc, gso_text_range range,
                                  gso_box *boxes, int capacity, int *count)
{
    const bool has_room = count && (boxes || capacity <= 0);
    gso_text_cursor cursor;
    if (!open_cursor(ctx, desc, has_room ? NULL : "`boxes` or `count` is NULL", &cursor)) {
        return gso_canvas_last_code(ctx);
    }
    range = (gso_text_range){gso_min_size(range.start, range.end),
                             gso_max_size(range.start, range.end)};
    box_list list = {boxes, capacity};
    const int last =
        range.start < range.end ? gso_layout_line_at(cursor.block.layout, range.end) : -1;
    for (int line = gso_layout_line_at(cursor.block.layout, range.start); line <= last; line++) {
        select_in_line(&cursor, line, range, &list);
    }
    *count = list.count;
    return close_cursor(ctx, &cursor);
}
