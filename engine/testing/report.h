/* The parts of the HTML report. */
#ifndef GESSO_TESTING_REPORT_H
#define GESSO_TESTING_REPORT_H

#include "base/text.h"

#include <gesso/testing.h>

/* `given`, or else the environment variable, or else `fallback`. Empty counts as not set. */
const char *gso_test_setting(const char *given, const char *variable, const char *fallback);

const char *gso_report_folder(const char *given);

/* A page is its start, its entries and its end. An entry's images are `stem`.actual.png and so on.
 */
void gso_report_write_start(gso_text *page);
void gso_report_write_entry(gso_text *page, const gso_report_desc *desc, const char *stem);
void gso_report_write_end(gso_text *page, size_t entry_count);

#endif
