#ifndef GESSO_TESTS_FUZZ_H
#define GESSO_TESTS_FUZZ_H

#include <gesso/gesso.h>
#include <gesso/headless.h>

#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static inline void require(bool condition)
{
    if (!condition) {
        abort();
    }
}

/* A file reader that has the gso_file at `user` under every name. */
static inline bool open_any(void *user, const char *path, gso_file *file)
{
    (void)path;
    *file = *(const gso_file *)user;
    return true;
}

#endif
