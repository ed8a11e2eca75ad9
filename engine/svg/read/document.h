/* A file's elements, as XML gives them. They last until loading ends. */
#ifndef GESSO_SVG_READ_DOCUMENT_H
#define GESSO_SVG_READ_DOCUMENT_H

#include "image/bytes.h"
#include "svg/read/loader.h"
#include "svg/read/values.h"

typedef struct gso_svg_attribute {
    const char *name; /* `xlink:href` is "href", unless there is one already */
    const char *value;
    struct gso_svg_attribute *next;
} gso_svg_attribute;

typedef struct gso_svg_declaration {
    int property; /* its index among those of style.h, or -1 for a custom property */
    bool is_important;
    const char *name;
    const char *value;
} gso_svg_declaration;

/* An element of SVG's namespace, or text. Those of other namespaces are left out. */
typedef struct gso_svg_element {
    const char *name; /* "" for text */
    const char *text; /* NULL for an element. Only text that could be drawn, or is CSS, is kept */
    int line;
    int position; /* among its parent's elements, from 1 */
    int child_count;
    gso_svg_attribute *attributes;
    struct gso_svg_document *document;
    struct gso_svg_element *parent;
    struct gso_svg_element *first_child;
    struct gso_svg_element *next;
    struct gso_svg_element *previous; /* never text */

    /* From its attributes and the style sheets. A later one wins. */
    const gso_svg_declaration *declarations;
    size_t declaration_count;

    /* For compiling. */
    bool is_open;                        /* a reference to it now would be a cycle */
    const struct gso_svg_style *style;   /* where it stands in the file, once that is needed */
    struct gso_svg_placement *placement; /* NULL unless it is drawn where it stands */
    void *compiled;                      /* what all its uses share, which depends on its name */
} gso_svg_element;

typedef struct gso_svg_id {
    const char *id;
    size_t order;
    gso_svg_element *element;
} gso_svg_id;

typedef struct gso_svg_document {
    gso_svg_element *root;
    gso_svg_id *ids; /* sorted */
    size_t id_count;
    gso_svg_links links;
    gso_vec2 viewport; /* what `vw` and `vh` are of */
} gso_svg_document;

/* xml.c */

/* NULL on failure, which `error` explains. */
gso_svg_document *gso_svg_read_xml(gso_svg_loader *loader, gso_span bytes, gso_error *error);

/* document.c */

static inline bool gso_svg_is(const gso_svg_element *element, const char *name)
{
    return element && strcmp(element->name, name) == 0;
}

/* Whether its name is one of some, which are separated by spaces. */
bool gso_svg_is_any(const gso_svg_element *element, const char *names);

/* NULL if it has none. */
const char *gso_svg_attribute_of(const gso_svg_element *element, const char *name);

/* The one after it in the file, or NULL. */
gso_svg_element *gso_svg_following(const gso_svg_element *element);

bool gso_svg_index_ids(gso_svg_loader *loader, gso_svg_document *document);

/* The element that a link such as "#id" names. If there is none, a warning says so. */
gso_svg_element *gso_svg_follow(gso_svg_loader *loader, const gso_svg_element *from,
                                gso_svg_word link);

/* The same for its `href`, which it need not have. */
gso_svg_element *gso_svg_follow_href(gso_svg_loader *loader, const gso_svg_element *from);

#endif
