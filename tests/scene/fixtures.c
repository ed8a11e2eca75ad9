#include "fixtures.h"

#include <stdlib.h>

gso_mesh_desc quad_desc(void)
{
    static const gso_vec3 positions[] = {{-1, -1, 0}, {1, -1, 0}, {1, 1, 0}, {-1, 1, 0}};
    static const gso_vec3 normals[] = {{0, 0, 1}, {0, 0, 1}, {0, 0, 1}, {0, 0, 1}};
    static const gso_vec2 uvs[] = {{0, 1}, {1, 1}, {1, 0}, {0, 0}};
    static const uint32_t indices[] = {0, 1, 2, 0, 2, 3};
    return (gso_mesh_desc){
        .vertex_count = 4,
        .positions = positions,
        .normals = normals,
        .uvs = {uvs},
        .indices = indices,
        .index_count = GSO_COUNT(indices),
        .label = "quad",
    };
}

gso_mesh_desc skinned_quad_desc(void)
{
    static const uint16_t joints[4] = {0};
    static const float weights[] = {1, 1, 1, 1};
    gso_mesh_desc quad = quad_desc();
    quad.joints = joints;
    quad.weights = weights;
    quad.influence_count = 1;
    return quad;
}

void stage_retarget(stage *set, gso_target_desc desc)
{
    desc.width = STAGE_SIZE;
    desc.height = STAGE_SIZE;
    set->render.target = gso_target_create(set->ctx, &desc);
    assert_created(set->ctx, set->render.target);
}

void stage_open_in(stage *set, gso_context *ctx)
{
    const gso_mesh_desc quad = quad_desc();
    *set = (stage){.ctx = ctx};
    set->scene = gso_scene_create(set->ctx, &(gso_scene_desc){.label = "stage"});
    set->quad = gso_mesh_create(set->ctx, &quad);
    assert_created(set->ctx, set->quad);
    set->render = (gso_render_desc){
        .camera = {.eye = {0, 0, 5}, .orthographic_height = 2},
        .ambient = GSO_GIVEN_COLOR(0, 0, 0, 0),
        .tone_map = GSO_TONE_MAP_NONE,
    };
    stage_retarget(set, (gso_target_desc){.depth.format = GSO_FORMAT_DEPTH24,
                                          .color_space = GSO_COLOR_SPACE_LINEAR});
}

void stage_open(stage *set, void **state)
{
    stage_open_in(set, test_context(state));
}

void stage_open_on_hardware(stage *set, void **state)
{
    stage_open_in(set, test_recreate_context(
                           state, (gso_context_desc){.rasterizer = GSO_RASTERIZER_HARDWARE}));
}

const uint8_t *stage_draw(stage *set)
{
    assert_ok(set->ctx, gso_scene_render(set->ctx, set->scene, &set->render));
    assert_ok(set->ctx,
              gso_target_read(set->ctx, set->render.target, set->pixels, sizeof set->pixels));
    return set->pixels[STAGE_SIZE / 2][STAGE_SIZE / 2];
}

const uint8_t *stage_at(const stage *set, double x, double y)
{
    return set->pixels[(int)((1.0 - y) * STAGE_SIZE / 2)][(int)((1.0 + x) * STAGE_SIZE / 2)];
}

int stage_count_differing(const stage *first, const stage *second, int tolerance)
{
    int count = 0;
    for (int i = 0; i < STAGE_SIZE * STAGE_SIZE; i++) {
        const uint8_t *ours = first->pixels[i / STAGE_SIZE][i % STAGE_SIZE];
        const uint8_t *theirs = second->pixels[i / STAGE_SIZE][i % STAGE_SIZE];
        bool differs = false;
        for (int channel = 0; channel < 4; channel++) {
            differs |= abs(ours[channel] - theirs[channel]) > tolerance;
        }
        count += differs;
    }
    return count;
}

gso_stats stage_cost(stage *set)
{
    assert_ok(set->ctx, gso_frame_end(set->ctx));
    assert_ok(set->ctx, gso_scene_render(set->ctx, set->scene, &set->render));
    assert_ok(set->ctx, gso_frame_end(set->ctx));
    return gso_frame_stats(set->ctx);
}

double stage_x(int column)
{
    return (column + 0.5) * 2.0 / STAGE_SIZE - 1.0;
}

double stage_y(int row)
{
    return -stage_x(row);
}

gso_node stage_add(stage *set, gso_node_desc desc)
{
    const gso_node node = gso_node_create(set->ctx, set->scene, &desc);
    assert_created(set->ctx, node);
    return node;
}

gso_node stage_add_skinned(stage *set, gso_node_desc desc, gso_node joint)
{
    const gso_node node = stage_add(set, desc);
    assert_ok(set->ctx,
              gso_node_set_skin(set->ctx, node, &(gso_skin_desc){&joint, .joint_count = 1}));
    return node;
}

gso_mesh stage_mesh(stage *set, gso_mesh_desc desc)
{
    const gso_mesh mesh = gso_mesh_create(set->ctx, &desc);
    assert_created(set->ctx, mesh);
    return mesh;
}

gso_material stage_material(stage *set, gso_material_desc desc)
{
    const gso_material material = gso_material_create(set->ctx, &desc);
    assert_created(set->ctx, material);
    return material;
}

gso_material stage_unlit(stage *set, float red, float green, float blue)
{
    return stage_material(set,
                          (gso_material_desc){.shading = GSO_SHADING_UNLIT,
                                              .base_color = GSO_GIVEN_COLOR(red, green, blue, 1)});
}

gso_material stage_matte(stage *set)
{
    return stage_material(set, (gso_material_desc){.shading = GSO_SHADING_LAMBERT});
}

gso_mesh stage_shape(stage *set, gso_mesh_shape shape)
{
    const gso_mesh mesh = gso_mesh_create_shape(set->ctx, &(gso_mesh_shape_desc){.shape = shape});
    assert_created(set->ctx, mesh);
    return mesh;
}

gso_material_map stage_map(stage *set, const uint8_t *texels, int width)
{
    const gso_texture_desc texture = {
        .width = width, .height = 1, .color_space = GSO_COLOR_SPACE_DATA, .data = texels};
    const gso_sampler_desc sampler = {.min_filter = GSO_FILTER_NEAREST,
                                      .mag_filter = GSO_FILTER_NEAREST,
                                      .wrap_u = GSO_WRAP_REPEAT};
    return (gso_material_map){gso_texture_create(set->ctx, &texture),
                              gso_sampler_create(set->ctx, &sampler)};
}

int level_of(double value)
{
    return (int)lround(255.0 * fmin(fmax(value, 0.0), 1.0));
}

int encoded_level_of(double light)
{
    return level_of(light <= 0.0031308 ? 12.92 * light : 1.055 * pow(light, 1.0 / 2.4) - 0.055);
}
