#include "soak.h"

#include "gl_spy.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool is_long(void)
{
    return getenv("GESSO_SOAK") != NULL;
}

static long higher(long first, long second)
{
    return first > second ? first : second;
}

static long resident_kib(void)
{
    char line[128] = "";
    FILE *file = fopen("/proc/self/statm", "r");
    assert_non_null(fgets(line, sizeof line, file));
    fclose(file);
    return 4 * strtol(strchr(line, ' '), NULL, 10);
}

void note_peaks(void **state, levels *peak)
{
    const gso_usage usage = gso_usage_total(test_context(state), NULL, NULL);
    peak->allocations = higher(peak->allocations, test_live_allocations(state));
    peak->gl_objects = higher(peak->gl_objects, gl_spy_live_objects());
    peak->gpu_bytes = higher(peak->gpu_bytes, (long)usage.gpu_bytes);
    peak->resident_kib = higher(peak->resident_kib, resident_kib());
}

void assert_flat(const levels peaks[STRETCHES])
{
    for (int index = 0; index < STRETCHES; index++) {
        print_message("%ld allocations, %ld GL objects, %ld GPU bytes, %ld KiB resident\n",
                      peaks[index].allocations, peaks[index].gl_objects, peaks[index].gpu_bytes,
                      peaks[index].resident_kib);
    }
    const levels early = peaks[1];
    const levels late = peaks[STRETCHES - 1];
    assert_in_range(late.allocations, 0, early.allocations * 11 / 10);
    assert_in_range(late.gl_objects, 0, early.gl_objects * 11 / 10);
    assert_in_range(late.gpu_bytes, 0, early.gpu_bytes * 11 / 10 + (2 << 20));
    assert_true(!is_long() || late.resident_kib <= early.resident_kib * 11 / 10);
}
