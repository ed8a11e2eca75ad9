#include "level.h"

#include <math.h>
#include <stdlib.h>

/* From 0 to 1, by the linear congruential generator of Numerical Recipes. */
static float next_unit(uint32_t *state)
{
    *state = *state * 1664525u + 1013904223u;
    return (float)(*state >> 8) / (float)(1 << 24);
}

static float next_coordinate(uint32_t *state)
{
    return 120.0f * next_unit(state) - 60.0f;
}

static void generate_material(uint32_t *state, bool metallic, level_material *material)
{
    float hue[3];
    for (int channel = 0; channel < 3; channel++) {
        hue[channel] = 60.0f + 150.0f * next_unit(state);
    }
    for (int texel = 0; texel < GSO_COUNT(material->texels); texel++) {
        for (int channel = 0; channel < 3; channel++) {
            material->texels[texel][channel] = (uint8_t)(hue[channel] + 40.0f * next_unit(state));
        }
        material->texels[texel][3] = 255;
    }
    material->metallic = metallic ? 1.0f : 0.0f;
    material->roughness = 0.2f + 0.8f * next_unit(state);
}

void level_generate(level_content *content, level_prop *props, int prop_count)
{
    static const gso_mesh_shape shapes[] = {GSO_MESH_BOX,  GSO_MESH_SPHERE,  GSO_MESH_CYLINDER,
                                            GSO_MESH_CONE, GSO_MESH_CAPSULE, GSO_MESH_TORUS};
    uint32_t state = 7;
    for (int i = 0; i < LEVEL_MATERIALS; i++) {
        generate_material(&state, i % 5 == 0, &content->materials[i]);
    }
    for (int i = 0; i < LEVEL_MESHES; i++) {
        content->meshes[i] = (gso_mesh_shape_desc){.shape = shapes[i % GSO_COUNT(shapes)],
                                                   .size.x = 0.5f + next_unit(&state),
                                                   .segments = 8 + i % 17};
    }
    for (int i = 0; i < prop_count; i++) {
        props[i] = (level_prop){.mesh = i % LEVEL_MESHES, .material = i % LEVEL_MATERIALS};
        props[i].position.x = next_coordinate(&state);
        const float ceiling = 3.0f * next_unit(&state);
        props[i].position.y = 0.5f + ceiling * next_unit(&state);
        props[i].position.z = next_coordinate(&state);
    }
    for (int i = 0; i < LEVEL_LAMPS; i++) {
        content->lamps[i] = (gso_vec3){next_coordinate(&state), 4.0f, 0.0f};
        content->lamps[i].z = next_coordinate(&state);
    }
    content->props = props;
    content->prop_count = prop_count;
    content->shadowed_lamp_count = 0;
    content->sun_size = 0.0f;
}

static gso_material create_material(gso_context *ctx, const level_material *material)
{
    const gso_texture_desc map = {.format = GSO_FORMAT_RGBA8,
                                  .width = LEVEL_TEXTURE_SIDE,
                                  .height = LEVEL_TEXTURE_SIDE,
                                  .data = material->texels};
    const gso_material_desc desc = {.base_color_map.texture = gso_texture_create(ctx, &map),
                                    .metallic = material->metallic,
                                    .roughness = GSO_GIVEN(material->roughness)};
    return desc.base_color_map.texture.id ? gso_material_create(ctx, &desc) : (gso_material){0};
}

static bool add_props(gso_context *ctx, gso_scene scene, const level_content *content)
{
    gso_material materials[LEVEL_MATERIALS];
    gso_mesh meshes[LEVEL_MESHES];
    bool made = true;
    for (int i = 0; made && i < LEVEL_MATERIALS; i++) {
        materials[i] = create_material(ctx, &content->materials[i]);
        made = materials[i].id != 0;
    }
    for (int i = 0; made && i < LEVEL_MESHES; i++) {
        meshes[i] = gso_mesh_create_shape(ctx, &content->meshes[i]);
        made = meshes[i].id != 0;
    }
    for (int i = 0; made && i < content->prop_count; i++) {
        const level_prop *prop = &content->props[i];
        const gso_node_desc desc = {.position = prop->position,
                                    .mesh = meshes[prop->mesh],
                                    .material = materials[prop->material]};
        made = gso_node_create(ctx, scene, &desc).id != 0;
    }
    return made;
}

bool level_add_ground_and_sun(gso_context *ctx, gso_scene scene, float sun_size)
{
    const gso_mesh_shape_desc plane = {GSO_MESH_PLANE, .size.x = LEVEL_GROUND_SIDE};
    const gso_node_desc ground = {.mesh = gso_mesh_create_shape(ctx, &plane)};
    const gso_node_desc sun = {.light = {GSO_LIGHT_DIRECTIONAL, .direction = LEVEL_SUN_DIRECTION,
                                         .shadows = true, .size = sun_size}};
    return ground.mesh.id && gso_node_create(ctx, scene, &ground).id &&
           gso_node_create(ctx, scene, &sun).id;
}

gso_scene level_create_scene(gso_context *ctx, const level_content *content)
{
    const gso_scene scene = gso_scene_create(ctx, &(gso_scene_desc){.label = "level"});
    bool made = scene.id && add_props(ctx, scene, content);
    for (int i = 0; made && i < LEVEL_LAMPS; i++) {
        const gso_node_desc lamp = {.position = content->lamps[i],
                                    .light = {GSO_LIGHT_POINT, .intensity = {LEVEL_LAMP_CANDELA},
                                              .range = LEVEL_LAMP_RANGE,
                                              .shadows = i < content->shadowed_lamp_count}};
        made = gso_node_create(ctx, scene, &lamp).id != 0;
    }
    return made && level_add_ground_and_sun(ctx, scene, content->sun_size) ? scene : (gso_scene){0};
}

bool level_describe_render(gso_context *ctx, int width, int height, gso_render_desc *render)
{
    *render = (gso_render_desc){
        .target = gso_target_create(ctx, &(gso_target_desc){width, height}),
        .camera = level_camera(0),
        .environment = gso_environment_create(ctx, &(gso_environment_desc){.sky = &(gso_sky){0}}),
        .background = GSO_BACKGROUND_ENVIRONMENT,
    };
    return render->target.id && render->environment.id;
}

gso_camera level_orbit(int frame, float radius, float height)
{
    enum {
        SWING_FRAMES = 100
    };
    const int step = SWING_FRAMES - abs(frame % (2 * SWING_FRAMES) - SWING_FRAMES);
    const float angle = 0.4f + 0.002f * (float)step;
    return (gso_camera){.eye = {radius * sinf(angle), height, radius * cosf(angle)},
                        .fov = LEVEL_FOV};
}

gso_camera level_camera(int frame)
{
    return level_orbit(frame, 62.0f, 18.0f);
}
