/* Lists of cameras in JSON. */
#include "samples.h"

#include <locale.h>
#include <stdio.h>
#include <string.h>

static gso_camera_list *parse(const char *text, gso_error *error)
{
    char json[1024];
    snprintf(json, sizeof json, "%s", text);
    sample_requote(json);
    return gso_camera_list_parse(&(gso_camera_list_desc){"shots.json", json, strlen(json)}, error);
}

static void every_key_is_read(void **state)
{
    (void)state;
    gso_error error;
    gso_camera_list *list =
        parse("{'version': 1, 'cameras': ["
              "{'name': '7', 'eye': [1, 2, 3], 'target': [4, 5, 6], 'up': [0, 0, 1], 'fov': 90, "
              "'near': 0.5,"
              " 'far': 9, 'time': 0, 'extras': {'any': 'thing'}},"
              "{'direction': [0, -1, 0], 'orthographic_height': 3},"
              "{'view': [[1, 0, 0, 7], [0, 1, 0, 8], [0, 0, 1, 9], [0, 0, 0, 1]], 'near': -2, "
              "'far': null,"
              " 'projection': [[1, 0, 0, 0], [0, 1, 0, 0], [0, 0, -1, -2], [0, 0, -1, 0]]}]}",
              &error);
    assert_non_null(list);
    assert_int_equal(list->count, 3);
    const gso_listed_camera *read = list->cameras;
    assert_string_equal(read[0].name, "7");
    assert_true(read[0].has_eye && read[0].has_target && read[0].time.given);
    assert_near(read[0].camera.eye.z + read[0].camera.look_at.x + read[0].camera.up.z, 8, 0);
    assert_near(read[0].camera.fov, 1.5707963, 1e-6);
    assert_near(read[0].camera.near_plane * read[0].camera.far_plane, 4.5, 0);
    assert_false(read[1].name || read[1].has_eye || read[1].has_view || read[1].time.given);
    assert_near(read[1].direction.y * read[1].camera.orthographic_height, -3, 0);
    assert_true(read[2].has_view && read[2].has_projection);
    assert_near(read[2].camera.view.m[13], 8, 0);
    assert_near(read[2].camera.projection.m[14], -2, 0);
    assert_near(read[2].camera.near_plane, 0, 0);
    gso_camera_list_free(list);
}

static void faults_are_named_with_their_place(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"", "shots.json: it is empty"},
        {"name,eye", "it is not JSON"},
        {"[]", "it has no cameras"},
        {"{'eye': [0, 0, 1]}", "cameras: it is missing"},
        {"{'version': 2, 'cameras': [{}]}", "version: it is 2"},
        {"[{} {}]", "lacks a comma"},
        {"[{'fov': 35,5}]", "a decimal comma in place of a point, at line 1, column 13"},
        {"[{'fov': .5}]", "starts with neither a digit nor a minus"},
        {"[{'fov': NaN}]", "a word without quotes"},
        {"[{fov: 35}]", "a word without quotes"},
        {"[{\xE2\x80\x9Cup\xE2\x80\x9D: 1}]", "a straight double quote"},
        {"// shots\n[{}]", "a comment"},
        {"[{}] // shots", "a comment"},
        {"\xFE\xFF[", "UTF-16"},
        {"[{}, 3]", "[1]: expected an object"},
        {"[{'position': [0, 0, 1]}]", "[0].position: a camera has no such key"},
        {"[{'eye': [0, 1]}]", "[0].eye"},
        {"[{'eye': ['0,5', 1, 2]}]", "expected a finite number"},
        {"[{'eye': [null, 1, 2]}]", "[0].eye[0]"},
        {"[{'fov': 180}]", "degrees between 0 and 180"},
        {"[{'eye': [1, 1, 1], 'target': [1, 1, 1]}]", "the same point"},
        {"[{'eye': [1, 1, 1], 'direction': [1, 0, 0]}]", "[0].direction"},
        {"[{'view': [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1]}]", "4 rows of 4 numbers"},
    };
    for (int i = 0; i < GSO_COUNT(cases); i++) {
        gso_error error = {0};
        if (parse(cases[i][0], &error) || !strstr(error.message, cases[i][1])) {
            fail_msg("%s: %s", cases[i][0], error.message);
        }
    }
}

static void marks_line_ends_spellings_and_locales_change_nothing(void **state)
{
    (void)state;
    setlocale(LC_NUMERIC, "de_DE.UTF-8"); /* where it is installed */
    gso_camera_list *list = parse("\xEF\xBB\xBF[\r\n\t{'eye': [2.5,25E-1,0.025e+2]},\r]\r\n", NULL);
    setlocale(LC_NUMERIC, "C");
    assert_non_null(list);
    assert_memory_equal(&list->cameras->camera.eye, (&(gso_vec3){2.5f, 2.5f, 2.5f}),
                        sizeof(gso_vec3));
    gso_camera_list_free(list);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_key_is_read),
        cmocka_unit_test(faults_are_named_with_their_place),
        cmocka_unit_test(marks_line_ends_spellings_and_locales_change_nothing),
    };
    return RUN_CPU_TESTS(tests);
}
