/* The compositor. Calls describe pictures in a graph and do no GPU work; rendering one plans the
 * fewest passes that make it.
 *
 *     gso_graph_clear(ctx, graph);
 *     gso_picture picture = gso_picture_from_texture(ctx, graph, scene_colors);
 *     picture = gso_picture_bloom(ctx, picture, &(gso_bloom_desc){.intensity = GSO_GIVEN(glow)});
 *     picture = gso_picture_tone_map(ctx, picture, NULL);
 *     gso_result result = gso_picture_render(ctx, picture, &(gso_output_desc){.target = window});
 *
 * Describe it anew for every frame: shaders are cached by the shape of the graph, with its numbers
 * as uniforms, and memory is reused. The operations are in picture_layers.h, picture_geometry.h,
 * picture_filters.h, picture_color.h and effect.h. For all of them:
 *
 * - A NULL desc means the defaults.
 * - A failure gives a picture whose `id` is 0. Using that repeats the graph's first error, so a
 *   chain of calls needs only its last result checked.
 * - `space` is the colour space the operation works in, and pictures are converted as needed. Data
 *   is never converted, and GSO_COLOR_SPACE_DATA filters any picture's values as they are. */
#ifndef GESSO_GRAPH_H
#define GESSO_GRAPH_H

#include <gesso/image.h>
#include <gesso/kernel.h>

GSO_BEGIN_DECLARATIONS

/* No side of a picture, and no offset, may be larger. */
#define GSO_MAX_PICTURE_SIZE (1 << 24)

typedef struct gso_graph {
    uint64_t id;
} gso_graph;

/* A description of pixels. It never changes, may be used any number of times within its graph, and
 * is not destroyed on its own. */
typedef struct gso_picture {
    uint64_t id;
    gso_graph graph;
} gso_picture;

typedef struct gso_graph_desc {
    const char *label;
    bool internal;
    uint64_t reserved[8];
} gso_graph_desc;

GSO_API gso_graph gso_graph_create(gso_context *ctx, const gso_graph_desc *desc);
GSO_API gso_result gso_graph_destroy(gso_context *ctx, gso_graph graph);

/* Makes all its pictures stale and lets go of what they used. It keeps its memory. */
GSO_API gso_result gso_graph_clear(gso_context *ctx, gso_graph graph);

/* Level 0 of a 2D texture, as it is when the picture is rendered. The graph keeps the texture
 * alive. Any format will do but the integer ones; one channel counts as grey. */
GSO_API gso_picture gso_picture_from_texture(gso_context *ctx, gso_graph graph,
                                             gso_texture texture);

/* An image of any size. Each render uploads the parts it needs, so the pixels must stay valid until
 * then. For an image that is used in every frame, make a texture. */
GSO_API gso_picture gso_picture_from_image(gso_context *ctx, gso_graph graph,
                                           const gso_image *image);

/* The same for an image file, whose pixels the graph owns. */
GSO_API gso_picture gso_picture_load(gso_context *ctx, gso_graph graph, const char *path);

/* One colour all over: sRGB, with straight alpha. */
GSO_API gso_picture gso_picture_from_color(gso_context *ctx, gso_graph graph, int width, int height,
                                           gso_color color);

typedef struct gso_picture_info {
    int width;
    int height;
    uint64_t reserved[4];
} gso_picture_info;

GSO_API gso_result gso_picture_get_info(gso_context *ctx, gso_picture picture,
                                        gso_picture_info *info);

/* Called after each tile. Returning false cancels the render, which leaves its output part done.
 * It must not use the context. */
typedef bool (*gso_progress_fn)(void *user, uint64_t done, uint64_t total);

/* Give one of `texture`, `target` and `image`. The picture is converted by that one's tags. */
typedef struct gso_output_desc {
    gso_texture texture; /* level 0 of a 2D texture, which the picture may itself be made from */
    gso_target target;
    const gso_image *image; /* of any size, in RGBA8, RGBA16, RGBA16F or RGBA32F */
    /* Where the picture's top left corner goes. What falls outside the output is not computed, and
     * what the picture does not cover is kept. */
    int x;
    int y;
    bool blend; /* lays the picture over a texture's or target's contents, in place of replacing */
    /* Keeps intermediate pictures as 32-bit floats. They are anyway wherever a source or the output
     * is that deep, or a blend mode needs it; otherwise they are 16-bit floats. */
    bool full_precision;
    /* Work that would need more GPU memory than this is cut into tiles, as is work past the
     * texture size limit. Default: 1 GiB */
    uint64_t max_bytes;
    gso_lowering lowering; /* of every pass */
    gso_progress_fn progress;
    void *progress_user;
    uint64_t reserved[8];
} gso_output_desc;

/* Gives the work to the GPU; only output to an image waits for it. Within a pass, it cannot touch
 * the textures that the pass draws into. */
GSO_API gso_result gso_picture_render(gso_context *ctx, gso_picture picture,
                                      const gso_output_desc *desc);

/* Renders into a new image of straight alpha: sRGB in RGBA8 (the default) or RGBA16, linear in
 * RGBA16F or RGBA32F. It may outlive the context; free it with gso_image_free(). */
GSO_API gso_result gso_picture_to_image(gso_context *ctx, gso_picture picture, gso_format format,
                                        gso_image *image);

/* Renders into an image file, as gso_image_save() writes it. */
GSO_API gso_result gso_picture_save(gso_context *ctx, gso_picture picture, const char *path,
                                    const gso_image_save_desc *desc);

typedef struct gso_plan {
    uint64_t passes; /* over all tiles */
    uint64_t tiles;
    uint64_t peak_bytes;    /* GPU memory in intermediate pictures and uploads at any one time */
    uint64_t traffic_bytes; /* what the passes read and write, counting each pixel once a pass */
    uint64_t upload_bytes;
    uint64_t staged_bytes; /* CPU memory for intermediate pictures that no tile can reach across */
    uint64_t reserved[8];
} gso_plan;

/* What gso_picture_render() would do, without doing or compiling any of it. */
GSO_API gso_result gso_picture_plan(gso_context *ctx, gso_picture picture,
                                    const gso_output_desc *desc, gso_plan *plan);

GSO_END_DECLARATIONS

#endif
