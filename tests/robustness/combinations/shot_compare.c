#include "shot.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void shot_save(const shot *taken, const char *name)
{
    const char *folder = getenv("GESSO_REPORT_DIR");
    if (folder && taken->planes[PICTURE].pixels) {
        test_path path;
        snprintf(path.text, sizeof path.text, "%s/%s.png", folder, name);
        gso_error error;
        if (gso_image_save(&taken->planes[PICTURE], path.text, NULL, &error)) {
            fail_msg("%s", error.message);
        }
    }
}

/* Depth is in metres, normals are of length 1, and motion is in pixels. */
static bool values_are_close(const float *actual, const float *expected, size_t count)
{
    for (size_t index = 0; index < count; index++) {
        if (fabsf(actual[index] - expected[index]) > 0.05f) {
            return false;
        }
    }
    return true;
}

static int count_differences(const gso_image *actual, const gso_image *expected, bool are_floats)
{
    const size_t size = (size_t)gso_format_describe(actual->format)->block_size;
    int count = 0;
    for (size_t index = 0; index < (size_t)VIEW_WIDTH * VIEW_HEIGHT; index++) {
        const void *first = (const uint8_t *)actual->pixels + index * size;
        const void *second = (const uint8_t *)expected->pixels + index * size;
        count += are_floats ? !values_are_close(first, second, size / sizeof(float))
                            : memcmp(first, second, size) != 0;
    }
    return count;
}

void assert_shots_match(const shot *actual, const shot *expected, gso_tolerance tolerance,
                        const char *what)
{
    const bool exactly = tolerance.share == 0;
    const gso_compare_desc pictures = {actual->planes, expected->planes, tolerance};
    gso_error error;
    if (pictures.actual->pixels && pictures.expected->pixels &&
        gso_image_compare(&pictures, NULL, &error) != GSO_OK) {
        char name[128];
        snprintf(name, sizeof name, "%s, actual", what);
        shot_save(actual, name);
        snprintf(name, sizeof name, "%s, expected", what);
        shot_save(expected, name);
        fail_msg("%s: %s", what, error.message);
    }
    for (plane which = DEPTH; which < PLANE_COUNT; which++) {
        const gso_image *first = &actual->planes[which];
        const gso_image *second = &expected->planes[which];
        const int count = first->pixels && second->pixels
                              ? count_differences(first, second, !exactly && which != IDS)
                              : 0;
        if ((float)count > tolerance.share * VIEW_WIDTH * VIEW_HEIGHT) {
            fail_msg("%s: %d pixels of plane %d differ", what, count, which);
        }
    }
}
