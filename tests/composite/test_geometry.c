#include "reference.h"

#include <math.h>
#include <string.h>

static void every_filter_is_within_one_of_the_reference(void **state)
{
    static const int sizes[][2] = {{24, 18}, {31, 7}, {131, 80}, {3, 101}, {61, 37}, {1, 1}};
    const studio work = begin(state);
    for (int filter = 0; gso_resample_filter_name((gso_resample_filter)filter); filter++) {
        for (int index = 0; index < 2 * GSO_COUNT(sizes); index++) {
            const gso_image image = noise_image(61, 37, (uint64_t)index, index % 2);
            const gso_resize_desc desc = {sizes[index / 2][0], sizes[index / 2][1],
                                          (gso_resample_filter)filter};
            assert_matches(
                work, gso_picture_resize(work.ctx, picture_of(work, image), &desc),
                reference_resize(plane_of(image, true), desc.width, desc.height, desc.filter), 1.0);
        }
    }
}

static void centres_stay_exact_far_into_a_wide_picture(void **state)
{
    const studio work = begin(state);
    const gso_image image = noise_image(2047, 1, 1, true);
    for (int filter = GSO_RESAMPLE_NEAREST; filter <= GSO_RESAMPLE_BOX; filter++) {
        const gso_resize_desc desc = {1361, 1, (gso_resample_filter)filter};
        assert_matches(work, gso_picture_resize(work.ctx, picture_of(work, image), &desc),
                       reference_resize(plane_of(image, true), 1361, 1, desc.filter), 0.75);
    }
}

static void shrinking_averages_light_unless_asked_otherwise(void **state)
{
    const studio work = begin(state);
    const gso_image checker = blank_image(2, 2, GSO_FORMAT_RGBA8);
    for (int index = 0; index < 4; index++) {
        const int value = index % 3 ? 0 : 255;
        fill(&checker, (gso_rect){index % 2, index / 2, 1, 1}, value, value, value, 255);
    }
    const gso_picture picture = picture_of(work, checker);
    gso_resize_desc desc = {1, 1, GSO_RESAMPLE_BOX};
    assert_pixel(render(work, gso_picture_resize(work.ctx, picture, &desc)).pixels, 188, 188, 188,
                 255, 0);
    desc.space = GSO_COLOR_SPACE_SRGB;
    assert_pixel(render(work, gso_picture_resize(work.ctx, picture, &desc)).pixels, 128, 128, 128,
                 255, 1);
}

static void the_edge_of_a_resized_shape_keeps_its_colour(void **state)
{
    const studio work = begin(state);
    const gso_image shape = blank_image(8, 8, GSO_FORMAT_RGBA8);
    fill(&shape, (gso_rect){0, 0, 8, 8}, 0, 255, 0, 0);
    fill(&shape, (gso_rect){2, 2, 4, 4}, 200, 40, 90, 255);
    const gso_image image =
        render(work, gso_picture_resize(work.ctx, picture_of(work, shape), &(gso_resize_desc){29}));
    for (int index = 0; index < 29 * 29; index++) {
        const uint8_t *pixel = pixel_of(&image, index, 0);
        if (pixel[3] > 8) {
            assert_pixel(pixel, 200, 40, 90, pixel[3], 1);
        }
    }
}

static void sizes_keep_the_aspect_fit_fill_and_never_enlarge(void **state)
{
    static const struct {
        gso_resize_desc desc;
        int width;
        int height;
    } cases[] = {
        {{.width = 100}, 100, 67},
        {{.height = 1}, 2, 1},
        {{90, 90, .mode = GSO_RESIZE_FIT}, 90, 60},
        {{900, 20, .mode = GSO_RESIZE_FIT}, 30, 20},
        {{90, 90, .mode = GSO_RESIZE_FILL}, 90, 90},
        {{900, 900, .mode = GSO_RESIZE_FIT, .never_enlarge = true}, 300, 200},
        {{250, 900, .mode = GSO_RESIZE_FILL, .never_enlarge = true}, 250, 200},
        {{.width = 600, .never_enlarge = true}, 300, 200},
    };
    const studio work = begin(state);
    const gso_picture picture = solid(work, 300, 200, 0, 0, 0, 1);
    for (int index = 0; index < GSO_COUNT(cases); index++) {
        assert_size(work, gso_picture_resize(work.ctx, picture, &cases[index].desc),
                    cases[index].width, cases[index].height);
    }
    const gso_picture strip = solid(work, 1000, 1, 0, 0, 0, 1);
    assert_size(work, gso_picture_resize(work.ctx, strip, &(gso_resize_desc){.width = 10}), 10, 1);

    const gso_picture noise = picture_of(work, noise_image(9, 3, 1, false));
    const gso_resize_desc square = {3, 3, .mode = GSO_RESIZE_FILL};
    assert_images_near(render(work, gso_picture_resize(work.ctx, noise, &square)),
                       render(work, gso_picture_crop(work.ctx, noise, (gso_rect){3, 0, 3, 3})), 0);
}

