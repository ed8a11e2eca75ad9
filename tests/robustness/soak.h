/* Memory and GL objects stay flat over long use. GESSO_SOAK=1 runs a soak at its full length, and
 * then also watches the memory of the whole process, the driver's included. */
#ifndef GESSO_TESTS_SOAK_H
#define GESSO_TESTS_SOAK_H

#include "test.h"

enum {
    STRETCHES = 4
};

typedef struct levels {
    long allocations;
    long gl_objects;
    long gpu_bytes;
    long resident_kib;
} levels;

bool is_long(void);
void note_peaks(void **state, levels *peak);

/* The first stretch fills the caches. The last must peak no higher than the second, give or take
 * what chance puts in them. */
void assert_flat(const levels peaks[STRETCHES]);

#endif
