/* A loaded file: a tree of nodes in which every style, unit and reference is resolved. Nodes never
 * change, so one may have many parents. */
#ifndef GESSO_SVG_DRAWING_H
#define GESSO_SVG_DRAWING_H

#include "base/arena.h"
#include "svg/geometry.h"

#include <gesso/canvas_layer.h>
#include <gesso/extension.h>
#include <gesso/paint.h>
#include <gesso/svg.h>

typedef struct gso_svg_node gso_svg_node;

typedef struct gso_svg_color {
    gso_color value;
    bool is_current; /* it is the draw's colour, faded by the alpha of `value` */
} gso_svg_color;

/* What a pattern repeats: the part of `content` from the origin to `size`. */
typedef struct gso_svg_tile {
    const gso_svg_node *content;
    gso_vec2 size;
} gso_svg_tile;

/* A gradient, an image or a pattern. */
typedef struct gso_svg_server {
    gso_paint paint;           /* of a pattern, only the transform from its tile */
    const bool *current_stops; /* which stops are the draw's colour; NULL if none is */
    const gso_svg_tile *tile;
    bool is_pixelated;
} gso_svg_server;

typedef struct gso_svg_mark {
    gso_path path;
    gso_fill_rule fill_rule;      /* the path's */
    const gso_stroke *stroke;     /* NULL for a fill */
    const gso_svg_server *server; /* NULL for a plain colour */
    gso_svg_color color;          /* with a server, white */
    bool is_aliased;
    bool is_rectangle;    /* it fills exactly its bounds */
    bool stroke_is_fixed; /* `non-scaling-stroke` */
} gso_svg_mark;

typedef struct gso_svg_layer {
    float opacity;
    gso_layer_mode mode;
    gso_canvas_blend blend;
    gso_vec2 blur;
    gso_svg_color shadow_color;
    gso_vec2 shadow_offset;
    gso_vec2 shadow_blur;
    const gso_svg_node *mask;
    gso_mask_kind mask_kind;
} gso_svg_layer;

/* A colour matrix in which colour and alpha do not depend on each other. Since it commutes with
 * painting one thing over another, it is applied to each paint and needs no layer. */
typedef struct gso_svg_recoloring {
    float rows[3][4]; /* the weights of red, green and blue, and an offset */
    float alpha_gain; /* at least 1 */
    bool is_linear;
} gso_svg_recoloring;

/* The edges of a clip to a box, where it is upright. */
typedef enum gso_svg_edges {
    GSO_SVG_SMOOTH,
    GSO_SVG_NEAREST_PIXEL,
    GSO_SVG_OUTER_PIXEL
} gso_svg_edges;

typedef enum gso_svg_node_kind {
    GSO_SVG_MARK,
    GSO_SVG_GROUP,
    GSO_SVG_TRANSFORM, /* this and the rest apply to `child` */
    GSO_SVG_CLIP_BOX,
    GSO_SVG_CLIP_PATH,
    GSO_SVG_LAYER,
    GSO_SVG_RECOLOR
} gso_svg_node_kind;

struct gso_svg_node {
    gso_svg_node_kind kind;
    int depth;
    uint64_t cost;     /* of drawing it, in the units of `max_elements` */
    gso_extent bounds; /* hold all that it paints */
    bool blends;       /* it mixes with what is under it by other than normal blending */
    bool has_pixels;   /* recolouring its paints would not recolour it */
    const gso_svg_node *child;
    union {
        gso_svg_mark mark;
        struct {
            const gso_svg_node *const *nodes;
            size_t count;
        } group;
        gso_affine transform;
        struct {
            gso_extent extent;
            gso_svg_edges edges;
        } box;
        gso_path clip_path;
        const gso_svg_layer *layer;
        const gso_svg_recoloring *recoloring;
    };
};

/* A pattern's tile, as it was drawn at one size. */
typedef struct gso_svg_tile_picture {
    const gso_svg_tile *tile;
    int width;
    int height;
    gso_color color;
    gso_target target;
} gso_svg_tile_picture;

#define GSO_SVG_MAX_TILE_PICTURES 32

/* The most recently used comes first. */
typedef struct gso_svg_tile_cache {
    gso_svg_tile_picture *pictures; /* NULL in a drawing without patterns */
    int count;
} gso_svg_tile_cache;

/* An element with an id. */
typedef struct gso_svg_named_box {
    const char *id;
    gso_extent box; /* in the coordinates of the viewBox */
} gso_svg_named_box;

typedef struct gso_svg_drawing {
    const gso_svg_node *root; /* NULL if it paints nothing */
    gso_vec2 size;
    gso_box view_box;
    gso_svg_fit fit;
    gso_color background;
    gso_svg_named_box *boxes; /* sorted by id */
    size_t box_count;
    int max_overdraw;

    gso_path scratch_path;
    gso_gradient_stop *scratch_stops; /* as many as its longest gradient has */
    gso_svg_tile_cache tiles;

    gso_arena arena;
    gso_path *paths;
    size_t path_count;
    size_t path_capacity;
    gso_texture *textures;
    size_t texture_count;
    size_t texture_capacity;
    const char **warnings;
    size_t warning_count;
    size_t warning_capacity;
} gso_svg_drawing;

extern const gso_object_type gso_svg_type;

gso_color gso_svg_recolor(const gso_svg_recoloring *recoloring, gso_color color);

/* The tile's picture at this size and colour, or the null handle. */
gso_target gso_svg_tiles_find(gso_svg_tile_cache *cache, const gso_svg_tile_picture *wanted);

/* Takes over the picture's target, and lets go of the oldest if there are too many. */
void gso_svg_tiles_add(gso_context *ctx, gso_svg_tile_cache *cache,
                       const gso_svg_tile_picture *picture);

#endif
