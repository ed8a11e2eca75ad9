/* Events arrive in one queue while the frame shows another, and the two then change places. */
#include "support.h"
#include "window/state.h"

#include <gesso/extension.h>

enum {
    FIRST_CAPACITY = 128
};

static bool grow(gso_window *window, gso_event_queue *queue)
{
    const int capacity = queue->capacity ? 2 * queue->capacity : FIRST_CAPACITY;
    gso_window_event *events =
        platform_allocate(&window->allocator, (size_t)capacity * sizeof *events);
    if (!events) {
        return false;
    }
    if (queue->count > 0) {
        memcpy(events, queue->events, (size_t)queue->count * sizeof *events);
    }
    platform_free(window->allocator, queue->events);
    queue->events = events;
    queue->capacity = capacity;
    return true;
}

void gso_window_queue_event(gso_window *window, gso_window_event event)
{
    gso_event_queue *queue = &window->arriving.queue;
    if (event.type == GSO_EVENT_MOUSE_MOVE && queue->count > 0 &&
        queue->events[queue->count - 1].type == GSO_EVENT_MOUSE_MOVE) {
        const gso_vec2 earlier = queue->events[--queue->count].delta;
        event.delta = (gso_vec2){earlier.x + event.delta.x, earlier.y + event.delta.y};
    }
    if (queue->count == queue->capacity && !grow(window, queue)) {
        gso_context_fail(window->ctx, GSO_ERROR_OUT_OF_MEMORY,
                         "window: no memory for more than %d events in a frame", queue->count);
        return;
    }
    event.mouse = window->pointer;
    queue->events[queue->count++] = event;
}

static void convert_to_logical_units(gso_event_queue *queue, float factor)
{
    for (int index = 0; index < queue->count; index++) {
        gso_window_event *event = &queue->events[index];
        event->mouse = (gso_vec2){event->mouse.x * factor, event->mouse.y * factor};
        if (event->type == GSO_EVENT_MOUSE_MOVE) {
            event->delta = (gso_vec2){event->delta.x * factor, event->delta.y * factor};
        }
    }
}

void gso_window_take_events(gso_window *window, float logical_per_screen_unit)
{
    const gso_event_queue spent = window->current.queue;
    platform_free(window->allocator, window->current.dropped_paths);
    window->current = window->arriving;
    window->arriving = (gso_window_events){.queue = {spent.events, 0, spent.capacity}};
    convert_to_logical_units(&window->current.queue, logical_per_screen_unit);
    /* So that the first key of a game does not allocate. A failure is reported when one comes. */
    if (spent.capacity == 0) {
        grow(window, &window->arriving.queue);
    }
}

void gso_window_free_events(gso_window *window)
{
    platform_free(window->allocator, window->arriving.dropped_paths);
    platform_free(window->allocator, window->arriving.queue.events);
    platform_free(window->allocator, window->current.dropped_paths);
    platform_free(window->allocator, window->current.queue.events);
}
