/* What drawing needs to know of a scene's batches, in flat arrays that follow the batches as
 * they change. Culling reads these, and never a batch, a mesh or a material. */
#ifndef GESSO_SCENE_RENDER_DRAW_STATES_H
#define GESSO_SCENE_RENDER_DRAW_STATES_H

#include "scene/nodes/graph.h"
#include "scene/render/variants.h"
#include "scene/sort.h"

typedef struct gso_chosen_pipeline {
    gso_pass_features pass; /* that it was chosen for */
    gso_pipeline fronts;
    gso_pipeline backs;    /* drawn first, for a blended material with two sides; otherwise null */
    gso_pipeline coverage; /* drawn first, for a mask that chooses samples; otherwise null */
} gso_chosen_pipeline;

/* All that the commands of one draw call have in common. */
typedef struct gso_draw_state {
    const gso_material_data *material; /* NULL in a state for depth that needs none */
    const gso_mesh_data *mesh;         /* any one of its meshes; the only one, if it deforms */
    const gso_geometry_arena *arena;
    bool indexed;
    bool deforms;
    bool mirrored;
    bool double_sided;
    bool lit;
    gso_chosen_pipeline pipelines[2]; /* the latest; the second is for a state's depth prepass */
} gso_draw_state;

typedef enum gso_state_use {
    GSO_FOR_COLOR,
    GSO_FOR_DEPTH
} gso_state_use;

typedef struct gso_batch_record {
    uint32_t layers;
    uint8_t kinds[2];   /* a bit for each pass that draws it: in the lit view, and in the others */
    uint16_t bridge;    /* it is cheaper to draw this many unseen instances than to start again */
    uint32_t states[2]; /* these two are by gso_state_use */
    uint32_t orders[2]; /* of its first leaf, when all are sorted by state and then by batch */
    gso_range elements; /* indices of the arena, or without them vertices */
    uint32_t triangle_count;
    uint32_t shown_layers; /* `layers`, or none if it only casts a shadow */
} gso_batch_record;

/* What a batch is sorted by, and its state compared by. The pairs are by gso_state_use. */
typedef struct gso_batch_keys {
    const gso_material_data *materials[2];
    const void *geometry; /* its arena, or its mesh if that deforms */
    uint32_t material_keys[2];
    uint32_t geometry_key;
    uint32_t leaf_capacity;
    bool pbr;
    bool unmapped;
} gso_batch_keys;

typedef struct gso_draw_states {
    uint64_t revision;         /* of the batches */
    gso_batch_record *records; /* these two are by list_index */
    size_t record_capacity;
    gso_batch_keys *keys;
    size_t key_capacity;
    gso_draw_state *states; /* those for colour are first, in the order of their materials */
    size_t state_count;
    size_t color_state_count;
    size_t state_capacity;
    size_t order_count;   /* every leaf's place in either order is below this */
    gso_sort_item *order; /* scratch */
    size_t order_capacity;
    uint8_t kinds[2]; /* of all the records together */
    bool any_pbr;
    bool any_unmapped; /* a material that is not tone mapped */
} gso_draw_states;

/* Also finishes uploading any mesh that is not. */
gso_result gso_draw_states_update(gso_context *ctx, const gso_scene_graph *graph,
                                  gso_draw_states *states);
void gso_draw_states_free(gso_context *ctx, gso_draw_states *states);

gso_mesh_variant gso_draw_state_variant(const gso_draw_state *state, gso_pass_features pass);

static inline gso_shader_source gso_draw_state_surface(const gso_draw_state *state)
{
    return state->material ? state->material->state.desc.surface : (gso_shader_source){0};
}

gso_result gso_draw_state_pipelines(gso_context *ctx, gso_draw_state *state, gso_pass_features pass,
                                    const gso_chosen_pipeline **chosen);

#endif
