#include "scene/render/draw_states.h"

#include "base/error.h"
#include "base/numbers.h"
#include "scene/assets/assets.h"
#include "scene/nodes/depths.h"

#include <gesso/capabilities.h>

/* Drawing about this many vertices costs as much as one more command, and as one more call. */
enum {
    COMMAND_VERTICES = 32,
    CALL_VERTICES = 2048
};

enum {
    FEWEST_GROUPED_BATCHES = 32
};

typedef struct state_builder {
    gso_context *ctx;
    const gso_scene_graph *graph;
    gso_draw_states *built;
    const gso_material_data *default_material;
} state_builder;

/* Comes before material_of(). The default material is made only if a batch has it. */
static gso_result find_material(state_builder *builder, const gso_node_batch *batch)
{
    if (batch->key.material || builder->default_material) {
        return GSO_OK;
    }
    builder->default_material = gso_assets_default_material(builder->ctx);
    return builder->default_material ? GSO_OK : gso_scene_last_result(builder->ctx);
}

static const gso_material_data *material_of(const state_builder *builder,
                                            const gso_node_batch *batch)
{
    return batch->key.material ? batch->key.material : builder->default_material;
}

static uint8_t kinds_of(const gso_node_batch *batch, const gso_material_features *material,
                        bool lit_view)
{
    const unsigned shadow = gso_batch_casts(batch) ? 1U << GSO_PASS_SHADOW : 0;
    if (material->transmission && lit_view) {
        return (uint8_t)(shadow | 1U << GSO_PASS_GLASS);
    }
    if (material->transparency == GSO_TRANSPARENCY_BLEND) {
        return (uint8_t)(shadow | 1U << GSO_PASS_BLENDED);
    }
    const bool solid = !gso_material_cuts(material) && !material->has_surface &&
                       gso_primitive_has_faces(batch->key.mesh->layout.primitive);
    return (uint8_t)(shadow | 1U << GSO_PASS_OPAQUE | (solid ? 1U << GSO_PASS_DEPTH : 0));
}

static gso_result write_record(state_builder *builder, const gso_node_batch *batch)
{
    gso_context *ctx = builder->ctx;
    GSO_TRY(find_material(builder, batch));
    gso_mesh_data *mesh = batch->key.mesh;
    if (!gso_mesh_is_uploaded(mesh)) {
        size_t budget = SIZE_MAX;
        GSO_TRY(gso_mesh_upload(ctx, mesh, &budget));
    }
    const gso_mesh_layout *layout = &mesh->layout;
    const gso_material_features *material = &material_of(builder, batch)->state.features;
    const size_t bridged_vertices =
        gso_context_capabilities(ctx)->multi_draw ? COMMAND_VERTICES : CALL_VERTICES;
    const gso_batch_record record = {
        .layers = batch->key.layers,
        .kinds = {kinds_of(batch, material, true), kinds_of(batch, material, false)},
        .bridge = (uint16_t)(bridged_vertices / gso_max_size(layout->vertex_count, 1)),
        .elements = {layout->index_count ? mesh->place.indices.first : mesh->place.vertices.first,
                     (uint32_t)gso_mesh_element_count(layout)},
        .triangle_count = (uint32_t)gso_mesh_triangle_count(layout),
        .shown_layers = gso_batch_shown_layers(batch),
    };
    builder->built->records[batch->list_index] = record;
    return GSO_OK;
}

static gso_draw_state state_of(const state_builder *builder, const gso_node_batch *batch,
                               gso_state_use use)
{
    const gso_material_data *material = material_of(builder, batch);
    const gso_material_features *features = &material->state.features;
    return (gso_draw_state){
        .material = use == GSO_FOR_COLOR || gso_material_cuts(features) ? material : NULL,
        .mesh = batch->key.mesh,
        .arena = batch->key.mesh->place.arena,
        .indexed = batch->key.mesh->layout.index_count > 0,
        .deforms = gso_mesh_deforms(batch->key.mesh),
        .mirrored = (batch->key.flags & GSO_NODE_MIRRORED) != 0,
        .double_sided = features->double_sided,
        .lit = use == GSO_FOR_COLOR && features->shading != GSO_SHADING_UNLIT,
    };
}

