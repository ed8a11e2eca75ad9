#include "scene/render/draw_states.h"

#include "base/error.h"
#include "base/numbers.h"
#include "scene/assets/assets.h"
#include "scene/assets/mesh_levels.h"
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
static gso_result find_material(state_builder *builder, const gso_draw_source *source)
{
    if (source->material || builder->default_material) {
        return GSO_OK;
    }
    builder->default_material = gso_assets_default_material(builder->ctx);
    return builder->default_material ? GSO_OK : gso_scene_last_result(builder->ctx);
}

static const gso_material_data *material_of(const state_builder *builder,
                                            const gso_draw_source *source)
{
    return source->material ? source->material : builder->default_material;
}

static gso_pass_kind color_pass_of(const gso_draw_source *source,
                                   const gso_material_features *material, gso_render_mode mode)
{
    const bool lit = mode != GSO_MODE_NOT_LIT;
    if (material->transmission && lit) {
        return GSO_PASS_GLASS;
    }
    if (!gso_material_blends(material) && !material->keeps_depth && !material->no_depth_test) {
        return lit && (material->reads_depth || material->reads_light) ? GSO_PASS_GLASS
                                                                       : GSO_PASS_OPAQUE;
    }
    const bool needs_order = material->transparency != GSO_TRANSPARENCY_BLEND ||
                             !material->keeps_depth || material->no_depth_test ||
                             material->no_tone_map || (source->batch->key.flags & GSO_NODE_ORDER);
    return mode == GSO_MODE_LIT_IN_NO_ORDER && !needs_order ? GSO_PASS_WEIGHTED : GSO_PASS_BLENDED;
}

static uint16_t kinds_of(const gso_draw_source *source, const gso_material_features *material,
                         gso_render_mode mode)
{
    const gso_pass_kind color = color_pass_of(source, material, mode);
    const bool solid = color == GSO_PASS_OPAQUE && !gso_material_cuts(material) &&
                       !material->has_surface && !source->cross_fades &&
                       gso_primitive_has_faces(source->mesh->layout.primitive);
    return (uint16_t)((gso_batch_casts(source->batch) ? 1U << GSO_PASS_SHADOW : 0) | 1U << color |
                      (solid ? 1U << GSO_PASS_DEPTH : 0));
}

static unsigned traits_of(const gso_draw_source *source, const gso_material_state *material)
{
    const gso_material_features *features = &material->features;
    return (features->shading == GSO_SHADING_PBR ? GSO_HAS_PBR : 0U) |
           (features->no_tone_map ? GSO_HAS_UNMAPPED : 0U) |
           (features->transparency == GSO_TRANSPARENCY_ADD ? GSO_HAS_ADDED : 0U) |
           (features->transparency == GSO_TRANSPARENCY_MULTIPLY ? GSO_HAS_MULTIPLIED : 0U) |
           (features->reads_data ? GSO_HAS_DATA_READER : 0U) |
           (features->reads_depth || features->soft ? GSO_HAS_DEPTH_READER : 0U) |
           (features->reads_light || features->transmission ? GSO_HAS_LIGHT_READER : 0U) |
           (material->sways ? GSO_HAS_SWAYING : 0U) | (source->picked ? GSO_HAS_LEVELS : 0U) |
           (source->batch->key.flags & GSO_NODE_ORDER ? GSO_HAS_DRAW_ORDER : 0U);
}

static gso_draw_state state_of(const state_builder *builder, const gso_draw_source *source,
                               gso_state_use use)
{
    const gso_material_data *material = material_of(builder, source);
    const gso_material_features *features = &material->state.features;
    const bool shapes = gso_material_cuts(features) || gso_material_moves_vertices(features);
    return (gso_draw_state){
        .material = use == GSO_FOR_COLOR || shapes ? material : NULL,
        .mesh = source->mesh,
        .arena = source->mesh->place.arena,
        .copied = source->batch->key.copies ? source->batch : NULL,
        .indexed = source->mesh->layout.index_count > 0,
        .deforms = gso_mesh_deforms(source->mesh),
        .mirrored = (source->batch->key.flags & GSO_NODE_MIRRORED) != 0,
        .double_sided = features->double_sided,
        .lit = use == GSO_FOR_COLOR && features->shading != GSO_SHADING_UNLIT,
        .picked = source->picked,
        .cross_fades = source->cross_fades,
    };
}

