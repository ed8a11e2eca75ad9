/* Materials, and meshes that bend. */
#include "looks.h"

#include <math.h>

static const gso_color red = {0.9f, 0.15f, 0.1f, 1};
static const gso_color cream = {0.95f, 0.9f, 0.7f, 1};

/* It fills the left of the view, and leaves the background to show on the right. */
static void add_checked_wall(const studio *set)
{
    add_shape(set, GSO_MESH_BOX, (gso_vec3){2.6f, 2.6f, 0.1f}, (gso_vec3){-1, 0.2f, -1.2f},
              (gso_material_desc){.base_color_map = {create_checks(set, red, cream)}});
}

static void shoot_glass_on_backgrounds(studio *set)
{
    const gso_render_desc plain = set->render;
    set->render.background_color = (gso_color){0};
    shoot(set, "glass-on-nothing");
    set->render.samples = 4;
    shoot(set, "glass-on-nothing-samples");
    set->render.samples = 0;
    set->render.environment = set->panorama;
    set->render.background = GSO_BACKGROUND_ENVIRONMENT;
    shoot(set, "glass-on-environment");
    set->render = plain;
    set->render.background = GSO_BACKGROUND_KEEP;
    gso_canvas_begin(set->ctx,
                     &(gso_canvas_desc){plain.target, GSO_GIVEN_COLOR(0.1f, 0.6f, 0.3f, 1)});
    gso_canvas_end(set->ctx);
    shoot(set, "glass-on-kept");
    set->render = plain;
}

static void shoot_glass_into_targets(studio *set)
{
    const gso_render_desc plain = set->render;
    set->render.samples = 4;
    shoot(set, "glass-samples");
    set->render = plain;
    set->render.hdr_buffer = true;
    shoot(set, "glass-hdr-buffer");
    set->render = plain;
    set->render.render_scale = 0.5f;
    shoot(set, "glass-half-scale");
    set->render = plain;
    set->render.exposure.value = 2.5f;
    set->render.tone_map = GSO_TONE_MAP_ACES;
    shoot(set, "glass-bright");
    set->render = plain;
    set->render.target =
        create_target(set, (gso_target_desc){.depth.format = GSO_FORMAT_DEPTH24, .samples = 4});
    shoot(set, "glass-multisampled-target");
    set->render = plain;
}

void shoot_glass(studio *set)
{
    add_checked_wall(set);
    add_sun(set, false);
    gso_material_desc glass = {
        .base_color = {{0.8f, 0.95f, 1, 1}}, .roughness = GSO_GIVEN(0), .transmission = 1};
    const gso_material material = gso_material_create(set->ctx, &glass);
    add(set, (gso_node_desc){.mesh = create_shape(set, GSO_MESH_SPHERE, (gso_vec3){2}),
                             .material = material,
                             .position = {0, 0.5f, 0}});
    shoot(set, "glass-thin");
    glass.roughness.value = 0.45f;
    gso_material_update(set->ctx, material, &glass);
    shoot(set, "glass-rough");
    glass.roughness.value = 0.1f;
    glass.thickness = 1.2f;
    glass.attenuation_color = (gso_optional_color){{0.9f, 0.8f, 0.4f, 1}};
    glass.attenuation_distance = 1.5f;
    gso_material_update(set->ctx, material, &glass);
    shoot(set, "glass-thick");
    shoot_glass_on_backgrounds(set);
    shoot_glass_into_targets(set);

    /* Glass shows no blended node behind it, and is itself seen through one in front. */
    const gso_material_desc veil = {GSO_SHADING_UNLIT, GSO_TRANSPARENCY_BLEND,
                                    .base_color = {{0.1f, 0.9f, 0.2f, 0.5f}}};
    add_shape(set, GSO_MESH_BOX, (gso_vec3){3, 0.4f, 0.05f}, (gso_vec3){0, 0.6f, -1.08f}, veil);
    add_shape(set, GSO_MESH_BOX, (gso_vec3){3, 0.2f, 0.05f}, (gso_vec3){0, 0.6f, 1.2f}, veil);
    shoot(set, "glass-and-blending");
}

void shoot_blending(studio *set)
{
    add_checked_wall(set);
    add_sun(set, false);
    for (int i = 0; i < 3; i++) {
        const gso_color color = {(float)(i == 0), (float)(i == 1), (float)(i == 2), 0.5f};
        add_shape(set, i == 1 ? GSO_MESH_BOX : GSO_MESH_SPHERE, (gso_vec3){1.3f},
                  (gso_vec3){0.7f * (float)(i - 1), 0.6f, 0.5f * (float)(i - 1)},
                  (gso_material_desc){.transparency = GSO_TRANSPARENCY_BLEND,
                                      .double_sided = i == 1,
                                      .base_color = {color}});
    }
    shoot(set, "blending");
    set->render.hdr_buffer = true;
    shoot(set, "blending-hdr-buffer");
    set->render.hdr_buffer = false;
    set->render.background_color = (gso_color){0};
    shoot(set, "blending-on-nothing");
    set->render.target = create_target(set, (gso_target_desc){.depth.format = GSO_FORMAT_DEPTH24,
                                                              .alpha_mode = GSO_ALPHA_STRAIGHT});
    shoot(set, "blending-straight-alpha");
}

