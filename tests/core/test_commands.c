/* Base vertices, base instances and many commands in one draw. Every profile must give the picture
 * that arithmetic does, so the native and the emulated paths agree to the pixel. */
#include "drawing.h"
#include "gl_spy.h"

#include <string.h>

enum {
    SIDE = 16, /* vertices are columns, and instances are rows */
    ATTRIBUTES_PER_BUFFER = 2,
    MAX_COMMANDS = 64
};

/* Each vertex of each instance is one point, which shows its attributes and its ids. */
static const char vertex_code[] =
    "in float column;\n"
    "in uint red;\n"
    "in float row;\n"
    "in uint green;\n"
    "flat out vec4 shown;\n"
    "void main() {\n"
    "    shown = vec4(red, green, gl_VertexID, gl_InstanceID) / 255.0;\n"
    "    vec2 place = (vec2(column, row) + 0.5) / 8.0 - 1.0;\n"
    "    gl_Position = gso_clip_position(vec4(place.x, -place.y, 0.0, 1.0));\n"
    "    gl_PointSize = 1.0;\n"
    "}";
static const char fragment_code[] =
    "flat in vec4 shown;\nout vec4 color;\nvoid main() { color = shown; }";

static const uint16_t indices[] = {9, 9, 2, 0, 1, 3, 5, 4, 7, 6};

typedef struct grid {
    gso_context *ctx;
    gso_target target;
    gso_draw_desc draw;
} grid;

typedef struct element {
    float place;
    uint32_t shade;
} element;

static gso_buffer create_elements(gso_context *ctx, uint32_t first_shade)
{
    element elements[SIDE];
    for (uint32_t index = 0; index < SIDE; index++) {
        elements[index] = (element){(float)index, first_shade + index};
    }
    return gso_buffer_create(ctx, &(gso_buffer_desc){GSO_BUFFER_VERTEX, sizeof elements, elements});
}

static grid create_grid(gso_context *ctx, bool indexed)
{
    const gso_pipeline_desc desc = {
        .attributes = {{"column", GSO_VERTEX_FLOAT, 1},
                       {"red", GSO_VERTEX_UINT32, 1, 0, 4},
                       {"row", GSO_VERTEX_FLOAT, 1, 1},
                       {"green", GSO_VERTEX_UINT32, 1, 1, 4}},
        .layouts[1].per_instance = true,
        .primitive = GSO_PRIMITIVE_POINTS,
    };
    grid made = {ctx, create_target(ctx, SIDE, SIDE)};
    made.draw.pipeline = create_pipeline(ctx, vertex_code, fragment_code, desc);
    made.draw.vertex_buffers[0].buffer = create_elements(ctx, 100);
    made.draw.vertex_buffers[1].buffer = create_elements(ctx, 200);
    if (indexed) {
        made.draw.index_buffer.buffer =
            create_buffer(ctx, GSO_BUFFER_INDEX, indices, sizeof indices);
        made.draw.index_type = GSO_INDEX_UINT16;
    }
    return made;
}

/* Returns what the draw alone added to the counts. */
static gso_stats render(const grid *scene)
{
    gso_context *ctx = scene->ctx;
    assert_ok(ctx, gso_pass_begin(ctx, &(gso_pass_desc){.target = scene->target}));
    const gso_stats before = gso_context_stats(ctx);
    assert_ok(ctx, gso_draw(ctx, &scene->draw));
    const gso_stats after = gso_context_stats(ctx);
    assert_ok(ctx, gso_pass_end(ctx));
    return (gso_stats){.draws = after.draws - before.draws,
                       .instances = after.instances - before.instances,
                       .state_changes = after.state_changes - before.state_changes};
}

