#include "reference.h"

#include <stdlib.h>
#include <string.h>

enum {
    SIDE = 20000,
    CELLS = 16,
    CELL = SIDE / CELLS
};

/* Black but for one white row in each cell of a diagonal, so that few pages are ever touched. */
static void an_image_of_twenty_thousand_squared_is_resized(void **state)
{
    const studio work = begin(state);
    const gso_image image = {SIDE, SIDE, GSO_FORMAT_R8, .pixels = calloc(SIDE, SIDE)};
    assert_non_null(image.pixels);
    for (int cell = 0; cell < CELLS; cell++) {
        memset(pixel_of(&image, cell * CELL, cell * CELL + cell * 83), 255, CELL);
    }
    const gso_resize_desc desc = {CELLS, CELLS, GSO_RESAMPLE_BOX};
    const gso_picture picture = gso_picture_resize(work.ctx, picture_of(work, image), &desc);
    const gso_output_desc output = {.max_bytes = 64 << 20};
    assert_in_range(plan_of(work, picture, output).peak_bytes, 1, output.max_bytes);
    const float *values =
        render_as(work, picture, (gso_image){.format = GSO_FORMAT_RGBA32F}, output).pixels;
    free(image.pixels);
    for (int index = 0; index < CELLS * CELLS; index++) {
        assert_near(values[index * 4], index % (CELLS + 1) == 0 ? 1.0 / CELL : 0.0, 1e-7);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GPU_TEST(an_image_of_twenty_thousand_squared_is_resized),
    };
    return RUN_GPU_TESTS(tests);
}
