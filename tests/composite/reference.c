#include "reference.h"

#include <math.h>
#include <string.h>

double srgb_decode(double encoded)
{
    return encoded <= 0.04045 ? encoded / 12.92 : pow((encoded + 0.055) / 1.055, 2.4);
}

double srgb_encode(double light)
{
    return light <= 0.0031308 ? light * 12.92 : 1.055 * pow(light, 1.0 / 2.4) - 0.055;
}

static double unit(double value)
{
    return fmin(fmax(value, 0.0), 1.0);
}

plane plane_like(plane model, int width, int height)
{
    return (plane){width, height, model.linear,
                   scratch((size_t)(width * height) * 4 * sizeof(double))};
}

plane plane_of(gso_image image, bool linear)
{
    const plane result = plane_like((plane){.linear = linear}, image.width, image.height);
    const uint8_t *bytes = image.pixels;
    for (int index = 0; index < image.width * image.height * 4; index++) {
        const double alpha = bytes[index | 3] / 255.0;
        const double value = bytes[index] / 255.0;
        result.values[index] =
            index % 4 == 3 ? alpha : alpha * (linear ? srgb_decode(value) : value);
    }
    return result;
}

double *plane_at(plane source, int x, int y)
{
    x = x < 0 ? 0 : (x < source.width ? x : source.width - 1);
    y = y < 0 ? 0 : (y < source.height ? y : source.height - 1);
    return &source.values[(y * source.width + x) * 4];
}

void assert_matches(studio work, gso_picture picture, plane expected, double tolerance)
{
    assert_size(work, picture, expected.width, expected.height);
    const gso_image like = {.format = GSO_FORMAT_RGBA8, .alpha_mode = GSO_ALPHA_PREMULTIPLIED};
    const uint8_t *bytes = render_as(work, picture, like, (gso_output_desc){0}).pixels;
    for (int index = 0; index < expected.width * expected.height * 4; index++) {
        const double alpha = expected.values[index | 3];
        const double straight = alpha > 0.0 ? unit(expected.values[index] / alpha) : 0.0;
        const double encoded = expected.linear ? srgb_encode(straight) : straight;
        const double wanted = 255.0 * unit(alpha) * (index % 4 == 3 ? 1.0 : encoded);
        if (!(fabs(bytes[index] - wanted) <= tolerance)) {
            fail_msg("channel %d of (%d, %d) in %dx%d is %d, not %.2f", index % 4,
                     index / 4 % expected.width, index / 4 / expected.width, expected.width,
                     expected.height, bytes[index], wanted);
        }
    }
}

static double sinc(double x)
{
    return x == 0.0 ? 1.0 : sin(PI * x) / (PI * x);
}

static double cubic(double x, double b, double c)
{
    if (x < 1.0) {
        return ((12 - 9 * b - 6 * c) * x * x * x + (-18 + 12 * b + 6 * c) * x * x + (6 - 2 * b)) /
               6;
    }
    const double outer = (-b - 6 * c) * x * x * x + (6 * b + 30 * c) * x * x +
                         (-12 * b - 48 * c) * x + (8 * b + 24 * c);
    return x < 2.0 ? outer / 6 : 0.0;
}

static double weight_of(gso_resample_filter filter, int from, int from_length, int to,
                        int to_length)
{
    const double scale = (double)from_length / to_length;
    const double x = fabs(from + 0.5 - (to + 0.5) * scale) / fmax(scale, 1.0);
    switch (filter) {
    case GSO_RESAMPLE_NEAREST:
        return from == (int)((2 * (int64_t)to + 1) * from_length / (2 * to_length));
    case GSO_RESAMPLE_BOX:
        return fmax(fmin(from + 1, (to + 1) * scale) - fmax(from, to * scale), 0.0);
    case GSO_RESAMPLE_BILINEAR:
        return fmax(1.0 - x, 0.0);
    case GSO_RESAMPLE_CATMULL_ROM:
        return cubic(x, 0.0, 0.5);
    case GSO_RESAMPLE_MITCHELL:
        return cubic(x, 1.0 / 3.0, 1.0 / 3.0);
    default:
        return x < 3.0 ? sinc(x) * sinc(x / 3.0) : 0.0;
    }
}

/* Adds a column of `source` to a row of `result`, so that two passes turn the picture back. */
static void add_column(plane result, int row, plane source, int column, double weight)
{
    for (int y = 0; weight != 0.0 && y < source.height; y++) {
        for (int channel = 0; channel < 4; channel++) {
            plane_at(result, y, row)[channel] += weight * plane_at(source, column, y)[channel];
        }
    }
}

static plane resize_and_transpose(plane source, int length, gso_resample_filter filter)
{
    const plane result = plane_like(source, source.height, length);
    for (int to = 0; to < length; to++) {
        double total = 0.0;
        for (int from = 0; from < source.width; from++) {
            total += weight_of(filter, from, source.width, to, length);
        }
        for (int from = 0; from < source.width; from++) {
            add_column(result, to, source, from,
                       weight_of(filter, from, source.width, to, length) / total);
        }
    }
    return result;
}

plane reference_resize(plane source, int width, int height, gso_resample_filter filter)
{
    return resize_and_transpose(resize_and_transpose(source, width, filter), height, filter);
}

static plane blur_and_transpose(plane source, double sigma)
{
    const plane result = plane_like(source, source.height, source.width);
    const int radius = (int)ceil(6.0 * sigma);
    double *weights = scratch((size_t)source.width * sizeof(double));
    for (int to = 0; to < source.width; to++) {
        memset(weights, 0, (size_t)source.width * sizeof(double));
        double total = 0.0;
        for (int tap = -radius; tap <= radius; tap++) {
            const double weight = exp(-0.5 * tap * tap / (sigma * sigma));
            weights[(int)fmin(fmax(to + tap, 0), source.width - 1)] += weight;
            total += weight;
        }
        for (int from = 0; from < source.width; from++) {
            add_column(result, to, source, from, weights[from] / total);
        }
    }
    return result;
}

