#include "image/basis/line_fit.h"

#include <math.h>

static GSO_IN_LINE int code_of(float value, float to_code)
{
    const float positive = value > 0.0f ? value : 0.0f;
    return (int)((positive < 255.0f ? positive : 255.0f) * to_code + 0.5f);
}

gso_color_line gso_solve_line(const gso_line_sums *sums, const gso_line_precision *precision)
{
    const float a = sums->first_first;
    const float b = sums->first_second;
    const float c = sums->second_second;
    /* With one weight there are many solutions, and the first end is put at the mean. */
    const float determinant = a * c - b * b;
    const bool flat = determinant < 1e-3f;
    const float inverse = 1.0f / (flat ? a + 2.0f * b + c : determinant);
    const float of_first = (flat ? 1.0f : c) * inverse;
    const float of_second = (flat ? 1.0f : -b) * inverse;
    const float inverse_c = 1.0f / c;
    int codes[2][4];
    float errors[4];
    GSO_AS_VECTORS
    for (int channel = 0; channel < 4; channel++) {
        const float x = sums->first[channel];
        const float y = sums->second[channel];
        const float to_code = precision->to_code[channel];
        const float from_code = precision->from_code[channel];
        codes[0][channel] = code_of(x * of_first + y * of_second, to_code);
        const float first = (float)(int)((float)codes[0][channel] * from_code);
        codes[1][channel] = code_of((y - b * first) * inverse_c, to_code);
        const float second = (float)(int)((float)codes[1][channel] * from_code);
        errors[channel] =
            first * (a * first + 2.0f * (b * second - x)) + second * (c * second - 2.0f * y);
    }
    gso_color_line line = {.error = (errors[0] + errors[1]) + (errors[2] + errors[3])};
    for (int channel = 0; channel < 4; channel++) {
        line.ends[0][channel] = (uint8_t)codes[0][channel];
        line.ends[1][channel] = (uint8_t)codes[1][channel];
    }
    return line;
}

static GSO_IN_LINE int dot(const int16_t first[16], const int16_t second[16])
{
    int sum = 0;
    GSO_AS_VECTORS
    for (int i = 0; i < 16; i++) {
        sum += first[i] * second[i];
    }
    return sum;
}

/* By power iteration, from the channel that varies most. Its largest part is 1, or all are 0. */
static GSO_IN_LINE void find_axis(int16_t colors[4][16], const int totals[4], float axis[4])
{
    float covariance[4][4];
    int widest = 0;
    for (int row = 0; row < 4; row++) {
        for (int column = 0; column <= row; column++) {
            covariance[row][column] = covariance[column][row] =
                (float)(16 * dot(colors[row], colors[column]) - totals[row] * totals[column]);
        }
        widest = covariance[row][row] > covariance[widest][widest] ? row : widest;
    }
    memcpy(axis, covariance[widest], sizeof covariance[widest]);
    for (int pass = 0; pass < 2; pass++) {
        float next[4];
        for (int i = 0; i < 4; i++) {
            next[i] = (covariance[0][i] * axis[0] + covariance[1][i] * axis[1]) +
                      (covariance[2][i] * axis[2] + covariance[3][i] * axis[3]);
        }
        memcpy(axis, next, sizeof next);
    }
    float largest = 1.0f;
    for (int i = 0; i < 4; i++) {
        largest = fabsf(axis[i]) > largest ? fabsf(axis[i]) : largest;
    }
    for (int i = 0; i < 4; i++) {
        axis[i] /= largest;
    }
}

/* A flat block takes a step inside the line, where it can be met most closely. */
static GSO_IN_LINE void index_along(int16_t colors[4][16], const float axis[4], int last,
                                    int16_t steps[16])
{
    int16_t places[16] = {0};
    for (int channel = 0; channel < 4; channel++) {
        const int16_t factor = (int16_t)(axis[channel] * 31.0f);
        GSO_AS_VECTORS
        for (int i = 0; i < 16; i++) {
            places[i] = (int16_t)(places[i] + colors[channel][i] * factor);
        }
    }
    int16_t least = INT16_MAX;
    int16_t most = INT16_MIN;
    GSO_AS_VECTORS
    for (int i = 0; i < 16; i++) {
        least = (int16_t)(places[i] < least ? places[i] : least);
        most = (int16_t)(places[i] > most ? places[i] : most);
    }
    const float scale = most > least ? (float)last / (float)(most - least) : 0.0f;
    const float start = most > least ? 0.5f : (float)last / 3.0f + 0.5f;
    GSO_AS_VECTORS
    for (int i = 0; i < 16; i++) {
        steps[i] = (int16_t)(int)((float)(places[i] - least) * scale + start);
    }
}

gso_color_line gso_fit_line(const gso_texels *texels, int channel_count, int index_count,
                            const gso_line_precision *precision, uint8_t indices[16])
{
    static const int16_t ones[16] = {1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1};
    int16_t colors[4][16];
    int totals[4];
    for (int channel = 0; channel < 4; channel++) {
        const uint8_t mask = channel < channel_count ? 255 : 0;
        GSO_AS_VECTORS
        for (int i = 0; i < 16; i++) {
            colors[channel][i] = (int16_t)(texels->channels[channel][i] & mask);
        }
        totals[channel] = dot(colors[channel], ones);
    }
    float axis[4];
    find_axis(colors, totals, axis);
    int16_t steps[16];
    index_along(colors, axis, index_count - 1, steps);
    for (int i = 0; i < 16; i++) {
        indices[i] = (uint8_t)steps[i];
    }
    const float unit = 1.0f / (float)(index_count - 1);
    const float weights = (float)dot(steps, ones) * unit;
    const float squares = (float)dot(steps, steps) * unit * unit;
    gso_line_sums sums = {16.0f - 2.0f * weights + squares, weights - squares, squares};
    for (int channel = 0; channel < 4; channel++) {
        sums.second[channel] = (float)dot(colors[channel], steps) * unit;
        sums.first[channel] = (float)totals[channel] - sums.second[channel];
    }
    return gso_solve_line(&sums, precision);
}
