/* Dilating, eroding and the distance transform: extremes along each axis in turn. */
#include "composite/steps.h"

#include <gesso/picture_filters.h>

#include <math.h>

enum {
    TAPS_A_SIDE = 4
};

/* Word 0 holds the axis, the spacing of the taps and their number on each side. */
static gso_rect sweep_reads(const gso_picture_node *node, int input, gso_rect area)
{
    (void)input;
    const int32_t *taps = node->words[0].ints;
    return gso_rect_grow(area, taps[0] * taps[2] * taps[3], taps[1] * taps[2] * taps[3]);
}

static const gso_operation dilate = {
    .name = "dilate",
    .kind = GSO_OPERATION_GATHER,
    .file = "sweep.glsl",
    .code = "return -gso_sweep(p, #0, #1.xy, -1.0, 0.0);",
    .word_count = 2,
    .reads = sweep_reads,
    .join = "max",
};

static const gso_operation erode = {
    .name = "erode",
    .kind = GSO_OPERATION_GATHER,
    .file = "sweep.glsl",
    .code = "return gso_sweep(p, #0, #1.xy, 1.0, 0.0);",
    .word_count = 2,
    .reads = sweep_reads,
    .join = "min",
};

static const gso_operation seeds = {
    .name = "distance",
    .kind = GSO_OPERATION_LIGHT,
    .code = "return vec4(@0(p).a >= 0.5 ? 0.0 : 1e9);",
};

static const gso_operation row_distance = {
    .name = "distance",
    .kind = GSO_OPERATION_GATHER,
    .file = "sweep.glsl",
    .code = "return gso_sweep(p, #0, #1.xy, 1.0, 1.0);",
    .word_count = 2,
    .reads = sweep_reads,
    .join = "min",
};

static const gso_operation squared_distance = {
    .name = "distance",
    .kind = GSO_OPERATION_GATHER,
    .file = "distance.glsl",
    .code = "return vec4(gso_squared_distance(p, #0.w, $1.x));",
    .word_count = 2,
    .reads = sweep_reads,
    .join = "min",
};

static const gso_operation distance_shade = {
    .name = "distance",
    .code = "return vec4(vec3(min(sqrt(@0(p).x) / $0.x, 1.0)), 1.0);",
    .word_count = 1,
};

/* A sweep from one stored picture to another, as all are but the first and the last. */
static int add_spare(gso_builder *builder, const gso_operation *operation, int input)
{
    gso_picture_node node = gso_build_derive(builder, operation, input, 0);
    node.stored = true;
    return gso_build_add(builder, &node);
}

/* Each pass spaces its taps by what the passes before it cover, so their number grows with the
 * logarithm of the radius. Even a radius of 0 has one. */
static int sweep(gso_builder *builder, int input, const gso_operation *operation, bool vertical,
                 int radius)
{
    const gso_rect bounds = gso_node_bounds(gso_build_node(builder, input));
    radius = gso_min_int(radius, (vertical ? bounds.height : bounds.width) - 1);
    int covered = 0;
    do {
        const int spacing = gso_clamp_int(radius - covered, 1, covered + 1);
        const int taps = gso_min_int(TAPS_A_SIDE, (radius - covered) / spacing);
        gso_picture_node node = gso_build_derive(builder, operation, input, 0);
        node.words[0] = (gso_word){.ints = {!vertical, vertical, spacing, taps}};
        node.words[1] = (gso_word){.ints = {bounds.width - 1, bounds.height - 1}};
        node.spare = covered == 0 && vertical ? add_spare(builder, operation, input) : 0;
        input = gso_build_add(builder, &node);
        covered += spacing * taps;
    } while (covered < radius && !builder->failed);
    return input;
}

static gso_picture morph(gso_context *ctx, gso_picture picture, const gso_morphology_desc *desc,
                         const gso_operation *operation)
{
    const gso_morphology_desc settings = desc ? *desc : (gso_morphology_desc){0};
    gso_builder builder = gso_build_begin(ctx, picture.graph, operation->name);
    int node = gso_build_input(&builder, picture);
    const gso_color_space space = gso_working_space(&builder, settings.space, GSO_COLOR_SPACE_SRGB);
    GSO_REQUIRE_DESC(&builder, &settings);
    gso_require_range(&builder, "the radius", settings.radius, 0, GSO_MAX_PICTURE_SIZE);
    node = gso_step_for_filter(&builder, node, space);
    node = sweep(&builder, node, operation, false, settings.radius);
    return gso_build_end(&builder, sweep(&builder, node, operation, true, settings.radius));
}

gso_picture gso_picture_dilate(gso_context *ctx, gso_picture picture,
                               const gso_morphology_desc *desc)
{
    return morph(ctx, picture, desc, &dilate);
}

gso_picture gso_picture_erode(gso_context *ctx, gso_picture picture,
                              const gso_morphology_desc *desc)
{
    return morph(ctx, picture, desc, &erode);
}

/* The distance to the nearest seed in each row, then the least of dx^2 + dy^2 over the rows. */
gso_picture gso_picture_distance(gso_context *ctx, gso_picture picture,
                                 const gso_distance_desc *desc)
{
    const gso_distance_desc settings = desc ? *desc : (gso_distance_desc){0};
    gso_builder builder = gso_build_begin(ctx, picture.graph, "distance");
    const int input = gso_build_input(&builder, picture);
    GSO_REQUIRE_DESC(&builder, &settings);
    if (!gso_require_range(&builder, "the radius", settings.radius, 1e-6, GSO_MAX_PICTURE_SIZE)) {
        return gso_build_end(&builder, 0);
    }
    const int reach = (int)ceilf(settings.radius);
    gso_picture_node node = gso_build_derive(&builder, &seeds, input, 0);
    node.form = (gso_form){GSO_COLOR_SPACE_DATA, false};
    node.deep = true;
    const int rows = sweep(&builder, gso_build_add(&builder, &node), &row_distance, false, reach);

    node = gso_build_derive(&builder, &squared_distance, rows, 0);
    node.spare = add_spare(&builder, &row_distance, rows);
    node.words[0] = (gso_word){.ints = {0, 1, 1, gso_min_int(reach, node.height - 1)}};
    node.words[1].floats[0] = settings.radius * settings.radius;
    node = gso_build_derive(&builder, &distance_shade, gso_build_add(&builder, &node), 0);
    node.deep = false;
    node.bright = false;
    node.words[0].floats[0] = settings.radius;
    return gso_build_end(&builder, gso_build_add(&builder, &node));
}
