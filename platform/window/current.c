/* The systems' libraries are found at run time, as GLFW finds them, and are never unloaded. */
#include "window/current.h"

#include <string.h>

#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#include <windows.h>
#define SYSTEM_CALL __stdcall
#else
#include <dlfcn.h>
#define SYSTEM_CALL
#endif

enum {
    EGL_DRAW_SURFACE = 0x3059,
    EGL_READ_SURFACE = 0x305A
};

typedef void *(SYSTEM_CALL *get_pointer_fn)(void);
typedef void *(SYSTEM_CALL *egl_get_surface_fn)(int32_t which);
typedef unsigned(SYSTEM_CALL *egl_make_current_fn)(void *display, uintptr_t draw, uintptr_t read,
                                                   void *context);

static gso_gl_function find_function(void *library, const char *name)
{
    gso_gl_function function = NULL;
    if (library && name) {
#ifdef _WIN32
        function = (gso_gl_function)GetProcAddress(library, name);
#else
        const void *address = dlsym(library, name);
        memcpy(&function, &address, sizeof function);
#endif
    }
    return function;
}

#if defined(_WIN32)

static const char *const native_names[5] = {"wglGetCurrentContext", "wglGetCurrentDC", NULL, NULL,
                                            "wglMakeCurrent"};

static void *open_library(gso_context_api api)
{
    return api == GSO_CONTEXT_API_EGL ? GetModuleHandleA("libEGL.dll")
                                      : LoadLibraryA("opengl32.dll");
}

static void bind_native(const gso_context_functions *wgl, const gso_context_binding *binding)
{
    ((BOOL(WINAPI *)(HDC, HGLRC))wgl->make_current)(binding->display, binding->context);
}

#elif defined(__APPLE__)

static const char *const native_names[5] = {"CGLGetCurrentContext", NULL, NULL, NULL,
                                            "CGLSetCurrentContext"};

static void *open_library(gso_context_api api)
{
    return dlopen(api == GSO_CONTEXT_API_EGL ? "libEGL.dylib"
                                             : "/System/Library/Frameworks/OpenGL.framework/OpenGL",
                  RTLD_LAZY | RTLD_LOCAL);
}

static void bind_native(const gso_context_functions *cgl, const gso_context_binding *binding)
{
    ((int (*)(void *))cgl->make_current)(binding->context);
}

#else

static const char *const native_names[5] = {"glXGetCurrentContext", "glXGetCurrentDisplay",
                                            "glXGetCurrentDrawable", "glXGetCurrentReadDrawable",
                                            "glXMakeContextCurrent"};

static void *open_library(gso_context_api api)
{
#ifdef __EMSCRIPTEN__
    (void)api;
    return NULL;
#else
    const int flags = RTLD_LAZY | RTLD_LOCAL;
    void *library = dlopen(api == GSO_CONTEXT_API_EGL ? "libEGL.so.1" : "libGLX.so.0", flags);
    return library || api == GSO_CONTEXT_API_EGL ? library : dlopen("libGL.so.1", flags);
#endif
}

static void bind_native(const gso_context_functions *glx, const gso_context_binding *binding)
{
    ((int (*)(void *, uintptr_t, uintptr_t, void *))glx->make_current)(
        binding->display, binding->draw, binding->read, binding->context);
}

#endif

bool gso_glfw_start(void)
{
#ifndef __EMSCRIPTEN__
    /* In a macOS bundle, GLFW would change the program's working directory. */
    glfwInitHint(GLFW_COCOA_CHDIR_RESOURCES, GLFW_FALSE);
#endif
    return glfwInit();
}

gso_context_apis gso_context_apis_find(void)
{
    static const char *const egl_names[5] = {"eglGetCurrentContext", "eglGetCurrentDisplay",
                                             "eglGetCurrentSurface", "eglGetCurrentSurface",
                                             "eglMakeCurrent"};
    gso_context_apis apis;
    for (gso_context_api api = 0; api < GSO_CONTEXT_API_COUNT; api++) {
        void *library = open_library(api);
        const char *const *names = api == GSO_CONTEXT_API_EGL ? egl_names : native_names;
        apis.functions[api] = (gso_context_functions){
            find_function(library, names[0]), find_function(library, names[1]),
            find_function(library, names[2]), find_function(library, names[3]),
            find_function(library, names[4])};
    }
    return apis;
}

static void *get_pointer(gso_gl_function function)
{
    return function ? ((get_pointer_fn)function)() : NULL;
}

static gso_context_binding get_binding(const gso_context_apis *apis, gso_context_api api)
{
    const gso_context_functions *functions = &apis->functions[api];
    gso_context_binding binding = {get_pointer(functions->get_context)};
    if (!binding.context) {
        return binding;
    }
    binding.display = get_pointer(functions->get_display);
    if (api == GSO_CONTEXT_API_EGL) {
        binding.draw = (uintptr_t)((egl_get_surface_fn)functions->get_draw)(EGL_DRAW_SURFACE);
        binding.read = (uintptr_t)((egl_get_surface_fn)functions->get_read)(EGL_READ_SURFACE);
    } else if (functions->get_draw) {
        binding.draw = ((uintptr_t(*)(void))functions->get_draw)();
        binding.read = ((uintptr_t(*)(void))functions->get_read)();
    }
    return binding;
}

static void set_binding(const gso_context_apis *apis, gso_context_api api,
                        const gso_context_binding *binding)
{
    const gso_context_functions *functions = &apis->functions[api];
    if (api == GSO_CONTEXT_API_EGL) {
        ((egl_make_current_fn)functions->make_current)(binding->display, binding->draw,
                                                       binding->read, binding->context);
    } else {
        bind_native(functions, binding);
    }
}

/* A thread cannot take a context from EGL while it has one from GLX, nor the other way round. */
static void unbind_all(const gso_context_apis *apis)
{
    for (gso_context_api api = 0; api < GSO_CONTEXT_API_COUNT; api++) {
        const gso_context_binding binding = get_binding(apis, api);
        if (binding.context) {
            set_binding(apis, api, &(gso_context_binding){.display = binding.display});
        }
    }
}

gso_current gso_current_get(const gso_context_apis *apis)
{
    return (gso_current){
        glfwGetCurrentContext(),
        {get_binding(apis, GSO_CONTEXT_API_NATIVE), get_binding(apis, GSO_CONTEXT_API_EGL)}};
}

bool gso_current_includes(const gso_context_apis *apis, const gso_current *wanted)
{
    bool includes = glfwGetCurrentContext() == wanted->glfw;
    for (gso_context_api api = 0; api < GSO_CONTEXT_API_COUNT && includes; api++) {
        const void *context = wanted->bindings[api].context;
        includes = !context || context == get_pointer(apis->functions[api].get_context);
    }
    return includes;
}

void gso_current_replace(const gso_context_apis *apis, GLFWwindow *window)
{
    unbind_all(apis);
    glfwMakeContextCurrent(window);
}

static bool bindings_are(const gso_context_apis *apis, const gso_current *wanted)
{
    const gso_current now = gso_current_get(apis);
    return memcmp(now.bindings, wanted->bindings, sizeof now.bindings) == 0;
}

void gso_current_restore(const gso_context_apis *apis, const gso_current *before)
{
    if (glfwGetCurrentContext() != before->glfw) {
        gso_current_replace(apis, before->glfw);
    }
    if (bindings_are(apis, before)) {
        return;
    }
    unbind_all(apis);
    for (gso_context_api api = 0; api < GSO_CONTEXT_API_COUNT; api++) {
        if (before->bindings[api].context) {
            set_binding(apis, api, &before->bindings[api]);
        }
    }
}
