/* What each part of the view builds with, and draws into. */
#ifndef WICK_VIEW_STAGE_H
#define WICK_VIEW_STAGE_H

#include "art/levels.h"
#include "view/materials.h"
#include "view/quality.h"

#include <gesso/particles.h>

/* A node's layer says which views have it, besides the camera's. */
enum {
    LAYER_STILL = 1 << 0,   /* the bake of bounce light, and the sea's mirror */
    LAYER_SCENERY = 1 << 1, /* the mirror */
    LAYER_LIGHTS = 1 << 2,  /* the bake */
    LAYER_DETAIL = 1 << 3,  /* neither */
    LAYER_HERO = 1 << 4     /* it casts the torches' shadows, with what is still */
};

typedef struct stage {
    gso_context *ctx;
    gso_scene scene;
    const quality *quality;
    const layout *scenery;
    materials materials;
    builder *builder; /* these two are freed once it has loaded */
    survey *ground;
} stage;

static inline gso_node stage_add(const stage *self, const gso_node_desc *desc)
{
    return gso_node_create(self->ctx, self->scene, desc);
}

static inline gso_node stage_add_emitter(const stage *self, gso_node parent, gso_vec3 position,
                                         gso_emitter_desc effect)
{
    const gso_node node =
        stage_add(self, &(gso_node_desc){parent, .position = position, .layers = LAYER_DETAIL,
                                         .casts_no_shadow = true});
    gso_node_set_emitter(self->ctx, node, &effect);
    return node;
}

/* With levels of detail. */
static inline gso_mesh stage_model(const stage *self, recipe model)
{
    return create_with_levels(self->builder, &model, self->quality->coarseness);
}

/* Without them. */
static inline gso_mesh stage_mesh(const stage *self, recipe model)
{
    self->builder->tolerance = model.tolerance * self->quality->coarseness;
    model.add(self->builder, model.variant);
    return builder_finish(self->builder, model.label);
}

static inline gso_quat facing(float heading)
{
    return gso_quat_from_euler(heading, 0.0f, 0.0f);
}

/* The data of a node whose material has shaders/paint.glsl. */
static inline gso_vec4 dye(uint32_t color)
{
    const gso_color value = linear(color);
    return (gso_vec4){value.r, value.g, value.b, 1.0f};
}

#endif
