/* Compiling a material's own GLSL as the material is made, so that a fault in it is reported there
 * and not in the middle of a render. Its text, with all that it includes, then tells what it reads.
 */
#include "scene/assets/assets.h"

#include "base/error.h"
#include "scene/assets/own_glsl.h"

#include <gesso/inspect.h>

#include <string.h>

enum {
    MOST_TRIALS = 64
};

/* For a plain mesh, with a sun if the material has its own response to one. */
static uint64_t compile_trial(gso_context *ctx, const void *key, void *user)
{
    const gso_material_features *features = key;
    const gso_material_state *material = user;
    gso_define_list defines = {0};
    gso_define_if(&defines, true, "GSO_OUTPUT_LIT");
    gso_define_if(&defines, true, "GSO_FACES");
    gso_define_if(&defines, true, "GSO_MESH_NORMAL");
    gso_define_if(&defines, true, "GSO_MESH_UV0");
    gso_define_if(&defines, true, "GSO_TRIAL");
    gso_define_if(&defines, features->has_light, "GSO_SUN");
    return gso_material_compile(ctx, features, &material->desc, &defines, NULL, false).id;
}

static bool is_bound(const gso_material_state *material, const char *name)
{
    for (int i = 0; i < material->desc.binding_count; i++) {
        if (strcmp(material->bindings[i].name, name) == 0) {
            return true;
        }
    }
    return false;
}

/* A surface function runs for a shadow only if it decides where there is a surface. */
static void note_dependencies(gso_context *ctx, gso_program program, gso_material_state *material)
{
    const char *fragment = gso_program_source(ctx, program, GSO_STAGE_FRAGMENT);
    const gso_glsl_span vertex =
        gso_own_glsl(gso_program_source(ctx, program, GSO_STAGE_VERTEX), "GSO_OWN_VERTEX");
    const gso_glsl_span surface = gso_own_glsl(fragment, "GSO_OWN_SURFACE");
    const gso_glsl_span light = gso_own_glsl(fragment, "GSO_OWN_LIGHT");
    gso_material_features *features = &material->features;
    gso_program_input input;
    features->may_discard = gso_glsl_mentions(surface, "discard");
    features->reads_data = gso_glsl_mentions(vertex, ".data") ||
                           gso_glsl_mentions(surface, ".data") || gso_glsl_mentions(light, ".data");
    features->reads_depth = gso_program_find_input(ctx, program, "gso_calls_depth_behind", &input);
    features->reads_light = gso_program_find_input(ctx, program, "gso_calls_light_behind", &input);
    const bool cuts = gso_material_cuts(features);
    material->vertex_needs_stage = gso_glsl_needs_stage(vertex);
    material->surface_needs_stage =
        gso_glsl_needs_fragment_stage(surface) || gso_glsl_needs_fragment_stage(light) ||
        gso_glsl_shares_names(surface, vertex) || gso_glsl_shares_names(light, vertex);
    material->sways = gso_glsl_mentions(vertex, ".time");
    material->may_read_time = material->sways || (cuts && gso_glsl_mentions(surface, ".time"));
    material->may_read_view =
        gso_glsl_mentions_view(vertex) || (cuts && gso_glsl_mentions_view(surface));
}

static gso_result find_trial(gso_context *ctx, gso_assets *assets, gso_material_state *material,
                             gso_program *program)
{
    static const gso_variant_type type = {compile_trial, gso_variant_destroy_program, MOST_TRIALS};
    gso_material_features key = material->features;
    key.may_discard = key.reads_data = key.reads_depth = key.reads_light = false;
    return gso_variant_cache_get(ctx, &assets->surface_trials, &type, &key, sizeof key, material,
                                 &program->id);
}

gso_result gso_material_try_functions(gso_context *ctx, gso_material_state *material)
{
    gso_assets *assets = gso_assets_get(ctx);
    if (!assets) {
        return gso_scene_last_result(ctx);
    }
    gso_program program;
    gso_program_info info;
    GSO_TRY(find_trial(ctx, assets, material, &program));
    GSO_TRY(gso_program_get_info(ctx, program, &info));
    for (int i = 0; i < info.input_count; i++) {
        gso_program_input input;
        GSO_TRY(gso_program_get_input(ctx, program, i, &input));
        if (input.kind <= GSO_INPUT_UNIFORM_BLOCK && strncmp(input.name, "gso_", 4) != 0 &&
            !is_bound(material, input.name)) {
            return gso_context_fail(ctx, GSO_ERROR_INVALID_ARGUMENT,
                                    "its %s uses \"%s\", which has no binding",
                                    material->features.has_vertex ? "GLSL" : "surface", input.name);
        }
    }
    note_dependencies(ctx, program, material);
    return GSO_OK;
}

gso_result gso_materials_follow_reloads(gso_context *ctx)
{
    gso_assets *assets = gso_assets_get(ctx);
    if (!assets) {
        return gso_scene_last_result(ctx);
    }
    gso_material_table *table = &assets->materials;
    const uint64_t reloaded = gso_context_stats(ctx).programs_reloaded;
    for (gso_link *link = table->with_glsl.first; link && table->programs_reloaded != reloaded;
         link = link->next) {
        gso_material_data *material = GSO_LIST_ITEM(link, gso_material_data, in_table);
        gso_program program;
        GSO_TRY(find_trial(ctx, assets, &material->state, &program));
        note_dependencies(ctx, program, &material->state);
        gso_watchers_notify(&material->watchers);
    }
    table->programs_reloaded = reloaded;
    return GSO_OK;
}
