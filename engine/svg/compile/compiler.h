/* Turning a document into nodes. An element is compiled anew for each use, since it inherits from
 * where it is used. */
#ifndef GESSO_SVG_COMPILE_COMPILER_H
#define GESSO_SVG_COMPILE_COMPILER_H

#include "svg/compile/nodes.h"
#include "svg/read/style.h"

typedef struct gso_svg_scope gso_svg_scope;

typedef struct gso_svg_figure {
    const gso_svg_node *node;
    gso_extent box; /* the object bounding box: of its geometry, whether that is painted or not */
} gso_svg_figure;

#define GSO_SVG_NO_FIGURE ((gso_svg_figure){NULL, GSO_SVG_NOWHERE})

/* A whole file. */
typedef struct gso_svg_picture {
    const gso_svg_node *node;
    gso_vec2 size;
    gso_box view_box;
    gso_svg_fit fit;
    gso_color background;
} gso_svg_picture;

typedef struct gso_svg_compiler {
    /* Patterns, markers, masks and images hold elements in their turn. They reach structure.c
     * through these. */
    gso_svg_figure (*compile_element)(const gso_svg_scope *parent, gso_svg_element *element);
    gso_svg_figure (*compile_children)(const gso_svg_scope *scope);
    gso_svg_picture (*compile_document)(const gso_svg_scope *outer, gso_svg_document *document,
                                        gso_vec2 viewport);
    int element_count;
    int max_stop_count;
    struct gso_svg_font_choice *fonts;
    gso_path_command *commands; /* scratch space, from the context's allocator */
    size_t command_capacity;
} gso_svg_compiler;

/* One use of an element. */
struct gso_svg_scope {
    gso_svg_loader *loader;
    gso_svg_compiler *compiler;
    gso_svg_element *element;
    gso_vec2 viewport;            /* what percentages are of */
    const gso_svg_style *context; /* whose paints `context-fill` and `context-stroke` are */
    bool is_clip;                 /* only its geometry counts */
    bool is_in_place; /* it is drawn where it stands in the outermost file, and not by reference */
    int depth;
    gso_svg_style style;
};

typedef enum gso_svg_axis {
    GSO_SVG_ACROSS,
    GSO_SVG_DOWN,
    GSO_SVG_DIAGONAL
} gso_svg_axis;

/* scope.c */

/* For an element that inherits from `parent`, and for one that is referred to, which inherits from
 * where it stands. False past a limit. */
bool gso_svg_enter(const gso_svg_scope *parent, gso_svg_element *element, gso_svg_scope *scope);
bool gso_svg_enter_resource(const gso_svg_scope *user, gso_svg_element *element,
                            gso_svg_scope *scope);

/* Whether its `systemLanguage` and `requiredExtensions` let it be drawn. */
bool gso_svg_passes_conditions(gso_svg_loader *loader, const gso_svg_element *element);

/* The element that a link names if it is one of `names`, and not one that is being compiled. */
gso_svg_element *gso_svg_find_resource(const gso_svg_scope *scope, gso_svg_word link,
                                       const char *names);

/* A resource's children, while it is marked as open. */
gso_svg_figure gso_svg_compile_contents(const gso_svg_scope *scope);

/* Gradients, patterns and filters take what they lack from those that their `href` leads to. This
 * is the first of those that has children, or else the scope's own. */
gso_svg_element *gso_svg_template_with_children(const gso_svg_scope *scope);

/* An attribute of the element or its templates, or NULL. */
const char *gso_svg_get(const gso_svg_scope *scope, const char *name);

/* These give the fallback if the attribute is missing, or not understood. */
int gso_svg_get_keyword(const gso_svg_scope *scope, const char *name, const char *keywords,
                        int fallback);
float gso_svg_get_number(const gso_svg_scope *scope, const char *name, float fallback);
gso_svg_length gso_svg_get_length(const gso_svg_scope *scope, const char *name,
                                  gso_svg_length fallback);

/* How many the attribute has, up to `capacity`; or 0. */
int gso_svg_get_numbers(const gso_svg_scope *scope, const char *name, float *numbers, int capacity);

/* Without one that is understood, it gives false and leaves `box` alone. */
bool gso_svg_get_view_box(const gso_svg_scope *scope, gso_box *box);

