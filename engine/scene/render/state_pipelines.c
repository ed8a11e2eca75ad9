/* The pipelines that draw a state in a pass. */
#include "scene/render/draw_states.h"

#include "base/error.h"
#include "base/numbers.h"

/* Beside the shadow atlas, the light table and the lighting atlas. */
static int count_further_units(const gso_material_features *material, unsigned surroundings)
{
    const bool traces = (surroundings & GSO_SCREEN_REFLECTIONS) != 0;
    return (traces || material->transmission || material->reads_light) +
           (traces || material->reads_depth || material->soft ||
            (surroundings & GSO_AMBIENT_OCCLUSION)) +
           ((surroundings & GSO_PLANAR_MIRROR) != 0) + ((surroundings & GSO_DECALS) != 0);
}

/* The engine has two further texture units, and any that the material leaves free. */
static uint8_t fit_to_units(const gso_material_state *material, unsigned surroundings)
{
    static const unsigned dropped[] = {GSO_SCREEN_REFLECTIONS, GSO_PLANAR_MIRROR};
    const int units = 2 + gso_material_spare_textures(material);
    for (int i = 0; i < GSO_COUNT(dropped); i++) {
        if (count_further_units(&material->features, surroundings) > units) {
            surroundings &= ~dropped[i];
        }
    }
    return (uint8_t)surroundings;
}

gso_mesh_variant gso_draw_state_variant(const gso_draw_state *state, gso_pass_features pass)
{
    if (state->material) {
        pass.surroundings = fit_to_units(&state->material->state, pass.surroundings);
    }
    const gso_material_features solid = {.double_sided = state->double_sided};
    gso_mesh_variant variant = gso_mesh_variant_choose(
        state->material ? &state->material->state.features : &solid, &state->mesh->layout, pass);
    variant.mirrored = state->mirrored != pass.upside_down;
    variant.program.cross_fades = state->cross_fades;
    if (state->copied) {
        variant.program.copy_streams = state->copied->key.copies->stream_bits;
        variant.copy_stride = state->copied->key.copies->stride;
    }
    return variant;
}

gso_result gso_draw_state_pipelines(gso_context *ctx, gso_draw_state *state, gso_pass_features pass,
                                    const gso_chosen_pipeline **chosen)
{
    gso_chosen_pipeline *kept = &state->pipelines[gso_kept_pipeline_of(pass)];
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
        GSO_TRY(
            gso_variants_mesh(ctx, &coverage, gso_draw_state_functions(state), &kept->coverage));
    }
    if (variant.program.material.transparency == GSO_TRANSPARENCY_BLEND &&
        variant.cull == GSO_CULL_NONE && variant.program.faces && !variant.program.weighted &&
        !variant.program.material.billboard && pass.kind != GSO_PASS_DATA) {
        variant.cull = GSO_CULL_FRONT;
        GSO_TRY(gso_variants_mesh(ctx, &variant, gso_draw_state_functions(state), &kept->backs));
        variant.cull = GSO_CULL_BACK;
    }
    return gso_variants_mesh(ctx, &variant, gso_draw_state_functions(state), &kept->fronts);
}
