/* Keeping index.html up to date. Each entry is a file of its own and a line in a list, from which
 * the page can always be built again. A long page is edited in place instead, and built again only
 * once the edits are a good part of it, so a change costs the same however many entries there are.
 */
#include "testing/report.h"

#include "base/error.h"
#include "base/file.h"
#include "base/file_system.h"
#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

enum {
    LONG_PAGE = 32 /* entries */
};

#define MAX_FILE_SIZE ((size_t)64 << 20)
#define PAGE_NAME "index.html"
#define LIST_NAME "entries.txt"
#define LOCK_NAME "entries.lock"
#define ENTRY_SUFFIX ".entry"
#define PLACE_SUFFIX ".place" /* where in a long page the entry starts */

const char *gso_report_path(gso_report *self, const char *stem, const char *suffix)
{
    gso_text_clear(&self->path);
    gso_text_format(&self->path, "%s/%s%s", self->folder, stem, suffix);
    return self->path.failed ? "" : gso_text_string(&self->path);
}

/* A file that cannot be read counts as missing, and has no data. */
static gso_bytes read_if_present(gso_report *self, const char *stem, const char *suffix)
{
    gso_bytes bytes = {0};
    const char *path = gso_report_path(self, stem, suffix);
    return gso_file_read(NULL, NULL, path, MAX_FILE_SIZE, &bytes, NULL) == GSO_OK ? bytes
                                                                                  : (gso_bytes){0};
}

static gso_result write_text(gso_report *self, const char *stem, const char *suffix,
                             const gso_text *text, gso_error *error)
{
    if (text->failed) {
        return gso_error_set(error, GSO_ERROR_OUT_OF_MEMORY, "report: out of memory");
    }
    return gso_file_write(NULL, gso_report_path(self, stem, suffix), text->data, text->length,
                          error);
}

/* A place is only a hint, which is checked before it is used. */
static void note_place(gso_report *self, const char *stem, long place)
{
    FILE *file = gso_system_open(gso_report_path(self, stem, PLACE_SUFFIX), "wb");
    if (file) {
        fprintf(file, "%ld", place);
        fclose(file);
    }
}

static int compare_strings(const void *first, const void *second)
{
    return strcmp(*(char *const *)first, *(char *const *)second);
}

/* Cuts the list into its lines, and sorts them. NULL if memory runs out. */
static char **sort_lines(gso_bytes list, size_t *count)
{
    char **lines = gso_allocate(NULL, list.size, sizeof *lines);
    char *line = (char *)list.data;
    for (char *end; lines && line && (end = strchr(line, '\n')) != NULL; line = end + 1) {
        *end = '\0';
        lines[(*count)++] = line;
    }
    if (*count > 0) {
        qsort((void *)lines, *count, sizeof *lines, compare_strings);
    }
    return lines;
}

/* In the order of their names, whatever order the tests ran in. `kept` lists those that exist. */
static void join_entries(gso_report *self, gso_text *page, gso_text *kept)
{
    const gso_bytes list = read_if_present(self, LIST_NAME, "");
    size_t stem_count = 0;
    char **stems = sort_lines(list, &stem_count);
    page->failed = !stems;
    gso_report_write_start(page);
    gso_report_totals totals = {0};
    for (size_t index = 0; index < stem_count; index++) {
        const bool repeats = index > 0 && strcmp(stems[index], stems[index - 1]) == 0;
        const gso_bytes entry =
            repeats ? (gso_bytes){0} : read_if_present(self, stems[index], ENTRY_SUFFIX);
        if (entry.data && stem_count >= LONG_PAGE) {
            note_place(self, stems[index], (long)page->length);
        }
        if (entry.data) {
            gso_text_append_span(page, entry.data, entry.size);
            gso_text_format(kept, "%s\n", stems[index]);
            totals.entries++;
        }
        gso_deallocate(NULL, entry.data);
    }
    gso_report_write_end(page, totals);
    gso_deallocate(NULL, (void *)stems);
    gso_deallocate(NULL, list.data);
}

static gso_result build_page(gso_report *self, gso_error *error)
{
    gso_text page = {0};
    gso_text list = {0};
    join_entries(self, &page, &list);
    gso_result result = write_text(self, PAGE_NAME, "", &page, error);
    if (result == GSO_OK) {
        result = write_text(self, LIST_NAME, "", &list, error);
    }
    gso_text_free(&page);
    gso_text_free(&list);
    return result;
}

