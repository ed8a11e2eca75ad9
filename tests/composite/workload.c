/* Layers, a table, an effect and a filter, in tiles. */
#include "workload.h"

#include <string.h>

enum {
    GRAPH,
    TEXTURE,
    LUT,
    EFFECT,
    SIDE = 64
};

static void make_pixels(uint8_t pixels[WORKLOAD_OUTPUT_SIZE])
{
    for (int index = 0; index < WORKLOAD_OUTPUT_SIZE; index++) {
        pixels[index] = (uint8_t)(index * 37 + index / 256);
    }
}

static gso_result create(gso_context *ctx, uint64_t handles[WORKLOAD_HANDLE_COUNT])
{
    static const char table[] = "LUT_1D_SIZE 2\n1 0 0\n0 1 0.5\n";
    uint8_t pixels[WORKLOAD_OUTPUT_SIZE];
    make_pixels(pixels);
    const gso_texture_desc texture = {
        .width = SIDE, .height = SIDE, .data = pixels, .keep_copy = true};
    const gso_lut_desc lut = {.text = table, .text_size = strlen(table)};
    const gso_effect_desc effect = {
        .source.code = "uniform int shift;\n"
                       "vec4 gso_pixel(ivec2 p) { return gso_source(p + shift).bgra; }"};
    handles[GRAPH] = gso_graph_create(ctx, NULL).id;
    handles[TEXTURE] = handles[GRAPH] ? gso_texture_create(ctx, &texture).id : 0;
    handles[LUT] = handles[TEXTURE] ? gso_lut_create(ctx, &lut).id : 0;
    handles[EFFECT] = handles[LUT] ? gso_effect_create(ctx, &effect).id : 0;
    return handles[EFFECT] ? GSO_OK : gso_last_error(ctx)->code;
}

static gso_result run(gso_context *ctx, const uint64_t handles[WORKLOAD_HANDLE_COUNT],
                      uint8_t output[WORKLOAD_OUTPUT_SIZE])
{
    const gso_graph graph = {handles[GRAPH]};
    const gso_result cleared = gso_graph_clear(ctx, graph);
    if (cleared != GSO_OK) {
        return cleared;
    }
    uint8_t pixels[WORKLOAD_OUTPUT_SIZE];
    make_pixels(pixels);
    const gso_image upper = {SIDE / 2, SIDE, .pixels = pixels};
    const gso_layer_desc layer = {gso_picture_from_image(ctx, graph, &upper), 9, 5,
                                  .mode = GSO_MODE_OVERLAY};
    const gso_binding shift = gso_bind_int("shift", 2);
    const gso_apply_desc apply = {{handles[EFFECT]}, &shift, 1, GSO_GIVEN(2)};

    gso_picture picture = gso_picture_from_texture(ctx, graph, (gso_texture){handles[TEXTURE]});
    picture = gso_picture_apply(ctx, picture, &apply);
    picture = gso_picture_layer(ctx, picture, &layer);
    picture = gso_picture_grade(ctx, picture, &(gso_grade_desc){{handles[LUT]}});
    picture = gso_picture_dilate(ctx, picture, &(gso_morphology_desc){1});
    const gso_image image = {SIDE, SIDE, .pixels = output};
    return gso_picture_render(ctx, picture,
                              &(gso_output_desc){.image = &image, .max_bytes = 56 << 10});
}

const workload composite_workload = {"composite", create, run};
