/* Copying the depth and the colour of each kind of target into a texture. */
#include "drawing.h"
#include "host.h"

#define EGL_NO_X11
#include <EGL/egl.h>

enum {
    SIDE = 4
};

static const gso_format depth_formats[] = {GSO_FORMAT_DEPTH16, GSO_FORMAT_DEPTH24,
                                           GSO_FORMAT_DEPTH32F, GSO_FORMAT_DEPTH24_STENCIL8,
                                           GSO_FORMAT_DEPTH32F_STENCIL8};

static gso_texture create_depth(gso_context *ctx, gso_format format, int side)
{
    const gso_texture texture = gso_texture_create(ctx, &(gso_texture_desc){0, format, side, side});
    assert_created(ctx, texture);
    return texture;
}

static void clear_depth(gso_context *ctx, gso_target target, gso_rect area, float depth)
{
    const gso_pass_desc pass = {target, area, .depth.clear = GSO_GIVEN(depth)};
    assert_ok(ctx, gso_pass_begin(ctx, &pass));
    assert_ok(ctx, gso_pass_end(ctx));
}

/* Leaves 0.25 in the top row and 0.625 below it, and copies the top left 3x2 of that. */
static void assert_copies(gso_context *ctx, gso_target target, gso_format format)
{
    gso_target_info info;
    assert_ok(ctx, gso_target_get_info(ctx, target, &info));
    assert_int_equal(info.depth_format, format);
    clear_depth(ctx, target, (gso_rect){0}, 0.625f);
    clear_depth(ctx, target, (gso_rect){0, 0, SIDE, 1}, 0.25f);
    const gso_texture copy = create_depth(ctx, format, SIDE);
    float depths[SIDE][SIDE];
    for (int whole = 0; whole < 2; whole++) {
        const gso_rect area = whole ? (gso_rect){0} : (gso_rect){-1, 0, 4, 2};
        assert_ok(ctx, gso_target_copy_depth(ctx, copy, target, area));
        assert_ok(ctx, gso_texture_read(ctx, copy, depths, sizeof depths));
        for (int at = 0; at < SIDE * SIDE; at++) {
            const int x = at % SIDE;
            const int y = at / SIDE;
            const double depth = y == 0 ? 0.25 : 0.625;
            const double stored = info.reversed_depth ? 1.0 - depth : depth;
            assert_near(depths[info.bottom_up ? SIDE - 1 - y : y][x],
                        whole || (x < 3 && y < 2) ? stored : 0.0, 1.0 / 65535.0);
        }
    }
}

/* The top row is cleared to red in a pass that is still open. */
static void assert_copies_color(gso_context *ctx, gso_target target)
{
    gso_target_info info;
    assert_ok(ctx, gso_target_get_info(ctx, target, &info));
    const gso_texture copy =
        gso_texture_create(ctx, &(gso_texture_desc){0, info.color_formats[0], SIDE, SIDE});
    assert_ok(ctx, gso_pass_begin(ctx, &(gso_pass_desc){target, .colors[0].clear = {0, 1, 0, 1}}));
    assert_ok(ctx, gso_pass_end(ctx));
    const gso_pass_desc top = {target, {0, 0, SIDE, 1}, .colors[0].clear = {1, 0, 0, 1}};
    assert_ok(ctx, gso_pass_begin(ctx, &top));
    assert_ok(ctx, gso_target_copy_color(ctx, copy, target, (gso_rect){-1, 0, 4, 2}));
    assert_ok(ctx, gso_pass_end(ctx));
    uint8_t pixels[SIDE][SIDE][4];
    assert_ok(ctx, gso_texture_read(ctx, copy, pixels, sizeof pixels));
    for (int at = 0; at < SIDE * SIDE; at++) {
        const int x = at % SIDE;
        const int y = at / SIDE;
        const int level = x < 3 && y < 2 ? 255 : 0;
        assert_pixel(pixels[info.bottom_up ? SIDE - 1 - y : y][x], y == 0 ? level : 0,
                     y == 1 ? level : 0, 0, level, 0);
    }
}

static void every_target_of_our_own_is_copied(void **state)
{
    gso_context *ctx = test_context(state);
    const int most = gso_context_capabilities(ctx)->max_samples < 4 ? 1 : 4;
    for (int index = 0; index < GSO_COUNT(depth_formats); index++) {
        const gso_format format = depth_formats[index];
        for (int kind = 0; kind < 8; kind++) {
            gso_target_desc desc = {SIDE, SIDE, .depth.format = format, .depth_only = kind & 1,
                                    .samples = kind & 2 ? most : 1};
            desc.depth.texture = kind & 4 ? create_depth(ctx, format, SIDE) : (gso_texture){0};
            const gso_target target = gso_target_create(ctx, &desc);
            assert_created(ctx, target);
            assert_copies(ctx, target, format);
        }
    }
}

