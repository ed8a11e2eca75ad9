/* Carets and selections, for text that is edited or selected. docs/text.md is the guide.
 *
 *     gso_text_caret_at_point(ctx, &text, mouse, &caret);
 *     gso_text_move_caret(ctx, &text, GSO_CARET_NEXT_WORD, &caret);
 *
 * Each call takes the desc that the text is drawn with, and needs no open canvas. Offsets are in
 * bytes. A caret stands between grapheme clusters, which are what a reader takes for one character:
 * so inside a ligature, but never inside an emoji or before an accent. */
#ifndef GESSO_CARET_H
#define GESSO_CARET_H

#include <gesso/font.h>

GSO_BEGIN_DECLARATIONS

typedef struct gso_caret {
    size_t offset;
    /* Where a line wraps or the direction changes, one offset has two places. This chooses the end
     * of the cluster before the offset, as after typing. Default: the start of the one after it */
    bool is_trailing;
    /* How far from the left of the block moves up and down aim. Other moves clear it. */
    gso_optional_float column;

    /* The calls below read only the above, and fill in all. */
    gso_vec2 position; /* of its top */
    float height;      /* of its line */
    int line;
    bool right_to_left; /* of the cluster that it is beside */
    uint64_t reserved[4];
} gso_caret;

/* Places the caret by its offset, which moves back to the start of a cluster or the end of the text
 * that is shown. */
GSO_API gso_result gso_text_place_caret(gso_context *ctx, const gso_text_desc *desc,
                                        gso_caret *caret);

/* The caret nearest to a point, which may be outside the block. */
GSO_API gso_result gso_text_caret_at_point(gso_context *ctx, const gso_text_desc *desc,
                                           gso_vec2 point, gso_caret *caret);

typedef enum gso_caret_move {
    GSO_CARET_LEFT = 0, /* by a cluster on the screen, as the arrow keys do */
    GSO_CARET_RIGHT = 1,
    GSO_CARET_UP = 2, /* from the first line, to the start of the text */
    GSO_CARET_DOWN = 3,
    GSO_CARET_WORD_LEFT = 4, /* on the screen, to the far side of a word */
    GSO_CARET_WORD_RIGHT = 5,
    GSO_CARET_PREVIOUS = 6, /* by a cluster in the order of the text, as Backspace does */
    GSO_CARET_NEXT = 7,
    GSO_CARET_PREVIOUS_WORD = 8, /* to its start */
    GSO_CARET_NEXT_WORD = 9,     /* to its end */
    GSO_CARET_LINE_START = 10,
    GSO_CARET_LINE_END = 11,
    GSO_CARET_TEXT_START = 12,
    GSO_CARET_TEXT_END = 13
} gso_caret_move;

/* A caret that can go no further stays where it is. */
GSO_API gso_result gso_text_move_caret(gso_context *ctx, const gso_text_desc *desc,
                                       gso_caret_move move, gso_caret *caret);

/* The bytes from `start` up to `end`. */
typedef struct gso_text_range {
    size_t start;
    size_t end;
} gso_text_range;

/* What a double click selects: the word, spaces or mark on the caret's side of its offset. */
GSO_API gso_result gso_text_get_word(gso_context *ctx, const gso_text_desc *desc,
                                     const gso_caret *caret, gso_text_range *word);

/* The boxes that cover a range, whose ends may be in either order: one or more for each line, as
 * mixed directions need. A line end counts as a quarter of an em. Fills in up to `capacity`, and
 * sets `*count` to how many there are. */
GSO_API gso_result gso_text_get_selection(gso_context *ctx, const gso_text_desc *desc,
                                          gso_text_range range, gso_box *boxes, int capacity,
                                          int *count);

GSO_END_DECLARATIONS

#endif