static void plot(const grid *scene, const gso_draw_command *command, pixel picture[SIDE][SIDE])
{
    const gso_buffer_range range = scene->draw.index_buffer;
    const bool bare_ids = range.buffer.id && !gso_context_capabilities(scene->ctx)->base_vertex;
    for (uint32_t instance = 0; instance < command->instance_count; instance++) {
        for (uint32_t at = command->first; at < command->first + command->count; at++) {
            const int index = range.buffer.id ? indices[range.offset / 2 + at] : (int)at;
            const int column = index + command->base_vertex;
            const uint32_t row = command->base_instance + instance;
            picture[row][column] =
                (pixel){{(uint8_t)(100 + column), (uint8_t)(200 + row),
                         (uint8_t)(bare_ids ? index : column), (uint8_t)instance}};
        }
    }
}

static void assert_picture(const grid *scene, const gso_draw_command *commands, int count)
{
    pixel expected[SIDE][SIDE] = {0};
    pixel actual[SIDE][SIDE];
    for (int index = 0; index < count; index++) {
        plot(scene, &commands[index], expected);
    }
    assert_ok(scene->ctx, gso_target_read(scene->ctx, scene->target, actual, sizeof actual));
    assert_memory_equal(actual, expected, sizeof actual);
}

static void bases_move_a_lone_draw(void **state)
{
    for (int indexed = 0; indexed < 2; indexed++) {
        grid scene = create_grid(test_context(state), indexed);
        for (int bases = 3; bases >= 0; bases--) {
            scene.draw.first = 2;
            scene.draw.count = 4;
            scene.draw.instance_count = 3;
            scene.draw.base_vertex = bases & 1 ? 5 : 0;
            scene.draw.base_instance = bases & 2 ? 13 : 0;
            assert_int_equal(render(&scene).draws, 1);
            const gso_draw_command same = {4, 3, 2, scene.draw.base_vertex,
                                           (uint32_t)scene.draw.base_instance};
            assert_picture(&scene, &same, 1);
        }
    }
}

static void draw_random_commands(grid *scene, uint64_t *seed)
{
    gso_draw_command commands[MAX_COMMANDS];
    const int count = (int)(test_random(seed) % MAX_COMMANDS);
    uint64_t drawing = 0;
    uint64_t instances = 0;
    for (int index = 0; index < count; index++) {
        const uint32_t bits = test_random(seed);
        const gso_draw_command command = {bits & 3, bits >> 2 & 3, bits >> 4 & 3,
                                          (int32_t)((bits >> 6) % 7), (bits >> 12) % 14};
        commands[index] = command;
        drawing += command.count && command.instance_count;
        instances += command.count ? command.instance_count : 0;
    }
    scene->draw.commands = commands;
    scene->draw.command_count = count;
    const gso_stats stats = render(scene);
    scene->draw.commands = NULL;
    const bool one_call = gso_context_capabilities(scene->ctx)->multi_draw && drawing > 0;
    assert_int_equal(stats.draws, one_call ? 1 : drawing);
    assert_int_equal(stats.instances, instances);
    assert_picture(scene, commands, count);
}

static void commands_draw_in_order(void **state)
{
    uint64_t seed = 14;
    for (int kind = 0; kind < 3; kind++) {
        grid scene = create_grid(test_context(state), kind > 0);
        scene.draw.index_buffer.offset = kind == 2 ? 6 : 0;
        scene.draw.count = 1000; /* replaced by the commands */
        for (int round = 0; round < 40; round++) {
            draw_random_commands(&scene, &seed);
        }
    }
}

static void commands_work_without_each_extension(void **state)
{
    static const char *const hidden[] = {"GL_EXT_base_instance", "GL_EXT_multi_draw_indirect"};
    for (int index = 0; index < GSO_COUNT(hidden); index++) {
        gl_spy_hide_extension(hidden[index]);
        test_recreate_context(state, (gso_context_desc){0});
        commands_draw_in_order(state);
    }
}

