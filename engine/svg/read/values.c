#include "svg/read/values.h"

#include "base/decimal.h"
#include "base/text.h"

#include <float.h>

gso_svg_word gso_svg_trim(gso_svg_word word)
{
    while (word.length > 0 && gso_svg_is_space(word.start[0])) {
        word.start++;
        word.length--;
    }
    while (word.length > 0 && gso_svg_is_space(word.start[word.length - 1])) {
        word.length--;
    }
    return word;
}

bool gso_svg_word_is(gso_svg_word word, const char *string)
{
    return strncmp(string, word.start, word.length) == 0 && string[word.length] == '\0';
}

static gso_svg_word next_in_list(const char **list)
{
    gso_svg_skip_spaces(list);
    const char *start = *list;
    while (**list && !gso_svg_is_space(**list)) {
        ++*list;
    }
    return (gso_svg_word){start, (size_t)(*list - start)};
}

bool gso_svg_list_has(const char *list, gso_svg_word word)
{
    for (gso_svg_word next = next_in_list(&list); next.length > 0; next = next_in_list(&list)) {
        if (next.length == word.length && memcmp(next.start, word.start, word.length) == 0) {
            return true;
        }
    }
    return false;
}

static int fold(char character)
{
    return character >= 'A' && character <= 'Z' ? character - 'A' + 'a' : (unsigned char)character;
}

int gso_svg_compare_folded(gso_svg_word word, const char *string)
{
    for (size_t index = 0; index < word.length; index++) {
        const int difference = fold(word.start[index]) - (unsigned char)string[index];
        if (difference != 0) {
            return difference;
        }
    }
    return -(unsigned char)string[word.length];
}

void gso_svg_skip_spaces(const char **text)
{
    while (gso_svg_is_space(**text)) {
        ++*text;
    }
}

bool gso_svg_at_end(const char *text)
{
    gso_svg_skip_spaces(&text);
    return *text == '\0';
}

bool gso_svg_accept(const char **text, char character)
{
    gso_svg_skip_spaces(text);
    const bool is_found = **text == character;
    *text += is_found;
    return is_found;
}

gso_svg_word gso_svg_read_name(const char **text)
{
    gso_svg_skip_spaces(text);
    const char *start = *text;
    while (gso_is_identifier_character(**text) || **text == '-' || (unsigned char)**text >= 0x80) {
        ++*text;
    }
    return (gso_svg_word){start, (size_t)(*text - start)};
}

static int find_folded(gso_svg_word word, const char *list)
{
    int index = 0;
    for (gso_svg_word next = next_in_list(&list); next.length > 0; next = next_in_list(&list)) {
        size_t same = 0;
        while (next.length == word.length && same < word.length &&
               fold(word.start[same]) == fold(next.start[same])) {
            same++;
        }
        if (same == next.length) {
            return index;
        }
        index++;
    }
    return -1;
}

int gso_svg_read_keyword(const char **text, const char *keywords)
{
    const char *rest = *text;
    const int index = find_folded(gso_svg_read_name(&rest), keywords);
    *text = index >= 0 ? rest : *text;
    return index;
}

int gso_svg_read_function(const char **text, const char *names)
{
    const char *rest = *text;
    const int index = gso_svg_read_keyword(&rest, names);
    if (index < 0 || !gso_svg_accept(&rest, '(')) {
        return -1;
    }
    *text = rest;
    return index;
}

bool gso_svg_read_string(const char **text, gso_svg_word *string)
{
    gso_svg_skip_spaces(text);
    const char *end = **text == '"' || **text == '\'' ? strchr(*text + 1, **text) : NULL;
    if (end) {
        *string = (gso_svg_word){*text + 1, (size_t)(end - *text - 1)};
        *text = end + 1;
    }
    return end != NULL;
}

bool gso_svg_read_url(const char **text, gso_svg_word *link)
{
    const char *rest = *text;
    gso_svg_word found;
    if (gso_svg_read_function(&rest, "url") < 0) {
        return false;
    }
    if (!gso_svg_read_string(&rest, &found)) {
        found = (gso_svg_word){rest, strcspn(rest, ")")};
        rest += found.length;
    }
    if (!gso_svg_accept(&rest, ')')) {
        return false;
    }
    *link = gso_svg_trim(found);
    *text = rest;
    return true;
}

