/* Adding entries to a report, with their images, and taking them out. */
#include "testing/report.h"

#include "base/error.h"
#include "base/file.h"
#include "base/file_system.h"
#include "base/hash.h"
#include "base/memory.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static const char *const image_suffixes[] = {".actual.png", ".expected.png", ".diff.png"};

const char *gso_test_setting(const char *given, const char *variable, const char *fallback)
{
    const char *value = given && given[0] ? given : getenv(variable);
    return value && value[0] ? value : fallback;
}

const char *gso_report_folder(const char *given)
{
    return gso_test_setting(given, "GESSO_REPORT_DIR", "gesso-report");
}

/* Safe in a path and in a URL. The hash keeps names apart that would otherwise look alike. */
static void make_stem(gso_report *self, const char *name)
{
    size_t length = 0;
    for (; name[length] && length < GSO_REPORT_LONGEST_STEM; length++) {
        self->stem[length] = (char)(gso_is_identifier_character(name[length]) ? name[length] : '_');
    }
    snprintf(self->stem + length, sizeof self->stem - length, "-%08" PRIx32,
             (uint32_t)gso_hash(name, strlen(name), 0));
}

static gso_result add_entry(gso_report *self, const gso_report_desc *desc, gso_error *error)
{
    const gso_image *const images[] = {desc->actual, desc->expected, desc->diff};
    GSO_TRY(gso_folder_create(NULL, self->folder, error));
    for (int index = 0; index < GSO_COUNT(images); index++) {
        const char *path = gso_report_path(self, self->stem, image_suffixes[index]);
        if (images[index]) {
            GSO_TRY(gso_image_save(images[index], path, NULL, error));
        } else {
            gso_system_remove(path);
        }
    }
    gso_text entry = {0};
    gso_report_write_entry(&entry, desc, self->stem);
    const gso_result result = gso_report_set_entry(self, &entry, error);
    gso_text_free(&entry);
    return result;
}

static gso_result remove_entry(gso_report *self, const gso_report_desc *desc, gso_error *error)
{
    (void)desc;
    if (!gso_report_has_entry(self)) {
        return GSO_OK;
    }
    for (int index = 0; index < GSO_COUNT(image_suffixes); index++) {
        gso_system_remove(gso_report_path(self, self->stem, image_suffixes[index]));
    }
    return gso_report_set_entry(self, NULL, error);
}

static gso_result change_report(const gso_report_desc *desc, gso_error *error,
                                gso_result (*change)(gso_report *, const gso_report_desc *,
                                                     gso_error *))
{
    if (!GSO_DESC_IS_VALID(desc) || !desc->name) {
        return gso_error_set(error, GSO_ERROR_INVALID_ARGUMENT,
                             "report: the desc is NULL, has no name, or is not initialised");
    }
    gso_report self = {.folder = gso_report_folder(desc->folder)};
    make_stem(&self, desc->name);
    const gso_result result = change(&self, desc, error);
    gso_text_free(&self.path);
    return result;
}

gso_result gso_report_add(const gso_report_desc *desc, gso_error *error)
{
    return change_report(desc, error, add_entry);
}

gso_result gso_report_remove(const gso_report_desc *desc, gso_error *error)
{
    return change_report(desc, error, remove_entry);
}
