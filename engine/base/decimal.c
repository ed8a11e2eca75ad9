#include "base/decimal.h"

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

enum {
    LARGEST_EXACT_POWER = 22,
    EXPONENT_LIMIT = 400 /* past this, any 19 digits overflow or vanish */
};

typedef struct decimal_reader {
    const char *text;
    size_t length;
    size_t position;
    uint64_t mantissa;
    int64_t exponent;
} decimal_reader;

static bool accept(decimal_reader *reader, char character)
{
    const bool found =
        reader->position < reader->length && reader->text[reader->position] == character;
    reader->position += found;
    return found;
}

static bool accept_digit(decimal_reader *reader, unsigned *digit)
{
    if (reader->position >= reader->length) {
        return false;
    }
    *digit = (unsigned)(reader->text[reader->position] - '0');
    reader->position += *digit <= 9;
    return *digit <= 9;
}

/* Returns whether the sign is a minus. */
static bool read_sign(decimal_reader *reader)
{
    return !accept(reader, '+') && accept(reader, '-');
}

static size_t read_digits(decimal_reader *reader, bool fraction)
{
    const size_t start = reader->position;
    unsigned digit = 0;
    while (accept_digit(reader, &digit)) {
        if (reader->mantissa < UINT64_MAX / 10 - 9) {
            reader->mantissa = reader->mantissa * 10 + digit;
            reader->exponent -= fraction;
        } else {
            reader->exponent += !fraction;
        }
    }
    return reader->position - start;
}

/* An "e" with no digits after it is not part of the number. */
static void read_exponent(decimal_reader *reader)
{
    size_t end = reader->position;
    if (!accept(reader, 'e') && !accept(reader, 'E')) {
        return;
    }
    const bool negative = read_sign(reader);
    int64_t exponent = 0;
    unsigned digit = 0;
    while (accept_digit(reader, &digit)) {
        exponent = exponent < INT32_MAX ? exponent * 10 + digit : exponent;
        end = reader->position;
    }
    reader->position = end;
    reader->exponent += negative ? -exponent : exponent;
}

static double scale_by_ten(double value, int64_t exponent)
{
    int64_t remaining = exponent < 0 ? -exponent : exponent;
    remaining = remaining > EXPONENT_LIMIT ? EXPONENT_LIMIT : remaining;
    while (remaining > 0) {
        double power = 1.0;
        for (int i = 0; i < LARGEST_EXACT_POWER && remaining > 0; i++, remaining--) {
            power *= 10.0;
        }
        value = exponent < 0 ? value / power : value * power;
    }
    return value;
}

size_t gso_decimal_parse(const char *text, size_t length, double *value)
{
    decimal_reader reader = {.text = text, .length = length};
    const bool negative = read_sign(&reader);
    size_t digit_count = read_digits(&reader, false);
    if (accept(&reader, '.')) {
        digit_count += read_digits(&reader, true);
    }
    if (digit_count == 0) {
        return 0;
    }
    read_exponent(&reader);
    const double magnitude = scale_by_ten((double)reader.mantissa, reader.exponent);
    *value = negative ? -magnitude : magnitude;
    return reader.position;
}

gso_decimal gso_decimal_format(double value, int digits)
{
    gso_decimal number;
    snprintf(number.text, sizeof number.text, "%.*g", digits, value);
    char *comma = strchr(number.text, ',');
    if (comma) {
        *comma = '.';
    }
    return number;
}
