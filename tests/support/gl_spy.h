/* Stands between the engine and the driver in every GPU test: counts GL objects, records chosen
 * calls, and injects faults. It watches the calling thread only. */
#ifndef GESSO_TESTS_GL_SPY_H
#define GESSO_TESTS_GL_SPY_H

#include <gesso/context.h>

gso_gl_function gl_spy_get_proc_address(const char *name);

/* GL objects created and not deleted, of all kinds. */
int gl_spy_live_objects(void);

/* Forgets all counts, as when a GL context is destroyed with its objects in it. */
void gl_spy_reset(void);

/* Calls that the spy has seen: those that create, delete or allocate, ask for errors, and more. */
uint64_t gl_spy_call_count(void);

/* The bits of every glMemoryBarrier since the last call of this function. */
unsigned gl_spy_take_barrier_bits(void);

/* The status of the draw framebuffer at the latest glReadPixels; 0 if there has been none. */
unsigned gl_spy_draw_status_at_read(void);

/* Called for each glBufferData (`orphans`), glBufferSubData and unsynchronised mapping, with the
 * buffer's GL name. */
typedef void (*gl_spy_upload_fn)(void *user, unsigned buffer, size_t offset, size_t size,
                                 bool orphans);
void gl_spy_watch_uploads(gl_spy_upload_fn watcher, void *user);

/* Makes the nth GPU allocation from now give GL_OUT_OF_MEMORY, counting from 0; -1 makes none.
 * Returns whether the failure set before it has happened. */
bool gl_spy_fail_allocation(int index);

/* From now on the driver reports a reset, or its fences are never signalled. */
void gl_spy_fake_reset(bool enabled);
void gl_spy_fake_hang(bool enabled);

/* Ends every injected fault, and the watch on uploads. */
void gl_spy_stop_faults(void);

/* On gl33 and gles30, how the latest such program passed its specification's count of textures,
 * attributes or varyings; NULL if none has since the last call. A test fails if it leaves one. */
const char *gl_spy_take_excess(void);

/* Whether the current context's driver can be asked for those counts. */
bool gl_spy_checks_the_floor(void);

/* glGetError, in the current context. */
unsigned gl_spy_take_error(void);

/* Hides the extensions named in a string from contexts created afterwards; NULL shows them all. */
void gl_spy_hide_extension(const char *name);

/* In contexts created afterwards, a test's own functions take the place of the spy's and the
 * driver's, for each name that `intercept` does not answer with NULL. NULL ends that. */
typedef gso_gl_function (*gl_spy_intercept_fn)(const char *name);
void gl_spy_intercept(gl_spy_intercept_fn intercept);

/* For those functions: the driver's own, such as DRIVER(PFNGLFINISHPROC, glFinish). */
#define DRIVER(type, name) ((type)gso_headless_get_proc_address(#name))

#endif
