/* Carets and selections. In the block font at 10 units, A is 6 wide, a space 2, and a missing
 * character such as a Hebrew letter 4. */
#include "fonts.h"

#include <string.h>

typedef struct caret_stop {
    size_t offset;
    float x;
    int line;
} caret_stop;

static gso_caret placed(gso_context *ctx, gso_text_desc desc, size_t offset, bool is_trailing)
{
    gso_caret caret = {offset, is_trailing};
    assert_ok(ctx, gso_text_place_caret(ctx, &desc, &caret));
    return caret;
}

static gso_caret moved(gso_context *ctx, gso_text_desc desc, gso_caret caret, gso_caret_move move)
{
    assert_ok(ctx, gso_text_move_caret(ctx, &desc, move, &caret));
    return caret;
}

static gso_caret clicked(gso_context *ctx, gso_text_desc desc, float x, float y)
{
    gso_caret caret;
    assert_ok(ctx, gso_text_caret_at_point(ctx, &desc, (gso_vec2){x, y}, &caret));
    return caret;
}

static void assert_stop(gso_caret caret, caret_stop expected)
{
    assert_int_equal(caret.offset, expected.offset);
    assert_near(caret.position.x, expected.x, 1e-3);
    assert_int_equal(caret.line, expected.line);
}

/* Repeats a move from an offset. The last stop is the last that it can reach. */
#define assert_walk(ctx, desc, start, move, ...)                                                   \
    walk(ctx, desc, start, move, (const caret_stop[]){__VA_ARGS__},                                \
         GSO_COUNT(((const caret_stop[]){__VA_ARGS__})))

static void walk(gso_context *ctx, gso_text_desc desc, size_t start, gso_caret_move move,
                 const caret_stop *stops, int count)
{
    gso_caret caret = {start};
    for (int index = 0; index <= count; index++) {
        caret = moved(ctx, desc, caret, move);
        assert_stop(caret, stops[index < count ? index : count - 1]);
    }
}

static void a_point_finds_the_nearest_edge(void **state)
{
    gso_context *ctx = test_context(state);
    const gso_text_desc desc = {"AA\r\n\nA", .font = blocks(ctx), .size = 10, .position = {100, 50},
                                .line_spacing = 2};
    assert_stop(clicked(ctx, desc, 102.9f, 55), (caret_stop){0, 100});
    assert_stop(clicked(ctx, desc, 103.1f, -1e9f), (caret_stop){1, 106});
    assert_stop(clicked(ctx, desc, 1e9f, 64), (caret_stop){2, 112});
    assert_stop(clicked(ctx, desc, 110, 66), (caret_stop){4, 100, 1});
    const gso_caret last = clicked(ctx, desc, 110, 1e9f);
    assert_stop(last, (caret_stop){6, 106, 2});
    assert_near(last.position.y, 90.0, 1e-3);
    assert_near(last.height, 10.0, 1e-3);
    assert_stop(placed(ctx, desc, 3, false), (caret_stop){2, 112});
    assert_stop(placed(ctx, desc, SIZE_MAX, false), (caret_stop){6, 106, 2});
    assert_walk(ctx, desc, 1, GSO_CARET_NEXT, {2, 112}, {4, 100, 1}, {5, 100, 2}, {6, 106, 2});

    const gso_text_desc empty = {"", .font = desc.font, .wrap_width = 40,
                                 .direction = GSO_DIRECTION_RIGHT_TO_LEFT};
    assert_walk(ctx, empty, 0, GSO_CARET_LEFT, {0, 40});
    assert_refused(ctx, gso_text_move_caret(ctx, &desc, (gso_caret_move)99, &(gso_caret){0}),
                   GSO_ERROR_INVALID_ARGUMENT, "move");
    assert_refused(ctx, gso_text_place_caret(ctx, &desc, NULL), GSO_ERROR_INVALID_ARGUMENT, "NULL");
}

static void a_caret_stands_inside_a_ligature(void **state)
{
    gso_context *ctx = test_context(state);
    gso_text_desc desc = {"ffi", .font = dejavu(ctx)};
    assert_int_equal(measure(ctx, desc).glyph_count, 1);
    float width = measure(ctx, desc).width;
    assert_walk(ctx, desc, 0, GSO_CARET_RIGHT, {1, width / 3}, {2, 2 * width / 3}, {3, width});
    desc.text = "لا";
    assert_int_equal(measure(ctx, desc).glyph_count, 1);
    width = measure(ctx, desc).width;
    assert_walk(ctx, desc, 0, GSO_CARET_LEFT, {2, width / 2}, {4, 0});
}

