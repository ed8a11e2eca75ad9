/* Stands in for two system functions in the test programs. */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): for RTLD_NEXT */

#include <dlfcn.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

/* A driver that is unloaded leaves its memory looking leaked. */
int dlclose(void *handle)
{
    (void)handle;
    return 0;
}

typedef void *(*create_context_fn)(void *, void *, void *, const int32_t *);

/* With GESSO_TEST_WEBGL set, ANGLE applies WebGL's rules, and offers no extension. */
void *eglCreateContext(void *display, void *config, void *shared, const int32_t *attributes)
{
    const int32_t webgl_compatibility = 0x33AC;
    const int32_t end_of_list = 0x3038;
    int32_t extended[64] = {webgl_compatibility, 1};
    if (getenv("GESSO_TEST_WEBGL")) {
        int count = 2;
        for (; attributes && *attributes != end_of_list && count < 60; attributes += 2) {
            extended[count++] = attributes[0];
            extended[count++] = attributes[1];
        }
        extended[count] = end_of_list;
        attributes = extended;
    }
    const void *address = dlsym(RTLD_NEXT, "eglCreateContext");
    create_context_fn create = NULL;
    memcpy(&create, &address, sizeof create);
    return create(display, config, shared, attributes);
}
