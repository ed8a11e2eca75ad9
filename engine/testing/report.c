/* The report's files. Test processes share a folder without locks: each entry has files of its own
 * and a line in a list that only grows, and whoever changes an entry joins them all into the page.
 */
#include "testing/report.h"

#include "base/error.h"
#include "base/file.h"
#include "base/file_system.h"
#include "base/hash.h"
#include "base/memory.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum {
    LONGEST_STEM = 96,
    MAX_REBUILDS = 100
};

#define MAX_FILE_SIZE ((size_t)64 << 20)
#define LIST_NAME "entries.txt"
#define ENTRY_SUFFIX ".entry"

static const char *const image_suffixes[] = {".actual.png", ".expected.png", ".diff.png"};

typedef struct report {
    const char *folder;
    char stem[LONGEST_STEM + 20];
    gso_text path;
} report;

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
static void make_stem(report *self, const char *name)
{
    size_t length = 0;
    for (; name[length] && length < LONGEST_STEM; length++) {
        self->stem[length] = (char)(gso_is_identifier_character(name[length]) ? name[length] : '_');
    }
    snprintf(self->stem + length, sizeof self->stem - length, "-%08" PRIx32,
             (uint32_t)gso_hash(name, strlen(name), 0));
}

/* Valid until the next call. Empty, which no file call accepts, if memory ran out. */
static const char *path_of(report *self, const char *stem, const char *suffix)
{
    gso_text_clear(&self->path);
    gso_text_format(&self->path, "%s/%s%s", self->folder, stem, suffix);
    return self->path.failed ? "" : gso_text_string(&self->path);
}

/* A file that cannot be read counts as missing, and has no data. */
static gso_bytes read_if_present(report *self, const char *stem, const char *suffix)
{
    gso_bytes bytes = {0};
    const char *path = path_of(self, stem, suffix);
    return gso_file_read(NULL, NULL, path, MAX_FILE_SIZE, &bytes, NULL) == GSO_OK ? bytes
                                                                                  : (gso_bytes){0};
}

static gso_result write_text(report *self, const char *stem, const char *suffix,
                             const gso_text *text, gso_error *error)
{
    if (text->failed) {
        return gso_error_set(error, GSO_ERROR_OUT_OF_MEMORY, "report: out of memory");
    }
    return gso_file_write(NULL, path_of(self, stem, suffix), text->data, text->length, error);
}

static int compare_strings(const void *first, const void *second)
{
    return strcmp(*(char *const *)first, *(char *const *)second);
}

/* In the order of their names, whatever order the tests ran in. */
static void join_entries(report *self, gso_text *page)
{
    const gso_bytes list = read_if_present(self, LIST_NAME, "");
    char **stems = gso_allocate(NULL, list.size, sizeof *stems);
    size_t stem_count = 0;
    char *line = (char *)list.data;
    for (char *end; stems && line && (end = strchr(line, '\n')) != NULL; line = end + 1) {
        *end = '\0';
        stems[stem_count++] = line;
    }
    gso_text_clear(page);
    page->failed = !stems;
    if (stem_count > 0) {
        qsort((void *)stems, stem_count, sizeof *stems, compare_strings);
    }
    gso_report_write_start(page);
    size_t entry_count = 0;
    for (size_t index = 0; index < stem_count; index++) {
        if (index == 0 || strcmp(stems[index], stems[index - 1]) != 0) {
            const gso_bytes entry = read_if_present(self, stems[index], ENTRY_SUFFIX);
            gso_text_append(page, entry.data ? (const char *)entry.data : "");
            entry_count += entry.data != NULL;
            gso_deallocate(NULL, entry.data);
        }
    }
    gso_report_write_end(page, entry_count);
    gso_deallocate(NULL, (void *)stems);
    gso_deallocate(NULL, list.data);
}

/* Another process may have changed an entry and written its page just before this one's, so the
 * page is written until it has stayed the same. */
static gso_result rebuild_page(report *self, gso_error *error)
{
    gso_text page = {0};
    gso_result result = GSO_OK;
    uint64_t written = 0;
    for (int attempt = 0; result == GSO_OK && attempt < MAX_REBUILDS; attempt++) {
        join_entries(self, &page);
        const uint64_t hash = gso_hash(gso_text_string(&page), page.length, 0);
        if (attempt > 0 && hash == written) {
            break;
        }
        written = hash;
        result = write_text(self, "index.html", "", &page, error);
    }
    gso_text_free(&page);
    return result;
}

static gso_result add_to_list(report *self, gso_error *error)
{
    const char *path = path_of(self, LIST_NAME, "");
    FILE *list = gso_system_open(path, "ab");
    const bool printed = list && fprintf(list, "%s\n", self->stem) > 0;
    if (!list || fclose(list) != 0 || !printed) {
        return gso_error_set(error, GSO_ERROR_FILE, "%s: cannot write", path);
    }
    return GSO_OK;
}

static gso_result add_entry(report *self, const gso_report_desc *desc, gso_error *error)
{
    const gso_image *const images[] = {desc->actual, desc->expected, desc->diff};
    GSO_TRY(gso_folder_create(NULL, self->folder, error));
    for (int index = 0; index < GSO_COUNT(images); index++) {
        const char *path = path_of(self, self->stem, image_suffixes[index]);
        if (images[index]) {
            GSO_TRY(gso_image_save(images[index], path, NULL, error));
        } else {
            gso_system_remove(path);
        }
    }
    gso_text entry = {0};
    gso_report_write_entry(&entry, desc, self->stem);
    const gso_result result = write_text(self, self->stem, ENTRY_SUFFIX, &entry, error);
    gso_text_free(&entry);
    GSO_TRY(result);
    GSO_TRY(add_to_list(self, error));
    return rebuild_page(self, error);
}

static gso_result remove_entry(report *self, const gso_report_desc *desc, gso_error *error)
{
    (void)desc;
    const gso_bytes entry = read_if_present(self, self->stem, ENTRY_SUFFIX);
    if (!entry.data) {
        return GSO_OK;
    }
    gso_deallocate(NULL, entry.data);
    gso_system_remove(path_of(self, self->stem, ENTRY_SUFFIX));
    for (int index = 0; index < GSO_COUNT(image_suffixes); index++) {
        gso_system_remove(path_of(self, self->stem, image_suffixes[index]));
    }
    return rebuild_page(self, error);
}

static gso_result change_report(const gso_report_desc *desc, gso_error *error,
                                gso_result (*change)(report *, const gso_report_desc *,
                                                     gso_error *))
{
    if (!GSO_DESC_IS_VALID(desc) || !desc->name) {
        return gso_error_set(error, GSO_ERROR_INVALID_ARGUMENT,
                             "report: the desc is NULL, has no name, or is not initialised");
    }
    report self = {.folder = gso_report_folder(desc->folder)};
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
