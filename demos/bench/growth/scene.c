/* What a scene can hold, and the features of its renders. */
#include "growth.h"

#include <math.h>

enum {
    CASTERS_EACH = 8
};

static gso_vec3 wandering(const growth_world *world, int index)
{
    gso_vec3 place = growth_place(world, index);
    place.x += sinf(0.1f * (float)(world->turn + index));
    return place;
}

static void add_box(growth_world *world, int index)
{
    growth_add_node(world, index, world->box);
}

static void move_node(growth_world *world, int index)
{
    gso_node_set_position(world->ctx, world->nodes[index], wandering(world, index));
}

static void add_own_mesh(growth_world *world, int index)
{
    const gso_mesh_shape_desc shape = {GSO_MESH_SPHERE, .segments = 4 + index % 5};
    const gso_mesh mesh = gso_mesh_create_shape(world->ctx, &shape);
    growth_add_node(world, index, mesh);
    gso_mesh_destroy(world->ctx, mesh);
}

static void replace_some_meshes(growth_world *world, int index)
{
    if (growth_random(index, world->turn) < 0.1f) {
        gso_node_destroy(world->ctx, world->nodes[index]);
        add_own_mesh(world, index);
    }
}

static void add_with_material(growth_world *world, int index, const gso_material_desc *desc)
{
    const gso_material material = gso_material_create(world->ctx, desc);
    world->handles[index] = material.id;
    gso_node_set_material(world->ctx, growth_add_node(world, index, world->box), material);
}

static void add_textured(growth_world *world, int index)
{
    add_with_material(world, index,
                      &(gso_material_desc){.base_color_map.texture = growth_texture(world, index)});
}

static void add_blended(growth_world *world, int index)
{
    const gso_material_desc desc = {.base_color = {{1, 1, 1, 0.5f}},
                                    .transparency = GSO_TRANSPARENCY_BLEND};
    add_with_material(world, index, &desc);
}

static void add_waving(growth_world *world, int index)
{
    const gso_material_desc desc = {
        .vertex.code = "void gso_vertex(inout gso_vertex_data v) { v.position.x += sin(v.time); }",
        .bounds_margin = 1};
    add_with_material(world, index, &desc);
}

static void change_material(growth_world *world, int index)
{
    const gso_material_desc desc = {.metallic = growth_random(index, world->turn)};
    gso_material_update(world->ctx, (gso_material){world->handles[index]}, &desc);
}

static gso_node create_lamp(growth_world *world, int index)
{
    const gso_light lamp = {GSO_LIGHT_POINT, .range = 3, .shadows = true};
    gso_vec3 place = growth_place(world, index);
    const gso_node node = gso_node_create(world->ctx, world->scene,
                                          &(gso_node_desc){.position = place, .light = lamp});
    for (int i = 0; i < CASTERS_EACH; i++) {
        place.x += 0.3f;
        const gso_node_desc caster = {
            .position = place, .scale = {0.2f, 1, 0.2f}, .mesh = world->box};
        gso_node_create(world->ctx, world->scene, &caster);
    }
    world->render.shadows.resolution = 512;
    return node;
}

static void add_lamp(growth_world *world, int index)
{
    world->nodes[index] = create_lamp(world, index);
}

static void make_decal_texture(growth_world *world)
{
    world->handles[0] = growth_texture(world, 0).id;
}

static void add_decal(growth_world *world, int index)
{
    const gso_node node = growth_add_node(world, index, (gso_mesh){0});
    gso_node_set_rotation(world->ctx, node, gso_quat_facing((gso_vec3){0, -1, 0}));
    gso_node_set_decal(world->ctx, node, &(gso_decal){{2, 2, 2}, {world->handles[0]}});
}

static void replace_some_decals(growth_world *world, int index)
{
    if (growth_random(index, world->turn) < 0.1f) {
        gso_node_destroy(world->ctx, world->nodes[index]);
        add_decal(world, index);
    }
}

static void outline_all(growth_world *world)
{
    gso_outline *outline = growth_allocate(world, 1, sizeof *outline);
    *outline = (gso_outline){world->nodes, world->count};
    world->render.outlines = outline;
    world->render.outline_count = 1;
}

static void outline_each(growth_world *world)
{
    gso_outline *outlines = growth_allocate(world, (size_t)world->count, sizeof *outlines);
    for (int index = 0; index < world->count; index++) {
        outlines[index] = (gso_outline){&world->nodes[index], 1};
    }
    world->render.outlines = outlines;
    world->render.outline_count = world->count;
}

