/* Targets: what a pass draws into. Textures, a window and a host's framebuffer are all targets. */
#ifndef GESSO_TARGET_H
#define GESSO_TARGET_H

#include <gesso/texture.h>

GSO_BEGIN_DECLARATIONS

#define GSO_MAX_COLOR_ATTACHMENTS 8

typedef struct gso_target {
    uint64_t id;
} gso_target;

/* Either an existing texture, which the target keeps alive, or a format to create. */
typedef struct gso_attachment {
    gso_texture texture;
    int level;
    int layer; /* or face, or slice */
    gso_format format;
} gso_attachment;

/* `{.width = 640, .height = 480}` makes a target with one new RGBA8 texture. */
typedef struct gso_target_desc {
    int width; /* Default: that of the textures given, which must all be one size */
    int height;
    /* The list ends at the first empty entry. If all are empty, one RGBA8 texture is created. */
    gso_attachment colors[GSO_MAX_COLOR_ATTACHMENTS];
    /* Optional. Depth created from a format can be neither sampled nor read: give a texture. */
    gso_attachment depth;
    bool depth_only; /* no colour at all, as for a shadow map */
    /* Above 1, passes draw into multisampled storage, and resolve it into the textures as they
     * end. Loading finds that storage, so it does not see other changes to the textures. */
    int samples;
    gso_color_space color_space; /* tags for the textures that are created */
    gso_alpha_mode alpha_mode;
    const char *label;
    bool internal;
    uint64_t reserved[8];
} gso_target_desc;

/* To suit any target, a shader outputs linear light if the first format is `srgb` or the colour
 * space is linear, and sRGB-encoded values otherwise. */
typedef struct gso_target_info {
    int width; /* a minimised window has a size of 0; passes on it do nothing */
    int height;
    int samples;
    int color_count;
    gso_format color_formats[GSO_MAX_COLOR_ATTACHMENTS];
    gso_format depth_format;     /* GSO_FORMAT_DEFAULT without depth */
    gso_color_space color_space; /* these two are of the first colour attachment */
    gso_alpha_mode alpha_mode;
    /* Internal handles, valid while the target lives. Null for a window or a host's framebuffer. */
    gso_texture color_textures[GSO_MAX_COLOR_ATTACHMENTS];
    gso_texture depth_texture;
    float scale; /* pixels in a logical unit: 2 on a HiDPI window, otherwise 1 */
    const char *label;
    uint64_t reserved[7];
    /* How it is stored, which shows only in copies on the GPU. */
    bool bottom_up;      /* the first row is the bottom of the picture */
    bool reversed_depth; /* 1 is near and 0 is far */
    bool reserved_flags[6];
} gso_target_info;

GSO_API gso_target gso_target_create(gso_context *ctx, const gso_target_desc *desc);
GSO_API gso_result gso_target_destroy(gso_context *ctx, gso_target target);
GSO_API gso_result gso_target_get_info(gso_context *ctx, gso_target target, gso_target_info *info);

/* The first colour texture, valid while the target lives. An error for a target that has none. */
GSO_API gso_texture gso_target_texture(gso_context *ctx, gso_target target);

/* The reverse: a target with no depth that draws into level 0, layer 0 of a texture. The texture
 * keeps it until it goes or is rewrapped, so it need not be destroyed, and asking again is free. */
GSO_API gso_target gso_texture_target(gso_context *ctx, gso_texture texture);

/* Reads the first colour attachment of any target, in its format, top row first. Waits. */
GSO_API gso_result gso_target_read(gso_context *ctx, gso_target target, void *data, size_t size);

/* Copies the depth in `area` (all zeroes for everything) of any target to the same place in a 2D
 * texture of the target's size and depth_format. Rows and values stay as the target stores them:
 * see gso_target_info. Of several samples, the driver picks one. No pass may be open, and the last
 * must have kept its depth. A host's depth that is in none of Gesso's formats is unsupported. */
GSO_API gso_result gso_target_copy_depth(gso_context *ctx, gso_texture destination,
                                         gso_target source, gso_rect area);

/* The same for the first colour, with its samples resolved, to a texture of color_formats[0]. A
 * pass may be open, on this target too, and what it has drawn so far is copied. */
GSO_API gso_result gso_target_copy_color(gso_context *ctx, gso_texture destination,
                                         gso_target source, gso_rect area);

GSO_END_DECLARATIONS

#endif
