/* The installed reference, made from the tables of commands, options and keys so that it cannot fall behind them. */
#pragma once

/* benchbot(1), in roff. */
char *reference_man_page(void);

/* A JSON Schema for benchbot.yml. */
char *reference_schema(void);