static gso_target wrap_depth(gso_context *ctx, GLenum format, GLenum attachment, int samples,
                             gso_host_target_desc desc)
{
    GLuint depth = 0;
    glGenFramebuffers(1, &desc.name);
    glBindFramebuffer(GL_FRAMEBUFFER, desc.name);
    glGenRenderbuffers(1, &depth);
    glBindRenderbuffer(GL_RENDERBUFFER, depth);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, SIDE, SIDE);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, depth);
    glDrawBuffers(1, (const GLenum[]){GL_NONE});
    glReadBuffer(GL_NONE);
    desc.width = SIDE;
    desc.height = SIDE;
    assert_ok(ctx, gso_context_enter(ctx));
    const gso_target target = gso_target_wrap(ctx, &desc);
    assert_created(ctx, target);
    return target;
}

static void a_hosts_depth_is_copied_as_it_is_stored(void **state)
{
    static const struct {
        GLenum storage;
        GLenum attachment;
        gso_format format;
    } cases[] = {
        {GL_DEPTH_COMPONENT16, GL_DEPTH_ATTACHMENT, GSO_FORMAT_DEPTH16},
        {GL_DEPTH_COMPONENT24, GL_DEPTH_ATTACHMENT, GSO_FORMAT_DEPTH24},
        {GL_DEPTH_COMPONENT32F, GL_DEPTH_ATTACHMENT, GSO_FORMAT_DEPTH32F},
        {GL_DEPTH24_STENCIL8, GL_DEPTH_STENCIL_ATTACHMENT, GSO_FORMAT_DEPTH24_STENCIL8},
        {GL_DEPTH24_STENCIL8, GL_DEPTH_ATTACHMENT, GSO_FORMAT_DEPTH24_STENCIL8},
        {GL_DEPTH32F_STENCIL8, GL_DEPTH_STENCIL_ATTACHMENT, GSO_FORMAT_DEPTH32F_STENCIL8},
    };
    gso_context *ctx = ((host *)*state)->ctx;
    const int most = gso_context_capabilities(ctx)->max_samples < 4 ? 0 : 4;
    for (int index = 0; index < GSO_COUNT(cases) * 8; index++) {
        const gso_host_target_desc desc = {.top_down = index & 1, .reversed_depth = index & 2};
        const gso_target target = wrap_depth(
            ctx, cases[index / 8].storage, cases[index / 8].attachment, index & 4 ? most : 0, desc);
        gso_target_info info;
        assert_ok(ctx, gso_target_get_info(ctx, target, &info));
        assert_int_equal(info.bottom_up, !desc.top_down);
        assert_int_equal(info.reversed_depth, desc.reversed_depth);
        assert_copies(ctx, target, cases[index / 8].format);
        assert_ok(ctx, gso_context_leave(ctx));
        assert_int_equal(glGetError(), GL_NO_ERROR);
    }
}

static void copy_from_surface(host *game, EGLConfig config, gso_format format)
{
    const EGLint size[] = {EGL_WIDTH, SIDE, EGL_HEIGHT, SIDE, EGL_NONE};
    EGLSurface surface = eglCreatePbufferSurface(game->display, config, size);
    assert_true(eglMakeCurrent(game->display, surface, surface, game->gl_context));
    /* A context that was first made current without a surface may have no buffer selected. */
    GLint read_buffer = GL_NONE;
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glGetIntegerv(GL_READ_BUFFER, &read_buffer);
    if (read_buffer == GL_NONE) {
        glDrawBuffers(1, (const GLenum[]){GL_BACK});
        glReadBuffer(GL_BACK);
    }
    gso_context *ctx = game->ctx;
    assert_ok(ctx, gso_context_enter(ctx));
    const gso_target window = gso_target_wrap(ctx, &(gso_host_target_desc){0, SIDE, SIDE});
    assert_copies(ctx, window, format);
    EGLint red_bits = 0;
    EGLint samples = 0;
    eglGetConfigAttrib(game->display, config, EGL_RED_SIZE, &red_bits);
    eglGetConfigAttrib(game->display, config, EGL_SAMPLES, &samples);
    if (game->is_es && samples > 1 && red_bits != 8) {
        const gso_texture copy = gso_texture_create(ctx, &(gso_texture_desc){0, 0, SIDE, SIDE});
        assert_refused(ctx, gso_target_copy_color(ctx, copy, window, (gso_rect){0}),
                       GSO_ERROR_UNSUPPORTED, "multisampled and packed");
    } else {
        assert_copies_color(ctx, window);
    }
    assert_ok(ctx, gso_context_leave(ctx));
    assert_int_equal(glGetError(), GL_NO_ERROR);
    eglMakeCurrent(game->display, EGL_NO_SURFACE, EGL_NO_SURFACE, game->gl_context);
    eglDestroySurface(game->display, surface);
}

