/* What buffers and textures share: whose their storage is, and what a context loss does to it. */
#ifndef GESSO_CORE_CONTENTS_H
#define GESSO_CORE_CONTENTS_H

#include <stdbool.h>
#include <stdint.h>

typedef struct gso_contents {
    bool wrapped;     /* a host owns the GL object */
    bool gpu_written; /* so a kept copy is out of date */
    bool lost;
    bool exported; /* a host has its name, and may write to it or have registered it with CUDA */
    uint64_t revision; /* rises with each write */
    void *reload_user;
    bool awaits_reload; /* only while the context is being restored */
    uint64_t wanted_by; /* the serial of the latest object whose reload used it too early */
} gso_contents;

static inline void gso_contents_note_gpu_write(gso_contents *contents)
{
    contents->gpu_written = true;
    contents->lost = false;
    contents->revision++;
}

static inline void gso_contents_note_cpu_write(gso_contents *contents, bool whole)
{
    contents->gpu_written = contents->gpu_written && !whole;
    contents->lost = false;
    contents->revision++;
}

#endif
