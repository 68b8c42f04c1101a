/* What this machine is. */
#pragma once

/* Processor, core count, architecture and system, such as "AMD EPYC 7763, 4 cores, x86_64, Ubuntu 24.04". Machines of
 * the same kind give the same text: it holds no host name and no patch level. */
char *machine_describe(void);
