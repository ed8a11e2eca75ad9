/* Sprites: rectangles of textures, drawn on the canvas. Atlases gather many pictures into few
 * textures. */
#ifndef GESSO_SPRITE_H
#define GESSO_SPRITE_H

#include <gesso/canvas.h>
#include <gesso/image.h>

GSO_BEGIN_DECLARATIONS

/* Changing among this many textures does not end a draw. Small RGBA8 textures are packed together
 * once there are more, and then count as one: docs/canvas.md has the rules. */
#define GSO_CANVAS_TEXTURES 8

/* The texture is 2D, of any colour format but the integer ones, and is converted by its tags. One
 * channel is grey. Straight alpha is premultiplied before filtering, from a copy if it is drawn
 * much. Premultiplied textures need no copy, and are the right kind for mipmaps. */
typedef struct gso_sprite {
    gso_texture texture; /* may be destroyed straight after the call */
    /* Texels outside it are never read, except through mipmaps that an atlas did not make.
     * Default: all of the texture. */
    gso_rect source;
    gso_vec2 position;        /* where the pivot goes */
    gso_vec2 size;            /* Default: a unit for each texel */
    gso_vec2 pivot;           /* as fractions of the size: {0.5, 0.5} is the middle */
    float rotation;           /* about the pivot */
    gso_optional_float scale; /* about the pivot. Default: 1 */
    gso_optional_color tint;  /* multiplies the texture. Default: white */
    bool flip_x;              /* these two mirror the picture in place */
    bool flip_y;
    uint64_t reserved[2];
} gso_sprite;

/* A sprite's own edges are not smoothed, so tiles meet without a seam. */
GSO_API gso_result gso_canvas_sprite(gso_context *ctx, const gso_sprite *sprite);

/* The same for an array, in order, and faster: most of all where neighbours share their texture,
 * source and flips. It stops at the first that is refused. */
GSO_API gso_result gso_canvas_sprites(gso_context *ctx, const gso_sprite *sprites, size_t count);

/* Widths of the sides of a source rectangle, in texels. */
typedef struct gso_insets {
    int left, top, right, bottom;
} gso_insets;

/* Stretches the middle of a sprite to its size, and keeps its sides at a unit for each texel, times
 * its scale. They shrink together where they would not fit. */
GSO_API gso_result gso_canvas_nine_slice(gso_context *ctx, const gso_sprite *sprite,
                                         gso_insets sides);

typedef struct gso_atlas {
    uint64_t id;
} gso_atlas;

typedef struct gso_atlas_desc {
    int page_size; /* the side of each texture. Default: 2048, or the device's limit if less */
    /* Mipmap levels, up to 8. Each picture is padded so that none of them reaches a neighbour.
     * Default: 1 */
    int level_count;
    const char *label;
    uint64_t reserved[8];
} gso_atlas_desc;

/* Its pages are premultiplied RGBA8, are added as needed, and survive a context loss. */
GSO_API gso_atlas gso_atlas_create(gso_context *ctx, const gso_atlas_desc *desc);
GSO_API gso_result gso_atlas_destroy(gso_context *ctx, gso_atlas atlas);

/* Copies a picture in, at any time, and sets `*sprite` to show it: a texture and a source that are
 * valid while the atlas lives, and zero for the rest. A picture larger than a page is refused. */
GSO_API gso_result gso_atlas_add(gso_context *ctx, gso_atlas atlas, const gso_image *image,
                                 gso_sprite *sprite);

GSO_END_DECLARATIONS

#endif
