#include "reference.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static gso_picture blurred(studio work, gso_picture picture, float sigma)
{
    return gso_picture_blur(work.ctx, picture, &(gso_blur_desc){.sigma = sigma});
}

static void blurs_of_every_size_are_within_two_of_a_gaussian(void **state)
{
    static const float sigmas[] = {0.3f, 1, 2.5f, 3.99f, 4, 5.9f, 7, 16, 31, 33, 64, 300, 4000};
    const studio work = begin(state);
    for (int index = 0; index < GSO_COUNT(sigmas); index++) {
        const uint64_t seed = (uint64_t)index;
        const gso_image images[] = {
            block_image(150, 67, seed, true), block_image(41, 90, seed, false),
            noise_image(33, 20, seed, false), noise_image(1, 2, seed, true)};
        for (int image = 0; image < GSO_COUNT(images); image++) {
            assert_matches(work, blurred(work, picture_of(work, images[image]), sigmas[index]),
                           reference_blur(plane_of(images[image], true), sigmas[index]), 2.0);
        }
    }
}

static void a_wider_blur_costs_no_more(void **state)
{
    const studio work = begin(state);
    const gso_picture picture = picture_of(work, blank_image(1920, 1080, GSO_FORMAT_RGBA8));
    const gso_plan narrow = plan_of(work, blurred(work, picture, 4), (gso_output_desc){0});
    const gso_plan wide = plan_of(work, blurred(work, picture, 1000), (gso_output_desc){0});
    assert_true(wide.traffic_bytes <= narrow.traffic_bytes);
    assert_in_range(wide.passes, 1, 16);
}

static void sharpening_adds_what_a_blur_removes(void **state)
{
    const studio work = begin(state);
    const gso_image image = noise_image(20, 20, 1, true);
    const gso_picture picture = picture_of(work, image);
    const plane expected = plane_of(image, false);
    const plane soft = reference_blur(expected, 1.5);
    for (int index = 0; index < 20 * 20 * 4; index++) {
        expected.values[index] += 0.75 * (expected.values[index] - soft.values[index]);
    }
    gso_sharpen_desc desc = {.sigma = 1.5f, .amount = GSO_GIVEN(0.75f)};
    assert_matches(work, gso_picture_sharpen(work.ctx, picture, &desc), expected, 1.0);
    desc.threshold = 1.0f;
    assert_images_near(render(work, gso_picture_sharpen(work.ctx, picture, &desc)), image, 0);
}

static plane convolved(plane source, const gso_convolve_desc *desc)
{
    const plane result = plane_like(source, source.width, source.height);
    for (int index = 0; index < source.width * source.height * 4; index++) {
        const int x = index / 4 % source.width - desc->width / 2;
        const int y = index / 4 / source.width - desc->height / 2;
        double sum = index % 4 == 3 ? 0.0 : desc->bias;
        for (int tap = 0; tap < desc->width * desc->height; tap++) {
            sum += desc->weights[tap] *
                   plane_at(source, x + tap % desc->width, y + tap / desc->width)[index % 4];
        }
        result.values[index] = index % 4 == 3 && desc->keep_alpha ? source.values[index] : sum;
    }
    return result;
}

static void a_convolution_lays_its_weights_as_written(void **state)
{
    static const float lopsided[] = {0.1f, 0, 0.3f, 0, 0.05f, 0.25f, 0, 0.3f};
    static const float emboss[] = {-2, -1, 0, -1, 0, 1, 0, 1, 2};
    const studio work = begin(state);
    gso_image image = noise_image(20, 12, 1, false);
    gso_convolve_desc desc = {lopsided, 4, 2};
    assert_matches(work, gso_picture_convolve(work.ctx, picture_of(work, image), &desc),
                   convolved(plane_of(image, true), &desc), 1.0);

    image = noise_image(20, 12, 1, true);
    desc = (gso_convolve_desc){emboss, 3, 3, 0.5f, true, GSO_COLOR_SPACE_SRGB};
    assert_matches(work, gso_picture_convolve(work.ctx, picture_of(work, image), &desc),
                   convolved(plane_of(image, false), &desc), 1.0);
}