static gso_picture turned(studio work, gso_picture picture, double quarters)
{
    return gso_picture_rotate(work.ctx, picture, &(gso_rotate_desc){(float)(quarters * PI / 2)});
}

static void crops_flips_and_quarter_turns_move_pixels_unchanged(void **state)
{
    const studio work = begin(state);
    const gso_image image = noise_image(7, 5, 1, false);
    const gso_picture picture = picture_of(work, image);
    const gso_image cropped =
        render(work, gso_picture_crop(work.ctx, picture, (gso_rect){2, 1, 5, 3}));
    const gso_image placed =
        render(work, gso_picture_place(work.ctx, picture, (gso_rect){3, -1, 12, 6}));
    const gso_image mirrored = render(work, gso_picture_flip(work.ctx, picture, true, false));
    const gso_image upended = render(work, gso_picture_flip(work.ctx, picture, false, true));
    const gso_image right = render(work, turned(work, picture, 1));
    const gso_image round = render(work, turned(work, picture, 2));
    const gso_image left = render(work, turned(work, picture, -1));
    for (int index = 0; index < 7 * 5; index++) {
        const int x = index % 7;
        const int y = index / 7;
        const uint8_t *pixel = pixel_of(&image, x, y);
        assert_memory_equal(pixel_of(&mirrored, 6 - x, y), pixel, 4);
        assert_memory_equal(pixel_of(&upended, x, 4 - y), pixel, 4);
        assert_memory_equal(pixel_of(&right, 4 - y, x), pixel, 4);
        assert_memory_equal(pixel_of(&round, 6 - x, 4 - y), pixel, 4);
        assert_memory_equal(pixel_of(&left, y, 6 - x), pixel, 4);
    }
    assert_memory_equal(pixel_of(&cropped, 0, 2), pixel_of(&image, 2, 3), 5 * 4);
    assert_memory_equal(pixel_of(&placed, 3, 0), pixel_of(&image, 0, 1), 7 * 4);
    assert_pixel(pixel_of(&placed, 2, 0), 0, 0, 0, 0, 0);
    assert_pixel(pixel_of(&placed, 3, 4), 0, 0, 0, 0, 0);
}

static void a_free_rotation_goes_clockwise_and_keeps_the_area(void **state)
{
    const studio work = begin(state);
    const gso_image halves = blank_image(40, 20, GSO_FORMAT_RGBA8);
    fill(&halves, (gso_rect){0, 0, 20, 20}, 255, 0, 0, 255);
    fill(&halves, (gso_rect){20, 0, 20, 20}, 0, 0, 255, 255);
    const gso_image image = render(work, turned(work, picture_of(work, halves), 0.5));
    assert_int_equal(image.width, 43);
    assert_int_equal(image.height, 43);
    assert_pixel(pixel_of(&image, 14, 14), 255, 0, 0, 255, 0);
    assert_pixel(pixel_of(&image, 28, 28), 0, 0, 255, 255, 0);
    double area = 0.0;
    for (int index = 0; index < 43 * 43; index++) {
        area += pixel_of(&image, index, 0)[3] / 255.0;
    }
    assert_near(area, 40 * 20, 4.0);
}

