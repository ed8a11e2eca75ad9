/* Leaves GL in a random state. Whatever a driver lacks gives an error, which is cleared. */
#include "host.h"

#define PICK(seed, ...)                                                                            \
    pick(seed, (const GLenum[]){__VA_ARGS__}, GSO_COUNT(((const GLenum[]){__VA_ARGS__})))

static GLenum pick(uint64_t *seed, const GLenum *choices, int count)
{
    return choices[test_random(seed) % (uint32_t)count];
}

static GLint small(uint64_t *seed)
{
    return (GLint)(test_random(seed) % 9);
}

static GLboolean coin(uint64_t *seed)
{
    return test_random(seed) & 1;
}

static void flip_each(const GLenum *switches, int count, uint64_t *seed)
{
    for (int index = 0; index < count; index++) {
        (coin(seed) ? glEnable : glDisable)(switches[index]);
    }
}

/* NVIDIA's ES obeys desktop names too, which no ES host may use. */
static void randomize_switches(const host *game, uint64_t *seed)
{
    static const GLenum shared[] = {
        GL_BLEND,
        GL_CULL_FACE,
        GL_DEPTH_TEST,
        GL_STENCIL_TEST,
        GL_SCISSOR_TEST,
        GL_DITHER,
        GL_POLYGON_OFFSET_FILL,
        GL_RASTERIZER_DISCARD,
        GL_SAMPLE_ALPHA_TO_COVERAGE,
        GL_SAMPLE_COVERAGE,
        GL_SAMPLE_MASK,
        GL_SAMPLE_SHADING,
        GL_FRAMEBUFFER_SRGB,
        GL_DEPTH_CLAMP,
        GL_PRIMITIVE_RESTART_FIXED_INDEX,
        GL_CLIP_DISTANCE0,
        GL_CLIP_DISTANCE3,
    };
    static const GLenum desktop[] = {
        GL_SAMPLE_ALPHA_TO_ONE, GL_MULTISAMPLE,        GL_COLOR_LOGIC_OP,
        GL_PRIMITIVE_RESTART,   GL_PROGRAM_POINT_SIZE, GL_TEXTURE_CUBE_MAP_SEAMLESS,
        GL_LINE_SMOOTH,         GL_POLYGON_SMOOTH,
    };
    static const GLenum compatibility[] = {
        GL_POINT_SMOOTH, GL_ALPHA_TEST, GL_POLYGON_STIPPLE, GL_LINE_STIPPLE, GL_FOG, GL_LIGHTING,
    };
    flip_each(shared, GSO_COUNT(shared), seed);
    flip_each(desktop, game->is_es ? 0 : GSO_COUNT(desktop), seed);
    flip_each(compatibility, game->is_compatibility ? GSO_COUNT(compatibility) : 0, seed);
}

static void randomize_pixel_store(const host *game, uint64_t *seed)
{
    static const GLenum counts[] = {
        GL_UNPACK_ROW_LENGTH,   GL_UNPACK_SKIP_PIXELS, GL_UNPACK_SKIP_ROWS, GL_UNPACK_SKIP_IMAGES,
        GL_UNPACK_IMAGE_HEIGHT, GL_PACK_ROW_LENGTH,    GL_PACK_SKIP_PIXELS, GL_PACK_SKIP_ROWS,
    };
    for (int index = 0; index < GSO_COUNT(counts); index++) {
        glPixelStorei(counts[index], small(seed));
    }
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1 << small(seed) % 4);
    glPixelStorei(GL_PACK_ALIGNMENT, 1 << small(seed) % 4);
    if (!game->is_es) {
        glPixelStorei(GL_UNPACK_SWAP_BYTES, small(seed));
        glPixelStorei(GL_PACK_SWAP_BYTES, small(seed));
    }
}

static GLenum comparison(uint64_t *seed)
{
    return GL_NEVER + test_random(seed) % 8;
}

static GLenum factor(uint64_t *seed)
{
    return PICK(seed, GL_ZERO, GL_ONE, GL_DST_COLOR, GL_SRC_ALPHA);
}

static void randomize_raster(uint64_t *seed)
{
    glViewport(small(seed), small(seed), small(seed), small(seed));
    glScissor(small(seed), small(seed), small(seed), small(seed));
    glColorMask(coin(seed), coin(seed), coin(seed), coin(seed));
    glDepthMask(coin(seed));
    glDepthFunc(comparison(seed));
    glCullFace(PICK(seed, GL_FRONT, GL_BACK, GL_FRONT_AND_BACK));
    glFrontFace(PICK(seed, GL_CW, GL_CCW));
    glPolygonOffset((float)small(seed), (float)small(seed));
    glSampleCoverage(test_random_float(seed), coin(seed));
    glClearColor(test_random_float(seed), 1.0f, 0.0f, test_random_float(seed));
    glBlendFuncSeparate(factor(seed), factor(seed), factor(seed), factor(seed));
    glBlendEquationSeparate(PICK(seed, GL_MIN, GL_FUNC_SUBTRACT), PICK(seed, GL_MAX, GL_FUNC_ADD));
    for (GLenum face = GL_FRONT; face <= GL_BACK; face++) {
        glStencilFuncSeparate(face, comparison(seed), small(seed), test_random(seed) % 256);
        glStencilOpSeparate(face, GL_INVERT, PICK(seed, GL_KEEP, GL_ZERO), GL_REPLACE);
        glStencilMaskSeparate(face, test_random(seed) % 256);
    }
}

