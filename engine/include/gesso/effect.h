/* Effects: map kernels of your own as operations on pictures. See graph.h.
 *
 *     uniform float strength;
 *
 *     vec4 gso_pixel(ivec2 p) {
 *         vec4 color = gso_source(p);
 *         return vec4(mix(color.rgb, color.a - color.rgb, strength), color.a);
 *     }
 *
 * Values are premultiplied, and (0, 0) is the top left of the picture. The source can use:
 *
 *     vec4 gso_source(ivec2 p)    a pixel of the picture, clamped to its edges
 *     vec4 gso_sample(vec2 p)     the same, interpolated; pixel centres are at + 0.5
 *     uvec3 gso_size              the picture's size */
#ifndef GESSO_EFFECT_H
#define GESSO_EFFECT_H

#include <gesso/graph.h>

GSO_BEGIN_DECLARATIONS

typedef struct gso_effect {
    uint64_t id;
} gso_effect;

typedef struct gso_effect_desc {
    gso_shader_source source; /* errors give its path, or else the label, and the line */
    const gso_define *defines;
    int define_count;
    const char *label;
    bool internal;
    uint64_t reserved[8];
} gso_effect_desc;

/* Compiles the source, to report its errors now. It is compiled again with whatever it fuses with.
 */
GSO_API gso_effect gso_effect_create(gso_context *ctx, const gso_effect_desc *desc);
GSO_API gso_result gso_effect_destroy(gso_context *ctx, gso_effect effect);

typedef struct gso_apply_desc {
    gso_effect effect; /* the graph keeps it alive */
    /* Its uniforms, uniform blocks and up to 8 textures. Names and values are copied, and textures,
     * samplers and buffers kept alive. */
    const gso_binding *bindings;
    int binding_count;
    /* Promises that gso_pixel(p) reads no pixel farther than this from `p` along either axis, so
     * that the picture can be tiled. Default: it reads anywhere, and the picture must fit the
     * texture size limit. */
    gso_optional_float reach;
    gso_color_space space; /* Default: sRGB */
    uint64_t reserved[8];
} gso_apply_desc;

GSO_API gso_picture gso_picture_apply(gso_context *ctx, gso_picture picture,
                                      const gso_apply_desc *desc);

GSO_END_DECLARATIONS

#endif