static void arrows_follow_the_screen_and_deleting_the_text(void **state)
{
    gso_context *ctx = test_context(state);
    gso_text_desc desc = {"A" ALEF BET "A", .font = blocks(ctx), .size = 10};
    assert_walk(ctx, desc, 0, GSO_CARET_RIGHT, {1, 6}, {3, 10}, {1, 14}, {6, 20});
    assert_walk(ctx, desc, 6, GSO_CARET_LEFT, {5, 14}, {3, 10}, {5, 6}, {0, 0});
    assert_walk(ctx, desc, 0, GSO_CARET_NEXT, {1, 6}, {3, 10}, {5, 6}, {6, 20});
    assert_walk(ctx, desc, 6, GSO_CARET_PREVIOUS, {5, 14}, {3, 10}, {1, 14}, {0, 0});
    assert_true(placed(ctx, desc, 1, false).right_to_left);
    assert_false(placed(ctx, desc, 1, true).right_to_left);

    desc.text = "AA " ALEF BET " " BET ", A";
    assert_walk(ctx, desc, 0, GSO_CARET_WORD_RIGHT, {2, 12}, {8, 18}, {3, 28}, {13, 40});
    assert_walk(ctx, desc, 13, GSO_CARET_WORD_LEFT, {12, 34}, {7, 20}, {10, 14}, {0, 0});
    assert_walk(ctx, desc, 13, GSO_CARET_PREVIOUS_WORD, {12, 34}, {8, 18}, {3, 28}, {0, 0});
}

static void a_wrap_has_two_places_and_one_stop(void **state)
{
    gso_context *ctx = test_context(state);
    gso_text_desc desc = {"AA  AA ", .font = blocks(ctx), .size = 10, .wrap_width = 15};
    assert_stop(placed(ctx, desc, 4, false), (caret_stop){4, 0, 1});
    assert_stop(placed(ctx, desc, 4, true), (caret_stop){4, 15, 0});
    assert_walk(ctx, desc, 1, GSO_CARET_LINE_END, {4, 15, 0});
    assert_walk(ctx, desc, 6, GSO_CARET_LINE_START, {4, 0, 1});
    assert_walk(ctx, desc, 2, GSO_CARET_RIGHT, {3, 13.5f}, {4, 0, 1}, {5, 6, 1}, {6, 12, 1},
                {7, 14, 1});
    assert_walk(ctx, desc, 4, GSO_CARET_LEFT, {3, 13.5f}, {2, 12}, {1, 6}, {0, 0});

    desc.text = ALEF BET " " BET ALEF;
    assert_walk(ctx, desc, 0, GSO_CARET_LEFT, {2, 11}, {4, 7}, {5, 15, 1}, {7, 11, 1}, {9, 7, 1});
}

static void moves_up_and_down_keep_their_column(void **state)
{
    gso_context *ctx = test_context(state);
    const gso_text_desc desc = {"AAAA\nA\nAAAA", .font = blocks(ctx), .size = 10};
    assert_walk(ctx, desc, 3, GSO_CARET_DOWN, {6, 6, 1}, {10, 18, 2}, {11, 24, 2});
    assert_walk(ctx, desc, 10, GSO_CARET_UP, {6, 6, 1}, {3, 18, 0}, {0, 0, 0});
    assert_walk(ctx, desc, 6, GSO_CARET_TEXT_END, {11, 24, 2});
    assert_walk(ctx, desc, 6, GSO_CARET_TEXT_START, {0, 0, 0});
}

static void a_word_is_on_the_side_that_was_clicked(void **state)
{
    gso_context *ctx = test_context(state);
    const gso_text_desc desc = {"AA  AAA", .font = blocks(ctx), .size = 10};
    const float places[] = {11.0f, 12.5f, 16.5f, 99.0f};
    const gso_text_range words[] = {{0, 2}, {2, 4}, {4, 7}, {4, 7}};
    for (int index = 0; index < GSO_COUNT(places); index++) {
        const gso_caret caret = clicked(ctx, desc, places[index], 0);
        gso_text_range word;
        assert_ok(ctx, gso_text_get_word(ctx, &desc, &caret, &word));
        assert_memory_equal(&word, &words[index], sizeof word);
    }
}

