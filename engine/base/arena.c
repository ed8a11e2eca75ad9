#include "base/arena.h"

#include "base/memory.h"
#include "base/numbers.h"

#include <string.h>

enum {
    ALIGNMENT = sizeof(uint64_t),
    SHARED_BLOCK_SIZE = 16384,
    LARGEST_SHARED_PIECE = SHARED_BLOCK_SIZE / 4
};

typedef struct gso_arena_block {
    struct gso_arena_block *next;
    void *adopted;
    uint64_t bytes[];
} gso_arena_block;

static gso_arena_block *add_block(gso_arena *arena, size_t size)
{
    gso_arena_block *block = size < SIZE_MAX / 2
                                 ? gso_allocate_zeroed(&arena->allocator, 1, sizeof *block + size)
                                 : NULL;
    if (!block) {
        arena->failed = true;
        return NULL;
    }
    block->next = arena->blocks;
    arena->blocks = block;
    return block;
}

void *gso_arena_allocate(gso_arena *arena, size_t count, size_t element_size)
{
    size_t size = SIZE_MAX;
    if (!gso_multiply_sizes(count, element_size, &size) || size > LARGEST_SHARED_PIECE) {
        gso_arena_block *own = add_block(arena, size);
        return own ? own->bytes : NULL;
    }
    size = gso_round_up(size, ALIGNMENT);
    if (!arena->unused || size > arena->unused_size) {
        gso_arena_block *shared = add_block(arena, SHARED_BLOCK_SIZE);
        if (!shared) {
            return NULL;
        }
        arena->unused = (unsigned char *)shared->bytes;
        arena->unused_size = SHARED_BLOCK_SIZE;
    }
    void *piece = arena->unused;
    arena->unused += size;
    arena->unused_size -= size;
    return piece;
}

void *gso_arena_copy(gso_arena *arena, const void *items, size_t count, size_t element_size)
{
    void *copy = items ? gso_arena_allocate(arena, count, element_size) : NULL;
    return copy ? memcpy(copy, items, count * element_size) : NULL;
}

const char *gso_arena_copy_string(gso_arena *arena, const char *string)
{
    return string ? gso_arena_copy(arena, string, strlen(string) + 1, 1) : NULL;
}

bool gso_arena_adopt(gso_arena *arena, void *memory)
{
    gso_arena_block *block = add_block(arena, 0);
    if (!block) {
        gso_deallocate(&arena->allocator, memory);
        return false;
    }
    block->adopted = memory;
    return true;
}

void gso_arena_free(gso_arena *arena)
{
    while (arena->blocks) {
        gso_arena_block *block = arena->blocks;
        arena->blocks = block->next;
        gso_deallocate(&arena->allocator, block->adopted);
        gso_deallocate(&arena->allocator, block);
    }
    *arena = (gso_arena){.allocator = arena->allocator};
}
