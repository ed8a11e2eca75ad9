/* From draw items to draw calls. */
#include "scene/render/pass.h"

#include "base/error.h"
#include "base/prefetch.h"

#include <gesso/capabilities.h>
#include <gesso/context.h>

enum {
    MOST_ENGINE_BINDINGS = 28,
    FLUSHED_ITEMS = 128 /* a list this long keeps the GPU busy while the CPU does the next */
};

/* The bindings of the whole pass come first, and are set once. */
typedef struct pass_draw {
    const gso_render_job *job;
    const gso_scene_pass *pass;
    gso_pass_features features;
    gso_draw_desc desc;
    int pass_binding_count;
    gso_binding
        bindings[MOST_ENGINE_BINDINGS + GSO_MAX_MATERIAL_TEXTURES + GSO_MAX_MATERIAL_BINDINGS];
} pass_draw;

gso_result gso_pass_view_upload(const gso_render_job *job, const gso_mat4 *view_projection,
                                gso_precise_point origin, gso_buffer_range *view)
{
    const gso_view_block block = {
        *view_projection,
        gso_extend(gso_from_vec3s(origin.position), 0.0f),
        gso_extend(gso_from_vec3s(origin.remainder), 0.0f),
        gso_extend(gso_from_vec3s(gso_offset_between(job->camera.eye, origin)), 0.0f),
    };
    return gso_stream_write(job->ctx, job->renderer->stream, &block, sizeof block, view);
}

static void add_binding(pass_draw *draw, gso_binding binding)
{
    assert(draw->desc.binding_count < GSO_COUNT(draw->bindings));
    draw->bindings[draw->desc.binding_count++] = binding;
}

static void add_texture(pass_draw *draw, const char *name, gso_texture texture)
{
    if (texture.id) {
        add_binding(draw, gso_bind_texture(name, texture, (gso_sampler){0}));
    }
}

/* The fragment stage has five texture units for the engine. A program that reads more
 * takes those that its material leaves free. */
static void bind_lighting(pass_draw *draw)
{
    const gso_render_job *job = draw->job;
    const gso_shadow_atlas *shadows = &job->renderer->shadows;
    if (shadows->texture.id) {
        add_binding(draw, gso_bind_texture("gso_shadow_map", shadows->texture, shadows->sampler));
    }
    if (job->lamps_range.buffer.id) {
        add_binding(draw, gso_bind_range("gso_lamp_block", job->lamps_range, GSO_ACCESS_READ));
    }
    add_texture(draw, "gso_lighting_atlas", job->lighting_atlas);
    add_texture(draw, "gso_backdrop", job->backdrop);
    add_texture(draw, "gso_screen_map", job->screen_map);
    add_texture(draw, "gso_mirror_picture", job->mirror_picture);
    if (job->surroundings) {
        add_binding(draw,
                    gso_bind_range("gso_surroundings_block", job->around_range, GSO_ACCESS_READ));
    }
}

static void bind_pass(pass_draw *draw, const gso_scene_pass *pass)
{
    const gso_render_job *job = draw->job;
    draw->desc = (gso_draw_desc){.bindings = draw->bindings, .viewport = pass->viewport};
    add_binding(draw, gso_bind_range("gso_view_block", pass->view, GSO_ACCESS_READ));
    if (job->block_range.buffer.id) {
        add_binding(draw, gso_bind_range("gso_frame_block", job->block_range, GSO_ACCESS_READ));
    }
    const gso_scene_mirror *mirror = &job->renderer->mirror;
    const gso_instance_tables own = {mirror->instance_table.texture, mirror->data_table.texture};
    const gso_instance_tables *tables = pass->tables ? pass->tables : &own;
    add_texture(draw, "gso_instance_table", tables->instances);
    add_texture(draw, "gso_data_table", tables->data);
    if (draw->features.output.view <= GSO_VIEW_NORMAL) {
        add_texture(draw, "gso_light_table", job->renderer->clusters.table.texture);
        add_texture(draw, "gso_decal_atlas", job->renderer->decals.atlas.texture);
    }
    if (draw->features.output.view == GSO_VIEW_LIT) {
        bind_lighting(draw);
    }
    for (int i = 0; i < pass->binding_count; i++) {
        add_binding(draw, pass->bindings[i]);
    }
    draw->pass_binding_count = draw->desc.binding_count;
}

