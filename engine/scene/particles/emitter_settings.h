/* An emitter's desc, checked and with its defaults filled in. */
#ifndef GESSO_SCENE_PARTICLES_EMITTER_SETTINGS_H
#define GESSO_SCENE_PARTICLES_EMITTER_SETTINGS_H

#include "scene/particles/curves.h"

typedef struct gso_emitter_settings {
    /* Every optional has its value, and `direction` and `spin_axis` have unit length or none. Its
     * handles are the caller's, and may have gone stale. */
    gso_emitter_desc desc;
    gso_life_curve sizes;
    gso_life_curve colors;
} gso_emitter_settings;

gso_result gso_emitter_settings_read(gso_context *ctx, const gso_emitter_desc *desc,
                                     gso_emitter_settings *settings);

/* Whether particles are quads with the built-in material. */
static inline bool gso_emitter_has_own_look(const gso_emitter_desc *desc)
{
    return !desc->mesh.id && !desc->material.id;
}

/* The built-in material stretches a quad itself, so that it stays round when seen end on. */
static inline bool gso_emitter_stretches_by_scale(const gso_emitter_desc *desc)
{
    return desc->stretch > 0.0f && !gso_emitter_has_own_look(desc);
}

#endif