/* Equal for states that can share a draw, if their materials are. */
static uint32_t geometry_key(const gso_draw_state *state)
{
    const gso_mesh_data *mesh = state->mesh;
    const uint32_t source = state->deforms ? mesh->serial : state->arena->serial;
    return source << 6 | (uint32_t)mesh->layout.primitive << 3 | (uint32_t)state->indexed << 2 |
           (uint32_t)state->double_sided << 1 | state->mirrored;
}

static void write_keys(const state_builder *builder, const gso_node_batch *batch)
{
    gso_batch_keys *keys = &builder->built->keys[batch->list_index];
    for (gso_state_use use = GSO_FOR_COLOR; use <= GSO_FOR_DEPTH; use++) {
        const gso_draw_state state = state_of(builder, batch, use);
        keys->materials[use] = state.material;
        keys->material_keys[use] =
            state.material && batch->key.material ? state.material->serial + 1 : 0;
        keys->geometry = state.deforms ? (const void *)state.mesh : state.arena;
        keys->geometry_key = geometry_key(&state);
    }
    keys->leaf_capacity = gso_leaf_count(batch->capacity, batch->leaf_shift);
    keys->pbr = material_of(builder, batch)->state.features.shading == GSO_SHADING_PBR;
    keys->unmapped = material_of(builder, batch)->state.features.no_tone_map;
}

static bool can_share(const gso_batch_keys *first, const gso_batch_keys *second, gso_state_use use)
{
    return first->materials[use] == second->materials[use] && first->geometry == second->geometry &&
           first->geometry_key == second->geometry_key;
}

/* Of two surfaces at one depth, the material that was created later shows. The default is first.
 * Within a material the later batch shows, unless there are enough to be worth grouping. */
static void sort_batches(const state_builder *builder, gso_state_use use)
{
    const gso_scene_graph *graph = builder->graph;
    gso_sort_item *order = builder->built->order;
    const bool grouped = use == GSO_FOR_DEPTH || graph->batch_count > FEWEST_GROUPED_BATCHES;
    for (uint32_t i = 0; i < graph->batch_count; i++) {
        order[i] = (gso_sort_item){grouped ? builder->built->keys[i].geometry_key : 0, i};
    }
    gso_sort_items(order, graph->batch_count);
    for (size_t i = 0; i < graph->batch_count; i++) {
        order[i].key = builder->built->keys[order[i].index].material_keys[use];
    }
    gso_sort_items(order, graph->batch_count);
}

static gso_result add_states(state_builder *builder, gso_state_use use)
{
    gso_draw_states *built = builder->built;
    const gso_batch_keys *previous = NULL;
    built->order_count = 0;
    sort_batches(builder, use);
    for (size_t i = 0; i < builder->graph->batch_count; i++) {
        const uint32_t index = built->order[i].index;
        const gso_batch_keys *keys = &built->keys[index];
        if (!previous || !can_share(previous, keys, use)) {
            GSO_TRY(GSO_GROW(builder->ctx, built->states, built->state_capacity,
                             built->state_count + 1));
            GSO_TRY(find_material(builder, builder->graph->batches[index]));
            built->states[built->state_count++] =
                state_of(builder, builder->graph->batches[index], use);
        }
        built->records[index].states[use] = (uint32_t)built->state_count - 1;
        built->records[index].orders[use] = (uint32_t)built->order_count;
        built->order_count += keys->leaf_capacity;
        previous = keys;
    }
    return GSO_OK;
}

