/* Comparing two images. */
#include "base/error.h"
#include "base/memory.h"
#include "base/numbers.h"
#include "base/srgb.h"
#include "image/image_internal.h"
#include "testing/color.h"
#include "testing/patches.h"

#include <gesso/testing.h>

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define RED 0xFF0000U
#define YELLOW 0xFFC800U

/* Telling a fine pattern from another. */
#define PATTERN_REACH 4       /* from the middle of the window that is looked at */
#define PATTERN_LEAST_AREA 16 /* of that window, within the image */
#define PATTERN_CONTRAST 16.0f
#define PATTERN_LEAST_CORRELATION 0.3

typedef struct comparison {
    gso_image actual; /* both in one of the formats that color_at() reads */
    gso_image expected;
    gso_tolerance tolerance;
    gso_image *diff;
    gso_difference found;
    gso_rect worst_patch;
} comparison;

static float channel_difference(color first, color second)
{
    const bool visible = first.channels[3] != 0.0f && second.channels[3] != 0.0f;
    float largest = gap(first.channels[3], second.channels[3]);
    for (int channel = 0; visible && channel < 3; channel++) {
        largest = fmaxf(largest, gap(first.channels[channel], second.channels[channel]));
    }
    return largest;
}

/* Bjorn Ottosson's Oklab, of a colour laid over a grey. */
static void to_oklab(color straight, float background, float lab[3])
{
    static const float to_cones[3][3] = {{0.4122214708f, 0.5363325363f, 0.0514459929f},
                                         {0.2119034982f, 0.6806995451f, 0.1073969566f},
                                         {0.0883024619f, 0.2817188376f, 0.6299787005f}};
    static const float to_lab[3][3] = {{0.2104542553f, 0.7936177850f, -0.0040720468f},
                                       {1.9779984951f, -2.4285922050f, 0.4505937099f},
                                       {0.0259040371f, 0.7827717662f, -0.8086757660f}};
    const color shown = premultiplied(straight);
    const float behind = background * (1.0f - straight.channels[3] / 255.0f);
    float cones[3] = {0};
    for (int column = 0; column < 3; column++) {
        const float light = gso_srgb_decode(shown.channels[column] / 255.0f + behind);
        for (int row = 0; row < 3; row++) {
            cones[row] += to_cones[row][column] * light;
        }
    }
    const float roots[3] = {cbrtf(cones[0]), cbrtf(cones[1]), cbrtf(cones[2])};
    for (int row = 0; row < 3; row++) {
        lab[row] =
            to_lab[row][0] * roots[0] + to_lab[row][1] * roots[1] + to_lab[row][2] * roots[2];
    }
}

static float perceived_difference(color first, color second)
{
    const bool opaque = first.channels[3] == 255.0f && second.channels[3] == 255.0f;
    float largest = 0.0f;
    for (int background = 0; background <= !opaque; background++) {
        float one[3];
        float other[3];
        to_oklab(first, (float)background, one);
        to_oklab(second, (float)background, other);
        const float hue = hypotf(gap(one[1], other[1]), gap(one[2], other[2]));
        largest = fmaxf(largest, hypotf(gap(one[0], other[0]), hue));
    }
    return largest;
}

/* Whether each channel of a colour lies among those of a pixel of `image` and its neighbours. */
static bool is_mix_of_neighbours(color straight, const gso_image *image, int x, int y, float slack)
{
    const color mix = premultiplied(straight);
    unsigned bounded = 0; /* a bit for each channel from above, and one from below */
    for (int neighbour = 0; neighbour < 9; neighbour++) {
        const color other =
            premultiplied(color_at(image, gso_clamp_int(x + neighbour % 3 - 1, 0, image->width - 1),
                                   gso_clamp_int(y + neighbour / 3 - 1, 0, image->height - 1)));
        for (int channel = 0; channel < 4; channel++) {
            bounded |= (other.channels[channel] + slack >= mix.channels[channel] ? 1U : 0U)
                       << channel;
            bounded |= (other.channels[channel] - slack <= mix.channels[channel] ? 16U : 0U)
                       << channel;
        }
    }
    return bounded == 255;
}

