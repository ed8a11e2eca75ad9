#include "swatch.h"

stage *swatch_open(swatch *sample, void **state)
{
    stage_open(&sample->set, state);
    sample->material = stage_material(&sample->set, (gso_material_desc){0});
    sample->node = stage_add(
        &sample->set, (gso_node_desc){.mesh = sample->set.quad, .material = sample->material});
    return &sample->set;
}

const uint8_t *swatch_draw(swatch *sample, gso_material_desc desc)
{
    assert_ok(sample->set.ctx, gso_material_update(sample->set.ctx, sample->material, &desc));
    return stage_draw(&sample->set);
}

gso_node add_sun(stage *set, float lux, gso_vec3 direction)
{
    return stage_add(set, (gso_node_desc){.light = {GSO_LIGHT_DIRECTIONAL, .intensity = {lux},
                                                    .direction = direction}});
}

double head_on_lobe(double roughness)
{
    return 1.0 / (4.0 * PI * pow(roughness, 4.0));
}

void add_backing(stage *set)
{
    const gso_material_map halves =
        stage_map(set, (const uint8_t[]){0, 0, 0, 255, 204, 204, 204, 255}, 2);
    const gso_material material =
        stage_material(set, (gso_material_desc){GSO_SHADING_UNLIT, .base_color_map = halves});
    stage_add(set, (gso_node_desc){.mesh = set->quad, .material = material, .position.z = -1});
}