plane reference_blur(plane source, double sigma)
{
    return blur_and_transpose(blur_and_transpose(source, sigma), sigma);
}

static double blend_channel(gso_layer_mode mode, double b, double s)
{
    const double lightest = b <= 0.25 ? ((16 * b - 12) * b + 4) * b : sqrt(b);
    switch (mode) {
    case GSO_MODE_MULTIPLY:
        return b * s;
    case GSO_MODE_SCREEN:
        return b + s - b * s;
    case GSO_MODE_OVERLAY:
        return blend_channel(GSO_MODE_HARD_LIGHT, s, b);
    case GSO_MODE_DARKEN:
        return fmin(b, s);
    case GSO_MODE_LIGHTEN:
        return fmax(b, s);
    case GSO_MODE_COLOR_DODGE:
        return b == 0 ? 0 : (s == 1 ? 1 : fmin(1, b / (1 - s)));
    case GSO_MODE_COLOR_BURN:
        return b == 1 ? 1 : (s == 0 ? 0 : 1 - fmin(1, (1 - b) / s));
    case GSO_MODE_HARD_LIGHT:
        return s <= 0.5 ? b * 2 * s : blend_channel(GSO_MODE_SCREEN, b, 2 * s - 1);
    case GSO_MODE_SOFT_LIGHT:
        return s <= 0.5 ? b - (1 - 2 * s) * b * (1 - b) : b + (2 * s - 1) * (lightest - b);
    case GSO_MODE_DIFFERENCE:
        return fabs(b - s);
    case GSO_MODE_EXCLUSION:
        return b + s - 2 * b * s;
    default:
        return s;
    }
}

static double lum(const double c[3])
{
    return 0.3 * c[0] + 0.59 * c[1] + 0.11 * c[2];
}

static double least(const double c[3])
{
    return fmin(c[0], fmin(c[1], c[2]));
}

static double sat(const double c[3])
{
    return fmax(c[0], fmax(c[1], c[2])) - least(c);
}

static void set_lum(double c[3], double l)
{
    const double d = l - lum(c);
    const double n = least(c) + d;
    const double x = n + sat(c);
    for (int channel = 0; channel < 3; channel++) {
        double value = c[channel] + d;
        value = n < -1e-12 ? l + (value - l) * l / (l - n) : value;
        c[channel] = x > 1 + 1e-12 ? l + (value - l) * (1 - l) / (x - l) : value;
    }
}

static void set_sat(double c[3], double s)
{
    const double low = least(c);
    const double spread = sat(c);
    for (int channel = 0; channel < 3; channel++) {
        c[channel] = spread > 0 ? (c[channel] - low) * s / spread : 0;
    }
}

static void blend(gso_layer_mode mode, const double b[3], const double s[3], double result[3])
{
    const bool from_backdrop = mode == GSO_MODE_SATURATION || mode == GSO_MODE_LUMINOSITY;
    for (int channel = 0; channel < 3; channel++) {
        result[channel] = from_backdrop ? b[channel] : blend_channel(mode, b[channel], s[channel]);
    }
    if (mode == GSO_MODE_HUE || mode == GSO_MODE_SATURATION) {
        set_sat(result, sat(mode == GSO_MODE_HUE ? b : s));
    }
    if (mode >= GSO_MODE_HUE) {
        set_lum(result, lum(mode == GSO_MODE_LUMINOSITY ? s : b));
    }
}

void reference_layer(const uint8_t *backdrop, const uint8_t *source, const gso_layer_desc *layer,
                     double result[4])
{
    const double b[3] = {backdrop[0] / 255.0, backdrop[1] / 255.0, backdrop[2] / 255.0};
    const double s[3] = {source[0] / 255.0, source[1] / 255.0, source[2] / 255.0};
    const double ab = backdrop[3] / 255.0;
    const double as = source[3] / 255.0 * (layer->opacity.given ? layer->opacity.value : 1.0);
    const double factors[][2] = {
        [GSO_OPERATOR_CLEAR] = {0, 0},
        [GSO_OPERATOR_COPY] = {1, 0},
        [GSO_OPERATOR_DESTINATION] = {0, 1},
        [GSO_OPERATOR_SOURCE_OVER] = {1, 1 - as},
        [GSO_OPERATOR_DESTINATION_OVER] = {1 - ab, 1},
        [GSO_OPERATOR_SOURCE_IN] = {ab, 0},
        [GSO_OPERATOR_DESTINATION_IN] = {0, as},
        [GSO_OPERATOR_SOURCE_OUT] = {1 - ab, 0},
        [GSO_OPERATOR_DESTINATION_OUT] = {0, 1 - as},
        [GSO_OPERATOR_SOURCE_ATOP] = {ab, 1 - as},
        [GSO_OPERATOR_DESTINATION_ATOP] = {1 - ab, as},
        [GSO_OPERATOR_XOR] = {1 - ab, 1 - as},
        [GSO_OPERATOR_LIGHTER] = {1, 1},
    };
    const double *factor = factors[layer->op];
    double mixed[3];
    blend(layer->mode, b, s, mixed);
    for (int channel = 0; channel < 3; channel++) {
        const double above = (1 - ab) * s[channel] + ab * mixed[channel];
        result[channel] = fmin(as * factor[0] * above + ab * factor[1] * b[channel], 1);
    }
    result[3] = fmin(as * factor[0] + ab * factor[1], 1);
}
