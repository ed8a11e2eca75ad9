/* Taking apart the URIs by which one file names another, or holds it. */
#ifndef GESSO_BASE_URI_H
#define GESSO_BASE_URI_H

#include <gesso/base.h>

/* In place, and only once. A percent sign without two digits stands for itself. Returns the new
 * length. */
size_t gso_uri_decode_percents(char *text);

/* The same, and backslashes become slashes. */
size_t gso_uri_decode_path(char *uri);

/* In place. False for a character that base64 does not use. */
bool gso_uri_decode_base64(char *text, size_t *size);

/* Takes out "." and "name/.." in place, so that no link on the way can change what they mean.
 * False if a ".." is left, which climbs out of the folder. */
bool gso_uri_resolve_dots(char *path);

/* The length of "scheme" in "scheme:rest", or 0. A Windows drive is a scheme of one letter. */
size_t gso_uri_scheme_length(const char *uri);

#endif
