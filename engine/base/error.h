/* Filling in errors and writing to a log. */
#ifndef GESSO_BASE_ERROR_H
#define GESSO_BASE_ERROR_H

#include <gesso/base.h>

#include <stdarg.h>

/* Returns `code`. `error` may be NULL, and the arguments may include its previous message. */
gso_result gso_error_set(gso_error *error, gso_result code, const char *format, ...)
    GSO_PRINTF(3, 4);
gso_result gso_error_set_list(gso_error *error, gso_result code, const char *format,
                              va_list arguments) GSO_PRINTF(3, 0);

void gso_error_clear(gso_error *error);

/* Does nothing without a logger. */
void gso_log(const gso_logger *logger, gso_log_level level, const char *format, ...)
    GSO_PRINTF(3, 4);
void gso_log_list(const gso_logger *logger, gso_log_level level, const char *format,
                  va_list arguments) GSO_PRINTF(3, 0);

static inline gso_result gso_first_failure(gso_result first, gso_result second)
{
    return first != GSO_OK ? first : second;
}

/* Returns from the calling function if `call` fails. */
#define GSO_TRY(call)                                                                              \
    do {                                                                                           \
        const gso_result try_result = (call);                                                      \
        if (try_result != GSO_OK) {                                                                \
            return try_result;                                                                     \
        }                                                                                          \
    } while (0)

#endif