static void use_levels(growth_world *world)
{
    const gso_lod level = {world->box, .pixels = 4};
    const gso_mesh_shape_desc shape = {GSO_MESH_SPHERE, .segments = 8};
    world->box = gso_mesh_create_shape(world->ctx, &shape);
    gso_mesh_set_lods(world->ctx, world->box, &level, 1);
    world->render.history = gso_history_create(world->ctx, NULL);
}

static void use_occlusion_culling(growth_world *world)
{
    world->render.occlusion_culling = true;
    world->render.camera.eye.y = 1;
}

static void use_temporal(growth_world *world)
{
    static const gso_antialiasing temporal = {.temporal = true};
    world->render.antialiasing = &temporal;
    world->render.history = gso_history_create(world->ctx, NULL);
}

static void use_no_order(growth_world *world)
{
    world->render.order_independent = true;
}

static void use_mirror(growth_world *world)
{
    static const gso_planar_mirror floor = {0};
    static const gso_reflections reflections = {.mirror = &floor};
    world->render.reflections = &reflections;
}

static void output_ids(growth_world *world)
{
    gso_target_info target;
    gso_target_get_info(world->ctx, world->render.target, &target);
    const gso_texture_desc ids = {
        .width = target.width, .height = target.height, .format = GSO_FORMAT_R32UI};
    gso_data_outputs *outputs = growth_allocate(world, 1, sizeof *outputs);
    outputs->ids = gso_texture_create(world->ctx, &ids);
    world->render.data_outputs = outputs;
}

static void use_probes(growth_world *world)
{
    struct {
        gso_reflections reflections;
        gso_reflection_probe probes[];
    } *kept = growth_allocate(world, 1, sizeof *kept + (size_t)world->count * sizeof *kept->probes);
    for (int index = 0; index < world->count; index++) {
        const gso_vec3 at = growth_place(world, index);
        const gso_capture_desc capture = {at, 16};
        kept->probes[index] = (gso_reflection_probe){
            gso_environment_capture(world->ctx, world->scene, &world->render, &capture),
            at,
            {{at.x - 2, -1, at.z - 2}, {at.x + 2, 2, at.z + 2}}};
    }
    kept->reflections = (gso_reflections){kept->probes, world->count};
    world->render.reflections = &kept->reflections;
}

static void bake(growth_world *world)
{
    const gso_bounce_light_desc desc = {.spacing = 3, .ray_count = 32, .bounce_count = 2};
    gso_bounce_light_destroy(world->ctx, world->render.bounce_light);
    world->render.bounce_light = gso_bounce_light_create(world->ctx, &desc);
    gso_bounce_light_bake(world->ctx, world->scene, &world->render, 0, NULL);
}

static void prepare(growth_world *world)
{
    gso_scene_prepare(world->ctx, world->scene, &world->render, NULL);
}

static void pick(growth_world *world, int index)
{
    gso_pick found;
    gso_vec3 above = growth_place(world, index);
    above.y = 2;
    gso_scene_pick(world->ctx, world->scene, &(gso_pick_desc){{above, {0, -1, 0}}}, &found);
}

static void add_emitter(growth_world *world, int index)
{
    const gso_emitter_desc desc = {.prewarm = 2, .additive = index % 2 == 0};
    gso_node_set_emitter(world->ctx, growth_add_node(world, index, (gso_mesh){0}), &desc);
}

static void make_one_emitter(growth_world *world)
{
    const gso_emitter_desc desc = {.stopped = true, .max_particles = 256 * world->count};
    gso_node_set_emitter(world->ctx, world->root, &desc);
}

static void burst(growth_world *world, int index)
{
    const gso_vec3 place = growth_place(world, index + world->turn);
    gso_emitter_burst(world->ctx, world->root, &(gso_burst_desc){2, &place});
}

static void add_trail(growth_world *world, int index)
{
    gso_node_set_trail(world->ctx, growth_add_node(world, index, (gso_mesh){0}),
                       &(gso_trail_desc){0});
}