bool gso_svg_read_number(const char **text, float *number)
{
    gso_svg_skip_spaces(text);
    double value = 0.0;
    const size_t used = gso_decimal_parse(*text, SIZE_MAX, &value); /* the terminator stops it */
    if (used == 0 || fabs(value) > FLT_MAX) {
        return false;
    }
    *text += used;
    *number = (float)value;
    return true;
}

int gso_svg_read_numbers(const char *text, float *numbers, int capacity)
{
    int count = 0;
    while (count < capacity && gso_svg_read_number(&text, &numbers[count])) {
        count++;
        gso_svg_accept(&text, ',');
    }
    return gso_svg_at_end(text) ? count : -1;
}

bool gso_svg_read_fraction(const char **text, float *fraction)
{
    if (!gso_svg_read_number(text, fraction)) {
        return false;
    }
    if (**text == '%') {
        ++*text;
        *fraction /= 100.0f;
    }
    return true;
}

/* Multiplies a number by its unit's factor, if it has a unit. */
static bool read_unit(const char **text, const char *names, const float *factors, float *number)
{
    const char *start = *text;
    while (fold(**text) >= 'a' && fold(**text) <= 'z') {
        ++*text;
    }
    if (*text == start) {
        return true;
    }
    const int unit = find_folded((gso_svg_word){start, (size_t)(*text - start)}, names);
    *number *= unit >= 0 ? factors[unit] : 1.0f;
    return unit >= 0 && isfinite(*number);
}

bool gso_svg_read_degrees(const char **text, float *degrees)
{
    static const float factors[] = {1.0f, 0.9f, (float)(1.0 / GSO_SVG_DEGREE), 360.0f};
    return gso_svg_read_number(text, degrees) &&
           read_unit(text, "deg grad rad turn", factors, degrees);
}

bool gso_svg_read_length(const char **text, const gso_svg_units *units, gso_svg_length *length)
{
    const float inch = 96.0f;
    const float em = units->font_size;
    const gso_vec2 view = {units->viewport.x / 100.0f, units->viewport.y / 100.0f};
    const float factors[] = {1.0f,
                             inch,
                             inch / 2.54f,
                             inch / 25.4f,
                             inch / 101.6f,
                             inch / 72.0f,
                             inch / 6.0f,
                             em,
                             em / 2.0f,
                             em / 2.0f,
                             units->root_font_size,
                             view.x,
                             view.y,
                             fminf(view.x, view.y),
                             fmaxf(view.x, view.y)};
    const char *rest = *text;
    gso_svg_length read = {0};
    if (!gso_svg_read_fraction(&rest, &read.value)) {
        return false;
    }
    read.is_share = rest[-1] == '%';
    if (!read.is_share && !read_unit(&rest, "px in cm mm q pt pc em ex ch rem vw vh vmin vmax",
                                     factors, &read.value)) {
        return false;
    }
    *length = read;
    *text = rest;
    return true;
}

bool gso_svg_parse_view_box(const char *text, gso_box *box)
{
    float numbers[4];
    if (!text || gso_svg_read_numbers(text, numbers, 4) != 4 || numbers[2] < 0.0f ||
        numbers[3] < 0.0f) {
        return false;
    }
    *box = (gso_box){numbers[0], numbers[1], numbers[2], numbers[3]};
    return true;
}

gso_svg_fit gso_svg_parse_fit(const char *text)
{
    const gso_svg_fit centered = {.align = {0.5f, 0.5f}};
    if (!text) {
        return centered;
    }
    gso_svg_read_keyword(&text, "defer");
    const int align = gso_svg_read_keyword(&text, "xMinYMin xMidYMin xMaxYMin xMinYMid xMidYMid "
                                                  "xMaxYMid xMinYMax xMidYMax xMaxYMax none");
    const bool slices = gso_svg_read_keyword(&text, "meet slice") == 1;
    if (align < 0 || !gso_svg_at_end(text)) {
        return centered;
    }
    const int column = align % 3;
    const int row = align / 3 % 3;
    return (gso_svg_fit){{0.5f * (float)column, 0.5f * (float)row}, align == 9, slices};
}
