/* Reading SVG, glTF and camera lists. Each frame loads its file anew. */
#include "growth.h"

#include <string.h>

#define SVG "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 640 360'>"

/* A triangle, and two times of 0 and 1 with a value for each. */
#define GLTF                                                                                       \
    "{\"asset\":{\"version\":\"2.0\"},\"buffers\":[{\"byteLength\":36,\"uri\":\"data:;base64,"     \
    "AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA\"}],"                                        \
    "\"bufferViews\":[{\"buffer\":0,\"byteLength\":36}],\"accessors\":["                           \
    "{\"bufferView\":0,\"componentType\":5126,\"count\":3,\"type\":\"VEC3\"},"                     \
    "{\"bufferView\":0,\"byteOffset\":8,\"componentType\":5126,\"count\":2,\"type\":\"SCALAR\"},"  \
    "{\"bufferView\":0,\"componentType\":5126,\"count\":2,\"type\":\"VEC3\"}]"

/* Prints a list of JSON values, in each of which an @ stands for its index. */
static void print_list(growth_world *world, const char *value)
{
    for (int index = 0; index < world->count; index++) {
        growth_print(world, "%s", index ? "," : "");
        const char *rest = value;
        for (const char *mark; (mark = strchr(rest, '@')) != NULL; rest = mark + 1) {
            growth_print(world, "%.*s%d", (int)(mark - rest), rest, index);
        }
        growth_print(world, "%s", rest);
    }
}

static void write_shapes(growth_world *world)
{
    growth_print(world, SVG);
    for (int i = 0; i < world->count; i++) {
        growth_print(world,
                     "<linearGradient id='g%d'><stop stop-color='red'/><stop offset='1'/>"
                     "</linearGradient><path id='p%d' d='M0 0q9 0 9 9H0z' fill='url(#g%d)'/>"
                     "<use href='#p%d' x='%d' y='%d'/>",
                     i, i, i, i, i % 640, i % 353);
    }
    growth_print(world, "</svg>");
}

static void write_styles(growth_world *world)
{
    growth_print(world, SVG "<style>");
    for (int i = 0; i < world->count; i++) {
        growth_print(world, ".c%d{fill:#%06x} g rect#r%d{opacity:.5}", i, i, i);
    }
    growth_print(world, "</style><g>");
    for (int i = 0; i < world->count; i++) {
        growth_print(world, "<rect id='r%d' class='c%d' x='%d' width='4' height='4'/>", i, i,
                     i % 640);
    }
    growth_print(world, "</g></svg>");
}

static void write_spans(growth_world *world)
{
    growth_print(world, SVG "<text>");
    for (int i = 0; i < world->count; i++) {
        growth_print(world, "<tspan x='%d' y='%d'>word</tspan>", i % 640, i % 353);
    }
    growth_print(world, "</text></svg>");
}

static void write_markers(growth_world *world)
{
    growth_print(world, SVG "<marker id='m'><circle r='2'/></marker>"
                            "<polyline fill='none' stroke='red' marker-mid='url(#m)' points='");
    for (int i = 0; i < world->count; i++) {
        growth_print(world, "%d,%d ", 640 * i / world->count, 100 + i % 9);
    }
    growth_print(world, "'/></svg>");
}

static void draw_svg(growth_world *world)
{
    const gso_svg_desc desc = {.data = world->memory, .size = world->length};
    const gso_svg svg = gso_svg_create(world->ctx, &desc);
    gso_canvas_svg(world->ctx, svg, NULL);
    gso_svg_destroy(world->ctx, svg);
}

static void write_parts(growth_world *world)
{
    growth_print(world, GLTF ",\"materials\":[");
    print_list(world, "{\"name\":\"m@\",\"extras\":{\"id\":@}}");
    growth_print(world, "],\"meshes\":[");
    print_list(world, "{\"primitives\":[{\"attributes\":{\"POSITION\":0},\"material\":@}]}");
    growth_print(world, "],\"nodes\":[");
    print_list(world, "{\"name\":\"n@\",\"mesh\":@}");
    growth_print(world, "],\"scenes\":[{\"nodes\":[");
    print_list(world, "@");
    growth_print(world, "]}]");
}