static void a_warp_that_only_scales_agrees_with_a_resize(void **state)
{
    const studio work = begin(state);
    const gso_image image = noise_image(16, 12, 1, true);
    const gso_picture picture = picture_of(work, image);
    for (int filter = GSO_RESAMPLE_NEAREST; filter <= GSO_RESAMPLE_BILINEAR; filter += 2) {
        const gso_warp_desc up = {{.a = 4, .d = 2}, 64, 24, (gso_resample_filter)filter};
        assert_matches(work, gso_picture_warp(work.ctx, picture, &up),
                       reference_resize(plane_of(image, true), 64, 24, up.filter), 1.0);
    }
    const gso_warp_desc down = {{.a = 0.25f, .d = 0.25f}, 4, 3};
    assert_matches(work, gso_picture_warp(work.ctx, picture, &down),
                   reference_resize(plane_of(image, true), 4, 3, down.filter), 1.0);
    assert_images_near(render(work, gso_picture_warp(work.ctx, picture, NULL)), image, 0);

    const gso_warp_desc flat = {{.a = 1, .c = 1}};
    assert_matches(work, gso_picture_warp(work.ctx, picture, &flat), plane_like((plane){0}, 16, 12),
                   0);
}

static void assert_between(gso_image image, int darkest, int lightest)
{
    int least = 255;
    int most = 0;
    for (int index = 0; index < image.width * image.height; index++) {
        const uint8_t *pixel = pixel_of(&image, index, 0);
        least = pixel[3] == 255 && pixel[0] < least ? pixel[0] : least;
        most = pixel[3] == 255 && pixel[0] > most ? pixel[0] : most;
    }
    assert_int_equal(least, darkest);
    assert_int_equal(most, lightest);
}

static void anti_ringing_leaves_no_ring_around_a_highlight(void **state)
{
    static const gso_resample_filter filters[] = {GSO_RESAMPLE_LANCZOS3, GSO_RESAMPLE_CATMULL_ROM,
                                                  GSO_RESAMPLE_MITCHELL};
    const studio work = begin(state);
    gso_context *ctx = work.ctx;
    const gso_image image = blank_image(48, 48, GSO_FORMAT_RGBA8);
    fill(&image, (gso_rect){0, 0, 48, 48}, 50, 50, 50, 255);
    fill(&image, (gso_rect){16, 16, 16, 16}, 240, 240, 240, 255);
    const gso_picture picture = picture_of(work, image);
    assert_between(render(work, gso_picture_resize(ctx, picture, &(gso_resize_desc){111})), 0, 255);
    for (int index = 0; index < 2 * GSO_COUNT(filters); index++) {
        const gso_resize_desc desc = {index % 2 ? 111 : 23, 0, filters[index / 2],
                                      .anti_ringing = true};
        assert_between(render(work, gso_picture_resize(ctx, picture, &desc)), 50, 240);
    }
    const gso_warp_desc warp = {{.a = 0.5f, .d = 1.3f}, 24, 62, .anti_ringing = true};
    assert_between(render(work, gso_picture_warp(ctx, picture, &warp)), 50, 240);
    const gso_rotate_desc rotate = {0.3f, .anti_ringing = true};
    assert_between(render(work, gso_picture_rotate(ctx, picture, &rotate)), 50, 240);
}

static void anti_ringing_keeps_the_filter_where_it_does_not_ring(void **state)
{
    const studio work = begin(state);
    const gso_image ramp = blank_image(32, 1, GSO_FORMAT_RGBA8);
    for (int x = 0; x < 32; x++) {
        fill(&ramp, (gso_rect){x, 0, 1, 1}, 8 * x, x * x / 4, 255 - 8 * x, 255);
    }
    const gso_resize_desc desc = {13, 1, .anti_ringing = true};
    assert_matches(work, gso_picture_resize(work.ctx, picture_of(work, ramp), &desc),
                   reference_resize(plane_of(ramp, true), 13, 1, desc.filter), 1.0);
}

static gso_texture volume(gso_context *ctx, gso_format format, int width, int height, int depth,
                          const void *data)
{
    const gso_texture_desc desc = {GSO_TEXTURE_3D, format, width, height, depth, .data = data};
    return gso_texture_create(ctx, &desc);
}

