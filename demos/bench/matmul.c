/* The matmul case: a user's full kernel, against the same GLSL in a hand-made compute shader. */
#include "cases.h"

#include <glad/gl.h>

#include <math.h>

enum {
    BLOCK = 128,    /* a group computes a square of the product this wide */
    GROUP_SIDE = 16 /* with this many invocations each way */
};

/* Each invocation keeps 8 x 8 sums in registers. The group stages 16 columns of A and 16 rows of B
 * at a time in shared memory, and fetches the next while it multiplies. */
#define MULTIPLY_BLOCK                                                                             \
    "layout(std430, binding = 0) readonly buffer a_block { vec4 a[]; };\n"                         \
    "layout(std430, binding = 1) readonly buffer b_block { vec4 b[]; };\n"                         \
    "layout(std430, binding = 2) writeonly buffer c_block { vec4 c[]; };\n"                        \
    "uniform uint pitch; // vec4s in a row\n"                                                      \
    "shared vec4 a_tile[512];\n"                                                                   \
    "shared vec4 b_tile[512];\n"                                                                   \
    "void multiply_block(uvec2 block) {\n"                                                         \
    "    uint lane = gl_LocalInvocationIndex;\n"                                                   \
    "    uvec2 own = gl_LocalInvocationID.xy;\n"                                                   \
    "    uint a_index = (block.y * 128u + lane / 4u) * pitch + lane % 4u;\n"                       \
    "    uint b_index = lane / 32u * pitch + block.x * 32u + lane % 32u;\n"                        \
    "    mat2x4 next_a = mat2x4(a[a_index], a[a_index + 64u * pitch]);\n"                          \
    "    mat2x4 next_b = mat2x4(b[b_index], b[b_index + 8u * pitch]);\n"                           \
    "    mat2x4 sums[8];\n"                                                                        \
    "    for (uint row = 0u; row < 8u; row++) {\n"                                                 \
    "        sums[row] = mat2x4(0.0);\n"                                                           \
    "    }\n"                                                                                      \
    "    for (uint staged = 4u; staged <= pitch; staged += 4u) {\n"                                \
    "        a_tile[lane] = next_a[0];\n"                                                          \
    "        a_tile[lane + 256u] = next_a[1];\n"                                                   \
    "        b_tile[lane] = next_b[0];\n"                                                          \
    "        b_tile[lane + 256u] = next_b[1];\n"                                                   \
    "        barrier();\n"                                                                         \
    "        if (staged < pitch) {\n"                                                              \
    "            a_index += 4u;\n"                                                                 \
    "            b_index += 16u * pitch;\n"                                                        \
    "            next_a = mat2x4(a[a_index], a[a_index + 64u * pitch]);\n"                         \
    "            next_b = mat2x4(b[b_index], b[b_index + 8u * pitch]);\n"                          \
    "        }\n"                                                                                  \
    "        for (uint quad = 0u; quad < 4u; quad++) {\n"                                          \
    "            uint at = quad * 128u + own.x;\n"                                                 \
    "            mat4 left = mat4(b_tile[at], b_tile[at + 32u],\n"                                 \
    "                             b_tile[at + 64u], b_tile[at + 96u]);\n"                          \
    "            mat4 right = mat4(b_tile[at + 16u], b_tile[at + 48u],\n"                          \
    "                              b_tile[at + 80u], b_tile[at + 112u]);\n"                        \
    "            for (uint row = 0u; row < 8u; row++) {\n"                                         \
    "                vec4 factors = a_tile[(row * 16u + own.y) * 4u + quad];\n"                    \
    "                for (int term = 0; term < 4; term++) {\n"                                     \
    "                    sums[row][0] += factors[term] * left[term];\n"                            \
    "                    sums[row][1] += factors[term] * right[term];\n"                           \
    "                }\n"                                                                          \
    "            }\n"                                                                              \
    "        }\n"                                                                                  \
    "        barrier();\n"                                                                         \
    "    }\n"                                                                                      \
    "    for (uint row = 0u; row < 8u; row++) {\n"                                                 \
    "        uint at = (block.y * 128u + row * 16u + own.y) * pitch + block.x * 32u + own.x;\n"    \
    "        c[at] = sums[row][0];\n"                                                              \
    "        c[at + 16u] = sums[row][1];\n"                                                        \
    "    }\n"                                                                                      \
    "}\n"

static const gso_kernel_desc kernel_desc = {
    .kind = GSO_KERNEL_FULL,
    .source.code = MULTIPLY_BLOCK "void gso_main(uvec3 id) { multiply_block(gso_group.xy); }\n",
    .group_size = {GROUP_SIDE, GROUP_SIDE},
    .whole_groups = true,
    .label = "matmul",
};

static const char raw_shader[] = "#version 450 core\n"
                                 "layout(local_size_x = 16, local_size_y = 16) in;\n" MULTIPLY_BLOCK
                                 "void main() { multiply_block(gl_WorkGroupID.xy); }\n";

typedef struct matrices {
    size_t side;
    float *values[3]; /* A, B, and room for their product */
    gso_buffer buffers[3];
    gso_kernel kernel;
} matrices;

