/* The sRGB colours of CSS Color 4. */
#include "base/text.h"
#include "svg/read/values.h"

#include <stdlib.h>

typedef struct named_color {
    const char *name;
    uint32_t rgb;
} named_color;

/* clang-format off */
static const named_color named_colors[] = {
    {"aliceblue", 0xf0f8ff}, {"antiquewhite", 0xfaebd7}, {"aqua", 0x00ffff},
    {"aquamarine", 0x7fffd4}, {"azure", 0xf0ffff}, {"beige", 0xf5f5dc}, {"bisque", 0xffe4c4},
    {"black", 0x000000}, {"blanchedalmond", 0xffebcd}, {"blue", 0x0000ff}, {"blueviolet", 0x8a2be2},
    {"brown", 0xa52a2a}, {"burlywood", 0xdeb887}, {"cadetblue", 0x5f9ea0}, {"chartreuse", 0x7fff00},
    {"chocolate", 0xd2691e}, {"coral", 0xff7f50}, {"cornflowerblue", 0x6495ed},
    {"cornsilk", 0xfff8dc}, {"crimson", 0xdc143c}, {"cyan", 0x00ffff}, {"darkblue", 0x00008b},
    {"darkcyan", 0x008b8b}, {"darkgoldenrod", 0xb8860b}, {"darkgray", 0xa9a9a9},
    {"darkgreen", 0x006400}, {"darkgrey", 0xa9a9a9}, {"darkkhaki", 0xbdb76b},
    {"darkmagenta", 0x8b008b}, {"darkolivegreen", 0x556b2f}, {"darkorange", 0xff8c00},
    {"darkorchid", 0x9932cc}, {"darkred", 0x8b0000}, {"darksalmon", 0xe9967a},
    {"darkseagreen", 0x8fbc8f}, {"darkslateblue", 0x483d8b}, {"darkslategray", 0x2f4f4f},
    {"darkslategrey", 0x2f4f4f}, {"darkturquoise", 0x00ced1}, {"darkviolet", 0x9400d3},
    {"deeppink", 0xff1493}, {"deepskyblue", 0x00bfff}, {"dimgray", 0x696969}, {"dimgrey", 0x696969},
    {"dodgerblue", 0x1e90ff}, {"firebrick", 0xb22222}, {"floralwhite", 0xfffaf0},
    {"forestgreen", 0x228b22}, {"fuchsia", 0xff00ff}, {"gainsboro", 0xdcdcdc},
    {"ghostwhite", 0xf8f8ff}, {"gold", 0xffd700}, {"goldenrod", 0xdaa520}, {"gray", 0x808080},
    {"green", 0x008000}, {"greenyellow", 0xadff2f}, {"grey", 0x808080}, {"honeydew", 0xf0fff0},
    {"hotpink", 0xff69b4}, {"indianred", 0xcd5c5c}, {"indigo", 0x4b0082}, {"ivory", 0xfffff0},
    {"khaki", 0xf0e68c}, {"lavender", 0xe6e6fa}, {"lavenderblush", 0xfff0f5},
    {"lawngreen", 0x7cfc00}, {"lemonchiffon", 0xfffacd}, {"lightblue", 0xadd8e6},
    {"lightcoral", 0xf08080}, {"lightcyan", 0xe0ffff}, {"lightgoldenrodyellow", 0xfafad2},
    {"lightgray", 0xd3d3d3}, {"lightgreen", 0x90ee90}, {"lightgrey", 0xd3d3d3},
    {"lightpink", 0xffb6c1}, {"lightsalmon", 0xffa07a}, {"lightseagreen", 0x20b2aa},
    {"lightskyblue", 0x87cefa}, {"lightslategray", 0x778899}, {"lightslategrey", 0x778899},
    {"lightsteelblue", 0xb0c4de}, {"lightyellow", 0xffffe0}, {"lime", 0x00ff00},
    {"limegreen", 0x32cd32}, {"linen", 0xfaf0e6}, {"magenta", 0xff00ff}, {"maroon", 0x800000},
    {"mediumaquamarine", 0x66cdaa}, {"mediumblue", 0x0000cd}, {"mediumorchid", 0xba55d3},
    {"mediumpurple", 0x9370db}, {"mediumseagreen", 0x3cb371}, {"mediumslateblue", 0x7b68ee},
    {"mediumspringgreen", 0x00fa9a}, {"mediumturquoise", 0x48d1cc}, {"mediumvioletred", 0xc71585},
    {"midnightblue", 0x191970}, {"mintcream", 0xf5fffa}, {"mistyrose", 0xffe4e1},
    {"moccasin", 0xffe4b5}, {"navajowhite", 0xffdead}, {"navy", 0x000080}, {"oldlace", 0xfdf5e6},
    {"olive", 0x808000}, {"olivedrab", 0x6b8e23}, {"orange", 0xffa500}, {"orangered", 0xff4500},
    {"orchid", 0xda70d6}, {"palegoldenrod", 0xeee8aa}, {"palegreen", 0x98fb98},
    {"paleturquoise", 0xafeeee}, {"palevioletred", 0xdb7093}, {"papayawhip", 0xffefd5},
    {"peachpuff", 0xffdab9}, {"peru", 0xcd853f}, {"pink", 0xffc0cb}, {"plum", 0xdda0dd},
    {"powderblue", 0xb0e0e6}, {"purple", 0x800080}, {"rebeccapurple", 0x663399}, {"red", 0xff0000},
    {"rosybrown", 0xbc8f8f}, {"royalblue", 0x4169e1}, {"saddlebrown", 0x8b4513},
    {"salmon", 0xfa8072}, {"sandybrown", 0xf4a460}, {"seagreen", 0x2e8b57}, {"seashell", 0xfff5ee},
    {"sienna", 0xa0522d}, {"silver", 0xc0c0c0}, {"skyblue", 0x87ceeb}, {"slateblue", 0x6a5acd},
    {"slategray", 0x708090}, {"slategrey", 0x708090}, {"snow", 0xfffafa}, {"springgreen", 0x00ff7f},
    {"steelblue", 0x4682b4}, {"tan", 0xd2b48c}, {"teal", 0x008080}, {"thistle", 0xd8bfd8},
    {"tomato", 0xff6347}, {"turquoise", 0x40e0d0}, {"violet", 0xee82ee}, {"wheat", 0xf5deb3},
    {"white", 0xffffff}, {"whitesmoke", 0xf5f5f5}, {"yellow", 0xffff00}, {"yellowgreen", 0x9acd32},
};
/* clang-format on */

