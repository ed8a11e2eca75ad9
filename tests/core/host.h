/* A stand-in for a game: a GL context of its own, with its own loader, in which Gesso is a guest.
 */
#ifndef GESSO_TESTS_CORE_HOST_H
#define GESSO_TESTS_CORE_HOST_H

#include "test.h"

#include <glad/gl.h>

typedef struct host {
    void *display;
    void *gl_context;
    void *window; /* the EGL surface, if it has one */
    bool is_es;
    bool is_compatibility;
    int version; /* major * 10 + minor */
    gso_context *ctx;
    int live_allocations;
    char log[4096];
} host;

/* The test's state is a host. Its GL context is current, and Gesso's context is not entered. */
#define HOST_TEST(function) cmocka_unit_test_setup_teardown(function, host_set_up, host_tear_down)
int host_set_up(void **state);
int host_tear_down(void **state);

void host_create_gl_context(host *game);
void host_destroy_gl_context(host *game);

/* Gives the GL context a default framebuffer with depth and stencil, off screen, until it is
 * destroyed. False if the driver has none. */
bool host_create_window(host *game, int width, int height);

/* Replaces Gesso's context with one made from `desc`. */
gso_context *host_adopt(host *game, gso_context_desc desc);

GLuint host_create_program(const host *game, const char *vertex, const char *fragment);
GLuint host_create_texture(GLenum format, int width, int height);

/* Leaves it bound. A depth format of 0 gives none. */
GLuint host_create_framebuffer(GLuint color_texture, GLenum depth_format, int width, int height);

/* Sets all the state that a host may, at random. */
void host_randomize_state(const host *game, uint64_t *seed);

/* Every value that the driver answers glGet for, whether or not Gesso knows of it. */
typedef struct host_snapshot host_snapshot;
host_snapshot *host_take_snapshot(void);

/* Frees the snapshot. */
void host_assert_state_unchanged(host_snapshot *before);

#endif
