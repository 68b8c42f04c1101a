/* A suite with a matrix stands for several variants, each of which is a suite of its own. */
#pragma once

#include "bot/config/config.h"

enum { MATRIX_MAX_VARIANTS = 256 }; /* of one suite */

/* Of a Suite.matrix, which may be NULL. */
double matrix_variant_count(char *const *matrix);

/* Replaces each suite that has a matrix with its variants, whose last variable changes fastest. */
void config_expand_matrices(Config *config);

/* What ends the names of a variant and of its benchmarks: "/BACKEND=cuda". It is "" for any other suite. */
char *suite_variant(const Suite *suite);

/* The name of the suite, or of one of its benchmarks, without that. */
char *suite_without_variant(const Suite *suite, const char *name);

/* `text` with the values of the variant's variables in place of $KEY and ${KEY}. */
char *suite_fill_in_variant(const Suite *suite, const char *text);

/* `results`, which it takes, with the variant's variables as further parameters. NULL past a limit. */
ResultSet *suite_label_results(const Suite *suite, ResultSet *results, GError **error);
