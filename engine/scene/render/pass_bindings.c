#include "scene/render/pass_bindings.h"

static void add_texture(gso_pass_bindings *bindings, const char *name, gso_texture texture)
{
    if (texture.id) {
        gso_pass_bindings_add(bindings, gso_bind_texture(name, texture, (gso_sampler){0}));
    }
}

/* The fragment stage has five texture units for the engine. A program that reads more
 * takes those that its material leaves free. */
static void bind_lighting(gso_pass_bindings *bindings)
{
    const gso_render_job *job = bindings->job;
    const gso_shadow_atlas *shadows = &job->renderer->shadows;
    if (shadows->texture.id) {
        gso_pass_bindings_add(
            bindings, gso_bind_texture("gso_shadow_map", shadows->texture, shadows->sampler));
    }
    if (job->lamps_range.buffer.id) {
        gso_pass_bindings_add(bindings,
                              gso_bind_range("gso_lamp_block", job->lamps_range, GSO_ACCESS_READ));
    }
    add_texture(bindings, "gso_lighting_atlas", job->lighting_atlas);
    add_texture(bindings, "gso_backdrop", job->backdrop);
    add_texture(bindings, "gso_screen_map", job->screen_map);
    add_texture(bindings, "gso_mirror_picture", job->mirror_picture);
    if (job->surroundings) {
        gso_pass_bindings_add(
            bindings, gso_bind_range("gso_surroundings_block", job->around_range, GSO_ACCESS_READ));
    }
}

gso_pass_features gso_scene_pass_features(const gso_render_job *job, const gso_scene_pass *pass)
{
    gso_pass_features features = gso_render_job_features(job, pass->kind);
    features.surroundings |= (uint8_t)pass->surroundings;
    features.kind = pass->unmapped ? GSO_PASS_UNMAPPED : features.kind;
    return features;
}

void gso_pass_bindings_start(gso_pass_bindings *bindings, const gso_render_job *job,
                             const gso_scene_pass *pass, gso_pass_features features)
{
    bindings->job = job;
    bindings->count = 0;
    gso_pass_bindings_add(bindings, gso_bind_range("gso_view_block", pass->view, GSO_ACCESS_READ));
    if (job->block_range.buffer.id) {
        gso_pass_bindings_add(bindings,
                              gso_bind_range("gso_frame_block", job->block_range, GSO_ACCESS_READ));
    }
    const gso_scene_mirror *mirror = &job->renderer->mirror;
    const gso_instance_tables own = {mirror->instance_table.texture, mirror->data_table.texture};
    const gso_instance_tables *tables = pass->tables ? pass->tables : &own;
    add_texture(bindings, "gso_instance_table", tables->instances);
    add_texture(bindings, "gso_data_table", tables->data);
    if (features.output.view <= GSO_VIEW_NORMAL) {
        add_texture(bindings, "gso_light_table", job->renderer->clusters.table.texture);
        add_texture(bindings, "gso_decal_atlas", job->renderer->decals.atlas.texture);
    }
    if (features.output.view == GSO_VIEW_LIT) {
        bind_lighting(bindings);
    }
    for (int i = 0; i < pass->binding_count; i++) {
        gso_pass_bindings_add(bindings, pass->bindings[i]);
    }
    bindings->pass_count = bindings->count;
}

void gso_pass_bindings_start_state(gso_pass_bindings *bindings, const gso_draw_state *state)
{
    bindings->count = bindings->pass_count;
    if (state->deforms) {
        const gso_mesh_data *mesh = state->mesh;
        const gso_mesh_layout *layout = &mesh->layout;
        add_texture(bindings, "gso_mesh_table", mesh->table.texture);
        add_texture(bindings, "gso_pose_table", bindings->job->renderer->mirror.pose_table.texture);
        gso_pass_bindings_add(bindings,
                              gso_bind_ivec4("gso_mesh_layout", (int32_t)layout->vertex_count,
                                             (int32_t)layout->influence_texels,
                                             (int32_t)gso_mesh_morph_start(layout),
                                             (int32_t)mesh->place.vertices.first));
    }
}

void gso_pass_bindings_add_material(gso_pass_bindings *bindings, const gso_material_data *material)
{
    const gso_material_state *state = &material->state;
    for (int i = 0; i < state->features.texture_count; i++) {
        gso_pass_bindings_add(bindings, state->textures[i]);
    }
    for (int i = 0; i < state->desc.binding_count; i++) {
        gso_pass_bindings_add(bindings, state->bindings[i]);
    }
}
