/* The GL backend as the core sees it: one GL or GLES context, in Gesso's own terms.
 *
 * The headers beside this one cover resources, programs and commands; none exposes a GL type. Their
 * functions trust their arguments, which the core has checked. A name is a GL name, 0 for none. */
#ifndef GESSO_GL_DEVICE_H
#define GESSO_GL_DEVICE_H

#include <gesso/capabilities.h>
#include <gesso/inspect.h>

typedef struct gso_gl gso_gl;

/* The pointers are kept. */
typedef struct gso_gl_desc {
    const gso_allocator *allocator;
    const gso_logger *logger;
    gso_stats *stats;
    gso_get_proc_address_fn get_proc_address;
    gso_profile profile;
    gso_rasterizer rasterizer;
    bool has_budget; /* of memory */
    int max_texture_size;
    bool debug;
} gso_gl_desc;

/* Makes no GL call: the device starts out lost. */
gso_gl *gso_gl_create(const gso_gl_desc *desc);
void gso_gl_destroy(gso_gl *gl);

/* Loads the current GL context's functions and capabilities. Changes no GL state. */
gso_result gso_gl_load(gso_gl *gl, gso_error *error);

/* Deletes the device's own GL objects, and leaves it lost. */
void gso_gl_unload(gso_gl *gl);

const gso_capabilities *gso_gl_capabilities(const gso_gl *gl);

/* gso_format_feature flags. */
unsigned gso_gl_format_features(const gso_gl *gl, gso_format format);

/* While it is lost, deleting makes no GL call, and nothing else may be called. */
bool gso_gl_is_lost(const gso_gl *gl);
void gso_gl_mark_lost(gso_gl *gl);

/* Asks the driver about a reset, and returns whether the device is lost. */
bool gso_gl_detect_loss(gso_gl *gl);

/* Whether the work so far went well: no reset, no lack of memory and no other GL error. */
gso_result gso_gl_check_work(gso_gl *gl);

/* Logs and clears the GL errors that someone else left pending. */
void gso_gl_clear_errors(gso_gl *gl);

/* Someone else may change any GL state. */
void gso_gl_forget_state(gso_gl *gl);

/* Sets the state that all work relies on, if it has been forgotten. */
void gso_gl_prepare_state(gso_gl *gl);

/* What in the host's state Gesso cannot work under, or NULL. */
const char *gso_gl_find_host_obstacle(gso_gl *gl);

void gso_gl_save_host_state(gso_gl *gl);

/* Does nothing unless the state was saved. */
void gso_gl_restore_host_state(gso_gl *gl);

#endif
