#include "scene/render/indirect/screen_reflections.h"

#include "base/error.h"
#include "base/memory.h"

#define DEFAULT_ROUGHNESS 0.5f

enum {
    DEFAULT_STEPS = 32
};

static bool may_be_glossy(const gso_material_data *material, float roughness)
{
    const gso_material_features *features = &material->state.features;
    return features->shading == GSO_SHADING_PBR &&
           (material->block.roughness < roughness || features->has_surface || features->clearcoat ||
            features->maps[GSO_MAP_METALLIC_ROUGHNESS].texture);
}

gso_result gso_screen_reflections_choose(gso_render_job *job)
{
    gso_scene_renderer *renderer = job->renderer;
    gso_draw_list *glossy = &renderer->glossy_list;
    glossy->count = 0;
    if (!(job->surroundings & GSO_SCREEN_REFLECTIONS)) {
        return GSO_OK;
    }
    const gso_screen_reflections *settings =
        GSO_DESC_OR_DEFAULTS(job->desc->reflections->screen, gso_screen_reflections);
    const float limit =
        settings->max_roughness > 0.0f ? settings->max_roughness : DEFAULT_ROUGHNESS;
    job->around.traced_roughness = limit;
    job->around.trace_steps = settings->step_count ? settings->step_count : DEFAULT_STEPS;
    const gso_draw_list *opaque = &renderer->lists[GSO_PASS_OPAQUE];
    GSO_TRY(gso_draw_list_start(job, glossy, opaque->count));
    for (size_t i = 0; i < opaque->count; i++) {
        if (may_be_glossy(renderer->states.states[opaque->items[i].state].material, limit)) {
            glossy->items[glossy->count++] = opaque->items[i];
        }
    }
    return GSO_OK;
}
