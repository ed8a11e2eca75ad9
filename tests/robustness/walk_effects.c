/* The walk's steps for what a scene can have besides meshes and lights, and for all that a render
 * can be given. */
#include "walk.h"

static gso_node any_node(walker *self)
{
    return self->nodes[below(self, REMEMBERED)];
}

/* A small scene that can be drawn, since chance seldom builds one. */
gso_result furnish_scene(walker *self)
{
    gso_context *ctx = self->ctx;
    gso_scene scene = ANY(gso_scene, SCENE);
    if (!gso_object_is_alive(ctx, scene.id)) {
        scene = gso_scene_create(ctx, NULL);
        remember(self, SCENE, scene.id);
    }
    gso_node *node = &self->nodes[below(self, REMEMBERED)];
    if (gso_node_is_alive(ctx, *node)) {
        return gso_scene_advance(ctx, node->scene, any_float(self, 1));
    }
    const gso_mesh box = gso_mesh_create_shape(ctx, NULL);
    remember(self, MESH, box.id);
    *node = gso_node_create(ctx, scene, &(gso_node_desc){.mesh = box});
    return result_of(self, node->id);
}

static gso_result set_emitter(walker *self, gso_node node)
{
    gso_emitter_desc desc = {.rate = {any_float(self, 9)}, .gravity = any_vec3(self)};
    desc.prewarm = any_float(self, 2);
    desc.max_particles = any_int(self, 40);
    desc.shape = (gso_emitter_shape)any_int(self, 4);
    desc.size.max = any_float(self, 2);
    desc.drag = any_float(self, 2);
    desc.texture.id = rarely(self) ? any_id(self, TEXTURE) : 0;
    desc.mesh.id = rarely(self) ? any_id(self, MESH) : 0;
    return gso_node_set_emitter(self->ctx, node, rarely(self) ? NULL : &desc);
}

gso_result change_effect(walker *self)
{
    gso_context *ctx = self->ctx;
    const gso_node node = any_node(self);
    const gso_vec3 points[] = {any_vec3(self), any_vec3(self), any_vec3(self)};
    const float number = any_float(self, 3);
    const int count = any_int(self, 4);
    switch (below(self, 8)) {
    case 0:
        return set_emitter(self, node);
    case 1:
        return gso_emitter_burst(ctx, node, &(gso_burst_desc){count, points, points[1]});
    case 2:
        return gso_node_set_polyline(ctx, node,
                                     &(gso_polyline_desc){points, 3, .width = number,
                                                          .in_pixels = below(self, 2),
                                                          .max_points = count});
    case 3:
        return gso_node_set_trail(ctx, node, &(gso_trail_desc){number, .max_points = count});
    case 4:
        return gso_node_set_decal(ctx, node, &(gso_decal){points[0], ANY(gso_texture, TEXTURE)});
    case 5:
        return gso_node_set_instances(
            ctx, node, &(gso_instances_desc){count, {.max = points[0]}, {ANY(gso_buffer, BUFFER)}});
    case 6:
        return gso_mesh_set_lods(ctx, ANY(gso_mesh, MESH),
                                 &(gso_lod){ANY(gso_mesh, MESH), .pixels = number}, below(self, 2));
    default:
        return gso_node_set_position(ctx, node, points[0]);
    }
}

gso_result change_memory(walker *self)
{
    gso_context *ctx = self->ctx;
    const gso_vec3 entries[] = {any_vec3(self), any_vec3(self)};
    switch (below(self, 8)) {
    case 0:
        return gso_history_reset(ctx, ANY(gso_history, HISTORY));
    case 1:
        return gso_history_destroy(ctx, ANY(gso_history, HISTORY));
    case 2:
        return gso_lut_destroy(ctx, ANY(gso_lut, LUT));
    case 3:
    case 4:
        return remember(self, LUT,
                        gso_lut_create(ctx, &(gso_lut_desc){.entries = entries, .size = 2}).id);
    default:
        return remember(self, HISTORY, gso_history_create(ctx, NULL).id);
    }
}

gso_result change_indirect_light(walker *self)
{
    gso_context *ctx = self->ctx;
    const gso_scene scene = any_node(self).scene;
    const gso_render_desc render = {.ambient = {{1, 1, 1, 1}},
                                    .bounce_light = ANY(gso_bounce_light, BOUNCE_LIGHT)};
    if (!gso_object_is_alive(ctx, render.bounce_light.id)) {
        const gso_bounce_light_desc coarse = {
            {.max = {2, 2, 2}}, 2 + any_float(self, 9), 32, 1 + any_int(self, 2) / 2};
        return remember(self, BOUNCE_LIGHT, gso_bounce_light_create(ctx, &coarse).id);
    }
    switch (below(self, 40)) {
    case 0:
        return gso_bounce_light_destroy(ctx, render.bounce_light);
    case 1:
        return gso_environment_destroy(ctx, ANY(gso_environment, ENVIRONMENT));
    case 2:
        return remember(
            self, ENVIRONMENT,
            gso_environment_capture(ctx, scene, &render, &(gso_capture_desc){any_vec3(self), 16})
                .id);
    default:
        return gso_bounce_light_bake(ctx, scene, &render, 1 + below(self, 20), NULL);
    }
}

/* Mostly a live one, or none. */
static uint64_t optional_id(walker *self, handle_kind kind)
{
    const uint64_t id = any_id(self, kind);
    return gso_object_is_alive(self->ctx, id) || rarely(self) ? id : 0;
}

gso_result render_with_effects(walker *self)
{
    gso_context *ctx = self->ctx;
    const gso_node node = any_node(self);
    const gso_outline outline = {&node, 1, .width = any_float(self, 3)};
    const gso_reflection_probe probe = {{optional_id(self, ENVIRONMENT)},
                                        .box.max = any_vec3(self)};
    const gso_camera_effects effects = {.lut = {optional_id(self, LUT)}};
    gso_render_desc render = {.camera.eye = any_vec3(self), .ambient = {{1, 1, 1, 1}}};
    render.history.id = optional_id(self, HISTORY);
    if (rarely(self)) {
        return gso_scene_pick_pixel(ctx, node.scene, &render.camera, (gso_vec2){16, 16},
                                    any_vec2(self), &(gso_pick){0});
    }
    const gso_texture_desc ids = {GSO_TEXTURE_2D, GSO_FORMAT_R32UI, 8, 8};
    const gso_data_outputs data = {.ids = gso_texture_create(ctx, &ids)};
    const gso_antialiasing smoothing = {.temporal = render.history.id != 0};
    const gso_reflections reflections = {&probe, 1};
    render.target = gso_target_create(ctx, &(gso_target_desc){8, 8});
    render.data_outputs = below(self, 2) ? &data : NULL;
    render.outlines = &outline;
    render.outline_count = below(self, 2);
    render.effects = &effects;
    render.antialiasing = &smoothing;
    render.bounce_light.id = optional_id(self, BOUNCE_LIGHT);
    render.reflections = probe.environment.id ? &reflections : NULL;
    remember(self, TEXTURE, data.ids.id);
    remember(self, TARGET, render.target.id);
    return gso_scene_render(ctx, node.scene, &render);
}
