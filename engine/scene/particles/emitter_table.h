/* What the kernels are told of the emitters in view: a table of texels, made anew for each view.
 * It opens with an entry for each emitter. shaders/scene/particles/table.glsl reads it. */
#ifndef GESSO_SCENE_PARTICLES_EMITTER_TABLE_H
#define GESSO_SCENE_PARTICLES_EMITTER_TABLE_H

#include "scene/particles/emitter.h"

typedef struct gso_emitter_entry {
    uint32_t first_slot;
    uint32_t particle_count;
    uint32_t first_texel; /* of its settings, which its cohorts follow */
    uint32_t cohort_count;
} gso_emitter_entry;

/* The most texels that an emitter can need, with its entry. */
size_t gso_emitter_most_texels(const gso_emitter *emitter);

/* Writes its settings and cohorts, and returns how many texels that took. */
size_t gso_emitter_write_texels(const gso_emitter *emitter, vec3s forward, void *texels);

#endif
