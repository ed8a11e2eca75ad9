/* How each example of this folder begins and ends. */
#ifndef GESSO_EFFECTS_EXAMPLE_H
#define GESSO_EFFECTS_EXAMPLE_H

#include <gesso/gesso.h>
#include <gesso/headless.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static inline gso_context *example_open(void)
{
    gso_error error;
    gso_context *ctx = gso_headless_create(&(gso_headless_desc){0}, &error);
    if (!ctx) {
        fprintf(stderr, "%s\n", error.message);
        exit(1);
    }
    return ctx;
}

static inline gso_target example_target(gso_context *ctx)
{
    return gso_target_create(ctx, &(gso_target_desc){.width = 720, .height = 400});
}

static inline gso_material example_matte(gso_context *ctx, float red, float green, float blue)
{
    return gso_material_create(
        ctx, &(gso_material_desc){GSO_SHADING_LAMBERT, .base_color = {{red, green, blue, 1}}});
}

static inline void example_add_ground(gso_context *ctx, gso_scene scene, gso_material material)
{
    const gso_mesh plane = gso_mesh_create_shape(ctx, &(gso_mesh_shape_desc){GSO_MESH_PLANE, {80}});
    gso_node_create(ctx, scene, &(gso_node_desc){.mesh = plane, .material = material});
}

/* Draws and saves the picture, and returns the program's exit status. */
static inline int example_finish(gso_context *ctx, gso_scene scene, const gso_render_desc *render,
                                 const char *path)
{
    gso_scene_render(ctx, scene, render);
    gso_target_save(ctx, render->target, path);

    /* Successful calls leave the last error alone, so one check covers them all. */
    const bool failed = gso_last_error(ctx)->code != GSO_OK;
    puts(failed ? gso_last_error(ctx)->message : path);
    gso_context_destroy(ctx);
    return failed;
}

#endif