static gso_rect window_around(const gso_image *first, const gso_image *second, int x, int y)
{
    const int left = gso_max_int(x - PATTERN_REACH, 0);
    const int top = gso_max_int(y - PATTERN_REACH, 0);
    const int right = gso_min_int(x + PATTERN_REACH + 1, gso_min_int(first->width, second->width));
    const int bottom =
        gso_min_int(y + PATTERN_REACH + 1, gso_min_int(first->height, second->height));
    return (gso_rect){left, top, right - left, bottom - top};
}

/* Whether a third of the window differs, which is more than an edge or two account for. */
static bool differs_throughout(const comparison *self, gso_rect window, float contrast)
{
    int differing = 0;
    for (int y = window.y; y < window.y + window.height; y++) {
        for (int x = window.x; x < window.x + window.width; x++) {
            differing += channel_difference(color_at(&self->actual, x, y),
                                            color_at(&self->expected, x, y)) > contrast;
        }
    }
    return 3 * differing >= window.width * window.height;
}

/* Whether the window's two pictures correlate, by Pearson's measure over all channels, when the
 * expected one is moved by so much. */
static bool correlates(const comparison *self, gso_rect window, int right, int down)
{
    double sums[2][4] = {{0}};
    double squares[2] = {0};
    double products = 0.0;
    const int width = window.width - abs(right);
    const int count = width * (window.height - abs(down));
    for (int index = 0; index < count; index++) {
        const int x = window.x + gso_max_int(right, 0) + index % width;
        const int y = window.y + gso_max_int(down, 0) + index / width;
        const color first = premultiplied(color_at(&self->actual, x, y));
        const color second = premultiplied(color_at(&self->expected, x - right, y - down));
        for (int channel = 0; channel < 4; channel++) {
            const double pair[2] = {first.channels[channel], second.channels[channel]};
            products += pair[0] * pair[1];
            for (int side = 0; side < 2; side++) {
                sums[side][channel] += pair[side];
                squares[side] += pair[side] * pair[side];
            }
        }
    }
    for (int channel = 0; channel < 4; channel++) {
        products -= sums[0][channel] * sums[1][channel] / count;
        squares[0] -= sums[0][channel] * sums[0][channel] / count;
        squares[1] -= sums[1][channel] * sums[1][channel] / count;
    }
    return !(products < PATTERN_LEAST_CORRELATION * sqrt(squares[0] * squares[1]));
}

/* In fine stripes or noise, every colour is within a pixel of every place. But smoothing or moving
 * a pattern leaves it like what it was, under one move for the whole neighbourhood. */
static bool is_another_pattern(const comparison *self, int x, int y, float off)
{
    const float contrast = fmaxf(self->tolerance.channel, PATTERN_CONTRAST);
    const gso_rect window = window_around(&self->actual, &self->expected, x, y);
    if (off <= contrast || window.width * window.height < PATTERN_LEAST_AREA ||
        !differs_throughout(self, window, contrast)) {
        return false;
    }
    for (int move = 4; move < 4 + 9; move++) { /* no move comes first */
        if (correlates(self, window, move % 3 - 1, move / 3 % 3 - 1)) {
            return false;
        }
    }
    return true;
}

static void mark(const comparison *self, int x, int y, unsigned rgb)
{
    if (self->diff) {
        uint8_t *pixel = self->diff->pixels;
        pixel += ((size_t)y * (size_t)self->diff->width + (size_t)x) * 4;
        const uint8_t bytes[4] = {(uint8_t)(rgb >> 16), (uint8_t)(rgb >> 8), (uint8_t)rgb, 255};
        memcpy(pixel, bytes, sizeof bytes);
    }
}

static unsigned faded(color straight)
{
    const float *value = straight.channels;
    const float darkness = 255.0f - (0.3f * value[0] + 0.59f * value[1] + 0.11f * value[2]);
    const float shown = fminf(fmaxf(darkness * value[3] / 255.0f, 0.0f), 255.0f);
    return (unsigned)(255.0f - 0.25f * shown) * 0x010101U;
}