/* Equal for states that can share a draw, if their materials are. */
static uint32_t geometry_key(const gso_draw_state *state)
{
    const gso_mesh_data *mesh = state->mesh;
    const uint32_t source = state->deforms ? mesh->serial : state->arena->serial;
    return source << 8 | (uint32_t)state->picked << 7 | (uint32_t)state->cross_fades << 6 |
           (uint32_t)mesh->layout.primitive << 3 | (uint32_t)state->indexed << 2 |
           (uint32_t)state->double_sided << 1 | state->mirrored;
}

static void write_keys(const state_builder *builder, const gso_draw_source *source,
                       gso_batch_keys *keys)
{
    const gso_node_batch *batch = source->batch;
    for (gso_state_use use = GSO_FOR_COLOR; use <= GSO_FOR_DEPTH; use++) {
        const gso_draw_state state = state_of(builder, source, use);
        keys->materials[use] = state.material;
        keys->material_keys[use] =
            state.material && source->material ? state.material->serial + 1 : 0;
        keys->geometry = state.deforms ? (const void *)state.mesh : state.arena;
        keys->geometry = state.copied ? batch->key.copies : keys->geometry;
        keys->geometry_key = geometry_key(&state);
    }
    keys->source = *source;
    keys->leaf_capacity = source->picked ? 0 : gso_leaf_count(batch->capacity, batch->leaf_shift);
    keys->draw_order = gso_draw_order_in(batch->key.flags);
    keys->traits = traits_of(source, &material_of(builder, source)->state);
}

static gso_result write_record(state_builder *builder, const gso_draw_source *source, size_t index)
{
    gso_context *ctx = builder->ctx;
    GSO_TRY(find_material(builder, source));
    gso_mesh_data *mesh = source->mesh;
    if (!gso_mesh_is_uploaded(mesh)) {
        size_t budget = SIZE_MAX;
        GSO_TRY(gso_mesh_upload(ctx, mesh, &budget));
    }
    const gso_mesh_layout *layout = &mesh->layout;
    const size_t bridged_vertices =
        gso_context_capabilities(ctx)->multi_draw ? COMMAND_VERTICES : CALL_VERTICES;
    gso_batch_record *record = &builder->built->records[index];
    *record = (gso_batch_record){
        .layers = source->batch->key.layers,
        .bridge = (uint16_t)(bridged_vertices / gso_max_size(layout->vertex_count, 1)),
        .elements = {layout->index_count ? mesh->place.indices.first : mesh->place.vertices.first,
                     (uint32_t)gso_mesh_element_count(layout)},
        .triangle_count = (uint32_t)gso_mesh_triangle_count(layout),
        .shown_layers = gso_batch_shown_layers(source->batch),
        .batch = source->batch->list_index,
    };
    for (gso_render_mode mode = 0; mode < GSO_MODE_COUNT; mode++) {
        record->kinds[mode] = kinds_of(source, &material_of(builder, source)->state.features, mode);
    }
    write_keys(builder, source, &builder->built->keys[index]);
    return GSO_OK;
}

static gso_result fit_records(const state_builder *builder, size_t count)
{
    gso_draw_states *built = builder->built;
    GSO_TRY(GSO_GROW(builder->ctx, built->records, built->record_capacity, count));
    GSO_TRY(GSO_GROW(builder->ctx, built->keys, built->key_capacity, count));
    return GSO_GROW(builder->ctx, built->order, built->order_capacity, 2 * count);
}

/* Level 0 is the full mesh. One that draws nothing is in no pass. */
static gso_result add_level(state_builder *builder, const gso_node_batch *batch,
                            const gso_mesh_level *level, bool cross_fades)
{
    gso_draw_states *built = builder->built;
    const bool stands_in =
        level && level->mesh && gso_mesh_can_stand_in(level->mesh, batch->key.mesh);
    const gso_draw_source source = {
        batch, stands_in ? level->mesh : batch->key.mesh,
        level && level->material ? level->material : batch->key.material, true, cross_fades};
    const size_t index = built->record_count++;
    GSO_TRY(write_record(builder, &source, index));
    for (gso_render_mode mode = 0; mode < GSO_MODE_COUNT; mode++) {
        built->records[index].kinds[mode] &= level && !level->mesh ? 0U : UINT16_MAX;
        built->records[batch->list_index].kinds[mode] |= built->records[index].kinds[mode];
    }
    return GSO_OK;
}

