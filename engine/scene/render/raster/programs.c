#include "scene/render/raster/programs.h"

#include "base/error.h"
#include "base/numbers.h"

#include <gesso/capabilities.h>

enum {
    MOST_STORAGE_BLOCKS = 16, /* that a program has: the attributes, and eight of its own */
    MOST_TEXTURES = 24        /* of both stages together */
};

bool gso_visibility_is_available(const gso_render_job *job)
{
    const gso_capabilities *device = gso_context_capabilities(job->ctx);
    return device->rasterizer == GSO_RASTERIZER_COMPUTE &&
           device->max_compute_storage_blocks >= MOST_STORAGE_BLOCKS &&
           device->max_fragment_storage_blocks >= 2 &&
           device->max_textures_per_stage >= MOST_TEXTURES &&
           strcmp(device->glsl_version, "310 es") != 0; /* which has no gl_SampleID */
}

static bool fits_blocks(const gso_render_job *job, const gso_geometry_arena *arena)
{
    size_t largest = arena->indices.size;
    for (gso_attribute attribute = 0; attribute < GSO_ATTRIBUTE_COUNT; attribute++) {
        largest = gso_max_size(largest, arena->vertices[attribute].size);
    }
    return largest <= gso_context_capabilities(job->ctx)->max_storage_block_size;
}

/* Clean edges need the derivatives of what a surface function gives. */
static bool can_run_functions(const gso_material_state *material, gso_pass_features pass)
{
    const gso_material_features *features = &material->features;
    const bool runs_surface =
        features->has_surface &&
        (!gso_pass_kind_describe(pass.kind)->depth_only || gso_material_cuts(features));
    const bool masked = features->transparency == GSO_TRANSPARENCY_MASK;
    const unsigned edges = GSO_EDGES_SPECULAR | (masked ? GSO_EDGES_MASK_COVERAGE : 0U);
    return !material->vertex_needs_stage &&
           !(runs_surface && (material->surface_needs_stage || (pass.edges & edges)));
}

bool gso_visibility_can_draw(const gso_render_job *job, const gso_draw_state *state,
                             gso_pass_features pass)
{
    const gso_material_state *material = state->material ? &state->material->state : NULL;
    const bool on_top = pass.kind == GSO_PASS_DATA && material && material->features.no_depth_test;
    return gso_primitive_has_faces(state->mesh->layout.primitive) && !state->copied && !on_top &&
           (!material || can_run_functions(material, pass)) && fits_blocks(job, state->arena);
}

/* Passes that must agree on depth get the same program from this, whatever their lights. */
static gso_program_features rasterizing_features(const gso_draw_state *state,
                                                 gso_pass_features pass)
{
    const gso_material_features *material =
        state->material ? &state->material->state.features : NULL;
    const bool cuts = material && gso_material_cuts(material);
    if (gso_pass_kind_describe(pass.kind)->depth_only ||
        (pass.kind == GSO_PASS_DATA && (cuts || pass.output.motion))) {
        pass.output.normals = false;
        return gso_draw_state_variant(state, pass).program;
    }
    gso_draw_state shape = *state;
    shape.material =
        cuts || (material && gso_material_moves_vertices(material)) ? state->material : NULL;
    const gso_pass_features for_depth = {
        .kind = pass.kind == GSO_PASS_DATA ? GSO_PASS_DEPTH : pass.kind,
        .edges = (uint8_t)(cuts ? pass.edges : 0),
        .output.view = GSO_VIEW_DEPTH,
    };
    gso_program_features features = gso_draw_state_variant(&shape, for_depth).program;
    features.material.biased &= !(pass.surroundings & GSO_BAKES);
    return features;
}

static int describe_programs(const gso_draw_state *state, gso_visibility_request request,
                             gso_program_features programs[2])
{
    const bool depth_only = gso_pass_kind_describe(request.pass.kind)->depth_only;
    programs[0] = rasterizing_features(state, request.pass);
    programs[1] = gso_draw_state_variant(state, request.pass).program;
    for (int i = 0; i < 2; i++) {
        programs[i].kernel = (gso_kernel_features){
            .job = i == 0 ? GSO_KERNEL_RASTERIZES : GSO_KERNEL_SHADES,
            .four_samples = request.four_samples,
            .depth_keys = depth_only,
            .bindless = request.bindless && programs[i].material.texture_count > 0,
        };
    }
    return depth_only ? 1 : 2;
}