/* Writes spaces over the entry, if it is where it was noted to be. */
static bool blank_entry(gso_report *self, FILE *page, gso_bytes entry)
{
    const gso_bytes note = read_if_present(self, self->stem, PLACE_SUFFIX);
    const long place = note.data ? strtol((const char *)note.data, NULL, 10) : -1;
    gso_deallocate(NULL, note.data);
    bool is_there = place >= 0 && fseek(page, place, SEEK_SET) == 0;
    for (size_t index = 0; is_there && index < entry.size; index++) {
        is_there = getc(page) == entry.data[index];
    }
    return is_there && fseek(page, place, SEEK_SET) == 0 &&
           fprintf(page, "%*s", (int)entry.size, "") >= 0;
}

static bool edit_open_page(gso_report *self, FILE *page, gso_bytes old, const gso_text *entry)
{
    char end[GSO_REPORT_END_SIZE + 1] = {0};
    gso_report_totals totals;
    const long end_place = fseek(page, -GSO_REPORT_END_SIZE, SEEK_END) == 0 ? ftell(page) : -1;
    if (end_place < 0 || fread(end, GSO_REPORT_END_SIZE, 1, page) != 1 ||
        !gso_report_read_end(end, &totals) || totals.entries < LONG_PAGE ||
        totals.edits > totals.entries / 2 || (old.data && !blank_entry(self, page, old))) {
        return false;
    }
    totals.entries = totals.entries + (entry != NULL) - (old.data != NULL);
    totals.edits++;
    gso_text tail = {0};
    if (entry) {
        gso_text_append_span(&tail, entry->data, entry->length);
        note_place(self, self->stem, end_place);
    }
    gso_report_write_end(&tail, totals);
    const bool written = !tail.failed && fseek(page, end_place, SEEK_SET) == 0 &&
                         fwrite(tail.data, tail.length, 1, page) == 1;
    gso_text_free(&tail);
    return written;
}

/* False if the page must be built again instead. */
static bool edit_page(gso_report *self, gso_bytes old, const gso_text *entry)
{
    FILE *page = gso_system_open(gso_report_path(self, PAGE_NAME, ""), "r+b");
    const bool edited = page && edit_open_page(self, page, old, entry);
    return page && fclose(page) == 0 && edited;
}

static gso_result store_entry(gso_report *self, const gso_text *entry, gso_error *error)
{
    GSO_TRY(write_text(self, self->stem, ENTRY_SUFFIX, entry, error));
    const char *path = gso_report_path(self, LIST_NAME, "");
    FILE *list = gso_system_open(path, "ab");
    const bool printed = list && fprintf(list, "%s\n", self->stem) > 0;
    if (!list || fclose(list) != 0 || !printed) {
        return gso_error_set(error, GSO_ERROR_FILE, "%s: cannot write", path);
    }
    return GSO_OK;
}

static gso_result set_entry_under_lock(gso_report *self, const gso_text *entry, gso_error *error)
{
    const gso_bytes old = read_if_present(self, self->stem, ENTRY_SUFFIX);
    gso_result result = GSO_OK;
    if (entry) {
        result = store_entry(self, entry, error);
    } else {
        gso_system_remove(gso_report_path(self, self->stem, ENTRY_SUFFIX));
    }
    if (result == GSO_OK && !edit_page(self, old, entry)) {
        result = build_page(self, error);
    }
    if (!entry) {
        gso_system_remove(gso_report_path(self, self->stem, PLACE_SUFFIX));
    }
    gso_deallocate(NULL, old.data);
    return result;
}

gso_result gso_report_set_entry(gso_report *self, const gso_text *entry, gso_error *error)
{
    const char *path = gso_report_path(self, LOCK_NAME, "");
    FILE *lock = gso_system_open(path, "ab");
    if (!lock) {
        return gso_error_set(error, GSO_ERROR_FILE, "%s: cannot write", path);
    }
    gso_system_lock(lock);
    const gso_result result = set_entry_under_lock(self, entry, error);
    fclose(lock);
    return result;
}

bool gso_report_has_entry(gso_report *self)
{
    const gso_bytes entry = read_if_present(self, self->stem, ENTRY_SUFFIX);
    gso_deallocate(NULL, entry.data);
    return entry.data != NULL;
}
