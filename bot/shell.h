/* Command lines for people to read and for sh to run. */
#pragma once

/* The NULL-terminated `words`, each quoted if it needs to be. */
char *shell_join(char **words);