static int compare_name(const void *name, const void *color)
{
    return gso_svg_compare_folded(*(const gso_svg_word *)name, ((const named_color *)color)->name);
}

static gso_color unpack(uint32_t rgba)
{
    return (gso_color){(float)(rgba >> 24) / 255.0f, (float)(rgba >> 16 & 0xff) / 255.0f,
                       (float)(rgba >> 8 & 0xff) / 255.0f, (float)(rgba & 0xff) / 255.0f};
}

static bool read_named(const char **text, gso_color *color)
{
    const gso_svg_word name = gso_svg_read_name(text);
    const named_color *found = bsearch(&name, named_colors, sizeof named_colors / sizeof *found,
                                       sizeof *found, compare_name);
    *color = unpack(found ? found->rgb << 8 | 0xff : 0);
    return found || gso_svg_compare_folded(name, "transparent") == 0;
}

static bool read_hexadecimal(const char **text, gso_color *color)
{
    size_t count = 0;
    while (gso_hex_digit((*text)[count]) >= 0) {
        count++;
    }
    if (count != 3 && count != 4 && count != 6 && count != 8) {
        return false;
    }
    uint32_t packed = 0;
    for (size_t index = 0; index < count; index++) {
        const uint32_t digit = (uint32_t)gso_hex_digit((*text)[index]);
        packed = count <= 4 ? packed << 8 | digit * 0x11 : packed << 4 | digit;
    }
    *text += count;
    *color = unpack(count % 3 == 0 ? packed << 8 | 0xff : packed);
    return true;
}

static float clamp_share(float share)
{
    return fminf(fmaxf(share, 0.0f), 1.0f);
}

/* A number out of `whole`, or a percentage. */
static bool read_channel(const char **text, float whole, float *share, int *percentage_count)
{
    if (!gso_svg_read_fraction(text, share)) {
        return false;
    }
    const bool is_percentage = (*text)[-1] == '%';
    *percentage_count += is_percentage;
    *share = clamp_share(is_percentage ? *share : *share / whole);
    return true;
}

static float hsl_channel(float twelfths, const float hsl[3])
{
    const float place = fmodf(twelfths + fmodf(hsl[0], 360.0f) / 30.0f + 12.0f, 12.0f);
    const float ramp = fmaxf(-1.0f, fminf(fminf(place - 3.0f, 9.0f - place), 1.0f));
    return hsl[2] - hsl[1] * fminf(hsl[2], 1.0f - hsl[2]) * ramp;
}

/* With commas, numbers and percentages may not be mixed. */
static bool read_function(const char **text, bool is_hsl, gso_color *color)
{
    float parts[4] = {0.0f, 0.0f, 0.0f, 1.0f};
    int percentage_count = 0;
    bool has_commas = false;
    for (int index = 0; index < 3; index++) {
        has_commas |= index > 0 && gso_svg_accept(text, ',');
        const bool is_read = is_hsl && index == 0 ? gso_svg_read_degrees(text, &parts[0])
                                                  : read_channel(text, is_hsl ? 100.0f : 255.0f,
                                                                 &parts[index], &percentage_count);
        if (!is_read) {
            return false;
        }
    }
    if ((has_commas && !is_hsl && percentage_count % 3 != 0) ||
        (gso_svg_accept(text, has_commas ? ',' : '/') &&
         !read_channel(text, 1.0f, &parts[3], &percentage_count))) {
        return false;
    }
    *color = is_hsl ? (gso_color){hsl_channel(0.0f, parts), hsl_channel(8.0f, parts),
                                  hsl_channel(4.0f, parts), parts[3]}
                    : (gso_color){parts[0], parts[1], parts[2], parts[3]};
    return gso_svg_accept(text, ')');
}

static bool read_plain(const char **text, gso_color *color)
{
    const int function = gso_svg_read_function(text, "rgb rgba hsl hsla");
    if (function >= 0) {
        return read_function(text, function >= 2, color);
    }
    return gso_svg_accept(text, '#') ? read_hexadecimal(text, color) : read_named(text, color);
}

bool gso_svg_read_color(const char **text, gso_color *color)
{
    const char *rest = *text;
    gso_color read;
    gso_color dark;
    const bool is_pair = gso_svg_read_function(&rest, "light-dark") >= 0;
    if (!read_plain(&rest, &read) ||
        (is_pair &&
         !(gso_svg_accept(&rest, ',') && read_plain(&rest, &dark) && gso_svg_accept(&rest, ')')))) {
        return false;
    }
    /* SVG 1.1 lets a profile's colour follow, for which this one stands in. */
    if (gso_svg_read_function(&rest, "icc-color") >= 0) {
        rest += strcspn(rest, ")");
        gso_svg_accept(&rest, ')');
    }
    *color = read;
    *text = rest;
    return true;
}
