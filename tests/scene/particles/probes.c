#include "probes.h"

blot draw_blot(stage *set)
{
    blot seen = {.left = 9, .right = -9, .bottom = 9, .top = -9};
    stage_draw(set);
    for (int index = 0; index < STAGE_SIZE * STAGE_SIZE; index++) {
        const int row = index / STAGE_SIZE;
        const double red = set->pixels[row][index % STAGE_SIZE][0] / 255.0;
        const double x = stage_x(index % STAGE_SIZE);
        const double y = stage_y(row);
        if (red > 0) {
            seen = (blot){seen.mass + red,       seen.x + red * x,      seen.y + red * y,
                          seen.xx + red * x * x, seen.yy + red * y * y, fmin(seen.left, x),
                          fmax(seen.right, x),   fmin(seen.bottom, y),  fmax(seen.top, y)};
        }
    }
    const double mass = fmax(seen.mass, 1e-9);
    seen.x /= mass;
    seen.y /= mass;
    seen.xx = seen.xx / mass - seen.x * seen.x;
    seen.yy = seen.yy / mass - seen.y * seen.y;
    return seen;
}

gso_emitter_desc still_particles(void)
{
    return (gso_emitter_desc){
        .rate = GSO_GIVEN(0),
        .seed = 1,
        .spread = GSO_GIVEN(0),
        .speed = GSO_GIVEN_RANGE(0, 0),
        .lifetime = {10},
        .size = {0.5f},
        .color_over_life = {{0, {1, 1, 1, 1}}},
        .soft_distance = GSO_GIVEN(0),
        .additive = true,
    };
}

gso_emitter_desc dots(stage *set)
{
    gso_emitter_desc desc = still_particles();
    desc.additive = false;
    desc.size.min = (float)PIXEL;
    desc.color.value = (gso_color){DOT_LEVEL / 255.0f, 0, 0, 1};
    desc.material = stage_material(set, (gso_material_desc){GSO_SHADING_UNLIT, GSO_TRANSPARENCY_ADD,
                                                            .billboard = GSO_BILLBOARD_FLAT});
    return desc;
}

int count_dots(blot seen)
{
    return (int)lround(seen.mass * 255 / DOT_LEVEL);
}

gso_node add_emitter(stage *set, gso_vec3 position, const gso_emitter_desc *desc)
{
    const gso_node node = stage_add(set, (gso_node_desc){.position = position});
    assert_ok(set->ctx, gso_node_set_emitter(set->ctx, node, desc));
    return node;
}

gso_emitter_info emitter_info(stage *set, gso_node node)
{
    gso_emitter_info info;
    assert_ok(set->ctx, gso_emitter_get_info(set->ctx, node, &info));
    return info;
}

void advance(stage *set, double seconds, int steps)
{
    for (int step = 0; step < steps; step++) {
        assert_ok(set->ctx, gso_scene_advance(set->ctx, set->scene, seconds / steps));
    }
}