/* Through the holes, one box shows its inside and the other does not. */
void shoot_masks(studio *set)
{
    add_floor(set, 8);
    add_sun(set, true);
    gso_material_desc cut = {
        .transparency = GSO_TRANSPARENCY_MASK,
        .base_color_map = {create_checks(set, red, (gso_color){red.r, red.g, red.b, 0})}};
    add_shape(set, GSO_MESH_BOX, (gso_vec3){1.1f}, (gso_vec3){-1, 0.6f, 0.4f}, cut);
    cut.double_sided = true;
    const gso_node box =
        add_shape(set, GSO_MESH_BOX, (gso_vec3){1.1f}, (gso_vec3){0.6f, 0.6f, 0.4f}, cut);
    shoot(set, "masks");
    gso_node_set_scale(set->ctx, box, (gso_vec3){-1, 1.3f, 1});
    set->render.samples = 4;
    shoot(set, "masks-mirrored-samples");
}

void shoot_extensions(studio *set)
{
    const gso_material_map checks = {create_checks(set, red, cream), .rotation = 0.4f};
    const gso_material_map bumps = {
        create_checks(set, (gso_color){0.3f, 0.5f, 0.95f, 1}, (gso_color){0.7f, 0.6f, 0.95f, 1})};
    const gso_material_desc materials[] = {
        {.base_color = {red}, .roughness = {0.8f}, .clearcoat = 1, .clearcoat_roughness = 0.15f},
        {.base_color = {{0.1f, 0, 0.2f, 1}}, .sheen_color = {1, 0.6f, 1}, .sheen_roughness = 0.5f},
        {.base_color = {{0.05f, 0.05f, 0.05f, 1}}, .ior = {2.4f}, .specular_color = {red}},
        {.normal_map = bumps, .metallic_roughness_map = checks, .metallic = 1},
        {.occlusion_map = bumps, .emissive = {0.4f, 0.4f, 0}, .emissive_map = checks},
        {GSO_SHADING_UNLIT, .base_color_map = checks},
    };
    for (int i = 0; i < GSO_COUNT(materials); i++) {
        add_shape(set, GSO_MESH_SPHERE, (gso_vec3){1.2f},
                  (gso_vec3){1.25f * (float)(i % 3 - 1), i < 3 ? 1.15f : -0.15f, 0}, materials[i]);
    }
    add_sun(set, false);
    set->render.camera.eye = (gso_vec3){0, 0.5f, 3.7f};
    set->render.environment = set->panorama;
    shoot(set, "extensions");
}

static const char painted_surface[] =
    "uniform float stripes;\n"
    "uniform sampler2D paint;\n"
    "void gso_surface(inout gso_surface_data surface) {\n"
    "    float wave = 0.5 + 0.5 * sin(stripes * (surface.position.x + surface.position.z));\n"
    "    surface.base_color.rgb *= mix(texture(paint, surface.uv).rgb, vec3(0.1, 0.3, 0.9), "
    "wave);\n"
    "    surface.normal = normalize(surface.normal + 0.3 * sin(9.0 * surface.mesh_position));\n"
    "    float rim = 1.0 - dot(surface.to_eye, surface.geometric_normal);\n"
    "    surface.emissive = 0.3 * vec3(surface.view_position, rim);\n"
    "}\n";

void shoot_surface_functions(studio *set)
{
    const gso_binding bindings[] = {
        gso_bind_float("stripes", 5),
        gso_bind_texture("paint", create_checks(set, red, cream), (gso_sampler){0})};
    const gso_material_desc painted = {
        .surface.code = painted_surface, .bindings = bindings, .binding_count = 2};
    add_shape(set, GSO_MESH_PLANE, (gso_vec3){5, 1, 5}, (gso_vec3){0.4f, 0, -0.5f}, painted);
    add_shape(set, GSO_MESH_BOX, (gso_vec3){1.2f}, (gso_vec3){-0.5f, 0.6f, 0.3f}, painted);
    add_sun(set, true);
    shoot(set, "surface");
    set->render.samples = 4;
    shoot(set, "surface-samples");
}