static void count_differing(comparison *self, int x, int y)
{
    gso_rect *bounds = &self->found.bounds;
    if (self->found.differing++ == 0) {
        *bounds = (gso_rect){x, y, 1, 1};
    }
    const int right = gso_max_int(bounds->x + bounds->width, x + 1);
    bounds->x = gso_min_int(bounds->x, x);
    bounds->width = right - bounds->x;
    bounds->height = y + 1 - bounds->y;
    mark(self, x, y, RED);
}

static void compare_pixel(comparison *self, int x, int y)
{
    const gso_tolerance *tolerance = &self->tolerance;
    const color actual = color_at(&self->actual, x, y);
    const color expected = color_at(&self->expected, x, y);
    const float off = channel_difference(actual, expected);
    if (off == 0.0f) {
        mark(self, x, y, faded(expected));
        return;
    }
    const float perceived = perceived_difference(actual, expected);
    self->found.largest_channel = fmaxf(self->found.largest_channel, off);
    self->found.largest_perceptual = fmaxf(self->found.largest_perceptual, perceived);
    const float slack = fmaxf(tolerance->channel, 1.0f);
    if (off <= tolerance->channel ||
        (tolerance->premultiplied &&
         channel_difference(premultiplied(actual), premultiplied(expected)) <=
             tolerance->channel) ||
        (tolerance->perceptual > 0.0f && perceived <= tolerance->perceptual) ||
        (tolerance->antialiasing && off > slack &&
         is_mix_of_neighbours(actual, &self->expected, x, y, slack) &&
         is_mix_of_neighbours(expected, &self->actual, x, y, slack) &&
         !is_another_pattern(self, x, y, off))) {
        self->found.tolerated++;
        mark(self, x, y, YELLOW);
    } else {
        count_differing(self, x, y);
    }
}

static gso_result compare_pixels(comparison *self, gso_error *error)
{
    const gso_image *actual = &self->actual;
    const gso_image *expected = &self->expected;
    const gso_image_desc both = {
        .width = gso_max_int(actual->width, expected->width),
        .height = gso_max_int(actual->height, expected->height),
    };
    if (self->diff) {
        GSO_TRY(gso_image_create(&both, self->diff, error));
    }
    for (int y = 0; y < both.height; y++) {
        const int actual_width = y < actual->height ? actual->width : 0;
        const int expected_width = y < expected->height ? expected->width : 0;
        const int width = gso_max_int(actual_width, expected_width);
        self->found.pixels += (uint64_t)width;
        for (int x = 0; x < width; x++) {
            if (x < actual_width && x < expected_width) {
                compare_pixel(self, x, y);
            } else {
                count_differing(self, x, y);
            }
        }
    }
    return GSO_OK;
}

static void note_patch(void *user, gso_rect patch, float difference)
{
    comparison *self = user;
    if (difference > self->found.largest_patch) {
        self->found.largest_patch = difference;
        self->worst_patch = patch;
    }
    if (!self->diff || difference <= self->tolerance.patch) {
        return;
    }
    for (int y = patch.y; y < patch.y + patch.height; y++) {
        for (int x = patch.x; x < patch.x + patch.width; x++) {
            if (channel_difference(color_at(&self->actual, x, y), color_at(&self->expected, x, y)) >
                1.0f) {
                mark(self, x, y, RED);
            }
        }
    }
}

static gso_result judge_patches(const comparison *self, gso_error *error)
{
    if (self->found.largest_patch <= self->tolerance.patch) {
        return GSO_OK;
    }
    const gso_rect patch = self->worst_patch;
    return gso_error_set(
        error, GSO_ERROR_CHECK_FAILED,
        "the patch %dx%d+%d+%d has another colour: it differs by %.4g, and may by %g", patch.width,
        patch.height, patch.x, patch.y, self->found.largest_patch, self->tolerance.patch);
}

