/* An emitter: its settings, the births of its particles, and the node that draws them. */
#ifndef GESSO_SCENE_PARTICLES_EMITTER_H
#define GESSO_SCENE_PARTICLES_EMITTER_H

#include "scene/particles/births.h"
#include "scene/particles/companion.h"
#include "scene/particles/emitter_settings.h"

typedef struct gso_simulation gso_simulation;

typedef struct gso_emitter {
    gso_companion companion;
    gso_emitter_settings settings;
    gso_births births;
    uint32_t seed;

    gso_placement placement; /* of its node, as last seen */
    gso_placement stepped;   /* and at the end of the latest step, */
    bool has_stepped;        /* if there was one since it was made or cleared */
    bool has_begun;
    vec3s velocity; /* that new particles inherit */

    float mesh_radius; /* around the origin, of a particle of size 1 */
    bool is_sorted;
    bool bounds_are_stale;

    gso_simulation *simulation;
    gso_link in_simulation;
    bool has_slots; /* in the simulation's buffer, for the latest view */
} gso_emitter;

/* Creates the companion's node, with the mesh and material that the settings ask for. */
gso_result gso_emitter_dress(gso_context *ctx, gso_emitter *emitter, gso_scene scene);

/* From its mesh and material as they are now. */
float gso_emitter_mesh_radius(const gso_emitter *emitter);

/* Makes its own material's soft_distance follow its node's scale. */
gso_result gso_emitter_scale_softness(gso_context *ctx, const gso_emitter *emitter);

/* A place near its particles, which may be far from its node. */
gso_spot gso_emitter_whereabouts(const gso_emitter *emitter);

/* Around the particles as they are now, relative to `origin`. */
gso_bounds gso_emitter_measure(gso_emitter *emitter, gso_spot origin);

/* Takes one of a cohort's placements to the world. */
static inline gso_placement gso_emitter_locate(const gso_emitter *emitter,
                                               const gso_placement *birth)
{
    const gso_placement *node = &emitter->placement;
    if (!emitter->settings.desc.local_space) {
        return *birth;
    }
    const vec3s offset = gso_spot_offset((gso_spot){0}, birth->place);
    return (gso_placement){gso_spot_shift(node->place, glms_mat3_mulv(node->basis, offset)),
                           glms_mat3_mul(node->basis, birth->basis)};
}

#endif