static void bind_geometry(pass_draw *draw, const gso_draw_state *state)
{
    const gso_mesh_data *mesh = state->mesh;
    const gso_mesh_layout *layout = &mesh->layout;
    const gso_geometry_arena *arena = state->arena;
    const gso_draw_list *list = draw->pass->list;
    draw->desc.vertex_buffers[0] = state->picked ? list->picks : list->numbers;
    for (gso_attribute attribute = 0; attribute < GSO_ATTRIBUTE_COUNT; attribute++) {
        draw->desc.vertex_buffers[attribute + 1].buffer = arena->vertices[attribute].handle;
    }
    draw->desc.index_buffer.buffer = state->indexed ? arena->indices.handle : (gso_buffer){0};
    if (state->deforms) {
        add_texture(draw, "gso_mesh_table", mesh->table.texture);
        add_texture(draw, "gso_pose_table", draw->job->renderer->mirror.pose_table.texture);
        add_binding(draw, gso_bind_ivec4("gso_mesh_layout", (int32_t)layout->vertex_count,
                                         (int32_t)layout->influence_texels,
                                         (int32_t)gso_mesh_morph_start(layout),
                                         (int32_t)mesh->place.vertices.first));
    }
}

static void bind_material(pass_draw *draw, const gso_material_data *material)
{
    const gso_material_state *state = &material->state;
    add_binding(draw, gso_bind_range("gso_material_block",
                                     gso_material_block_range(draw->job->ctx, material),
                                     GSO_ACCESS_READ));
    for (int i = 0; i < state->features.texture_count; i++) {
        add_binding(draw, state->textures[i]);
    }
    for (int i = 0; i < state->desc.binding_count; i++) {
        add_binding(draw, state->bindings[i]);
    }
}

static gso_result issue(pass_draw *draw, gso_pipeline pipeline, const gso_draw_command *commands,
                        size_t count)
{
    draw->desc.pipeline = pipeline;
    draw->desc.commands = commands;
    draw->desc.command_count = (int)count;
    return gso_draw(draw->job->ctx, &draw->desc);
}

static gso_result issue_both_sides(pass_draw *draw, const gso_chosen_pipeline *pipelines,
                                   const gso_draw_command *command)
{
    GSO_TRY(pipelines->backs.id ? issue(draw, pipelines->backs, command, 1) : GSO_OK);
    return issue(draw, pipelines->fronts, command, 1);
}

static gso_result issue_one_by_one(pass_draw *draw, const gso_chosen_pipeline *pipelines,
                                   gso_draw_command command)
{
    const uint32_t end = command.base_instance + command.instance_count;
    for (command.instance_count = 1; command.base_instance < end; command.base_instance++) {
        GSO_TRY(issue_both_sides(draw, pipelines, &command));
    }
    return GSO_OK;
}

/* The draw's instances are the node's copies, so a uniform says which the node is. */
static void bind_copies(pass_draw *draw, const gso_node_batch *batch, gso_draw_command *command)
{
    const gso_copies *copies = batch->key.copies;
    const uint32_t node = draw->pass->tables ? command->base_instance : batch->first;
    add_binding(draw, gso_bind_uint("gso_copied_node", node));
    memcpy(&draw->desc.vertex_buffers[GSO_FIRST_COPY_BUFFER], copies->streams,
           sizeof copies->streams);
    command->base_instance = 0;
    command->instance_count = copies->count;
}

/* The commands are those of the list's items from `first` on. Without base instances, a command
 * cannot say where its numbers start. */
static gso_result issue_indirect(pass_draw *draw, gso_pipeline pipeline, size_t first, size_t count)
{
    const gso_draw_list *list = draw->pass->list;
    const bool has_bases = gso_context_capabilities(draw->job->ctx)->base_instance;
    const size_t size = gso_indirect_command_size(draw->desc.index_buffer.buffer.id != 0);
    const size_t step = has_bases ? count : 1;
    gso_draw_desc desc = draw->desc;
    desc.pipeline = pipeline;
    desc.commands = NULL;
    desc.command_count = (int)step;
    for (size_t i = first; i < first + count; i += step) {
        const size_t skipped = has_bases ? 0 : list->items[i].instances.first * sizeof(uint32_t);
        desc.vertex_buffers[0] = (gso_buffer_range){draw->desc.vertex_buffers[0].buffer,
                                                    draw->desc.vertex_buffers[0].offset + skipped};
        desc.indirect = (gso_buffer_range){list->indirect.buffer,
                                           first * sizeof(gso_draw_command) + (i - first) * size};
        GSO_TRY(gso_draw(draw->job->ctx, &desc));
    }
    return GSO_OK;
}

