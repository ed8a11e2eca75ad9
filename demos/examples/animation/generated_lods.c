/* A ring, and the levels of detail that are generated for it, saved as generated_lods.png. */
#include "figure.h"

static void show(gso_context *ctx, gso_scene scene, gso_mesh mesh, int place)
{
    const gso_node_desc node = {.position = {1.1f * (float)place - 2.2f, 0.8f, 0},
                                .rotation = gso_quat_from_euler(0.3f, 1.1f, 0),
                                .mesh = mesh,
                                .tint = {{0.8f, 0.45f, 0.1f, 1}}};
    gso_node_create(ctx, scene, &node);
}

int main(void)
{
    gso_context *ctx = example_open();
    const gso_scene scene = stage_create(ctx);
    const gso_mesh ring = gso_mesh_create_shape(ctx, &(gso_mesh_shape_desc){GSO_MESH_TORUS});
    gso_mesh_generate_lods(ctx, ring, &(gso_simplify_desc){.max_levels = 4});
    show(ctx, scene, ring, 0);

    gso_lod levels[GSO_MAX_LODS];
    int count = 0;
    gso_mesh_get_lods(ctx, ring, levels, &count);
    for (int i = 0; i < count; i++) {
        gso_mesh_info info = {0};
        gso_mesh_get_info(ctx, levels[i].mesh, &info);
        printf("%d triangles below %.0f pixels\n", info.triangle_count, levels[i].pixels);
        show(ctx, scene, levels[i].mesh, i + 1);
    }
    return stage_finish(ctx, scene, (gso_vec3){0, 2.4f, 8}, "generated_lods.png");
}