static size_t size_of(const matrices *data)
{
    return data->side * data->side * sizeof(float);
}

static bool gesso_frame(bench *run, void *state)
{
    const matrices *data = state;
    const uint32_t invocations = (uint32_t)data->side / BLOCK * GROUP_SIDE;
    const gso_binding bindings[] = {
        gso_bind_buffer("a_block", data->buffers[0], GSO_ACCESS_READ),
        gso_bind_buffer("b_block", data->buffers[1], GSO_ACCESS_READ),
        gso_bind_buffer("c_block", data->buffers[2], GSO_ACCESS_WRITE),
        gso_bind_uint("pitch", (uint32_t)data->side / 4),
    };
    const gso_run_desc desc = {
        .size = {invocations, invocations},
        .bindings = bindings,
        .binding_count = GSO_COUNT(bindings),
    };
    return gso_kernel_run(bench_context(run), data->kernel, &desc) == GSO_OK;
}

static bool raw_frame(bench *run, void *state)
{
    (void)run;
    const GLuint groups = (GLuint)((const matrices *)state)->side / BLOCK;
    glDispatchCompute(groups, groups, 1);
    return true;
}

static bool set_up_raw_gl(bench *run, const matrices *data)
{
    const GLuint program = bench_raw_program(run, NULL, NULL, raw_shader);
    if (!program) {
        return false;
    }
    GLuint buffers[3];
    glCreateBuffers(3, buffers);
    for (int index = 0; index < 3; index++) {
        glNamedBufferStorage(buffers[index], (GLsizeiptr)size_of(data), data->values[index], 0);
    }
    glBindBuffersBase(GL_SHADER_STORAGE_BUFFER, 0, 3, buffers);
    glUseProgram(program);
    glUniform1ui(glGetUniformLocation(program, "pitch"), (GLuint)data->side / 4);
    return true;
}

static double dot_row(const matrices *data, int matrix, size_t row, const double *vector)
{
    double sum = 0.0;
    for (size_t column = 0; column < data->side; column++) {
        sum += data->values[matrix][row * data->side + column] * vector[column];
    }
    return sum;
}

/* Freivalds' check, which covers every entry: C x must be A (B x) for random signs x. */
static bool verify(bench *run, void *state)
{
    const matrices *data = state;
    double *signs = bench_allocate(run, data->side, sizeof *signs);
    double *halfway = bench_allocate(run, data->side, sizeof *halfway);
    if (!signs || !halfway ||
        gso_buffer_read(bench_context(run), data->buffers[2], 0, data->values[2], size_of(data))) {
        return false;
    }
    for (size_t index = 0; index < data->side; index++) {
        signs[index] = bench_random_float(run) < 0.5f ? -1.0 : 1.0;
    }
    for (size_t row = 0; row < data->side; row++) {
        halfway[row] = dot_row(data, 1, row, signs);
    }
    /* Rounding errors add up as a random walk; one wrong entry is off by about sqrt(side) / 3. */
    const double tolerance = pow((double)data->side, 1.5) * 1e-7;
    for (size_t row = 0; row < data->side; row++) {
        if (!(fabs(dot_row(data, 2, row, signs) - dot_row(data, 0, row, halfway)) <= tolerance)) {
            return false;
        }
    }
    return true;
}

static bool create_matrices(bench *run, matrices *data)
{
    for (int matrix = 0; matrix < 3; matrix++) {
        float *values = bench_allocate(run, data->side * data->side, sizeof *values);
        if (!values) {
            return false;
        }
        for (size_t index = 0; index < data->side * data->side; index++) {
            values[index] = bench_random_float(run) * 2.0f - 1.0f;
        }
        const gso_buffer_desc desc = {
            .usage = GSO_BUFFER_STORAGE, .size = size_of(data), .data = values};
        data->values[matrix] = values;
        data->buffers[matrix] = gso_buffer_create(bench_context(run), &desc);
        if (!data->buffers[matrix].id) {
            return false;
        }
    }
    data->kernel = gso_kernel_create(bench_context(run), &kernel_desc);
    return data->kernel.id != 0;
}

bool bench_matmul(bench *run)
{
    const gso_capabilities *device = gso_context_capabilities(bench_context(run));
    if (device->max_group_invocations < GROUP_SIDE * GROUP_SIDE) {
        return bench_skip(run, "it needs the compute capability, with groups of 256");
    }
    const double entries = (double)bench_count(run, 4096 * 4096, 512 * 512);
    matrices data = {.side = (size_t)ceil(sqrt(entries) / BLOCK) * BLOCK};
    if (!create_matrices(run, &data) || (bench_raw_gl(run) && !set_up_raw_gl(run, &data))) {
        return false;
    }
    bench_describe(run, "%zu x %zu float32", data.side, data.side);
    const bench_contest contest = {
        .state = &data,
        .gesso.frame = gesso_frame,
        .baselines = {{"raw-gl", BENCH_RAW_GL, raw_frame}},
        .verify = verify,
        .operations = 2.0 * pow((double)data.side, 3.0),
    };
    return bench_measure(run, &contest);
}
