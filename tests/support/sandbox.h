/* A throwaway folder in which shell commands, git and the real benchbot run, cut off from the user's settings. */
#pragma once

#include "report/util/json.h"
#include "tests/support/testing.h"

typedef struct {
    char *root; /* HOME; it holds `work`, and `tmp` as TMPDIR */
    char *work; /* the current folder of commands; $ROOT in them is `root` */
    char **env;

    /* Of the last command. */
    int status; /* 128 + the signal, when it was killed */
    char *out;
    char *err;
} Sandbox;

Sandbox *sandbox_new(void);
void sandbox_free(Sandbox *sandbox);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sandbox, sandbox_free)

/* A NULL value unsets it. */
void sandbox_setenv(Sandbox *sandbox, const char *name, const char *value);

/* Paths are relative to `work`. Folders are made as needed. */
void sandbox_write(Sandbox *sandbox, const char *path, const char *text);
char *sandbox_read(Sandbox *sandbox, const char *path);

/* Makes the shell script stand in for the program `name`, ahead of all others on PATH. */
void sandbox_add_tool(Sandbox *sandbox, const char *name, const char *script);

/* Runs a script with sh, `benchbot` being on its PATH, and fails the test unless it exits with `status`. */
#define sandbox_expect(sandbox, status, ...) sandbox_expect_at(__FILE__, __LINE__, sandbox, status, __VA_ARGS__)
#define sandbox_sh(sandbox, ...) sandbox_expect(sandbox, 0, __VA_ARGS__)
void sandbox_expect_at(const char *file, int line, Sandbox *sandbox, int status, const char *format, ...)
    G_GNUC_PRINTF(5, 6);

/* Commits everything in `work`, first making it a repository on the branch main if it is none. */
void sandbox_commit(Sandbox *sandbox, const char *message);

/* The last command's standard output, parsed. */
cJSON *sandbox_json(const Sandbox *sandbox);
