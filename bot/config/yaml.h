/* A YAML document within limits. Errors are INPUT_ERRORs that start with "origin:line:column: ". */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <yaml.h>

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(yaml_document_t, yaml_document_delete)

enum { YAML_MAX_KIB = 1024, YAML_MAX_DEPTH = 16, YAML_MAX_ALIASES = 1000 };

bool yaml_load(yaml_document_t *document, const char *text, const char *origin, GError **error);

/* Puts the place in front of an error that is already set, and returns false. */
bool yaml_locate(GError **error, const char *origin, yaml_mark_t mark);
