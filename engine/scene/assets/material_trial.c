/* Compiling a material's own GLSL as the material is made, so that a fault in it is reported there
 * and not in the middle of a render. */
#include "scene/assets/assets.h"

#include "base/error.h"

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
    return gso_material_compile(ctx, features, &material->desc, &defines, false).id;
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

gso_result gso_material_try_functions(gso_context *ctx, gso_material_state *material)
{
    static const gso_variant_type type = {compile_trial, gso_variant_destroy_program, MOST_TRIALS};
    gso_assets *assets = gso_assets_get(ctx);
    if (!assets) {
        return gso_scene_last_result(ctx);
    }
    gso_program program;
    gso_program_info info;
    GSO_TRY(gso_variant_cache_get(ctx, &assets->surface_trials, &type, &material->features,
                                  sizeof material->features, material, &program.id));
    GSO_TRY(gso_program_get_info(ctx, program, &info));
    for (int i = 0; i < info.input_count; i++) {
        gso_program_input input;
        GSO_TRY(gso_program_get_input(ctx, program, i, &input));
        material->features.reads_depth |= strcmp(input.name, "gso_calls_depth_behind") == 0;
        material->features.reads_light |= strcmp(input.name, "gso_calls_light_behind") == 0;
        if (input.kind <= GSO_INPUT_UNIFORM_BLOCK && strncmp(input.name, "gso_", 4) != 0 &&
            !is_bound(material, input.name)) {
            return gso_context_fail(ctx, GSO_ERROR_INVALID_ARGUMENT,
                                    "its %s uses \"%s\", which has no binding",
                                    material->features.has_vertex ? "GLSL" : "surface", input.name);
        }
    }
    return GSO_OK;
}
