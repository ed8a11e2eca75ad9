/* What every feature of the growth case is timed in. */
#include "growth.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    WIDTH = 640,
    HEIGHT = 360,
    LONGEST_PRINT = 1024,
    TEXTURE_SIDE = 16
};

static void *checked(void *memory)
{
    if (!memory) {
        fputs("gesso-bench: out of memory\n", stderr);
        exit(2);
    }
    return memory;
}

void *growth_allocate(growth_world *world, size_t count, size_t size)
{
    free(world->memory);
    world->memory = checked(calloc(count, size));
    return world->memory;
}

void growth_print(growth_world *world, const char *format, ...)
{
    world->memory = checked(realloc(world->memory, world->length + LONGEST_PRINT));
    va_list arguments;
    va_start(arguments, format);
    world->length +=
        (size_t)vsnprintf((char *)world->memory + world->length, LONGEST_PRINT, format, arguments);
    va_end(arguments);
}

float growth_random(int index, int axis)
{
    uint32_t bits = (uint32_t)index * 0x9E3779B1U + (uint32_t)axis * 0x85EBCA77U;
    bits = (bits ^ bits >> 15) * 0x2C1B3C6DU;
    bits = (bits ^ bits >> 12) * 0x297A2D39U;
    return (float)(bits >> 8) / (float)(1 << 24);
}

static float side_of_ground(const growth_world *world)
{
    return 3.0f * sqrtf((float)world->count);
}

gso_vec3 growth_place(const growth_world *world, int index)
{
    const float side = side_of_ground(world);
    return (gso_vec3){side * (growth_random(index, 0) - 0.5f), 0.5f,
                      side * (growth_random(index, 1) - 0.5f)};
}

gso_node growth_add_node(growth_world *world, int index, gso_mesh mesh)
{
    const gso_node_desc desc = {world->root, .position = growth_place(world, index), .mesh = mesh};
    world->nodes[index] = gso_node_create(world->ctx, world->scene, &desc);
    return world->nodes[index];
}

gso_texture growth_texture(growth_world *world, int index)
{
    uint32_t texels[TEXTURE_SIDE * TEXTURE_SIDE];
    for (int i = 0; i < GSO_COUNT(texels); i++) {
        texels[i] = 0xFF000000U | (uint32_t)(growth_random(index, 2) * (float)(1 << 24));
    }
    const gso_texture_desc desc = {.width = TEXTURE_SIDE, .height = TEXTURE_SIDE, .data = texels};
    return gso_texture_create(world->ctx, &desc);
}

static void set_up_scene(growth_world *world)
{
    gso_context *ctx = world->ctx;
    const float side = side_of_ground(world);
    const gso_mesh_shape_desc ground = {GSO_MESH_PLANE, {side}};
    const gso_light sun = {GSO_LIGHT_DIRECTIONAL, .direction = {-1, -2, -1}};
    world->scene = gso_scene_create(ctx, NULL);
    world->box = gso_mesh_create_shape(ctx, &(gso_mesh_shape_desc){GSO_MESH_BOX});
    world->root = gso_node_create(ctx, world->scene, NULL);
    world->render.camera.eye = (gso_vec3){0, side, side};
    gso_node_create(ctx, world->scene,
                    &(gso_node_desc){.mesh = gso_mesh_create_shape(ctx, &ground), .light = sun});
}

void growth_build(const growth_feature *feature, gso_context *ctx, int count, growth_world *world)
{
    *world = (growth_world){ctx, count};
    world->nodes = checked(calloc((size_t)count, sizeof *world->nodes));
    world->handles = checked(calloc((size_t)count, sizeof *world->handles));
    world->render.target = gso_target_create(ctx, &(gso_target_desc){WIDTH, HEIGHT});
    set_up_scene(world);
    if (feature->set_up) {
        feature->set_up(world);
    }
    for (int index = 0; feature->add && index < count; index++) {
        feature->add(world, index);
    }
}

void growth_frame(const growth_feature *feature, growth_world *world)
{
    gso_context *ctx = world->ctx;
    if (feature->picture == GROWTH_SCENE) {
        gso_scene_advance(ctx, world->scene, 1.0 / 60.0);
    } else if (feature->picture == GROWTH_CANVAS) {
        gso_canvas_begin(ctx, &(gso_canvas_desc){world->render.target, .clear.given = true});
    }
    for (int index = 0; feature->step && index < world->count; index++) {
        feature->step(world, index);
    }
    if (feature->frame) {
        feature->frame(world);
    }
    if (feature->picture == GROWTH_SCENE) {
        gso_scene_render(ctx, world->scene, &world->render);
    } else if (feature->picture == GROWTH_CANVAS) {
        gso_canvas_end(ctx);
    }
    gso_frame_end(ctx);
    gso_context_finish(ctx);
    world->turn++;
}

void growth_free(growth_world *world)
{
    gso_context_destroy(world->ctx);
    free(world->nodes);
    free(world->handles);
    free(world->memory);
}
