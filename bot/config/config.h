/* benchbot.yml. Mistakes are INPUT_ERRORs that start with file:line:column. */
#pragma once

#include "report/compare/policy.h"
#include "report/formats/format.h"

#define CONFIG_FILE_NAME "benchbot.yml"

typedef enum { METHOD_ALTERNATE, METHOD_TOGETHER } Method;
typedef enum { FAIL_ON_ERROR, FAIL_ON_REGRESSION, FAIL_ON_NEVER } FailOn;
typedef enum { COMMENT_ALWAYS, COMMENT_ON_CHANGE, COMMENT_NEVER } CommentMode;