static void write_model(growth_world *world)
{
    write_parts(world);
    growth_print(world, "}");
}

#define SAMPLERS "\"samplers\":[{\"input\":1,\"output\":2}]"

static void write_clips(growth_world *world)
{
    write_parts(world);
    growth_print(world, ",\"animations\":[");
    print_list(world,
               "{" SAMPLERS
               ",\"channels\":[{\"sampler\":0,\"target\":{\"node\":@,\"path\":\"translation\"}}]}");
    growth_print(world, "]}");
}

static void write_pointers(growth_world *world)
{
    write_parts(world);
    growth_print(world, ",\"extensionsUsed\":[\"KHR_animation_pointer\"],\"animations\":[{" SAMPLERS
                        ",\"channels\":[");
    print_list(world, "{\"sampler\":0,\"target\":{\"path\":\"pointer\",\"extensions\":{\"KHR_"
                      "animation_pointer\":{\"pointer\":\"/materials/@/emissiveFactor\"}}}}");
    growth_print(world, "]}]}");
}

static void show_model(growth_world *world)
{
    gso_context *ctx = world->ctx;
    gso_error error;
    gso_gltf *gltf =
        gso_gltf_parse(&(gso_gltf_desc){.data = world->memory, .size = world->length}, &error);
    if (!gltf) {
        gso_context_fail(ctx, error.code, "%s", error.message);
        return;
    }
    const gso_model model = gso_model_create(ctx, &(gso_model_desc){gltf});
    gso_model_info info = {0};
    gso_model_get_info(ctx, model, &info);
    gso_node_destroy(ctx, world->nodes[0]);
    world->nodes[0] = gso_model_instantiate(ctx, model, world->scene, NULL);
    if (info.animation_count > 0) {
        gso_node_play(ctx, world->nodes[0], &(gso_play_desc){gso_model_animation(ctx, model, 0)});
    }
    gso_model_destroy(ctx, model);
    gso_gltf_free(gltf);
}

static void write_cameras(growth_world *world)
{
    growth_print(world, "{\"version\":1,\"cameras\":[");
    print_list(world, "{\"name\":\"c@\",\"eye\":[@,1,2],\"target\":[0,0,0]}");
    growth_print(world, "]}");
}

static void read_cameras(growth_world *world)
{
    gso_error error;
    const gso_camera_list_desc desc = {.data = world->memory, .size = world->length};
    gso_camera_list *list = gso_camera_list_parse(&desc, &error);
    if (!list) {
        gso_context_fail(world->ctx, error.code, "%s", error.message);
    }
    gso_camera_list_free(list);
}

const growth_feature growth_file_features[] = {
    {"SVG shapes, gradients and uses", 1000, GROWTH_CANVAS, write_shapes, NULL, NULL, draw_svg},
    {"SVG elements with their own rules", 1000, GROWTH_CANVAS, write_styles, NULL, NULL, draw_svg},
    {"SVG spans of text", 200, GROWTH_CANVAS, write_spans, NULL, NULL, draw_svg},
    {"SVG markers", 500, GROWTH_CANVAS, write_markers, NULL, NULL, draw_svg},
    {"glTF meshes and materials", 1000, GROWTH_SCENE, write_model, NULL, NULL, show_model},
    {"glTF nodes and as many clips", 300, GROWTH_SCENE, write_clips, NULL, NULL, show_model},
    {"glTF animated materials", 300, GROWTH_SCENE, write_pointers, NULL, NULL, show_model},
    {"cameras in a list", 2000, GROWTH_NO_PICTURE, write_cameras, NULL, NULL, read_cameras},
    {NULL},
};
