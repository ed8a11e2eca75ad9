/* Premultiplied copies of sprite textures that have straight alpha. The GPU's own filter reads a
 * copy in one tap, where the original takes four. Making one takes a pass, so it is done as a
 * canvas ends, and only if that canvas filtered many pixels the slow way. Nothing here fails: a
 * texture without a copy is drawn from where it is. */
#ifndef GESSO_CANVAS_PREMULTIPLIED_H
#define GESSO_CANVAS_PREMULTIPLIED_H

#include <gesso/pipeline.h>
#include <gesso/texture.h>

/* How many pixels a canvas must filter the slow way for its textures to be copied. */
#define GSO_SLOW_PIXELS_WORTH_COPIES 262144.0f

/* Starts zeroed. */
typedef struct gso_premultiplied_copies {
    struct gso_straight_texture *textures; /* in order of storage id */
    size_t count;
    size_t capacity;
    uint64_t bytes;
    uint64_t canvas_count;
    float slow_pixels; /* of this canvas, which counts them */
    gso_pipeline pipeline;
    bool has_failed; /* which ends the copying until it is cleared */
} gso_premultiplied_copies;

/* Notes that a straight texture is being drawn. Returns the copy of its present pixels, which is
 * valid until the canvas ends, or the null handle. */
gso_texture gso_premultiplied_find(gso_context *ctx, gso_premultiplied_copies *copies,
                                   gso_texture texture, const gso_texture_info *info);

/* Frees the copies that are idle or out of date, and unless a pass is open, makes new ones. */
void gso_premultiplied_end_canvas(gso_context *ctx, gso_premultiplied_copies *copies,
                                  bool pass_is_open);

void gso_premultiplied_clear(gso_context *ctx, gso_premultiplied_copies *copies);

#endif