int gso_visibility_list_programs(const gso_render_job *job, const gso_draw_state *state,
                                 gso_pass_features pass, gso_program_features programs[2])
{
    const bool suits = pass.kind <= GSO_PASS_DATA || pass.kind == GSO_PASS_OPAQUE;
    if (!suits || !gso_visibility_is_available(job) || !gso_visibility_can_draw(job, state, pass)) {
        return 0;
    }
    const gso_visibility_request request = {
        pass, pass.kind == GSO_PASS_OPAQUE && job->plan.buffer.samples > 1,
        gso_context_capabilities(job->ctx)->bindless_textures};
    return describe_programs(state, request, programs);
}

gso_result gso_visibility_states_update(const gso_render_job *job)
{
    gso_compute_rasterizer *rasterizer = &job->renderer->rasterizer;
    const gso_draw_states *states = &job->renderer->states;
    if (rasterizer->revision != states->revision && states->state_count > 0) {
        GSO_TRY(GSO_GROW(job->ctx, rasterizer->states, rasterizer->state_capacity,
                         states->state_count));
        memset(rasterizer->states, 0, states->state_count * sizeof *rasterizer->states);
        rasterizer->revision = states->revision;
    }
    return GSO_OK;
}

bool gso_visibility_has_drawn(const gso_render_job *job, uint32_t state)
{
    return job->renderer->rasterizer.states[state].drawn;
}

/* A material's own GLSL has only been tried in the other stages. If it fails here, it is theirs. */
static gso_result find_program(gso_context *ctx, const gso_draw_state *state,
                               const gso_program_features *features, gso_visibility_program *found,
                               bool *refused)
{
    const gso_program_request request = {features, gso_draw_state_functions(state),
                                         .asynchronous = true};
    const bool has_functions = gso_material_has_functions(&features->material);
    found->binds_material =
        has_functions || (features->material.texture_count > 0 && !features->kernel.bindless);
    gso_result result = gso_variants_program(ctx, &request, &found->program);
    result = result == GSO_OK && has_functions ? gso_program_wait(ctx, found->program) : result;
    *refused = has_functions && result == GSO_ERROR_SHADER;
    return *refused ? GSO_OK : result;
}

static gso_result choose(const gso_render_job *job, const gso_draw_state *state,
                         gso_visibility_programs *chosen)
{
    const gso_pass_features pass = chosen->request.pass;
    const gso_mesh_variant variant = gso_draw_state_variant(state, pass);
    chosen->mirrored = variant.mirrored;
    chosen->culls_backs = variant.cull == GSO_CULL_BACK;
    chosen->bias = gso_mesh_variant_bias(&variant);
    gso_program_features features[2];
    const int count = describe_programs(state, chosen->request, features);
    for (int i = 0; i < count && !chosen->refused; i++) {
        GSO_TRY(find_program(job->ctx, state, &features[i],
                             i == 0 ? &chosen->rasterize : &chosen->shade, &chosen->refused));
    }
    return GSO_OK;
}

static bool holds(const gso_context *ctx, const gso_visibility_programs *kept,
                  gso_visibility_request request)
{
    return memcmp(&kept->request, &request, sizeof request) == 0 &&
           (kept->refused ||
            (gso_object_is_alive(ctx, kept->rasterize.program.id) &&
             (!kept->shade.program.id || gso_object_is_alive(ctx, kept->shade.program.id))));
}

gso_result gso_visibility_choose_programs(const gso_render_job *job, uint32_t state,
                                          gso_visibility_request request,
                                          const gso_visibility_programs **chosen)
{
    gso_visibility_programs *kept =
        &job->renderer->rasterizer.states[state].kept[gso_kept_pipeline_of(request.pass)];
    *chosen = kept;
    if (!holds(job->ctx, kept, request)) {
        gso_visibility_programs programs = {request};
        GSO_TRY(choose(job, &job->renderer->states.states[state], &programs));
        *kept = programs;
    }
    return GSO_OK;
}
