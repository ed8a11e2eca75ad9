/* Static SVG files: loaded once, and drawn at any size. docs/svg.md is the guide.
 *
 *     const gso_svg icon = gso_svg_load(ctx, "heart.svg");
 *     gso_canvas_svg(ctx, icon, &(gso_svg_draw_desc){.box = {8, 8, 48, 48}, .color.value = red});
 *
 * XML is read by expat. In a build without it, loading gives GSO_ERROR_UNSUPPORTED. */
#ifndef GESSO_SVG_H
#define GESSO_SVG_H

#include <gesso/font.h>
#include <gesso/graph.h>

GSO_BEGIN_DECLARATIONS

/* Whether this build can load SVG. */
GSO_API bool gso_svg_is_supported(void);

typedef struct gso_svg {
    uint64_t id;
} gso_svg;

/* A file past one of these is refused with GSO_ERROR_LIMIT. */
typedef struct gso_svg_limits {
    /* Of each file, also once it is inflated and its entities are expanded. Default: 64 MiB */
    size_t max_file_size;
    uint64_t max_image_pixels; /* in all its images together. Default: 2^26 */
    int max_depth;             /* of elements in elements, through references too. Default: 128 */
    /* Each counts as often as it is drawn, and a long path once for every 16 of its commands. The
     * work of styling is limited in proportion. Default: 2^20 */
    int max_elements;
    int max_entities; /* that it declares. Default: 256 */
    /* How many times over one draw may paint the pixels that it shows, which count as at least
     * 2^20. Layers and the work on outlines count too. It is the draw that fails. Default: 1024 */
    int max_overdraw;
    uint64_t reserved[4];
} gso_svg_limits;

/* Which other files an <image> may name. No other kind of link, and no URL, is ever followed. */
typedef enum gso_svg_links {
    GSO_SVG_LINKS_NONE = 0,
    GSO_SVG_LINKS_IN_FOLDER = 1, /* those in the file's own folder, or below it */
    GSO_SVG_LINKS_ANYWHERE = 2
} gso_svg_links;

typedef struct gso_svg_font_request {
    const char *family; /* one name of a `font-family` list, such as "Inter" or "sans-serif" */
    int weight;         /* 400 is normal, and 700 is bold */
    bool italic;
    uint64_t reserved[4];
} gso_svg_font_request;

/* Returns a font, which stays the program's and must live until loading ends, or the null handle.
 */
typedef gso_font (*gso_svg_font_fn)(gso_context *ctx, const gso_svg_font_request *request,
                                    void *user);

typedef struct gso_svg_desc {
    /* A .svg or .svgz file, read through the context's hooks. With `data`, it only names the file
     * and the folder of its links. */
    const char *path;
    const void *data; /* or the file's bytes */
    size_t size;
    /* What a file that has neither a viewBox nor a size is laid out in. Default: its percentages
     * are of 300 by 150, and its size reaches as far as its content. */
    gso_vec2 viewport;
    /* Text becomes outlines as the file is loaded. For each family that it names, `find_font` is
     * asked. If that finds none, `font` is taken, and without one the system's fonts are. */
    gso_svg_font_fn find_font;
    void *find_font_user;
    gso_font font;
    const char *language; /* a BCP 47 tag, for `systemLanguage`. Default: "en" */
    gso_svg_links links;
    bool strict; /* refuses a file that would get a warning, with GSO_ERROR_UNSUPPORTED */
    gso_svg_limits limits;
    const char *label; /* Default: the path */
    uint64_t reserved[8];
} gso_svg_desc;

/* Whatever the file asks for and will not be drawn is logged as a warning, by name. No canvas need
 * be open. The drawing survives a context loss. */
GSO_API gso_svg gso_svg_create(gso_context *ctx, const gso_svg_desc *desc);

/* The same for a file, with the defaults. */
GSO_API gso_svg gso_svg_load(gso_context *ctx, const char *path);

GSO_API gso_result gso_svg_destroy(gso_context *ctx, gso_svg svg);

typedef struct gso_svg_info {
    /* Its own size in CSS pixels, 96 to the inch. What the file leaves out follows from its
     * viewBox. */
    gso_vec2 size;
    gso_box view_box; /* the part of the file's coordinates that is fitted to a box */
    int warning_count;
    const char *const *warnings; /* these two are valid while it lives */
    const char *label;
    uint64_t reserved[8];
} gso_svg_info;

GSO_API gso_result gso_svg_get_info(gso_context *ctx, gso_svg svg, gso_svg_info *info);

typedef struct gso_svg_draw_desc {
    /* The viewport, which the file fills as it would an <img>: by its `preserveAspectRatio`, and
     * clipped. A side that is 0 keeps the file's proportions. Default: its own size */
    gso_box box;
    gso_optional_color color; /* `currentColor`, where the file sets none. Default: black */
    uint64_t reserved[8];
} gso_svg_draw_desc;

/* Draws under the canvas's state. A file that needs no clip or layer shares draws with all else. It
 * can be recorded in a batch, which keeps it alive. `desc` may be NULL. */
GSO_API gso_result gso_canvas_svg(gso_context *ctx, gso_svg svg, const gso_svg_draw_desc *desc);

/* The box in which a draw with this desc puts the element with this `id`: to tell which button of a
 * menu is under the mouse, or to draw something of your own there. It is around the element's
 * geometry, painted or not, without strokes, filters and clips. An element in <defs>, or with
 * `display: none`, has no box and is refused. No canvas need be open, and `desc` may be NULL. */
GSO_API gso_result gso_svg_get_box(gso_context *ctx, gso_svg svg, const char *id,
                                   const gso_svg_draw_desc *desc, gso_box *box);

typedef struct gso_svg_picture_desc {
    int width; /* of the viewport, with the defaults of a draw's box, stretched to whole pixels */
    int height;
    gso_optional_color color; /* as a draw's */
    uint64_t reserved[8];
} gso_svg_picture_desc;

/* The size in whole pixels of the picture that a drawing of this size gives, so that a limit can be
 * checked first. `desc` may be NULL. */
GSO_API gso_vec2 gso_svg_picture_size(gso_vec2 own_size, const gso_svg_picture_desc *desc);

/* A picture of any size for the compositor. Unlike other pictures it is drawn during the call, so
 * no canvas or pass may be open. `desc` may be NULL. */
GSO_API gso_picture gso_picture_from_svg(gso_context *ctx, gso_graph graph, gso_svg svg,
                                         const gso_svg_picture_desc *desc);

GSO_END_DECLARATIONS

#endif
