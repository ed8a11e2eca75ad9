/* Which squares of the atlas each lamp has. A layer is a quadtree, and a tile of level n has a side
 * of the resolution over 2^n.
 *
 * Sizes are settled among all the lamps that any recent view has used, each by the most that those
 * views have asked for. So views that take turns agree, and leave each other's tiles alone. */
#ifndef GESSO_SCENE_RENDER_LAMP_TILES_H
#define GESSO_SCENE_RENDER_LAMP_TILES_H

#include "scene/render/blocks.h"
#include "scene/render/shadows/tile.h"

enum {
    GSO_MAX_LAMP_LAYERS = GSO_MAX_SPOT_SHADOWS,
    GSO_MAX_KEPT_LAMPS = 2 * GSO_MAX_SHADOWED_LAMPS
};

typedef struct gso_kept_lamp {
    uint32_t slot; /* of its node */
    uint32_t layers;
    int face_count; /* 1, or a cube's */
    int level;      /* of its tiles, or -1 before it has any */
    uint64_t last_use;
    bool takes_room;
    float demands[2]; /* the most texels across a tile, in the period of that use and before */
    int cells[GSO_MOST_LAMP_FACES]; /* where each tile starts in the quadtrees, or -1 */
    gso_bounds reach;
    gso_shadow_tile faces[GSO_MOST_LAMP_FACES];
} gso_kept_lamp;

typedef struct gso_lamp_tiles {
    gso_kept_lamp *items;
    size_t count;
    size_t capacity;
} gso_lamp_tiles;

/* How many layers suit the scene's lamps, and how many lamps those have room for at the least. */
int gso_lamp_tiles_layers(const gso_render_job *job, int resolution);
int gso_lamp_tiles_room(const gso_render_job *job);

typedef struct gso_lamp_request {
    uint32_t slot;
    int face_count;
    float demand;    /* about how many texels it needs across a tile */
    bool takes_room; /* it has the largest tiles that there is room for, whatever its demand */
} gso_lamp_request;

/* Gives the lamp's index among the items. */
gso_result gso_lamp_tiles_ask(const gso_render_job *job, gso_lamp_request request, size_t *index);

/* Gives every lamp that this view has asked for its squares. A tile that moves becomes invalid. */
void gso_lamp_tiles_arrange(const gso_render_job *job);

void gso_lamp_tiles_note_changes(gso_lamp_tiles *lamps, const gso_change_log *changes);

#endif
