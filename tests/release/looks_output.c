/* Targets, tone maps, debug views, cameras and lines. */
#include "looks.h"

static void add_still_life(const studio *set)
{
    const gso_texture checks =
        create_checks(set, (gso_color){0.1f, 0.4f, 0.9f, 1}, (gso_color){0.9f, 0.9f, 0.9f, 1});
    add_floor(set, 4);
    add_shape(set, GSO_MESH_BOX, (gso_vec3){1}, (gso_vec3){-1, 0.5f, 0},
              (gso_material_desc){.base_color_map = {checks}});
    add_shape(set, GSO_MESH_CONE, (gso_vec3){1, 1.4f, 1}, (gso_vec3){0.2f, 0.7f, -0.5f},
              (gso_material_desc){.base_color = {{0.9f, 0.4f, 0.1f, 1}}});
    add_shape(set, GSO_MESH_TORUS, (gso_vec3){1.2f}, (gso_vec3){0.9f, 0.15f, 0.7f},
              (gso_material_desc){.base_color = {{0.2f, 0.8f, 0.3f, 1}}, .emissive = {0, 0.2f, 0}});
    add_sun(set, false);
}

static void shoot_targets(studio *set)
{
    static const struct {
        const char *name;
        gso_target_desc desc;
    } targets[] = {
        {"output-without-depth", {0}},
        {"output-multisampled-target", {.depth.format = GSO_FORMAT_DEPTH24, .samples = 4}},
        {"output-srgb-target",
         {.colors = {{.format = GSO_FORMAT_RGBA8_SRGB}}, .depth.format = GSO_FORMAT_DEPTH24}},
        {"output-float-target",
         {.colors = {{.format = GSO_FORMAT_RGBA16F}}, .depth.format = GSO_FORMAT_DEPTH32F}},
    };
    for (int i = 0; i < GSO_COUNT(targets); i++) {
        set->render.target = create_target(set, targets[i].desc);
        shoot(set, targets[i].name);
    }
}

void shoot_outputs(studio *set)
{
    static const struct {
        const char *name;
        gso_render_desc desc;
    } options[] = {
        {"output-plain", {.samples = 1}},
        {"output-samples", {.samples = 4}},
        {"output-hdr-buffer", {.hdr_buffer = true, .exposure = {2}}},
        {"output-half-scale", {.render_scale = 0.5f}},
        {"output-double-scale", {.render_scale = 2}},
        {"output-aces", {.tone_map = GSO_TONE_MAP_ACES, .exposure = {2}}},
        {"output-no-tone-map", {.tone_map = GSO_TONE_MAP_NONE}},
        {"output-base-color", {.view = GSO_VIEW_BASE_COLOR}},
        {"output-normals", {.view = GSO_VIEW_NORMAL}},
        {"output-area", {.area = {70, 8, 50, 40}, .samples = 4}},
    };
    add_still_life(set);
    for (int i = 0; i < GSO_COUNT(options); i++) {
        studio changed = *set;
        changed.render = options[i].desc;
        changed.render.target = set->render.target;
        changed.render.camera = set->render.camera;
        changed.render.ambient = set->render.ambient;
        changed.render.background_color = set->render.background_color;
        shoot(&changed, options[i].name);
    }
    shoot_targets(set);
    set->render.background_color = (gso_color){1, 0.5f, 0, 0.25f};
    set->render.samples = 4;
    set->render.target = create_target(set, (gso_target_desc){.alpha_mode = GSO_ALPHA_STRAIGHT});
    shoot(set, "output-straight-alpha");
}

void shoot_cameras(studio *set)
{
    add_still_life(set);
    add(set, (gso_node_desc){.light = {GSO_LIGHT_DIRECTIONAL, .intensity = {1.5f},
                                       .direction = {-1, -1, 0.4f}, .shadows = true}});
    add(set, (gso_node_desc){.position = {0, 0.4f, 1}, .light = {GSO_LIGHT_POINT, .range = 2}});
    set->render.exposure.value = 0.7f;
    set->render.camera = (gso_camera){0};
    shoot(set, "camera-framed");
    set->render.camera = (gso_camera){.eye = {3, 3, 4}, .orthographic_height = 3.2f};
    shoot(set, "camera-orthographic");
    set->render.camera = (gso_camera){.eye = {0, 2, 3.6f}, .near_plane = 3.2f, .far_plane = 5};
    shoot(set, "camera-given-planes");
    set->render.camera = (gso_camera){
        .node = add(set, (gso_node_desc){.position = {-2, 2, 3},
                                         .rotation = gso_quat_from_euler(-0.6f, -0.45f, 0.3f)})};
    shoot(set, "camera-on-a-node");
    /* An off-centre frustum from 1 to 9, by columns. */
    set->render.camera = (gso_camera){
        .view = {{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -2, -4, 1}},
        .projection = {{1.5f, 0, 0, 0, 0, 2, 0, 0, 0.1f, -0.8f, -1.25f, -1, 0, 0, -2.25f, 0}}};
    shoot(set, "camera-host-matrices");
}

void shoot_lines(studio *set)
{
    static const gso_vec3 zigzag[] = {
        {-1.6f, 1.7f, 0}, {-0.8f, 1.2f, 0}, {0, 1.7f, 0}, {0.8f, 1.2f, 0}, {1.6f, 1.7f, 0}};
    static const gso_color colors[] = {
        {1, 0, 0, 1}, {1, 1, 0, 1}, {0, 1, 0, 1}, {0, 1, 1, 1}, {1, 0, 1, 1}};
    add_still_life(set);
    const gso_mesh_desc strip = {GSO_PRIMITIVE_LINE_STRIP, GSO_COUNT(zigzag), zigzag,
                                 .colors = colors};
    add(set, (gso_node_desc){.mesh = gso_mesh_create(set->ctx, &strip)});
    gso_scene_add_box(set->ctx, set->scene, (gso_bounds){{-1.2f, 0.1f, -1}, {1.2f, 0.9f, 1}},
                      (gso_color){1, 0, 0, 1});
    gso_scene_add_line(set->ctx, set->scene, (gso_vec3){-2, 0.5f, 0}, (gso_vec3){2, 0.7f, -0.6f},
                       (gso_color){0, 0, 0, 0.6f});
    shoot(set, "lines");
    set->render.samples = 4;
    shoot(set, "lines-samples");
    set->render.samples = 0;
    set->render.hdr_buffer = true;
    shoot(set, "lines-hdr-buffer");
}