static void floor_profiles_give_up_what_they_lack(void **state)
{
    const gso_capabilities *has = gso_context_capabilities(test_context(state));
    if (has->profile == GSO_PROFILE_GL33 || has->profile == GSO_PROFILE_GLES30) {
        assert_false(has->multi_draw || has->base_instance);
        assert_int_equal(has->base_vertex, has->profile == GSO_PROFILE_GL33);
    } else if (has->profile == GSO_PROFILE_GL) {
        assert_int_equal(has->multi_draw, has->compute); /* both came with GL 4.3 */
    }
    assert_true(!has->multi_draw || (has->base_instance && has->base_vertex));
}

static void only_pointers_that_must_move_are_set(void **state)
{
    const gso_draw_command commands[] = {
        {1, 1, 0, 0, 0}, {1, 1, 2, 0, 0}, {1, 1, 2, 0, 4}, {1, 1, 2, 0, 5}, {1, 1, 2, 0, 0}};
    grid scene = create_grid(test_context(state), true);
    scene.draw.commands = commands;
    scene.draw.command_count = GSO_COUNT(commands);
    render(&scene);
    render(&scene);
    const bool native = gso_context_capabilities(scene.ctx)->base_instance;
    assert_int_equal(render(&scene).state_changes, native ? 0 : 3 * ATTRIBUTES_PER_BUFFER);
}

static void many_commands_outgrow_the_stream(void **state)
{
    static gso_draw_command commands[60000]; /* more than a chunk holds */
    grid scene = create_grid(test_context(state), true);
    if (!gso_context_capabilities(scene.ctx)->multi_draw) {
        return;
    }
    for (uint32_t round = 0; round < 4; round++) {
        scene.draw.commands = commands;
        scene.draw.command_count = round % 2 ? GSO_COUNT(commands) : 30000;
        for (int index = 0; index < scene.draw.command_count; index++) {
            commands[index] =
                (gso_draw_command){1, 1, 3, index % SIDE, round + (uint32_t)index / 5000};
        }
        assert_int_equal(render(&scene).draws, 1);
        assert_picture(&scene, commands, scene.draw.command_count);
    }
}

static void a_buffer_holds_many_commands(void **state)
{
    gso_context *ctx = test_context(state);
    const gso_capabilities *has = gso_context_capabilities(ctx);
    /* ANGLE would add it to gl_InstanceID, as docs/platforms.md says. */
    const uint32_t row = has->base_instance && !strstr(has->renderer, "ANGLE") ? 7 : 0;
    const gso_draw_command commands[] = {{3, 2, 1, 0, row}, {0, 1, 0, 0, 0}, {2, 4, 6, 0, 0}};
    const uint32_t unindexed[] = {3, 2, 1, row, 0, 1, 0, 0, 2, 4, 6, 0};
    for (int indexed = 0; indexed < 2; indexed++) {
        grid scene = create_grid(ctx, indexed);
        scene.draw.indirect.buffer =
            indexed ? create_buffer(ctx, GSO_BUFFER_INDIRECT, commands, sizeof commands)
                    : create_buffer(ctx, GSO_BUFFER_INDIRECT, unindexed, sizeof unindexed);
        scene.draw.command_count = 3;
        if (!has->indirect) {
            assert_refused(ctx, try_draw(ctx, scene.draw), GSO_ERROR_UNSUPPORTED, "indirect");
            continue;
        }
        assert_int_equal(render(&scene).draws, has->multi_draw ? 1 : 3);
        assert_picture(&scene, commands, 3);
        scene.draw.command_count = 0;
        assert_int_equal(render(&scene).draws, 1);
        assert_picture(&scene, commands, 1);
        scene.draw.command_count = 4;
        assert_refused(ctx, try_draw(ctx, scene.draw), GSO_ERROR_INVALID_ARGUMENT,
                       indexed ? "take 80 bytes" : "take 64 bytes");
    }
}

