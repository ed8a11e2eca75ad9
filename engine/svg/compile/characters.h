/* The characters of a <text>, each with its style and its place: SVG 2, section 11.2. */
#ifndef GESSO_SVG_COMPILE_CHARACTERS_H
#define GESSO_SVG_COMPILE_CHARACTERS_H

#include "base/text.h"
#include "svg/compile/compiler.h"

typedef struct gso_svg_span {
    gso_svg_scope scope;
    float rise; /* by its own `baseline-shift` and those around it */
    float opacity;
    const struct gso_svg_span *fitted; /* the nearest that has a `textLength`, or NULL */
    float length;                      /* these two are of such a span */
    bool stretches_glyphs;
} gso_svg_span;

enum {
    GSO_SVG_X,
    GSO_SVG_Y,
    GSO_SVG_DX,
    GSO_SVG_DY,
    GSO_SVG_ROTATE,
    GSO_SVG_PLACE_COUNT
};

typedef struct gso_svg_character {
    const gso_svg_span *span;
    size_t offset; /* in the text */
    uint32_t code;
    float place[GSO_SVG_PLACE_COUNT]; /* NaN for what is not given */
} gso_svg_character;

typedef struct gso_svg_characters {
    gso_text text;
    gso_svg_character *items;
    size_t count;
    size_t capacity;
} gso_svg_characters;

gso_svg_characters gso_svg_gather_characters(const gso_svg_scope *text);
void gso_svg_free_characters(gso_svg_characters *characters);

#endif
