#include "walk.h"

static gso_result run_kernel(walker *self)
{
    const gso_kernel_desc desc = {.source.code =
                                      "vec4 gso_pixel(ivec2 p) { return vec4(p, 0, 1); }"};
    const gso_kernel kernel = ANY(gso_kernel, KERNEL);
    if (!gso_object_is_alive(self->ctx, kernel.id) && below(self, 2)) {
        return remember(self, KERNEL, gso_kernel_create(self->ctx, &desc).id);
    }
    const gso_run_desc run = {ANY(gso_texture, TEXTURE),
                              .region = {.x = any_int(self, 2), .width = any_int(self, 4)},
                              .lowering = (gso_lowering)any_int(self, 3)};
    return gso_kernel_run(self->ctx, kernel, &run);
}

static gso_result run_primitive(walker *self)
{
    gso_context *ctx = self->ctx;
    const gso_buffer input = ANY(gso_buffer, BUFFER);
    const gso_buffer output = ANY(gso_buffer, BUFFER);
    const gso_scalar_type type = (gso_scalar_type)any_int(self, 1);
    const size_t count = any_size(self, 200);
    switch (below(self, 5)) {
    case 0:
        return gso_reduce(ctx, &(gso_reduce_desc){input, output, type, count});
    case 1:
        return gso_scan(ctx, &(gso_scan_desc){input, output, type, count});
    case 2:
        return gso_sort(ctx, &(gso_sort_desc){input, output, type, count});
    case 3:
        return gso_histogram(ctx,
                             &(gso_histogram_desc){input, output, type, count, any_size(self, 9),
                                                   any_float(self, 0), any_float(self, 0)});
    default:
        return gso_fft(ctx, &(gso_fft_desc){input, output, 4 * any_size(self, 2), any_size(self, 2),
                                            any_size(self, 2)});
    }
}

static gso_picture change_picture(walker *self, gso_picture picture)
{
    gso_context *ctx = self->ctx;
    const gso_rect area = {any_int(self, 3), any_int(self, 3), any_int(self, 9), any_int(self, 9)};
    const float number = any_float(self, 3);
    const gso_picture other = self->pictures[below(self, REMEMBERED)];
    switch (below(self, 9)) {
    case 0:
        return gso_picture_crop(ctx, picture, area);
    case 1:
        return gso_picture_place(ctx, picture, area);
    case 2:
        return gso_picture_resize(ctx, picture, &(gso_resize_desc){area.width, area.height});
    case 3:
        return gso_picture_blur(ctx, picture, &(gso_blur_desc){number});
    case 4:
        return gso_picture_rotate(ctx, picture, &(gso_rotate_desc){number});
    case 5:
        return gso_picture_warp(ctx, picture,
                                &(gso_warp_desc){{number, 0, 0, 1, any_float(self, 2)}});
    case 6:
        return gso_picture_dilate(ctx, picture, &(gso_morphology_desc){area.x});
    case 7:
        return gso_picture_distance(ctx, picture, &(gso_distance_desc){number});
    default:
        return gso_picture_layer(ctx, picture,
                                 &(gso_layer_desc){other, area.x, area.y, .opacity = {number}});
    }
}

static gso_result composite(walker *self)
{
    gso_context *ctx = self->ctx;
    const gso_graph graph = ANY(gso_graph, GRAPH);
    if (!gso_object_is_alive(ctx, graph.id) && below(self, 2)) {
        return remember(self, GRAPH, gso_graph_create(ctx, NULL).id);
    }
    if (rarely(self)) {
        return gso_graph_clear(ctx, graph);
    }
    const gso_picture picture =
        change_picture(self, gso_picture_from_texture(ctx, graph, ANY(gso_texture, TEXTURE)));
    self->pictures[below(self, REMEMBERED)] = picture;
    const gso_output_desc output = {.target = ANY(gso_target, TARGET), .x = any_int(self, 2)};
    return gso_picture_render(ctx, picture, &output);
}

static gso_result paint_one(walker *self)
{
    gso_context *ctx = self->ctx;
    const gso_vec2 points[] = {any_vec2(self), any_vec2(self), any_vec2(self)};
    const gso_box box = {points[0].x, points[0].y, points[1].x, points[1].y};
    const gso_sprite sprite = {
        ANY(gso_texture, TEXTURE), {.width = any_int(self, 1)}, points[0], points[1], points[2],
        any_float(self, 7)};
    switch (below(self, 14)) {
    case 0:
        return gso_canvas_sprite(ctx, &sprite);
    case 1:
        return gso_canvas_nine_slice(ctx, &sprite,
                                     (gso_insets){any_int(self, 2), 1, any_int(self, 2)});
    case 2:
        return gso_canvas_rectangle(ctx, &(gso_rectangle){box, any_float(self, 4)});
    case 3:
        return gso_canvas_line(
            ctx, &(gso_line){.points = points, .point_count = 3, .width = {any_float(self, 4)}});
    case 4:
        return gso_canvas_polygon(ctx, &(gso_polygon){points, 3});
    case 5:
        return gso_canvas_clip(ctx, box);
    case 6:
        return gso_canvas_scale(ctx, points[2].x, points[2].y);
    case 7:
        return gso_canvas_batch(ctx, ANY(gso_batch, BATCH));
    case 8:
        return below(self, 2) ? gso_canvas_save(ctx) : gso_canvas_restore(ctx);
    default:
        return paint_with_paths(self);
    }
}

