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

/* A state keeps those of its latest pass, and apart from them those of its prepass and its data. */
enum {
    GSO_KEPT_PIPELINES = 3
};

static inline int gso_kept_pipeline_of(gso_pass_features pass)
{
    return pass.kind == GSO_PASS_DATA ? 2 : pass.kind == GSO_PASS_DEPTH;
}

/* All that the commands of one draw call have in common. */
typedef struct gso_draw_state {
    const gso_material_data *material; /* NULL in a state for depth that needs none */
    const gso_mesh_data *mesh;         /* any one of its meshes; the only one, if it deforms */
    const gso_geometry_arena *arena;
    const gso_node_batch *copied; /* its one batch, if buffers place that's copies */
    bool indexed;
    bool deforms;
    bool mirrored;
    bool double_sided;
    bool lit;
    bool picked; /* its items are ranges of their list's picks */
    bool cross_fades;
    gso_chosen_pipeline pipelines[GSO_KEPT_PIPELINES];
} gso_draw_state;

typedef enum gso_state_use {
    GSO_FOR_COLOR,
    GSO_FOR_DEPTH
} gso_state_use;

/* What decides the passes that draw a batch. */
typedef enum gso_render_mode {
    GSO_MODE_LIT,
    GSO_MODE_LIT_IN_NO_ORDER,
    GSO_MODE_NOT_LIT,
    GSO_MODE_COUNT
} gso_render_mode;

/* A batch has one, which culling finds. If its mesh has levels of detail, that one is not drawn:
 * each level, the full mesh included, has two more, for its nodes that are steady and that fade. */
typedef struct gso_batch_record {
    uint32_t layers;
    uint16_t kinds[GSO_MODE_COUNT]; /* a bit for each pass that draws it */
    uint16_t bridge;    /* it is cheaper to draw this many unseen instances than to start again */
    uint32_t states[2]; /* these two are by gso_state_use */
    uint32_t orders[2]; /* of its first leaf, when all are sorted by state and then by batch */
    gso_range elements; /* indices of the arena, or without them vertices */
    uint32_t triangle_count;
    uint32_t shown_layers; /* `layers`, or none if it only casts a shadow */
    uint32_t first_level;  /* among the records; 0 without levels */
    uint32_t batch;        /* its list_index */
} gso_batch_record;

/* What a record draws. */
typedef struct gso_draw_source {
    const gso_node_batch *batch;
    gso_mesh_data *mesh;
    const gso_material_data *material; /* NULL for the default */
    bool picked;
    bool cross_fades;
} gso_draw_source;

/* What a record is sorted by, and its state compared by. The pairs are by gso_state_use. */
typedef struct gso_batch_keys {
    gso_draw_source source;
    const gso_material_data *materials[2];
    const void *geometry; /* its arena, its mesh if that deforms, or its copies */
    uint32_t material_keys[2];
    uint32_t geometry_key;
    uint32_t leaf_capacity;
    int draw_order;
    unsigned traits;
} gso_batch_keys;

/* What any of a scene's materials or meshes may ask of a render. */
typedef enum gso_scene_trait {
    GSO_HAS_PBR = 1 << 0,
    GSO_HAS_UNMAPPED = 1 << 1, /* a material that is not tone mapped */
    GSO_HAS_ADDED = 1 << 2,
    GSO_HAS_MULTIPLIED = 1 << 3,
    GSO_HAS_DATA_READER = 1 << 4,
    GSO_HAS_DEPTH_READER = 1 << 5,
    GSO_HAS_LIGHT_READER = 1 << 6, /* glass is one */
    GSO_HAS_SWAYING = 1 << 7,
    GSO_HAS_LEVELS = 1 << 8,
    GSO_HAS_DRAW_ORDER = 1 << 9
} gso_scene_trait;

typedef struct gso_draw_states {
    uint64_t revision;         /* of the batches */
    gso_batch_record *records; /* these two are by list_index, and those of levels follow */
    size_t record_count;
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
    uint16_t kinds[GSO_MODE_COUNT]; /* these two are of all the records together */
    unsigned traits;
} gso_draw_states;

/* Also finishes uploading any mesh that is not. */
gso_result gso_draw_states_update(gso_context *ctx, const gso_scene_graph *graph,
                                  gso_draw_states *states);
void gso_draw_states_free(gso_context *ctx, gso_draw_states *states);

/* state_pipelines.c */

gso_mesh_variant gso_draw_state_variant(const gso_draw_state *state, gso_pass_features pass);

static inline const gso_material_desc *gso_draw_state_functions(const gso_draw_state *state)
{
    return state->material ? &state->material->state.desc : NULL;
}

gso_result gso_draw_state_pipelines(gso_context *ctx, gso_draw_state *state, gso_pass_features pass,
                                    const gso_chosen_pipeline **chosen);

#endif
