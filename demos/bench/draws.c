/* What a draw costs the CPU. Each call has 8 attributes and 10 bindings, of which one texture and
 * one range of uniforms change. First each call has one triangle, and then lists of them as a
 * level's materials and shadow views have. */
#include "draws.h"

#include "cases.h"

#include <string.h>

enum {
    BINDING_COUNT = 10,
    COMMANDS_OF_A_MATERIAL = 16,
    SHADOW_VIEWS = 3
};

/* Every input reaches the picture, so none is dropped, but most of them hold zeroes. */
static const char *const shaders[2] = {
    "layout(location = 0) in vec4 position;\n"
    "layout(location = 1) in vec4 normal;\n"
    "layout(location = 2) in vec4 tangent;\n"
    "layout(location = 3) in vec4 uv;\n"
    "layout(location = 4) in vec4 tint;\n"
    "layout(location = 5) in vec4 row0;\n"
    "layout(location = 6) in vec4 row1;\n"
    "layout(location = 7) in vec4 row2;\n"
    "flat out vec4 shade;\n"
    "void main() {\n"
    "    shade = tint + normal + tangent + uv;\n"
    "    gl_Position = position + row0 + row1 + row2;\n"
    "}\n",

    "layout(std140) uniform material { vec4 base_color[16]; };\n"
    "layout(std140) uniform frame { vec4 fog[16]; };\n"
    "layout(std140) uniform lights { vec4 sun[16]; };\n"
    "uniform sampler2D base_color_map, normal_map, roughness_map;\n"
    "uniform sampler2D shadow_atlas, light_table, environment;\n"
    "uniform float exposure;\n"
    "flat in vec4 shade;\n"
    "out vec4 color;\n"
    "#define TEXEL(map) texelFetch(map, ivec2(0), 0)\n"
    "void main() {\n"
    "    color = TEXEL(base_color_map) + base_color[0] + shade + fog[0] + sun[0];\n"
    "    color += TEXEL(normal_map) + TEXEL(roughness_map) + TEXEL(shadow_atlas);\n"
    "    color = (color + TEXEL(light_table) + TEXEL(environment)) * exposure;\n"
    "}\n",
};

typedef struct draws_state {
    draws_work work;
    draws_raw raw;
    gso_target target;
    gso_texture textures[DRAWS_MATERIALS];
    gso_binding bindings[BINDING_COUNT]; /* the first two change */
    gso_draw_desc draw;
    uint8_t expected[DRAWS_CELL_COUNT][3];
    uint8_t pixels[DRAWS_SIDE][DRAWS_SIDE][4];
} draws_state;

/* A cell's triangle covers the centre of its first pixel, and nothing outside it. */
static void make_content(draws_work *work)
{
    const float step = 2.0f / DRAWS_CELLS_ACROSS;
    for (int vertex = 0; vertex < DRAWS_CELL_COUNT * 3; vertex++) {
        const int cell = vertex / 3;
        const int x = cell % DRAWS_CELLS_ACROSS + (vertex % 3 == 1);
        const int y = cell / DRAWS_CELLS_ACROSS + (vertex % 3 == 2);
        work->vertices[cell][vertex % 3].attributes[0] =
            (gso_vec4){(float)x * step - 1.0f, (float)y * step - 1.0f, 0.0f, 1.0f};
        work->indices[cell][vertex % 3] = (uint32_t)vertex;
    }
    for (int index = 0; index < DRAWS_MATERIALS; index++) {
        work->texels[index][0] = (uint8_t)index;
        work->blocks[index].values[0].y = (float)index / 255.0f;
    }
    for (int index = 0; index < DRAWS_INSTANCES; index++) {
        work->instances[index].attributes[0].z = (float)(15 * index + 15) / 255.0f;
    }
}

