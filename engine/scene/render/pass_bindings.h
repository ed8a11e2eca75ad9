/* What the mesh shaders read in a pass, whichever rasteriser runs them. */
#ifndef GESSO_SCENE_RENDER_PASS_BINDINGS_H
#define GESSO_SCENE_RENDER_PASS_BINDINGS_H

#include "scene/render/pass.h"

enum {
    GSO_MOST_ENGINE_BINDINGS = 48
};

/* Those of the whole pass come first, and are set once. */
typedef struct gso_pass_bindings {
    const gso_render_job *job;
    int count;
    int pass_count;
    gso_binding
        items[GSO_MOST_ENGINE_BINDINGS + GSO_MAX_MATERIAL_TEXTURES + GSO_MAX_MATERIAL_BINDINGS];
} gso_pass_bindings;

static inline void gso_pass_bindings_add(gso_pass_bindings *bindings, gso_binding binding)
{
    assert(bindings->count < GSO_COUNT(bindings->items));
    bindings->items[bindings->count++] = binding;
}

gso_pass_features gso_scene_pass_features(const gso_render_job *job, const gso_scene_pass *pass);

void gso_pass_bindings_start(gso_pass_bindings *bindings, const gso_render_job *job,
                             const gso_scene_pass *pass, gso_pass_features features);

/* Drops those of the state before, and adds the tables of a mesh that deforms. */
void gso_pass_bindings_start_state(gso_pass_bindings *bindings, const gso_draw_state *state);

/* Its textures and the bindings of its own GLSL, but not its block. */
void gso_pass_bindings_add_material(gso_pass_bindings *bindings, const gso_material_data *material);

#endif
