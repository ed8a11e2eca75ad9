/* usage: looks [GROUP]. Writes the pictures of every group, or of one, into the working folder. */
#include "looks.h"

#include <gesso/headless.h>

#include <stdio.h>
#include <string.h>

static const struct {
    const char *name;
    void (*shoot)(studio *set);
} groups[] = {
    {"cascades", shoot_cascades},
    {"spots", shoot_spot_shadows},
    {"lamps", shoot_many_lamps},
    {"metals", shoot_metals},
    {"sky", shoot_skies},
    {"glass", shoot_glass},
    {"blending", shoot_blending},
    {"masks", shoot_masks},
    {"extensions", shoot_extensions},
    {"surface", shoot_surface_functions},
    {"coplanar", shoot_coplanar_surfaces},
    {"deformed", shoot_deformed_meshes},
    {"output", shoot_outputs},
    {"camera", shoot_cameras},
    {"lines", shoot_lines},
};

void save(const studio *set, gso_target target, const char *name)
{
    char path[128];
    snprintf(path, sizeof path, "%s.png", name);
    gso_target_save(set->ctx, target, path);
    gso_frame_end(set->ctx);
}

void shoot(const studio *set, const char *name)
{
    gso_scene_render(set->ctx, set->scene, &set->render);
    save(set, set->render.target, name);
}

gso_target create_target(const studio *set, gso_target_desc desc)
{
    desc.width = LOOK_WIDTH;
    desc.height = LOOK_HEIGHT;
    return gso_target_create(set->ctx, &desc);
}

gso_mesh create_shape(const studio *set, gso_mesh_shape shape, gso_vec3 size)
{
    return gso_mesh_create_shape(set->ctx, &(gso_mesh_shape_desc){shape, size});
}

gso_texture create_checks(const studio *set, gso_color even, gso_color odd)
{
    enum {
        SIDE = 16,
        CHECK = 4
    };
    uint8_t texels[SIDE * SIDE][4];
    for (int i = 0; i < SIDE * SIDE; i++) {
        const gso_color color = (i % SIDE / CHECK + i / SIDE / CHECK) % 2 ? odd : even;
        const float channels[4] = {color.r, color.g, color.b, color.a};
        for (int channel = 0; channel < 4; channel++) {
            texels[i][channel] = (uint8_t)(255 * channels[channel]);
        }
    }
    return gso_texture_create(
        set->ctx, &(gso_texture_desc){
                      .width = SIDE, .height = SIDE, .format = GSO_FORMAT_RGBA8, .data = texels});
}

gso_node add(const studio *set, gso_node_desc desc)
{
    return gso_node_create(set->ctx, set->scene, &desc);
}

gso_node add_shape(const studio *set, gso_mesh_shape shape, gso_vec3 size, gso_vec3 position,
                   gso_material_desc material)
{
    return add(set, (gso_node_desc){.mesh = create_shape(set, shape, size),
                                    .material = gso_material_create(set->ctx, &material),
                                    .position = position});
}

void add_floor(const studio *set, float side)
{
    add_shape(set, GSO_MESH_PLANE, (gso_vec3){side, 1, side}, (gso_vec3){0},
              (gso_material_desc){.base_color = {{0.6f, 0.6f, 0.55f, 1}}, .roughness = {0.9f}});
}

gso_node add_sun(const studio *set, bool shadows)
{
    return add(set, (gso_node_desc){.light = {GSO_LIGHT_DIRECTIONAL, .direction = {1, -1.2f, -0.5f},
                                              .shadows = shadows}});
}

static gso_environment create_panorama(gso_context *ctx)
{
    enum {
        WIDTH = 64,
        HEIGHT = 32
    };
    static const gso_color windows[] = {
        {3, 0.6f, 0.3f, 1}, {0.3f, 2, 0.5f, 1}, {0.4f, 0.8f, 3, 1}, {3, 3, 2, 1}};
    static gso_color texels[HEIGHT][WIDTH];
    for (int row = 0; row < HEIGHT; row++) {
        for (int column = 0; column < WIDTH; column++) {
            const float height = 1 - (float)row / HEIGHT;
            const bool is_window = row >= 10 && row < 20 && column % 8 < 2;
            texels[row][column] = is_window ? windows[column / 8 % 4]
                                            : (gso_color){0.2f, 0.4f * height, 0.6f * height, 1};
        }
    }
    const gso_image image = {WIDTH, HEIGHT, GSO_FORMAT_RGBA32F, .pixels = texels};
    return gso_environment_create(ctx, &(gso_environment_desc){.image = &image});
}

static void shoot_group(gso_context *ctx, gso_environment panorama, void (*group)(studio *set))
{
    const gso_scope scope = gso_scope_create(ctx, &(gso_scope_desc){0});
    gso_scope_use(ctx, scope);
    studio set = {ctx, gso_scene_create(ctx, NULL), .panorama = panorama};
    set.render = (gso_render_desc){
        .target = create_target(&set, (gso_target_desc){.depth.format = GSO_FORMAT_DEPTH24}),
        .camera = {.eye = {0.3f, 1.9f, 3.6f}, .look_at = {0, 0.5f, 0}},
        .ambient = GSO_GIVEN_COLOR(0.15f, 0.15f, 0.2f, 1),
        .background_color = {0.2f, 0.3f, 0.45f, 1},
    };
    group(&set);
    gso_scope_destroy(ctx, scope);
}

int main(int argc, char **argv)
{
    gso_error error;
    gso_context *ctx =
        gso_headless_create(&(gso_headless_desc){.context.logger = gso_logger_stderr()}, &error);
    if (!ctx) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    const gso_environment panorama = create_panorama(ctx);
    for (int i = 0; i < GSO_COUNT(groups); i++) {
        if (argc < 2 || strcmp(argv[1], groups[i].name) == 0) {
            shoot_group(ctx, panorama, groups[i].shoot);
        }
    }
    const bool failed = gso_last_error(ctx)->code != GSO_OK;
    gso_context_destroy(ctx);
    return failed;
}