/* Adds a call, whose commands follow `*used` others, and notes what it will draw. */
static void add_call(draws_state *state, size_t command_count, size_t *used)
{
    draws_work *work = &state->work;
    const uint8_t material = (uint8_t)(work->call_count % DRAWS_MATERIALS);
    work->command_counts[work->call_count++] = (int)command_count;
    for (const size_t end = *used + command_count; *used < end; ++*used) {
        const uint32_t cell = (uint32_t)(*used % DRAWS_CELL_COUNT);
        const uint32_t instance = command_count == 1 ? 0 : cell % DRAWS_INSTANCES;
        work->commands[*used] = command_count == 1
                                    ? (gso_draw_command){3, 1, 3 * cell, 0, 0}
                                    : (gso_draw_command){3, 1, 0, 3 * (int32_t)cell, instance};
        memcpy(state->expected[cell],
               (uint8_t[]){material, material, (uint8_t)(15 * instance + 15)}, 3);
    }
}

static gso_buffer create_buffer(gso_context *ctx, unsigned usage, const void *data, size_t size)
{
    return gso_buffer_create(ctx, &(gso_buffer_desc){.usage = usage, .size = size, .data = data});
}

static gso_pipeline create_pipeline(gso_context *ctx)
{
    static const char *const names[2 * DRAWS_BUFFER_ATTRIBUTES] = {
        "position", "normal", "tangent", "uv", "tint", "row0", "row1", "row2"};
    gso_pipeline_desc desc = {
        .program = gso_program_create(
            ctx, &(gso_program_desc){.vertex.code = shaders[0], .fragment.code = shaders[1]}),
        .layouts[1].per_instance = true,
    };
    for (int index = 0; index < GSO_COUNT(names); index++) {
        desc.attributes[index] = (gso_vertex_attribute){
            names[index], GSO_VERTEX_FLOAT, 4, index / DRAWS_BUFFER_ATTRIBUTES,
            (size_t)(index % DRAWS_BUFFER_ATTRIBUTES) * sizeof(gso_vec4)};
    }
    return desc.program.id ? gso_pipeline_create(ctx, &desc) : (gso_pipeline){0};
}

/* A failure shows in the first draw. */
static void create_objects(gso_context *ctx, draws_state *state)
{
    const draws_work *work = &state->work;
    for (int index = 0; index < DRAWS_MATERIALS; index++) {
        state->textures[index] = gso_texture_create(
            ctx, &(gso_texture_desc){.width = 1, .height = 1, .data = work->texels[index]});
    }
    const gso_texture black = state->textures[0];
    const gso_sampler sampler = gso_sampler_create(ctx, &(gso_sampler_desc){0});
    const gso_buffer_range block = {
        create_buffer(ctx, GSO_BUFFER_UNIFORM, work->blocks, sizeof work->blocks), 0,
        sizeof(draws_block)};
    const gso_binding bindings[BINDING_COUNT] = {
        gso_bind_texture("base_color_map", black, sampler),
        gso_bind_range("material", block, GSO_ACCESS_READ),
        gso_bind_range("frame", block, GSO_ACCESS_READ),
        gso_bind_block("lights", &work->blocks[0], sizeof(draws_block)),
        gso_bind_texture("normal_map", black, sampler),
        gso_bind_texture("roughness_map", black, sampler),
        gso_bind_texture("shadow_atlas", black, sampler),
        gso_bind_texture("light_table", black, (gso_sampler){0}),
        gso_bind_texture("environment", black, (gso_sampler){0}),
        gso_bind_float("exposure", 1.0f),
    };
    memcpy(state->bindings, bindings, sizeof bindings);
    state->target =
        gso_target_create(ctx, &(gso_target_desc){.width = DRAWS_SIDE, .height = DRAWS_SIDE});
    state->draw = (gso_draw_desc){
        .pipeline = create_pipeline(ctx),
        .vertex_buffers =
            {{create_buffer(ctx, GSO_BUFFER_VERTEX, work->vertices, sizeof work->vertices)},
             {create_buffer(ctx, GSO_BUFFER_VERTEX, work->instances, sizeof work->instances)}},
        .index_buffer = {create_buffer(ctx, GSO_BUFFER_INDEX, work->indices, sizeof work->indices)},
        .bindings = state->bindings,
        .binding_count = BINDING_COUNT,
    };
}

