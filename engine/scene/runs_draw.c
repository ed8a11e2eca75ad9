/* From runs of instances to draw calls. */
#include "scene/runs.h"

#include "base/error.h"
#include "scene/shared.h"

enum {
    MOST_OWN_BINDINGS = 12
};

/* Everything but the instances of one batch's draws. */
typedef struct batch_draw {
    gso_draw_desc desc;
    gso_binding bindings[MOST_OWN_BINDINGS + GSO_MAX_MATERIAL_TEXTURES + GSO_MAX_MATERIAL_BINDINGS];
    gso_pipeline fronts;
    gso_pipeline backs; /* drawn first, for a blended material with two sides; otherwise null */
} batch_draw;

static void add_binding(batch_draw *draw, gso_binding binding)
{
    draw->bindings[draw->desc.binding_count++] = binding;
}

static void add_texture(batch_draw *draw, const char *name, gso_texture texture)
{
    add_binding(draw, gso_bind_texture(name, texture, (gso_sampler){0}));
}

static void bind_mesh(const gso_render_job *job, const gso_mesh_data *mesh, batch_draw *draw)
{
    const gso_mesh_layout *layout = &mesh->layout;
    for (gso_attribute attribute = 0; attribute < GSO_ATTRIBUTE_COUNT; attribute++) {
        draw->desc.vertex_buffers[attribute + 1] =
            (gso_buffer_range){mesh->vertices.handle, layout->offsets[attribute]};
    }
    if (layout->index_count > 0) {
        draw->desc.index_buffer.buffer = mesh->indices.handle;
        draw->desc.index_type = layout->index_type;
    }
    draw->desc.count = (int)gso_mesh_element_count(layout);
    if (gso_mesh_deforms(mesh)) {
        add_texture(draw, "gso_mesh_table", mesh->table.texture);
        add_texture(draw, "gso_pose_table", job->graph->deformations.texture);
        add_binding(draw, gso_bind_ivec3("gso_mesh_layout", (int32_t)layout->vertex_count,
                                         (int32_t)layout->influence_texels,
                                         (int32_t)gso_mesh_morph_start(layout)));
    }
}

static void bind_material(const gso_material_data *material, const gso_material_features *features,
                          batch_draw *draw)
{
    add_binding(draw, gso_bind_buffer("gso_material_block", material->block, GSO_ACCESS_READ));
    for (int i = 0; i < features->texture_count; i++) {
        add_binding(draw, material->state.textures[i]);
    }
    for (int i = 0; features->has_surface && i < material->state.desc.binding_count; i++) {
        add_binding(draw, material->state.bindings[i]);
    }
}

static gso_result bind_lighting(const gso_render_job *job, const gso_program_features *features,
                                batch_draw *draw)
{
    if (features->lights.environment) {
        add_texture(draw, "gso_environment_map", job->environment->cube);
    }
    if (features->lights.clustered) {
        add_texture(draw, "gso_light_table", job->renderer->light_table.texture);
    }
    if (features->material.transmission) {
        add_texture(draw, "gso_backdrop", job->backdrop);
    }
    if (features->lights.sun_shadow || features->lights.spot_shadows) {
        gso_sampler sampler;
        GSO_TRY(gso_shared_shadow_sampler(job->ctx, &sampler));
        add_binding(draw,
                    gso_bind_texture("gso_shadow_map", job->renderer->shadow_map.texture, sampler));
    }
    if (features->material.shading == GSO_SHADING_PBR) {
        gso_texture table;
        GSO_TRY(gso_shared_albedo_table(job->ctx, &table));
        add_texture(draw, "gso_albedo_table", table);
    }
    return GSO_OK;
}

static gso_result set_up_batch(const gso_render_job *job, const gso_node_batch *batch,
                               gso_output_features output, batch_draw *draw)
{
    const gso_material_data *material = gso_node_batch_material(job, batch);
    gso_variant variant = gso_variant_choose(&material->state.features, &batch->key.mesh->layout,
                                             output, job->lights);
    const bool upside_down = job->block.upside_down > 0.0f && output.view != GSO_VIEW_DEPTH;
    variant.mirrored = ((batch->key.flags & GSO_NODE_MIRRORED) != 0) != upside_down;
    draw->backs = (gso_pipeline){0};
    if (variant.program.material.transparency == GSO_TRANSPARENCY_BLEND &&
        variant.cull == GSO_CULL_NONE && variant.program.faces) {
        variant.cull = GSO_CULL_FRONT;
        GSO_TRY(gso_variants_mesh(job->ctx, &variant, &material->state, &draw->backs));
        variant.cull = GSO_CULL_BACK;
    }
    GSO_TRY(gso_variants_mesh(job->ctx, &variant, &material->state, &draw->fronts));
    draw->desc = (gso_draw_desc){.bindings = draw->bindings};
    add_binding(draw, gso_bind_range("gso_frame_block", job->block_range, GSO_ACCESS_READ));
    bind_mesh(job, batch->key.mesh, draw);
    bind_material(material, &variant.program.material, draw);
    return bind_lighting(job, &variant.program, draw);
}

static gso_result draw_run(const gso_render_job *job, const gso_run_list *list, gso_run run,
                           batch_draw *draw)
{
    const bool copied = list->copies.buffer.id != 0;
    const uint32_t step = job->desc->no_instancing || draw->backs.id ? 1 : run.count;
    draw->desc.instance_count = (int)step;
    for (uint32_t first = run.first; first < run.first + run.count; first += step) {
        draw->desc.vertex_buffers[0] =
            (gso_buffer_range){copied ? list->copies.buffer : run.batch->buffer.handle,
                               list->copies.offset + first * sizeof(gso_instance)};
        if (draw->backs.id) {
            draw->desc.pipeline = draw->backs;
            GSO_TRY(gso_draw(job->ctx, &draw->desc));
        }
        draw->desc.pipeline = draw->fronts;
        GSO_TRY(gso_draw(job->ctx, &draw->desc));
    }
    return GSO_OK;
}

gso_result gso_runs_draw(const gso_render_job *job, const gso_run_list *list,
                         gso_output_features output, const gso_mat4 *light_matrix)
{
    batch_draw draw;
    for (size_t i = 0; i < list->count; i++) {
        const gso_run run = list->runs[i];
        if (i == 0 || run.batch != list->runs[i - 1].batch) {
            GSO_TRY(set_up_batch(job, run.batch, output, &draw));
            if (light_matrix) {
                add_binding(&draw, gso_bind_values("gso_light_view_projection", GSO_VALUE_MAT4,
                                                   light_matrix, 1));
            }
        }
        GSO_TRY(draw_run(job, list, run, &draw));
    }
    return GSO_OK;
}
