/* Reading the values of attributes and properties. Each reader skips spaces first, and moves
 * `*text` past what it accepts. */
#ifndef GESSO_SVG_READ_VALUES_H
#define GESSO_SVG_READ_VALUES_H

#include "svg/geometry.h"

#include <string.h>

#define GSO_SVG_DEGREE (3.14159265358979323846 / 180.0)

/* A stretch of some text. */
typedef struct gso_svg_word {
    const char *start;
    size_t length;
} gso_svg_word;

static inline gso_svg_word gso_svg_word_of(const char *string)
{
    return (gso_svg_word){string, strlen(string)};
}

static inline bool gso_svg_is_space(char character)
{
    return character == ' ' || (character >= '\t' && character <= '\r');
}

gso_svg_word gso_svg_trim(gso_svg_word word);
bool gso_svg_word_is(gso_svg_word word, const char *string);

/* Whether it is among those in a list, which are separated by spaces. */
bool gso_svg_list_has(const char *list, gso_svg_word word);

/* Orders it against a string in lower case, whatever its own case. */
int gso_svg_compare_folded(gso_svg_word word, const char *string);

void gso_svg_skip_spaces(const char **text);
bool gso_svg_at_end(const char *text);
bool gso_svg_accept(const char **text, char character);

/* A CSS identifier, which may be empty. */
gso_svg_word gso_svg_read_name(const char **text);

/* Its index in a list that is separated by spaces, in any letter case; or -1. */
int gso_svg_read_keyword(const char **text, const char *keywords);

/* The same, with a bracket straight after it. */
int gso_svg_read_function(const char **text, const char *names);

/* What is between quotation marks. */
bool gso_svg_read_string(const char **text, gso_svg_word *string);
bool gso_svg_read_url(const char **text, gso_svg_word *link);

bool gso_svg_read_number(const char **text, float *number);

/* Numbers with spaces or commas between them. Returns how many, or -1 for too many or a fault. */
int gso_svg_read_numbers(const char *text, float *numbers, int capacity);

/* A number, or a percentage as one. */
bool gso_svg_read_fraction(const char **text, float *fraction);

bool gso_svg_read_degrees(const char **text, float *degrees);

/* What relative units stand for. */
typedef struct gso_svg_units {
    float font_size;
    float root_font_size;
    gso_vec2 viewport;
} gso_svg_units;

typedef struct gso_svg_length {
    float value;
    bool is_share; /* it was a percentage, and 1 is the whole */
} gso_svg_length;

bool gso_svg_read_length(const char **text, const gso_svg_units *units, gso_svg_length *length);

static inline float gso_svg_resolve(gso_svg_length length, float whole)
{
    return length.is_share ? length.value * whole : length.value;
}

/* These two take a whole value, which may be NULL. A viewBox may have no area, but no side is
 * negative. */
bool gso_svg_parse_view_box(const char *text, gso_box *box);
gso_svg_fit gso_svg_parse_fit(const char *text);

/* transform.c. Percentages are of `size`. */
bool gso_svg_parse_transform(const char *text, const gso_svg_units *units, gso_vec2 size,
                             gso_affine *transform);
bool gso_svg_parse_origin(const char *text, const gso_svg_units *units, gso_vec2 size,
                          gso_vec2 *origin);

/* color.c. Any of CSS's sRGB colours, but not `currentColor`. */
bool gso_svg_read_color(const char **text, gso_color *color);

#endif