static bool draw_with_gesso(bench *run, void *user)
{
    draws_state *state = user;
    const draws_work *work = &state->work;
    gso_context *ctx = bench_context(run);
    gso_draw_desc *draw = &state->draw;
    const gso_draw_command *commands = work->commands;
    bool drawn = gso_pass_begin(ctx, &(gso_pass_desc){.target = state->target}) == GSO_OK;
    for (size_t call = 0; drawn && call < work->call_count; call++) {
        const size_t material = call % DRAWS_MATERIALS;
        const int count = work->command_counts[call];
        state->bindings[0].texture = state->textures[material];
        state->bindings[1].range.offset = material * sizeof(draws_block);
        draw->first = (int)commands->first;
        draw->count = (int)commands->count;
        draw->commands = count > 1 ? commands : NULL;
        draw->command_count = count > 1 ? count : 0;
        drawn = gso_draw(ctx, draw) == GSO_OK;
        commands += count;
    }
    return drawn && gso_pass_end(ctx) == GSO_OK;
}

static bool draw_with_gl(bench *run, void *user)
{
    (void)run;
    const draws_state *state = user;
    draws_raw_draw(&state->work, &state->raw);
    return true;
}

static bool pixels_are_right(bench *run, const draws_state *state, const char *contender)
{
    for (int cell = 0; cell < DRAWS_CELL_COUNT; cell++) {
        const int x = cell % DRAWS_CELLS_ACROSS * DRAWS_CELL_SIDE;
        const int y = cell / DRAWS_CELLS_ACROSS * DRAWS_CELL_SIDE;
        if (memcmp(state->pixels[y][x], state->expected[cell], 3) != 0) {
            return bench_fail(run, "%s drew the wrong colour at (%d, %d)", contender, x, y);
        }
    }
    return true;
}

static bool verify(bench *run, void *user)
{
    draws_state *state = user;
    if (gso_target_read(bench_context(run), state->target, state->pixels, sizeof state->pixels) !=
            GSO_OK ||
        !pixels_are_right(run, state, "Gesso")) {
        return false;
    }
    if (!bench_raw_gl(run)) {
        return true;
    }
    draws_raw_read(&state->pixels[0][0][0]);
    return pixels_are_right(run, state, "raw GL");
}

static bool measure(bench *run, draws_state *state)
{
    return bench_measure(run, &(bench_contest){
                                  .state = state,
                                  .gesso = {.frame = draw_with_gesso},
                                  .baselines = {{"raw-gl", BENCH_RAW_GL, draw_with_gl}},
                                  .verify = verify,
                              });
}

static bool measure_lone_draws(bench *run, draws_state *state, size_t count)
{
    for (size_t used = 0; used < count;) {
        add_call(state, 1, &used);
    }
    bench_describe(run, "%zu draws", count);
    return measure(run, state);
}

static bool measure_lists(bench *run, draws_state *state, size_t materials, size_t casters)
{
    size_t used = 0;
    state->work.call_count = 0;
    memset(state->expected, 0, sizeof state->expected);
    for (size_t call = 0; call < SHADOW_VIEWS + materials; call++) {
        add_call(state, call < SHADOW_VIEWS ? casters : COMMANDS_OF_A_MATERIAL, &used);
    }
    bench_describe(run, "%zu commands in %zu draws", used, state->work.call_count);
    return measure(run, state);
}

bool bench_draws(bench *run)
{
    const size_t lone = bench_count(run, 10000, 2000);
    const size_t materials = bench_count(run, 300, 60);
    const size_t casters = bench_count(run, 5000, 1000);
    const size_t most = lone + materials * COMMANDS_OF_A_MATERIAL + SHADOW_VIEWS * casters;
    draws_state *state = bench_allocate(run, 1, sizeof *state);
    if (!state) {
        return false;
    }
    draws_work *work = &state->work;
    work->commands = bench_allocate(run, most, sizeof *work->commands);
    work->command_counts = bench_allocate(run, most, sizeof *work->command_counts);
    if (!work->commands || !work->command_counts) {
        return false;
    }
    make_content(work);
    create_objects(bench_context(run), state);
    if (bench_raw_gl(run) && !draws_raw_create(run, work, most, shaders, &state->raw)) {
        return false;
    }
    return measure_lone_draws(run, state, lone) && measure_lists(run, state, materials, casters);
}
