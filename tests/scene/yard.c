#include "yard.h"

#include <stdlib.h>

void yard_open(stage *set, void **state)
{
    stage_open(set, state);
    const gso_target_desc target = {YARD_SIZE, YARD_SIZE, .depth.format = GSO_FORMAT_DEPTH24,
                                    .color_space = GSO_COLOR_SPACE_LINEAR};
    set->render.target = gso_target_create(set->ctx, &target);
    set->render.shadows.resolution = 512;
    set->render.background_color.a = 1;
    assert_created(set->ctx, set->render.target);
}

void yard_draw(stage *set, yard_picture *picture)
{
    assert_ok(set->ctx, gso_scene_render(set->ctx, set->scene, &set->render));
    assert_ok(set->ctx, gso_target_read(set->ctx, set->render.target, picture, sizeof *picture));
}

const uint8_t *yard_at(const stage *set, const yard_picture *picture, gso_vec3 point)
{
    gso_vec3 place;
    assert_ok(set->ctx, gso_camera_project(set->ctx, set->scene, &set->render.camera,
                                           (gso_vec2){YARD_SIZE, YARD_SIZE}, point, &place));
    assert_true(place.x >= 0 && place.x < YARD_SIZE && place.y >= 0 && place.y < YARD_SIZE);
    return picture->pixels[(int)place.y][(int)place.x];
}

static int difference_at(const yard_picture *first, const yard_picture *second, int index)
{
    const int row = index / 3 / YARD_SIZE;
    const int column = index / 3 % YARD_SIZE;
    return abs(first->pixels[row][column][index % 3] - second->pixels[row][column][index % 3]);
}

double yard_mean_difference(const yard_picture *first, const yard_picture *second)
{
    const int count = 3 * YARD_SIZE * YARD_SIZE;
    double total = 0;
    for (int i = 0; i < count; i++) {
        total += difference_at(first, second, i);
    }
    return total / count;
}

int yard_most_difference(const yard_picture *first, const yard_picture *second)
{
    int most = 0;
    for (int i = 0; i < 3 * YARD_SIZE * YARD_SIZE; i++) {
        const int difference = difference_at(first, second, i);
        most = difference > most ? difference : most;
    }
    return most;
}

gso_node yard_box(stage *set, gso_material material, gso_vec3 least, gso_vec3 most)
{
    return stage_add(set, (gso_node_desc){
                              .mesh = stage_shape(set, GSO_MESH_BOX),
                              .material = material,
                              .position = {(least.x + most.x) / 2, (least.y + most.y) / 2,
                                           (least.z + most.z) / 2},
                              .scale = {most.x - least.x, most.y - least.y, most.z - least.z},
                          });
}

gso_node yard_room(stage *set, gso_material material, gso_bounds inside, float thickness)
{
    const gso_vec3 least = {inside.min.x - thickness, inside.min.y - thickness,
                            inside.min.z - thickness};
    const gso_vec3 most = {inside.max.x + thickness, inside.max.y + thickness,
                           inside.max.z + thickness};
    const gso_bounds slabs[] = {
        {least, {inside.min.x, most.y, most.z}}, {{inside.max.x, least.y, least.z}, most},
        {least, {most.x, inside.min.y, most.z}}, {{least.x, inside.max.y, least.z}, most},
        {least, {most.x, most.y, inside.min.z}}, {{least.x, least.y, inside.max.z}, most},
    };
    const gso_node room = stage_add(set, (gso_node_desc){0});
    for (int i = 0; i < GSO_COUNT(slabs); i++) {
        const gso_node slab = yard_box(set, material, slabs[i].min, slabs[i].max);
        assert_ok(set->ctx, gso_node_set_parent(set->ctx, slab, room));
    }
    return room;
}

gso_material yard_matte(stage *set, float albedo)
{
    return stage_material(
        set, (gso_material_desc){GSO_SHADING_LAMBERT, .base_color = {{albedo, albedo, albedo, 1}}});
}

gso_material yard_mirror(stage *set)
{
    return stage_material(set, (gso_material_desc){.metallic = 1, .roughness = GSO_GIVEN(0)});
}

gso_environment yard_even_sky(stage *set, gso_color light)
{
    gso_color pixels[] = {light, light};
    const gso_image panorama = {2, 1, GSO_FORMAT_RGBA32F, .pixels = pixels};
    const gso_environment sky =
        gso_environment_create(set->ctx, &(gso_environment_desc){.image = &panorama});
    assert_created(set->ctx, sky);
    return sky;
}
