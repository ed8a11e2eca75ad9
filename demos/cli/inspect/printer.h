/* Printing the same facts as text for a person, or as one JSON object.
 *
 * Text has a line for each fact, under its section's heading, and one for each row of a list. */
#ifndef GESSO_CLI_PRINTER_H
#define GESSO_CLI_PRINTER_H

#include "../json_writer.h"

/* Start with zeroes, and set `is_json` if wanted. */
typedef struct printer {
    bool is_json;
    json_writer json;
    const char *heading; /* of a list, until its first row */
    int indent;
    bool in_row;
    int row_length;
} printer;

void print_begin(printer *out);
void print_end(printer *out);

/* Text leaves out a NULL, and an index below 0. JSON has null for them. */
void print_text(printer *out, const char *key, const char *text);
void print_index(printer *out, const char *key, int index);
void print_flag(printer *out, const char *key, bool flag);
void print_number(printer *out, const char *key, int64_t number);
void print_float(printer *out, const char *key, float number);
void print_floats(printer *out, const char *key, const float *numbers, int count);
void print_triple(printer *out, const char *key, const int numbers[3]);

/* A section may also stand in a row. */
void print_section_begin(printer *out, const char *key);
void print_section_end(printer *out);

/* Text leaves out a list that has no rows. */
void print_list_begin(printer *out, const char *key);
void print_list_end(printer *out);
void print_row_begin(printer *out);
void print_row_end(printer *out);

/* A whole list, of strings. */
void print_texts(printer *out, const char *key, const char *const *texts, int count);

#endif
