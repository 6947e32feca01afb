/* The one place that states the version. The Makefile reads it too. */
#ifndef SIM_CLI_VERSION_H
#define SIM_CLI_VERSION_H

#define WAYPROOF_VERSION "0.1.0"

#endif
