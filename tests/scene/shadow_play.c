#include "shadow_play.h"

static const uint8_t opaque_texel[4] = {255, 255, 255, 255};
static const uint8_t clear_texel[4] = {0};
static const gso_vec3 small = {0.15f, 0.15f, 0.15f};

static gso_texture create_texel(const stage *set, const uint8_t *texel)
{
    return gso_texture_create(
        set->ctx, &(gso_texture_desc){.width = 1, .height = 1, .data = texel, .keep_copy = true});
}

static void add_masked(play *act)
{
    stage *set = &act->set;
    act->map = create_texel(set, opaque_texel);
    act->veil = create_texel(set, opaque_texel);
    const gso_binding bindings[] = {gso_bind_float("opacity", 1),
                                    gso_bind_texture("veil", act->veil, (gso_sampler){0})};
    act->masked_material = stage_material(
        set, (gso_material_desc){
                 GSO_SHADING_UNLIT, GSO_TRANSPARENCY_MASK, .base_color_map = {act->map},
                 .surface.code = "uniform float opacity;\n"
                                 "uniform sampler2D veil;\n"
                                 "void gso_surface(inout gso_surface_data s) {\n"
                                 "    s.base_color.a *= opacity * texture(veil, s.uv).a;\n"
                                 "}\n",
                 .bindings = bindings, .binding_count = GSO_COUNT(bindings)});
    act->masked = stage_add(set, (gso_node_desc){.mesh = set->quad,
                                                 .material = act->masked_material,
                                                 .position = {0.25f, 0.25f, 6},
                                                 .scale = small});
}

/* The target folds the quad inward, so its box does not grow. */
static void add_bent(play *act)
{
    static const gso_vec3 offsets[] = {{0, 0, 0}, {0, 0, 0}, {-1.8f, -1.8f, 0}, {0, 0, 0}};
    stage *set = &act->set;
    const gso_morph_target fold = {offsets};
    gso_mesh_desc quad = skinned_quad_desc();
    quad.morph_targets = &fold;
    quad.morph_target_count = 1;
    act->joint = stage_add(set, (gso_node_desc){.position = {-0.25f, -0.25f, 6}, .scale = small});
    act->bent = stage_add_skinned(set, (gso_node_desc){.mesh = stage_mesh(set, quad)}, act->joint);
}

/* Two specks fix the scene's bounds, so that no change refits a light's view and hides a stale
 * tile. */
void play_open(play *act, void **state, gso_light_type type)
{
    stage *set = &act->set;
    stage_open(set, state);
    stage_add(set, (gso_node_desc){.mesh = set->quad, .material = stage_matte(set)});
    stage_add(set, (gso_node_desc){.mesh = set->quad, .position = {-9, -9, -1}, .scale = small});
    stage_add(set, (gso_node_desc){.mesh = set->quad, .position = {9, 9, 8}, .scale = small});
    const gso_light light = {type, .intensity = {type == GSO_LIGHT_DIRECTIONAL ? 3.0f : 400.0f},
                             .inner_angle = 0.15f, .outer_angle = 0.2f, .shadows = true};
    act->lamp = stage_add(set, (gso_node_desc){.position.z = 12, .light = light});
    act->group = stage_add(set, (gso_node_desc){.position.z = 6});
    act->solid_mesh = stage_mesh(set, quad_desc());
    act->solid_material = stage_material(set, (gso_material_desc){0});
    act->solid = stage_add(set, (gso_node_desc){act->group, .mesh = act->solid_mesh,
                                                .material = act->solid_material,
                                                .position = {-0.25f, 0.25f, 0}, .scale = small});
    add_masked(act);
    add_bent(act);
    set->render.camera.layers = 3;
    set->render.shadows.resolution = type == GSO_LIGHT_POINT ? 1024 : 512;
}

gso_result play_move(play *act)
{
    return gso_node_set_position(act->set.ctx, act->solid, (gso_vec3){0.25f, -0.25f, 0});
}

static gso_result move_out_of_the_light(play *act)
{
    return gso_node_set_position(act->set.ctx, act->solid, (gso_vec3){8, 8, 0});
}

static gso_result rotate_in_a_batch(play *act)
{
    const gso_transform place = {{-0.25f, 0.25f, 0}, gso_quat_from_euler(1.2f, 0, 0), small};
    return gso_nodes_set_transforms(act->set.ctx, &act->solid, &place, 1);
}

static gso_result move_the_parent(play *act)
{
    return gso_node_set_position(act->set.ctx, act->group, (gso_vec3){0.2f, 0, 6});
}

static gso_result reparent(play *act)
{
    return gso_node_set_parent(act->set.ctx, act->solid, act->joint);
}

static gso_result hide_the_parent(play *act)
{
    return gso_node_set_hidden(act->set.ctx, act->group, true);
}

static gso_result destroy(play *act)
{
    return gso_node_destroy(act->set.ctx, act->solid);
}

static gso_result create(play *act)
{
    stage_add(&act->set, (gso_node_desc){.mesh = act->solid_mesh,
                                         .material = act->solid_material,
                                         .position = {0.25f, -0.25f, 6},
                                         .scale = small});
    return GSO_OK;
}

/* The new node may take the old one's slot, with its mesh and material. */
static gso_result replace(play *act)
{
    const gso_result destroyed = destroy(act);
    return destroyed == GSO_OK ? create(act) : destroyed;
}

static gso_result change_layers(play *act)
{
    return gso_node_set_layers(act->set.ctx, act->solid, 4);
}