/* Warns of an attribute's value, unless it is blank or "auto". */
void gso_svg_warn_of_value(gso_svg_loader *loader, const gso_svg_element *element, const char *name,
                           const char *value);

/* In user units. */
float gso_svg_get_distance(const gso_svg_scope *scope, const char *name, gso_svg_axis axis,
                           float fallback);
float gso_svg_whole(gso_vec2 viewport, gso_svg_axis axis);

/* Whether an attribute such as `maskUnits` is "objectBoundingBox". */
bool gso_svg_uses_box(const gso_svg_scope *scope, const char *name, bool by_default);

/* `x`, `y`, `width` and `height`, of `box` or else in user units. `fallback` is in shares. */
gso_extent gso_svg_get_region(const gso_svg_scope *scope, const gso_extent *box, gso_box fallback);

/* A transform about the element's `transform-origin`. `text` may be NULL. */
gso_affine gso_svg_transform_of(const gso_svg_scope *scope, const char *text, gso_extent box);

/* named_boxes.c */

/* Notes that a transform applies to an element's children, after those noted before. `box` is the
 * element's own, in its parent's space. */
void gso_svg_note_placement(const gso_svg_scope *scope, gso_affine transform, gso_extent box);

/* Gives the drawing the box of each element that has an id and was placed. */
void gso_svg_keep_named_boxes(gso_svg_loader *loader, const gso_svg_document *document);

/* paints.c */

/* Sets a mark's colour and server. False if it paints nothing. */
bool gso_svg_choose_paint(const gso_svg_scope *scope, gso_svg_part part, gso_extent box,
                          gso_svg_mark *mark);

/* vertices.c */

typedef struct gso_svg_vertex {
    gso_vec2 position;
    gso_vec2 in; /* directions of length 1, or zero where a contour starts or ends */
    gso_vec2 out;
} gso_svg_vertex;

/* Those that markers stand on, in memory from the context's allocator. */
gso_svg_vertex *gso_svg_find_vertices(const gso_svg_scope *scope, gso_path path, size_t *count);

/* Holds all of a stroke, given the bounds of its path. */
gso_extent gso_svg_stroke_bounds(const gso_svg_scope *scope, gso_path path, gso_extent bounds,
                                 const gso_stroke *stroke);

/* markers.c */

const gso_svg_node *gso_svg_compile_markers(const gso_svg_scope *scope, gso_path path);

/* shapes.c */

typedef struct gso_svg_outline {
    gso_path path;
    gso_extent bounds;
    bool is_rectangle;
    bool takes_markers;
} gso_svg_outline;

/* Fills, strokes and marks an outline. `box` is what its gradients and patterns are fitted to. */
const gso_svg_node *gso_svg_paint_outline(const gso_svg_scope *scope,
                                          const gso_svg_outline *outline, gso_extent box);
gso_extent gso_svg_bounds_of_path(gso_svg_loader *loader, gso_path path);
gso_svg_figure gso_svg_compile_shape(const gso_svg_scope *scope);

/* images.c */

gso_svg_figure gso_svg_compile_image(const gso_svg_scope *scope);

/* Reads a file, compressed or not, and applies its style sheets. NULL if `error` says why not. */
gso_svg_document *gso_svg_read_document(gso_svg_loader *loader, gso_span bytes, gso_error *error);

/* fonts.c */

/* The null handle, with a warning, if there is none. */
gso_font gso_svg_choose_font(const gso_svg_scope *scope);
void gso_svg_release_fonts(gso_svg_loader *loader, gso_svg_compiler *compiler);

/* text.c */

gso_svg_figure gso_svg_compile_text(const gso_svg_scope *scope);

/* These apply an element's properties to its figure, in its own user space. */

const gso_svg_node *gso_svg_apply_clip(const gso_svg_scope *scope,
                                       gso_svg_figure figure); /* masks.c */
const gso_svg_node *gso_svg_apply_mask(const gso_svg_scope *scope, gso_svg_figure figure);
const gso_svg_node *gso_svg_apply_filters(const gso_svg_scope *scope,
                                          gso_svg_figure figure); /* filter_functions.c */

/* structure.c */

gso_svg_compiler gso_svg_compiler_begin(void);

#endif