static void randomize_by_version(const host *game, uint64_t *seed)
{
    if (game->is_es) {
        glDepthRangef(test_random_float(seed), 1.0f);
    } else {
        glDepthRange(test_random_float(seed), test_random_float(seed));
        glPolygonMode(GL_FRONT_AND_BACK, PICK(seed, GL_POINT, GL_LINE, GL_FILL));
        glProvokingVertex(PICK(seed, GL_FIRST_VERTEX_CONVENTION, GL_LAST_VERTEX_CONVENTION));
        glPrimitiveRestartIndex((GLuint)small(seed));
        glClampColor(GL_CLAMP_READ_COLOR, coin(seed));
        glLogicOp(GL_XOR);
    }
    if (game->version >= (game->is_es ? 32 : 40)) {
        glColorMaski(1, coin(seed), coin(seed), coin(seed), coin(seed));
        glBlendFunci(2, factor(seed), factor(seed));
        glEnablei(GL_BLEND, 3);
        glSampleMaski(0, test_random(seed));
    }
    if (!game->is_es && game->version >= 45) {
        glClipControl(PICK(seed, GL_LOWER_LEFT, GL_UPPER_LEFT),
                      PICK(seed, GL_ZERO_TO_ONE, GL_NEGATIVE_ONE_TO_ONE));
        glViewportIndexedf(1, 1.0f, 2.0f, 3.0f, (float)small(seed));
        glScissorIndexed(2, 1, 2, 3, small(seed));
    }
    if (game->is_compatibility) {
        glAlphaFunc(GL_NEVER, 0.0f);
        glPixelTransferf(GL_RED_SCALE, (float)small(seed));
    }
}

static GLuint create_buffer(void)
{
    GLuint buffer = 0;
    glGenBuffers(1, &buffer);
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    glBufferData(GL_ARRAY_BUFFER, 1024, NULL, GL_STATIC_DRAW);
    return buffer;
}

static void randomize_buffers(uint64_t *seed)
{
    static const GLenum targets[] = {
        GL_ELEMENT_ARRAY_BUFFER,  GL_PIXEL_PACK_BUFFER,    GL_PIXEL_UNPACK_BUFFER,
        GL_COPY_READ_BUFFER,      GL_COPY_WRITE_BUFFER,    GL_UNIFORM_BUFFER,
        GL_SHADER_STORAGE_BUFFER, GL_DRAW_INDIRECT_BUFFER, GL_DISPATCH_INDIRECT_BUFFER,
        GL_QUERY_BUFFER,          GL_ARRAY_BUFFER,
    };
    GLuint vertex_array = 0;
    glGenVertexArrays(1, &vertex_array);
    glBindVertexArray(vertex_array);
    for (GLuint index = 0; index < 4; index++) {
        glBindBufferRange(GL_UNIFORM_BUFFER, index, create_buffer(), 256, 64 + 16 * small(seed));
        glBindBufferBase(GL_SHADER_STORAGE_BUFFER, index, coin(seed) ? create_buffer() : 0);
        glVertexAttribPointer(index, 1 + small(seed) % 4, GL_FLOAT, GL_FALSE, 0, NULL);
        glVertexAttribDivisor(index, (GLuint)small(seed));
        (coin(seed) ? glEnableVertexAttribArray : glDisableVertexAttribArray)(index);
    }
    for (int index = 0; index < GSO_COUNT(targets); index++) {
        glBindBuffer(targets[index], small(seed) > 1 ? create_buffer() : 0);
    }
}

static void randomize_textures(const host *game, uint64_t *seed)
{
    static const GLenum targets[] = {GL_TEXTURE_2D, GL_TEXTURE_3D, GL_TEXTURE_2D_ARRAY,
                                     GL_TEXTURE_CUBE_MAP};
    GLuint names[2];
    const bool is_recent = game->version >= (game->is_es ? 31 : 43);
    if (is_recent) {
        glGenTextures(1, names);
        glBindTexture(GL_TEXTURE_2D, names[0]);
        glTexStorage2D(GL_TEXTURE_2D, 2, GL_R32UI, 2, 2);
        glBindImageTexture(0, names[0], coin(seed), GL_FALSE, 0, GL_READ_ONLY, GL_R32UI);
    }
    for (GLuint unit = 0; unit < 64; unit++) {
        glActiveTexture(GL_TEXTURE0 + unit);
        glGenTextures(1, &names[0]);
        glBindTexture(pick(seed, targets, GSO_COUNT(targets)), names[0]);
        if (is_recent) {
            glGenTextures(1, &names[0]);
            glBindTexture(GL_TEXTURE_2D_MULTISAMPLE, names[0]);
        }
        glGenSamplers(1, &names[1]); /* a new sampler wants mipmaps */
        glBindSampler(unit, coin(seed) ? names[1] : 0);
    }
    glActiveTexture(GL_TEXTURE0 + (GLenum)small(seed));
}

void host_randomize_state(const host *game, uint64_t *seed)
{
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
    const GLuint read = host_create_framebuffer(host_create_texture(GL_RGBA8, 4, 4), 0, 4, 4);
    host_create_framebuffer(host_create_texture(GL_RGBA8, 4, 4), GL_DEPTH_COMPONENT16, 4, 4);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, coin(seed) ? read : 0);
    glUseProgram(coin(seed) ? host_create_program(game, "void main() { gl_Position = vec4(0); }",
                                                  "void main() {}")
                            : 0);
    randomize_textures(game, seed);
    randomize_buffers(seed);
    randomize_switches(game, seed);
    randomize_pixel_store(game, seed);
    randomize_raster(seed);
    randomize_by_version(game, seed);
    while (glGetError() != GL_NO_ERROR) {
    }
}