/* Framebuffer 0 is a pbuffer here, which GL cannot tell from a window. */
static void a_windows_depth_and_color_are_copied(void **state)
{
    static const struct {
        EGLint depth;
        EGLint stencil;
        gso_format format;
    } cases[] = {{16, 0, GSO_FORMAT_DEPTH16},
                 {24, 0, GSO_FORMAT_DEPTH24},
                 {24, 8, GSO_FORMAT_DEPTH24_STENCIL8}};
    host *game = *state;
    int tried = 0;
    for (int index = 0; index < GSO_COUNT(cases) * 2; index++) {
        const EGLint wanted[] = {EGL_SURFACE_TYPE,
                                 EGL_PBUFFER_BIT,
                                 EGL_RENDERABLE_TYPE,
                                 game->is_es ? EGL_OPENGL_ES3_BIT : EGL_OPENGL_BIT,
                                 EGL_DEPTH_SIZE,
                                 cases[index / 2].depth,
                                 EGL_STENCIL_SIZE,
                                 cases[index / 2].stencil,
                                 EGL_SAMPLES,
                                 index % 2 * 4,
                                 EGL_NONE};
        EGLConfig config = NULL;
        EGLint found = 0;
        EGLint depth = 0;
        EGLint stencil = 0;
        if (eglChooseConfig(game->display, wanted, &config, 1, &found) && found > 0) {
            eglGetConfigAttrib(game->display, config, EGL_DEPTH_SIZE, &depth);
            eglGetConfigAttrib(game->display, config, EGL_STENCIL_SIZE, &stencil);
        }
        if (depth == cases[index / 2].depth && stencil == cases[index / 2].stencil) {
            copy_from_surface(game, config, cases[index / 2].format);
            tried++;
        }
    }
    if (tried == 0) {
        skip();
    }
}

static void a_hosts_color_is_copied_whatever_it_is_stored_as(void **state)
{
    static const GLenum formats[] = {GL_RGBA8, GL_RGB8, GL_SRGB8_ALPHA8};
    gso_context *ctx = ((host *)*state)->ctx;
    const int most = gso_context_capabilities(ctx)->max_samples < 4 ? 0 : 4;
    for (int index = 0; index < GSO_COUNT(formats) * 4; index++) {
        gso_host_target_desc desc = {0, SIDE, SIDE, .top_down = index & 1};
        GLuint color = 0;
        glGenFramebuffers(1, &desc.name);
        glBindFramebuffer(GL_FRAMEBUFFER, desc.name);
        glGenRenderbuffers(1, &color);
        glBindRenderbuffer(GL_RENDERBUFFER, color);
        glRenderbufferStorageMultisample(GL_RENDERBUFFER, index & 2 ? most : 0, formats[index / 4],
                                         SIDE, SIDE);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, color);
        assert_ok(ctx, gso_context_enter(ctx));
        assert_copies_color(ctx, gso_target_wrap(ctx, &desc));
        assert_ok(ctx, gso_context_leave(ctx));
        assert_int_equal(glGetError(), GL_NO_ERROR);
    }
}

static void a_copy_that_cannot_work_is_refused(void **state)
{
    gso_context *ctx = test_context(state);
    const gso_rect all = {0};
    const gso_texture fitting = create_depth(ctx, GSO_FORMAT_DEPTH24, SIDE);
    const gso_target target =
        gso_target_create(ctx, &(gso_target_desc){.depth.texture = fitting, .label = "scene"});
    assert_ok(ctx, gso_target_copy_depth(ctx, fitting, target, all)); /* it is already there */
    assert_refused(
        ctx, gso_target_copy_depth(ctx, create_depth(ctx, GSO_FORMAT_DEPTH16, SIDE), target, all),
        GSO_ERROR_INVALID_ARGUMENT, "\"scene\" needs a 2D texture of 4x4");
    assert_refused(
        ctx, gso_target_copy_depth(ctx, create_depth(ctx, GSO_FORMAT_DEPTH24, 8), target, all),
        GSO_ERROR_INVALID_ARGUMENT, "this is 8x8x1");
    assert_refused(ctx, gso_target_copy_depth(ctx, fitting, create_target(ctx, SIDE, SIDE), all),
                   GSO_ERROR_INVALID_ARGUMENT, "no depth");
    assert_refused(ctx, gso_target_copy_depth(ctx, fitting, target, (gso_rect){0, 0, -1, 1}),
                   GSO_ERROR_INVALID_ARGUMENT, "-1x1");
    assert_ok(ctx, gso_pass_begin(ctx, &(gso_pass_desc){.target = target}));
    assert_refused(ctx, gso_target_copy_depth(ctx, fitting, target, all), GSO_ERROR_INVALID_STATE,
                   "a pass is open");
    assert_ok(ctx, gso_pass_end(ctx));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GPU_TEST(every_target_of_our_own_is_copied),
        HOST_TEST(a_hosts_depth_is_copied_as_it_is_stored),
        HOST_TEST(a_hosts_color_is_copied_whatever_it_is_stored_as),
        HOST_TEST(a_windows_depth_and_color_are_copied),
        GPU_TEST(a_copy_that_cannot_work_is_refused),
    };
    return RUN_GPU_TESTS(tests);
}
