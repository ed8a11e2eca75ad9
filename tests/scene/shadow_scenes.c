#include "shadow_scenes.h"

void court_open(court *place, void **state, gso_vec3 origin)
{
    stage_open(&place->set, state);
    place->box = stage_shape(&place->set, GSO_MESH_BOX);
    place->matte = stage_matte(&place->set);
    place->origin = origin;
}

gso_vec3 court_point(const court *place, gso_vec3 offset)
{
    const gso_vec3 origin = place->origin;
    return (gso_vec3){origin.x + offset.x, origin.y + offset.y, origin.z + offset.z};
}

void court_look(court *place, gso_vec3 eye, gso_vec3 look_at, float fov)
{
    place->set.render.camera =
        (gso_camera){court_point(place, eye), court_point(place, look_at), .fov = fov};
}

gso_node court_add_box(court *place, gso_vec3 size, gso_vec3 center)
{
    return stage_add(&place->set, (gso_node_desc){.mesh = place->box,
                                                  .material = place->matte,
                                                  .position = court_point(place, center),
                                                  .scale = size});
}

/* In pieces, since SwiftShader misplaces or drops a triangle that reaches the horizon. */
void court_add_ground(court *place, float side)
{
    const gso_mesh_shape_desc plane = {GSO_MESH_PLANE, .segments = side > 100 ? 128 : 1};
    stage_add(&place->set, (gso_node_desc){.mesh = gso_mesh_create_shape(place->set.ctx, &plane),
                                           .material = place->matte,
                                           .position = place->origin,
                                           .scale = {side, 1, side}});
}

void court_add_room(court *place)
{
    court_add_box(place, (gso_vec3){6.1f, 0.1f, 6.1f}, (gso_vec3){0, 3, 0});
    for (int i = 0; i < 2; i++) {
        const float side = i ? 3.0f : -3.0f;
        court_add_box(place, (gso_vec3){0.1f, 3, 6.1f}, (gso_vec3){side, 1.5f, 0});
        court_add_box(place, (gso_vec3){6.1f, 3, 0.1f}, (gso_vec3){0, 1.5f, side});
    }
}

gso_node court_add_light(court *place, gso_light light, gso_vec3 position)
{
    light.shadows = true;
    return stage_add(&place->set,
                     (gso_node_desc){.position = court_point(place, position), .light = light});
}

stage draw_with_and_without(stage *set)
{
    stage_draw(set);
    stage plain = *set;
    plain.render.shadows.disabled = true;
    stage_draw(&plain);
    return plain;
}

int most_darkening(stage *set)
{
    const stage plain = draw_with_and_without(set);
    int most = 0;
    for (int row = 0; row < STAGE_SIZE; row++) {
        for (int column = 0; column < STAGE_SIZE; column++) {
            const int lost = plain.pixels[row][column][0] - set->pixels[row][column][0];
            most = lost > most ? lost : most;
        }
    }
    return most;
}

int brightest_red(stage *set)
{
    stage_draw(set);
    int most = 0;
    for (int row = 0; row < STAGE_SIZE; row++) {
        for (int column = 0; column < STAGE_SIZE; column++) {
            most = set->pixels[row][column][0] > most ? set->pixels[row][column][0] : most;
        }
    }
    return most;
}

gso_scene_info info_after_drawing(stage *set)
{
    gso_scene_info info;
    stage_draw(set);
    assert_ok(set->ctx, gso_scene_get_info(set->ctx, set->scene, &info));
    return info;
}