/* For `count` of the list's items, from `first` on. */
static gso_result draw_state(pass_draw *draw, gso_draw_state *state, size_t first, size_t count)
{
    gso_draw_command *commands = draw->job->renderer->culling.commands;
    const gso_chosen_pipeline *pipelines = NULL;
    GSO_TRY(gso_draw_state_pipelines(draw->job->ctx, state, draw->features, &pipelines));
    draw->desc.binding_count = draw->pass_binding_count;
    bind_geometry(draw, state);
    if (state->material) {
        bind_material(draw, state->material);
    }
    if (state->copied) {
        bind_copies(draw, state->copied, commands);
    }
    if (draw->pass->list->indirect.buffer.id) {
        GSO_TRY(pipelines->coverage.id ? issue_indirect(draw, pipelines->coverage, first, count)
                                       : GSO_OK);
        return issue_indirect(draw, pipelines->fronts, first, count);
    }
    if (pipelines->coverage.id) {
        GSO_TRY(issue(draw, pipelines->coverage, commands, count));
    }
    if (state->copied) {
        return issue_both_sides(draw, pipelines, commands);
    }
    if (!pipelines->backs.id && !draw->job->desc->no_instancing) {
        return issue(draw, pipelines->fronts, commands, count);
    }
    for (size_t i = 0; i < count; i++) {
        GSO_TRY(issue_one_by_one(draw, pipelines, commands[i]));
    }
    return GSO_OK;
}

static gso_result draw_list(const gso_render_job *job, const gso_scene_pass *pass)
{
    const gso_draw_list *list = pass->list;
    const gso_draw_states *states = &job->renderer->states;
    gso_culling *scratch = &job->renderer->culling;
    GSO_TRY(GSO_GROW(job->ctx, scratch->commands, scratch->command_capacity, list->count));
    pass_draw draw;
    draw.job = job;
    draw.pass = pass;
    draw.features = gso_render_job_features(job, pass->kind);
    draw.features.surroundings |= (uint8_t)pass->surroundings;
    draw.features.kind = pass->unmapped ? GSO_PASS_UNMAPPED : draw.features.kind;
    bind_pass(&draw, pass);
    size_t count = 0;
    for (size_t i = 0; i < list->count; i++) {
        const gso_draw_item *item = &list->items[i];
        const gso_range elements = states->records[item->record].elements;
        scratch->commands[count++] = (gso_draw_command){.count = elements.count,
                                                        .instance_count = item->instances.count,
                                                        .first = elements.first,
                                                        .base_instance = item->instances.first};
        if (i + 1 == list->count || item[1].state != item->state) {
            if (i + 1 < list->count && states->states[item[1].state].material) {
                const gso_material_data *next = states->states[item[1].state].material;
                GSO_PREFETCH(next);
                GSO_PREFETCH(&next->state.features.texture_count);
                GSO_PREFETCH(&next->state.textures[0]);
                GSO_PREFETCH(&next->state.textures[0].texture);
            }
            GSO_TRY(draw_state(&draw, &states->states[item->state], i + 1 - count, count));
            count = 0;
        }
    }
    return GSO_OK;
}

static gso_result draw_pass(const gso_render_job *job, const gso_scene_pass *pass)
{
    GSO_TRY(pass->before ? pass->before(job, pass) : GSO_OK);
    GSO_TRY(pass->list->count > 0 ? draw_list(job, pass) : GSO_OK);
    if (gso_pass_kind_describe(pass->kind)->depth_only && pass->list->count >= FLUSHED_ITEMS) {
        GSO_TRY(gso_context_flush(job->ctx));
    }
    return pass->after ? pass->after(job, pass) : GSO_OK;
}

gso_result gso_scene_passes_run(const gso_render_job *job, const gso_scene_pass *passes, int count)
{
    for (int i = 0; i < count;) {
        const gso_pass_desc *target = passes[i].target;
        GSO_TRY(gso_pass_begin(job->ctx, target));
        gso_result drawn = GSO_OK;
        for (; drawn == GSO_OK && i < count && passes[i].target == target; i++) {
            drawn = draw_pass(job, &passes[i]);
        }
        GSO_TRY(gso_render_job_end_pass(job, drawn));
    }
    return GSO_OK;
}