static gso_result paint(walker *self)
{
    if (rarely(self)) {
        gso_batch_begin(self->ctx, &(gso_batch_desc){0});
    } else {
        const gso_canvas_desc desc = {ANY(gso_target, TARGET), .scale = any_float(self, 2)};
        gso_canvas_begin(self->ctx, &desc);
    }
    paint_one(self);
    paint_one(self);
    return rarely(self) ? paint_one(self) : gso_canvas_end(self->ctx);
}

static gso_result create_for_scenes(walker *self)
{
    gso_context *ctx = self->ctx;
    const gso_vec3 corners[] = {any_vec3(self), any_vec3(self), any_vec3(self)};
    const uint32_t indices[] = {0, 1, (uint32_t)any_int(self, 3)};
    const gso_mesh_desc triangle = {0, 3, corners, .indices = indices, .index_count = 3};
    const gso_material_desc material = {GSO_SHADING_LAMBERT, (gso_transparency)any_int(self, 3),
                                        .roughness = {any_float(self, 1)}};
    switch (below(self, 5)) {
    case 0:
        return remember(self, MESH, gso_mesh_create(ctx, &triangle).id);
    case 1:
        return remember(
            self, MESH,
            gso_mesh_create_shape(ctx, &(gso_mesh_shape_desc){(gso_mesh_shape)any_int(self, 7),
                                                              corners[0], any_int(self, 9)})
                .id);
    case 2:
        return gso_mesh_update(ctx, ANY(gso_mesh, MESH), &triangle);
    case 3:
        return remember(self, MATERIAL, gso_material_create(ctx, &material).id);
    default:
        return gso_object_is_alive(ctx, self->handles[SCENE][below(self, REMEMBERED)])
                   ? GSO_OK
                   : remember(self, SCENE, gso_scene_create(ctx, NULL).id);
    }
}

static gso_result change_node(walker *self)
{
    gso_context *ctx = self->ctx;
    gso_node *node = &self->nodes[below(self, REMEMBERED)];
    const gso_node other = self->nodes[below(self, REMEMBERED)];
    const gso_light lamp = {(gso_light_type)any_int(self, 4), .range = any_float(self, 9)};
    switch (below(self, 9)) {
    case 0:
        return gso_node_set_parent(ctx, *node, other);
    case 1:
        return gso_node_set_scale(ctx, *node, any_vec3(self));
    case 2:
        return gso_node_set_material(ctx, *node, ANY(gso_material, MATERIAL));
    case 3:
        return gso_node_set_hidden(ctx, *node, below(self, 2));
    case 4:
        return gso_node_set_light(ctx, *node, &lamp);
    case 5:
        return gso_node_destroy(ctx, *node);
    default:
        *node = gso_node_create(ctx, ANY(gso_scene, SCENE),
                                &(gso_node_desc){.position = any_vec3(self),
                                                 .mesh = ANY(gso_mesh, MESH),
                                                 .material = ANY(gso_material, MATERIAL)});
        return result_of(self, node->id);
    }
}

static gso_result look_at_scene(walker *self)
{
    const gso_scene scene = ANY(gso_scene, SCENE);
    const gso_fog fog = {.density = any_float(self, 1), .height_falloff = any_float(self, 1)};
    const gso_planar_mirror mirror = {any_vec3(self), any_vec3(self)};
    gso_pick pick;
    const gso_render_desc render = {
        .target = ANY(gso_target, TARGET),
        .area.width = any_int(self, 1),
        .camera = {any_vec3(self), .fov = any_float(self, 3), .near_plane = any_float(self, 1)},
        .ambient = {{1, 1, 1, 1}},
        .samples = any_int(self, 1),
        .render_scale = any_float(self, 0),
        .fog = below(self, 4) ? NULL : &fog,
        .reflections = below(self, 8) ? NULL : &(gso_reflections){.mirror = &mirror},
    };
    return below(self, 2)
               ? gso_scene_render(self->ctx, scene, &render)
               : gso_scene_pick(self->ctx, scene,
                                &(gso_pick_desc){{any_vec3(self), any_vec3(self)}}, &pick);
}

const action layer_actions[] = {
    {"run_kernel", run_kernel},
    {"run_primitive", run_primitive},
    {"composite", composite},
    {"build a path", build_path},
    {"paint", paint},
    {"create_for_scenes", create_for_scenes},
    {"change_node", change_node},
    {"look_at_scene", look_at_scene},
    {"furnish_scene", furnish_scene},
    {"change_effect", change_effect},
    {"change_memory", change_memory},
    {"change_indirect_light", change_indirect_light},
    {"render_with_effects", render_with_effects},
    {0},
};