static void volumes_are_resized_trilinearly_or_by_nearest(void **state)
{
    gso_context *ctx = test_context(state);
    const uint8_t corners[8] = {0, 16, 64, 80, 128, 144, 192, 208};
    const double places[4] = {0.0, 0.25, 0.75, 1.0};
    uint8_t voxels[4 * 4 * 4];
    gso_volume_resize_desc desc = {volume(ctx, GSO_FORMAT_R8, 2, 2, 2, corners),
                                   volume(ctx, GSO_FORMAT_R8, 4, 4, 4, NULL)};
    assert_ok(ctx, gso_volume_resize(ctx, &desc));
    assert_ok(ctx, gso_texture_read(ctx, desc.destination, voxels, sizeof voxels));
    for (int index = 0; index < GSO_COUNT(voxels); index++) {
        assert_near(voxels[index],
                    16 * places[index % 4] + 64 * places[index / 4 % 4] + 128 * places[index / 16],
                    0);
    }

    desc = (gso_volume_resize_desc){volume(ctx, GSO_FORMAT_R8UI, 2, 2, 2, corners),
                                    volume(ctx, GSO_FORMAT_R8UI, 4, 4, 4, NULL)};
    assert_refused(ctx, gso_volume_resize(ctx, &desc), GSO_ERROR_INVALID_ARGUMENT, "nearest");
    desc.filter = GSO_FILTER_NEAREST;
    assert_ok(ctx, gso_volume_resize(ctx, &desc));
    assert_ok(ctx, gso_texture_read(ctx, desc.destination, voxels, sizeof voxels));
    for (int index = 0; index < GSO_COUNT(voxels); index++) {
        assert_int_equal(voxels[index],
                         corners[index / 2 % 2 + index / 8 % 2 * 2 + index / 32 * 4]);
    }
    desc.source = volume(ctx, GSO_FORMAT_R8, 2, 2, 2, corners);
    assert_refused(ctx, gso_volume_resize(ctx, &desc), GSO_ERROR_INVALID_ARGUMENT,
                   "kinds of value");
}

static void bad_sizes_are_refused(void **state)
{
    const studio work = begin(state);
    gso_context *ctx = work.ctx;
    const gso_picture picture = solid(work, 8, 2, 0, 0, 0, 1);
    const gso_result invalid = GSO_ERROR_INVALID_ARGUMENT;
    assert_not_created(ctx, gso_picture_resize(ctx, picture, NULL), invalid, "0x0 is empty");
    assert_not_created(ctx,
                       gso_picture_resize(ctx, picture, &(gso_resize_desc){.height = INT32_MAX}),
                       GSO_ERROR_LIMIT, "8589934588x2147483647");
    assert_not_created(ctx, gso_picture_crop(ctx, picture, (gso_rect){4, 0, 5, 2}), invalid, "8x2");
    assert_not_created(ctx, gso_picture_crop(ctx, picture, (gso_rect){INT32_MIN, 0, 5, 2}), invalid,
                       "8x2");
    assert_not_created(ctx, gso_picture_place(ctx, picture, (gso_rect){0, 0, 0, 2}), invalid,
                       "empty");
    assert_not_created(ctx, turned(work, picture, NAN), invalid, "angle");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GPU_TEST(every_filter_is_within_one_of_the_reference),
        GPU_TEST(centres_stay_exact_far_into_a_wide_picture),
        GPU_TEST(shrinking_averages_light_unless_asked_otherwise),
        GPU_TEST(the_edge_of_a_resized_shape_keeps_its_colour),
        GPU_TEST(sizes_keep_the_aspect_fit_fill_and_never_enlarge),
        GPU_TEST(crops_flips_and_quarter_turns_move_pixels_unchanged),
        GPU_TEST(a_free_rotation_goes_clockwise_and_keeps_the_area),
        GPU_TEST(a_warp_that_only_scales_agrees_with_a_resize),
        GPU_TEST(anti_ringing_leaves_no_ring_around_a_highlight),
        GPU_TEST(anti_ringing_keeps_the_filter_where_it_does_not_ring),
        GPU_TEST(volumes_are_resized_trilinearly_or_by_nearest),
        GPU_TEST(bad_sizes_are_refused),
    };
    return RUN_GPU_TESTS(tests);
}