static void make_line(growth_world *world)
{
    gso_vec3 *points = growth_allocate(world, (size_t)world->count, sizeof *points);
    for (int index = 0; index < world->count; index++) {
        const float along = 0.01f * (float)(index + world->turn);
        points[index] = (gso_vec3){along * cosf(along), 1, along * sinf(along)};
    }
    const gso_polyline_desc desc = {points, world->count, .transparency = GSO_TRANSPARENCY_BLEND};
    gso_node_set_polyline(world->ctx, world->root, &desc);
}

static gso_mesh create_ball(growth_world *world, bool tangents)
{
    const gso_mesh_shape_desc desc = {GSO_MESH_SPHERE, .segments = (int)sqrtf((float)world->count),
                                      .generate_tangents = tangents};
    return gso_mesh_create_shape(world->ctx, &desc);
}

static void generate_tangents(growth_world *world)
{
    gso_mesh_destroy(world->ctx, create_ball(world, true));
}

static void generate_levels(growth_world *world)
{
    const gso_mesh mesh = create_ball(world, false);
    gso_mesh_generate_lods(world->ctx, mesh, NULL);
    gso_mesh_destroy(world->ctx, mesh);
}

static void add_sixteen_lamps(growth_world *world)
{
    for (int index = 0; index < 16; index++) {
        create_lamp(world, index);
    }
}

static void render_own_view(growth_world *world, int index)
{
    gso_render_desc view = world->render;
    view.area = (gso_rect){index % 10 * 32, index / 10 % 10 * 32, 32, 32};
    view.camera.look_at = growth_place(world, index);
    view.camera.eye = gso_vec3_add(view.camera.look_at, (gso_vec3){0, 4, 4});
    gso_scene_render(world->ctx, world->scene, &view);
}

const growth_feature growth_scene_features[] = {
    {"meshes, a tenth replaced", 1000, GROWTH_SCENE, NULL, add_own_mesh, replace_some_meshes},
    {"textured materials", 300, GROWTH_SCENE, NULL, add_textured},
    {"changing materials", 300, GROWTH_SCENE, NULL, add_textured, change_material},
    {"materials with GLSL", 100, GROWTH_SCENE, NULL, add_waving},
    {"prepared materials", 300, GROWTH_SCENE, NULL, add_textured, NULL, prepare},
    {"sorted blended nodes", 300, GROWTH_SCENE, NULL, add_blended, move_node},
    {"blended nodes in no order", 300, GROWTH_SCENE, use_no_order, add_blended, move_node},
    {"moving lamps with shadows", 64, GROWTH_SCENE, NULL, add_lamp, move_node},
    {"still lamps with shadows", 64, GROWTH_SCENE, NULL, add_lamp},
    {"views among 16 lamps", 4, GROWTH_NO_PICTURE, add_sixteen_lamps, NULL, render_own_view},
    {"decals, a tenth replaced", 500, GROWTH_SCENE, make_decal_texture, add_decal,
     replace_some_decals},
    {"nodes in one outline", 500, GROWTH_SCENE, outline_all, add_box},
    {"outlines", 10, GROWTH_SCENE, outline_each, add_box},
    {"nodes with levels of detail", 5000, GROWTH_SCENE, use_levels, add_box, move_node},
    {"nodes under occlusion culling", 2000, GROWTH_SCENE, use_occlusion_culling, add_own_mesh},
    {"moving nodes under TAA", 2000, GROWTH_SCENE, use_temporal, add_box, move_node},
    {"nodes over a mirror", 2000, GROWTH_SCENE, use_mirror, add_box, move_node},
    {"nodes with ids", 2000, GROWTH_SCENE, output_ids, add_box, move_node},
    {"reflection probes", 8, GROWTH_SCENE, use_probes, add_box},
    {"nodes baked into bounce light", 200, GROWTH_NO_PICTURE, NULL, add_box, NULL, bake},
    {"picks among as many nodes", 2000, GROWTH_NO_PICTURE, NULL, add_box, pick},
    {"moving emitters", 50, GROWTH_SCENE, NULL, add_emitter, move_node},
    {"bursts in a frame", 10, GROWTH_SCENE, make_one_emitter, NULL, burst},
    {"trails", 50, GROWTH_SCENE, NULL, add_trail, move_node},
    {"points of a changing line", 5000, GROWTH_SCENE, NULL, NULL, NULL, make_line},
    {"triangles given tangents", 20000, GROWTH_NO_PICTURE, NULL, NULL, NULL, generate_tangents},
    {"triangles simplified", 20000, GROWTH_NO_PICTURE, NULL, NULL, NULL, generate_levels},
    {NULL},
};
