/* A town seen from its street: houses that hide most of very many dense props. */
#include "cases.h"
#include "pictures.h"

enum {
    WIDTH = 1920,
    HEIGHT = 1080,
    HOUSES_IN_ROW = 20
};

#define BLOCK 15.0f
#define SIDE (HOUSES_IN_ROW * BLOCK)

typedef struct town {
    gso_scene scene;
    gso_render_desc render;
    gso_mesh prop;
    size_t prop_count;
    gso_image plain;
    double least_change; /* the shares of the plain picture's pixels that may differ */
    double most_change;
    int frame;
} town;

static void place_camera(town *data, int frame)
{
    const float along = 0.05f * (float)(frame % 40);
    data->render.camera = (gso_camera){{along, 1.7f, 0}, {along + 3, 1.5f, -10}};
}

static bool draw(bench *run, void *state)
{
    town *data = state;
    place_camera(data, data->frame++);
    return gso_scene_render(bench_context(run), data->scene, &data->render) == GSO_OK;
}

static bool verify(bench *run, void *state)
{
    town *data = state;
    gso_image picture;
    uint64_t occluded = 0;
    bench_note_counts(run);
    place_camera(data, 0);
    if (!picture_draw(run, data->scene, data->render, &picture) ||
        gso_scene_count_occluded(bench_context(run), data->scene, &occluded) != GSO_OK) {
        return false;
    }
    bench_note(run, "occluded", (double)occluded);
    const double change = picture_differing_share(&picture, &data->plain);
    return change >= data->least_change && change <= data->most_change;
}

static bool measure(bench *run, town *data, const char *variant)
{
    bench_describe(run, "%zu props among %d houses, %s", data->prop_count,
                   HOUSES_IN_ROW * HOUSES_IN_ROW, variant);
    return bench_measure(run, &(bench_contest){data, {.frame = draw}, .verify = verify});
}

static gso_mesh create_ball(gso_context *ctx, int segments)
{
    return gso_mesh_create_shape(ctx,
                                 &(gso_mesh_shape_desc){GSO_MESH_SPHERE, .segments = segments});
}

static float random_offset(bench *run, float width)
{
    return width * (bench_random_float(run) - 0.5f);
}

static void add_houses(bench *run, gso_scene scene)
{
    gso_context *ctx = bench_context(run);
    const gso_mesh box = gso_mesh_create_shape(ctx, NULL);
    const float first = 0.5f * (BLOCK - SIDE);
    for (int row = 0; row < HOUSES_IN_ROW; row++) {
        for (int column = 0; column < HOUSES_IN_ROW; column++) {
            const gso_vec3 place = {first + BLOCK * (float)column, 3, first + BLOCK * (float)row};
            const gso_vec3 size = {9, 9 + random_offset(run, 6), 9};
            gso_node_create(ctx, scene,
                            &(gso_node_desc){.position = place, .scale = size, .mesh = box});
        }
    }
}

static bool build(bench *run, town *data)
{
    gso_context *ctx = bench_context(run);
    const gso_target_desc target = {WIDTH, HEIGHT, .depth.format = GSO_FORMAT_DEPTH24};
    *data = (town){gso_scene_create(ctx, NULL),
                   {gso_target_create(ctx, &target), .ambient = {{0.3f, 0.3f, 0.4f, 1}},
                    .shadows.distance = 40},
                   create_ball(ctx, 48),
                   bench_count(run, 20000, 2000)};
    const gso_mesh ground =
        gso_mesh_create_shape(ctx, &(gso_mesh_shape_desc){GSO_MESH_PLANE, {1.3f * SIDE}});
    const gso_light sun = {GSO_LIGHT_DIRECTIONAL, .direction = {1, -1, -0.5f}, .shadows = true};
    gso_node_create(ctx, data->scene, &(gso_node_desc){.mesh = ground, .light = sun});
    add_houses(run, data->scene);
    for (size_t i = 0; i < data->prop_count; i++) {
        gso_node_desc prop = {.position.y = 0.4f, .mesh = data->prop};
        prop.position.x = random_offset(run, SIDE);
        prop.position.z = random_offset(run, SIDE);
        gso_node_create(ctx, data->scene, &prop);
    }
    place_camera(data, 0);
    return gso_last_error(ctx)->code == GSO_OK &&
           picture_draw(run, data->scene, data->render, &data->plain);
}

static bool measure_culled(bench *run, town *data, const char *variant)
{
    data->render.occlusion_culling = true;
    const bool measured = measure(run, data, variant);
    data->render.occlusion_culling = false;
    return measured;
}

static bool measure_levels(bench *run, town *data)
{
    gso_context *ctx = bench_context(run);
    const gso_lod lods[] = {{create_ball(ctx, 20), .pixels = 120},
                            {create_ball(ctx, 8), .pixels = 30}};
    data->most_change = 0.02;
    return gso_mesh_set_lods(ctx, data->prop, lods, GSO_COUNT(lods)) == GSO_OK &&
           measure(run, data, "with levels of detail") &&
           measure_culled(run, data, "with levels of detail and occlusion culling");
}

static bool measure_decals(bench *run, town *data)
{
    gso_context *ctx = bench_context(run);
    for (int i = 0; i < 1000; i++) {
        gso_node_desc place = {.rotation = gso_quat_facing((gso_vec3){0, -1, 0})};
        place.position.x = random_offset(run, 60);
        place.position.z = random_offset(run, 60) - 30;
        gso_node_set_decal(ctx, gso_node_create(ctx, data->scene, &place),
                           &(gso_decal){.color = {{1, 0, 0, 0.7f}}});
    }
    data->least_change = data->most_change;
    data->most_change = 0.5;
    return measure(run, data, "with levels of detail and 1,000 decals");
}

bool bench_town(bench *run)
{
    town *data = bench_allocate(run, 1, sizeof *data);
    return data && build(run, data) && measure(run, data, "plain") &&
           measure_culled(run, data, "with occlusion culling") && measure_levels(run, data) &&
           measure_decals(run, data);
}