gso_result gso_draw_states_update(gso_context *ctx, const gso_scene_graph *graph,
                                  gso_draw_states *states)
{
    /* A trim frees the default material, and these with it. */
    if (states->revision == graph->batch_revision) {
        return GSO_OK;
    }
    states->state_count = 0;
    states->any_pbr = false;
    states->any_unmapped = false;
    memset(states->kinds, 0, sizeof states->kinds);
    GSO_TRY(GSO_GROW(ctx, states->records, states->record_capacity, graph->batch_count));
    GSO_TRY(GSO_GROW(ctx, states->keys, states->key_capacity, graph->batch_count));
    GSO_TRY(GSO_GROW(ctx, states->order, states->order_capacity, 2 * graph->batch_count));
    state_builder builder = {ctx, graph, states};
    for (size_t i = 0; i < graph->batch_count; i++) {
        if (graph->batches[i]->revision > states->revision) {
            GSO_TRY(write_record(&builder, graph->batches[i]));
            write_keys(&builder, graph->batches[i]);
        }
        states->any_pbr |= states->keys[i].pbr;
        states->any_unmapped |= states->keys[i].unmapped;
        states->kinds[0] |= states->records[i].kinds[0];
        states->kinds[1] |= states->records[i].kinds[1];
    }
    GSO_TRY(add_states(&builder, GSO_FOR_COLOR));
    states->color_state_count = states->state_count;
    GSO_TRY(add_states(&builder, GSO_FOR_DEPTH));
    states->revision = graph->batch_revision;
    return GSO_OK;
}

void gso_draw_states_free(gso_context *ctx, gso_draw_states *states)
{
    gso_scene_free(ctx, states->records);
    gso_scene_free(ctx, states->keys);
    gso_scene_free(ctx, states->states);
    gso_scene_free(ctx, states->order);
}

static bool takes_every_unit(const gso_material_state *material)
{
    int count = material->features.texture_count;
    for (int i = 0; material->features.has_surface && i < material->desc.binding_count; i++) {
        count += material->bindings[i].texture.id != 0;
    }
    return count == GSO_MAX_MATERIAL_TEXTURES;
}

gso_mesh_variant gso_draw_state_variant(const gso_draw_state *state, gso_pass_features pass)
{
    /* A mirror and the screen together need a sixth texture unit for the engine. */
    if ((pass.surroundings & GSO_PLANAR_MIRROR) && takes_every_unit(&state->material->state)) {
        pass.surroundings &= (uint8_t)~GSO_SCREEN_REFLECTIONS;
    }
    const gso_material_features solid = {.double_sided = state->double_sided};
    gso_mesh_variant variant = gso_mesh_variant_choose(
        state->material ? &state->material->state.features : &solid, &state->mesh->layout, pass);
    variant.mirrored = state->mirrored != pass.upside_down;
    return variant;
}

gso_result gso_draw_state_pipelines(gso_context *ctx, gso_draw_state *state, gso_pass_features pass,
                                    const gso_chosen_pipeline **chosen)
{
    gso_chosen_pipeline *kept = &state->pipelines[pass.kind == GSO_PASS_DEPTH];
    *chosen = kept;
    if (memcmp(&kept->pass, &pass, sizeof pass) == 0 && gso_object_is_alive(ctx, kept->fronts.id) &&
        (!kept->backs.id || gso_object_is_alive(ctx, kept->backs.id)) &&
        (!kept->coverage.id || gso_object_is_alive(ctx, kept->coverage.id))) {
        return GSO_OK;
    }
    *kept = (gso_chosen_pipeline){pass};
    gso_mesh_variant variant = gso_draw_state_variant(state, pass);
    gso_mesh_variant coverage;
    if (gso_mesh_variant_for_coverage(&variant, &coverage)) {
        GSO_TRY(gso_variants_mesh(ctx, &coverage, gso_draw_state_surface(state), &kept->coverage));
    }
    if (variant.program.material.transparency == GSO_TRANSPARENCY_BLEND &&
        variant.cull == GSO_CULL_NONE && variant.program.faces) {
        variant.cull = GSO_CULL_FRONT;
        GSO_TRY(gso_variants_mesh(ctx, &variant, gso_draw_state_surface(state), &kept->backs));
        variant.cull = GSO_CULL_BACK;
    }
    return gso_variants_mesh(ctx, &variant, gso_draw_state_surface(state), &kept->fronts);
}
