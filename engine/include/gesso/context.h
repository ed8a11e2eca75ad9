/* The context: owner of every GPU object, and Gesso's side of one GL context. */
#ifndef GESSO_CONTEXT_H
#define GESSO_CONTEXT_H

#include <gesso/base.h>

GSO_BEGIN_DECLARATIONS

/* Caps what the engine may use, so that every fallback can be run on any machine. */
typedef enum gso_profile {
    GSO_PROFILE_DEFAULT = 0, /* GESSO_PROFILE if set; otherwise gl, or gles where there is no GL */
    GSO_PROFILE_GL = 1,      /* the highest desktop GL the driver has, with its extensions */
    GSO_PROFILE_GL33 = 2,    /* GL 3.3 core */
    GSO_PROFILE_GLES = 3,    /* the highest OpenGL ES the driver has */
    GSO_PROFILE_GLES30 = 4   /* what WebGL2 has */
} gso_profile;

/* "gl", "gl33", "gles", "gles30" or "default". */
GSO_API const char *gso_profile_name(gso_profile profile);

/* The reverse of gso_profile_name(). NULL or "" gives GSO_PROFILE_DEFAULT. */
GSO_API gso_result gso_profile_parse(const char *name, gso_profile *profile, gso_error *error);

/* Replaces GSO_PROFILE_DEFAULT with what GESSO_PROFILE says, if it is set. For code that has to
 * know which kind of GL context to make. */
GSO_API gso_result gso_profile_resolve(gso_profile *profile, gso_error *error);

/* What turns scenes and the canvas into pixels. Both give the same picture, within the tolerances
 * between drivers. The default is GESSO_RASTER if that is set. Otherwise it is compute on the GPUs
 * that are known to be faster so, unless there is a memory_budget, and only for work that gains. */
typedef enum gso_rasterizer {
    GSO_RASTERIZER_DEFAULT = 0,
    GSO_RASTERIZER_HARDWARE = 1, /* vertex and fragment shaders */
    GSO_RASTERIZER_COMPUTE = 2   /* compute shaders, for all that they can draw */
} gso_rasterizer;

/* "hardware", "compute" or "default". */
GSO_API const char *gso_rasterizer_name(gso_rasterizer rasterizer);

typedef void (*gso_gl_function)(void);
typedef gso_gl_function (*gso_get_proc_address_fn)(const char *name);

/* How Gesso controls a GL context that it has to itself. headless.h and window.h fill these in.
 * With `make_current` NULL the GL context is a host's, and Gesso is a guest in it. */
typedef struct gso_context_hooks {
    /* Called before any GL work, so it should return at once if nothing has to change. */
    bool (*make_current)(void *user);
    /* Leaves the calling thread without this GL context. */
    void (*release)(void *user);
    /* Note whichever GL context is current, and make that one current again. */
    void (*remember_current)(void *user);
    void (*restore_current)(void *user);
    /* Replaces a lost GL context with a new one. */
    bool (*recreate)(void *user);
    /* The last call: frees the GL context. Not called if gso_context_create() fails. */
    void (*destroy)(void *user);
    void *user;
    uint64_t reserved[4];
} gso_context_hooks;

typedef struct gso_context_desc {
    /* Loads GL functions, core ones included. Required by gso_context_create(). */
    gso_get_proc_address_fn get_proc_address;
    /* In a host's context this only caps: gl33 and gles30 both mean "the floor of that API". */
    gso_profile profile;
    /* Lowers the texture size limit. Default: GESSO_MAX_TEXTURE_SIZE, or the driver's. */
    int max_texture_size;
    /* Creating a buffer, texture or target that would pass this many bytes in all is refused. */
    uint64_t memory_budget;
    /* How long a call waits for the GPU before it gives GSO_ERROR_TIMEOUT. Default: 300. */
    double timeout_seconds;
    /* How deep a shader's includes may nest, up to 1024. Default: 32 */
    int max_include_depth;
    /* A folder for compiled programs, created if missing. Default: GESSO_CACHE_DIR, or no cache. */
    const char *program_cache_folder;
    /* Sends the driver's debug output to `logger`. */
    bool debug;
    /* gso_frame_end() recompiles programs whose files have changed. */
    bool hot_reload;
    /* The host sets all the GL state it needs after gso_context_leave(), so none is saved. */
    bool host_resets_state;
    gso_allocator allocator;
    gso_logger logger;
    gso_file_reader files;
    gso_context_hooks hooks;
    uint64_t reserved[15];
    /* GSO_RASTERIZER_COMPUTE is refused on a profile without the capability `compute`. */
    gso_rasterizer rasterizer;
} gso_context_desc;

/* Adopts the GL context that is current: GL 3.3 or later, core or compatibility, or ES 3.0 or
 * later. The host's GL state is left alone. Returns NULL on failure. */
GSO_API gso_context *gso_context_create(const gso_context_desc *desc, gso_error *error);

/* Frees the context and all that it still owns, which is listed in the log at GSO_LOG_INFO. A
 * host's GL context must be current, unless it has been reported lost. NULL is ignored. */
GSO_API void gso_context_destroy(gso_context *ctx);

/* In a host's context, all GPU work happens between enter and leave, which do not nest. Enter
 * notes the host's GL state and leave puts it back. The host may leave any state but an active
 * query, conditional render or transform feedback, or a current program that it has deleted.
 *
 * In a context from headless.h or window.h the pair is optional, and leave puts back whichever GL
 * context was current. Leave ends a pass that is still open, and reports that as an error. */
GSO_API gso_result gso_context_enter(gso_context *ctx);
GSO_API gso_result gso_context_leave(gso_context *ctx);

/* Lets another thread take over a context from headless.h or window.h. */
GSO_API gso_result gso_context_release(gso_context *ctx);

/* Hands the GL context to your own GL calls: makes it current, and assumes that you change any
 * state. Call it before each stretch of raw GL in a context from headless.h or window.h. */
GSO_API gso_result gso_context_yield(gso_context *ctx);

/* Has the GPU start on the work given so far, which a driver may otherwise hold back, so that it
 * runs while the CPU gives more. Inside a pass it does nothing on GPUs that draw in tiles. */
GSO_API gso_result gso_context_flush(gso_context *ctx);

/* Waits until the GPU has done all the work given so far. */
GSO_API gso_result gso_context_finish(gso_context *ctx);

/* Empties the engine's caches. They fill again on demand. */
GSO_API gso_result gso_context_trim(gso_context *ctx);

/* Marks the end of a frame: closes its statistics, collects timers, looks for a GPU reset and
 * reloads changed shaders. gso_window_present() calls it. Work without frames needs no call. */
GSO_API gso_result gso_frame_end(gso_context *ctx);

/* The latest failure in this context. Successful calls do not clear it. Never NULL. */
GSO_API const gso_error *gso_last_error(const gso_context *ctx);

GSO_END_DECLARATIONS

#endif
