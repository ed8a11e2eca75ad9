/* The files in shaders/ are built into the program. Give this reader to the context. */
#ifndef WICK_VIEW_EMBEDDED_H
#define WICK_VIEW_EMBEDDED_H

#include <gesso/base.h>

gso_file_reader embedded_files(void);

#endif
