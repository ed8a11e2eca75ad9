/* Reading and writing numbers the same way in every locale. */
#ifndef GESSO_BASE_DECIMAL_H
#define GESSO_BASE_DECIMAL_H

#include <stddef.h>

/* Reads a number such as "-12", "+.5" or "1.5e-3" from the start of `length` bytes. Returns how
 * many it used, or 0 if they start with no number. One too large for a double is an infinity.
 * Up to 15 digits with an exponent within 22 are rounded correctly, and others to a few ulps. */
size_t gso_decimal_parse(const char *text, size_t length, double *value);

typedef struct gso_decimal {
    char text[32];
} gso_decimal;

/* As printf's "%.*g", with a point. `digits` is at most 17. */
gso_decimal gso_decimal_format(double value, int digits);

#endif
