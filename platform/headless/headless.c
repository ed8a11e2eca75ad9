/* Listing devices and choosing one. */
#include "headless/devices.h"
#include "support.h"

#include <gesso/capabilities.h>

typedef enum device_kind {
    HARDWARE,
    SOFTWARE
} device_kind;

typedef struct search {
    gso_context_desc desc;
    gso_device_slot slots[GSO_MAX_DEVICES];
    int count;
    bool failed[GSO_MAX_DEVICES];
    gso_error notes; /* what became of each device that was tried */
    gso_error error;
} search;

gso_result gso_headless_list_devices(gso_device *devices, int capacity, int *count,
                                     gso_error *error)
{
    if (!count || capacity < 0 || (capacity > 0 && !devices)) {
        return platform_fail(error, GSO_ERROR_INVALID_ARGUMENT,
                             "the devices or their count is NULL");
    }
    gso_device_slot slots[GSO_MAX_DEVICES];
    *count = 0;
    const gso_result result = gso_devices_find(slots, count, error);
    for (int index = 0; result == GSO_OK && index < *count && index < capacity; index++) {
        gso_device *device = &devices[index];
        gso_error problem;
        gso_context *ctx = gso_device_open(&slots[index], &(gso_context_desc){0}, &problem);
        const gso_capabilities *capabilities = gso_context_capabilities(ctx);
        *device = (gso_device){index, .software = slots[index].known_software};
        device->software = device->software || capabilities->software;
        snprintf(device->name, sizeof device->name, "%s", capabilities->renderer);
        snprintf(device->problem, sizeof device->problem, "%.255s", ctx ? "" : problem.message);
        gso_context_destroy(ctx);
    }
    return result;
}

static void note(search *job, int index, const char *outcome)
{
    platform_fail(&job->notes, GSO_OK, "%s\n  device %d: %.400s", job->notes.message, index,
                  outcome);
}

/* A fault of the desc, or a lack of memory, would be the same on any device. */
static bool ends_the_search(gso_result code)
{
    return code == GSO_ERROR_INVALID_ARGUMENT || code == GSO_ERROR_OUT_OF_MEMORY;
}

static gso_context *try_device(search *job, int index, device_kind kind)
{
    gso_context *ctx = gso_device_open(&job->slots[index], &job->desc, &job->error);
    if (!ctx) {
        job->failed[index] = true;
        note(job, index, job->error.message);
        return NULL;
    }
    const gso_capabilities *capabilities = gso_context_capabilities(ctx);
    job->slots[index].known_software = job->slots[index].known_software || capabilities->software;
    if (job->slots[index].known_software == (kind == SOFTWARE)) {
        return ctx;
    }
    note(job, index, capabilities->renderer);
    gso_context_destroy(ctx);
    return NULL;
}

/* Tries the devices that are, or are not, known to be software. */
static gso_context *try_group(search *job, device_kind kind, bool known_software)
{
    gso_context *ctx = NULL;
    for (int index = 0; index < job->count && !ctx && !ends_the_search(job->error.code); index++) {
        if (!job->failed[index] && job->slots[index].known_software == known_software) {
            ctx = try_device(job, index, kind);
        }
    }
    return ctx;
}

static gso_context *open_by_kind(search *job, const char *choice)
{
    const bool any = choice[0] == '\0';
    const bool software = strcmp(choice, "software") == 0;
    gso_context *ctx = software ? NULL : try_group(job, HARDWARE, false);
    if (!ctx && (any || software)) {
        ctx = try_group(job, SOFTWARE, true);
    }
    if (!ctx && software) {
        ctx = try_group(job, SOFTWARE, false);
    }
    if (!ctx && !ends_the_search(job->error.code)) {
        platform_fail(&job->error, GSO_ERROR_PLATFORM,
                      "no %s%sdevice can be used among the %d found%s%s", choice, any ? "" : " ",
                      job->count, job->notes.message[0] ? ":" : ", which are all software",
                      job->notes.message);
    }
    return ctx;
}

static gso_context *open_by_index(search *job, const char *choice)
{
    const bool is_number = choice[strspn(choice, "0123456789")] == '\0';
    const long index = is_number ? strtol(choice, NULL, 10) : -1;
    if (index < 0 || index >= job->count) {
        platform_fail(&job->error, is_number ? GSO_ERROR_PLATFORM : GSO_ERROR_INVALID_ARGUMENT,
                      "there is no device \"%.100s\": choose an index from 0 to %d, software or "
                      "hardware",
                      choice, job->count - 1);
        return NULL;
    }
    gso_context *ctx = gso_device_open(&job->slots[index], &job->desc, &job->error);
    if (!ctx) {
        platform_fail(&job->error, job->error.code, "device %ld: %s", index, job->error.message);
    }
    return ctx;
}

gso_context *gso_headless_create(const gso_headless_desc *desc, gso_error *error)
{
    const gso_headless_desc defaults = {0};
    desc = desc ? desc : &defaults;
    if (!PLATFORM_DESC_IS_VALID(desc)) {
        platform_fail(error, GSO_ERROR_INVALID_ARGUMENT,
                      "the desc's hooks or reserved space are not zero");
        return NULL;
    }
    search job = {.desc = desc->context};
    if (gso_profile_resolve(&job.desc.profile, error) != GSO_OK ||
        gso_devices_find(job.slots, &job.count, error) != GSO_OK) {
        return NULL;
    }
    const char *choice = desc->device && desc->device[0] ? desc->device : getenv("GESSO_DEVICE");
    choice = choice ? choice : "";
    const bool by_kind =
        choice[0] == '\0' || strcmp(choice, "software") == 0 || strcmp(choice, "hardware") == 0;
    gso_context *ctx = by_kind ? open_by_kind(&job, choice) : open_by_index(&job, choice);
    if (error) {
        *error = ctx ? (gso_error){GSO_OK} : job.error;
    }
    return ctx;
}
