/* The lighting atlas of a render with bounce light or reflection probes, which have no texture unit
 * of their own. It starts with a copy of the environment's atlas. A slot of six layers follows for
 * each probe, and then the pages of the bounce light. */
#ifndef GESSO_SCENE_RENDER_INDIRECT_COMBINED_ATLAS_H
#define GESSO_SCENE_RENDER_INDIRECT_COMBINED_ATLAS_H

#include "scene/render/indirect/bounce_light.h"

typedef struct gso_render_job gso_render_job;

/* Starts zeroed. What it holds is known by the storage ids of the textures that it came from. */
typedef struct gso_combined_atlas {
    gso_texture texture;
    int slot_count; /* these two only grow */
    int page_count;
    uint64_t environment;
    uint64_t slots[GSO_MAX_REFLECTION_PROBES];
    uint64_t bounce_light;
} gso_combined_atlas;

/* Replaces the job's lighting atlas, and fills in the probes' part of its block. */
gso_result gso_combined_atlas_provide(gso_render_job *job);

#endif
