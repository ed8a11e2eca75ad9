/* Errors and memory for the platform libraries, which see only the engine's public API. */
#ifndef GESSO_PLATFORM_SUPPORT_H
#define GESSO_PLATFORM_SUPPORT_H

#include <gesso/base.h>

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Returns `code`. `error` may be NULL, and the arguments may include its previous message. */
GSO_PRINTF(3, 4)
static inline gso_result platform_fail(gso_error *error, gso_result code, const char *format, ...)
{
    gso_error filled = {code};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(filled.message, sizeof filled.message, format, arguments);
    va_end(arguments);
    if (error) {
        *error = filled;
    }
    return code;
}

static inline bool platform_has_allocator(const gso_allocator *allocator)
{
    return allocator->reallocate && allocator->deallocate;
}

/* Zeroed memory, or NULL. */
static inline void *platform_allocate(const gso_allocator *allocator, size_t size)
{
    void *memory = platform_has_allocator(allocator)
                       ? allocator->reallocate(allocator->user, NULL, size)
                       : malloc(size);
    return memory ? memset(memory, 0, size) : NULL;
}

/* The allocator is taken by value, as it may lie in the memory being freed. */
static inline void platform_free(gso_allocator allocator, void *memory)
{
    if (memory && platform_has_allocator(&allocator)) {
        allocator.deallocate(allocator.user, memory);
    } else {
        free(memory);
    }
}

static inline bool platform_is_zeroed(const void *memory, size_t size)
{
    const unsigned char *bytes = memory;
    return bytes[0] == 0 && memcmp(bytes, bytes + 1, size - 1) == 0;
}

/* For a desc that holds a gso_context_desc named `context`. */
#define PLATFORM_DESC_IS_VALID(desc)                                                               \
    ((desc) && platform_is_zeroed((desc)->reserved, sizeof((desc)->reserved)) &&                   \
     platform_is_zeroed(&(desc)->context.hooks, sizeof((desc)->context.hooks)))

#endif