/* Posters and road markings, which lie exactly in another surface. */
void shoot_coplanar_surfaces(studio *set)
{
    const gso_mesh tile = create_shape(set, GSO_MESH_PLANE, (gso_vec3){1.4f, 1, 1.4f});
    const gso_material_desc descs[] = {
        {.base_color = {red}},
        {.base_color = {{0.1f, 0.7f, 0.2f, 1}}},
        {GSO_SHADING_UNLIT, .base_color = {{0.1f, 0.2f, 0.9f, 1}}},
        {.transparency = GSO_TRANSPARENCY_MASK,
         .base_color_map = {create_checks(set, cream, (gso_color){cream.r, cream.g, cream.b, 0})}},
        {.transparency = GSO_TRANSPARENCY_BLEND, .base_color = {{1, 1, 0, 0.5f}}},
    };
    gso_material materials[GSO_COUNT(descs)];
    for (int i = 0; i < GSO_COUNT(descs); i++) {
        materials[i] = gso_material_create(set->ctx, &descs[i]);
    }
    for (int pair = 0; pair < 4; pair++) {
        const gso_vec3 position = {pair % 2 ? 0.75f : -0.75f, 0, pair < 2 ? 0.75f : -0.75f};
        add(set, (gso_node_desc){.mesh = tile, .material = materials[0], .position = position});
        add(set,
            (gso_node_desc){.mesh = tile, .material = materials[pair + 1], .position = position});
    }
    add_sun(set, false);
    set->render.camera = (gso_camera){.eye = {0, 3.4f, 2.4f}};
    shoot(set, "coplanar");
}

/* A square tube on two joints, which a morph target makes bulge. */
static gso_mesh create_limb(const studio *set)
{
    enum {
        RINGS = 9,
        SIDES = 4,
        VERTICES = RINGS * SIDES
    };
    gso_vec3 positions[VERTICES];
    gso_vec3 normals[VERTICES];
    gso_vec3 bulges[VERTICES];
    uint16_t joints[VERTICES][2];
    float weights[VERTICES][2];
    uint32_t indices[(RINGS - 1) * SIDES * 6];
    int index_count = 0;
    for (uint32_t i = 0; i < VERTICES; i++) {
        const uint32_t ring = i / SIDES;
        const float along = (float)ring / (RINGS - 1);
        const float angle = 1.5707963f * (float)(i % SIDES);
        const float bulge = 0.25f * sinf(3.1415927f * along);
        normals[i] = (gso_vec3){sinf(angle), 0, cosf(angle)};
        positions[i] = (gso_vec3){0.2f * normals[i].x, 1.6f * along, 0.2f * normals[i].z};
        bulges[i] = (gso_vec3){bulge * normals[i].x, 0, bulge * normals[i].z};
        joints[i][0] = 0;
        joints[i][1] = 1;
        weights[i][0] = 1 - along;
        weights[i][1] = along;
        const uint32_t next = ring * SIDES + (i + 1) % SIDES;
        const uint32_t quad[] = {i, next, next + SIDES, i, next + SIDES, i + SIDES};
        for (int corner = 0; corner < 6 && ring < RINGS - 1; corner++) {
            indices[index_count++] = quad[corner];
        }
    }
    return gso_mesh_create(set->ctx, &(gso_mesh_desc){.vertex_count = VERTICES,
                                                      .positions = positions,
                                                      .normals = normals,
                                                      .indices = indices,
                                                      .index_count = index_count,
                                                      .joints = joints[0],
                                                      .weights = weights[0],
                                                      .influence_count = 2,
                                                      .morph_targets = &(gso_morph_target){bulges},
                                                      .morph_target_count = 1});
}

/* From the left: skinned, morphed, and both. */
void shoot_deformed_meshes(studio *set)
{
    add_floor(set, 8);
    add_sun(set, true);
    const gso_mesh limb = create_limb(set);
    gso_node tips[3];
    for (int i = 0; i < 3; i++) {
        const gso_node root = add(set, (gso_node_desc){.position = {1.1f * (float)i - 1.2f}});
        const gso_node node =
            add(set, (gso_node_desc){.parent = root, .mesh = limb, .tint = {red}});
        tips[i] = add(
            set, (gso_node_desc){.parent = root, .rotation = gso_quat_from_euler(0.4f, 0, -0.4f)});
        if (i != 1) {
            const gso_node joints[] = {root, tips[i]};
            gso_node_set_skin(set->ctx, node, &(gso_skin_desc){joints, .joint_count = 2});
        }
        if (i != 0) {
            gso_node_set_morph_weights(set->ctx, node, (const float[]){0.5f * (float)i}, 1);
        }
    }
    shoot(set, "deformed");

    static const float times[] = {0, 1};
    static const float rotations[] = {0, 0, 0, 1, 0.3f, 0, 0.5f, 0.8124f};
    const gso_animation_channel bend = {0, GSO_ANIMATE_ROTATION, .key_count = 2, .times = times,
                                        .values = rotations};
    const gso_animation animation =
        gso_animation_create(set->ctx, &(gso_animation_desc){&bend, .channel_count = 1});
    gso_node_set_rig(set->ctx, tips[2], &tips[2], 1);
    gso_node_play(set->ctx, tips[2], &(gso_play_desc){animation});
    gso_scene_advance(set->ctx, set->scene, 1.7);
    shoot(set, "deformed-animated");
}
