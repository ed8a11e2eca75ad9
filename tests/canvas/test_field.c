/* The example's text field, edited by events with no window. In the block font at 10 units, A is 6
 * wide, a space 2, and a missing character such as a Hebrew letter 4. */
#include "field.h"
#include "fonts.h"

#include <stdio.h>
#include <string.h>

#define SHIFT GSO_MODIFIER_SHIFT
#define CONTROL GSO_MODIFIER_CONTROL

static char clipboard[1024];

static const char *get_clipboard(void *user)
{
    (void)user;
    return clipboard;
}

static void set_clipboard(void *user, const char *text)
{
    (void)user;
    snprintf(clipboard, sizeof clipboard, "%s", text);
}

static text_field field_with(gso_context *ctx, const char *text)
{
    text_field field = {
        ctx, {100, 0, 62, 10}, {.font = blocks(ctx), .size = 10}, {get_clipboard, set_clipboard}};
    field_insert(&field, text);
    return field;
}

static void press(text_field *field, int key, unsigned modifiers)
{
    field_handle(field, &(gso_window_event){GSO_EVENT_KEY_DOWN, key, key, .modifiers = modifiers},
                 0);
}

static void type(text_field *field, const char *character)
{
    gso_window_event event = {GSO_EVENT_TEXT};
    snprintf(event.text, sizeof event.text, "%s", character);
    field_handle(field, &event, 0);
}

static void use_button(text_field *field, gso_window_event_type change, float x, double time)
{
    field_handle(field, &(gso_window_event){change, GSO_MOUSE_LEFT, .mouse = {x, 5}}, time);
}

static void click(text_field *field, float x, double time)
{
    use_button(field, GSO_EVENT_KEY_DOWN, x, time);
    use_button(field, GSO_EVENT_KEY_UP, x, time);
}

static const char *selected(text_field *field)
{
    clipboard[0] = '\0';
    press(field, 'C', CONTROL);
    return clipboard;
}

static void erasing_takes_whole_clusters_and_words(void **state)
{
    text_field field = field_with(test_context(state), "one two 👩\u200d👩\u200d👧e");
    type(&field, "\xcc\x81");
    press(&field, GSO_KEY_BACKSPACE, 0);
    press(&field, GSO_KEY_LEFT, 0);
    press(&field, GSO_KEY_DELETE, 0);
    press(&field, GSO_KEY_DELETE, 0);
    assert_string_equal(field.text, "one two ");
    press(&field, GSO_KEY_BACKSPACE, CONTROL);
    assert_string_equal(field.text, "one ");
    press(&field, GSO_KEY_HOME, 0);
    press(&field, GSO_KEY_BACKSPACE, 0);
    press(&field, GSO_KEY_DELETE, CONTROL);
    assert_string_equal(field.text, " ");

    field = field_with(field.ctx, "\xcc\x81");
    press(&field, GSO_KEY_HOME, 0);
    type(&field, "e");
    type(&field, "!");
    assert_string_equal(field.text, "e\xcc\x81!");
}

static void keys_select_cut_and_paste(void **state)
{
    text_field field = field_with(test_context(state), "one two");
    press(&field, GSO_KEY_LEFT, SHIFT | CONTROL);
    press(&field, GSO_KEY_LEFT, SHIFT);
    press(&field, 'X', CONTROL);
    press(&field, GSO_KEY_HOME, 0);
    press(&field, 'V', CONTROL);
    assert_string_equal(field.text, " twoone");
    press(&field, GSO_KEY_END, SHIFT);
    assert_string_equal(selected(&field), "one");
    press(&field, GSO_KEY_LEFT, 0);
    type(&field, "+");
    assert_string_equal(field.text, " two+one");
    press(&field, 'A', CONTROL | GSO_MODIFIER_ALT);
    assert_string_equal(selected(&field), "");

    set_clipboard(NULL, "a\nb");
    press(&field, 'A', CONTROL);
    press(&field, 'V', CONTROL);
    assert_string_equal(field.text, "a b");
    for (int count = 0; count < 200; count++) {
        type(&field, "一");
    }
    assert_int_equal(strlen(field.text), sizeof field.text / 3 * 3);
}

static void the_mouse_places_drags_and_selects_words(void **state)
{
    text_field field = field_with(test_context(state), "AA AAA A");
    click(&field, 107, 1.0);
    assert_int_equal(field.caret.offset, 1);
    use_button(&field, GSO_EVENT_KEY_DOWN, 127, 1.1);
    use_button(&field, GSO_EVENT_KEY_UP, 105, 1.2);
    assert_string_equal(selected(&field), "A AA");
    click(&field, 121, 3.0);
    click(&field, 121, 3.1);
    assert_string_equal(selected(&field), "AAA");
    click(&field, 121, 3.2);
    assert_string_equal(selected(&field), "AA AAA A");
    click(&field, 100, 5.0);
    field_handle(&field,
                 &(gso_window_event){GSO_EVENT_KEY_DOWN, GSO_MOUSE_LEFT, .modifiers = SHIFT,
                                     .mouse = {111, 5}},
                 6.0);
    assert_string_equal(selected(&field), "AA");
}

static void long_text_scrolls_with_the_caret(void **state)
{
    text_field field = field_with(test_context(state), "AAAAAAAAAAAAAAAAAAAA");
    assert_near(field.left, -60.0, 1e-3);
    assert_near(field.caret.position.x, 160.0, 1e-3);
    press(&field, GSO_KEY_BACKSPACE, 0);
    assert_near(field.left, -54.0, 1e-3);
    press(&field, GSO_KEY_LEFT, 0);
    assert_near(field.left, -54.0, 1e-3);

    use_button(&field, GSO_EVENT_KEY_DOWN, 160, 1.0);
    field_follow_drag(&field, (gso_vec2){-500, 5});
    assert_near(field.left, -42.0, 1e-3);
    for (int frame = 0; frame < 5; frame++) {
        field_follow_drag(&field, (gso_vec2){-500, 5});
    }
    assert_near(field.left, 0.0, 1e-3);
    assert_string_equal(selected(&field), field.text);
}

static void text_that_runs_leftward_is_edited_from_the_right(void **state)
{
    text_field field = field_with(test_context(state), ALEF);
    type(&field, BET);
    assert_near(field.caret.position.x, 152.0, 1e-3);
    type(&field, "A");
    assert_near(field.caret.position.x, 152.0, 1e-3);
    press(&field, GSO_KEY_BACKSPACE, 0);
    press(&field, GSO_KEY_RIGHT, SHIFT);
    assert_string_equal(selected(&field), BET);
    press(&field, GSO_KEY_LEFT, 0);
    assert_int_equal(field.caret.offset, 4);
    press(&field, GSO_KEY_HOME, 0);
    assert_near(field.caret.position.x, 160.0, 1e-3);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GPU_TEST(erasing_takes_whole_clusters_and_words),
        GPU_TEST(keys_select_cut_and_paste),
        GPU_TEST(the_mouse_places_drags_and_selects_words),
        GPU_TEST(long_text_scrolls_with_the_caret),
        GPU_TEST(text_that_runs_leftward_is_edited_from_the_right),
    };
    return RUN_GPU_TESTS(tests);
}
