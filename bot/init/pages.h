/* Where GitHub Pages serves the dashboard that `init --pages` sets up. */
#pragma once

/* The usual address of the Pages site of the clone at `root`. NULL unless its origin is on github.com. */
char *pages_address(const char *root);

/* The line of benchbot.yml for that address, or with NULL one to fill in. */
char *pages_config_line(const char *address);
