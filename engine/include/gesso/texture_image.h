/* Moving pictures between textures, images and files. */
#ifndef GESSO_TEXTURE_IMAGE_H
#define GESSO_TEXTURE_IMAGE_H

#include <gesso/image.h>
#include <gesso/target.h>

GSO_BEGIN_DECLARATIONS

typedef struct gso_texture_image_desc {
    /* The image is converted to these. Default: its own. Where the profile has no RGBA16, that
     * becomes RGBA32F, which keeps its precision. */
    gso_format format;
    gso_alpha_mode alpha_mode;
    /* What the values mean, in place of the image's tag: data for a normal map. Nothing is
     * converted, and gso_texture_load() then ignores an embedded profile. */
    gso_color_space color_space;
    bool mipmaps;
    bool keep_copy; /* as in gso_texture_desc */
    const char *label;
    bool internal;
    uint64_t reserved[8];
} gso_texture_image_desc;

/* A 2D texture with the image's pixels and tags. `desc` may be NULL. */
GSO_API gso_texture gso_texture_from_image(gso_context *ctx, const gso_image *image,
                                           const gso_texture_image_desc *desc);

/* The same from an image file, read through the context's hooks. The label defaults to the path. */
GSO_API gso_texture gso_texture_load(gso_context *ctx, const char *path,
                                     const gso_texture_image_desc *desc);

/* Read level 0 of a 2D texture, or a target's first colour attachment, with its format and tags.
 * They wait for the GPU. The image may outlive the context; free it with gso_image_free(). */
GSO_API gso_result gso_texture_to_image(gso_context *ctx, gso_texture texture, gso_image *image);
GSO_API gso_result gso_target_to_image(gso_context *ctx, gso_target target, gso_image *image);

/* The same, followed by gso_image_save() with its defaults. */
GSO_API gso_result gso_texture_save(gso_context *ctx, gso_texture texture, const char *path);
GSO_API gso_result gso_target_save(gso_context *ctx, gso_target target, const char *path);

GSO_END_DECLARATIONS

#endif
