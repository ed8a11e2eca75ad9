#include "sparks.h"

enum {
    SPARK_COUNT = 2048
};

/* The columns of a spark are its position and seconds to live, its velocity, and its colour. */
static const char step_code[] =
    "uniform uint first_born;\n"
    "uniform uint burst_count;\n"
    "uniform vec4 burst;\n"
    "uniform vec3 burst_color;\n"
    "float random(inout uint seed) {\n"
    "    seed = (seed ^ (seed >> 15)) * 2246822519u + 374761393u;\n"
    "    seed = (seed ^ (seed >> 13)) * 3266489917u;\n"
    "    return float(seed >> 8) / 16777216.0;\n"
    "}\n"
    "mat4 new_spark(uint seed) {\n"
    "    float angle = 6.2831853 * random(seed);\n"
    "    float speed = burst.w * sqrt(random(seed));\n"
    "    float lift = burst.w * 1.5 * random(seed);\n"
    "    float life = (0.3 + 0.25 * burst.w) * (0.4 + 0.6 * random(seed));\n"
    "    vec4 velocity = vec4(cos(angle) * speed, lift, sin(angle) * speed, 0.0);\n"
    "    return mat4(vec4(burst.xyz, life), velocity, vec4(burst_color, 0.0), vec4(0.0));\n"
    "}\n"
    "mat4 gso_element(uint index) {\n"
    "    uint place_in_burst = (index - first_born) % gso_size.x;\n"
    "    if (place_in_burst < burst_count) {\n"
    "        return new_spark(first_born + place_in_burst);\n"
    "    }\n"
    "    mat4 spark = previous(index);\n"
    "    spark[1].y -= 12.0 / 60.0;\n"
    "    spark[0] += vec4(spark[1].xyz, -1.0) / 60.0;\n"
    "    if (spark[0].y < 0.08) {\n"
    "        spark[0].y = 0.08;\n"
    "        spark[1].xyz *= vec3(0.8, -0.5, 0.8);\n"
    "    }\n"
    "    return spark;\n"
    "}\n";

static const gso_program_desc spark_shaders = {
    .vertex.code = "in vec4 place;\n"
                   "in vec3 color;\n"
                   "uniform mat4 view;\n"
                   "uniform mat4 projection;\n"
                   "out vec2 offset;\n"
                   "flat out vec3 light;\n"
                   "void main() {\n"
                   "    offset = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0;\n"
                   "    float youth = clamp(place.w * 2.0, 0.0, 1.0);\n"
                   "    light = color * 6.0 * youth;\n"
                   "    vec4 center = view * vec4(place.xyz, 1.0);\n"
                   "    vec4 corner = center + vec4(offset * 0.09 * sqrt(youth), 0.0, 0.0);\n"
                   "    gl_Position = gso_clip_position(projection * corner);\n"
                   "}\n",
    .fragment.code = "in vec2 offset;\n"
                     "flat in vec3 light;\n"
                     "out vec4 result;\n"
                     "void main() {\n"
                     "    float core = max(1.0 - dot(offset, offset), 0.0);\n"
                     "    result = vec4(light * core * core, 0.0);\n"
                     "}\n",
    .label = "sparks",
};

bool sparks_create(gso_context *ctx, sparks *swarm)
{
    const gso_buffer_desc storage = {.usage = GSO_BUFFER_STORAGE | GSO_BUFFER_VERTEX,
                                     .size = SPARK_COUNT * sizeof(gso_mat4),
                                     .label = "sparks"};
    const gso_kernel_desc step = {.kind = GSO_KERNEL_ELEMENTS,
                                  .source.code = step_code,
                                  .inputs = {{"previous", GSO_VALUE_MAT4}},
                                  .element = GSO_VALUE_MAT4,
                                  .label = "sparks"};
    const gso_pipeline_desc pipeline = {
        .program = gso_program_create(ctx, &spark_shaders),
        .attributes = {{"place", GSO_VERTEX_FLOAT, 4},
                       {"color", GSO_VERTEX_FLOAT, 3, .offset = 2 * sizeof(gso_vec4)}},
        .layouts = {{sizeof(gso_mat4), .per_instance = true}},
        .primitive = GSO_PRIMITIVE_TRIANGLE_STRIP,
        .depth_test = GSO_COMPARE_LESS,
        .depth_read_only = true,
        .blend = gso_blend_state_additive(),
    };
    if (!pipeline.program.id) {
        return false;
    }
    *swarm = (sparks){gso_kernel_create(ctx, &step), gso_pipeline_create(ctx, &pipeline),
                      gso_buffer_create(ctx, &storage), gso_buffer_create(ctx, &storage)};
    return swarm->step.id && swarm->pipeline.id && swarm->current.id && swarm->spare.id;
}

bool sparks_tick(gso_context *ctx, sparks *swarm, spark_burst burst)
{
    const gso_binding bindings[] = {
        gso_bind_buffer("previous", swarm->current, GSO_ACCESS_READ),
        gso_bind_uint("first_born", swarm->born),
        gso_bind_uint("burst_count", burst.count),
        gso_bind_vec4("burst", burst.position.x, burst.position.y, burst.position.z, burst.speed),
        gso_bind_vec3("burst_color", burst.color.r, burst.color.g, burst.color.b),
    };
    const gso_run_desc run = {
        .buffer = {swarm->spare}, .bindings = bindings, .binding_count = GSO_COUNT(bindings)};
    swarm->spare = swarm->current;
    swarm->current = run.buffer.buffer;
    swarm->born += burst.count;
    return gso_kernel_run(ctx, swarm->step, &run) == GSO_OK;
}

bool sparks_draw(gso_context *ctx, const sparks *swarm, gso_target target, const gso_camera *camera)
{
    const gso_binding bindings[] = {
        gso_bind_values("view", GSO_VALUE_MAT4, &camera->view, 1),
        gso_bind_values("projection", GSO_VALUE_MAT4, &camera->projection, 1),
    };
    const gso_pass_desc pass = {target, .colors[0].load = GSO_LOAD_KEEP,
                                .depth.load = GSO_LOAD_KEEP, .label = "sparks"};
    const gso_draw_desc draw = {.pipeline = swarm->pipeline,
                                .vertex_buffers = {{swarm->current}},
                                .count = 4,
                                .instance_count = SPARK_COUNT,
                                .bindings = bindings,
                                .binding_count = GSO_COUNT(bindings)};
    if (gso_pass_begin(ctx, &pass) != GSO_OK) {
        return false;
    }
    const bool drawn = gso_draw(ctx, &draw) == GSO_OK;
    return gso_pass_end(ctx) == GSO_OK && drawn;
}