static gso_result add_levels(state_builder *builder, const gso_node_batch *batch,
                             const gso_mesh_levels *levels)
{
    gso_draw_states *built = builder->built;
    GSO_TRY(fit_records(builder, built->record_count + 2 * (size_t)(levels->count + 1)));
    built->records[batch->list_index].first_level = (uint32_t)built->record_count;
    for (int i = -1; i < levels->count; i++) {
        GSO_TRY(add_level(builder, batch, i < 0 ? NULL : &levels->items[i], false));
        GSO_TRY(add_level(builder, batch, i < 0 ? NULL : &levels->items[i], true));
    }
    return GSO_OK;
}

static gso_result write_records(state_builder *builder)
{
    const gso_scene_graph *graph = builder->graph;
    gso_draw_states *built = builder->built;
    built->record_count = graph->batch_count;
    GSO_TRY(fit_records(builder, graph->batch_count));
    for (size_t i = 0; i < graph->batch_count; i++) {
        const gso_node_batch *batch = graph->batches[i];
        if (batch->revision > built->revision) {
            GSO_TRY(write_record(
                builder, &(gso_draw_source){batch, batch->key.mesh, batch->key.material}, i));
        }
        if (batch->key.mesh->levels && !batch->key.copies) {
            GSO_TRY(add_levels(builder, batch, batch->key.mesh->levels));
        }
    }
    built->traits = 0;
    memset(built->kinds, 0, sizeof built->kinds);
    for (size_t i = 0; i < built->record_count; i++) {
        built->traits |= built->keys[i].traits;
        for (gso_render_mode mode = 0; mode < GSO_MODE_COUNT; mode++) {
            built->kinds[mode] |= built->records[i].kinds[mode];
        }
    }
    return GSO_OK;
}

static bool can_share(const gso_batch_keys *first, const gso_batch_keys *second, gso_state_use use)
{
    return first->materials[use] == second->materials[use] && first->geometry == second->geometry &&
           first->geometry_key == second->geometry_key &&
           (use == GSO_FOR_DEPTH || first->draw_order == second->draw_order);
}

/* Of two surfaces at one depth, that with the higher draw order shows, or else the material that
 * was created later. The default is first. Within a material the later batch shows, unless there
 * are enough to be worth grouping. */
static void sort_records(gso_draw_states *built, gso_state_use use)
{
    gso_sort_item *order = built->order;
    const size_t count = built->record_count;
    const bool grouped = use == GSO_FOR_DEPTH || count > FEWEST_GROUPED_BATCHES;
    for (uint32_t i = 0; i < count; i++) {
        order[i] = (gso_sort_item){grouped ? built->keys[i].geometry_key : 0, i};
    }
    gso_sort_items(order, count);
    for (size_t i = 0; i < count; i++) {
        order[i].key = built->keys[order[i].index].material_keys[use];
    }
    gso_sort_items(order, count);
    if (use == GSO_FOR_COLOR && (built->traits & GSO_HAS_DRAW_ORDER)) {
        for (size_t i = 0; i < count; i++) {
            order[i].key = (uint32_t)(built->keys[order[i].index].draw_order - INT8_MIN);
        }
        gso_sort_items(order, count);
    }
}

static gso_result add_states(state_builder *builder, gso_state_use use)
{
    gso_draw_states *built = builder->built;
    const gso_batch_keys *previous = NULL;
    built->order_count = 0;
    sort_records(built, use);
    for (size_t i = 0; i < built->record_count; i++) {
        const uint32_t index = built->order[i].index;
        const gso_batch_keys *keys = &built->keys[index];
        if (!previous || !can_share(previous, keys, use)) {
            GSO_TRY(GSO_GROW(builder->ctx, built->states, built->state_capacity,
                             built->state_count + 1));
            GSO_TRY(find_material(builder, &keys->source));
            built->states[built->state_count++] = state_of(builder, &keys->source, use);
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
    state_builder builder = {ctx, graph, states};
    GSO_TRY(write_records(&builder));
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