static void the_largest_convolution_uses_every_weight(void **state)
{
    enum {
        SIZE = GSO_MAX_CONVOLUTION_SIZE
    };
    const studio work = begin(state);
    float *weights = scratch(sizeof(float[SIZE * SIZE]));
    weights[SIZE * SIZE - 1] = 1.0f;
    const gso_image image = noise_image(3, 2, 1, true);
    const gso_convolve_desc desc = {weights, SIZE, SIZE};
    const gso_image result =
        render(work, gso_picture_convolve(work.ctx, picture_of(work, image), &desc));
    assert_memory_equal(result.pixels, pixel_of(&image, 2, 1), 4);
}

static void sobel_is_the_length_of_the_gradient(void **state)
{
    static const float across[] = {-1, 0, 1, -2, 0, 2, -1, 0, 1};
    static const float down[] = {-1, -2, -1, 0, 0, 0, 1, 2, 1};
    const studio work = begin(state);
    const gso_image image = noise_image(20, 12, 1, true);
    const plane x = convolved(plane_of(image, false), &(gso_convolve_desc){across, 3, 3});
    const plane y = convolved(plane_of(image, false), &(gso_convolve_desc){down, 3, 3});
    for (int index = 0; index < 20 * 12 * 4; index++) {
        x.values[index] = index % 4 == 3 ? 1.0 : hypot(x.values[index], y.values[index]) / 4.0;
    }
    assert_matches(work, gso_picture_sobel(work.ctx, picture_of(work, image), NULL), x, 1.0);
}

static plane extremes(plane source, int radius, double (*pick)(double, double))
{
    const plane result = plane_like(source, source.width, source.height);
    for (int index = 0; index < source.width * source.height * 4; index++) {
        const int x = index / 4 % source.width;
        const int y = index / 4 / source.width;
        result.values[index] = source.values[index];
        for (int other = 0; other < source.width * source.height; other++) {
            if (abs(other % source.width - x) <= radius &&
                abs(other / source.width - y) <= radius) {
                result.values[index] =
                    pick(result.values[index], source.values[other * 4 + index % 4]);
            }
        }
    }
    return result;
}

static void dilate_and_erode_find_the_extremes_of_a_square(void **state)
{
    static const int radii[] = {0, 1, 4, 7, 26, 1000};
    const studio work = begin(state);
    for (int index = 0; index < GSO_COUNT(radii); index++) {
        const gso_morphology_desc desc = {radii[index]};
        gso_image image = block_image(64, 9, (uint64_t)index, false);
        assert_matches(work, gso_picture_dilate(work.ctx, picture_of(work, image), &desc),
                       extremes(plane_of(image, false), desc.radius, fmax), 1.0);
        image = noise_image(9, 30, (uint64_t)index, true);
        assert_matches(work, gso_picture_erode(work.ctx, picture_of(work, image), &desc),
                       extremes(plane_of(image, false), desc.radius, fmin), 1.0);
    }
}

