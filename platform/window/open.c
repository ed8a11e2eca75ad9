/* A GLFW window's GL context, and the hooks through which the engine controls it.
 *
 * GLFW is never terminated, since the program may have windows of its own. */
#include "support.h"
#include "versions.h"
#include "window/system.h"

#ifdef __EMSCRIPTEN__
#include "window/browser.h"
#endif

static bool is_current(const gso_window *window)
{
    return gso_current_includes(&window->apis, &window->own);
}

static bool make_current(void *user)
{
    const gso_window *window = user;
    if (is_current(window)) {
        return true;
    }
    gso_current_replace(&window->apis, window->glfw);
    return is_current(window);
}

/* If another context has taken its place unknown to GLFW, that one stays current. */
static void release(void *user)
{
    const gso_window *window = user;
    if (is_current(window)) {
        glfwMakeContextCurrent(NULL);
    } else if (glfwGetCurrentContext() == window->glfw) {
        gso_current other = gso_current_get(&window->apis);
        other.glfw = NULL;
        gso_current_restore(&window->apis, &other);
    }
}

static void remember_current(void *user)
{
    gso_window *window = user;
    window->remembered = gso_current_get(&window->apis);
}

static void restore_current(void *user)
{
    const gso_window *window = user;
    gso_current_restore(&window->apis, &window->remembered);
}

#ifdef __EMSCRIPTEN__
/* The browser restores the same context, and the page calls gso_context_restore() once it has. */
static bool recreate(void *user)
{
    return make_current(user);
}
#endif

static void destroy(void *user)
{
    gso_window *window = user;
    release(window);
    glfwDestroyWindow(window->glfw);
    gso_system_free_cursors(window);
    gso_window_free_events(window);
    platform_free(window->allocator, window);
}

static gso_gl_function get_proc_address(const char *name)
{
#ifdef __EMSCRIPTEN__
    if (strcmp(name, "glGetString") == 0) {
        return (gso_gl_function)gso_browser_get_string;
    }
#endif
    return glfwGetProcAddress(name);
}

static void hint_context(platform_version version, bool through_egl, bool debug)
{
    glfwWindowHint(GLFW_CLIENT_API, version.es ? GLFW_OPENGL_ES_API : GLFW_OPENGL_API);
    glfwWindowHint(GLFW_CONTEXT_CREATION_API,
                   through_egl ? GLFW_EGL_CONTEXT_API : GLFW_NATIVE_CONTEXT_API);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, version.major);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, version.minor);
    glfwWindowHint(GLFW_OPENGL_DEBUG_CONTEXT, debug);
    if (!version.es) {
        glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
        glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
    }
}

static GLFWwindow *create_version(const gso_window_desc *desc, platform_version version,
                                  bool through_egl)
{
    glfwDefaultWindowHints();
    hint_context(version, through_egl, desc->context.debug);
    glfwWindowHint(GLFW_SAMPLES, desc->samples > 1 ? desc->samples : 0);
    glfwWindowHint(GLFW_RESIZABLE, !desc->fixed_size);
    glfwWindowHint(GLFW_VISIBLE, !desc->hidden);
#ifdef GLFW_SCALE_TO_MONITOR
    glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
#endif
    GLFWmonitor *monitor = desc->fullscreen ? glfwGetPrimaryMonitor() : NULL;
    const GLFWvidmode *mode = monitor ? glfwGetVideoMode(monitor) : NULL;
    const int width = desc->width ? desc->width : (mode ? mode->width : 1280);
    const int height = desc->height ? desc->height : (mode ? mode->height : 720);
    return glfwCreateWindow(width, height, desc->title ? desc->title : "Gesso", monitor, NULL);
}

/* On Linux EGL comes first, as a thread with a GLX context current cannot use a headless one. */
static GLFWwindow *create_best(const gso_window_desc *desc, gso_profile profile)
{
#ifdef __EMSCRIPTEN__
    profile = GSO_PROFILE_GLES30;
#endif
#ifdef __linux__
    const bool prefers_egl = true;
#else
    const bool prefers_egl = false;
#endif
    const platform_version *versions = NULL;
    const int count = platform_versions(profile, &versions);
    GLFWwindow *created = NULL;
    for (int attempt = 0; attempt < 2 * count && !created; attempt++) {
        const bool through_egl = prefers_egl == (attempt < count);
        created = create_version(desc, versions[attempt % count], through_egl);
    }
    glfwDefaultWindowHints();
    return created;
}

static const char *last_glfw_error(void)
{
    const char *description = NULL;
#ifndef __EMSCRIPTEN__
    glfwGetError(&description);
#endif
    return description ? description : "no cause was given";
}

static gso_result create_context(gso_window *window, const gso_window_desc *desc,
                                 gso_context_desc context, gso_error *error)
{
    window->glfw = create_best(desc, context.profile);
    if (!window->glfw) {
        return platform_fail(error, GSO_ERROR_UNSUPPORTED,
                             "no window with %s can be opened. GLFW says: %s",
                             platform_version_wanted(context.profile), last_glfw_error());
    }
    window->apis = gso_context_apis_find(); /* GLFW may have loaded one more */
    glfwMakeContextCurrent(window->glfw);
    window->own = gso_current_get(&window->apis);
    window->own.glfw = window->glfw;
    context.get_proc_address =
        context.get_proc_address ? context.get_proc_address : get_proc_address;
    context.hooks =
        (gso_context_hooks){make_current,       release,       remember_current, restore_current,
                            .destroy = destroy, .user = window};
#ifdef __EMSCRIPTEN__
    context.hooks.recreate = recreate;
    gso_browser_prefer_first_vertex();
#endif
    gso_error failure;
    window->ctx = gso_context_create(&context, &failure);
    if (!window->ctx) {
        glfwDestroyWindow(window->glfw);
        return platform_fail(error, failure.code, "%s", failure.message);
    }
    return GSO_OK;
}

gso_result gso_window_open(gso_window *window, const gso_window_desc *desc, gso_error *error)
{
    gso_context_desc context = desc->context;
    gso_result result = gso_profile_resolve(&context.profile, error);
    if (result != GSO_OK) {
        return result;
    }
    if (!gso_glfw_start()) {
        return platform_fail(error, GSO_ERROR_PLATFORM,
                             "no window can be opened; is there a display? GLFW says: %s",
                             last_glfw_error());
    }
    window->apis = gso_context_apis_find();
    const gso_current before = gso_current_get(&window->apis);
    gso_current_replace(&window->apis, NULL);
    result = create_context(window, desc, context, error);
    if (result != GSO_OK) {
        gso_current_restore(&window->apis, &before);
    }
    return result;
}
