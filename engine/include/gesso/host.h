/* Sharing GL objects with a host, in both directions and without copies. Gesso never deletes a
 * wrapped object, which must outlive its handle. */
#ifndef GESSO_HOST_H
#define GESSO_HOST_H

#include <gesso/target.h>

GSO_BEGIN_DECLARATIONS

typedef struct gso_host_buffer_desc {
    uint32_t name;  /* the GL name; the size is asked of GL */
    unsigned usage; /* as in gso_buffer_desc */
    const char *label;
    uint64_t reserved[8];
} gso_host_buffer_desc;

/* GL ES cannot be asked for most of this, so it must be right. */
typedef struct gso_host_texture_desc {
    uint32_t name;
    gso_texture_kind kind;
    gso_format format;
    int width;
    int height;
    int depth;
    int level_count;
    gso_color_space color_space;
    gso_alpha_mode alpha_mode;
    /* The first row is the bottom of the picture, as in a texture that plain GL drew into. Reads,
     * writes, targets, the canvas and the compositor turn it upright; a shader of your own and
     * copies on the GPU see the rows as they are stored. */
    bool bottom_up;
    const char *label;
    uint64_t reserved[8];
} gso_host_texture_desc;

/* Formats, depth and samples are asked of GL. Gesso draws to the first colour attachment. */
typedef struct gso_host_target_desc {
    uint32_t name; /* 0 is the window */
    int width;
    int height;
    float scale;                 /* pixels in a logical unit. Default: 1 */
    bool top_down;               /* row 0 is the top of the picture, unlike GL's custom */
    bool reversed_depth;         /* the host stores 1 for near and 0 for far */
    gso_color_space color_space; /* of the stored values */
    gso_alpha_mode alpha_mode;   /* Default: premultiplied */
    const char *label;
    bool internal;
    uint64_t reserved[8];
} gso_host_target_desc;

/* The handles are destroyed like any other. */
GSO_API gso_buffer gso_buffer_wrap(gso_context *ctx, const gso_host_buffer_desc *desc);
GSO_API gso_texture gso_texture_wrap(gso_context *ctx, const gso_host_texture_desc *desc);
GSO_API gso_target gso_target_wrap(gso_context *ctx, const gso_host_target_desc *desc);

/* Describe a wrapped object anew, keeping its handle: after a resize, or a context loss. The label
 * stays as it was. */
GSO_API gso_result gso_buffer_rewrap(gso_context *ctx, gso_buffer buffer,
                                     const gso_host_buffer_desc *desc);
GSO_API gso_result gso_texture_rewrap(gso_context *ctx, gso_texture texture,
                                      const gso_host_texture_desc *desc);
GSO_API gso_result gso_target_rewrap(gso_context *ctx, gso_target target,
                                     const gso_host_target_desc *desc);

/* The GL name, or 0 on failure. It is the same until the context is lost. A texture's first row is
 * the top of the picture. Kernels' writes are visible to the host after gso_context_leave() or
 * gso_context_yield(). */
GSO_API uint32_t gso_buffer_gl_name(gso_context *ctx, gso_buffer buffer);
GSO_API uint32_t gso_texture_gl_name(gso_context *ctx, gso_texture texture);
GSO_API uint32_t gso_target_gl_name(gso_context *ctx, gso_target target);

GSO_END_DECLARATIONS

#endif
