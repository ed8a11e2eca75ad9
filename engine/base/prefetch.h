/* Asks for memory before it is needed. These are macros because GCC drops calls to a function that
 * does nothing else. */
#ifndef GESSO_BASE_PREFETCH_H
#define GESSO_BASE_PREFETCH_H

#include <stddef.h>

#define GSO_CACHE_LINE 64

#ifdef __GNUC__
#define GSO_PREFETCH(address) __builtin_prefetch(address)
#else
#define GSO_PREFETCH(address) ((void)(address))
#endif

/* For an object of any alignment that is no larger than two lines. */
#define GSO_PREFETCH_ENDS(object)                                                                  \
    (GSO_PREFETCH(object), GSO_PREFETCH((const char *)((object) + 1) - 1))

/* Nothing is read, so the bytes may run past the end of the object. */
#define GSO_PREFETCH_BYTES(start, size)                                                            \
    for (size_t fetched = 0; fetched < (size); fetched += GSO_CACHE_LINE) {                        \
        GSO_PREFETCH((const char *)(start) + fetched);                                             \
    }

#endif
