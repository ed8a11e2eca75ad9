/* Moving whole pixels: crop, place, flip, quarter turns, and choosing between two pictures. */
#include "composite/steps.h"

/* Placing a picture this large where it already is counts as idle, which saves a third of a layer's
 * time. For a smaller one, that is not worth a second kernel. */
#define LARGE_AREA (512.0 * 512.0)

static gso_rect shift_reads(const gso_picture_node *node, int input, gso_rect area)
{
    (void)input;
    const int32_t *offset = node->words[0].ints;
    return (gso_rect){area.x + offset[0], area.y + offset[1], area.width, area.height};
}

/* Reading the nearest pixel and dropping it lets a GPU start all of a pass's fetches at once. */
static const gso_operation shift = {
    .name = "place",
    .kind = GSO_OPERATION_LIGHT,
    .code = "ivec2 wanted = p + #0.xy;\n"
            "ivec2 nearest = clamp(wanted, ^0.xy, ^0.zw);\n"
            "vec4 color = @0(nearest);\n"
            "return wanted == nearest ? color : vec4(0.0);",
    .guarded_code = "ivec2 wanted = p + #0.xy;\n"
                    "return wanted == clamp(wanted, ^0.xy, ^0.zw) ? @0(wanted) : vec4(0.0);",
    .word_count = 1,
    .reads = shift_reads,
};

static const gso_operation crop = {
    .name = "crop",
    .kind = GSO_OPERATION_LIGHT,
    .code = "return @0(p + #0.xy);",
    .word_count = 1,
    .reads = shift_reads,
};

static gso_rect turned_pixel(const gso_picture_node *node, int x, int y)
{
    const int32_t *axes = node->words[0].ints;
    const int32_t *corner = node->words[1].ints;
    return (gso_rect){corner[0] + x * axes[0] + y * axes[2], corner[1] + x * axes[1] + y * axes[3],
                      1, 1};
}

static gso_rect turn_reads(const gso_picture_node *node, int input, gso_rect area)
{
    (void)input;
    return gso_rect_union(turned_pixel(node, area.x, area.y),
                          turned_pixel(node, area.x + area.width - 1, area.y + area.height - 1));
}

static const gso_operation turn = {
    .name = "flip",
    .kind = GSO_OPERATION_LIGHT,
    .code = "return @0(#1.xy + p.x * #0.xy + p.y * #0.zw);",
    .word_count = 2,
    .reads = turn_reads,
};

static const gso_operation copy = {
    .name = "copy",
    .kind = GSO_OPERATION_LIGHT,
    .code = "return @0(p);",
};

static const gso_operation choice = {
    .name = "choice",
    .kind = GSO_OPERATION_LIGHT,
    .code = "return #0.x == 0 ? @0(p) : @1(p);",
    .word_count = 1,
    .chooses = true,
};

int gso_step_copy(gso_builder *builder, int input, bool stored)
{
    gso_picture_node node = gso_build_derive(builder, &copy, input, 0);
    node.stored = stored;
    return gso_build_add(builder, &node);
}

int gso_step_choose(gso_builder *builder, int first, int second, bool takes_second)
{
    gso_picture_node node = gso_build_derive(builder, &choice, first, second);
    const gso_picture_node *taken = gso_build_node(builder, takes_second ? second : first);
    node.width = taken->width;
    node.height = taken->height;
    node.idle = true;
    node.words[0].ints[0] = takes_second;
    return gso_build_add(builder, &node);
}

static int add_shift(gso_builder *builder, const gso_operation *operation, int input,
                     gso_rect canvas)
{
    gso_picture_node node = gso_build_derive(builder, operation, input, 0);
    if (builder->failed) {
        return 0;
    }
    const bool stays = canvas.x == 0 && canvas.y == 0 && canvas.width == node.width &&
                       canvas.height == node.height;
    node.idle = operation == &shift && stays && (double)canvas.width * canvas.height >= LARGE_AREA;
    node.width = canvas.width;
    node.height = canvas.height;
    node.words[0] = (gso_word){.ints = {-canvas.x, -canvas.y}};
    return gso_build_add(builder, &node);
}

int gso_step_place(gso_builder *builder, int input, gso_rect canvas)
{
    return add_shift(builder, &shift, input, canvas);
}

/* `axes` holds the steps in the input for a step right, and for a step down, in the result. */
static int add_turn(gso_builder *builder, int input, gso_word axes)
{
    gso_picture_node node = gso_build_derive(builder, &turn, input, 0);
    const int width = node.width;
    const int height = node.height;
    const bool from_right = axes.ints[0] + axes.ints[2] < 0;
    const bool from_bottom = axes.ints[1] + axes.ints[3] < 0;
    node.words[0] = axes;
    node.words[1] = (gso_word){.ints = {from_right ? width - 1 : 0, from_bottom ? height - 1 : 0}};
    if (axes.ints[0] == 0) {
        node.width = height;
        node.height = width;
    }
    return gso_build_add(builder, &node);
}

int gso_step_flip(gso_builder *builder, int input, bool left_right, bool top_bottom)
{
    const gso_word axes = {.ints = {left_right ? -1 : 1, 0, 0, top_bottom ? -1 : 1}};
    return add_turn(builder, input, axes);
}

int gso_step_quarter_turns(gso_builder *builder, int input, int turns)
{
    static const gso_word axes[] = {
        {.ints = {1, 0, 0, 1}},
        {.ints = {0, -1, 1, 0}},
        {.ints = {-1, 0, 0, -1}},
        {.ints = {0, 1, -1, 0}},
    };
    return add_turn(builder, input, axes[(turns % 4 + 4) % 4]);
}

gso_picture gso_picture_crop(gso_context *ctx, gso_picture picture, gso_rect area)
{
    gso_builder builder = gso_build_begin(ctx, picture.graph, "crop");
    const int input = gso_build_input(&builder, picture);
    const gso_picture_node *node = gso_build_node(&builder, input);
    const bool within = gso_require_size(&builder, area.width, area.height) && area.x >= 0 &&
                        area.y >= 0 && area.width <= node->width - area.x &&
                        area.height <= node->height - area.y;
    if (!gso_require(&builder, within, "%dx%d at (%d, %d) is not within the picture's %dx%d",
                     area.width, area.height, area.x, area.y, node->width, node->height)) {
        return gso_build_end(&builder, 0);
    }
    const gso_rect canvas = {-area.x, -area.y, area.width, area.height};
    return gso_build_end(&builder, add_shift(&builder, &crop, input, canvas));
}

gso_picture gso_picture_place(gso_context *ctx, gso_picture picture, gso_rect canvas)
{
    gso_builder builder = gso_build_begin(ctx, picture.graph, "canvas");
    const int input = gso_build_input(&builder, picture);
    gso_require_size(&builder, canvas.width, canvas.height);
    gso_require_offset(&builder, canvas.x, canvas.y);
    return gso_build_end(&builder, gso_step_place(&builder, input, canvas));
}

gso_picture gso_picture_flip(gso_context *ctx, gso_picture picture, bool left_right,
                             bool top_bottom)
{
    gso_builder builder = gso_build_begin(ctx, picture.graph, "flip");
    const int input = gso_build_input(&builder, picture);
    return gso_build_end(&builder, gso_step_flip(&builder, input, left_right, top_bottom));
}
