/* A premultiplied copy of a texture whose alpha is straight. Filtering the original would mix in
 * the colour of its transparent texels, and it cannot be changed, since an opaque material shows
 * them. All the materials that need a copy of one texture share it. */
#ifndef GESSO_SCENE_ASSETS_PREMULTIPLIED_H
#define GESSO_SCENE_ASSETS_PREMULTIPLIED_H

#include "base/list.h"

#include <gesso/texture.h>

typedef struct gso_premultiplied_copy {
    gso_link link;
    gso_list *list;
    size_t user_count;
    gso_texture original;
    uint64_t storage_id; /* these two are the original's */
    uint64_t revision;
    gso_texture texture;
} gso_premultiplied_copy;

/* Whether the texture has a use for a copy, and the device can make one. */
bool gso_premultiplied_suits(const gso_context *ctx, const gso_texture_info *original);

/* Releasing NULL does nothing. */
gso_result gso_premultiplied_acquire(gso_context *ctx, gso_texture original,
                                     gso_premultiplied_copy **copy);
void gso_premultiplied_release(gso_context *ctx, gso_premultiplied_copy *copy);

/* Draws the copy if the original has changed. */
gso_result gso_premultiplied_update(gso_context *ctx, gso_premultiplied_copy *copy);

#endif