static gso_result change_the_cameras_layers(play *act)
{
    const gso_result result = gso_node_set_layers(act->set.ctx, act->solid, 2);
    stage_draw(&act->set);
    act->set.render.camera.layers = 1;
    return result;
}

static gso_result stop_casting(play *act)
{
    return gso_node_set_casts_shadow(act->set.ctx, act->solid, false);
}

static gso_result fade_the_tint(play *act)
{
    return gso_node_set_tint(act->set.ctx, act->masked, (gso_color){1, 1, 1, 0.1f});
}

static gso_result swap_the_mesh(play *act)
{
    return gso_node_set_mesh(act->set.ctx, act->solid, stage_shape(&act->set, GSO_MESH_SPHERE));
}

/* Its counts and its box stay as they were. */
static gso_result update_the_mesh(play *act)
{
    gso_mesh_desc half = quad_desc();
    half.indices = (const uint32_t[]){0, 1, 2, 0, 1, 2};
    return gso_mesh_update(act->set.ctx, act->solid_mesh, &half);
}

static const gso_material_desc unseen = {GSO_SHADING_UNLIT, GSO_TRANSPARENCY_MASK,
                                         .base_color = {{1, 1, 1, 0.1f}}};

static gso_result swap_the_material(play *act)
{
    return gso_node_set_material(act->set.ctx, act->solid, stage_material(&act->set, unseen));
}

static gso_result update_the_material(play *act)
{
    return gso_material_update(act->set.ctx, act->solid_material, &unseen);
}

static gso_result bind_a_value(play *act)
{
    return gso_material_set_binding(act->set.ctx, act->masked_material,
                                    gso_bind_float("opacity", 0));
}

static gso_result bind_a_texture(play *act)
{
    const gso_texture clear = create_texel(&act->set, clear_texel);
    return gso_material_set_binding(act->set.ctx, act->masked_material,
                                    gso_bind_texture("veil", clear, (gso_sampler){0}));
}

static gso_result write_the_map(play *act)
{
    return gso_texture_write(act->set.ctx, act->map, clear_texel, sizeof clear_texel);
}

static gso_result draw_into_a_bound_texture(play *act)
{
    gso_context *ctx = act->set.ctx;
    assert_ok(ctx, gso_pass_begin(ctx, &(gso_pass_desc){gso_texture_target(ctx, act->veil)}));
    return gso_pass_end(ctx);
}

static gso_result move_a_joint(play *act)
{
    return gso_node_set_position(act->set.ctx, act->joint, (gso_vec3){0.25f, -0.25f, 6});
}

static gso_result animate_a_joint(play *act)
{
    gso_context *ctx = act->set.ctx;
    const gso_animation_channel slide = {.key_count = 2,
                                         .times = (const float[]){0, 1},
                                         .values =
                                             (const float[]){-0.25f, -0.25f, 6, 0.5f, -0.25f, 6}};
    const gso_play_desc desc = {gso_animation_create(ctx, &(gso_animation_desc){&slide, 1})};
    assert_ok(ctx, gso_node_set_rig(ctx, act->joint, &act->joint, 1));
    assert_ok(ctx, gso_node_play(ctx, act->joint, &desc));
    stage_draw(&act->set);
    return gso_scene_advance(ctx, act->set.scene, 0.5);
}

static gso_result morph(play *act)
{
    return gso_node_set_morph_weights(act->set.ctx, act->bent, (const float[]){1}, 1);
}

static gso_result move_the_light(play *act)
{
    const gso_transform place = {{0.3f, 0, 12}, gso_quat_from_euler(0.03f, 0, 0), {1, 1, 1}};
    return gso_node_set_transform(act->set.ctx, act->lamp, place);
}

static gso_result move_the_camera(play *act)
{
    act->set.render.camera.eye.x = act->set.render.camera.look_at.x = 0.5f;
    return GSO_OK;
}

static gso_result coarsen(play *act)
{
    act->set.render.shadows.resolution = 32;
    return GSO_OK;
}

/* The tiles must notice a change that was made while they were not in use. */
static gso_result move_while_disabled(play *act)
{
    const gso_result result = play_move(act);
    act->set.render.shadows.disabled = true;
    stage_draw(&act->set);
    act->set.render.shadows.disabled = false;
    return result;
}

static gso_result move_and_query(play *act)
{
    gso_scene_info info;
    assert_ok(act->set.ctx, play_move(act));
    return gso_scene_get_info(act->set.ctx, act->set.scene, &info);
}

/* clang-format off */
#define CHANGE(function) {#function, function}
/* clang-format on */

const play_change play_changes[] = {
    CHANGE(play_move),
    CHANGE(move_out_of_the_light),
    CHANGE(rotate_in_a_batch),
    CHANGE(move_the_parent),
    CHANGE(reparent),
    CHANGE(hide_the_parent),
    CHANGE(destroy),
    CHANGE(create),
    CHANGE(replace),
    CHANGE(change_layers),
    CHANGE(change_the_cameras_layers),
    CHANGE(stop_casting),
    CHANGE(fade_the_tint),
    CHANGE(swap_the_mesh),
    CHANGE(update_the_mesh),
    CHANGE(swap_the_material),
    CHANGE(update_the_material),
    CHANGE(bind_a_value),
    CHANGE(bind_a_texture),
    CHANGE(write_the_map),
    CHANGE(draw_into_a_bound_texture),
    CHANGE(move_a_joint),
    CHANGE(animate_a_joint),
    CHANGE(morph),
    CHANGE(move_the_light),
    CHANGE(move_the_camera),
    CHANGE(coarsen),
    CHANGE(move_while_disabled),
    CHANGE(move_and_query),
    {NULL},
};
