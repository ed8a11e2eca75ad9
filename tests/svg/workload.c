/* A file with a style sheet, a gradient, a pattern, a marker, a clip, a mask, a shadow and a
 * picture. Without expat there is only a rectangle. */
#include "workload.h"

enum {
    TARGET,
    DRAWING
};

static const char file[] =
    "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 32 32'>"
    "<style>.a{fill:var(--a,url(#g))} g>path{stroke:currentColor;stroke-dasharray:3 1}</style>"
    "<linearGradient id='g'><stop stop-color='gold'/><stop offset='1' "
    "stop-color='teal'/></linearGradient>"
    "<pattern id='p' width='.25' height='.25'><rect width='2' height='2' fill='red'/></pattern>"
    "<marker id='m'><circle r='3' fill='blue'/></marker>"
    "<clipPath id='c'><circle cx='16' cy='16' r='15'/></clipPath>"
    "<mask id='k'><rect width='32' height='24' fill='#ccc'/></mask>"
    "<filter id='f'><feDropShadow dx='1' stdDeviation='1'/></filter>"
    "<g clip-path='url(#c)'><rect class='a' width='32' height='32' mask='url(#k)'/>"
    "<rect id='r' width='16' height='16' fill='url(#p)'/><use href='#r' x='16' filter='url(#f)'/>"
    "<path d='M4 28 16 20 28 28' fill='none' marker-mid='url(#m)'/><animate/></g>"
    "<image y='26' width='12' height='6' "
    "href='data:image/"
    "png;base64,iVBORw0KGgoAAAANSUhEUgAAAAIAAAABCAIAAAB7QOjdAAAAD0lEQVR4nGP4z8DAwPAfAAcAAf9+"
    "CLHQAAAAAElFTkSuQmCC'/></svg>";

static gso_result create(gso_context *ctx, uint64_t handles[WORKLOAD_HANDLE_COUNT])
{
    handles[TARGET] = gso_target_create(ctx, &(gso_target_desc){64, 64}).id;
    if (handles[TARGET] && gso_svg_is_supported()) {
        handles[DRAWING] =
            gso_svg_create(ctx, &(gso_svg_desc){.data = file, .size = sizeof file - 1}).id;
        return handles[DRAWING] ? GSO_OK : gso_last_error(ctx)->code;
    }
    return handles[TARGET] ? GSO_OK : gso_last_error(ctx)->code;
}

static gso_result draw(gso_context *ctx, const uint64_t handles[WORKLOAD_HANDLE_COUNT])
{
    const gso_canvas_desc canvas = {{handles[TARGET]}, GSO_GIVEN_COLOR(0.1f, 0.2f, 0.3f, 1.0f)};
    const gso_svg svg = {handles[DRAWING]};
    if (gso_canvas_begin(ctx, &canvas) != GSO_OK) {
        return gso_last_error(ctx)->code;
    }
    gso_canvas_rectangle(ctx, &(gso_rectangle){{0.0f, 0.0f, 4.0f, 4.0f}});
    if (svg.id) {
        gso_canvas_svg(ctx, svg,
                       &(gso_svg_draw_desc){{0.0f, 0.0f, 64.0f}, .color.value = {1, 1, 1, 1}});
    }
    return gso_canvas_end(ctx);
}

static gso_result run(gso_context *ctx, const uint64_t handles[WORKLOAD_HANDLE_COUNT],
                      uint8_t output[WORKLOAD_OUTPUT_SIZE])
{
    return workload_draw_until_settled(ctx, handles, draw, (gso_target){handles[TARGET]}, output);
}

const workload svg_workload = {"svg", create, run};
