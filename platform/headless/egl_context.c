/* An EGL context with no surface, and the hooks through which the engine controls it. */
#include "headless/egl.h"
#include "support.h"
#include "versions.h"

enum {
    ANGLE_BACKWARDS_COMPATIBLE = 0x3483,
    MAX_ATTRIBUTES = 16
};

typedef struct egl_binding {
    EGLDisplay display;
    EGLSurface draw;
    EGLSurface read;
    EGLContext context;
} egl_binding;

typedef struct egl_context {
    gso_allocator allocator;
    gso_profile profile;
    bool debug;
    EGLDisplay display;
    EGLContext context;
    egl_binding remembered;
} egl_context;

static bool make_current(void *user)
{
    const egl_context *self = user;
    return self->context != EGL_NO_CONTEXT &&
           (eglGetCurrentContext() == self->context ||
            eglMakeCurrent(self->display, EGL_NO_SURFACE, EGL_NO_SURFACE, self->context));
}

static void release(void *user)
{
    const egl_context *self = user;
    if (self->context != EGL_NO_CONTEXT && eglGetCurrentContext() == self->context) {
        eglMakeCurrent(self->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    }
}

static void remember_current(void *user)
{
    egl_context *self = user;
    self->remembered = (egl_binding){eglGetCurrentDisplay(), eglGetCurrentSurface(EGL_DRAW),
                                     eglGetCurrentSurface(EGL_READ), eglGetCurrentContext()};
}

static void restore_current(void *user)
{
    const egl_context *self = user;
    const egl_binding *before = &self->remembered;
    if (before->context == eglGetCurrentContext()) {
        return;
    }
    if (before->context == EGL_NO_CONTEXT ||
        !eglMakeCurrent(before->display, before->draw, before->read, before->context)) {
        release(user);
    }
}

static bool display_has(const egl_context *self, const char *extension)
{
    return gso_egl_lists(eglQueryString(self->display, EGL_EXTENSIONS), extension);
}

static EGLint *add_attribute(EGLint *next, EGLint name, EGLint value)
{
    next[0] = name;
    next[1] = value;
    next[2] = EGL_NONE;
    return next + 2;
}

static void list_attributes(const egl_context *self, platform_version version, bool with_extras,
                            EGLint *next)
{
    next = add_attribute(next, EGL_CONTEXT_MAJOR_VERSION, version.major);
    next = add_attribute(next, EGL_CONTEXT_MINOR_VERSION, version.minor);
    if (!version.es) {
        next = add_attribute(next, EGL_CONTEXT_OPENGL_PROFILE_MASK,
                             EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT);
    }
    if (self->profile == GSO_PROFILE_GLES30 &&
        display_has(self, "EGL_ANGLE_create_context_backwards_compatible")) {
        next = add_attribute(next, ANGLE_BACKWARDS_COMPATIBLE, EGL_FALSE);
    }
    if (with_extras) {
        const bool by_extension =
            version.es && display_has(self, "EGL_EXT_create_context_robustness");
        next = add_attribute(next,
                             by_extension ? EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY_EXT
                                          : EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY,
                             EGL_LOSE_CONTEXT_ON_RESET);
    }
    if (with_extras && self->debug) {
        add_attribute(next, EGL_CONTEXT_FLAGS_KHR, EGL_CONTEXT_OPENGL_DEBUG_BIT_KHR);
    }
}

static EGLContext create_version(const egl_context *self, platform_version version)
{
    const EGLint needs[] = {EGL_RENDERABLE_TYPE, version.es ? EGL_OPENGL_ES3_BIT : EGL_OPENGL_BIT,
                            EGL_SURFACE_TYPE, 0, EGL_NONE};
    EGLConfig config = NULL;
    EGLint config_count = 0;
    if (!eglBindAPI(version.es ? EGL_OPENGL_ES_API : EGL_OPENGL_API) ||
        !eglChooseConfig(self->display, needs, &config, 1, &config_count) || config_count == 0) {
        return EGL_NO_CONTEXT;
    }
    EGLContext context = EGL_NO_CONTEXT;
    for (int with_extras = 1; with_extras >= 0 && context == EGL_NO_CONTEXT; with_extras--) {
        EGLint attributes[MAX_ATTRIBUTES];
        list_attributes(self, version, with_extras, attributes);
        context = eglCreateContext(self->display, config, EGL_NO_CONTEXT, attributes);
    }
    return context;
}

static void destroy_gl_context(egl_context *self)
{
    release(self);
    if (self->context != EGL_NO_CONTEXT) {
        eglDestroyContext(self->display, self->context);
    }
    self->context = EGL_NO_CONTEXT;
}

static bool recreate(void *user)
{
    egl_context *self = user;
    destroy_gl_context(self);
    const EGLenum host_api = eglQueryAPI();
    const platform_version *versions = NULL;
    const int count = platform_versions(self->profile, &versions);
    for (int index = 0; index < count && self->context == EGL_NO_CONTEXT; index++) {
        self->context = create_version(self, versions[index]);
    }
    eglBindAPI(host_api);
    return self->context != EGL_NO_CONTEXT;
}

static void destroy(void *user)
{
    egl_context *self = user;
    destroy_gl_context(self);
    platform_free(self->allocator, self);
}

static gso_context *adopt(egl_context *self, gso_context_desc desc, gso_error *error)
{
    if (!recreate(self)) {
        platform_fail(error, GSO_ERROR_UNSUPPORTED, "eglCreateContext failed: it offers no %s",
                      platform_version_wanted(self->profile));
        return NULL;
    }
    remember_current(self);
    if (!make_current(self)) {
        platform_fail(error, GSO_ERROR_PLATFORM,
                      "eglMakeCurrent failed with 0x%04X: the driver may lack "
                      "EGL_KHR_surfaceless_context, or a GLX context is current on this thread",
                      (unsigned)eglGetError());
        return NULL;
    }
    desc.get_proc_address =
        desc.get_proc_address ? desc.get_proc_address : gso_headless_get_proc_address;
    desc.hooks = (gso_context_hooks){
        make_current, release, remember_current, restore_current, recreate, destroy, self};
    gso_context *ctx = gso_context_create(&desc, error);
    restore_current(self);
    return ctx;
}

gso_context *gso_device_open(const gso_device_slot *slot, const gso_context_desc *desc,
                             gso_error *error)
{
    EGLDisplay display = gso_egl_open_display(slot, error);
    if (display == EGL_NO_DISPLAY) {
        return NULL;
    }
    egl_context *self = platform_allocate(&desc->allocator, sizeof *self);
    if (!self) {
        platform_fail(error, GSO_ERROR_OUT_OF_MEMORY, "context: out of memory");
        return NULL;
    }
    *self = (egl_context){desc->allocator, desc->profile, desc->debug, display, EGL_NO_CONTEXT};
    gso_context *ctx = adopt(self, *desc, error);
    if (!ctx) {
        destroy(self);
    }
    return ctx;
}
