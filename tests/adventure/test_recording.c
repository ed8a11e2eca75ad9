/* Wick's replay files. */
#include "test.h"

#include "rules/autopilot.h"
#include "rules/recording.h"

#include <string.h>

static bool load(recording *tape, const char *text, size_t size, gso_error *error)
{
    return recording_load(tape, test_write_file("walk.txt", text, size).text, error);
}

static void a_saved_game_replays_to_the_same_end(void **unused)
{
    (void)unused;
    static layout scenery;
    layout_create(&scenery);
    game played = game_start(&scenery);
    autopilot pilot = {0};
    recording tape = {0};
    gso_error error;
    for (game_input input; autopilot_steer(&pilot, &played, &input);) {
        assert_true(recording_add(&tape, input, &error));
        game_tick(&played, input);
    }
    const test_path path = test_temporary_path("whole.txt");
    assert_true(recording_save(&tape, path.text, &error));
    recording_free(&tape);

    assert_true(recording_load(&tape, path.text, &error));
    game replayed = game_start(&scenery);
    for (int tick = 0; tick < tape.count; tick++) {
        game_tick(&replayed, tape.inputs[tick]);
    }
    assert_int_equal(replayed.phase, PHASE_WON);
    assert_int_equal(replayed.played_ticks, played.played_ticks);
    assert_memory_equal(&replayed.camera, &played.camera, sizeof played.camera);
    recording_free(&tape);
}

static void an_editors_habits_do_not_matter(void **unused)
{
    (void)unused;
    char long_comment[1024] = "wick-replay 1\n2 -5 100 30 -7 3 0\n1 0 0 0 0 4 2 #";
    memset(long_comment + strlen(long_comment), 'x', 900);
    const char untidy[] = "\xef\xbb\xbf# caf\xc3\xa9\r\n\r\n wick-replay\t1 # new\n"
                          "\t2\t-5  +100 30 -7 3 0 \n\n1 0 0 0 0 4 2";
    const char *const texts[] = {
        "wick-replay 1\n2 -5 100 30 -7 3 0\n1 0 0 0 0 4 2\n",
        "\xef\xbb\xbfwick-replay 1\r\n2 -5 100 30 -7 3 0\r\n1 0 0 0 0 4 2\r\n",
        untidy,
        "wick-replay 1\r# a comment\r2 -5 100 30 -7 3 0\r1 0 0 0 0 4 2\r",
        long_comment,
    };
    const game_input expected[] = {
        {-5, 100, 30, -7, 3, 0}, {-5, 100, 30, -7, 3, 0}, {0, 0, 0, 0, 4, 2}};
    for (int index = 0; index < GSO_COUNT(texts); index++) {
        recording tape = {0};
        gso_error error;
        assert_true(load(&tape, texts[index], strlen(texts[index]), &error));
        assert_int_equal(tape.count, GSO_COUNT(expected));
        assert_memory_equal(tape.inputs, expected, sizeof expected);
        recording_free(&tape);
    }
}

#define BYTES(text) text, sizeof(text) - 1

static void a_bad_file_is_refused_with_its_cause(void **unused)
{
    (void)unused;
    static const struct {
        const char *text;
        size_t size;
        const char *cause;
    } cases[] = {
        {BYTES(""), "not a replay of Wick"},
        {BYTES("# TICKS STEER BUTTONS\n30 0 1\n"), "not a replay of Wick"},
        {BYTES("\x89PNG\r\n\x1a\n\0\0"), "not a replay of Wick"},
        {BYTES("\xff\xfew\0i\0c\0k\0"), "UTF-16"},
        {BYTES("wick-replay\n"), "walk.txt:1: the version"},
        {BYTES("wick-replay 2\n"), "version 2, and this program reads version 1"},
        {BYTES("wick-replay 1\n1 0 0 0 0 0 0\n\n5 0 101 0 0 0 0\n"),
         "walk.txt:4: FORWARD must be a whole number from -100 to 100"},
        {BYTES("wick-replay 1\n5 0.5 0 0 0 0 0\n"), ":2: RIGHT"},
        {BYTES("wick-replay 1\n5 0 0 0 0\n"), ":2: BUTTONS"},
        {BYTES("wick-replay 1\n99999999999999999999 0 0 0 0 0 0\n"), ":2: TICKS"},
        {BYTES("wick-replay 1\n1 0 0 0 0 0 0\n5184000 0 0 0 0 0 0\n"), "24 hours at most"},
        {BYTES("wick-replay 1\n5 0 0 0 0 0 0 0\n"), ":2: there is more"},
        {BYTES("wick-replay 1\n5 0 0 0 0 0 0\0 junk\n"), ":2: there is more"},
    };
    recording tape = {0};
    gso_error error;
    for (int index = 0; index < GSO_COUNT(cases); index++) {
        assert_false(load(&tape, cases[index].text, cases[index].size, &error));
        assert_non_null(strstr(error.message, cases[index].cause));
        assert_null(tape.inputs);
    }
    assert_false(recording_load(&tape, test_temporary_path("missing.txt").text, &error));
    assert_int_equal(error.code, GSO_ERROR_FILE);
    assert_false(recording_save(&tape, test_temporary_path("no/folder.txt").text, &error));
    assert_non_null(strstr(error.message, "folder.txt"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_saved_game_replays_to_the_same_end),
        cmocka_unit_test(an_editors_habits_do_not_matter),
        cmocka_unit_test(a_bad_file_is_refused_with_its_cause),
    };
    return RUN_CPU_TESTS(tests);
}
