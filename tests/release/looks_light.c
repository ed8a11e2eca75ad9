/* Shadows, lamps and environments. */
#include "looks.h"

#include <math.h>

/* An avenue of posts, long enough to pass through every cascade. */
void shoot_cascades(studio *set)
{
    add_floor(set, 60);
    const gso_mesh post = create_shape(set, GSO_MESH_BOX, (gso_vec3){0.5f, 2, 0.7f});
    for (int i = 0; i < 12; i++) {
        add(set, (gso_node_desc){.mesh = post,
                                 .position = {-1.4f, 1, 2 - 2.2f * (float)i},
                                 .tint = {{0.8f, 0.3f + 0.05f * (float)i, 0.2f, 1}},
                                 .casts_no_shadow = i == 2});
    }
    add_sun(set, true);
    set->render.camera = (gso_camera){.eye = {1, 3, 6}, .look_at = {-0.3f, 0, -1.5f}};
    shoot(set, "cascades");
    set->render.shadows = (gso_shadow_settings){.cascade_count = 1};
    shoot(set, "cascades-one");
    set->render.shadows = (gso_shadow_settings){.cascade_count = 4, .resolution = 512};
    shoot(set, "cascades-four-small");
    set->render.shadows = (gso_shadow_settings){.distance = 9};
    shoot(set, "cascades-distance");
    set->render.shadows = (gso_shadow_settings){.disabled = true};
    shoot(set, "cascades-disabled");
}

void shoot_spot_shadows(studio *set)
{
    static const gso_color colors[] = {{1, 0.2f, 0.2f, 1}, {0.2f, 1, 0.2f, 1}, {0.3f, 0.3f, 1, 1}};
    add_floor(set, 8);
    add_shape(set, GSO_MESH_BOX, (gso_vec3){0.7f}, (gso_vec3){0, 0.6f, 0}, (gso_material_desc){0});
    for (int i = 0; i < GSO_COUNT(colors); i++) {
        const gso_vec3 from = {2 * sinf(2.1f * (float)i + 0.5f), 3,
                               2 * cosf(2.1f * (float)i + 0.5f)};
        add(set,
            (gso_node_desc){.position = from,
                            .light = {GSO_LIGHT_SPOT, .color = {colors[i]}, .intensity = {40},
                                      .direction = {-from.x, -from.y, -from.z}, .inner_angle = 0.3f,
                                      .outer_angle = 0.5f, .shadows = true}});
    }
    set->render.camera.look_at.y = 0;
    set->render.shadows.resolution = 1024;
    shoot(set, "spots");
    const gso_node sun = add_sun(set, true);
    set->render.exposure.value = 0.6f;
    shoot(set, "spots-and-sun");
    /* The filter's width shows only where a texel covers several pixels. */
    set->render.shadows.resolution = 64;
    gso_node_destroy(set->ctx, sun);
    shoot(set, "spots-coarse");
}

void shoot_many_lamps(studio *set)
{
    add_floor(set, 10);
    for (int i = 0; i < 3; i++) {
        add_shape(set, GSO_MESH_SPHERE, (gso_vec3){0.8f},
                  (gso_vec3){1.2f * (float)(i - 1), 0.4f, 0},
                  (gso_material_desc){i == 0 ? GSO_SHADING_LAMBERT : GSO_SHADING_PBR,
                                      .metallic = (float)(i == 2)});
    }
    for (int i = 0; i < 144; i++) {
        const int row = i / 12;
        const gso_color color = {(float)(i % 2), (float)(i % 3) / 2, (float)(i % 5) / 4, 1};
        add(set, (gso_node_desc){
                     .position = {0.6f * (float)(i % 12) - 3.3f, 0.3f, 0.7f * (float)row - 5.2f},
                     .light = {i % 4 ? GSO_LIGHT_POINT : GSO_LIGHT_SPOT, .color = {color},
                               .intensity = {0.35f}, .direction = {0, -1, 0}, .range = 1}});
    }
    shoot(set, "lamps");
    for (int i = 0; i < 6; i++) {
        add(set, (gso_node_desc){.light = {GSO_LIGHT_DIRECTIONAL, .intensity = {0.25f},
                                           .direction = {(float)i - 2.5f, -1, -1}}});
    }
    add(set, (gso_node_desc){.position = {0, 2, 1}, .light = {GSO_LIGHT_POINT}});
    shoot(set, "lamps-and-six-suns");
}

void shoot_metals(studio *set)
{
    static const float roughnesses[] = {0, 0.2f, 0.5f, 1};
    for (int i = 0; i < 8; i++) {
        const gso_vec3 position = {0.95f * (float)(i % 4) - 1.42f, i < 4 ? 1.05f : -0.05f, 0};
        add_shape(set, GSO_MESH_SPHERE, (gso_vec3){0.92f}, position,
                  (gso_material_desc){.base_color = {{1, 0.8f, 0.55f, 1}},
                                      .metallic = (float)(i < 4),
                                      .roughness = GSO_GIVEN(roughnesses[i % 4])});
    }
    set->render.camera.eye = (gso_vec3){0, 0.5f, 3.7f};
    set->render.ambient = (gso_optional_color){0};
    shoot(set, "metals-studio");
    set->render.environment = set->panorama;
    shoot(set, "metals-panorama");
    set->render.environment_rotation = 1.1f;
    set->render.environment_intensity.value = 0.6f;
    set->render.background = GSO_BACKGROUND_ENVIRONMENT;
    set->render.samples = 4;
    shoot(set, "metals-rotated");
}

void shoot_skies(studio *set)
{
    add_shape(set, GSO_MESH_SPHERE, (gso_vec3){1.8f}, (gso_vec3){0, 0.5f, 0},
              (gso_material_desc){.metallic = 1, .roughness = GSO_GIVEN(0)});
    set->render.camera = (gso_camera){.eye = {0, 0.3f, 2.4f}, .look_at = {0, 0.5f, 0}, .fov = 1.4f};
    set->render.ambient = (gso_optional_color){0};
    set->render.background = GSO_BACKGROUND_ENVIRONMENT;
    shoot(set, "sky-studio");
    set->render.environment = gso_environment_create(
        set->ctx, &(gso_environment_desc){.sky = &(gso_sky){.sun_direction = {0.6f, -0.4f, 1}}});
    shoot(set, "sky-painted");
    set->render.environment = set->panorama;
    shoot(set, "sky-panorama");
    set->render.background_blur = 0.3f;
    shoot(set, "sky-blurred");
    set->render.background_blur = 1;
    shoot(set, "sky-fully-blurred");
}
