/* Transform lists, in both SVG's syntax and CSS's, and their origins. */
#include "svg/read/values.h"

typedef enum transform_function {
    MATRIX,
    TRANSLATE,
    TRANSLATE_X,
    TRANSLATE_Y,
    SCALE,
    SCALE_X,
    SCALE_Y,
    ROTATE,
    SKEW,
    SKEW_X,
    SKEW_Y
} transform_function;

static const char function_names[] =
    "matrix translate translateX translateY scale scaleX scaleY rotate skew skewX skewY";

/* What each function takes: numbers, lengths across and down, and angles. */
static const char *const argument_kinds[] = {"nnnnnn", "xy",  "x",  "y", "nn", "n",
                                             "n",      "axy", "aa", "a", "a"};

static bool read_argument(const char **text, char kind, const gso_svg_units *units, gso_vec2 size,
                          float *value)
{
    if (kind == 'n' || kind == 'a') {
        return kind == 'n' ? gso_svg_read_fraction(text, value) : gso_svg_read_degrees(text, value);
    }
    gso_svg_length length;
    if (!gso_svg_read_length(text, units, &length)) {
        return false;
    }
    *value = gso_svg_resolve(length, kind == 'x' ? size.x : size.y);
    return true;
}

/* Quarter turns are exact, so that what they turn stays upright. */
static gso_affine rotation(float degrees, float x, float y)
{
    const double radians = fmod(degrees, 360.0) * GSO_SVG_DEGREE;
    const bool is_quarter = fmod(degrees, 90.0) == 0.0;
    const float cosine = (float)(is_quarter ? round(cos(radians)) : cos(radians));
    const float sine = (float)(is_quarter ? round(sin(radians)) : sin(radians));
    return gso_affine_multiply((gso_affine){cosine, sine, -sine, cosine, x, y},
                               gso_svg_translation(-x, -y));
}

static gso_affine skew(float x_degrees, float y_degrees)
{
    return (gso_affine){1.0f, (float)tan(y_degrees * GSO_SVG_DEGREE),
                        (float)tan(x_degrees * GSO_SVG_DEGREE), 1.0f};
}

/* Arguments that are left out are 0. */
static gso_affine evaluate(transform_function function, const float *values, int count)
{
    switch (function) {
    case MATRIX:
        return (gso_affine){values[0], values[1], values[2], values[3], values[4], values[5]};
    case TRANSLATE_Y:
        return gso_svg_translation(0.0f, values[0]);
    case SCALE:
        return (gso_affine){.a = values[0], .d = values[count - 1]};
    case SCALE_X:
        return (gso_affine){.a = values[0], .d = 1.0f};
    case SCALE_Y:
        return (gso_affine){.a = 1.0f, .d = values[0]};
    case ROTATE:
        return rotation(values[0], values[1], values[2]);
    case SKEW:
    case SKEW_X:
        return skew(values[0], values[1]);
    case SKEW_Y:
        return skew(0.0f, values[0]);
    default:
        return gso_svg_translation(values[0], values[1]);
    }
}

static bool read_function(const char **text, const gso_svg_units *units, gso_vec2 size,
                          gso_affine *transform)
{
    const int function = gso_svg_read_function(text, function_names);
    if (function < 0) {
        return false;
    }
    const char *kinds = argument_kinds[function];
    float values[6] = {0};
    int count = 0;
    do {
        if (!kinds[count] || !read_argument(text, kinds[count], units, size, &values[count])) {
            return false;
        }
        count++;
    } while (gso_svg_accept(text, ',') || !gso_svg_accept(text, ')'));
    *transform = evaluate((transform_function)function, values, count);
    return !(function == MATRIX && count != 6) && !(function == ROTATE && count == 2);
}

bool gso_svg_parse_transform(const char *text, const gso_svg_units *units, gso_vec2 size,
                             gso_affine *transform)
{
    gso_affine product = GSO_AFFINE_IDENTITY;
    gso_svg_read_keyword(&text, "none");
    while (!gso_svg_at_end(text)) {
        gso_affine next;
        if (!read_function(&text, units, size, &next)) {
            return false;
        }
        product = gso_affine_multiply(product, next);
        gso_svg_accept(&text, ',');
    }
    *transform = product;
    return true;
}

bool gso_svg_parse_origin(const char *text, const gso_svg_units *units, gso_vec2 size,
                          gso_vec2 *origin)
{
    static const float shares[] = {0.5f, 0.0f, 1.0f, 0.0f, 1.0f};
    gso_svg_length parts[2] = {{0.5f, true}, {0.5f, true}};
    bool is_swapped = false;
    for (int index = 0; index < 2 && !(index > 0 && gso_svg_at_end(text)); index++) {
        const int keyword = gso_svg_read_keyword(&text, "center left right top bottom");
        if (keyword >= 0) {
            parts[index].value = shares[keyword];
            is_swapped |= keyword > 0 && (keyword > 2) == (index == 0);
        } else if (!gso_svg_read_length(&text, units, &parts[index])) {
            return false;
        }
    }
    gso_svg_length depth;
    gso_svg_read_length(&text, units, &depth);
    *origin = (gso_vec2){gso_svg_resolve(parts[is_swapped], size.x),
                         gso_svg_resolve(parts[!is_swapped], size.y)};
    return gso_svg_at_end(text);
}
