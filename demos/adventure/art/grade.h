/* The colour grade of the finished picture. */
#ifndef WICK_ART_GRADE_H
#define WICK_ART_GRADE_H

#include <gesso/lut.h>

gso_lut create_grade(gso_context *ctx);

#endif
