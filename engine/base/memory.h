/* CPU memory through a gso_allocator. A NULL or zeroed allocator means the C library's. */
#ifndef GESSO_BASE_MEMORY_H
#define GESSO_BASE_MEMORY_H

#include <gesso/base.h>

/* Room for `count` elements. NULL on failure or overflow, and never because the size is 0. */
void *gso_allocate(const gso_allocator *allocator, size_t count, size_t element_size);
void *gso_allocate_zeroed(const gso_allocator *allocator, size_t count, size_t element_size);

/* On failure, `memory` stays valid. */
void *gso_reallocate(const gso_allocator *allocator, void *memory, size_t count,
                     size_t element_size);

/* NULL is ignored. */
void gso_deallocate(const gso_allocator *allocator, const void *memory);

void *gso_duplicate(const gso_allocator *allocator, const void *data, size_t size);

/* A terminated copy of a string (NULL counts as ""), or of `length` bytes of one. */
char *gso_duplicate_string(const gso_allocator *allocator, const char *string);
char *gso_duplicate_span(const gso_allocator *allocator, const char *start, size_t length);

/* Makes room for `needed` elements in a growing array. `items_address` is the address of the
 * array's pointer. On failure the array is as it was. */
bool gso_reserve(const gso_allocator *allocator, void *items_address, size_t *capacity,
                 size_t needed, size_t element_size);

#define GSO_RESERVE(allocator, items, capacity, needed)                                            \
    gso_reserve((allocator), (void *)&(items), &(capacity), (needed), sizeof *(items))

/* False, and nothing stored, on overflow. */
bool gso_multiply_sizes(size_t first, size_t second, size_t *product);

bool gso_is_zeroed(const void *memory, size_t size);

/* Whether a desc's reserved space is zero. If not, the desc was never initialised, or comes from a
 * later version of the headers. */
#define GSO_DESC_IS_VALID(desc)                                                                    \
    ((desc) && gso_is_zeroed((desc)->reserved, sizeof((desc)->reserved)))

/* For a desc that also has `reserved_flags`. */
#define GSO_FLAGGED_DESC_IS_VALID(desc)                                                            \
    (GSO_DESC_IS_VALID(desc) &&                                                                    \
     gso_is_zeroed((desc)->reserved_flags, sizeof((desc)->reserved_flags)))

/* For a desc that may be NULL. The defaults last until the end of the enclosing block. */
#define GSO_DESC_OR_DEFAULTS(desc, type) ((desc) ? (desc) : &(const type){0})

#endif
