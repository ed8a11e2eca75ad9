/* Textures: pixels in GPU memory. In CPU memory their rows run from the top. */
#ifndef GESSO_TEXTURE_H
#define GESSO_TEXTURE_H

#include <gesso/buffer.h>
#include <gesso/format.h>

GSO_BEGIN_DECLARATIONS

typedef struct gso_texture {
    uint64_t id;
} gso_texture;

typedef enum gso_texture_kind {
    GSO_TEXTURE_2D = 0,
    GSO_TEXTURE_CUBE = 1, /* six layers: +X, -X, +Y, -Y, +Z, -Z */
    GSO_TEXTURE_ARRAY = 2,
    GSO_TEXTURE_3D = 3
} gso_texture_kind;

/* For gso_texture_desc.level_count: every level down to 1x1. */
#define GSO_ALL_LEVELS (-1)

/* Fills a texture again after its context was lost and restored. It may draw, with any layer. If it
 * uses something whose own reload function has yet to run, it is called again after that one. The
 * handle is lent for the call. */
typedef gso_result (*gso_texture_reload_fn)(gso_context *ctx, gso_texture texture, void *user);

typedef struct gso_texture_desc {
    gso_texture_kind kind;
    gso_format format;
    int width;
    int height;
    int depth;       /* layers of an array, slices of a 3D texture. Default: 1, or 6 for a cube */
    int level_count; /* mipmap levels, or GSO_ALL_LEVELS. Default: 1 */
    gso_color_space color_space;
    gso_alpha_mode alpha_mode;
    /* Level 0, layer after layer, with packed rows; or NULL for zeroes. Further levels are
     * generated from it where the format can be rendered and filtered, and are zero otherwise. */
    const void *data;
    size_t data_size;   /* optional: if given, it is checked */
    bool uninitialized; /* skips the zeroes, when every pixel will be written before it is read */
    bool keep_copy;     /* keeps what the CPU writes, to put back after a context loss */
    gso_texture_reload_fn reload;
    void *reload_user; /* kept for the life of the texture */
    const char *label;
    bool internal; /* another object owns it: it is in no scope and no leak report */
    uint64_t reserved[8];
} gso_texture_desc;

/* No field is left at a "default" value. */
typedef struct gso_texture_info {
    gso_texture_kind kind;
    gso_format format;
    int width;
    int height;
    int depth;
    int level_count;
    gso_color_space color_space;
    gso_alpha_mode alpha_mode;
    const char *label;   /* valid while the texture lives */
    uint64_t storage_id; /* the same for every handle to one texture, and never reused */
    bool bottom_up;      /* a host's texture whose first row is the bottom of the picture */
    bool storable;       /* it can be bound as an image in a compute shader */
    bool contents_lost;  /* a context loss zeroed it, and nothing has written to it since */
    uint64_t reserved[6];
    bool has_own_mipmaps; /* a level past 0 has been filled by other means than generating it */
    bool reserved_flags[7];
    /* Rises whenever the pixels may have changed. A host may change a wrapped texture at any time,
     * or one whose GL name or whose target's it has asked for, so theirs rises at each asking. */
    uint64_t revision;
} gso_texture_info;

/* A box of pixels in one level. A size of 0 reaches to the end, so all zeroes is all of level 0. */
typedef struct gso_texture_region {
    int level;
    int x, y, z; /* z is the layer, face or slice */
    int width, height, depth;
    size_t row_stride; /* bytes between rows in the CPU memory or buffer. Default: packed */
    uint64_t reserved[2];
} gso_texture_region;

GSO_API gso_texture gso_texture_create(gso_context *ctx, const gso_texture_desc *desc);

/* Makes the handle stale at once. The storage lives on while another object uses it. */
GSO_API gso_result gso_texture_destroy(gso_context *ctx, gso_texture texture);

/* A second, internal handle to the same storage, for an object that must keep it alive. */
GSO_API gso_texture gso_texture_share(gso_context *ctx, gso_texture texture);

GSO_API gso_result gso_texture_get_info(gso_context *ctx, gso_texture texture,
                                        gso_texture_info *info);

/* Changes what the stored values are said to mean, not the values. A default leaves that tag. */
GSO_API gso_result gso_texture_retag(gso_context *ctx, gso_texture texture,
                                     gso_color_space color_space, gso_alpha_mode alpha_mode);

/* Replace all of level 0, or a region. `size` is the size of `data`, and must be enough. */
GSO_API gso_result gso_texture_write(gso_context *ctx, gso_texture texture, const void *data,
                                     size_t size);
GSO_API gso_result gso_texture_write_region(gso_context *ctx, gso_texture texture,
                                            const gso_texture_region *region, const void *data,
                                            size_t size);

/* As gso_texture_write_region(), but through a staging buffer, so that the transfer runs beside
 * the program and waits for no earlier use of the texture. `data` is free again on return. */
GSO_API gso_result gso_texture_write_async(gso_context *ctx, gso_texture texture,
                                           const gso_texture_region *region, const void *data,
                                           size_t size);

/* Read all of level 0, or a region, of any uncompressed format. These wait for the GPU. */
GSO_API gso_result gso_texture_read(gso_context *ctx, gso_texture texture, void *data, size_t size);
GSO_API gso_result gso_texture_read_region(gso_context *ctx, gso_texture texture,
                                           const gso_texture_region *region, void *data,
                                           size_t size);

/* Recomputes every level from level 0. The format must be one that is rendered and filtered. */
GSO_API gso_result gso_texture_generate_mipmaps(gso_context *ctx, gso_texture texture);

/* Copies between two textures of one renderable colour format, on the GPU. `to` gives the level
 * and corner, and its size is ignored. A NULL region is all zeroes. */
GSO_API gso_result gso_texture_copy(gso_context *ctx, gso_texture destination,
                                    const gso_texture_region *to, gso_texture source,
                                    const gso_texture_region *from);

/* Copy between a colour texture and a buffer, on the GPU. `offset` is a multiple of the size of a
 * pixel. Every profile copies to a buffer from RGBA8, RGBA32UI and RGBA32I; where a driver cannot
 * from another format, the result is GSO_ERROR_UNSUPPORTED. */
GSO_API gso_result gso_texture_copy_from_buffer(gso_context *ctx, gso_texture texture,
                                                const gso_texture_region *region, gso_buffer buffer,
                                                size_t offset);
GSO_API gso_result gso_texture_copy_to_buffer(gso_context *ctx, gso_texture texture,
                                              const gso_texture_region *region, gso_buffer buffer,
                                              size_t offset);

GSO_END_DECLARATIONS

#endif
