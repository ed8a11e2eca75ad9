#include "scene/lighting.h"

#include "base/error.h"
#include "base/numbers.h"
#include "scene/shared.h"

/* In lux at an exposure of 1: about one step of an 8-bit sRGB picture, on a white surface. */
#define DIMMEST_VISIBLE 1e-3f

static gso_result choose_environment(gso_render_job *job)
{
    const gso_render_desc *desc = job->desc;
    const gso_color ambient = gso_color_or(desc->ambient, (gso_color){-1.0f});
    const bool has_ambient = ambient.r >= 0.0f;
    if (has_ambient) {
        job->block.ambient = (gso_vec3){ambient.r, ambient.g, ambient.b};
    }
    gso_environment environment = desc->environment;
    const bool unlit = job->graph->lights.count == 0 && !has_ambient && desc->view == GSO_VIEW_LIT;
    if (!environment.id && (unlit || desc->background == GSO_BACKGROUND_ENVIRONMENT)) {
        GSO_TRY(gso_shared_studio(job->ctx, &environment));
    }
    if (!environment.id) {
        return GSO_OK;
    }
    job->environment = gso_object_get(job->ctx, &gso_environment_type, environment.id);
    if (!job->environment) {
        return gso_scene_last_result(job->ctx);
    }
    job->lights.environment = true;
    job->block.environment_intensity =
        gso_float_or(desc->environment_intensity, 1.0f) * job->environment->gain;
    job->block.environment_turn =
        (gso_vec2){cosf(desc->environment_rotation), sinf(desc->environment_rotation)};
    job->block.environment_last_level = (float)job->environment->last_level;
    return GSO_OK;
}

static gso_light_record record_of(const gso_light *light, const gso_mat3x4 *world)
{
    const gso_color color = gso_color_or(light->color, (gso_color){1.0f, 1.0f, 1.0f, 1.0f});
    const float intensity = gso_float_or(light->intensity, GLM_PIf);
    const vec3s axis =
        gso_vec3_is_zero(light->direction) ? GSO_FORWARD : gso_vec3s(light->direction);
    gso_light_record record = {
        .position = gso_from_vec3s(gso_mat3x4_position(world)),
        .color = {color.r * intensity, color.g * intensity, color.b * intensity},
        .shadow_layer = -1.0f,
        .axis = gso_from_vec3s(gso_direction_of(gso_mat3x4_apply(world, axis, 0.0f))),
        .locality = light->type == GSO_LIGHT_DIRECTIONAL ? 0.0f : 1.0f,
        .cone_offset = 1.0f,
    };
    if (light->type == GSO_LIGHT_SPOT) {
        record.outer_angle = light->outer_angle > 0.0f ? light->outer_angle : GLM_PI_4f;
        record.cone_scale =
            1.0f / fmaxf(cosf(light->inner_angle) - cosf(record.outer_angle), 1e-3f);
        record.cone_offset = -cosf(record.outer_angle) * record.cone_scale;
    }
    return record;
}

static gso_local_light bound_light(const gso_render_job *job, const gso_light *light,
                                   gso_light_record record)
{
    gso_local_light local = {.record = record, .center = record.position, .radius = FLT_MAX};
    if (light->type == GSO_LIGHT_DIRECTIONAL) {
        return local;
    }
    const float peak = glms_vec3_max(gso_vec3s(record.color)) * job->block.exposure;
    const float range =
        glm_clamp(light->range > 0.0f ? light->range : sqrtf(peak / DIMMEST_VISIBLE), 1e-9f, 1e15f);
    local.record.inverse_range_square = 1.0f / (range * range);
    local.radius = range;
    const float cosine = cosf(record.outer_angle);
    if (light->type == GSO_LIGHT_SPOT && cosine > 0.5f) {
        local.radius = 0.5f * range / cosine;
        local.center = gso_from_vec3s(
            glms_vec3_muladds(gso_vec3s(record.axis), local.radius, gso_vec3s(record.position)));
    }
    return local;
}

static gso_result add_local_light(gso_render_job *job, const gso_frustum *frustum,
                                  const gso_light *light, gso_light_record record)
{
    gso_local_light local = bound_light(job, light, record);
    local.shadows = light->shadows && light->type == GSO_LIGHT_SPOT && !job->desc->shadows.disabled;
    job->lights.clustered = true;
    job->lights.spot_shadows |= local.shadows;
    job->spot_shadow_count += local.shadows;
    const gso_bounds box = {gso_from_vec3s(glms_vec3_subs(gso_vec3s(local.center), local.radius)),
                            gso_from_vec3s(glms_vec3_adds(gso_vec3s(local.center), local.radius))};
    if (record.locality > 0.0f && gso_frustum_test(frustum, &box) == GSO_OUTSIDE) {
        return GSO_OK;
    }
    gso_renderer *renderer = job->renderer;
    GSO_TRY(
        GSO_GROW(job->ctx, renderer->lights, renderer->light_capacity, renderer->light_count + 1));
    renderer->lights[renderer->light_count++] = local;
    return GSO_OK;
}

static void add_sun(gso_render_job *job, gso_light_record record)
{
    const int index = job->lights.sun_count++;
    job->block.sun_directions[index] = (gso_vec4){-record.axis.x, -record.axis.y, -record.axis.z};
    job->block.sun_colors[index] = gso_extend(record.color, 0.0f);
}

/* NULL if the camera does not see the node's light. */
static const gso_light *light_at(const gso_render_job *job, uint32_t slot)
{
    const gso_node_data *node = &job->graph->nodes[slot];
    return (node->layers & job->layers) && !(node->flags & GSO_NODE_UNSEEN) ? &node->extras->light
                                                                            : NULL;
}

static uint32_t find_shadowing_sun(const gso_render_job *job)
{
    const gso_slot_list *lights = &job->graph->lights;
    for (size_t i = 0; i < lights->count && !job->desc->shadows.disabled; i++) {
        const gso_light *light = light_at(job, lights->slots[i]);
        if (light && light->type == GSO_LIGHT_DIRECTIONAL && light->shadows) {
            return lights->slots[i];
        }
    }
    return GSO_NO_NODE;
}

gso_result gso_lights_gather(gso_render_job *job)
{
    job->renderer->light_count = 0;
    GSO_TRY(choose_environment(job));
    if (job->desc->view != GSO_VIEW_LIT) {
        return GSO_OK;
    }
    const gso_graph *graph = job->graph;
    const uint32_t first_sun = find_shadowing_sun(job);
    if (first_sun != GSO_NO_NODE) {
        add_sun(job, record_of(light_at(job, first_sun), gso_graph_world(graph, first_sun)));
        job->lights.sun_shadow = true;
    }
    const gso_frustum frustum = gso_frustum_from_matrix(job->view.view_projection);
    for (size_t i = 0; i < graph->lights.count; i++) {
        const uint32_t slot = graph->lights.slots[i];
        const gso_light *light = light_at(job, slot);
        if (!light || slot == first_sun) {
            continue;
        }
        const gso_light_record record = record_of(light, gso_graph_world(graph, slot));
        if (light->type == GSO_LIGHT_DIRECTIONAL && job->lights.sun_count < GSO_MAX_SUNS) {
            add_sun(job, record);
        } else {
            GSO_TRY(add_local_light(job, &frustum, light, record));
        }
    }
    return GSO_OK;
}
