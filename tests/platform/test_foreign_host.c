/* The hidden-window backend of Windows and macOS, under a host whose context GLFW does not know.
 * The environment chooses GLX or EGL for each of the two. */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): for RTLD_NEXT */
#define SDL_MAIN_HANDLED
#include "colors.h"

#include <gesso/extension.h>
#include <gesso/window.h>

#include <glad/gl.h>

#include <GLFW/glfw3.h>
#include <SDL.h>

#include <dlfcn.h>

static const uint8_t green[4] = {0, 255, 0, 255};
static SDL_Window *host_window;
static SDL_GLContext host_context;
static bool glfw_may_change_folder = true;

/* SDL never shuts D-Bus down. */
const char *__lsan_default_suppressions(void) /* NOLINT(bugprone-reserved-identifier) */
{
    return "leak:libdbus-1";
}

static GLADapiproc as_function(const void *address)
{
    GLADapiproc function = NULL;
    memcpy(&function, &address, sizeof function);
    return function;
}

/* These two stand in for GLFW's, to see what it would do on macOS. */
void glfwInitHint(int hint, int value)
{
    if (hint == GLFW_COCOA_CHDIR_RESOURCES) {
        glfw_may_change_folder = value;
    }
}

int glfwInit(void)
{
    assert_false(glfw_may_change_folder);
    return ((int (*)(void))as_function(dlsym(RTLD_NEXT, "glfwInit")))();
}

static GLADapiproc get_proc_address(const char *name)
{
    return as_function(SDL_GL_GetProcAddress(name));
}

static int start_host(void **state)
{
    (void)state;
    test_set_variable("DBUS_SESSION_BUS_ADDRESS", "disabled:"); /* leaves the desktop alone */
    SDL_Init(SDL_INIT_VIDEO);
    host_window = SDL_CreateWindow("host", 0, 0, 32, 32, SDL_WINDOW_OPENGL);
    host_context = host_window ? SDL_GL_CreateContext(host_window) : NULL;
    if (!host_context || !gladLoadGL(get_proc_address)) {
        print_error("%s\n", SDL_GetError());
        return -1;
    }
    glClearColor(1, 0, 1, 1);
    return 0;
}

static int stop_host(void **state)
{
    (void)state;
    SDL_GL_DeleteContext(host_context);
    SDL_Quit();
    return 0;
}

#define HOST_TEST(function) cmocka_unit_test_setup_teardown(function, start_host, stop_host)

/* The host's context is current, on its window, and has the state that the host gave it. */
static void assert_host_draws(void)
{
    uint8_t pixel[4] = {0};
    glClear(GL_COLOR_BUFFER_BIT);
    glReadPixels(31, 31, 1, 1, GL_RGB, GL_UNSIGNED_BYTE, pixel);
    assert_pixel(pixel, 255, 0, 255, 0, 0);
    assert_false(glIsTexture(1));
}

/* SDL does nothing if, as far as it knows, the context is current already. */
static void host_takes_its_context(void)
{
    assert_int_equal(SDL_GL_MakeCurrent(host_window, NULL), 0);
    assert_int_equal(SDL_GL_MakeCurrent(host_window, host_context), 0);
}

static gso_context *create_headless(void)
{
    gso_error error;
    gso_context *ctx = gso_headless_create(&(gso_headless_desc){0}, &error);
    assert_string_equal(error.message, "");
    assert_string_equal(gso_last_error(ctx)->message, "");
    return ctx;
}

static void the_host_keeps_its_context(void **state)
{
    (void)state;
    gso_context *ctx = create_headless();
    assert_host_draws();
    for (int round = 0; round < 2; round++) {
        assert_ok(ctx, gso_context_enter(ctx));
        const color_job job = color_job_create(ctx, green);
        assert_true(color_job_gives(&job, green));
        assert_ok(ctx, gso_context_leave(ctx));
        assert_host_draws();
    }
    gso_context_destroy(ctx);
    assert_host_draws();
}

static void a_failure_leaves_the_host_its_context(void **state)
{
    (void)state;
    const gso_window_desc desc = {.hidden = true, .context.max_texture_size = -1};
    assert_null(gso_window_create(&desc, NULL));
    assert_host_draws();
}

static void gesso_notices_when_the_host_takes_over(void **state)
{
    (void)state;
    if (getenv("TEST_MIXED_APIS")) {
        skip(); /* SDL cannot take over from a context of the other API */
    }
    gso_context *ctx = create_headless();
    const color_job job = color_job_create(ctx, green);
    host_takes_its_context();
    assert_true(color_job_gives(&job, green));
    host_takes_its_context();
    assert_ok(ctx, gso_context_release(ctx));
    assert_host_draws();
    gso_context_destroy(ctx);
    assert_host_draws();
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        HOST_TEST(the_host_keeps_its_context),
        HOST_TEST(a_failure_leaves_the_host_its_context),
        HOST_TEST(gesso_notices_when_the_host_takes_over),
    };
    return RUN_CPU_TESTS(tests);
}
