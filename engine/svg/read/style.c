/* Inheritance, and custom properties. */
#include "svg/read/style.h"

#include "base/text.h"

#include <stddef.h>

#define MAX_VARIABLE_DEPTH 16

static const char *find_variable(gso_svg_loader *loader, const gso_svg_style *style,
                                 gso_svg_word name)
{
    for (; style && style->element; style = style->parent) {
        const gso_svg_element *element = style->element;
        gso_svg_spend(loader, element->declaration_count + 1);
        for (size_t index = element->declaration_count; index-- > 0;) {
            const gso_svg_declaration *declaration = &element->declarations[index];
            if (declaration->property < 0 && gso_svg_word_is(name, declaration->name)) {
                return declaration->value;
            }
        }
    }
    return NULL;
}

/* The bracket that closes one just before `text`, or the end. */
static const char *find_close(const char *text, const char *end)
{
    for (int depth = 1; text < end; text++) {
        depth += (*text == '(') - (*text == ')');
        if (depth == 0) {
            break;
        }
    }
    return text;
}

/* Replaces each var(). False if one has neither a value nor a fallback. */
static bool substitute(gso_svg_loader *loader, const gso_svg_style *style, gso_svg_word value,
                       int depth, gso_text *result)
{
    const char *end = value.start + value.length;
    if (depth > MAX_VARIABLE_DEPTH) {
        gso_svg_warn(loader, "a var() refers to itself, or through over %d others, and is not used",
                     MAX_VARIABLE_DEPTH);
        return false;
    }
    if (!gso_svg_spend(loader, 8 * value.length + 8)) {
        return false;
    }
    for (const char *next = value.start; next < end; next++) {
        if (strncmp(next, "var(", strlen("var(")) != 0) {
            gso_text_append_span(result, next, 1);
            continue;
        }
        next += strlen("var(");
        const char *close = find_close(next, end);
        const char *found = find_variable(loader, style, gso_svg_read_name(&next));
        if (close >= end || (!found && !gso_svg_accept(&next, ','))) {
            return false;
        }
        const gso_svg_word replacement =
            found ? gso_svg_word_of(found) : (gso_svg_word){next, (size_t)(close - next)};
        if (!substitute(loader, style, replacement, depth + 1, result)) {
            return false;
        }
        next = close;
    }
    return true;
}

static const char *without_variables(gso_svg_loader *loader, const gso_svg_style *style,
                                     const char *value)
{
    if (!strstr(value, "var(")) {
        return value;
    }
    gso_text text = {.allocator = &loader->scratch.allocator};
    const bool is_valid = substitute(loader, style, gso_svg_word_of(value), 0, &text) &&
                          gso_svg_check_memory(loader, !text.failed);
    const char *copy =
        is_valid ? gso_svg_copy_text(loader, gso_text_string(&text), text.length) : NULL;
    gso_text_free(&text);
    return copy ? copy : "unset";
}

/* The style that a keyword such as `inherit` takes a value from, or NULL for any other value. */
static const gso_svg_style *source_of(const char *value, const gso_svg_property *property,
                                      const gso_svg_style *parent)
{
    if (property->offset == offsetof(gso_svg_style, inherited.color) && property->read &&
        gso_svg_read_keyword(&value, "currentColor") >= 0) {
        return parent;
    }
    const int keyword = gso_svg_read_keyword(&value, "inherit initial unset revert");
    if (keyword < 0 || !gso_svg_at_end(value)) {
        return NULL;
    }
    const bool is_inherited = property->offset < offsetof(gso_svg_style, own);
    return keyword == 0 || (keyword >= 2 && is_inherited) ? parent : &gso_svg_initial_style;
}

static void warn_if_not_drawn(gso_svg_loader *loader, const gso_svg_style *style,
                              const gso_svg_property *property, const char *value)
{
    /* Editors leave the properties of text on the shapes that they make of it. */
    const bool is_idle =
        property->is_for_text && gso_svg_is_any(style->element, "path rect circle ellipse");
    const char *rest = value;
    if (gso_svg_read_keyword(&rest, property->keywords) < 0 && !is_idle) {
        gso_svg_warn(loader, "\"%s: %.60s\" is not drawn", property->name, value);
    }
}

/* A value that is not valid leaves the one before it. */
static void apply(gso_svg_loader *loader, const gso_svg_declaration *declaration,
                  gso_svg_style *style)
{
    const gso_svg_property *property = &gso_svg_properties[declaration->property];
    const char *value = without_variables(loader, style, declaration->value);
    const gso_svg_style *source = source_of(value, property, style->parent);
    char *field = (char *)style + property->offset;
    if (!gso_svg_spend(loader, strlen(value) + 8) || gso_svg_at_end(value)) {
        return;
    }
    if (source) {
        memcpy(field, (const char *)source + property->offset, property->size);
    } else if (!property->read) {
        warn_if_not_drawn(loader, style, property, value);
    } else {
        gso_svg_paint before; /* the largest kind of field */
        memcpy(&before, field, property->size);
        const char *rest = value;
        if (!property->read(&rest, property, &style->units, field) || !gso_svg_at_end(rest)) {
            memcpy(field, &before, property->size);
            gso_svg_warn(loader, "\"%s: %.60s\" is not understood", property->name, value);
        }
    }
}

static void apply_all(gso_svg_loader *loader, bool font_size, gso_svg_style *style)
{
    for (size_t index = 0; index < style->element->declaration_count; index++) {
        const gso_svg_declaration *declaration = &style->element->declarations[index];
        if (declaration->property >= 0 &&
            font_size == (gso_svg_properties[declaration->property].offset ==
                          offsetof(gso_svg_style, inherited.font_size))) {
            apply(loader, declaration, style);
        }
    }
}

void gso_svg_compute_style(gso_svg_loader *loader, const gso_svg_element *element,
                           const gso_svg_style *parent, gso_svg_style *style)
{
    parent = parent ? parent : &gso_svg_initial_style;
    *style = (gso_svg_style){parent->inherited, gso_svg_initial_style.own, parent->units, element,
                             parent};
    style->units.viewport = element->document->viewport;
    if (element->parent && gso_svg_is_any(element, "svg symbol marker")) {
        style->own.overflow = GSO_SVG_OVERFLOW_HIDDEN;
    }
    loader->line = element->line;
    if (!gso_svg_spend(loader, element->declaration_count + GSO_SVG_STEPS_PER_ELEMENT / 4)) {
        return;
    }
    /* Other lengths depend on the font's size, so that comes first. */
    apply_all(loader, true, style);
    style->units.font_size = style->inherited.font_size;
    if (!element->parent) {
        style->units.root_font_size = style->inherited.font_size;
    }
    apply_all(loader, false, style);
}

const gso_svg_style *gso_svg_style_in_place(gso_svg_loader *loader, gso_svg_element *element)
{
    if (!element->style) {
        const gso_svg_style *parent =
            element->parent ? gso_svg_style_in_place(loader, element->parent) : NULL;
        gso_svg_style *style = gso_svg_scratch(loader, 1, sizeof *style);
        if (!style) {
            return &gso_svg_initial_style;
        }
        gso_svg_compute_style(loader, element, parent, style);
        element->style = style;
    }
    return element->style;
}

gso_svg_color gso_svg_color_of(const gso_svg_style *style, gso_svg_paint paint, float opacity)
{
    paint = paint.kind == GSO_SVG_PAINT_CURRENT ? style->inherited.color : paint;
    gso_svg_color color = {paint.color, paint.kind == GSO_SVG_PAINT_CURRENT};
    color.value.a = color.is_current ? opacity : color.value.a * opacity;
    return color;
}
