/* Events. None is queued: they are read off each entry's latest step when they are asked for. */
#include "scene/animation/rig.h"

#include "base/error.h"
#include "base/memory.h"

#include <stdlib.h>

/* The names lie in the order that the events were given in, which those at one time keep. */
static int compare_events(const void *first, const void *second)
{
    const gso_animation_event *one = first;
    const gso_animation_event *other = second;
    if (one->time != other->time) {
        return one->time < other->time ? -1 : 1;
    }
    return (one->name > other->name) - (one->name < other->name);
}

static void copy_events(gso_animation_event *copies, const gso_animation_event *events, int count)
{
    char *names = (char *)(copies + count);
    for (int i = 0; i < count; i++) {
        const char *name = events[i].name ? events[i].name : "";
        const size_t size = strlen(name) + 1;
        copies[i] = events[i];
        copies[i].name = memcpy(names, name, size);
        names += size;
    }
    qsort(copies, (size_t)count, sizeof *copies, compare_events);
}

gso_result gso_animation_set_events(gso_context *ctx, gso_animation animation,
                                    const gso_animation_event *events, int count)
{
    gso_keyframes *keyframes = gso_object_get(ctx, &gso_animation_type, animation.id);
    if (!keyframes) {
        return gso_scene_last_result(ctx);
    }
    if (count < 0 || (count > 0 && !events)) {
        return GSO_BAD_ARGUMENT(ctx, events);
    }
    size_t size = 0;
    for (int i = 0; i < count; i++) {
        if (!GSO_DESC_IS_VALID(&events[i])) {
            return GSO_BAD_ARGUMENT(ctx, events);
        }
        if (!(events[i].time >= 0.0f && events[i].time <= keyframes->duration)) {
            return gso_object_fail(ctx, keyframes, GSO_ERROR_INVALID_ARGUMENT,
                                   "events[%d] is at %g seconds, but it runs from 0 to %.9g", i,
                                   (double)events[i].time, keyframes->duration);
        }
        size += sizeof *events + (events[i].name ? strlen(events[i].name) : 0) + 1;
    }
    gso_animation_event *copies = gso_allocate(gso_context_allocator(ctx), size, 1);
    if (!copies) {
        return gso_scene_out_of_memory(ctx);
    }
    copy_events(copies, events, count);
    gso_scene_free(ctx, keyframes->events);
    keyframes->events = copies;
    keyframes->event_count = (size_t)count;
    return GSO_OK;
}

/* The earliest events so far, in order. */
typedef struct event_list {
    gso_track_event *items;
    int count;
    int capacity;
} event_list;

/* False if it is too late to have a place. */
static bool insert(event_list *list, gso_track_event event)
{
    int place = list->count;
    while (place > 0 && list->items[place - 1].seconds_ago < event.seconds_ago) {
        place--;
    }
    if (place == list->capacity) {
        return false;
    }
    list->count += list->count < list->capacity;
    memmove(list->items + place + 1, list->items + place,
            (size_t)(list->count - 1 - place) * sizeof event);
    list->items[place] = event;
    return true;
}

/* Lap 0 is the one that the step began in. False once the list has no more room. */
static bool list_lap(event_list *list, const gso_track_entry *entry, double lap, double seconds)
{
    const gso_keyframes *keyframes = entry->keyframes;
    const gso_clock_step *step = &entry->step;
    const double sign = step->backward ? -1.0 : 1.0;
    for (size_t i = 0; i < keyframes->event_count; i++) {
        const gso_animation_event *event =
            &keyframes->events[step->backward ? keyframes->event_count - 1 - i : i];
        const double past_start = sign * (event->time - step->from);
        if ((lap == 0.0 && (past_start < 0.0 || (past_start == 0.0 && !step->is_first))) ||
            (lap == fabs(step->laps) && sign * (event->time - step->to) > 0.0)) {
            continue;
        }
        const double elapsed = (lap * keyframes->duration + past_start) / fabs(step->rate);
        if (!insert(list, (gso_track_event){event->name, event->value, entry->given, entry->track,
                                            step->heard, fmax(seconds - elapsed, 0.0)})) {
            return false;
        }
    }
    return true;
}

static void list_entry(event_list *list, const gso_track_entry *entry, double seconds)
{
    if (!gso_entry_is_heard(entry) || entry->step.rate == 0.0) {
        return;
    }
    for (uint64_t lap = 0; (double)lap <= fabs(entry->step.laps); lap++) {
        if (!list_lap(list, entry, (double)lap, seconds)) {
            return;
        }
    }
}

gso_result gso_node_get_events(gso_context *ctx, gso_node owner, gso_track_event *events,
                               int capacity, int *count)
{
    gso_rig *rig = NULL;
    GSO_TRY(gso_rig_resolve(ctx, owner, &rig));
    if (capacity < 0 || !events) {
        return GSO_BAD_ARGUMENT(ctx, events);
    }
    if (!count) {
        return GSO_BAD_ARGUMENT(ctx, count);
    }
    event_list list = {events, 0, capacity};
    for (int i = 0; i < rig->tracks.count; i++) {
        list_entry(&list, &rig->tracks.entries[i], rig->step_seconds);
    }
    *count = list.count;
    return GSO_OK;
}