static void a_negative_base_vertex_needs_the_capability(void **state)
{
    const gso_draw_command commands[] = {{2, 1, 0, -4, 1}, {2, 1, 8, -6, 2}};
    for (int indexed = 0; indexed < 2; indexed++) {
        grid scene = create_grid(test_context(state), indexed);
        scene.draw.commands = indexed ? commands : commands + 1;
        scene.draw.command_count = indexed ? 2 : 1;
        if (indexed && !gso_context_capabilities(scene.ctx)->base_vertex) {
            assert_refused(scene.ctx, try_draw(scene.ctx, scene.draw), GSO_ERROR_UNSUPPORTED,
                           "base vertex of -6 needs the base_vertex capability");
            continue;
        }
        render(&scene);
        assert_picture(&scene, scene.draw.commands, scene.draw.command_count);
    }
}

static void commands_out_of_bounds_are_refused(void **state)
{
    static const struct {
        bool indexed;
        gso_draw_command command;
        const char *message;
    } cases[] = {
        {true, {3, 1, 8, 0, 0}, "3 indices from index 8 passes the 10"},
        {true, {1, 1, 0, SIDE, 0}, "and the draw gives 128 bytes"},
        {true, {1, 2, 0, 0, SIDE - 1}, "and the draw gives 128 bytes"},
        {true, {2, 1, UINT32_MAX, 0, 0}, "index 4294967297"},
        {true, {1, UINT32_MAX, 0, 0, 2}, "instance 4294967297"},
        {false, {4, 1, 10, 3, 0}, "and the draw gives 128 bytes"},
        {false, {4, 1, 2, -3, 0}, "vertices -1 to"},
    };
    gso_context *ctx = test_context(state);
    const grid scenes[2] = {create_grid(ctx, false), create_grid(ctx, true)};
    for (int index = 0; index < GSO_COUNT(cases); index++) {
        gso_draw_command commands[] = {{1, 1, 0, 0, 0}, cases[index].command, {1, 1, 1, 0, 0}};
        gso_draw_desc draw = scenes[cases[index].indexed].draw;
        draw.commands = commands;
        draw.command_count = GSO_COUNT(commands);
        const uint64_t draws = gso_context_stats(ctx).draws;
        assert_refused(ctx, try_draw(ctx, draw), GSO_ERROR_INVALID_ARGUMENT, cases[index].message);
        assert_int_equal(gso_context_stats(ctx).draws, draws);
        commands[1].instance_count = 0; /* now it reads nothing */
        assert_ok(ctx, try_draw(ctx, draw));
    }
}

static void counts_must_have_their_commands(void **state)
{
    gso_context *ctx = test_context(state);
    const gso_draw_command command = {1, 1, 0, 0, 0};
    gso_draw_desc draw = create_grid(ctx, false).draw;
    draw.command_count = 2;
    assert_refused(ctx, try_draw(ctx, draw), GSO_ERROR_INVALID_ARGUMENT, "command_count is 2");
    draw.commands = &command;
    draw.command_count = -1;
    assert_refused(ctx, try_draw(ctx, draw), GSO_ERROR_INVALID_ARGUMENT, "command_count is -1");
    draw.command_count = 1;
    draw.indirect = draw.vertex_buffers[0];
    assert_refused(ctx, try_draw(ctx, draw), GSO_ERROR_INVALID_ARGUMENT, "either");
    draw.indirect = (gso_buffer_range){0};
    draw.base_instance = -1;
    assert_refused(ctx, try_draw(ctx, draw), GSO_ERROR_INVALID_ARGUMENT, "base_instance is -1");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GPU_TEST(bases_move_a_lone_draw),
        GPU_TEST(commands_draw_in_order),
        GPU_TEST(commands_work_without_each_extension),
        GPU_TEST(floor_profiles_give_up_what_they_lack),
        GPU_TEST(only_pointers_that_must_move_are_set),
        GPU_TEST(many_commands_outgrow_the_stream),
        GPU_TEST(a_buffer_holds_many_commands),
        GPU_TEST(a_negative_base_vertex_needs_the_capability),
        GPU_TEST(commands_out_of_bounds_are_refused),
        GPU_TEST(counts_must_have_their_commands),
    };
    return RUN_GPU_TESTS(tests);
}
