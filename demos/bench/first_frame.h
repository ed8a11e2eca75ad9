/* What the two programs that the startup case times have in common. Each is given a device's
 * index, draws a lit square, and writes a report to standard output. */
#ifndef GESSO_BENCH_FIRST_FRAME_H
#define GESSO_BENCH_FIRST_FRAME_H

#include <stdint.h>
#include <stdio.h>

enum {
    FIRST_FRAME_WIDTH = 1920,
    FIRST_FRAME_HEIGHT = 1080,
    /* A white surface with a cosine of 0.8 to the light, encoded as sRGB. */
    FIRST_FRAME_LEVEL = 231
};

typedef struct first_frame_report {
    uint8_t center[4];
    char renderer[256];
} first_frame_report;

/* Returns the exit status. */
static inline int first_frame_send(first_frame_report *report, const char *renderer)
{
    snprintf(report->renderer, sizeof report->renderer, "%s", renderer);
    return fwrite(report, sizeof *report, 1, stdout) == 1 && fflush(stdout) == 0 ? 0 : 2;
}

#endif