static void assert_selection(gso_context *ctx, gso_text_desc desc, gso_text_range range,
                             const gso_box *expected, int expected_count)
{
    gso_box boxes[8];
    int count = -1;
    assert_ok(ctx, gso_text_get_selection(ctx, &desc, range, boxes, GSO_COUNT(boxes), &count));
    assert_int_equal(count, expected_count);
    for (int index = 0; index < expected_count; index++) {
        assert_near(boxes[index].x, expected[index].x, 1e-3);
        assert_near(boxes[index].y, expected[index].y, 1e-3);
        assert_near(boxes[index].width, expected[index].width, 1e-3);
        assert_near(boxes[index].height, 10.0, 1e-3);
    }
}

static void a_selection_is_boxes(void **state)
{
    gso_context *ctx = test_context(state);
    gso_text_desc desc = {"A" ALEF BET "A", .font = blocks(ctx), .size = 10};
    assert_selection(ctx, desc, (gso_text_range){3, 0}, (gso_box[]){{0, 0, 6}, {10, 0, 4}}, 2);
    assert_selection(ctx, desc, (gso_text_range){0, 99}, (gso_box[]){{0, 0, 20}}, 1);
    assert_selection(ctx, desc, (gso_text_range){3, 3}, NULL, 0);
    desc.text = "AA\n\n" ALEF "\nAA";
    assert_selection(ctx, desc, (gso_text_range){1, 8},
                     (gso_box[]){{6, 0, 8.5f}, {0, 10, 2.5f}, {5.5f, 20, 6.5f}, {0, 30, 6}}, 4);
}

static void fill_at_random(char *text, size_t size, uint64_t *seed)
{
    static const char *const parts[] = {
        "fi",       "A",      " ",        "  ",     ALEF, "لا",   "12", "\n", "-",      "\t",
        "\xcc\x81", "\u200d", "👍🏽", "\u00ad", "(",  "\xff", "一", "कि", "\u202e", "\r\n"};
    size_t length = 0;
    while (length + 16 < size) {
        const char *part = parts[test_random(seed) % GSO_COUNT(parts)];
        memcpy(text + length, part, strlen(part) + 1);
        length += strlen(part);
    }
}

/* Each stop is where its offset and side would be placed, and a click beside it finds its place. */
static void any_text_can_be_walked_and_clicked(void **state)
{
    gso_context *ctx = test_context(state);
    char text[64];
    gso_text_desc desc = {text, .font = dejavu(ctx)};
    uint64_t seed = 19;
    for (int round = 0; round < 200; round++) {
        fill_at_random(text, sizeof text, &seed);
        desc.wrap_width = round % 2 ? 50.0f : 0.0f;
        desc.direction = (gso_text_direction)(round % 3);
        gso_caret caret = {0};
        while (caret.offset < strlen(text)) {
            const gso_caret next = moved(ctx, desc, caret, GSO_CARET_NEXT);
            assert_true(next.offset > caret.offset);
            assert_int_equal(moved(ctx, desc, next, GSO_CARET_PREVIOUS).offset, caret.offset);
            caret = next;
            const gso_caret found = clicked(ctx, desc, caret.position.x, caret.position.y + 1.0f);
            assert_near(found.position.x, caret.position.x, 1e-2);
            assert_int_equal(found.line, caret.line);
            const gso_caret aside =
                moved(ctx, desc, caret, (gso_caret_move)(test_random(&seed) % 6));
            assert_stop(placed(ctx, desc, aside.offset, aside.is_trailing),
                        (caret_stop){aside.offset, aside.position.x, aside.line});
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GPU_TEST(a_point_finds_the_nearest_edge),
        GPU_TEST(a_caret_stands_inside_a_ligature),
        GPU_TEST(arrows_follow_the_screen_and_deleting_the_text),
        GPU_TEST(a_wrap_has_two_places_and_one_stop),
        GPU_TEST(moves_up_and_down_keep_their_column),
        GPU_TEST(a_word_is_on_the_side_that_was_clicked),
        GPU_TEST(a_selection_is_boxes),
        GPU_TEST(any_text_can_be_walked_and_clicked),
    };
    return RUN_GPU_TESTS(tests);
}
