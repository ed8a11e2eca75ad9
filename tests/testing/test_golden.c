/* The life of a golden, and the report of failures. */
#include "test.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool report_has(const char *text)
{
    char *page = test_read_file(test_temporary_path("report/index.html").text, NULL);
    assert_non_null(page);
    const bool found = strstr(page, text) != NULL;
    free(page);
    return found;
}

static gso_result check_grey(gso_context *ctx, uint8_t grey, gso_golden_desc desc)
{
    const uint8_t pixel[] = {grey, grey, grey, 255};
    const gso_texture texture =
        gso_texture_create(ctx, &(gso_texture_desc){.width = 1, .height = 1, .data = pixel});
    return gso_golden_check_texture(ctx, texture, &desc);
}

static void a_golden_is_missing_then_written_then_guards(void **state)
{
    gso_context *ctx = test_context(state);
    test_set_variable("GESSO_GOLDEN_DIR", test_temporary_path("goldens").text);
    test_set_variable("GESSO_REPORT_DIR", test_temporary_path("report").text);
    test_set_variable("GESSO_UPDATE_GOLDENS", NULL);
    const gso_golden_desc desc = {"menu/title"};
    assert_refused(ctx, check_grey(ctx, 50, desc), GSO_ERROR_CHECK_FAILED, "missing");
    assert_true(report_has("menu/title") && report_has("Failed checks: 1"));

    test_set_variable("GESSO_UPDATE_GOLDENS", "1");
    assert_ok(ctx, check_grey(ctx, 50, desc));
    test_set_variable("GESSO_UPDATE_GOLDENS", NULL);
    assert_true(report_has("Failed checks: 0"));
    gso_image golden = test_load_image(test_temporary_path("goldens/menu/title.png").text);
    assert_pixel(golden.pixels, 50, 50, 50, 255, 0);
    gso_image_free(&golden);

    assert_ok(ctx, check_grey(ctx, 50, desc));
    assert_refused(ctx, check_grey(ctx, 51, desc), GSO_ERROR_CHECK_FAILED, "index.html");
    assert_null(strstr(gso_last_error(ctx)->message, "drawn by"));
    assert_true(report_has(".diff.png") && report_has("type=\"range\""));
    assert_true(report_has("red pixels differ") && report_has("yellow ones pass"));
    assert_refused(ctx, check_grey(ctx, 51, (gso_golden_desc){"menu/title", .renderer = "Other"}),
                   GSO_ERROR_CHECK_FAILED, gso_context_capabilities(ctx)->renderer);
    assert_ok(ctx, check_grey(ctx, 51, (gso_golden_desc){"menu/title", .tolerance.channel = 1}));
    assert_true(report_has("Failed checks: 0"));
}

static void names_and_messages_stay_text(void **state)
{
    (void)state;
    const test_path folder = test_temporary_path("report");
    const gso_report_desc entry = {folder.text, "../<b>\"a&b\"", "<i>"};
    assert_int_equal(gso_report_add(&entry, NULL), GSO_OK);
    assert_true(report_has("../&#60;b&#62;&#34;a&#38;b&#34;"));
    assert_false(report_has("<b>") || report_has("<i>"));
    assert_int_equal(gso_report_remove(&entry, NULL), GSO_OK);
    assert_false(report_has("a&#38;b"));
}

static void change_entry(int number, const char *message)
{
    char name[32];
    snprintf(name, sizeof name, "image %d", number);
    const test_path folder = test_temporary_path("long");
    const gso_report_desc entry = {folder.text, name, message};
    assert_int_equal((message ? gso_report_add : gso_report_remove)(&entry, NULL), GSO_OK);
}

static int count_in_long_report(const char *text)
{
    char *page = test_read_file(test_temporary_path("long/index.html").text, NULL);
    assert_non_null(page);
    int count = 0;
    for (const char *rest = page; (rest = strstr(rest, text)) != NULL; rest++) {
        count++;
    }
    free(page);
    return count;
}

/* The page's end says when it has just been built from all its entries. */
static int entries_read_by_change(int number, const char *message)
{
    change_entry(number, message);
    return count_in_long_report("edits: 0 ") * count_in_long_report("<h2>");
}

static void a_long_report_takes_linear_work_and_stays_whole(void **state)
{
    (void)state;
    enum {
        COUNT = 300
    };
    static const char *const messages[] = {"at first", "and later", NULL};
    for (int round = 0; round < GSO_COUNT(messages); round++) {
        int entries_read = 0;
        for (int number = 0; number < COUNT; number++) {
            entries_read += entries_read_by_change(number, messages[round]);
            if (number == 199) {
                assert_int_equal(count_in_long_report("at first"), 200 - 100 * round);
                assert_int_equal(count_in_long_report("and later"), round ? 300 - 100 * round : 0);
                assert_int_equal(count_in_long_report((const char *[]){
                                     "checks: 200<", "checks: 300<", "checks: 100<"}[round]),
                                 1);
            }
        }
        assert_true(entries_read < 5 * COUNT);
    }
    assert_int_equal(count_in_long_report("<h2>"), 0);
}

static void a_long_report_recovers_from_a_broken_page(void **state)
{
    (void)state;
    for (int number = 0; number < 50; number++) {
        change_entry(number, "it differs");
    }
    test_write_file("long/index.html", "<!DOC", 5);
    change_entry(7, NULL);
    assert_int_equal(count_in_long_report("<h2>"), 49);
    assert_int_equal(count_in_long_report("Failed checks: 49<"), 1);
}

static void tests_default_to_software(void **state)
{
    (void)state;
    test_set_variable("GESSO_DEVICE", NULL);
    assert_string_equal(gso_test_device(), "software");
    test_set_variable("GESSO_DEVICE", "1");
    assert_string_equal(gso_test_device(), "1");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GPU_TEST(a_golden_is_missing_then_written_then_guards),
        cmocka_unit_test(names_and_messages_stay_text),
        cmocka_unit_test(a_long_report_takes_linear_work_and_stays_whole),
        cmocka_unit_test(a_long_report_recovers_from_a_broken_page),
        cmocka_unit_test(tests_default_to_software),
    };
    return RUN_GPU_TESTS(tests);
}
