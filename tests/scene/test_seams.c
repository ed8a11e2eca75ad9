/* An environment's cube is filtered across its edges and corners. The light here is linear in the
 * direction, 0.5 + 0.5 d, and any blur that is the same all round leaves it so: 0.5 + 0.5 k d. */
#include "fixtures.h"

#include <stdlib.h>

enum {
    WIDTH = 256,
    HEIGHT = WIDTH / 2
};

static void open_sky(stage *set, void **state)
{
    static gso_color light[HEIGHT][WIDTH];
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        const int row = i / WIDTH;
        const double longitude = 2 * PI * ((i % WIDTH + 0.5) / WIDTH - 0.5);
        const double latitude = PI * (0.5 - (row + 0.5) / HEIGHT);
        light[row][i % WIDTH] = (gso_color){(float)(0.5 + 0.5 * cos(latitude) * cos(longitude)),
                                            (float)(0.5 + 0.5 * sin(latitude)),
                                            (float)(0.5 + 0.5 * cos(latitude) * sin(longitude)), 1};
    }
    stage_open(set, state);
    const gso_image panorama = {WIDTH, HEIGHT, GSO_FORMAT_RGBA32F, .pixels = light};
    set->render.environment =
        gso_environment_create(set->ctx, &(gso_environment_desc){.image = &panorama});
    assert_created(set->ctx, set->render.environment);
    set->render.background = GSO_BACKGROUND_ENVIRONMENT;
}

static int largest_step(const stage *set)
{
    int largest = 0;
    for (int i = 0; i < (STAGE_SIZE - 1) * (STAGE_SIZE - 1) * 3; i++) {
        const int row = i / 3 / (STAGE_SIZE - 1);
        const int column = i / 3 % (STAGE_SIZE - 1);
        const int level = set->pixels[row][column][i % 3];
        const int across = abs(set->pixels[row][column + 1][i % 3] - level);
        const int down = abs(set->pixels[row + 1][column][i % 3] - level);
        largest = across > largest ? across : largest;
        largest = down > largest ? down : largest;
    }
    return largest;
}

/* The 8 corners, and a point on each of the 12 edges: off its middle, so that a flip shows. */
static bool is_on_a_seam(int number, gso_vec3 *direction)
{
    static const float places[] = {-1, 0.4f, 1};
    const int steps[] = {number % 3, number / 3 % 3, number / 9};
    *direction = (gso_vec3){places[steps[0]], places[steps[1]], places[steps[2]]};
    return (steps[0] == 1) + (steps[1] == 1) + (steps[2] == 1) <= 1;
}

/* From one pixel to the next the light changes by a fifth of a level, which rounds to 0 or 1. */
static void no_level_has_a_step_at_an_edge_or_a_corner(void **state)
{
    stage set;
    open_sky(&set, state);
    int failures = 0;
    for (int level = 1; level <= 3; level++) {
        set.render.background_blur = 1 - sqrtf(1 - (float)level / 3);
        for (int number = 0; number < 27; number++) {
            set.render.camera = (gso_camera){.fov = 0.05f};
            if (is_on_a_seam(number, &set.render.camera.look_at)) {
                stage_draw(&set);
                check_that(failures, largest_step(&set) <= 1, "level %d steps by %d at place %d",
                           level, largest_step(&set), number);
            }
        }
    }
    assert_int_equal(failures, 0);
}

/* The last level is blurred by a cosine, for which k is 2 / 3. */
static void the_light_on_a_seam_is_that_of_its_direction(void **state)
{
    stage set;
    open_sky(&set, state);
    set.render.background_blur = 1;
    for (int number = 0; number < 27; number++) {
        gso_vec3 way;
        if (is_on_a_seam(number, &way)) {
            const double gain = 1 / (3 * sqrtf(way.x * way.x + way.y * way.y + way.z * way.z));
            set.render.camera = (gso_camera){.look_at = way, .fov = 0.05f};
            assert_pixel(stage_draw(&set), level_of(0.5 + gain * way.x),
                         level_of(0.5 + gain * way.y), level_of(0.5 + gain * way.z), 255, 2);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GPU_TEST(no_level_has_a_step_at_an_edge_or_a_corner),
        GPU_TEST(the_light_on_a_seam_is_that_of_its_direction),
    };
    return RUN_GPU_TESTS(tests);
}