static void the_distance_transform_is_exact(void **state)
{
    static const float radii[] = {0.5f, 3, 17.5f, 500};
    static const int seeds[][2] = {{0, 0}, {70, 3}, {71, 40}, {12, 29}, {13, 31}, {89, 49}};
    const studio work = begin(state);
    const gso_image image = blank_image(90, 50, GSO_FORMAT_RGBA8);
    fill(&image, (gso_rect){30, 10, 20, 20}, 255, 255, 255, 127);
    const gso_picture picture = picture_of(work, image);
    const gso_image empty =
        render(work, gso_picture_distance(work.ctx, picture, &(gso_distance_desc){500}));
    assert_pixel(pixel_of(&empty, 40, 20), 255, 255, 255, 255, 0);

    for (int seed = 0; seed < GSO_COUNT(seeds); seed++) {
        pixel_of(&image, seeds[seed][0], seeds[seed][1])[3] = 128;
    }
    for (int index = 0; index < GSO_COUNT(radii); index++) {
        const gso_distance_desc desc = {radii[index]};
        const float *values =
            render_as(work, gso_picture_distance(work.ctx, picture, &desc),
                      (gso_image){.format = GSO_FORMAT_RGBA32F}, (gso_output_desc){0})
                .pixels;
        for (int at = 0; at < 90 * 50; at++) {
            const int row = at / 90;
            double nearest = desc.radius;
            for (int seed = 0; seed < GSO_COUNT(seeds); seed++) {
                nearest = fmin(nearest, hypot(at % 90 - seeds[seed][0], row - seeds[seed][1]));
            }
            assert_near(values[at * 4], nearest / desc.radius, 1e-6);
        }
    }
}

static void a_shadow_is_the_blurred_shape_with_nothing_around_it(void **state)
{
    const studio work = begin(state);
    const gso_image image = block_image(40, 30, 3, false);
    const plane shape = plane_of(image, false);
    const plane padded = plane_like(shape, 80, 70);
    for (int y = 0; y < 30; y++) {
        memcpy(plane_at(padded, 20, y + 20), plane_at(shape, 0, y), sizeof(double[40 * 4]));
    }
    const plane soft = reference_blur(padded, 2.0);
    for (int index = 0; index < 40 * 30; index++) {
        double *pixel = &shape.values[index * 4];
        const double shadow = 0.8 * plane_at(soft, index % 40 + 20 - 5, index / 40 + 20 + 3)[3];
        pixel[2] += (1.0 - pixel[3]) * shadow;
        pixel[3] += (1.0 - pixel[3]) * shadow;
    }
    const gso_drop_shadow_desc desc = {5, -3, 2.0f, GSO_GIVEN_COLOR(0, 0, 1, 0.8f)};
    assert_matches(work, gso_picture_drop_shadow(work.ctx, picture_of(work, image), &desc), shape,
                   1.0);
}

static void bloom_spreads_a_share_of_the_light_above_the_threshold(void **state)
{
    const studio work = begin(state);
    const gso_image image = blank_image(129, 129, GSO_FORMAT_RGBA32F);
    float *values = image.pixels;
    for (int index = 0; index < 129 * 129 * 4; index++) {
        values[index] = index % 4 == 3 ? 1.0f : 0.25f;
    }
    const int centre = (64 * 129 + 64) * 4;
    values[centre] = 101.0f;
    const gso_bloom_desc desc = {.intensity = GSO_GIVEN(0.4f), .radius = 20};
    const float *bloomed =
        render_as(work, gso_picture_bloom(work.ctx, picture_of(work, image), &desc), image,
                  (gso_output_desc){0})
            .pixels;
    double added = 0.0;
    for (int index = 0; index < 129 * 129 * 4; index += 4) {
        added += bloomed[index] - values[index];
    }
    assert_near(added, 0.4 * 100, 0.1);
    assert_true(bloomed[centre + 4] > bloomed[centre + 40] && bloomed[centre + 40] > 0.25f);
    assert_near(bloomed[0], 0.25, 1e-6);
}

/* Cosines that end on a crest or a trough are their own mirror images. */
static double wave(int index, int width, int height, int across, int down)
{
    const int row = index / width;
    return 0.25 * cos(PI * across * (index % width + 0.5) / width) *
           cos(PI * down * (row + 0.5) / height);
}

