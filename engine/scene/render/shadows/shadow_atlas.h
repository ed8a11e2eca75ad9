/* The shadow atlas: one depth texture, whose layers are tiles. A tile is kept from render to
 * render, and drawn again only when its view, or a caster in it, has changed. */
#ifndef GESSO_SCENE_RENDER_SHADOW_ATLAS_H
#define GESSO_SCENE_RENDER_SHADOW_ATLAS_H

#include "scene/render/blocks.h"
#include "scene/render/shadows/receivers.h"

typedef struct gso_render_job gso_render_job;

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

typedef struct gso_shadow_tile {
    gso_target target;
    bool valid;
    uint64_t last_use; /* in renders */
    gso_shadow_view view;
    gso_frustum frustum;
    gso_mat4 view_projection; /* from offsets from the view's origin */
    /* Those that decided its pixels. A caster that goes makes the tile invalid before these are
     * read again. */
    const gso_material_data **materials;
    size_t material_count;
    size_t material_capacity;
    uint64_t material_hash;
} gso_shadow_tile;

typedef struct gso_shadow_atlas {
    gso_texture texture;
    gso_sampler sampler;
    int resolution;
    int tile_count;
    gso_shadow_tile tiles[GSO_MAX_SHADOW_TILES];
    gso_change_log changes;
} gso_shadow_atlas;

/* Gives the atlas this resolution, and at least this many tiles. */
gso_result gso_shadow_atlas_fit(const gso_render_job *job, int resolution, int tile_count);

/* Finds or draws a tile for each view, and puts its matrix in the job's block. */
gso_result gso_shadow_atlas_provide(gso_render_job *job, const gso_shadow_view *views, int count,
                                    int *tiles);

void gso_shadow_atlas_free(gso_context *ctx, gso_shadow_atlas *atlas);

#endif
