/* From draw items to draw calls. */
#include "scene/render/pass_bindings.h"

#include "base/error.h"
#include "base/prefetch.h"

#include <gesso/capabilities.h>
#include <gesso/context.h>

enum {
    FLUSHED_ITEMS = 128 /* a list this long keeps the GPU busy while the CPU does the next */
};

typedef struct pass_draw {
    const gso_render_job *job;
    const gso_scene_pass *pass;
    gso_pass_features features;
    gso_draw_desc desc;
    gso_pass_bindings bindings;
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

static void bind_geometry(pass_draw *draw, const gso_draw_state *state)
{
    const gso_geometry_arena *arena = state->arena;
    const gso_draw_list *list = draw->pass->list;
    draw->desc.vertex_buffers[0] = state->picked ? list->picks : list->numbers;
    for (gso_attribute attribute = 0; attribute < GSO_ATTRIBUTE_COUNT; attribute++) {
        draw->desc.vertex_buffers[attribute + 1].buffer = arena->vertices[attribute].handle;
    }
    draw->desc.index_buffer.buffer = state->indexed ? arena->indices.handle : (gso_buffer){0};
}

static void bind_material(pass_draw *draw, const gso_material_data *material)
{
    gso_pass_bindings_add(&draw->bindings,
                          gso_bind_range("gso_material_block",
                                         gso_material_block_range(draw->job->ctx, material),
                                         GSO_ACCESS_READ));
    gso_pass_bindings_add_material(&draw->bindings, material);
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
    gso_pass_bindings_add(&draw->bindings, gso_bind_uint("gso_copied_node", node));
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
    gso_pass_bindings_start_state(&draw->bindings, state);
    bind_geometry(draw, state);
    if (state->material) {
        bind_material(draw, state->material);
    }
    if (state->copied) {
        bind_copies(draw, state->copied, commands);
    }
    draw->desc.binding_count = draw->bindings.count;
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

static void prefetch_material(const gso_material_data *material)
{
    if (material) {
        GSO_PREFETCH(material);
        GSO_PREFETCH(&material->state.features.texture_count);
        GSO_PREFETCH(&material->state.textures[0]);
        GSO_PREFETCH(&material->state.textures[0].texture);
    }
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
    draw.features = gso_scene_pass_features(job, pass);
    draw.desc = (gso_draw_desc){.bindings = draw.bindings.items, .viewport = pass->viewport};
    gso_pass_bindings_start(&draw.bindings, job, pass, draw.features);
    for (size_t first = 0, end = 0; first < list->count; first = end) {
        const uint32_t state = list->items[first].state;
        end = gso_draw_list_end_of_state(list, first);
        if (pass->computed && gso_visibility_has_drawn(job, state)) {
            continue;
        }
        for (size_t i = first; i < end; i++) {
            const gso_draw_item *item = &list->items[i];
            const gso_range elements = states->records[item->record].elements;
            scratch->commands[i - first] =
                (gso_draw_command){.count = elements.count,
                                   .instance_count = item->instances.count,
                                   .first = elements.first,
                                   .base_instance = item->instances.first};
        }
        prefetch_material(end < list->count ? states->states[list->items[end].state].material
                                            : NULL);
        GSO_TRY(draw_state(&draw, &states->states[state], first, end - first));
    }
    return GSO_OK;
}

/* All but the compute rasteriser's part. */
static gso_result draw_pass(const gso_render_job *job, const gso_scene_pass *pass)
{
    assert(!pass->before || !pass->computed);
    GSO_TRY(pass->before ? pass->before(job, pass) : GSO_OK);
    GSO_TRY(pass->list->count > 0 ? draw_list(job, pass) : GSO_OK);
    if (gso_pass_kind_describe(pass->kind)->depth_only && pass->list->count >= FLUSHED_ITEMS) {
        GSO_TRY(gso_context_flush(job->ctx));
    }
    GSO_TRY(pass->has_sky && !pass->computed ? gso_sky_draw(job) : GSO_OK);
    return pass->after ? pass->after(job, pass) : GSO_OK;
}

gso_result gso_scene_passes_run(const gso_render_job *job, const gso_scene_pass *passes, int count)
{
    for (int i = 0; i < count;) {
        const gso_pass_desc *target = passes[i].target;
        GSO_TRY(passes[i].computed ? gso_visibility_open(job, &passes[i])
                                   : gso_pass_begin(job->ctx, target));
        gso_result drawn = draw_pass(job, &passes[i++]);
        for (; drawn == GSO_OK && i < count && passes[i].target == target; i++) {
            drawn = passes[i].computed ? gso_visibility_draw(job, &passes[i]) : GSO_OK;
            drawn = drawn == GSO_OK ? draw_pass(job, &passes[i]) : drawn;
        }
        GSO_TRY(gso_render_job_end_pass(job, drawn));
    }
    return GSO_OK;
}