static void frequency_filters_scale_a_wave_by_the_butterworth_response(void **state)
{
    static const int cases[][4] = {{24, 13, 6, 0}, {24, 13, 3, 5}, {300, 4, 90, 1}};
    const studio work = begin(state);
    for (int test = 0; test < GSO_COUNT(cases); test++) {
        const int *size = cases[test];
        gso_image image = blank_image(size[0], size[1], GSO_FORMAT_RGBA32F);
        image.color_space = GSO_COLOR_SPACE_SRGB;
        const plane low = plane_like((plane){0}, size[0], size[1]);
        const plane high = plane_like((plane){0}, size[0], size[1]);
        const double frequency = hypot(size[2] / (2.0 * size[0]), size[3] / (2.0 * size[1]));
        const double response = 1.0 / (1.0 + pow(frequency / 0.125, 6));
        for (int index = 0; index < size[0] * size[1] * 4; index++) {
            const bool is_alpha = index % 4 == 3;
            const double swing =
                wave(index / 4, size[0], size[1], size[2], size[3]) / (1 + index % 4);
            ((float *)image.pixels)[index] = is_alpha ? 1.0f : (float)(0.4 + swing);
            low.values[index] = is_alpha ? 1.0 : 0.4 + swing * response;
            high.values[index] = is_alpha ? 1.0 : 0.5 + swing * (1.0 - response);
        }
        const gso_frequency_desc desc = {0.125f, 3, GSO_COLOR_SPACE_SRGB};
        assert_matches(work, gso_picture_low_pass(work.ctx, picture_of(work, image), &desc), low,
                       0.6);
        assert_matches(work, gso_picture_high_pass(work.ctx, picture_of(work, image), &desc), high,
                       0.6);
    }
}

static void bad_numbers_are_refused(void **state)
{
    const studio work = begin(state);
    gso_context *ctx = work.ctx;
    const gso_picture picture = solid(work, 8, 2, 0, 0, 0, 1);
    const gso_result invalid = GSO_ERROR_INVALID_ARGUMENT;
    const float weight = NAN;
    assert_not_created(ctx, blurred(work, picture, -1), invalid, "blur: sigma is -1");
    assert_not_created(ctx, blurred(work, picture, NAN), invalid, "sigma");
    assert_not_created(ctx, blurred(work, picture, INFINITY), invalid, "sigma");
    assert_not_created(ctx, gso_picture_convolve(ctx, picture, NULL), invalid, "weights");
    assert_not_created(ctx, gso_picture_convolve(ctx, picture, &(gso_convolve_desc){&weight, 1, 1}),
                       invalid, "weight");
    assert_not_created(ctx,
                       gso_picture_convolve(ctx, picture, &(gso_convolve_desc){&weight, 128, 1}),
                       invalid, "127");
    assert_not_created(ctx, gso_picture_erode(ctx, picture, &(gso_morphology_desc){-1}), invalid,
                       "radius");
    assert_not_created(ctx, gso_picture_distance(ctx, picture, NULL), invalid, "radius");
    assert_not_created(ctx, gso_picture_low_pass(ctx, picture, NULL), invalid, "cutoff");
    assert_not_created(ctx, gso_picture_bloom(ctx, picture, &(gso_bloom_desc){.radius = NAN}),
                       invalid, "radius");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GPU_TEST(blurs_of_every_size_are_within_two_of_a_gaussian),
        GPU_TEST(a_wider_blur_costs_no_more),
        GPU_TEST(sharpening_adds_what_a_blur_removes),
        GPU_TEST(a_convolution_lays_its_weights_as_written),
        GPU_TEST(the_largest_convolution_uses_every_weight),
        GPU_TEST(sobel_is_the_length_of_the_gradient),
        GPU_TEST(dilate_and_erode_find_the_extremes_of_a_square),
        GPU_TEST(the_distance_transform_is_exact),
        GPU_TEST(a_shadow_is_the_blurred_shape_with_nothing_around_it),
        GPU_TEST(bloom_spreads_a_share_of_the_light_above_the_threshold),
        GPU_TEST(frequency_filters_scale_a_wave_by_the_butterworth_response),
        GPU_TEST(bad_numbers_are_refused),
    };
    return RUN_GPU_TESTS(tests);
}
