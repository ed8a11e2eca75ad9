/* The parts of the HTML report. */
#ifndef GESSO_TESTING_REPORT_H
#define GESSO_TESTING_REPORT_H

#include "base/text.h"

#include <gesso/testing.h>

/* `given`, or else the environment variable, or else `fallback`. Empty counts as not set. */
const char *gso_test_setting(const char *given, const char *variable, const char *fallback);

const char *gso_report_folder(const char *given);

enum {
    GSO_REPORT_LONGEST_STEM = 96,
    GSO_REPORT_END_SIZE = 128
};

/* A report's folder, and the entry in hand. */
typedef struct gso_report {
    const char *folder;
    char stem[GSO_REPORT_LONGEST_STEM + 20]; /* what the names of the entry's files start with */
    gso_text path;
} gso_report;

/* report_index.c */

/* Valid until the next call. Empty, which no file call accepts, if memory ran out. */
const char *gso_report_path(gso_report *self, const char *stem, const char *suffix);

bool gso_report_has_entry(gso_report *self);

/* Gives the entry this HTML, or with NULL takes it out. Threads and processes take turns. */
gso_result gso_report_set_entry(gso_report *self, const gso_text *entry, gso_error *error);

/* report_page.c */

typedef struct gso_report_totals {
    size_t entries;
    size_t edits; /* since the page was built */
} gso_report_totals;

/* A page is its start, its entries and its end, which takes GSO_REPORT_END_SIZE bytes. An entry's
 * images are `stem`.actual.png and so on. */
void gso_report_write_start(gso_text *page);
void gso_report_write_entry(gso_text *page, const gso_report_desc *desc, const char *stem);
void gso_report_write_end(gso_text *page, gso_report_totals totals);

/* False if the text is not a page's end. */
bool gso_report_read_end(const char *end, gso_report_totals *totals);

#endif
