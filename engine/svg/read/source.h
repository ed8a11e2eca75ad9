/* Where a file's bytes come from: data URIs, other files, and gzip. */
#ifndef GESSO_SVG_READ_SOURCE_H
#define GESSO_SVG_READ_SOURCE_H

#include "image/bytes.h"
#include "svg/read/loader.h"

/* These give bytes that last until loading ends, or none, and then say why in `error`. */

gso_span gso_svg_read_file(gso_svg_loader *loader, const char *path, gso_error *error);

/* The bytes of a data URI, or of a file that `links` allows. */
gso_span gso_svg_read_link(gso_svg_loader *loader, const char *link, gso_svg_links links,
                           gso_error *error);

/* The contents of a gzip file. Any other is returned as it is. */
gso_span gso_svg_inflate(gso_svg_loader *loader, gso_span bytes, gso_error *error);

#endif
