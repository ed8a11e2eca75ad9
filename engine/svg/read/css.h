/* Style sheets, selectors and the cascade. */
#ifndef GESSO_SVG_READ_CSS_H
#define GESSO_SVG_READ_CSS_H

#include "svg/read/style.h"

/* selectors.c */

typedef struct gso_svg_selector {
    const struct gso_svg_test *last; /* each test leads to the one before it */
    uint32_t specificity;
    /* An element that matches has this as its name, id or one of its classes. It may be empty. */
    gso_svg_word key;
} gso_svg_selector;

/* Reads up to a comma or the end. The text must last. False for one that is not understood. */
bool gso_svg_read_selector(gso_svg_loader *loader, const char **text, gso_svg_selector *selector);

bool gso_svg_matches(gso_svg_loader *loader, const gso_svg_selector *selector,
                     const gso_svg_element *element);

/* sheet.c */

typedef struct gso_svg_declarations {
    gso_svg_declaration *items;
    size_t count;
    size_t capacity;
} gso_svg_declarations;

typedef struct gso_svg_rule {
    gso_svg_selector selector;
    size_t first; /* of the sheet's declarations, which are in the order of the file */
    size_t count;
} gso_svg_rule;

/* Starts zeroed. Its arrays are from the context's allocator. */
typedef struct gso_svg_sheet {
    gso_svg_rule *rules;
    size_t rule_count;
    size_t rule_capacity;
    gso_svg_declarations declarations;
} gso_svg_sheet;

/* The `property` of a declaration that stands for an attribute, such as `r`. */
#define GSO_SVG_GEOMETRY (-2)

void gso_svg_declare(gso_svg_loader *loader, gso_svg_declarations *list,
                     gso_svg_declaration declaration);

/* Add what a `style` attribute or a <style> element holds. */
void gso_svg_read_declarations(gso_svg_loader *loader, const char *text,
                               gso_svg_declarations *list);
void gso_svg_read_sheet(gso_svg_loader *loader, const char *text, gso_svg_sheet *sheet);

/* cascade.c */

/* Gives each element its declarations. */
void gso_svg_cascade(gso_svg_loader *loader, gso_svg_document *document);

#endif
