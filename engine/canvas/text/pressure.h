/* A full page of glyphs is emptied. If it is full again at once, then the glyphs in use do not fit,
 * and every frame would rasterise them all. So it may outgrow its usual size. */
#ifndef GESSO_CANVAS_TEXT_PRESSURE_H
#define GESSO_CANVAS_TEXT_PRESSURE_H

#include "canvas/canvas.h"

#include <gesso/extension.h>

enum {
    GSO_CANVASES_OF_PRESSURE = 8
};

/* Starts zeroed. */
typedef struct gso_page_pressure {
    uint64_t pressed_until; /* a count of canvases */
    int doublings;          /* of the page's side, past its usual limit */
} gso_page_pressure;

/* Notes that the page is full, and returns whether it gains a doubling. */
static inline bool gso_page_outgrows(gso_page_pressure *pressure, const gso_canvas *canvas,
                                     int most_doublings)
{
    const bool outgrows = canvas->opened_count < pressure->pressed_until &&
                          pressure->doublings < most_doublings &&
                          gso_context_memory_budget(canvas->ctx) == 0;
    pressure->doublings += outgrows;
    pressure->pressed_until = canvas->opened_count + GSO_CANVASES_OF_PRESSURE;
    return outgrows;
}

#endif
