/* Small sprite textures, copied side by side into a page so that any number of them share a draw.
 * The copies are exact, and are made inside the open pass. Nothing here fails: a texture that
 * cannot be packed is drawn from where it is. */
#ifndef GESSO_CANVAS_SPRITE_ATLAS_H
#define GESSO_CANVAS_SPRITE_ATLAS_H

#include "base/cache.h"
#include "canvas/shelves.h"

#include <gesso/texture.h>

typedef struct gso_sprite_page {
    gso_texture texture; /* replaced when the page grows */
    uint64_t storage_id;
    int side;
    gso_shelves shelves;
    gso_cache entries;  /* by the storage id of their source */
    uint64_t used_area; /* of the entries that were drawn in this period */
    int idle_periods;
    bool is_full;
} gso_sprite_page;

/* Starts zeroed. */
typedef struct gso_sprite_atlas {
    gso_sprite_page pages[2]; /* RGBA8, and RGBA16F for premultiplied copies */
    uint64_t canvas_count;
    bool is_wanted;  /* the canvas sets it on meeting many textures; until then none is packed */
    bool has_failed; /* which ends the packing until it is cleared */
} gso_sprite_atlas;

/* The page that holds the texture's present pixels, and their place in it; or NULL. */
const gso_sprite_page *gso_sprite_atlas_find(gso_context *ctx, gso_sprite_atlas *atlas,
                                             gso_texture texture, const gso_texture_info *info,
                                             gso_rect *place);

/* Now and then, frees a page that is idle, or full of what is no longer drawn. */
void gso_sprite_atlas_end_canvas(gso_context *ctx, gso_sprite_atlas *atlas);

void gso_sprite_atlas_clear(gso_context *ctx, gso_sprite_atlas *atlas);

#endif
