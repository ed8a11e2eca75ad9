/* The colour matrices of Filter Effects level 1, section 9.6. */
#include "base/srgb.h"
#include "svg/compile/filters.h"

static const float luminance[] = {0.213f, 0.715f, 0.072f};

gso_svg_matrix gso_svg_scaling_matrix(float slope, float intercept, float alpha)
{
    return (gso_svg_matrix){{{slope, 0, 0, 0, intercept},
                             {0, slope, 0, 0, intercept},
                             {0, 0, slope, 0, intercept},
                             {0, 0, 0, alpha, 0}}};
}

gso_svg_matrix gso_svg_saturation_matrix(float saturation)
{
    gso_svg_matrix matrix = gso_svg_scaling_matrix(saturation, 0.0f, 1.0f);
    for (int index = 0; index < 9; index++) {
        matrix.rows[index / 3][index % 3] += (1.0f - saturation) * luminance[index % 3];
    }
    return matrix;
}

gso_svg_matrix gso_svg_hue_matrix(float degrees)
{
    static const float turn[] = {-0.213f, -0.715f, 0.928f, 0.143f, 0.140f,
                                 -0.283f, -0.787f, 0.715f, 0.072f};
    gso_svg_matrix matrix = gso_svg_saturation_matrix((float)cos(degrees * GSO_SVG_DEGREE));
    for (int index = 0; index < 9; index++) {
        matrix.rows[index / 3][index % 3] += (float)sin(degrees * GSO_SVG_DEGREE) * turn[index];
    }
    return matrix;
}

gso_svg_matrix gso_svg_sepia_matrix(float amount)
{
    static const float sepia[] = {0.393f, 0.769f, 0.189f, 0.349f, 0.686f,
                                  0.168f, 0.272f, 0.534f, 0.131f};
    gso_svg_matrix matrix = gso_svg_scaling_matrix(1.0f - amount, 0.0f, 1.0f);
    for (int index = 0; index < 9; index++) {
        matrix.rows[index / 3][index % 3] += amount * sepia[index];
    }
    return matrix;
}

static float constant_of(const gso_svg_recoloring *recoloring, int channel)
{
    const float value = fminf(fmaxf(recoloring->rows[channel][3], 0.0f), 1.0f);
    return recoloring->is_linear ? gso_srgb_encode(value) : value;
}

const gso_svg_node *gso_svg_apply_matrix(gso_svg_loader *loader, const gso_svg_node *node,
                                         const gso_svg_matrix *matrix, bool is_linear,
                                         const char *name)
{
    const float *alpha = matrix->rows[3];
    const gso_svg_recoloring gain = {{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}},
                                     fmaxf(alpha[3], 1.0f)};
    gso_svg_recoloring colors = {.alpha_gain = 1.0f, .is_linear = is_linear};
    bool is_separate = alpha[4] == 0.0f;
    bool is_constant = true;
    for (int channel = 0; channel < 3; channel++) {
        const float *row = matrix->rows[channel];
        memcpy(colors.rows[channel], row, 3 * sizeof *row);
        colors.rows[channel][3] = row[4];
        is_separate &= alpha[channel] == 0.0f && row[3] == 0.0f;
        is_constant &= row[0] == 0.0f && row[1] == 0.0f && row[2] == 0.0f;
    }
    if (node && !is_separate) {
        gso_svg_warn(loader, "%s is not drawn where it does more to alpha than scale it", name);
        return node;
    }
    if (gain.alpha_gain > 1.0f) {
        node = gso_svg_recolored(loader, node, &gain);
    }
    if (is_constant) {
        const gso_color color = {constant_of(&colors, 0), constant_of(&colors, 1),
                                 constant_of(&colors, 2), 1.0f};
        node = gso_svg_tinted(loader, node, (gso_svg_color){color});
    } else if (node && memcmp(colors.rows, gain.rows, sizeof gain.rows) != 0) {
        node = gso_svg_recolored_throughout(loader, node, &colors);
    }
    return gso_svg_faded(loader, node, alpha[3]);
}
