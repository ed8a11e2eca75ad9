/* A shadow tile: a square of the atlas, and what was drawn in it. It is kept from render to render,
 * and drawn again only when its view, or a caster in it, has changed. */
#ifndef GESSO_SCENE_RENDER_SHADOW_TILE_H
#define GESSO_SCENE_RENDER_SHADOW_TILE_H

#include "scene/render/shadows/receivers.h"

typedef struct gso_render_job gso_render_job;

enum {
    GSO_SHADOW_BORDER_TEXELS = 4, /* room for the filter and the bias */
    GSO_MOST_TILE_MATERIALS = 16
};

/* Where a light looks. Its near and far planes are fitted to the casters when it is drawn. */
typedef struct gso_shadow_view {
    gso_precise_point origin;
    vec3s axis;
    float half_width; /* in perspective, at a depth of 1 */
    float reach;      /* the depth beyond which nothing is lit */
    uint32_t perspective;
    uint32_t layers;
    uint32_t has_receivers; /* without them, anything may read it */
    gso_receivers receivers;
} gso_shadow_view;

static_assert(sizeof(gso_shadow_view) == 47 * sizeof(float), "a cache key must have no padding");

/* In texels of one layer of the atlas. */
typedef struct gso_shadow_square {
    int layer;
    int x;
    int y;
    int size;
} gso_shadow_square;

typedef struct gso_shadow_tile {
    bool valid;
    bool has_copies; /* that buffers place, which may change unseen */
    gso_shadow_square square;
    gso_shadow_view view;
    gso_depth_range planes;
    gso_frustum frustum;
    /* Those that decided its pixels. A caster that goes makes the tile invalid before these are
     * read again. With more than there is room for, it depends on all that any caster has. */
    const gso_material_data *materials[GSO_MOST_TILE_MATERIALS];
    size_t material_count;
    uint64_t material_hash;
} gso_shadow_tile;

/* Whether the tile has what drawing this view would give it. */
bool gso_shadow_tile_holds(const gso_render_job *job, const gso_shadow_tile *tile,
                           const gso_shadow_view *view);

gso_result gso_shadow_tile_draw(gso_render_job *job, gso_shadow_tile *tile,
                                const gso_shadow_view *view);

/* From offsets from its view's origin to clip space. */
mat4s gso_shadow_tile_matrix(const gso_shadow_tile *tile);

/* Makes the tile invalid if a caster may have changed within this box. */
void gso_shadow_tile_note_change(gso_shadow_tile *tile, const gso_bounds *box);

#endif
