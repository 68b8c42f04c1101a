/* The scripts that benchbot provides for harnesses that have no command line, and for sampling interpreters. */
#pragma once

/* The folder that holds them, for BENCHBOT_HOOKS. It is written if it is not there. */
char *hooks_folder(void);
