/* The README's program: a lit scene, saved as a PNG with no display. */
#include <gesso/gesso.h>
#include <gesso/headless.h>

#include <stdio.h>

int main(void)
{
    gso_error error;
    gso_context *ctx = gso_headless_create(&(gso_headless_desc){0}, &error);
    if (!ctx) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    const gso_material_desc gold = {.base_color = {{1, 0.7f, 0.3f, 1}}, .metallic = 1};
    const gso_node_desc ring = {
        .mesh = gso_mesh_create_shape(ctx, &(gso_mesh_shape_desc){.shape = GSO_MESH_TORUS}),
        .material = gso_material_create(ctx, &gold),
    };
    const gso_scene scene = gso_scene_create(ctx, NULL);
    gso_node_create(ctx, scene, &ring);

    const gso_target target = gso_target_create(ctx, &(gso_target_desc){640, 480});
    gso_scene_render(ctx, scene, &(gso_render_desc){.target = target, .samples = 4});
    gso_target_save(ctx, target, "ring.png");

    error = *gso_last_error(ctx);
    puts(error.code == GSO_OK ? "wrote ring.png" : error.message);
    gso_context_destroy(ctx); /* frees everything above */
    return error.code != GSO_OK;
}
