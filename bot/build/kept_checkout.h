/* A checkout that stays between runs: always exactly its sources, plus what builds and launches added.
 *
 * A list beside it names the sources and the recipe by which it was built. The list is taken away while the checkout is
 * in use, so after a run that was killed there is none, and the next starts clean. */
#pragma once

#include "bot/config/config.h"

typedef struct {
    char *root;
    char *recipe;
    GHashTable *sources; /* a set of paths */
    bool has_old_products;
} KeptCheckout;

/* Takes over the folder `root` of a cache that is open. What it holds counts only if the same commands built it, with
 * the same variables and compilers, and not with `clean`. `env` is a side's own, and may be NULL. */
KeptCheckout *kept_checkout_open(const char *root, const Config *config, char **env, bool clean);

/* Gives it the files of the fresh checkout at `fresh`. Those that are the same keep their times. With `clean`, all else
 * goes. */
bool kept_checkout_update(KeptCheckout *kept, const char *fresh, bool clean, GError **error);

/* Unless it `is_sound`, the next run starts clean. */
void kept_checkout_close(KeptCheckout *kept, bool is_sound);
