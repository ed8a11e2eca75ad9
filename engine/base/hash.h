/* A 64-bit hash for cache keys and checksums. It is no defence against an adversary. */
#ifndef GESSO_BASE_HASH_H
#define GESSO_BASE_HASH_H

#include <stddef.h>
#include <stdint.h>

/* Pass one result as the next seed to hash several pieces. */
uint64_t gso_hash(const void *data, size_t size, uint64_t seed);

#endif