static gso_result judge(const comparison *self, gso_error *error)
{
    const gso_difference *found = &self->found;
    if (self->actual.width != self->expected.width ||
        self->actual.height != self->expected.height) {
        return gso_error_set(error, GSO_ERROR_CHECK_FAILED,
                             "the size is %dx%d, but should be %dx%d", self->actual.width,
                             self->actual.height, self->expected.width, self->expected.height);
    }
    const float share = (float)((double)found->differing / (double)found->pixels);
    if (share <= self->tolerance.share) {
        return judge_patches(self, error);
    }
    return gso_error_set(error, GSO_ERROR_CHECK_FAILED,
                         "%" PRIu64 " of %" PRIu64 " pixels differ (%.3g%%), within %dx%d+%d+%d; "
                         "the largest difference is %.4g in a channel, and %.3g as perceived",
                         found->differing, found->pixels, 100.0 * share, found->bounds.width,
                         found->bounds.height, found->bounds.x, found->bounds.y,
                         found->largest_channel, found->largest_perceptual);
}

static int precision_of(const gso_image *image)
{
    const gso_format_info *format = gso_format_describe(image->format);
    if (format->channel_type != GSO_CHANNEL_UNORM) {
        return 2;
    }
    return format->block_size > format->channel_count ? 1 : 0;
}

static gso_result convert_both(const gso_compare_desc *desc, comparison *self, gso_error *error)
{
    static const gso_format formats[] = {GSO_FORMAT_RGBA8, GSO_FORMAT_RGBA16, GSO_FORMAT_RGBA32F};
    gso_image actual;
    gso_image expected;
    GSO_TRY(gso_image_resolve(desc->actual, &actual, error));
    GSO_TRY(gso_image_resolve(desc->expected, &expected, error));
    const gso_image_desc common = {
        .format = formats[gso_min_int(precision_of(&actual), precision_of(&expected))],
        .color_space = GSO_COLOR_SPACE_SRGB,
        .alpha_mode = GSO_ALPHA_STRAIGHT,
    };
    GSO_TRY(gso_image_convert(&actual, &common, &self->actual, error));
    return gso_image_convert(&expected, &common, &self->expected, error);
}

static gso_result compare(const gso_compare_desc *desc, comparison *self, gso_error *error)
{
    if (!GSO_DESC_IS_VALID(desc)) {
        return gso_error_set(error, GSO_ERROR_INVALID_ARGUMENT,
                             "compare: the desc is NULL, or its reserved space is not zero");
    }
    const gso_tolerance *tolerance = &desc->tolerance;
    self->tolerance = *tolerance;
    self->diff = desc->diff;
    if (self->diff) {
        *self->diff = (gso_image){0};
    }
    if (!GSO_FLAGGED_DESC_IS_VALID(tolerance) || !(tolerance->patch >= 0.0f) ||
        !(tolerance->channel >= 0.0f) || !(tolerance->perceptual >= 0.0f) ||
        !(tolerance->share >= 0.0f) || tolerance->share > 1.0f) {
        return gso_error_set(error, GSO_ERROR_INVALID_ARGUMENT,
                             "compare: a tolerance is negative, or the share is above 1");
    }
    GSO_TRY(convert_both(desc, self, error));
    GSO_TRY(compare_pixels(self, error));
    if (tolerance->patch > 0.0f) {
        GSO_TRY(gso_visit_patches(&self->actual, &self->expected, note_patch, self, error));
    }
    return judge(self, error);
}

gso_tolerance gso_tolerance_2d(void)
{
    return (gso_tolerance){.channel = 4.0f, .premultiplied = true};
}

/* Its patch lets a straight edge of full contrast move by a pixel. */
gso_tolerance gso_tolerance_3d(void)
{
    return (gso_tolerance){.channel = 6.0f,
                           .antialiasing = true,
                           .share = 0.005f,
                           .patch = 256.0f,
                           .premultiplied = true};
}

gso_result gso_image_compare(const gso_compare_desc *desc, gso_difference *difference,
                             gso_error *error)
{
    comparison self = {0};
    const gso_result result = compare(desc, &self, error);
    gso_image_free(&self.actual);
    gso_image_free(&self.expected);
    if (difference) {
        *difference = self.found;
    }
    return result;
}
