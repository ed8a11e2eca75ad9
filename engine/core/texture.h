#ifndef GESSO_CORE_TEXTURE_H
#define GESSO_CORE_TEXTURE_H

#include "core/contents.h"
#include "core/hazard.h"
#include "core/object.h"

enum {
    GSO_MAX_TEXTURE_LEVELS = 31
};

/* With keep_copy: the levels that the CPU has written, as it gave them. */
typedef struct gso_texture_copy_store {
    unsigned char *levels[GSO_MAX_TEXTURE_LEVELS];
    bool mipmaps_generated;
} gso_texture_copy_store;

typedef struct gso_bindless_texture {
    uint32_t key; /* of its way of sampling */
    gso_gl_bindless gl;
} gso_bindless_texture;

typedef struct gso_texture_data {
    gso_gl_texture gl;
    unsigned features; /* gso_format_feature flags */
    unsigned read_as;  /* a bit for each gso_channel_type that a shader may declare it with */
    gso_color_space color_space;
    gso_alpha_mode alpha_mode;
    bool bottom_up;
    bool has_own_mipmaps;
    bool has_generated_mipmaps; /* at any time */
    uint32_t wrap_count;        /* rises when a host's texture is rewrapped */
    gso_hazard hazard;
    gso_contents contents;
    gso_texture_copy_store *copy;
    gso_texture_reload_fn reload;
    gso_bindless_texture *bindless;
    size_t bindless_count;
    size_t bindless_capacity;
} gso_texture_data;

extern const gso_core_type gso_texture_type;

/* A texture that can be used now, or NULL with the error set. Does not check the context. */
gso_texture_data *gso_texture_get(gso_context *ctx, gso_texture texture);

void gso_texture_release_bindless(gso_context *ctx, gso_texture_data *texture);

/* Takes it back to what a reload function first finds: its kept copy, or zeroes. */
gso_result gso_texture_reset(gso_context *ctx, gso_texture_data *texture);

/* Checks the kind, format, sizes and tags of a desc, and fills in `shape` from them. Messages are
 * about `object`. */
gso_result gso_texture_take_shape(gso_context *ctx, const void *object,
                                  const gso_texture_desc *desc, gso_texture_data *shape);

gso_color_space gso_default_color_space(gso_format format);
gso_result gso_check_tags(gso_context *ctx, const void *object, gso_color_space color_space,
                          gso_alpha_mode alpha_mode);

/* A region that has been checked, and how its pixels lie in memory or a buffer. */
typedef struct gso_transfer {
    gso_texture_region region; /* no field is left at its default */
    size_t row_size;           /* of pixels, or of compressed blocks */
    size_t row_count;          /* in one layer */
    size_t size;               /* from the first byte to the last */
} gso_transfer;

/* `region` may be NULL. `action` names the access in messages. */
gso_result gso_transfer_resolve(gso_context *ctx, const gso_texture_data *texture,
                                const gso_texture_region *region, const char *action,
                                gso_transfer *transfer);
gso_result gso_transfer_check_memory(gso_context *ctx, const gso_texture_data *texture,
                                     const gso_transfer *transfer, const void *data, size_t size);

/* Where a row is in memory, counting through the layers in the order that GL stores them. */
size_t gso_transfer_row_offset(const gso_transfer *transfer, size_t row, bool bottom_up);

/* The region in GL's terms, which differ for a texture that is bottom up. */
gso_texture_region gso_transfer_stored_region(const gso_texture_data *texture,
                                              const gso_transfer *transfer);

/* Whether GL can step through the rows by itself, and if so the row length to give it. */
bool gso_transfer_row_length(const gso_texture_data *texture, const gso_transfer *transfer,
                             int *row_length);

/* Uploads, without touching the kept copy or checking anything. */
gso_result gso_texture_upload(gso_context *ctx, gso_texture_data *texture,
                              const gso_transfer *transfer, const void *data);

/* Reading is in two steps. The GPU delivers packed rows, perhaps in a wider format, and then the
 * CPU narrows them and puts each in its place. */
gso_result gso_texture_delivered_format(gso_context *ctx, const gso_texture_data *texture,
                                        gso_format *delivered);
gso_result gso_texture_deliver(gso_context *ctx, gso_texture texture,
                               const gso_texture_region *stored_region, gso_format delivered,
                               gso_gl_pixels destination);

typedef struct gso_repacking {
    gso_transfer transfer;
    gso_format delivered;
    gso_format format;
    bool bottom_up;
} gso_repacking;

void gso_repack(const gso_repacking *repacking, const void *delivered, void *pixels);

#endif
