/* Memory that is allocated piece by piece and freed all at once. */
#ifndef GESSO_BASE_ARENA_H
#define GESSO_BASE_ARENA_H

#include <gesso/base.h>

/* Start with `{.allocator = allocator}`. */
typedef struct gso_arena {
    gso_allocator allocator;
    struct gso_arena_block *blocks;
    unsigned char *unused;
    size_t unused_size;
    bool failed; /* an allocation has */
} gso_arena;

/* Zeroed, and aligned for any of the engine's types. NULL on failure. */
void *gso_arena_allocate(gso_arena *arena, size_t count, size_t element_size);

/* NULL for NULL, and on failure. */
void *gso_arena_copy(gso_arena *arena, const void *items, size_t count, size_t element_size);
const char *gso_arena_copy_string(gso_arena *arena, const char *string);

/* Takes over memory from the same allocator. On failure it is freed at once. */
bool gso_arena_adopt(gso_arena *arena, void *memory);

void gso_arena_free(gso_arena *arena);

#endif
