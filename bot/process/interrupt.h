/* Ctrl-C, SIGTERM and SIGHUP as a request to stop, so that what was measured can still be reported. */
#pragma once

#include <stdbool.h>

/* From here on the first signal only makes `interrupt_pending` true. We die of it after a grace period, or at once
 * on a second Ctrl-C. */
void interrupt_catch(void);

bool interrupt_pending(void);

/* Readable once an interrupt is pending; -1 before `interrupt_catch`. */
int interrupt_fd(void);

/* Dies of the pending signal, if there is one, so that a calling shell stops too. */
void interrupt_reraise(void);
