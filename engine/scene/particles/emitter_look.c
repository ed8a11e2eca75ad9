/* The mesh and material that draw an emitter's particles. */
#include "scene/particles/emitter.h"

#include "base/error.h"
#include "scene/particles/stock.h"

#include <stdio.h>

static gso_result create_material(gso_context *ctx, const gso_emitter_desc *desc,
                                  gso_material *material)
{
    const gso_particle_sheet *sheet = &desc->sheet;
    const bool fades_frames = sheet->frame_count > 1 && !sheet->no_blending;
    gso_binding bindings[4];
    int binding_count = 0;
    if (desc->texture.id) {
        bindings[binding_count++] = gso_bind_texture("picture", desc->texture, desc->sampler);
        bindings[binding_count++] =
            gso_bind_ivec3("sheet", sheet->columns, sheet->rows, sheet->frame_count);
    }
    if (desc->raggedness > 0.0f) {
        gso_texture clouds;
        gso_sampler sampler;
        GSO_TRY(gso_stock_clouds(ctx, &clouds));
        GSO_TRY(gso_stock_sampler(ctx, GSO_SAMPLING_TILED, &sampler));
        bindings[binding_count++] = gso_bind_texture("clouds", clouds, sampler);
        bindings[binding_count++] = gso_bind_float("raggedness", desc->raggedness);
    }
    char surface[192];
    snprintf(surface, sizeof surface, "%s%s%s#include <gesso/scene/particles/quad_surface.glsl>",
             desc->texture.id ? "#define PARTICLE_TEXTURED\n" : "",
             desc->texture.id && fades_frames ? "#define PARTICLE_FADES_FRAMES\n" : "",
             desc->raggedness > 0.0f ? "#define PARTICLE_RAGGED\n" : "");
    const gso_material_desc look = {
        .shading = desc->lit ? GSO_SHADING_LAMBERT : GSO_SHADING_UNLIT,
        .transparency = desc->additive ? GSO_TRANSPARENCY_ADD : GSO_TRANSPARENCY_BLEND,
        .surface = {surface},
        .vertex = {"#include <gesso/scene/particles/quad_vertex.glsl>"},
        .light = {desc->lit ? "#include <gesso/scene/particles/quad_light.glsl>" : NULL},
        .bindings = bindings,
        .binding_count = binding_count,
        .billboard = desc->stretch > 0.0f ? GSO_BILLBOARD_NONE : GSO_BILLBOARD_FLAT,
        .soft_distance = desc->soft_distance.value,
        .no_decals = true,
        .label = "particles",
        .internal = true,
    };
    *material = gso_material_create(ctx, &look);
    return gso_scene_created(ctx, material->id);
}

static gso_result study(gso_context *ctx, gso_emitter *emitter, gso_mesh mesh,
                        gso_material material)
{
    gso_mesh_info shape;
    gso_material_desc look = {0};
    GSO_TRY(gso_mesh_get_info(ctx, mesh, &shape));
    GSO_TRY(material.id ? gso_material_get_desc(ctx, material, &look) : GSO_OK);
    if (shape.joint_count > 0) {
        return gso_context_fail(ctx, GSO_ERROR_INVALID_ARGUMENT,
                                "emitter: mesh \"%s\" has joints, which a particle cannot pose",
                                shape.label);
    }
    const bool blends = look.transparency == GSO_TRANSPARENCY_BLEND;
    emitter->is_sorted = blends && !emitter->settings.desc.unsorted;
    emitter->companion.casts_shadow = !blends && look.transparency != GSO_TRANSPARENCY_ADD &&
                                      look.transparency != GSO_TRANSPARENCY_MULTIPLY;
    return GSO_OK;
}

gso_result gso_emitter_dress(gso_context *ctx, gso_emitter *emitter, gso_scene scene)
{
    const gso_emitter_desc *desc = &emitter->settings.desc;
    gso_mesh mesh = desc->mesh;
    gso_material own = {0};
    GSO_TRY(mesh.id ? GSO_OK : gso_stock_quad(ctx, &mesh));
    GSO_TRY(gso_emitter_has_own_look(desc) ? create_material(ctx, desc, &own) : GSO_OK);
    const gso_material material = own.id ? own : desc->material;
    gso_result result = study(ctx, emitter, mesh, material);
    if (result == GSO_OK) {
        result = gso_companion_create_node(ctx, &emitter->companion, scene, mesh, material);
    }
    gso_material_destroy(ctx, own);
    return result;
}

float gso_emitter_mesh_radius(const gso_emitter *emitter)
{
    const gso_bounds *bounds = &gso_companion_mesh(&emitter->companion)->bounds;
    const gso_material_data *material = gso_companion_material(&emitter->companion);
    const gso_bounds box =
        gso_bounds_widen(bounds, material ? material->state.desc.bounds_margin : 0.0f);
    const vec3s corner =
        glms_vec3_maxv(glms_vec3_abs(gso_vec3s(box.min)), glms_vec3_abs(gso_vec3s(box.max)));
    return gso_bounds_is_empty(bounds) ? 0.0f : glms_vec3_norm(corner);
}

gso_result gso_emitter_scale_softness(gso_context *ctx, const gso_emitter *emitter)
{
    const gso_emitter_desc *desc = &emitter->settings.desc;
    const float distance = desc->soft_distance.value * gso_placement_scale(&emitter->placement);
    return gso_emitter_has_own_look(desc) && distance > 0.0f && isfinite(distance)
               ? gso_material_set_soft_distance(ctx, gso_companion_material(&emitter->companion),
                                                distance)
               : GSO_OK;
}
